"""Real xlwings objects over pyOpenVBA's model of Excel, with the add-in's own macros loaded.

The model converts typed text as Excel does (`1-0` becomes a date), but it is not Excel.
"""

import re
from collections import Counter
from datetime import datetime

import xlwings
from pyopenvba.apps.excel import ExcelApplication
from pyopenvba.interpreter._values import EMPTY, VBAArray
from xlwings import base_classes

from sheetpair.formats.addresses import column_letters, split_address
from tools.macros import addin_modules

_DRIVER = """
Function ValuesOf(s, a): ValuesOf = Worksheets(s).Range(a).Value: End Function
Function FormulasOf(s, a): FormulasOf = Worksheets(s).Range(a).Formula: End Function
Function UsedBy(s): UsedBy = Worksheets(s).UsedRange.Address(False, False): End Function
Sub SetValue(s, a, v): Worksheets(s).Range(a).Value = v: End Sub
Sub SetFormula(s, a, v): Worksheets(s).Range(a).Formula = v: End Sub
Sub SetNumberFormat(s, a, v): Worksheets(s).Range(a).NumberFormat = v: End Sub
Sub SetColumnWidth(s, a, v): Worksheets(s).Range(a).ColumnWidth = v: End Sub
Sub ClearAll(s): Worksheets(s).Cells.Clear: End Sub
Sub ClearValues(s): Worksheets(s).Cells.ClearContents: End Sub
Sub AddSheet(s): Worksheets.Add(, Worksheets(Worksheets.Count)).Name = s: End Sub
Sub DeleteSheet(s): Application.DisplayAlerts = False: Worksheets(s).Delete: End Sub
Sub SetVisible(s, v): Worksheets(s).Visible = v: End Sub
Sub FilterBy(s, a, field, v): Worksheets(s).Range(a).AutoFilter field, v: End Sub
"""
_ERRORS = {2007: "#DIV/0!", 2042: "#N/A", 2029: "#NAME?", 2023: "#REF!", 2015: "#VALUE!"}


def _services():
    """The model has no printer, so the macro that sets up the view and the pages is left out."""
    source = addin_modules()["SheetPairServices"]
    return re.sub(r"(Private Sub SetUpView[^\n]*\n).*?(End Sub)", r"\1\2", source, flags=re.DOTALL)


class Excel(base_classes.App):
    """One open workbook. It counts the calls made to it and records the dialogs."""

    screen_updating = display_alerts = True
    status_bar = False
    path = pid = None

    def __init__(self, path):
        self.path = path
        self.model = ExcelApplication.open(path, with_vba=False)
        self.model.add_module(_DRIVER, name="Driver")
        self.model.add_module(_services(), name="SheetPairServices")
        self.calls = Counter()
        self.dialogs, self.answers = [], []
        self.fails_at = None
        self.left_out = set()
        """Macros that are counted but not run."""
        self.book = xlwings.Book(impl=_Book(self))

    def call(self, macro, *arguments):
        self.calls[macro] += 1
        if self.calls.total() == self.fails_at:
            raise RuntimeError("the sheet is protected")
        return None if macro in self.left_out else self.model.run(macro, *arguments)

    def run(self, macro, args):
        addin, _, name = macro.partition("!")
        assert addin == "'sheetpair.xlam'"
        if name in ("SheetPairAskFile", "SheetPairAskText"):
            return str(self.answers.pop(0))
        return self.call(name, *args)

    def alert(self, prompt, title, buttons, mode, callback):
        self.dialogs.append(prompt)
        return self.answers.pop(0) if buttons == "yes_no" and self.answers else "no"

    active = property(lambda self: self.model.evaluate("ActiveSheet.Name"))
    selected = property(lambda self: self.model.evaluate("ActiveCell.Address(False, False)"))

    def save(self):
        self.model.save(self.path)

    @property
    def engine(self):
        return _Engine()

    @property
    def selection(self):
        return _Sheet(self, self.active).range(self.selected)


