"""The extension for LibreOffice, as a file. `python run.py platforms` runs it in Calc."""

import io
import subprocess
import sys
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from sheetpair.buttons import libreoffice, programs
from sheetpair.buttons.catalogue import BUTTONS, GROUPS
from sheetpair.buttons.extension import INSIDE, extension
from sheetpair.buttons.install import Machine
from sheetpair.model.messages import Level

_IMPORT_ALL = """
import importlib, pathlib, sys
sys.path.insert(0, sys.argv[1])
for path in sorted(pathlib.Path(sys.argv[1], "sheetpair").rglob("[!_]*.py")):
    try:
        importlib.import_module(".".join(path.relative_to(sys.argv[1]).with_suffix("").parts))
    except ModuleNotFoundError as error:
        print(error.name)
"""


@pytest.fixture(scope="module")
def archive():
    return ZipFile(io.BytesIO(extension()))


def test_the_menu_calls_every_button(archive):
    values = ElementTree.fromstring(archive.read("Addons.xcu")).iter("value")
    called = {value.text.partition("?")[2] for value in values if "?" in value.text}
    assert called == {button.action for button in BUTTONS}


def test_in_libreoffices_order_the_menus_lines_fall_between_the_groups(archive):
    name = "{http://openoffice.org/2001/registry}name"
    nodes = ElementTree.fromstring(archive.read("Addons.xcu")).iter("node")
    menu = next(node for node in nodes if node.get(name) == "Submenu")
    items = sorted(menu, key=lambda item: (len(item.get(name)), item.get(name)))
    shown = " ".join(item.findtext("prop/value").partition("?")[2] or "|" for item in items)
    assert shown == " | ".join(" ".join(b.action for b in group) for group in GROUPS.values())


def test_it_holds_no_compiled_code_and_each_packages_licence(archive):
    names = archive.namelist()
    assert [name for name in names if name.endswith((".so", ".pyd", ".pyc"))] == []
    licensed = {n.split("/")[1].split("-")[0].lower() for n in names if "/LICEN" in n.upper()}
    assert licensed >= set(INSIDE)


def test_it_lacks_no_package_but_those_of_excel_and_the_full_installation(archive, tmp_path):
    archive.extractall(tmp_path)
    command = [sys.executable, "-I", "-S", "-B", "-c", _IMPORT_ALL, tmp_path / "packages"]
    missing = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert set(missing) == {"click", "numpy", "pandas", "uno"}


@pytest.mark.parametrize(
    ("platform", "level"), [("linux", Level.REFUSED), ("win32", Level.WARNING)]
)
def test_a_libreoffice_that_refuses_does_not_hold_up_excel(tmp_path, monkeypatch, platform, level):
    monkeypatch.setattr("compileall.compile_dir", lambda folder, quiet: None)
    monkeypatch.setattr(libreoffice, "extension", bytes)
    machine = Machine(platform, tmp_path, tmp_path, sys.executable, str(tmp_path / "unopkg"))
    first, *others = programs.set_up(machine)
    assert (first.level, "double-click" in first.text) == (level, True)
    assert bool(others) == (platform == "win32")
