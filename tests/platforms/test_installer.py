"""The built installer, run under Wine for a user whose name is outside every code page."""

import json
import shutil
import time
from pathlib import Path
from zipfile import ZipFile

import pytest

from sheetpair.version import __version__
from tests.platforms.excel import WindowsExcel
from tests.support.cli import ok, show
from tests.support.outside import program
from tools import package
from tools.installer import notices
from tools.installer.user_path import edited

# Each process that took one of these would build and install again.
pytestmark = pytest.mark.xdist_group("installer")

_IN_USE = 3
_UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\SheetPair"


class Computer:
    def __init__(self, wine, installer, c_library):
        self.wine, self.installer, self._c_library = wine, installer, c_library
        self.folder = wine.home / "AppData/Local/Programs/SheetPair"
        self.python = self.folder / "python/python.exe"
        self.addin = wine.home / "AppData/Roaming/Microsoft/Excel/XLSTART/sheetpair.xlam"
        self.config = wine.home / ".sheetpair/sheetpair.conf"
        self.menu = wine.home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/SheetPair"
        self.backups = wine.home / "AppData/Local/SheetPair/backups"

    def install(self, *options):
        status = self.wine.run(self.installer, "/S", *options).status
        if not status:
            # NumPy needs more than Wine's C library has. Windows' own is not shipped.
            shutil.copy(self._c_library, self.python.parent)
        return status

    def uninstall(self):
        """It goes on from a copy of itself, and the registry key is the last thing to go."""
        assert self.wine.run(self.folder / "Uninstall SheetPair.exe", "/S").status == 0
        deadline = time.monotonic() + 120
        while self.is_listed():
            assert time.monotonic() < deadline
            time.sleep(0.5)

    def is_listed(self):
        return self.wine.run("reg", "query", _UNINSTALL_KEY).status == 0

    def sheetpair(self, *arguments, status=0, **options):
        done = self.wine.run(self.folder / "bin/sheetpair.exe", *arguments, **options)
        assert done.status == status, done.text
        return done


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    program("micromamba"), program("makensis")
    return package.build(tmp_path_factory.mktemp("dist"))


@pytest.fixture
def computer(wine, python, built):
    """With SheetPair installed."""
    computer = Computer(wine, built[1], python.with_name("ucrtbase.dll"))
    if not computer.python.exists():
        assert computer.install() == 0
    return computer


def user_path(wine, python, new=None):
    code = (
        "import json, sys, winreg\n"
        "key = winreg.CreateKey(winreg.HKEY_CURRENT_USER, 'Environment')\n"
        "if sys.argv[1:]: winreg.SetValueEx(key, 'Path', 0, winreg.REG_EXPAND_SZ, sys.argv[1])\n"
        "print(json.dumps(winreg.QueryValueEx(key, 'Path')[0]))"
    )
    return json.loads(wine.run(python, "-c", code, *[new] * bool(new)).out)


def new_event(computer, folder):
    (folder / "players.csv").write_text("Name,Rating\nAnn,1500\nBo,1400\nCy,1300\nŁukasz,1200\n")
    event = folder / "Spring & Öpen.xlsx"
    computer.sheetpair("new", event, "--players", folder / "players.csv", "--set", "Rounds=3")
    return event


def contents(*folders):
    return {p: p.read_bytes() for folder in folders for p in folder.rglob("*") if p.is_file()}


def test_the_build_gives_a_wheel_and_an_installer_within_45_mb(built):
    wheel, installer = built
    assert "sheetpair/workbooks/sheetpair.xlam" in ZipFile(wheel).namelist()
    assert installer.stat().st_size <= 45_000_000


def test_a_larger_installer_stops_the_build(tmp_path):
    with (tmp_path / "setup.exe").open("wb") as installer:
        installer.truncate(45_000_001)
    with pytest.raises(SystemExit, match="the limit"):
        package.refuse_if_too_large(tmp_path / "setup.exe")


def test_a_package_without_a_notice_stops_the_build():
    with pytest.raises(SystemExit, match="no licence notice"):
        notices.page([notices.Notice("bare", "1", "")])


