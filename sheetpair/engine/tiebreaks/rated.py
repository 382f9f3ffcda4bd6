"""FIDE's tie-breaks on ratings (C.07 article 10). They count played games only."""

from collections.abc import Callable, Sequence

from sheetpair.engine.cards import Kind
from sheetpair.engine.ratings import fide_tables
from sheetpair.engine.tiebreaks.field import Field, remembered
from sheetpair.engine.tiebreaks.rule import Figure, Modifiers, extremes, mean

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
