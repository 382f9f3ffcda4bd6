"""Sections that were read one by one, each numbered from 1, joined into an event."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sheetpair.engine.systems.registry import new_event
from sheetpair.model.event import Event
from sheetpair.model.limits import MAX_PLAYERS, MAX_SECTIONS
from sheetpair.model.messages import invalid
from sheetpair.model.records import Game, ListRow, PairedRound, Player
from sheetpair.model.text import fold_name


class ReadSection(NamedTuple):
    name: str
    players: Sequence[Player]
    """In the order of their numbers, which are their IDs."""
    games: Sequence[Game] = ()
    paired: int = 0
    settings: Mapping[str, str] = {}
    totals: Mapping[int, int] = {}
    lists: Sequence[ListRow] = ()


class Joined(NamedTuple):
    event: Event
    totals: dict[int, int]
    shifts: list[int]
    """What was added to each section's numbers to make them IDs."""


def require_within_limits(file_name: str, sections: int, players: int) -> None:
    if sections > MAX_SECTIONS or players > MAX_PLAYERS:
        limits = f"{MAX_SECTIONS} sections or {MAX_PLAYERS:,} players"
        raise invalid(f"{file_name} is over the limit of {limits}. Split it up.")


def joined(sections: Sequence[ReadSection], settings: Mapping[str, str]) -> Joined:
    """The numbers of each later section go on from those before it. `settings` are for all."""
    players: list[Player] = []
    games: list[Game] = []
    paired: list[PairedRound] = []
    lists: list[ListRow] = []
    totals: dict[int, int] = {}
    shifts = []
    names = _distinct([section.name for section in sections])
    for name, section in zip(names, sections, strict=True):
        shifts.append(shift := players[-1].id if players else 0)
        players += [p._replace(id=p.id + shift, section=name) for p in section.players]
        games += [
            g._replace(section=name, white=g.white + shift, black=g.black and g.black + shift)
            for g in section.games
        ]
        paired += [PairedRound(name, number) for number in range(1, section.paired + 1)]
        totals |= {number + shift: total for number, total in section.totals.items()}
        home = {"Section": name} if name else {}
        lists += [row._replace(cells={**row.cells, **home}) for row in section.lists]
    event = new_event(
        tuple(players), tuple(games), lists=tuple(lists), paired_rounds=tuple(paired)
    ).with_settings(settings)
    for name, section in zip(names, sections, strict=True):
        own = {key: text for key, text in section.settings.items() if text}
        event = event.with_settings(own, name if len(sections) > 1 else "")
    return Joined(event, totals, shifts)


def _distinct(names: list[str]) -> list[str]:
    if len(names) == 1 or (all(names) and len(set(map(fold_name, names))) == len(names)):
        return names
    return [f"Section {number}" for number in range(1, len(names) + 1)]
