"""The rig is the awkward Windows computer that the other tests take it for."""

import json

from tests.platforms.wine import USER

_REPORT = """
import json, locale, pathlib, sys
import pandas, python_calamine, sheetpair, win32com.client
home = str(pathlib.Path.home())
print(json.dumps([sys.platform, home, sys.executable, locale.getpreferredencoding()]))
"""


def test_python_is_windows_python_under_a_name_outside_its_code_page(wine, python):
    done = wine.run(python, "-c", _REPORT)
    assert done.status == 0, done.text
    home = rf"C:\users\{USER}"
    assert json.loads(done.out) == ["win32", home, rf"{home}\Python\python.exe", "cp1252"]
