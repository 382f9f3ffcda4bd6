"""The VBA of the add-in and of the .xlsm template."""

from importlib.metadata import distribution
from pathlib import Path

from sheetpair.buttons.catalogue import BUTTONS, PROTOCOL, WITHOUT_EVENT, Button
from sheetpair.buttons.install import APPLESCRIPT, patched
from sheetpair.resources import shipped

_XLWINGS_PATCHES = {
    # SheetPair has a config file of its own.
    'PROJECT_NAME As String = "myaddin"': 'PROJECT_NAME As String = "sheetpair"',
    # Otherwise a sheet in a mailed workbook, or a file beside it, chooses the program that runs.
    "    Dim configValue As String\n": '    Dim configValue As String\n    source = "user"\n',
    # A sheet named like a Python file must not be run either.
    "    If uses_embedded_code = True Then\n        AddExcelDir": (
        "    uses_embedded_code = False\n    If True Then\n        AddExcelDir"
    ),
    # Only the config sheet needs this class, so it can stay out.
    "Dim d As Dictionary\n    Set d = New Dictionary": "Dim d As Object",
    # No folder joins Python's path, not even the current one, and no workbook's path enters the
    # command. Leaving out the import lets SheetPair load xlwings without pandas.
    ' -B -c ""import xlwings.utils;xlwings.utils.prepare_sys_path(\\""" & PYTHONPATH & "\\""); "': (
        ' -P -c """'
    ),
    'ParameterString = PYTHONPATH + ";"': 'ParameterString = ";"',
    '"xlwings-" & XLWINGS_VERSION & ".applescript"': f'"{APPLESCRIPT}"',
    """If InStr(ActiveWorkbook.FullName, "://") = 0 Then""": "If False Then",
    # VBA's Environ, GetAttr, Open and Kill fail on a user name outside the code page.
    'Environ("USERPROFILE") & "\\."': 'ExpandEnvironmentStrings("%USERPROFILE%") & "\\."',
    'Environ("Temp")': '"%TEMP%"',
    "= FileExistsOnWindows(FileSpec)": "= SheetPairFiles().FileExists(FileSpec)",
    "  GetConfigFromFile = False\n": (
        "  GetConfigFromFile = False\n#If Not Mac Then\n"
        "  GetConfigFromFile = SheetPairSetting(sFile, sName, sValue)\n  Exit Function\n#End If\n"
    ),
    "On Error Resume Next\n        Kill LOG_FILE\n    On Error GoTo 0\nEnd Function": (
        "On Error Resume Next\n        SheetPairFiles().DeleteFile LOG_FILE\nEnd Function"
    ),
    # A director gets a sentence and the way out, never a traceback.
    "' Shows a MsgBox with the content of a text file\n": "SheetPairStopped\n    Exit Sub\n",
    '"Could not find Interpreter!"': (
        '"SheetPair was moved or removed. Close Excel and install SheetPair again."'
    ),
    "To enable RunPython, please run 'xlwings runpython install' in a terminal once": (
        "SheetPair is not set up for this user. Install it again, restart Excel"
    ),
}


def macro_name(button: Button) -> str:
    return f"Click{button.action.capitalize()}"


def workbook_module() -> str:
    macros = (
        f'\nPublic Sub {macro_name(b)}()\n    Forward "{b.action}"\nEnd Sub\n' for b in BUTTONS
    )
    return _source("workbook.bas") + "".join(macros)


def addin_modules() -> dict[str, str]:
    """Ours, and xlwings' from the installed package. That one carries its licence."""
    ours = _source("addin.bas").replace(" What stands in braces is filled in by the build.", "")
    return {
        "SheetPair": ours.format(
            actions=" ".join(button.action for button in BUTTONS),
            without_event=" ".join(WITHOUT_EVENT),
            protocol=PROTOCOL,
        ),
        "SheetPairServices": _source("services.bas"),
        "xlwings": patched(_of_xlwings("xlwings_custom_addin.bas"), _XLWINGS_PATCHES),
    }


def _source(name: str) -> str:
    # VBA stores its text in a Windows code page.
    return (shipped("templates") / "vba" / name).read_text("ascii")


def _of_xlwings(name: str) -> str:
    return Path(str(distribution("xlwings").locate_file(f"xlwings/{name}"))).read_text("cp1252")
