"""Merged cells, the filter and Excel tables in a sheet's XML."""

import re

from sheetpair.excel.file.xml import (
    child,
    element,
    escaped,
    with_attribute,
    with_child,
    with_element,
)
from sheetpair.excel.grid import Area, Edits
from sheetpair.formats.spreadsheet import attributes, tags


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


def resized_table(table: str, grown: Area, edits: Edits) -> str:
    """With a column for each heading that the edits add."""
    area = table_area(table)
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
