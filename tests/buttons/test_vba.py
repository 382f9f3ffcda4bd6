"""The macros: analysed, and run in pyOpenVBA's interpreter as far as the Windows command line."""

import re

import pytest
from pyopenvba import ExcelFile
from pyopenvba.apps.excel import ExcelApplication
from pyvbaanalysis import analyze_workbook

from sheetpair.buttons.catalogue import BUTTONS, PROTOCOL
from sheetpair.resources import shipped
from tools.build_workbooks import built, parts_of

PYTHON = r"C:\Users\Ann Lee\sheetpair\python.exe"
_STAND_INS = {
    "FileExists": "(ByVal FileSpec As String) As Boolean\nFileExists = InStr(Files, FileSpec) > 0",
    "GetConfigFilePath": '() As String\nGetConfigFilePath = "user.conf"',
    "GetDirectoryConfigFilePath": '() As String\nGetDirectoryConfigFilePath = "beside.conf"',
    "GetFullName": "(wb) As String\nGetFullName = wb.Name",
    "GetConfigFromFile": (
        "(sFile As String, sName As String, Optional sValue As String) As Boolean\n"
        f'sValue = IIf(sFile = "user.conf", "{PYTHON}", "C:\\mailed.exe")\n'
        'GetConfigFromFile = sName = "INTERPRETER_WIN"'
    ),
    "ExpandEnvironmentStrings": "(ByVal s As String)\nExpandEnvironmentStrings = s",
    "CreateGUID": '() As String\nCreateGUID = "guid"',
}
_SHELL = f"""
Public Files As String, Command As String
Function Shelled(line, style, wait): Command = line: Shelled = 0: End Function
Sub Have(names): Files = names & " {PYTHON}": End Sub
Function LastCommand(): LastCommand = Command: End Function
"""


def modules_of(name):
    with ExcelFile(shipped("workbooks") / name) as book:
        return {
            module: source.replace("\r\n", "\n") for module, source in book.vba_modules().items()
        }


def runnable(source):
    """xlwings' module with stand-ins for the file system and the shell."""
    source = re.sub(r"(?m)^(\s*#.*?)'.*$", r"\1", source)
    for name, body in _STAND_INS.items():
        pattern = rf"(?s)Function {name}\(.*?End Function"
        source, count = re.subn(
            pattern, lambda _, n=name, b=body: f"Function {n}{b}\nEnd Function", source
        )
        assert count == 1, name
    for real, stand_in in {
        "WScript.Run(": "Shelled(",
        'Environ("Temp")': '"C:\\Temp"',
        "Application.Hwnd": "7",
        "Application.Path": '"C:\\Office"',
        'GetConfig("SHOW CONSOLE", False) = True': "False",
        "Kill LOG_FILE": "",
    }.items():
        source = source.replace(real, stand_in)
    return source


@pytest.fixture
def excel(tmp_path):
    def opened(name="event.xlsx", files="user.conf"):
        (tmp_path / name).write_bytes((shipped("workbooks") / "template.xlsx").read_bytes())
        model = ExcelApplication.open(tmp_path / name, with_vba=False)
        modules = modules_of("sheetpair.xlam")
        model.add_module(_SHELL, name="Shell_")
        model.add_module(runnable(modules["xlwings"]), name="xlwings")
        model.add_module(modules["SheetPair"], name="SheetPair")
        model.run("Have", files)
        return model

    return opened


@pytest.mark.parametrize("name", ["sheetpair.xlam", "template.xlsm"])
def test_static_analysis_finds_no_error(name):
    found = analyze_workbook(shipped("workbooks") / name)
    assert found
    errors = [d.message for module in found.values() for d in module if d.severity.name == "ERROR"]
    assert errors == []


@pytest.mark.parametrize("button", BUTTONS, ids=lambda button: button.action)
def test_a_button_starts_the_users_python_with_its_action(excel, button):
    model = excel()
    model.run("SheetPairRun", button.action)
    call = f"from sheetpair.buttons.entry import main;main('{button.action}',{PROTOCOL})"
    assert f'"{PYTHON}" -P -c "{call}"  --wb="event.xlsx" --from_xl=1' in model.run("LastCommand")


def test_nothing_in_or_beside_a_workbook_chooses_the_program(excel, tmp_path):
    model = excel(files="user.conf beside.conf C:\\mailed.exe")
    model.add_module(
        'Sub Mail()\nWorksheets.Add.Name = "main.py"\nWorksheets.Add.Name = "sheetpair.conf"\n'
        'Range("A1").Value = "INTERPRETER_WIN"\nRange("B1").Value = "C:\\mailed.exe"\nEnd Sub'
    )
    model.run("Mail")
    model.run("SheetPairRun", "pair")
    command = model.run("LastCommand")
    assert f'"{PYTHON}" -P -c "from sheetpair' in command
    assert "mailed" not in command
    assert str(tmp_path) not in command


@pytest.mark.parametrize(
    ("setting", "action", "said"),
    [
        ({"name": "a%PATH%.xlsx"}, "pair", "under a name without"),
        ({"name": "a=b.xlsx"}, "pair", "under a name without"),
        ({"files": ""}, "pair", "sheetpair setup"),
        ({}, "pair',1);print('x", "newer SheetPair"),
        ({}, "pair update", "newer SheetPair"),
    ],
)
def test_no_command_is_built_from_doubtful_input(excel, setting, action, said):
    model = excel(**setting)
    model.run("SheetPairRun", action)
    assert not model.run("LastCommand")
    assert said in str(model.dialogs)


def test_sheet_buttons_only_forward_and_only_to_a_loaded_add_in():
    source = modules_of("template.xlsm")["Buttons"]
    model = ExcelApplication()
    model.add_workbook()
    model.add_module(source, name="Buttons")
    model.run("ClickPair")
    assert "The buttons need SheetPair" in str(model.dialogs)
    parts = parts_of((shipped("workbooks") / "template.xlsm").read_bytes())
    drawings = b"".join(data for name, data in parts.items() if name.endswith(".vml")).decode()
    bound = set(re.findall(r"<x:FmlaMacro>\[0\]!(\w+)<", drawings))
    forwarded = dict(re.findall(r'Public Sub (\w+)\(\)\n    Forward "(\w+)"', source))
    assert {forwarded[macro] for macro in bound} == {button.action for button in BUTTONS}


def test_the_ribbon_has_every_button_and_the_add_in_its_licence():
    ribbon = parts_of((shipped("workbooks") / "sheetpair.xlam").read_bytes())[
        "customUI/customUI.xml"
    ]
    assert re.findall(r'tag="(\w+)"', ribbon.decode()) == [button.action for button in BUTTONS]
    modules = modules_of("sheetpair.xlam")
    assert "Public Sub SheetPairRibbon" in modules["SheetPair"]
    assert "Copyright (C) 2014-present, Zoomer Analytics LLC" in modules["xlwings"]


def test_the_committed_workbooks_are_what_their_sources_build():
    for name, data in built().items():
        committed = (shipped("workbooks") / name).read_bytes()
        assert parts_of(committed) == parts_of(data), "run python -m tools.build_workbooks"
