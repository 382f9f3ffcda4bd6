"""Estimates of a section's FIDE and US Chess ratings after the event."""

from typing import NamedTuple

from sheetpair.engine.ratings import us_chess
from sheetpair.engine.ratings.fide import first_rating, likely_k, rating_change
from sheetpair.engine.ratings.games import tally
from sheetpair.engine.ratings.section_ratings import SectionRatings
from sheetpair.model.caching import cached_on
from sheetpair.model.records import Player
from sheetpair.model.settings.systems import System
from sheetpair.model.strength import strength_of


class FideEstimates(NamedTuple):
    k: dict[int, int]
    changes: dict[int, float]
    first_ratings: dict[int, int]


@cached_on
def fide_estimates(ratings: SectionRatings) -> FideEstimates | None:
    """From the FIDE rating column, or from Rating where that column is empty for everyone."""
    settings = ratings.settings
    listed = {p.id: p.fide_rating for p in ratings.players.values() if p.fide_rating}
    if not _wanted(ratings, "FIDE", usual=bool(listed) or settings.system == System.FIDE_DUTCH):
        return None
    listed = listed or ratings.starts.known
    opponents, scores = tally(ratings.games, against=listed)
    estimates = FideEstimates({}, {}, {})
    for number, others in opponents.items():
        met = [listed[other] for other in others]
        player, halves = ratings.players[number], round(2 * scores[number])
        if rating := listed.get(number):
            k = player.fide_k or likely_k(rating, _age(ratings, player), player.rated_games)
            estimates.k[number] = k
            estimates.changes[number] = rating_change(rating, k, met, halves, settings.date)
        elif first := first_rating(met, halves):
            estimates.first_ratings[number] = first
    return estimates


@cached_on
def us_chess_estimates(ratings: SectionRatings) -> dict[int, float] | None:
    """Each player's rating afterwards, taking the Rating column for the US Chess rating."""
    settings = ratings.settings
    if not _wanted(ratings, "US Chess", usual=settings.system == System.US_CHESS):
        return None
    records = {number: _record(ratings, player) for number, player in ratings.players.items()}
    threshold = settings.us_chess_bonus or us_chess.bonus_threshold(settings.date)
    return us_chess.new_ratings(records, ratings.games, threshold, dual=settings.dual_rated)


def _wanted(ratings: SectionRatings, federation: str, *, usual: bool) -> bool:
    choice = ratings.settings.estimates
    chosen = usual if choice == "Automatic" else choice in (federation, "Both")
    return chosen and not ratings.settings.is_go and bool(ratings.games)


def _record(ratings: SectionRatings, player: Player) -> us_chess.RatingRecord:
    rating = strength_of(player.rating, go=False).rating
    if rating is None:
        return us_chess.newcomer(player.fide_rating, _age(ratings, player))
    games = us_chess.ESTABLISHED if player.rated_games is None else player.rated_games
    return us_chess.RatingRecord(rating, games)


def _age(ratings: SectionRatings, player: Player) -> int | None:
    """At the end of the event's year."""
    day, year = ratings.settings.date, player.born[:4]
    return day.year - int(year) if day and year.isdecimal() else None
