import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

import run as launcher
from sheetpair import storage
from sheetpair.buttons import store
from sheetpair.buttons.doctor import diagnose
from sheetpair.buttons.install import Machine, files_for, places, remove, set_up
from sheetpair.buttons.log import log_path
from sheetpair.model.messages import Level, SheetPairError
from sheetpair.resources import shipped
from tests.support.cli import run

both_systems = pytest.mark.parametrize("platform", ["win32", "darwin"])
needs_links = pytest.mark.skipif(os.name == "nt", reason="only an administrator may make links")


@pytest.fixture(autouse=True)
def compiled(monkeypatch):
    folders = []
    monkeypatch.setattr("compileall.compile_dir", lambda folder, quiet: folders.append(folder.name))
    return folders


def machine(platform, home, python=sys.executable):
    return Machine(platform, home, home / "AppData" / "Roaming", str(python))


def problems(machine):
    return [message.text for message in diagnose(machine) if message.is_problem]


def warnings(messages):
    return [message.text for message in messages if message.level == Level.WARNING]


def files_in(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


def test_setup_on_windows(tmp_path, compiled):
    set_up(machine("win32", tmp_path, "C:\\Users\\Ольга 李\\python.exe"))
    addin = tmp_path / "AppData/Roaming/Microsoft/Excel/XLSTART/sheetpair.xlam"
    assert addin.read_bytes() == (shipped("workbooks") / "sheetpair.xlam").read_bytes()
    line = '"INTERPRETER_WIN","C:\\Users\\Ольга 李\\python.exe"\r\n'
    config = (tmp_path / ".sheetpair/sheetpair.conf").read_bytes()
    assert config == b"\xff\xfe" + line.encode("utf-16-le")
    assert compiled == ["sheetpair", "xlwings"]


def test_setup_on_macos(tmp_path):
    set_up(machine("darwin", tmp_path, "/Users/Ann Lee/python"))
    installed = {path.name: path for path in tmp_path.rglob("sheetpair.*")}
    assert installed["sheetpair.xlam"].parent.parts[-2:] == ("Startup.localized", "Excel")
    assert installed["sheetpair.conf"].read_text() == '"INTERPRETER_MAC","/Users/Ann Lee/python"\n'
    script = installed["sheetpair.applescript"].read_text("mac_roman")
    assert 'quoted form of PythonInterpreter & " -P ' in script
    assert "prepare_sys_path" not in script


def test_setup_by_pythonw_names_the_python_beside_it(tmp_path, monkeypatch):
    (tmp_path / "python.exe").touch()
    monkeypatch.setattr(sys, "executable", str(tmp_path / "pythonw.exe"))
    assert Machine.here().python == str(tmp_path / "python.exe")


@pytest.mark.parametrize(
    ("platform", "folder", "expected"),
    [
        ("darwin", "Documents", "macOS may keep Excel out"),
        ("darwin", "Zoë", "may misread"),
        ("win32", "Downloads", "moved out of Downloads"),
    ],
)
def test_setup_warns_of_a_python_that_excel_may_not_reach(tmp_path, platform, folder, expected):
    doubts = warnings(set_up(machine(platform, tmp_path, tmp_path / folder / "python")))
    assert sum(expected in doubt for doubt in doubts) == 1
    lasting = tmp_path / ".sheetpair" / "environment" / "python"
    assert not any(
        folder in text for text in warnings(set_up(machine(platform, tmp_path, lasting)))
    )


def test_a_file_that_cannot_be_written_is_named_with_the_way_out(tmp_path):
    here = machine("win32", tmp_path)
    places(here).addin.mkdir(parents=True)
    with pytest.raises(SheetPairError, match=r"sheetpair\.xlam could not be written.*Close Excel"):
        set_up(here)


@both_systems
def test_remove_leaves_all_that_setup_did_not_write(tmp_path, platform):
    here = machine(platform, tmp_path)
    set_up(here)
    theirs = {places(here).addin.with_name("Personal.xlsb"), tmp_path / ".sheetpair" / "backup"}
    for path in theirs:
        path.parent.mkdir(exist_ok=True)
        path.touch()
    for _ in range(2):
        assert not any(message.is_problem for message in remove(here))
        assert files_in(tmp_path) == theirs


def test_remove_takes_the_lasting_copy_only_when_run_from_it(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    python = launcher.lasting_copy() / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.touch()
    remove(machine("darwin", tmp_path))
    assert python.exists()
    remove(machine("darwin", tmp_path, python))
    assert list(tmp_path.iterdir()) == []


@both_systems
def test_doctor_finds_what_is_missing_or_old(tmp_path, platform):
    here = machine(platform, tmp_path)
    assert len(problems(here)) == len(files_for(here))
    set_up(here)
    assert problems(here) == []
    for path in files_for(here):
        path.write_bytes(f'"INTERPRETER_WIN","{sys.executable}"\r\n'.encode())
    assert ["another version" in text for text in problems(here)] == [True] * len(files_for(here))


@both_systems
def test_doctor_judges_the_python_that_excel_runs_and_not_its_own(tmp_path, platform):
    here = machine(platform, tmp_path)
    elsewhere = here._replace(python=str(tmp_path / "gone"))
    set_up(here)
    assert problems(elsewhere) == []
    set_up(elsewhere)
    assert problems(here) == [
        f"The buttons run {elsewhere.python}, which is gone. Run `sheetpair setup`."
    ]


@needs_links
def test_doctor_finds_a_python_without_sheetpair_or_with_another_version(tmp_path, monkeypatch):
    venv.create(tmp_path / "other", symlinks=True)
    set_up(machine("darwin", tmp_path, tmp_path / "other" / "bin" / "python"))
    # Excel would not have this.
    monkeypatch.setenv("PYTHONPATH", str(launcher.ROOT))
    [problem] = problems(machine("darwin", tmp_path))
    assert "cannot start a click (ModuleNotFoundError: No module named 'sheetpair')" in problem
    package = next(tmp_path.glob("other/lib/*/site-packages")) / "sheetpair"
    package.mkdir()
    (package / "version.py").write_text('__version__ = "0.0.1"')
    [problem] = problems(machine("darwin", tmp_path))
    assert "The buttons run SheetPair 0.0.1" in problem


def test_doctor_names_the_backups_and_the_log(tmp_path, monkeypatch):
    here = machine("win32", tmp_path)
    set_up(here)
    *_, backups, log = diagnose(here)
    assert backups.text == f"Backups are in {storage.backup_path('a.xlsx').parents[1]}"
    assert str(log_path()) in log.text
    monkeypatch.setenv("SHEETPAIR_DATA", str(places(here).addin))
    assert "No backups can be kept" in warnings(diagnose(here))[-1]


def test_doctor_sends_a_user_of_the_installer_to_the_start_menu(tmp_path):
    (tmp_path / "Uninstall SheetPair.exe").touch()
    for text in problems(machine("win32", tmp_path, tmp_path / "python" / "python.exe")):
        assert text.endswith('choose "Repair SheetPair" in the Start menu.')
    assert "Start menu" not in problems(machine("win32", tmp_path))[0]


@pytest.fixture
def store_machine(tmp_path):
    """A link stands for Windows' redirection: the name resolves to the package's private copy."""
    here = machine("win32", tmp_path)
    private = tmp_path / "AppData/Local/Packages/Python/LocalCache/Roaming/sheetpair.xlam"
    private.parent.mkdir(parents=True)
    places(here).addin.parent.mkdir(parents=True)
    places(here).addin.symlink_to(private)
    return here


@needs_links
def test_an_add_in_that_the_store_hides_is_copied_by_another_program(store_machine, monkeypatch):
    def copy(command, env, **options):
        Path(env["TO"]).unlink()
        Path(env["TO"]).write_bytes(Path(env["FROM"]).read_bytes())

    monkeypatch.setattr(subprocess, "run", copy)
    set_up(store_machine)
    assert files_in(store_machine.home) == set(files_for(store_machine))
    assert problems(store_machine) == []


@needs_links
def test_an_add_in_that_stays_hidden_is_no_success(store_machine, monkeypatch):
    addin = places(store_machine).addin
    addin.write_bytes(files_for(store_machine)[addin])
    assert problems(store_machine)[0].startswith(f"Excel cannot see {addin}")
    monkeypatch.setattr(subprocess, "run", lambda *arguments, **options: None)
    with pytest.raises(SheetPairError, match=r"Excel would not see.*python\.org"):
        set_up(store_machine)


@needs_links
def test_a_python_that_the_store_hides_is_named_by_its_real_place(tmp_path, monkeypatch):
    real = tmp_path / "Packages" / "Python" / "LocalCache" / "pipx"
    real.mkdir(parents=True)
    (tmp_path / "pipx").symlink_to(real)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "pipx" / "python.exe"))
    assert Machine.here().python == str(real / "python.exe")
    assert not store.is_hidden(real / "python.exe")


def test_the_stores_python_keeps_backups_and_the_log_out_of_appdata(monkeypatch):
    monkeypatch.delenv("SHEETPAIR_DATA")
    prefix = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0"
    monkeypatch.setattr(sys, "base_prefix", prefix)
    assert storage.backups_folder().parent == log_path().parent == Path.home() / ".sheetpair"


@pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="Excel runs on this system")
@pytest.mark.parametrize("command", ["setup", "setup --remove", "doctor"])
def test_without_a_spreadsheet_program_the_commands_are_the_way(command, monkeypatch):
    monkeypatch.setenv("PATH", "")
    done = run(*command.split())
    assert done.status == 1
    assert "use the commands" in done.err
