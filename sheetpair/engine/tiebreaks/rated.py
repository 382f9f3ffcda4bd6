"""FIDE's tie-breaks on ratings (C.07 article 10). They count played games only."""

from collections.abc import Callable, Sequence
from functools import partial

from sheetpair.engine.ratings.fide import perfect_performance, performance
from sheetpair.engine.tiebreaks.field import OPEN, Field
from sheetpair.engine.tiebreaks.match_side import MatchSide
from sheetpair.engine.tiebreaks.rule import Modifiers, TieBreak, TieBreakValue, extremes, kept, mean
from sheetpair.model.caching import cached_on
from sheetpair.model.points import POINT, as_text
from sheetpair.model.scorecard import ResultKind, Scorecard, games_played
from sheetpair.model.settings.standings import VIRTUAL_OPPONENT

_Formula = Callable[[Sequence[int], int], int]


def lacks_ratings(field: Field) -> str:
    if len(field.ratings) == len(field.cards):
        return ""
    return "some players are unrated and the setting Unrated in tie-breaks is blank"


def ratings_met(field: Field, who: int) -> list[int | None]:
    return [met and field.ratings.get(met) for met in field.played(who)]


def own_rating(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    return TieBreakValue(field.ratings[who])


def average_rating(field: Field, modifiers: Modifiers, who: int) -> TieBreakValue:
    terms = ratings_met(field, who)
    low = modifiers.low
    if field.edition == VIRTUAL_OPPONENT and not field.fixed:
        # Before 2023 an unplayed round was itself the cut.
        low = max(low - sum(r.kind not in (ResultKind.PLAYED, *OPEN) for r in field.cards[who]), 0)
    return mean(terms, extremes(terms, low, modifiers.high), whole=True)


@cached_on
def _performance(field: Field, formula: _Formula, who: int) -> TieBreakValue:
    terms = ratings_met(field, who)
    games = games_played(field.cards[who])
    opponents = [field.ratings[game.opponent] for game in games if game.opponent in field.ratings]
    halves = sum([game.halves for game in games])
    return TieBreakValue(formula(opponents, halves) if opponents else None, terms)


def _own(formula: _Formula, field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    return _performance(field, formula, who)


def _opponents(formula: _Formula, field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    terms = [met and _performance(field, formula, met).value for met in field.played(who)]
    return mean(terms, whole=True)


def _score_words(card: Scorecard) -> str:
    halves = [game.halves for game in games_played(card)]
    return f"{as_text(sum(halves) * POINT // 2)} out of {len(halves)}"


def _performance_sum(figure: TieBreakValue, card: Scorecard) -> str:
    rounds = zip(figure.terms, card, strict=True)
    terms = kept([term for term, result in rounds for _ in games_played([result])])
    average = mean(terms, whole=True).value or 0
    return (
        f"({' + '.join(map(str, terms))}) ÷ {len(terms)} gives {average}; "
        f"{_score_words(card)} adds {(figure.value or 0) - average}, making {figure.value}"
    )


def _perfect_sum(figure: TieBreakValue, card: Scorecard) -> str:
    score = _score_words(card)
    return f"By FIDE's table, {score} against these ratings is worth {figure.value}."


_on_ratings = partial(TieBreak, scale=1, lacks=lacks_ratings)

# fmt: off
TIE_BREAKS = (
    _on_ratings(
        "ARO", "Average rating of opponents", "FIDE C.07 10.1",
        "The average rating of the opponents played.",
        average_rating, modifiers="CM", aliases=("Average rating",),
    ),
    _on_ratings(
        "TPR", "Performance rating", "FIDE C.07 10.2",
        "The opponents' average rating, raised or lowered by the share of points won.",
        partial(_own, performance),
        aliases=("Performance", "Tournament performance rating", "Rating performance"),
        arithmetic=_performance_sum, in_match=MatchSide.performance,
    ),
    _on_ratings(
        "PTP", "Perfect performance", "FIDE C.07 10.3",
        "The lowest rating at which this score was to be expected against these opponents.",
        partial(_own, perfect_performance), aliases=("Perfect tournament performance",),
        arithmetic=_perfect_sum,
    ),
    _on_ratings(
        "APRO", "Average performance of opponents", "FIDE C.07 10.4",
        "The average performance rating of the opponents played.",
        partial(_opponents, performance), aliases=("Average TPR of opponents",),
    ),
    _on_ratings(
        "APPO", "Average perfect performance of opponents", "FIDE C.07 10.5",
        "The average perfect performance of the opponents played.",
        partial(_opponents, perfect_performance), aliases=("Average PTP of opponents",),
    ),
    _on_ratings(
        "RTNG", "Rating", "FIDE C.07 10.6", "The player's own rating, highest first.",
        own_rating, modifiers="R", aliases=("Higher rating",), in_match=MatchSide.rating,
    ),
)
# fmt: on
