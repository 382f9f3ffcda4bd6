"""The date of an event whose file states none. It picks the editions of the rules."""

import re
from datetime import date

from sheetpair.formats.dates import possible_dates
from sheetpair.formats.imported import Imported
from sheetpair.formats.source import Source
from sheetpair.model.messages import note, warning

_DAY = re.compile(
    r"(?<![0-9])(?:(?:19|20)[0-9]{2}([-_. ]?)[01][0-9]\1[0-3][0-9]"
    r"|[0-3]?[0-9]([-_.])[0-3]?[0-9]\2(?:19|20)[0-9]{2})(?![0-9])"
)
_YEAR = re.compile(
    r"(?<![0-9])(?<!\b[uo])(?<!under.)(?<!over.)(19[5-9][0-9]|20[0-9]{2})(?:[-_.](0[1-9]|1[0-2]))?"
    r"(?![0-9+])"
)
"""With its month, if one follows. U2000 is a rating limit."""


def dated(imported: Imported, source: Source) -> Imported:
    """With Date from the last update, else from the file's name or title, and a message."""
    event = imported.event
    is_dated = "Date" in source.given or event.settings.date
    if is_dated or any(section.settings.date for section in event.sections):
        return imported
    if source.known_date:
        return imported._replace(event=event.with_settings({"Date": str(source.known_date)}))
    if day := imported.updated:
        told = note(f"Date is taken from the last update, {day}. It picks the rule editions.")
    else:
        # An event that is still being paired follows today's rules, whatever year it is named for.
        is_past = all(s.last_round >= (s.settings.rounds or 1) for s in event.sections)
        texts = {"the file's name": source.name, "the title": event.settings.event}
        found = [(_day_in(text), where) for where, text in texts.items()]
        found += [(_year_in(text), where) for where, text in texts.items() if is_past]
        day, where = next(((day, where) for day, where in found if day), (None, ""))
        if not day:
            return imported
        told = warning(
            f"The file states no date, so {day} is assumed from {where}. It picks the rule "
            "editions; set Date if it is wrong."
        )
    return imported._replace(
        event=event.with_settings({"Date": str(day)}),
        messages=[*imported.messages, told],
        date_is_inferred=True,
    )


def _day_in(text: str) -> date | None:
    days = (possible_dates(found[0].replace("_", "-")) for found in _DAY.finditer(text))
    return next((possible[0] for possible in days if possible), None)


def _year_in(text: str) -> date | None:
    """The middle of the year, or the start of the month."""
    for year, month in _YEAR.findall(text.lower().replace("_", "-")):
        # A round figure is more likely a rating or a count of players.
        if int(year) % 50 and int(year) <= date.today().year:
            return date(int(year), int(month or 7), 1)
    return None
