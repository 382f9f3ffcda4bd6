"""Tie-breaks on an entrant's own record (C.07 article 7), and the lot."""

from collections.abc import Callable
from itertools import accumulate

from sheetpair.engine.cards import Kind, Turn
from sheetpair.engine.lots import lot
from sheetpair.engine.model import BLACK
from sheetpair.engine.tiebreaks.buchholz import VOLUNTARY
from sheetpair.engine.tiebreaks.field import OPEN, Field, remembered
from sheetpair.engine.tiebreaks.rule import Figure, Modifiers, total


def _count(field: Field, who: int, counts: Callable[[Turn], bool]) -> Figure:
    return total([None if t.kind in OPEN else int(counts(t)) for t in field.cards[who]])


def _won(turn: Turn) -> bool:
    return turn.kind is Kind.PLAYED and turn.halves == 2


def wins(field: Field, _modifiers: Modifiers, who: int) -> Figure:
    return _count(field, who, lambda turn: turn.points >= field.win)


def games_won(field: Field, _modifiers: Modifiers, who: int) -> Figure:
    return _count(field, who, _won)


def games_with_black(field: Field, _modifiers: Modifiers, who: int) -> Figure:
    return _count(field, who, lambda turn: turn.kind is Kind.PLAYED and turn.colour == BLACK)


def wins_with_black(field: Field, _modifiers: Modifiers, who: int) -> Figure:
    return _count(field, who, lambda turn: _won(turn) and turn.colour == BLACK)


def rounds_elected(field: Field, _modifiers: Modifiers, who: int) -> Figure:
    return _count(field, who, lambda turn: turn.kind not in VOLUNTARY)


def running_scores(field: Field, who: int) -> list[int | None]:
    card = field.cards[who]
    scores = accumulate([turn.points for turn in card])
    return [None if turn.kind in OPEN else score for turn, score in zip(card, scores, strict=True)]


def progressive(field: Field, modifiers: Modifiers, who: int) -> Figure:
    return total(running_scores(field, who), range(min(modifiers.low, field.rounds)))


def standard_points(field: Field, _modifiers: Modifiers, who: int) -> Figure:
    """In halves. A game is compared with the opponent's points, anything else with a draw."""

    def halves(index: int, turn: Turn) -> int:
        other = field.draw
        if turn.kind is Kind.PLAYED:
            card = field.cards[turn.opponent]
            other = next(t for t in (card[index], *card) if t.game is turn.game).points
        return (turn.points >= other) + (turn.points > other)

    card = enumerate(field.cards[who])
    return total([None if turn.kind in OPEN else halves(index, turn) for index, turn in card])


def pairing_number(field: Field, _modifiers: Modifiers, who: int) -> Figure:
    return Figure(field.start_numbers.get(who, who))


@remembered
def _tickets(field: Field) -> dict[int, int]:
    drawn = sorted(field.cards, key=lambda who: lot(field.seed, "tie-break", who))
    return {who: ticket for ticket, who in enumerate(drawn, 1)}


def ticket(field: Field, _modifiers: Modifiers, who: int) -> Figure:
    return Figure(_tickets(field)[who])


def lacks_rounds(field: Field) -> str:
    return "" if field.rounds_known else "the order of the rounds is not known"


def lacks_colours(field: Field) -> str:
    turns = (turn for card in field.cards.values() for turn in card)
    unknown = any(turn.kind is Kind.PLAYED and not turn.colour for turn in turns)
    return "some colours are not known" if unknown else ""
