"""US Chess's list of members, tab-separated or as dBase."""

import re
import struct
from collections.abc import Mapping, Sequence

from sheetpair.actions.lookup import Speed
from sheetpair.formats.dates import month_first
from sheetpair.formats.rating_lists.layout import ListLayout, after_fields, listed_player
from sheetpair.model.member_ids import US_CHESS_ID
from sheetpair.model.records import Player

_DATE_FIELD, _FIRST_RATING = 8, 9
_FIELDS_WITH_GAME_COUNTS = 20
_DBASE_FIELDS = {
    "National ID": ("MEM_ID", "R_MEM_ID"),
    "Name": ("MEM_NAME", "R_MEM_NAME"),
    "Expires": ("EXPIRED", "R_EXP_DATE"),
    "State": ("STATE", "R_STATE"),
    "Sex": ("GENDER",),
    "Born": ("BYEAR",),
    "Federation": ("FEDERATION",),
    "Title": ("TITLE",),
    Speed.STANDARD: ("R_LPB_RAT", "R_RATING1"),
    Speed.RAPID: ("Q_LPB_RAT", "R_RATING2"),
    Speed.BLITZ: ("B_LPB_RAT",),
}
_DBASE_HEADER = struct.Struct("<B3BIHH")
_DESCRIPTOR_BYTES = 32


def text_layout(head: str) -> ListLayout | None:
    lines = head.splitlines()
    if not any("rtglistdate" in line.lower() and "rtgreg" in line.lower() for line in lines[:5]):
        return None
    rows = [line.split("\t") for line in lines]
    step = 2 if max(map(len, rows)) >= _FIELDS_WITH_GAME_COUNTS else 1
    places = {"National ID": 0, "Name": 1, "State": 2, "Expires": 4, "FIDE ID": 6, "Federation": 7}
    places |= {speed: _FIRST_RATING + step * n for n, speed in enumerate(Speed)}

    def read(record: str, speed: Speed) -> Player | None:
        fields = record.split("\t")
        return _player({key: fields[at] for key, at in places.items() if at < len(fields)}, speed)

    # Each line has the date of the last list that changed it.
    days = (month_first(row[_DATE_FIELD]) for row in rows if len(row) > _DATE_FIELD)
    dated = max(days, default="")[:7]
    return ListLayout(
        "US Chess", read, {"National ID": ""}, after_fields(1, "\t"), (*Speed,), dated
    )


def dbase_sizes(head: bytes) -> tuple[int, int] | None:
    """The bytes of the header and of each record, if this is a dBase file of members."""
    if len(head) < 2 * _DESCRIPTOR_BYTES or b"MEM_ID\0" not in head:
        return None
    *_, header, record = _DBASE_HEADER.unpack_from(head)
    return (header, record) if record and header <= len(head) else None


def dbase_layout(header: bytes) -> ListLayout | None:
    spans, start = {}, 1
    for at in range(_DESCRIPTOR_BYTES, len(header) - _DESCRIPTOR_BYTES, _DESCRIPTOR_BYTES):
        name, width = header[at : at + 11].partition(b"\0")[0], header[at + 16]
        spans[name.decode("latin-1").upper()] = slice(start, start + width)
        start += width
    fields = {key: spans[n] for key, names in _DBASE_FIELDS.items() for n in names if n in spans}
    if not {"National ID", "Name"} <= fields.keys():
        return None

    def read(record: str, speed: Speed) -> Player | None:
        is_deleted = record.startswith("*")
        return None if is_deleted else _player({k: record[at] for k, at in fields.items()}, speed)

    before_id, before_name = (f".{{{fields[key].start}}}" for key in ("National ID", "Name"))
    year, month = header[1:3]
    dated = f"{2000 + year % 100}-{month:02}" if 1 <= month <= 12 else ""
    speeds: Sequence[Speed] = [speed for speed in Speed if speed in fields]
    return ListLayout("US Chess", read, {"National ID": before_id}, before_name, (*speeds,), dated)


def _player(fields: Mapping[str, str], speed: Speed) -> Player | None:
    cells = {key: text.strip() for key, text in fields.items()}
    if not US_CHESS_ID.fullmatch(cells.get("National ID", "")):
        return None
    # A provisional rating has a star, or a slash and the number of games.
    ratings = {each: re.match(r"0*(\d*)\*?(?:/(\d+))?", cells.pop(each, "")) for each in Speed}
    rated = (found for each in (speed, Speed.STANDARD) if (found := ratings[each]) and found[1])
    if rating := next(rated, None):
        cells |= {"Rating": rating[1], "Rated games": rating[2] or ""}
    cells["Expires"] = month_first(cells.get("Expires", ""))
    cells["FIDE ID"] = cells.get("FIDE ID", "").lstrip("0")
    return listed_player(cells.pop("Name", ""), cells)
