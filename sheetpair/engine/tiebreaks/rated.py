"""FIDE's tie-breaks on ratings (C.07 article 10). They count played games only."""

from collections.abc import Callable, Sequence
from functools import partial

from sheetpair.engine.cards import Card, Kind
from sheetpair.engine.memory import remembered
from sheetpair.engine.points import POINT, as_text
from sheetpair.engine.ratings import fide_tables
from sheetpair.engine.tiebreaks.field import Field
from sheetpair.engine.tiebreaks.rule import Figure, Modifiers, TieBreak, extremes, kept, mean

_Formula = Callable[[Sequence[int], int], int]


def lacks_ratings(field: Field) -> str:
    if len(field.ratings) == len(field.cards):
        return ""
    return "some players are unrated and the setting Unrated in tie-breaks is blank"


def ratings_met(field: Field, who: int) -> list[int | None]:
    return [met and field.ratings.get(met) for met in field.played(who)]


def own_rating(field: Field, _modifiers: Modifiers, who: int) -> Figure:
    return Figure(field.ratings[who])


def average_rating(field: Field, modifiers: Modifiers, who: int) -> Figure:
    terms = ratings_met(field, who)
    return mean(terms, extremes(terms, modifiers.low, modifiers.high), whole=True)


@remembered
def _performance(field: Field, formula: _Formula, who: int) -> Figure:
    terms = ratings_met(field, who)
    opponents = [rating for rating in terms if rating is not None]
    halves = sum([turn.halves for turn in field.cards[who] if turn.kind is Kind.PLAYED])
    return Figure(formula(opponents, halves) if opponents else None, terms)


def _of_opponents(field: Field, formula: _Formula, who: int) -> Figure:
    terms = [met and _performance(field, formula, met).value for met in field.played(who)]
    return mean(terms, whole=True)


def performance(field: Field, _modifiers: Modifiers, who: int) -> Figure:
    return _performance(field, fide_tables.performance, who)


def perfect_performance(field: Field, _modifiers: Modifiers, who: int) -> Figure:
    return _performance(field, fide_tables.perfect_performance, who)


def opponents_performance(field: Field, _modifiers: Modifiers, who: int) -> Figure:
    return _of_opponents(field, fide_tables.performance, who)


def opponents_perfect_performance(field: Field, _modifiers: Modifiers, who: int) -> Figure:
    return _of_opponents(field, fide_tables.perfect_performance, who)


def _score_words(figure: Figure, card: Card) -> str:
    halves = sum(turn.halves for turn in card if turn.kind is Kind.PLAYED)
    return f"{as_text(halves * POINT // 2)} out of {len(kept(figure.terms))}"


def _performance_sum(figure: Figure, card: Card) -> str:
    terms, average = kept(figure.terms), mean(figure.terms, whole=True).value or 0
    return (
        f"({' + '.join(map(str, terms))}) ÷ {len(terms)} gives {average}; "
        f"{_score_words(figure, card)} adds {(figure.value or 0) - average}, making {figure.value}"
    )


def _perfect_sum(figure: Figure, card: Card) -> str:
    score = _score_words(figure, card)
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
        performance, aliases=("Performance", "Tournament performance rating"),
        arithmetic=_performance_sum,
    ),
    _on_ratings(
        "PTP", "Perfect performance", "FIDE C.07 10.3",
        "The lowest rating at which this score was to be expected against these opponents.",
        perfect_performance, aliases=("Perfect tournament performance",),
        arithmetic=_perfect_sum,
    ),
    _on_ratings(
        "APRO", "Average performance of opponents", "FIDE C.07 10.4",
        "The average performance rating of the opponents played.",
        opponents_performance, aliases=("Average TPR of opponents",),
    ),
    _on_ratings(
        "APPO", "Average perfect performance of opponents", "FIDE C.07 10.5",
        "The average perfect performance of the opponents played.",
        opponents_perfect_performance, aliases=("Average PTP of opponents",),
    ),
    _on_ratings(
        "RTNG", "Rating", "FIDE C.07 10.6", "The player's own rating, highest first.",
        own_rating, modifiers="R", aliases=("Higher rating",),
    ),
)
# fmt: on
