"""The Schedule sheet: when each round starts."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, time
from typing import NamedTuple

from sheetpair.model.event import Event, Section
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.messages import Code, Message, warning
from sheetpair.model.parsing import read_date, read_whole
from sheetpair.model.records import SCHEDULE, ListRow
from sheetpair.model.text import fold_name, suggestion


class Start(NamedTuple):
    day: date | None = None
    hour: time | None = None

    def __str__(self) -> str:
        day = self.day.isoformat() if self.day else ""
        return f"{day} {self.hour:%H:%M}".strip() if self.hour else day


def when(section: Section, number: int) -> str:
    """A round's date and time, such as `2026-05-31 14:30`, as far as they are set."""
    return str(start_of(section, number))


def start_of(section: Section, number: int) -> Start:
    """Cells that cannot be read count as blank; `check_schedule` points them out."""
    day = hour = None
    for row in sorted(section.list_rows(SCHEDULE), key=lambda row: row.get("Section")):
        if _round(row) == number:
            with suppress(ValueError):
                day = read_date(row.get("Date"))
            with suppress(ValueError):
                hour = read_time(row.get("Time") or _time_in(row.get("Date")))
    return Start(day, hour)


def read_time(text: str) -> time:
    """`14:30`, `14.30`, `14h30`, `1430` or `2:30 pm`."""
    plain = re.sub(r"^\d{4}-\d\d-\d\d[t ]", "", text.strip().lower())
    found = re.fullmatch(r"(\d\d?)(?:[:.h]?([0-5]\d)(?::\d\d)?|h)? ?(?:([ap])\.?m?\.?)?", plain)
    if not found or int(found[1]) not in (range(1, 13) if found[3] else range(24)):
        raise ValueError("is not a time. Type it like 14:30 or 2:30 pm.")
    hour = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1])
    return time(hour, int(found[2] or 0))


def check_schedule(event: Event) -> list[Message]:
    """Gives only warnings, so that a wrong date never stops a pairing."""
    messages = []
    sections = [section.name for section in event.sections]
    seen = set()
    for row in event.list_rows(SCHEDULE):
        messages += _unreadable(row)
        name = row.get("Section")
        if name and sections and fold_name(name) not in map(fold_name, sections):
            text = f"There is no section '{name}'.{suggestion(name, sections)}"
            messages.append(warning(text, row.place("Section"), Code.UNKNOWN_NAME))
        number = _round(row)
        if number and (number, fold_name(name)) in seen:
            text = f"Round {number} is listed twice. Delete one of its rows."
            messages.append(warning(text, row.place("Round"), Code.LISTED_TWICE))
        seen.add((number, fold_name(name)))
    return messages


def _unreadable(row: ListRow) -> list[Message]:
    if not row.get("Round"):
        text = "This row of the Schedule needs a round's number."
        return [warning(text, row.place("Round"), Code.BLANK_CELL)]
    readers: dict[str, Callable[[str], object]] = {
        "Round": _read_round,
        "Date": _read_start,
        "Time": read_time,
    }
    messages = []
    for column, read in readers.items():
        try:
            if text := row.get(column):
                read(text)
        except ValueError as error:
            messages.append(warning(f"'{text}' {error}", row.place(column), Code.BAD_CELL))
    return messages


def _read_start(text: str) -> Start:
    hour = _time_in(text)
    return Start(read_date(text), read_time(hour) if hour else None)


def _read_round(text: str) -> int:
    return read_whole(text, 1, MAX_ROUNDS)


def _round(row: ListRow) -> int:
    try:
        return _read_round(row.get("Round"))
    except ValueError:
        return 0


def _time_in(day: str) -> str:
    """The time typed after a date. Midnight is how a spreadsheet stores a bare date."""
    found = re.search(r"[T ](\d\d?:\d\d.*)", day)
    return found[1] if found and not found[1].startswith("00:00") else ""
