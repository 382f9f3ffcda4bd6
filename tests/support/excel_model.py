"""pyOpenVBA's model of Excel, with the add-in's own service macros loaded.

It stands in for Excel under both of xlwings' back ends. It converts typed text as Excel does (`1-0`
becomes a date), but it is not Excel.
"""

import re
from collections import Counter, defaultdict
from pathlib import Path
from weakref import WeakKeyDictionary
from xml.sax.saxutils import escape
from zipfile import ZipFile

from pyopenvba.apps.excel import ExcelApplication, _controls, _model, _tables
from pyopenvba.interpreter._inventory import member_exists
from pyopenvba.interpreter._objects import MemberSpec, VBAObject, member, method, setter
from pyopenvba.interpreter._values import NOTHING, VBAArray, error
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from tools.build_workbooks import parts_of
from tools.macros import addin_modules

_DIRECTOR = """
Function ValuesOf(s, a): ValuesOf = Worksheets(s).Range(a).Value: End Function
Function UsedBy(s): UsedBy = Worksheets(s).UsedRange.Address(False, False): End Function
Sub SetValue(s, a, v): Worksheets(s).Range(a).Value = v: End Sub
Sub SetFormula(s, a, v): Worksheets(s).Range(a).Formula = v: End Sub
Sub SetNumberFormat(s, a, v): Worksheets(s).Range(a).NumberFormat = v: End Sub
Sub SelectCell(s, a): Worksheets(s).Activate: Worksheets(s).Range(a).Select: End Sub
Sub MergeArea(s, a): Worksheets(s).Range(a).Merge: End Sub
Sub HideSheet(s): Worksheets(s).Visible = False: End Sub
Sub ProtectSheet(s): Worksheets(s).Protect: End Sub
Sub StopCalculating(): Application.Calculation = xlCalculationManual: End Sub
Sub ProtectBook(): ActiveWorkbook.Protect , True: End Sub
Sub DeleteSheet(s): Application.DisplayAlerts = False: Worksheets(s).Delete: End Sub
Sub RenameSheet(s, n): Worksheets(s).Name = n: End Sub
Sub FilterBy(s, a, field, v): Worksheets(s).Range(a).AutoFilter field, v: End Sub
Sub AddFilter(s, a): Worksheets(s).Range(a).AutoFilter: End Sub
Sub AddTable(s, a, totals)
    Worksheets(s).ListObjects.Add(1, Worksheets(s).Range(a), , 1).ShowTotals = totals
End Sub
"""
"""What a person does with mouse and keyboard."""
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_OWNERS = WeakKeyDictionary()


class Workbook:
    """One open workbook. A macro that ends in an error, as at VBA's End/Debug box, raises."""

    def __init__(self, path):
        self.path = path
        self.model = ExcelApplication.open(path, with_vba=False)
        self.model.add_module(_DIRECTOR, name="Director")
        # The model cannot measure wrapped text.
        services = addin_modules()["SheetPairServices"].replace(".EntireRow.AutoFit", ".Calculate")
        self.model.add_module(services, name="SheetPairServices")
        for sheet in CalamineWorkbook.from_path(path).sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                self.model.run("HideSheet", sheet.name)
        _OWNERS[self.model.application] = self
        self.dialogs, self.answers = [], []
        self.full_name = None
        """What Excel gives as the workbook's path, such as a URL, if not its real one."""
        self.copies = []
        """The paths given to SaveCopyAs. None makes it fail."""
        self.prompts = []
        """What each dialog that takes an answer asked."""
        self.opened = []
        """The files that Excel was told to open."""
        self.host_path = Path
        """Finds such a file on this computer."""
        self.clipboard = ""
        self.page_breaks = defaultdict(list)
        self.turned = {}
        """By sheet, the orientation that was set: 2 is landscape."""
        self.services = Counter()
        self.left_out = set()
        """Services that are counted but not run."""

    def run_macro(self, macro, arguments):
        assert macro == "'sheetpair.xlam'!SheetPairService"
        self.services[service := arguments[0]] += 1
        if service in self.left_out:
            return "+"
        if service == "FullName" and self.full_name:
            return f"+{self.full_name}"
        if service == "Open":
            self.opened.append(arguments[3])
            arguments = [*arguments[:3], str(self.host_path(arguments[3])), *arguments[4:]]
        self.prompts += [arguments[3]] * service.startswith("Ask")
        self.model.interpreter.answers[:] = self.answers[:1] or [""]
        answer = self.model.run("SheetPairService", *arguments)
        if not self.model.interpreter.answers:
            del self.answers[:1]
        return answer

    active = property(lambda self: self.model.evaluate("ActiveSheet.Name"))
    selected = property(lambda self: self.model.evaluate("ActiveCell.Address(False, False)"))

    def save(self):
        """The model keeps no sheet's visibility in the file, and takes `r:` for declared."""
        self.model.save(self.path)
        parts = parts_of(self.path.read_bytes())
        book = parts["xl/workbook.xml"].decode()
        for sheet in self.model.application.vba_get("Workbooks").books[0].sheets_:
            state = "visible" if sheet.visible == -1 else "hidden"
            (tag,) = re.findall(f'<sheet [^>]*name="{re.escape(escape(sheet.name))}"[^>]*/>', book)
            bare = re.sub(r' (state|xmlns:r)="[^"]*"', "", tag).removesuffix("/>")
            book = book.replace(tag, f'{bare} state="{state}" xmlns:r="{_RELATIONSHIPS}"/>')
        with ZipFile(self.path, "w") as archive:
            for name, content in (parts | {"xl/workbook.xml": book}).items():
                archive.writestr(name, content)


