"""Run by the installer: `user_path.py add|remove FOLDER` edits the user's PATH.

NSIS holds only 1,024 characters, and would lose the rest of a longer PATH.
"""

import sys


def edited(path: str, folder: str, *, wanted: bool) -> str:
    """Every other entry stays as it was typed."""
    entries = path.split(";") if path else []
    others = [entry for entry in entries if entry.rstrip("\\").casefold() != folder.casefold()]
    if not wanted:
        return ";".join(others)
    return path if others != entries else ";".join([*entries, folder])


if __name__ == "__main__" and sys.platform == "win32":
    import winreg

    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            old, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            old, kind = "", winreg.REG_EXPAND_SZ
        if new := edited(old, sys.argv[2], wanted=sys.argv[1] == "add"):
            winreg.SetValueEx(key, "Path", 0, kind, new)
        elif old:
            winreg.DeleteValue(key, "Path")
