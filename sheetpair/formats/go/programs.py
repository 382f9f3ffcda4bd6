"""What OpenGotha's and pairgoth's files have in common. The second is modelled on the first."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from sheetpair.formats.go.draft import Draft, clean
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.messages import SheetPairError, invalid
from sheetpair.model.parsing import read_whole
from sheetpair.model.records import Game, Reason, Status
from sheetpair.model.results import AWARDED_BYES
from sheetpair.model.settings.systems import System
from sheetpair.model.text import fold_heading

_TIE_BREAKS = {"DC": "DE", "SDC": "DE", "RANK": "RTNG", "RATING": "TPN", "NBW": "WIN"}
"""A player's own rating is not stored beside the rank, but gives the starting number."""
_ON_A_SCORE = {"SOS": "SOS", "SODOS": "SODOS", "SOSOS": "SOSOS", "CUSS": "PS"}
_CUTS = {"": "", "-1": "/C1", "M1": "/C1", "-2": "/C2", "M2": "/C2"}
_PARTS = {"MID": "Middle", "BOT": "Bottom"}


class Fields(NamedTuple):
    """An XML element's attributes, or a JSON object."""

    values: Mapping[str, object]
    name: str
    """What a message calls it."""

    def text(self, key: str, default: str = "") -> str:
        value = self.values.get(key)
        return str(value).strip() if isinstance(value, str | int | float) else default

    def is_on(self, key: str, *, default: bool) -> bool:
        return self.text(key, str(default)).lower() == "true"

    def whole(self, key: str, least: int, most: int, default: int | None = None) -> int:
        if default is not None and not self.text(key):
            return default
        try:
            return read_whole(self.text(key), least, most)
        except ValueError:
            raise self.damaged(key) from None

    def damaged(self, key: str) -> SheetPairError:
        return invalid(
            f"The file is damaged: {self.name} has '{clean(self.text(key), 30)}' as its {key}. "
            "Save it again from the program that made it."
        )


def set_criteria(draft: Draft, criteria: Iterable[str]) -> list[str]:
    """Choose the system by the first placement criterion, and give the others as tie-breaks."""
    names = [name.upper() for name in criteria if name.upper() not in ("", "NULL", "NONE")]
    names = [name for name in names if name not in ("CAT", "CATEGORY")]
    score = "M" if names[:1] == ["MMS"] else "W"
    draft.set({"System": System.MCMAHON if score == "M" else System.SWISS, "Tie-breaks": "None"})
    known = _TIE_BREAKS | {
        f"{stem}{score}{ending}": code + cut
        for stem, code in _ON_A_SCORE.items()
        for ending, cut in _CUTS.items()
    }
    return [known.get(name, name) for name in names[names[:1] in (["MMS"], ["NBW"]) :]]


def is_mcmahon(draft: Draft) -> bool:
    return draft.settings.get("System") == System.MCMAHON


def seedings(first: str, until: int, later: str) -> str:
    names = [fold_heading(name).removeprefix("splitand").title() for name in (first, later)]
    return ", ".join(names[:1] * (0 if first == later else min(until, 20)) + names[1:])


def drawn_part(mode: str) -> str:
    return _PARTS.get(mode, mode)


def time_control(minutes: int, kind: str, seconds: int, count: int) -> str:
    """In the forms that the EGF's table is written from. `count` is of periods, or of stones."""
    if not minutes and not seconds:
        return ""
    overtime = {"FIS": f"+{seconds}", "CAN": f"+{count}/{seconds // 60}"}
    overtime |= dict.fromkeys(("STD", "STA", "JAP"), f"+{count}x{seconds}")
    return f"{minutes}{overtime.get(kind[:3], '') if seconds else ''}"


def add_absences(
    draft: Draft, away: Mapping[int, Collection[int]], halves: int, rounds: int
) -> None:
    """`away` has each player's rounds off: a row for those that are paired, Byes for the rest."""
    last = draft.last_round
    for index, player in enumerate(draft.players):
        off = sorted(
            n for n in away.get(player.id, ()) if 0 < n <= min(max(rounds, last), MAX_ROUNDS)
        )
        for number in (number for number in off if number <= last):
            row = Game("", number, player.id, result=AWARDED_BYES[halves])
            draft.add_game(row.because(Reason.ABSENT))
        draft.players[index] = player._replace(byes=", ".join(str(n) for n in off if n > last))


def mark_unregistered(draft: Draft, preliminary: Collection[int]) -> None:
    """Whoever has neither confirmed an entry nor played is not to be paired."""
    played = {seat for game in draft.games if game.black for seat in game.seats}
    draft.players = [
        p._replace(status=Status.ABSENT) if p.id in preliminary and p.id not in played else p
        for p in draft.players
    ]
