"""The players of one Swiss round, as the pairing sees them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sheetpair.engine.matching.bitset import Graph, mask_of
from sheetpair.model.event import Section
from sheetpair.model.scorecard import ResultKind, Scorecard

MET = (ResultKind.PLAYED, ResultKind.ADJOURNED)
"""A forfeit is no meeting and leaves no colour (C.04.2 article 3.4; US Chess 27A1, 29E1)."""
FREE_POINTS = (ResultKind.BYE, ResultKind.FULL_BYE, ResultKind.FORFEIT_WIN)
"""Each bars a later bye (C.04.1 article 4; US Chess 28L3)."""
NO_COLOUR = "x"
_UNFINISHED = ResultKind.ADJOURNED
"""Looking a member up on its enum is slow, and this one is asked for on every turn."""


class Entrant(NamedTuple):
    id: int
    sno: int
    rating: int | None
    score: int
    """For pairing: an unfinished game is a draw, and acceleration adds its points."""
    card: Scorecard
    colours: str
    """A letter a round: W, B or x."""


class Pairing(NamedTuple):
    white: Entrant
    black: Entrant
    colour_rule: str
    """Why White has White."""
    switch: str = ""
    """Why this is not the natural pairing of the score group."""
    note: str = ""
    """A rule that had to give way."""


class RoundPairing(NamedTuple):
    """A round as an engine paired it."""

    field: Sequence[Entrant]
    boards: Sequence[Pairing]
    bye: Entrant | None
    bye_rule: str = ""


def pairing_score(card: Scorecard, draw: int) -> int:
    score = 0
    for turn in card:
        score += draw if turn.kind is _UNFINISHED else turn.points
    return score


def entrants(
    section: Section, ids: Iterable[int], cards: Mapping[int, Scorecard], virtual: Mapping[int, int]
) -> list[Entrant]:
    draw = section.settings.draw
    return [
        Entrant(
            player.id,
            player.sno,
            section.rating(player),
            pairing_score(card, draw) + virtual.get(player.id, 0),
            card,
            "".join([(turn.kind in MET and turn.colour) or NO_COLOUR for turn in card]),
        )
        for player in map(section.by_id.__getitem__, ids)
        for card in [cards[player.id]]
    ]


def not_yet_met(field: Sequence[Entrant]) -> Graph:
    """The graph of first meetings. An entrant's vertex is its index in the field."""
    bits = {entrant.id: 1 << index for index, entrant in enumerate(field)}
    everyone = (1 << len(field)) - 1
    graph = {}
    for index, entrant in enumerate(field):
        barred = 1 << index
        for turn in entrant.card:
            if turn.kind in MET:
                barred |= bits.get(turn.opponent, 0)
        graph[index] = everyone ^ barred
    return graph


def vertices_of(field: Sequence[Entrant], groups: Iterable[Iterable[int]]) -> list[int]:
    """Groups of IDs as sets of vertices."""
    index_of = {entrant.id: index for index, entrant in enumerate(field)}
    return [mask_of(index_of[id_] for id_ in group if id_ in index_of) for group in groups]


def in_board_order(
    field: Sequence[Entrant], pairs: Iterable[tuple[int, int]]
) -> list[tuple[int, int]]:
    """By the top player's score, the sum of scores, the top player's rank (C.04.2 article 3.6)."""
    return sorted(
        ((min(pair), max(pair)) for pair in pairs),
        key=lambda pair: (-field[pair[0]].score, -field[pair[1]].score, pair[0]),
    )
