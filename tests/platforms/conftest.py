import shutil
import tempfile
import tomllib
from contextlib import ExitStack
from hashlib import blake2b
from pathlib import Path

import pytest
from platformdirs import user_cache_path

from tests.platforms.door import WindowsButtons
from tests.platforms.wine import Wine
from tests.support.outside import ROOT, program
from tools import windows_python

_TEST_TOOLS = ("pytest", "pyOpenVBA", "XlsxWriter", "dbfread")


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    with Wine(tmp_path_factory.mktemp("wine")) as running:
        yield running


@pytest.fixture(scope="session")
def python(wine):
    """A python.exe in the user's folder that imports SheetPair from this checkout."""
    folder = wine.home / "Python"
    folder.symlink_to(_built_python())
    wine.adapt(folder)
    # The user's own site folder, so that checkouts can share the built Python.
    version = windows_python.VERSION.replace(".", "")
    site = wine.home / "AppData" / "Roaming" / "Python" / f"Python{version}" / "site-packages"
    site.mkdir(parents=True)
    (site / "checkout.pth").write_text(f"import sys; sys.path.append({wine.path(ROOT)!a})\n")
    return folder / "python.exe"


@pytest.fixture
def folder(wine):
    """An empty folder among the Windows user's files."""
    return Path(tempfile.mkdtemp(prefix="Club ", dir=wine.home))


@pytest.fixture
def open_event(wine, python):
    """Makes a workbook and opens it in the stand-in for Excel. Its arguments are a door's."""
    with ExitStack() as opened:

        def open_(*arguments, **options):
            door = WindowsButtons(wine, python, *arguments, **options)
            opened.enter_context(door.windows)
            return door

        yield open_


def _built_python():
    """Kept between runs, until what goes into it changes."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    tools = [r for r in project["optional-dependencies"]["dev"] if r.split("=")[0] in _TEST_TOOLS]
    recipe = repr([project["dependencies"], tools, Path(windows_python.__file__).read_bytes()])
    cache = user_cache_path("sheetpair-tests", ensure_exists=True)
    built = cache / f"windows-python-{blake2b(recipe.encode(), digest_size=6).hexdigest()}"
    if not built.is_dir():
        program("micromamba")
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            draft = windows_python.build(Path(scratch, "python")).parent
            windows_python.add_packages(draft, *tools)
            # Named only once it is whole.
            if not built.is_dir():
                shutil.move(draft, built)
    return built
