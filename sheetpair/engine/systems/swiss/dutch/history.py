"""From earlier rounds: floats (article 1.4) and the right to the bye."""

from collections.abc import Mapping
from enum import IntEnum

from sheetpair.engine.systems.swiss.acceleration import virtual_points
from sheetpair.engine.systems.swiss.field import FREE_POINTS, MET, pairing_score
from sheetpair.model.event import Section
from sheetpair.model.scorecard import ResultKind, Scorecard


class Float(IntEnum):
    NONE = 0
    DOWN = 1
    UP = 2


def floats_in(section: Section, number: int, cards: Mapping[int, Scorecard]) -> dict[int, Float]:
    """By player ID, from the pairing scores as they stood before that round."""
    if number < 1:
        return dict.fromkeys(cards, Float.NONE)
    settings, virtual = section.settings, virtual_points(section, number)
    before = {
        player: pairing_score(card[: number - 1], settings.draw) + virtual.get(player, 0)
        for player, card in cards.items()
    }
    floats, (none, down, up) = {}, Float
    for player, card in cards.items():
        result = card[number - 1]
        if result.kind in MET:
            lead = before[player] - before[result.opponent]
            floats[player] = none if not lead else down if lead > 0 else up
        else:
            scored = result.kind is ResultKind.BYE or result.points > settings.loss
            floats[player] = down if scored else none
    return floats


def c2_may_take_bye(card: Scorecard) -> bool:
    """Not after a bye from the pairing, nor after a win's points without playing."""
    return not any(result.kind in FREE_POINTS for result in card)


def unplayed_rounds(card: Scorecard) -> int:
    return sum(result.kind not in MET for result in card)
