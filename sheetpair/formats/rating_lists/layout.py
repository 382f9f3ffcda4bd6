"""How the records of a rating list are laid out, and a player from the texts of one."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from sheetpair.actions.lookup import Speed
from sheetpair.model.columns import PLAYER_COLUMNS
from sheetpair.model.records import Player

_SPECS = {spec.heading: spec for spec in PLAYER_COLUMNS}


class ListLayout(NamedTuple):
    issuer: str
    """Blank for a table that might be anyone's."""
    read: Callable[[str, Speed], Player | None]
    """The player of one record. There is none on a line of headings."""
    before_ids: Mapping[str, str]
    """By our column, a pattern for what a record has before that ID."""
    before_name: str | None
    speeds: tuple[Speed, ...] = (Speed.STANDARD,)
    dated: str = ""
    has_whole_names: bool = True
    """False if the surname has a column of its own."""
    start: str = "\n"
    """What the patterns follow."""
    end: bytes = b"\n"
    """What ends a record."""


def listed_player(name: str, cells: Mapping[str, str]) -> Player:
    """From texts by our headings. Nobody can mend a federation's list, so a bad one is blank."""
    values: dict[str, Any] = {}
    for heading, text in cells.items():
        with suppress(ValueError):
            values[_SPECS[heading].attribute] = _SPECS[heading].read(text.strip())
    return Player(0, " ".join(name.split()).rstrip(","), **values)


def after_fields(count: int, delimiter: str) -> str:
    """A pattern for that many fields and their delimiters."""
    mark = f"\\x{ord(delimiter):02x}"
    return rf'(?:"[^"\n]*+"|)[^{mark}\n]*+{mark}' * count + '[ "]?'
