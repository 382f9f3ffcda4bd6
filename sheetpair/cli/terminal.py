"""Tables on a terminal."""

from collections.abc import Iterable

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from sheetpair.tables.table import Look, Table, Value


def print_tables(tables: Iterable[Table]) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    for index, table in enumerate(tables):
        console.print("\n" * bool(index) + table.title, style="bold", soft_wrap=True)
        for alert in table.alerts:
            console.print(alert, style="bold red", soft_wrap=True)
        for sentence in table.notes:
            console.print(sentence, soft_wrap=True)
        if table.columns and table.rows:
            _print_rows(console, table.for_people())
        for sentence in table.footnotes:
            console.print(sentence, style="dim", soft_wrap=True)


def _print_rows(console: Console, table: Table) -> None:
    """At full width: a figure that is cut short is worse than a line that wraps."""
    cells = [
        [
            _text(value, column.number_format)
            for value, column in zip(row, table.columns, strict=True)
        ]
        for row in table.rows
    ]
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    width = 0
    for column, texts in zip(table.columns, zip(*cells, strict=True), strict=True):
        width += max(map(cell_len, (column.heading, *texts))) + 2
        right = column.look & (Look.RIGHT | Look.CENTRE)
        grid.add_column(Text(column.heading), justify="right" if right else "left", no_wrap=True)
    for number, row in enumerate(cells):
        lined = (
            Look.LINE_BELOW in table.looks.get((number, i), Look.PLAIN) for i in range(len(row))
        )
        grid.add_row(
            *(Text(text, "underline" * line) for text, line in zip(row, lined, strict=True))
        )
    Console(width=width, highlight=False).print(grid)


def _text(value: Value, number_format: str) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if not number_format:
        return str(value)
    positive = number_format.split(";")[0]
    decimals = positive.partition(".")[2].count("0")
    sign = "+" if positive.startswith("+") and value else ""
    return f"{value:{sign}.{decimals}{'%' if '%' in positive else 'f'}}"
