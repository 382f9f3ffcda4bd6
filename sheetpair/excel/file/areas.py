"""The rectangles that a user lays over an input sheet: merged cells, a filter, Excel tables.

A filter or a table must take in the rows and columns that we add. Otherwise its sort buttons
would move the names and leave the IDs where they were.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sheetpair.excel.file.xml import (
    child,
    element,
    escaped,
    with_attribute,
    with_child,
    with_element,
)
from sheetpair.excel.grid import Edits, Position
from sheetpair.formats.addresses import column_letters, split_address
from sheetpair.formats.spreadsheet import attributes, tags


class Area(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def of(cls, reference: str) -> "Area":
        corners = reference.replace("$", "").split(":")
        return cls(*split_address(corners[0]), *split_address(corners[-1]))

    def __str__(self) -> str:
        return f"{column_letters(self.left)}{self.top}:{column_letters(self.right)}{self.bottom}"

    def cells(self) -> Iterator[Position]:
        columns = range(self.left, self.right + 1)
        return ((row, column) for row in range(self.top, self.bottom + 1) for column in columns)

    def overlaps(self, other: "Area") -> bool:
        shares_rows = self.top <= other.bottom and other.top <= self.bottom
        return shares_rows and self.left <= other.right and other.left <= self.right

    def grown(self, edits: Edits) -> "Area":
        """With the headings added beside its first row, and the rows added below."""
        headings, right = edits.values.get(self.top, {}), self.right
        while right + 1 in edits.widths and right + 1 in headings:
            right += 1
        columns = range(self.left, right + 1)
        rows = (
            row for row in edits.new_rows if any(c in columns for c in edits.values.get(row, ()))
        )
        return self._replace(bottom=max([self.bottom, *rows]), right=right)


def without_hiding_merges(frame: str, edits: Edits) -> str:
    """Excel shows only the first cell of a merged area, so one that we write into comes apart."""
    merges = re.findall(r"<mergeCell\s[^>]*>", child(frame, "mergeCells"))
    kept = [merge for merge in merges if not _hides(Area.of(attributes(merge)["ref"]), edits)]
    if kept == merges:
        return frame
    listed = "".join(merge.rstrip("/>") + "/>" for merge in kept)
    markup = f'<mergeCells count="{len(kept)}">{listed}</mergeCells>' if kept else ""
    return with_element(frame, "mergeCells", markup)


def _hides(merged: Area, edits: Edits) -> bool:
    return any(
        merged.left <= column <= merged.right and (row, column) != merged[:2]
        for row in range(merged.top, min(merged.bottom, max(edits.values)) + 1)
        for column in edits.values.get(row, ())
    )


def filter_area(frame: str) -> Area | None:
    found = tags(child(frame, "autoFilter"), "autoFilter")
    return Area.of(found[0]["ref"]) if found else None


def with_filter_area(frame: str, area: Area) -> str:
    markup = with_attribute(child(frame, "autoFilter"), "ref", area)
    return with_element(frame, "autoFilter", markup)


def table_area(table: str) -> Area:
    return Area.of(tags(table, "table")[0]["ref"])


def has_total_row(table: str) -> bool:
    return tags(table, "table")[0].get("totalsRowCount", "0") != "0"


def grown_table(table: str, edits: Edits, tables: Sequence[Area]) -> str:
    """`tables` are all those on the sheet, as no two may overlap."""
    area = table_area(table)
    grown = area.grown(edits)
    if grown == area or has_total_row(table) or sum(map(grown.overlaps, tables)) > 1:
        return table
    last_id = max(int(column["id"]) for column in tags(table, "tableColumn"))
    for number, column in enumerate(range(area.right + 1, grown.right + 1), last_id + 1):
        heading = escaped(str(edits.values[area.top][column]))
        table = with_child(table, "tableColumns", f'<tableColumn id="{number}" name="{heading}"/>')
    for name, attribute, value in (
        ("table", "ref", str(grown)),
        ("autoFilter", "ref", str(grown)),
        ("tableColumns", "count", str(grown.right - grown.left + 1)),
    ):
        if markup := element(table, name):
            table = table.replace(markup, with_attribute(markup, attribute, value), 1)
    return table