def as_array(rows, convert):
    cells = [convert(cell) for column in zip(*rows, strict=True) for cell in column]
    return VBAArray([(1, len(rows)), (1, len(rows[0]))], items=cells)


class _PageBreaks(VBAObject):
    vba_type_name, vba_library = "HPageBreaks", "excel"

    def __init__(self, rows):
        self._rows = rows

    @method
    def Add(self, Before):
        self._rows.append(int(Before.vba_get("Row")))


class _PageSetup(VBAObject):
    vba_type_name, vba_library = "PageSetup", "excel"

    def __init__(self, sheet):
        self._name, self._turned = sheet.vba_get("Name"), _owner(sheet).turned

    @member
    def Orientation(self):
        return self._turned.get(self._name, 1)

    @setter("Orientation")
    def _orientation(self, value):
        self._turned[self._name] = int(value)

    @setter("LeftMargin")
    def _left(self, value):
        assert value == 36

    @setter("RightMargin")
    def _right(self, value):
        assert value == 36

    @member
    def Zoom(self):
        return 100

    @setter("Zoom")
    def _zoom(self, value):
        assert value is False

    @setter("FitToPagesWide")
    def _wide(self, value):
        assert value == 1

    @setter("FitToPagesTall")
    def _tall(self, value):
        assert value is False


class _FolderPicker(VBAObject):
    vba_type_name, vba_library = "FileDialog", "office"

    def __init__(self, application, kind):
        assert kind == 4
        self._application = application

    @member
    def Title(self):
        return ""

    @setter("Title")
    def _title(self, value):
        assert value

    @method
    def Show(self):
        self._chosen = _answer(self._application)
        return -bool(self._chosen)

    @method
    def SelectedItems(self, Index):
        return [self._chosen][Index - 1]


def _owner(part):
    return _OWNERS[part.vba_get("Application")]


def _breaks(sheet):
    return _owner(sheet).page_breaks[sheet.vba_get("Name")]


def _save_copy(book, path):
    if _owner(book).copies is None:
        raise error(1004, "Microsoft Excel cannot access the file")
    _owner(book).copies.append(path)


def _answer(application, *_):
    """Excel's own dialogs give False when they are cancelled."""
    return str(application.interpreter.answers.pop(0)) or False


def _add(kind, name, getter, *parameters):
    """A member of Microsoft's object model that pyOpenVBA lacks."""
    assert member_exists(kind.vba_type_name, name, "excel")
    kind.vba_add_member(MemberSpec(name, "method", getter, parameters=parameters))


_add(_model.Workbook, "SaveCopyAs", _save_copy, "Filename")
_FILE_DIALOG = ("FileFilter", "FilterIndex", "Title")
_add(_model.Application, "GetOpenFilename", _answer, *_FILE_DIALOG)
_add(_model.Application, "GetSaveAsFilename", _answer, "InitialFilename", *_FILE_DIALOG)
_add(_model.Application, "FileDialog", _FolderPicker, "fileDialogType")
_INPUT_BOX = ("Prompt", "Title", "Default", "Left", "Top", "HelpFile", "HelpContextID", "Type")
_add(_model.Application, "InputBox", _answer, *_INPUT_BOX)
_add(_model.Worksheet, "ResetAllPageBreaks", lambda sheet: _breaks(sheet).clear())
_add(_model.Worksheet, "HPageBreaks", lambda sheet: _PageBreaks(_breaks(sheet)))
_add(_model.Worksheet, "PageSetup", _PageSetup)
_add(_tables.ListObject, "AutoFilter", lambda _: NOTHING)
# For each cell written, the model looks for a linked check box on every sheet. We have none.
assert callable(_controls.cell_changed)
_controls.cell_changed = lambda sheet, row, column, value: None