@pytest.mark.parametrize("path", ["", "C:\\a", "C:\\a;;%B%\\c;"])
def test_the_users_path_comes_back_as_it_was(path):
    added = edited(path, "C:\\Bin", wanted=True)
    assert added.split(";")[-1] == "C:\\Bin"
    assert edited(added, "c:\\bin", wanted=True) == added
    assert edited(added, "C:\\Bin", wanted=False) == path


def test_installing_sets_up_the_buttons_and_doctor_agrees(computer, wine, python):
    line = f'"INTERPRETER_WIN","{wine.path(computer.python)}"\r\n'
    assert computer.config.read_bytes().decode("utf-16") == line
    assert computer.is_listed()
    assert wine.path(computer.folder / "bin") in user_path(wine, python).split(";")
    said = computer.sheetpair("doctor").text
    assert f"ok: {wine.path(computer.addin)}" in said
    assert f"{wine.path(computer.python)} starts SheetPair {__version__}" in said
    assert wine.path(computer.backups) in said


def test_the_start_menu_repairs_what_doctor_finds(computer, wine):
    computer.addin.unlink()
    assert '"Repair SheetPair" in the Start menu' in computer.sheetpair("doctor", status=1).text
    read = (
        "import json, pythoncom, sys; from win32com.shell import shell\n"
        "link = pythoncom.CoCreateInstance(shell.CLSID_ShellLink, None, 1, shell.IID_IShellLink)\n"
        "link.QueryInterface(pythoncom.IID_IPersistFile).Load(sys.argv[1])\n"
        "import subprocess\n"
        "line = f'{link.GetPath(0)[0]} {link.GetArguments()}'\n"
        "subprocess.run(line, cwd=link.GetWorkingDirectory(), input=b'\\n')"
    )
    for name, expected in (("Repair", "Restart Excel"), ("Check", "starts SheetPair")):
        done = wine.run(computer.python, "-c", read, computer.menu / f"{name} SheetPair.lnk")
        assert expected in done.text
        assert "Problem" not in done.text
    assert computer.addin.is_file()


def test_setup_by_pythonw_is_as_good(computer, wine):
    before = computer.config.read_bytes()
    computer.config.unlink()
    done = wine.run(computer.python.with_name("pythonw.exe"), "-m", "sheetpair", "setup")
    assert done.status == 0, done.text
    assert computer.config.read_bytes() == before


def test_the_copy_that_gets_round_the_stores_python_takes_any_name(computer, wine, folder):
    hidden, seen = folder / "LocalCache & co" / "a.xlam", folder / "100% (new)" / "b" / "a.xlam"
    hidden.parent.mkdir()
    hidden.write_bytes(computer.addin.read_bytes())
    code = (
        "import sys; from pathlib import Path; from sheetpair.buttons import store\n"
        "store.really_at = lambda path: Path(sys.argv[1])\n"
        "store.bring_into_sight(Path(sys.argv[2]))"
    )
    assert wine.run(computer.python, "-c", code, hidden, seen).status == 0
    assert contents(folder) == {seen: computer.addin.read_bytes()}


def test_every_package_has_its_notice(computer):
    text = (computer.folder / "Licences.txt").read_text("utf-8-sig")
    site = computer.python.parent / "Lib/site-packages"
    wheels = {path.name.split("-")[0] for path in site.glob("*.dist-info")} - {"sheetpair"}
    named = {part.split()[0].lower().replace("-", "_") for part in text.split("=" * 78 + "\n")}
    assert {"numpy", "pywin32", "xlwings"} < wheels
    assert wheels | {"python", "openssl", "libffi", "vc14_runtime", "distlib"} <= named
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in text
    assert not (site / "xlwings" / "pro").exists()


