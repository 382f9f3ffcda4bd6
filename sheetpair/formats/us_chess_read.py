"""Reading the three dBASE files of a US Chess rating report."""

import io
import re
import struct
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from shapefile import DbfReader, ShapefileException

from sheetpair.formats.crosstable.listed import PlayerRecord, listed_section
from sheetpair.formats.dates import first_and_last
from sheetpair.formats.imported import Imported, Remarks, not_an_event
from sheetpair.formats.sections import ReadSection, joined, require_within_limits
from sheetpair.formats.source import Source
from sheetpair.formats.tabular import read_bytes
from sheetpair.model.cells import cell_text
from sheetpair.model.limits import MAX_PLAYERS
from sheetpair.model.messages import invalid
from sheetpair.model.settings.systems import System

_EVENT, _SECTIONS, _PLAYERS = "THEXPORT", "TSEXPORT", "TDEXPORT"
_EVENT_SETTINGS = {
    "H_NAME": "Event",
    "H_CITY": "City",
    "H_STATE": "State",
    "H_ZIPCODE": "ZIP code",
    "H_AFF_ID": "Affiliate ID",
    "H_CTD_ID": "Chief TD ID",
}
_SECTION_SETTINGS = {"S_TIMECTL": "Time control", "S_CTD_ID": "Chief TD ID"}
_PLAYER_FIELDS = {
    "D_PAIR_NUM": "sno",
    "D_NAME": "name",
    "D_MEM_ID": "national_id",
    "D_STATE": "federation",
    "D_RATING": "rating",
}
_Record = Mapping[str, str]


def reports_among(paths: Sequence[Path]) -> list[list[Path]]:
    """The files of one report differ only in the H, S or D of their names. The D comes first."""
    reports = defaultdict(list)
    for path in sorted(paths, key=lambda path: path.name.upper()):
        reports[_report_name(path)].append(path)
    return list(reports.values())


def _report_name(path: Path) -> str:
    return path.name.upper().replace(_EVENT, _PLAYERS).replace(_SECTIONS, _PLAYERS)


def read_report(source: Source) -> Imported:
    """Given any of the three files, the others are looked for beside it."""
    events, sections, rows = (_records(source, part) for part in (_EVENT, _SECTIONS, _PLAYERS))
    members = defaultdict(list)
    for number, row in enumerate(rows, 1):
        members[row.get("D_SEC_NUM", "").lstrip("0")].append((number, row))
    require_within_limits(source.name, len(members), len(rows))
    if not rows or not {"D_PAIR_NUM", "D_RND01"} <= rows[0].keys() or "D_REC_SEQ" in rows[0]:
        raise invalid(
            f"{_PLAYERS}.DBF has no players in US Chess's format 2C. Export the report again."
        )
    remarks = Remarks()
    described = {section.get("S_SEC_NUM", "").lstrip("0"): section for section in sections}
    read = [_section(described.get(key, {}), own, remarks) for key, own in members.items()]
    event, totals, _ = joined(read, _event_settings(events[0]) if events else {})
    return Imported(event, remarks.messages, remarks.findings, totals)


def _records(source: Source, part: str) -> list[_Record]:
    name = _report_name(source.path)
    if _PLAYERS not in name:
        raise not_an_event(
            f"{source.name} is no part of a US Chess report, whose files are {_EVENT}.DBF, "
            f"{_SECTIONS}.DBF and {_PLAYERS}.DBF."
        )
    wanted = name.replace(_PLAYERS, part)
    found = [path for path in source.path.parent.iterdir() if path.name.upper() == wanted]
    if not found:
        raise invalid(f"{wanted} is missing. Put the report's three files in one folder.")
    data = read_bytes(found[0])
    try:
        # The library remarks on what every exporter does, such as a missing end mark.
        with warnings.catch_warnings(action="ignore"):
            encoding = source.encoding or "cp1252"
            table = DbfReader(io.BytesIO(data), encoding=encoding, encodingErrors="replace")
            require_within_limits(found[0].name, 1, min(len(table), MAX_PLAYERS + 1))
            records = [record.as_dict() for record in table.iterRecords() if record]
    except (ShapefileException, struct.error, ValueError, LookupError):
        raise invalid(f"{found[0].name} is damaged or cut short. Export it again.") from None
    return [{key.upper(): cell_text(v or "") for key, v in each.items()} for each in records]


def _dates(record: _Record, prefix: str) -> dict[str, str]:
    first, last = first_and_last(*(record.get(f"{prefix}_{e}_DATE", "") for e in ("BEG", "END")))
    return {"Date": str(first or ""), "End date": str(last or "")}


def _event_settings(record: _Record) -> dict[str, str]:
    settings = {name: record.get(field, "") for field, name in _EVENT_SETTINGS.items()}
    others = filter(None, (record.get("H_ATD_ID"), record.get("H_OTHER_TD")))
    return settings | _dates(record, "H") | {"Other TD IDs": ",".join(others)}


def _section(record: _Record, rows: Iterable[tuple[int, _Record]], remarks: Remarks) -> ReadSection:
    stated = record.get("S_TOT_RNDS", "")
    rounds = int(stated) if stated.isdecimal() and int(stated) else None
    players = [
        PlayerRecord(
            {field: row.get(key, "") for key, field in _PLAYER_FIELDS.items()},
            [row[key] for key in sorted(row) if key.startswith("D_RND")][:rounds],
            f"{_PLAYERS}.DBF, record {number}",
        )
        for number, row in rows
    ]
    if record.get("S_TRN_TYPE") == "2":
        players = _with_level_matches(players)
    section = listed_section(record.get("S_SEC_NAME", ""), players, remarks)
    settings = {name: record.get(field, "") for field, name in _SECTION_SETTINGS.items()}
    settings |= _dates(record, "S") | {"FIDE rated": "Yes" * (record.get("S_FIDE") == "Y")}
    if section.settings.get("System", System.SWISS.value) == System.SWISS.value:
        settings["System"] = System.US_CHESS.value
    return section._replace(settings={**section.settings, **settings})


def _with_level_matches(players: list[PlayerRecord]) -> list[PlayerRecord]:
    """With two games a round `W12` is a win and a loss, unless a loss shows it to be one game."""
    if any(cell.startswith(("L", "D")) for player in players for cell in player.results):
        return players
    return [
        player._replace(results=[re.sub("^W([0-9]+)[WB]?$", r"WL\1", c) for c in player.results])
        for player in players
    ]
