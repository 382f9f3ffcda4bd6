"""A crosstable's columns of tie-breaks, as the event's settings."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from sheetpair.engine.tiebreaks.catalogue import read_list
from sheetpair.formats.crosstable.banner import tie_breaks_in
from sheetpair.formats.crosstable.blocks import TableBlock
from sheetpair.formats.imported import Remarks
from sheetpair.formats.published_figures import POINTS, Figures, reproduced
from sheetpair.formats.tie_breaks import with_tie_breaks
from sheetpair.model.event import Event
from sheetpair.model.parsing import read_number

_NUMBERED = re.compile(r"(?:tb|tbrk|tie.?break|wtg|des|dep|sp)[. ]*[0-9]+", re.IGNORECASE)
_VAGUE = re.compile(r"buc|bh|sonn|sobe|s-b", re.IGNORECASE)
_ALSO_JUST_SHOWN = ("RTNG", "TPR", "WIN", "WON")
"""Under any heading but its code, such a column is for information."""
_MOST_COLUMNS = 12


def with_published_tie_breaks(
    event: Event,
    name: str,
    block: TableBlock,
    entrants: Sequence[int],
    given: Mapping[str, str],
    remarks: Remarks,
) -> Event:
    """For the section of this name. `entrants` has the ID of each of the table's rows."""
    column = name if len(event.sections) > 1 else ""
    listed, edition = tie_breaks_in(block.legend)
    event = event.with_settings({"Tie-break rules": edition}, column)
    figures = _figures(block, listed, entrants)
    if len(figures) < len(listed) and not block.of_teams:
        return with_tie_breaks(event, listed, "", remarks, column)
    codes, settings = reproduced(event.section(name), figures, given, remarks)
    listed = [code or _named(each) for code, each in zip(codes, figures, strict=True)]
    return with_tie_breaks(event.with_settings(settings, column), listed, "", remarks, column)


def _named(column: Figures) -> str:
    """With its heading, as two columns may have the same words in the legend."""
    return _code(column.said) or f"{column.heading} {column.said}".strip()


def _figures(block: TableBlock, legend: Sequence[str], entrants: Sequence[int]) -> list[Figures]:
    first = block.headings.fields.get("first_tie_break")
    said, found = iter(legend), []
    for column in sorted({*block.headings.unknown, *filter(None, [first])}):
        heading = block.labels[column] if column < len(block.labels) else ""
        words = next(said, "") if _NUMBERED.fullmatch(heading) else ""
        # A legend's words mean other things for teams, so those go by their figures alone.
        code = "" if block.of_teams else _code(words or heading)
        if code or _NUMBERED.fullmatch(heading) or _VAGUE.match(heading):
            values = {}
            for entrant, row in zip(entrants, block.rows, strict=True):
                with suppress(ValueError):
                    values[entrant] = float(read_number(row.cell(column)))
            found.append(Figures(heading, code, values, words))
    return found[:_MOST_COLUMNS]


def _code(text: str) -> str:
    if text == POINTS:
        return text
    entries, problems = read_list(text[:60])
    if problems or len(entries) != 1:
        return ""
    code = entries[0].code
    return "" if code in _ALSO_JUST_SHOWN and text != code else code
