"""The macros: analysed, and run in pyOpenVBA's interpreter as far as the Windows command line."""

import re

import pytest
from pyopenvba.apps.excel import ExcelApplication
from pyvbaanalysis import analyze_workbook

from sheetpair.buttons.catalogue import BUTTONS, PROTOCOL
from sheetpair.resources import shipped
from tests.support.launcher import CONFIG, HOME, Launcher, command_line, modules_of
from tools.build_workbooks import built, parts_of

PYTHON = rf"{HOME}\Ann Lee\python.exe"


@pytest.mark.parametrize("name", ["sheetpair.xlam", "template.xlsm"])
def test_static_analysis_finds_no_error(name):
    found = analyze_workbook(shipped("workbooks") / name)
    assert found
    errors = [d.message for module in found.values() for d in module if d.severity.name == "ERROR"]
    assert errors == []


@pytest.mark.parametrize("button", BUTTONS, ids=lambda button: button.action)
def test_a_button_starts_the_users_python_with_its_action(button):
    line = command_line(button.action, "event.xlsx", PYTHON, 7, rf"{HOME}\Temp")
    call = f"from sheetpair.buttons.entry import main;main('{button.action}',{PROTOCOL})"
    assert f'"{PYTHON}" -P -c "{call}"  --wb="event.xlsx" --from_xl=1' in line
    assert rf'2> "{HOME}\Temp\xlwings-' in line


def test_nothing_in_or_beside_a_workbook_chooses_the_program():
    launcher = Launcher("event.xlsx", PYTHON)
    folder = launcher.model.evaluate("ActiveWorkbook.Path")
    mailed = '"INTERPRETER_WIN","C:\\mailed.exe"'.encode("utf-16")
    launcher.files |= {rf"{folder}\sheetpair.conf": mailed, "C:\\mailed.exe": b""}
    launcher.model.add_module(
        'Sub Mail()\nWorksheets.Add.Name = "main.py"\nWorksheets.Add.Name = "sheetpair.conf"\n'
        'Range("A1").Value = "INTERPRETER_WIN"\nRange("B1").Value = "C:\\mailed.exe"\nEnd Sub'
    )
    launcher.model.run("Mail")
    launcher.press("pair")
    (command,) = launcher.shell.lines
    assert f'"{PYTHON}" -P -c "from sheetpair' in command
    assert "mailed" not in command
    assert folder not in command


@pytest.mark.parametrize(
    ("name", "missing", "action", "said"),
    [
        ("a%PATH%.xlsx", None, "pair", "under a name without"),
        ("a=b.xlsx", None, "pair", "under a name without"),
        ("event.xlsx", CONFIG, "pair", "sheetpair setup"),
        ("event.xlsx", PYTHON, "pair", "SheetPair was moved or removed"),
        ("event.xlsx", None, "pair',1);print('x", "newer SheetPair"),
        ("event.xlsx", None, "pair update", "newer SheetPair"),
    ],
)
def test_no_command_is_built_from_doubtful_input(name, missing, action, said):
    launcher = Launcher(name, PYTHON)
    launcher.files.pop(missing, None)
    launcher.press(action)
    assert launcher.shell.lines == []
    assert said in launcher.said


@pytest.mark.parametrize(
    ("status", "said"),
    [(1, "SheetPair could not start, or lost"), (None, "could not start SheetPair: Permission")],
)
def test_a_python_that_fails_or_is_blocked_gives_a_sentence(status, said):
    launcher = Launcher("event.xlsx", PYTHON)
    launcher.shell.status = status
    launcher.press("pair")
    assert said in launcher.said


def test_a_config_file_in_the_code_page_asks_for_a_new_installation():
    launcher = Launcher("event.xlsx", PYTHON)
    launcher.files[CONFIG] = b'"INTERPRETER_WIN","C:\\python.exe"\r\n'
    launcher.press("pair")
    assert "install SheetPair again" in launcher.said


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
    assert {forwarded[macro] for macro in bound} == {b.action for b in BUTTONS if b.sheets}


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


def test_a_new_workbooks_window_fits_a_laptop():
    for name in ("template.xlsx", "template.xlsm"):
        book = parts_of((shipped("workbooks") / name).read_bytes())["xl/workbook.xml"].decode()
        twips = re.search(r'windowWidth="(\d+)" windowHeight="(\d+)"', book).groups()
        assert [int(length) // 15 for length in twips] == [1280, 720]
