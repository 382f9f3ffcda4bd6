"""What the season's page shows of the tables."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from sheetpair.reports.blocks import Block, Cell, block_of
from sheetpair.reports.charts import sparkline
from sheetpair.reports.rendering import long_date
from sheetpair.season.digest import Digest
from sheetpair.tables.table import Table

_MOST_ROWS = 3000
"""Of one table. More would make the page slow on a phone."""
_LEFT_OUT = {
    "Player no.", "Event no.", "FIDE ID", "National ID", "Other names", "Files", "Other files",
}  # fmt: skip


class Chapter(NamedTuple):
    name: str
    table: Block
    total: int
    """How many rows the whole table has."""


def default_title(events: Sequence[Digest]) -> str:
    years = sorted({event.date.year for event in events if event.date})
    return f"Season {'–'.join(map(str, sorted({*years[:1], *years[-1:]})))}".strip()


def context(
    title: str,
    events: Sequence[Digest],
    sheets: Mapping[str, Table],
    reports: Mapping[str, tuple[str, int]],
) -> dict[str, object]:
    """`reports` has the folder of each file's report, and the number of its audit's findings."""
    days = sorted({event.date for event in events if event.date})
    shown = dict(sheets)
    shown["Players"] = _most_active_first(sheets["Players"])
    shown["Rating history"] = _in_order_of(sheets["Rating history"], sheets["Club ratings"])
    blocks = {
        name: _block(table)
        for name, table in shown.items()
        if table.rows and name not in ("Events", "Games")
    }
    if "Club ratings" in blocks:
        blocks["Club ratings"] = _with_courses(blocks["Club ratings"], sheets)
    return {
        "event": {
            "name": title,
            "date": " to ".join(map(long_date, sorted({*days[:1], *days[-1:]}))),
        },
        "totals": {name: f"{len(sheets[name].rows):,}" for name in ("Events", "Players", "Games")},
        "about_honours": " ".join(sheets["Events"].notes),
        "honours": [_honour(event, reports) for event in _records(sheets["Events"])],
        "chapters": [
            Chapter(name, block, len(sheets[name].rows)) for name, block in blocks.items()
        ],
    }


def _records(table: Table) -> Iterator[dict[str, Any]]:
    headings = [column.heading for column in table.columns]
    return (dict(zip(headings, row, strict=True)) for row in table.rows)


def _position(table: Table, heading: str) -> int:
    return [column.heading for column in table.columns].index(heading)


def _honour(event: dict[str, Any], reports: Mapping[str, tuple[str, int]]) -> dict[str, Any]:
    folder, findings = reports.get(event["File"], ("", 0))
    day = long_date(date.fromisoformat(event["Date"])) if event["Date"] else ""
    return event | {"Date": day, "Folder": folder, "Findings": findings}


def _most_active_first(players: Table) -> Table:
    games = _position(players, "Games")
    return players._replace(rows=sorted(players.rows, key=lambda row: -int(row[games] or 0)))


def _in_order_of(history: Table, ratings: Table) -> Table:
    order = {record["Player no."]: index for index, record in enumerate(_records(ratings))}
    player = _position(history, "Player no.")
    return history._replace(rows=sorted(history.rows, key=lambda row: order[row[player]]))


def _block(table: Table) -> Block:
    rows = table.rows[:_MOST_ROWS]
    columns = [
        column._replace(
            for_people=column.heading not in _LEFT_OUT
            and any(row[index] not in (None, "") for row in rows)
        )
        for index, column in enumerate(table.columns)
    ]
    looks = {cell: look for cell, look in table.looks.items() if cell[0] < _MOST_ROWS}
    return block_of(table._replace(columns=columns, rows=rows, looks=looks))


def _with_courses(block: Block, sheets: Mapping[str, Table]) -> Block:
    courses: dict[int, list[int]] = defaultdict(list)
    for step in _records(sheets["Rating history"]):
        course = courses[step["Player no."]]
        course += [step["After"]] if course else [step["Before"], step["After"]]
    rows = [
        (*row, Cell(sparkline(courses[record["Player no."]]), ""))
        for row, record in zip(block.rows, _records(sheets["Club ratings"]), strict=False)
    ]
    return block._replace(
        headings=[*block.headings, Cell("Course", "")], rows=rows, ems=block.ems + 6
    )
