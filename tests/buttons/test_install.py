import sys

import pytest

from sheetpair.buttons.install import Machine, diagnose, files_for, set_up
from sheetpair.resources import shipped
from tests.support.cli import run


@pytest.fixture(autouse=True)
def compiled(monkeypatch):
    folders = []
    monkeypatch.setattr("compileall.compile_dir", lambda folder, quiet: folders.append(folder.name))
    return folders


def machine(platform, home, python=sys.executable):
    return Machine(platform, home, home / "AppData" / "Roaming", python)


def problems(machine):
    return [message.text for message in diagnose(machine) if message.is_problem]


def test_setup_on_windows(tmp_path, compiled):
    set_up(machine("win32", tmp_path))
    addin = tmp_path / "AppData/Roaming/Microsoft/Excel/XLSTART/sheetpair.xlam"
    assert addin.read_bytes() == (shipped("workbooks") / "sheetpair.xlam").read_bytes()
    config = (tmp_path / ".sheetpair/sheetpair.conf").read_bytes()
    assert config == f'"INTERPRETER_WIN","{sys.executable}"\r\n'.encode()
    assert compiled == ["sheetpair", "xlwings"]


def test_setup_on_macos(tmp_path):
    set_up(machine("darwin", tmp_path, "/Users/Ann Lee/python"))
    installed = {path.name: path for path in tmp_path.rglob("sheetpair.*")}
    assert installed["sheetpair.xlam"].parent.parts[-2:] == ("Startup.localized", "Excel")
    assert installed["sheetpair.conf"].read_text() == '"INTERPRETER_MAC","/Users/Ann Lee/python"\n'
    script = installed["sheetpair.applescript"].read_text("mac_roman")
    assert 'quoted form of PythonInterpreter & " -P ' in script
    assert "prepare_sys_path" not in script


def test_a_user_name_in_another_script_stays_out_of_the_windows_config(tmp_path):
    home = tmp_path / "Ольга"
    contents = files_for(machine("win32", home, f"{home}\\python.exe")).values()
    assert b'"INTERPRETER_WIN","%USERPROFILE%\\python.exe"\r\n' in contents


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_doctor_finds_what_is_missing_or_old(tmp_path, platform):
    here = machine(platform, tmp_path)
    assert len(problems(here)) == len(files_for(here))
    set_up(here)
    assert problems(here) == []
    moved = problems(here._replace(python=str(tmp_path / "gone")))
    assert "another Python" in moved[0]
    assert "cannot start a click" in moved[1]


@pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="Excel runs on this system")
@pytest.mark.parametrize("command", ["setup", "doctor"])
def test_without_excel_the_commands_are_the_way(command):
    done = run(command)
    assert done.status == 1
    assert "use the commands" in done.err