class _Engine:
    name, type = "excel", "desktop"

    @staticmethod
    def prepare_xl_data_element(value, date_format):
        return "" if value is None else value

    @staticmethod
    def clean_value_data(data, datetime_builder, empty_as, number_builder, err_to_str):
        def cleaned(value):
            if value in ("", None):
                return empty_as
            if isinstance(value, str | bool | datetime):
                return value
            if isinstance(value, int | float):
                return float(value)
            return _ERRORS[value.number] if err_to_str else None

        return [[cleaned(value) for value in row] for row in data]


class _Book(base_classes.Book):
    def __init__(self, excel):
        self.excel = excel

    app = property(lambda self: self.excel)
    name = property(lambda self: self.excel.path.name)
    fullname = property(lambda self: str(self.excel.path))
    sheets = property(lambda self: _Sheets(self.excel))


class _Sheets(base_classes.Sheets):
    def __init__(self, excel):
        self.excel = excel

    def __iter__(self):
        return (_Sheet(self.excel, sheet.name) for sheet in self.excel.model.sheets())

    def __len__(self):
        return len(self.excel.model.sheets())

    def __call__(self, name_or_index):
        return _Sheet(self.excel, self.excel.model.sheet(name_or_index).name)

    active = property(lambda self: _Sheet(self.excel, self.excel.active))

    def add(self, before=None, after=None, name=None):
        self.excel.call("AddSheet", name)
        return _Sheet(self.excel, name)


class _Sheet(base_classes.Sheet):
    name = None

    def __init__(self, excel, name):
        self.excel, self.name = excel, name

    book = property(lambda self: _Book(self.excel))
    used_range = property(lambda self: self.range(self.excel.call("UsedBy", self.name)))
    visible = property(None, lambda self, shown: self.excel.call("SetVisible", self.name, shown))

    def range(self, first, last=None):
        if isinstance(first, str) and first.replace(":", "").isalpha():
            whole_column = _Range(self, (1, 1), (1, 1))
            whole_column.address = first
            return whole_column
        if isinstance(first, str):
            corners = [split_address(cell) for cell in first.split(":")]
            first, last = ((row, column + 1) for row, column in (corners[0], corners[-1]))
        if isinstance(first, _Range):
            first, last = (first.row, first.column), last.last
        if len(first) == 4:
            first, last = first[:2], (first[0] + first[2] - 1, first[1] + first[3] - 1)
        return _Range(self, first, last or first)

    def clear(self):
        self.excel.call("ClearAll", self.name)

    def clear_contents(self):
        self.excel.call("ClearValues", self.name)

    def delete(self):
        self.excel.call("DeleteSheet", self.name)


def _property(getter, setter):
    return property(
        getter and (lambda self: self.call(getter)), lambda self, value: self.call(setter, value)
    )


class _Range(base_classes.Range):
    row = column = shape = address = None
    max_cells_per_read = max_cells_per_write = None
    api = True

    def __init__(self, sheet, first, last):
        self.sheet, (self.row, self.column), self.last = sheet, first, last
        self.shape = last[0] - first[0] + 1, last[1] - first[1] + 1
        self.address = ":".join(f"{column_letters(c - 1)}{r}" for r, c in (first, last))

    def call(self, macro, *arguments):
        return self.sheet.excel.call(macro, self.sheet.name, self.address, *arguments)

    formula = _property("FormulasOf", "SetFormula")
    number_format = _property(None, "SetNumberFormat")
    column_width = _property(None, "SetColumnWidth")

    @property
    def raw_value(self):
        return self.call("ValuesOf")

    @raw_value.setter
    def raw_value(self, rows):
        if not isinstance(rows, list):
            self.call("SetValue", rows)
            return
        by_column = [
            EMPTY if cell == "" else cell for column in zip(*rows, strict=True) for cell in column
        ]
        self.call("SetValue", VBAArray([(1, len(rows)), (1, len(rows[0]))], items=by_column))

    def __len__(self):
        return self.shape[0] * self.shape[1]

    def __call__(self, row, column):
        cell = self.row + row - 1, self.column + column - 1
        return _Range(self.sheet, cell, cell)
