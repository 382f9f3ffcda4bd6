"""A director who clicks the buttons on Windows."""

from tests.platforms.excel import WindowsExcel
from tests.support.doors import Buttons, Commands, Said


class WindowsButtons(Buttons):
    """Every click must end with status 0 and nothing on standard error."""

    def __init__(self, wine, python, path, roster, *settings, prepare=None, env=None):
        """`prepare` gets the closed file's door first: a command takes far less time here."""
        self.path = path
        closed = Commands(path, roster, *settings)
        if prepare:
            prepare(closed)
        self.windows = WindowsExcel(wine, python, path, env)
        self.excel, self.com = self.windows.workbook, self.windows.com

    def click(self, action, yes=False, answer=None, answers=()):
        typed = [*answers, *([answer] if answer else []), *["yes"] * yes]
        clicked = self.windows.click(action, *typed)
        assert (clicked.status, clicked.errors) == (0, "")
        last = clicked.dialogs[-1] if clicked.dialogs else ""
        return Said(last, "Problem: " in last)
