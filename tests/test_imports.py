"""What the import rules in pyproject.toml cannot see."""

import ast
import subprocess
import sys
from collections import Counter

from sheetpair.model.settings import ALL_SETTINGS
from tests.support.outside import ROOT

SOURCES = sorted((ROOT / "sheetpair").rglob("*.py"))


def test_only_the_commands_and_xlwings_are_imported_by_name():
    by_name = [path.name for path in SOURCES if "import_module" in path.read_text("utf-8")]
    assert by_name == ["entry.py", "main.py"]


def test_no_class_name_means_two_things():
    modules = (ast.parse(path.read_text("utf-8")).body for path in SOURCES)
    names = Counter(n.name for body in modules for n in body if isinstance(n, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


def test_the_settings_need_no_docstrings():
    code = "from sheetpair.model.settings import ALL_SETTINGS; print(len(ALL_SETTINGS))"
    done = subprocess.run([sys.executable, "-OO", "-c", code], capture_output=True, cwd=ROOT)
    assert int(done.stdout) == len(ALL_SETTINGS) > 90
