"""Reading SwissSys's `.sjson`, which ChessRegister also writes for its entry lists."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from sheetpair.formats.crosstable.listed import PlayerRecord, listed_section
from sheetpair.formats.dates import month_first
from sheetpair.formats.imported import Imported, Remarks, not_an_event
from sheetpair.formats.sections import ReadSection, joined, require_within_limits
from sheetpair.formats.source import Source
from sheetpair.model.cells import cell_text
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.parsing import read_rounds
from sheetpair.model.records import Player
from sheetpair.model.settings.systems import System

_FIELDS = {
    "Pair number": "sno",
    "Name": "name",
    "ID": "national_id",
    "ID2": "fide_id",
    "Rating": "rating",
    "Rating2": "national_rating",
    "Player title": "title",
    "Team": "team",
    "State": "federation",
    "Sex": "sex",
}
_LETTERS = {"+": "W", "=": "D", "-": "L"}
"""As on a wall chart. The other codes are the same there."""
_UNDECIDED = ("~", "")

_Object = Mapping[str, Any]


def read_sjson(source: Source) -> Imported:
    whole = source.parsed_json("SwissSys")
    whole = whole if isinstance(whole, dict) else {}
    sections = [section for section in _objects(whole, "Sections") if _objects(section, "Players")]
    if not sections:
        raise not_an_event(f"{source.name} has no section with players.")
    players = sum(len(_objects(section, "Players")) for section in sections)
    require_within_limits(source.name, len(sections), players)
    overview = whole["Overview"] if isinstance(whole.get("Overview"), dict) else {}
    settings = {
        "Event": _text(overview, "Tournament title"),
        "Time control": _text(overview, "Tournament time controls"),
        "Date": month_first(_text(overview, "Starting date")),
        "End date": month_first(_text(overview, "Ending date")),
    }
    remarks = Remarks()
    event = joined([_section(section, remarks) for section in sections], settings).event
    return Imported(event, remarks.messages, remarks.findings)


def _objects(parent: _Object, key: str) -> list[_Object]:
    found = parent.get(key)
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def _text(parent: _Object, key: str) -> str:
    value = parent.get(key)
    text = str(value)[:200] if isinstance(value, str | int | float) else ""
    # JSON can spell half of a character, which no file could hold.
    return cell_text(text.encode(errors="replace").decode())


def _count(parent: _Object, key: str) -> int:
    text = _text(parent, key)
    return min(int(text), MAX_ROUNDS) if text.isdecimal() else 0


def _section(section: _Object, remarks: Remarks) -> ReadSection:
    name, entries = _text(section, "Section name"), _objects(section, "Players")
    listed = [
        PlayerRecord(
            {field: _text(entry, key) for key, field in _FIELDS.items()},
            list(map(_cell, results)) if isinstance(results := entry.get("Results"), list) else [],
            f"{name}, player {number}".lstrip(", "),
        )
        for number, entry in enumerate(entries, 1)
    ]
    read = listed_section(name, listed, remarks)
    by_number = {_text(entry, "Pair number"): entry for entry in entries}
    players = [
        _with_details(player, by_number.get(str(player.id), {}), remarks) for player in read.players
    ]
    rounds = max(_count(section, "Final round"), read.paired)
    settings = {"Time control": _text(section, "Section time control")}
    if read.settings.get("System", System.SWISS.value) == System.SWISS.value:
        settings |= {"System": System.US_CHESS.value, "Rounds": str(rounds or "")}
    return read._replace(players=players, settings={**read.settings, **settings})


def _cell(result: object) -> str:
    """From `+;2;W;1;2;2;0`: the result, the opponent, the colour, then what does not matter."""
    code, opponent, colour, *_ = (*map(str.strip, str(result)[:40].split(";")), "", "")
    colour = colour if colour in ("W", "B") else ""
    if not opponent.strip("0") or opponent.startswith("-"):
        return "" if code in _UNDECIDED else _LETTERS.get(code, code)
    if code in _UNDECIDED:
        return f"{opponent}{colour or ':'}"
    return f"{_LETTERS.get(code, code)}{opponent}{colour}"


def _with_details(player: Player, entry: _Object, remarks: Remarks) -> Player:
    """Addresses, telephone numbers and fees are left behind."""
    born, club = _text(entry, "Birth date"), _text(entry, "Club")
    # ChessRegister puts the federation under Club.
    federation = club if re.fullmatch("[A-Z]{3}", club) and player.fide_id else ""
    player = player._replace(
        born=born if re.fullmatch(r"(19|20)[0-9]{2}", born) else month_first(born),
        federation=player.federation or federation,
        grade=_text(entry, "Grade"),
    )
    byes = _text(entry, "Reserved byes")
    with suppress(ValueError):
        return player._replace(byes=", ".join(map(str, read_rounds(byes))))
    remarks.repair(f"The byes of {player.name}, '{byes}', name no rounds and are left out.")
    return player
