"""A director who clicks the buttons in LibreOffice Calc."""

from functools import partialmethod

from sheetpair.model.cells import column_letters
from tests.support.doors import Commands, Door, Said


class CalcButtons(Door):
    def __init__(self, office, path, roster, *settings):
        super().__init__(path, roster, *settings)
        self.office = office
        self.open()

    def open(self, read_only=False):
        self.path.chmod(0o666)
        self.office.call("open", self.path, read_only)

    def click(self, action, yes=False, answer=None, answers=()):
        answers = [*map(str, answers), *([answer] if answer else []), *["yes"] * yes]
        self.dialogs, _ = self.office.call("click", action, answers)
        last = self.dialogs[-1] if self.dialogs else ""
        return Said(last, "Problem: " in last)

    def cells(self, sheet):
        return [[None if c == "" else c for c in row] for row in self.office.call("cells", sheet)]

    def everything(self):
        """Each sheet's filled cells."""
        return {
            sheet: {
                (r, c): v
                for r, row in enumerate(self.cells(sheet))
                for c, v in enumerate(row)
                if v is not None
            }
            for sheet in self.sheets()
        }

    def _call(self, name, *arguments):
        return self.office.call(name, *arguments)

    sheets = partialmethod(_call, "sheets")
    type = partialmethod(_call, "type")
    delete_sheet = partialmethod(_call, "delete_sheet")
    rename_sheet = partialmethod(_call, "rename_sheet")
    add_filter = partialmethod(_call, "add_filter")
    merge_cells = partialmethod(_call, "merge_cells")

    def filter(self, sheet, heading, value):
        start, headings = self.header(sheet)
        area = f"A{start}:{column_letters(len(headings) - 1)}{len(self.cells(sheet))}"
        self.office.call("filter", sheet, area, headings.index(heading), str(value))

    def add_table(self, *arguments, **options):
        """Calc makes no table, but opens one that was made in Excel."""
        self.closed().add_table(*arguments, **options)
        self.open()

    def closed(self):
        """The saved workbook, for the commands."""
        return Commands.at(self.saved())

    def saved(self):
        """Calc keeps a copy under a name of its own open, so that the commands may change this."""
        draft = self.path.with_stem("saved by Calc")
        self.office.call("save", draft)
        return draft.replace(self.path)
