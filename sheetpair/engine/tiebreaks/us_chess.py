"""The tie-breaks of US Chess rule 34E. A player's own unplayed round adds nothing."""

from collections.abc import Callable

from sheetpair.engine.tiebreaks.field import OPEN, Field, lacks_rounds, lacks_wins
from sheetpair.engine.tiebreaks.rated import ratings_met
from sheetpair.engine.tiebreaks.record import running_scores
from sheetpair.engine.tiebreaks.rule import (
    Modifiers,
    TieBreak,
    TieBreakValue,
    extremes,
    mean,
    total,
)
from sheetpair.model.caching import cached_on
from sheetpair.model.points import POINT, as_text
from sheetpair.model.scorecard import ResultKind, RoundResult, Scorecard, games_played

_LONG_EVENT = 9
_KASHDAN = (1, 2, 4)
_PERFORMANCE_SPREAD = 400
_PLAYED = ResultKind.PLAYED


def _is_unplayed(field: Field, result: RoundResult) -> bool:
    """The rest round of a fixed schedule was never a game to miss."""
    rest = field.fixed and not result.opponent
    return result.kind is not _PLAYED and result.kind not in OPEN and not rest


@cached_on
def _adjusted_scores(field: Field) -> dict[int, int]:
    """34E: every unplayed round counts as a draw."""
    scores = dict(field.scores)
    for who, card in field.cards.items():
        for result in card:
            if result.kind is not _PLAYED:
                scores[who] += field.draw * _is_unplayed(field, result) - result.points
            elif result.games:
                forfeits = [game.points for game in result.games if game.kind is not _PLAYED]
                scores[who] += field.draw // field.games_per_round * len(forfeits) - sum(forfeits)
    return scores


@cached_on
def _opponent_lists(field: Field) -> dict[int, list[int | None]]:
    worth = _adjusted_scores(field)
    return {
        who: [
            worth[t.opponent] if t.kind is _PLAYED else 0 if _is_unplayed(field, t) else None
            for t in card
        ]
        for who, card in field.cards.items()
    }


def solkoff(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    return total(_opponent_lists(field)[who])


def _trimmed(field: Field, terms: list[int | None], *, low: bool, high: bool) -> TieBreakValue:
    count = 2 if field.rounds >= _LONG_EVENT else 1
    return total(terms, extremes(terms, count * low, count * high))


def median(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    return _trimmed(field, _opponent_lists(field)[who], low=True, high=True)


def modified_median(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    terms = _opponent_lists(field)[who]
    made = field.made(who)
    plus = 2 * made - field.win * (len(terms) - terms.count(None))
    return _trimmed(field, terms, low=plus >= 0, high=plus <= 0)


@cached_on
def _cumulative(field: Field, who: int) -> TieBreakValue:
    """Points for an unplayed round come off once."""
    rounds = zip(running_scores(field, who), field.cards[who], strict=True)
    return total([score and score - _unplayed_points(result) for score, result in rounds])


def _unplayed_points(result: RoundResult) -> int:
    if result.games:
        return sum(game.points for game in result.games if game.kind is not _PLAYED)
    return 0 if result.kind is _PLAYED else result.points


def cumulative(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    return _cumulative(field, who)


def opponents_cumulative(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    return total([met and _cumulative(field, met).value for met in field.played(who)])


def kashdan(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    return _over_games(field.cards[who], lambda game: _KASHDAN[game.halves])


def _over_games(card: Scorecard, worth: Callable[[RoundResult], int]) -> TieBreakValue:
    """A term for each round that was played: the sum over its games."""
    return total([sum(map(worth, games_played([r]))) if r.kind is _PLAYED else None for r in card])


def sonneborn_berger(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    return _over_games(field.cards[who], lambda game: field.scores[game.opponent] * game.halves)


def average_opposition(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    return mean(ratings_met(field, who))


@cached_on
def _performance(field: Field, who: int, tied_on: int) -> TieBreakValue:
    """Without the games against the players on that score."""
    terms = [
        field.ratings[result.opponent] + _PERFORMANCE_SPREAD * (result.halves - 1)
        for result in games_played(field.cards[who])
        if result.opponent in field.ratings and field.scores[result.opponent] != tied_on
    ]
    return mean(terms)


def opposition_performance(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    own = field.scores[who]
    others = [met if met and field.scores[met] != own else None for met in field.played(who)]
    return mean([met and _performance(field, met, own).value for met in others])


def term_note(field: Field, _modifiers: Modifiers, who: int, index: int) -> str:
    result = field.cards[who][index]
    if result.kind is not _PLAYED:
        return "An unplayed round adds nothing."
    real, worth = field.scores[result.opponent], _adjusted_scores(field)[result.opponent]
    if real == worth:
        return ""
    return f"Scored {as_text(real)}; worth {as_text(worth)} with unplayed rounds as draws."


def cumulative_note(field: Field, _modifiers: Modifiers, who: int, index: int) -> str:
    free = _unplayed_points(field.cards[who][index])
    return f"The score so far, less the {as_text(free)} won without playing." if free else ""


# fmt: off
TIE_BREAKS = (
    TieBreak(
        "MMED", "Modified Median", "US Chess 34E1",
        "The opponents' scores added up, without the lowest for a player above 50%, the highest "
        "for one below, and both for one on 50% (two of each from nine rounds).",
        modified_median, aliases=("Mod. Median", "Mod. Med."), term_note=term_note,
    ),
    TieBreak(
        "SOLK", "Solkoff", "US Chess 34E2",
        "The opponents' scores added up, which rewards harder opposition.",
        solkoff, term_note=term_note,
    ),
    TieBreak(
        "CUM", "Cumulative", "US Chess 34E3",
        "The player's scores after each round added up, less the points won without playing.",
        cumulative, aliases=("Cumul",), lacks=lacks_rounds, term_note=cumulative_note,
    ),
    TieBreak(
        "MED", "Median", "US Chess 34E4",
        "The opponents' scores added up, without the highest and the lowest (two of each from "
        "nine rounds).",
        median, aliases=("Harkness",), term_note=term_note,
    ),
    TieBreak(
        "KASH", "Kashdan", "US Chess 34E7", "4 for each win, 2 for a draw and 1 for a loss played.",
        kashdan, scale=1, lacks=lacks_wins,
    ),
    TieBreak(
        "USSB", "US Sonneborn-Berger", "US Chess 34E8, 34F",
        "The scores of the opponents beaten at the board, and half those of the ones drawn with.",
        sonneborn_berger, scale=2 * POINT, aliases=("US Chess Sonneborn-Berger",),
    ),
    TieBreak(
        "OCUM", "Cumulative of opposition", "US Chess 34E9",
        "The Cumulative figures of the opponents played, added up.",
        opponents_cumulative, lacks=lacks_rounds,
        aliases=("Opponents' cumulative", "Opposition cumulative", "Opp. cum."),
    ),
    TieBreak(
        "OPERF", "Opposition's performance", "US Chess 34E10",
        "The opponents' average performance, without games against the tied players.",
        opposition_performance, scale=1,
    ),
    TieBreak(
        "OAVG", "Average rating of opposition", "US Chess 34E11",
        "The average rating of the rated opponents played.",
        average_opposition, scale=1, aliases=("Average opposition",),
    ),
)
# fmt: on
