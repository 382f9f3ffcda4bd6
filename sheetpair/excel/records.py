"""Writing the difference between the records that were read and those that an action left."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from sheetpair.excel.input_sheet import InputSheet
from sheetpair.model.cells import Value, cell_text
from sheetpair.model.columns import ColumnSpec
from sheetpair.model.records import Game, Player

R = TypeVar("R", Player, Game)


def write_records(
    sheet: InputSheet,
    specs: Sequence[ColumnSpec],
    as_read: Mapping[int, R],
    records: Sequence[R],
    cells_of: Callable[[R], Sequence[Value]],
    untidy: Mapping[int, Collection[str]],
) -> None:
    """`untidy` names, by row, the columns to bring into their stored form even if unchanged."""
    for spec in specs:
        if spec.standard:
            sheet.ensure_column(spec.heading, spec.width)
    left, new = dict(as_read), []
    for record in records:
        old = left.pop(record.row, None)
        if old is None:
            new.append(record)
        elif record.row in untidy or (old is not record and old != record):
            values = cells_of(record)
            cells = zip(specs, values if old is record else cells_of(old), values, strict=True)
            _change(sheet, record.row, cells, untidy.get(record.row, ()))
            _put_own(sheet, record.row, dict(old.own), dict(record.own))
    for row, old in left.items():
        for spec in specs:
            _put(sheet, row, spec, None, needed=False)
        # Unpair leaves the user's notes on a game; a player who is taken back goes whole.
        _put_own(sheet, row, dict(old.own) if isinstance(old, Player) else {}, {})
    free = sheet.free_rows([sheet.column(spec.heading) for spec in specs], left)
    _append(sheet, specs, ((r, cells_of(r)) for r in new), free)


def _change(
    sheet: InputSheet,
    row: int,
    cells: Iterable[tuple[ColumnSpec, Value, Value]],
    tidied: Collection[str],
) -> None:
    for spec, before, value in cells:
        if before != value or spec.heading in tidied:
            _put(sheet, row, spec, value, needed=before != value)


def _append(
    sheet: InputSheet,
    specs: Sequence[ColumnSpec],
    records: Iterable[tuple[R, Sequence[Value]]],
    free_rows: Iterable[int],
) -> None:
    columns: dict[str, int] = {}
    for (record, values), row in zip(records, free_rows, strict=False):
        for spec, value in zip(specs, values, strict=True):
            # A blank Result is written too, so that the cell is Text before anyone types in it.
            if value is not None or spec.heading == "Result":
                if spec.heading not in columns:
                    columns[spec.heading] = _column(sheet, spec)
                sheet.put(row, columns[spec.heading], value)
        if record.own:
            _put_own(sheet, row, {}, dict(record.own))


def _column(sheet: InputSheet, spec: ColumnSpec) -> int:
    column = sheet.ensure_column(spec.heading, spec.width)
    if spec.is_text:
        sheet.edits.text_columns.add(column)
    return column


def _put(sheet: InputSheet, row: int, spec: ColumnSpec, value: Value, *, needed: bool) -> None:
    if cell_text(sheet.raw(row, sheet.column(spec.heading))) != cell_text(value):
        sheet.put(row, _column(sheet, spec), value, needed=needed)


def _put_own(
    sheet: InputSheet, row: int, old: Mapping[str, Value], new: Mapping[str, Value]
) -> None:
    for heading in {**old, **new}:
        if old.get(heading) != new.get(heading):
            sheet.put(row, sheet.ensure_own_column(heading), new.get(heading), needed=False)