def test_the_python_is_whole_and_ignores_any_other(computer, wine, folder):
    (folder / "click.py").write_text("raise SystemExit('another Python')")
    code = (
        "import bz2, click, ctypes, lzma, pyexpat, sqlite3, ssl, zlib, numpy, pandas, sheetpair\n"
        "import json, sys, win32api; print(json.dumps([click.__file__, *sys.path]))"
    )
    other = dict.fromkeys(("PYTHONPATH", "PYTHONHOME"), wine.path(folder))
    done = wine.run(computer.python, "-c", code, cwd=folder, env=other)
    assert done.status == 0, done.text
    for file in json.loads(done.out):
        assert file.startswith(wine.path(computer.folder))


def test_demo_and_batch_give_what_they_give_here(computer, folder, tmp_path):
    computer.sheetpair("demo", "events", cwd=folder)
    shutil.rmtree(folder / "events" / "report")
    computer.sheetpair("batch", "events", "-o", "season", "--jobs", "2", cwd=folder)
    ok("demo", tmp_path / "events")
    shutil.rmtree(tmp_path / "events" / "report")
    ok("batch", tmp_path / "events", "-o", tmp_path / "season")
    event = "events/spring-open.xlsx"
    assert show(folder / event, "standings") == show(tmp_path / event, "standings")
    tables = [path.relative_to(tmp_path) for path in (tmp_path / "season").glob("*.csv")]
    assert tables
    for table in tables:
        assert (folder / table).read_text("utf-8") == (tmp_path / table).read_text("utf-8")


def test_a_click_pairs_a_round_and_compiles_nothing_of_ours(computer, wine, folder):
    event = new_event(computer, folder)
    site = computer.python.parent / "Lib/site-packages"
    compiled = {*site.glob("sheetpair/**/*.pyc"), *site.glob("xlwings/**/*.pyc")}
    clicked_on = Path(shutil.copy(event, folder / "Spring & Öpen (2).xlsx"))
    with WindowsExcel(wine, computer.python, clicked_on) as excel:
        clicked = excel.click("pair")
        excel.workbook.save()
    assert (clicked.status, clicked.errors) == (0, "")
    ok("pair", event)
    assert len(show(event, "pairings")) == 2
    assert show(clicked_on, "pairings") == show(event, "pairings")
    assert {*site.glob("sheetpair/**/*.pyc"), *site.glob("xlwings/**/*.pyc")} == compiled


def test_nothing_changes_while_excel_holds_the_add_in(computer, wine, python):
    mark = computer.python.with_name("untouched")
    mark.touch()
    hold = (
        "import sys, win32file as w\n"
        "held = w.CreateFileW(sys.argv[1], w.GENERIC_READ, 1, None, w.OPEN_EXISTING, 0, None)\n"
        "print(flush=True); input()"
    )
    with wine.start(python, "-c", hold, computer.addin) as excel:
        excel.stdout.readline()
        status = computer.install()
        excel.communicate(b"\n", timeout=60)
    assert status == _IN_USE
    assert mark.exists()


def test_upgrading_and_uninstalling_touch_nothing_of_the_users(computer, wine, python, folder):
    computer.sheetpair("pair", new_event(computer, folder))
    (folder / "python").mkdir()
    (folder / "python" / "lesson.py").touch()
    theirs = contents(folder, computer.backups)
    assert contents(computer.backups)
    stray = computer.folder / "saved here by mistake.xlsx"
    stray.touch()
    long_path = ";".join(f"%OS%\\tool {number}" for number in range(100))
    user_path(wine, python, long_path)

    package_folder = computer.python.parent / "Lib/site-packages/sheetpair"
    (package_folder / "version.py").write_text('__version__ = "0.0.1"')
    (package_folder / "dropped.py").touch()
    computer.addin.write_bytes(b"an older add-in")
    assert computer.install(f"/D={wine.path(folder)}") == 0
    assert not (package_folder / "dropped.py").exists()
    assert f"starts SheetPair {__version__}" in computer.sheetpair("doctor").text
    assert user_path(wine, python) == f"{long_path};{wine.path(computer.folder / 'bin')}"

    computer.uninstall()
    assert list(computer.folder.iterdir()) == [stray]
    assert not any(path.exists() for path in (computer.addin, computer.config, computer.menu))
    assert user_path(wine, python) == long_path
    assert contents(folder, computer.backups) == theirs
