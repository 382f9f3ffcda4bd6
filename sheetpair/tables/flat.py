"""Tables as scripts want them: one block of data, in CSV or JSON."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sheetpair.model.cells import Value
from sheetpair.tables.table import Table

_FORMULA = re.compile(r"'*(?:[\t\r]|\s*(?!-\d+(?:\.\d+)?$)[-+=@].)", re.DOTALL)
_QUOTED_FORMULA = re.compile(r'="([^"]*)"')


class Flat(NamedTuple):
    headings: list[str]
    rows: list[list[Value]]


def flatten(tables: Sequence[Table]) -> Flat:
    """Sections may differ in columns: each column stays ahead of those that it precedes."""
    tables = [table.for_scripts() for table in tables]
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
            rows.append([_plain(cells.get(heading)) for heading in headings])
    return Flat(headings, rows)


def _plain(value: Value) -> Value:
    """An enum as its text, which a DataFrame would otherwise keep as an object."""
    return str(value) if isinstance(value, str) else value


def _headings(table: Table) -> list[str]:
    """A heading that comes twice, as a tie-break may, is numbered."""
    plain = [column.heading for column in table.columns]
    return [
        f"{heading} ({plain[:index].count(heading) + 1})" if heading in plain[:index] else heading
        for index, heading in enumerate(plain)
    ]


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Text that Excel would run as a formula gets an apostrophe in front."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return out.getvalue()


def unguarded(text: str) -> str:
    """A cell without the apostrophe of `csv_text`, or the `="007"` of other programs."""
    if quoted := _QUOTED_FORMULA.fullmatch(text):
        return quoted[1]
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text


def json_text(flat: Flat) -> str:
    records = [dict(zip(flat.headings, row, strict=True)) for row in flat.rows]
    return json.dumps(records, ensure_ascii=False, indent=1) + "\n"
