"""Tables joined into one block of data, as scripts want them."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetpair.model.cells import Value
from sheetpair.tables.table import Table


class Flat(NamedTuple):
    headings: list[str]
    rows: list[list[Value]]


def flatten(tables: Sequence[Table]) -> Flat:
    """Sections may differ in columns: each column stays ahead of those that it precedes."""
    headings = ["Section"]
    for table in tables:
        position = len(headings)
        for heading in reversed(_headings(table)):
            if heading in headings:
                position = headings.index(heading)
            else:
                headings.insert(position, heading)
    rows = []
    for table in tables:
        own = _headings(table)
        for row in table.rows:
            cells = {"Section": table.section} | dict(zip(own, row, strict=True))
            rows.append([cells.get(heading) for heading in headings])
    return Flat(headings, rows)


def _headings(table: Table) -> list[str]:
    """A heading that comes twice, as a tie-break may, is numbered."""
    plain = [column.heading for column in table.columns]
    return [
        f"{heading} ({plain[:index].count(heading) + 1})" if heading in plain[:index] else heading
        for index, heading in enumerate(plain)
    ]
