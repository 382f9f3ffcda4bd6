"""A director at a workbook, through either door: commands on the closed file, or buttons."""

from typing import NamedTuple

import openpyxl
from openpyxl.worksheet.table import Table

from sheetpair.model.cells import column_letters
from tests.support.cli import ok, run
from tests.support.mac.excel import MacExcel
from tests.support.typist import type_into, values_of

_HEADED_BY = {
    "Players": "Name",
    "Rounds": "Result",
    "Settings": "Setting",
    "Prize list": "Prize",
    "Schedule": "Time",
}


class Said(NamedTuple):
    text: str
    has_problem: bool


class Door:
    def __init__(self, path, roster, *settings):
        self.path = path
        ok(
            "new",
            path,
            "--players",
            "-",
            *(f"--set={s}" for s in ("Seed=test", *settings)),
            text=roster,
        )

    @classmethod
    def at(cls, path):
        """At a workbook that is there already."""
        door = cls.__new__(cls)
        door.path = path
        return door

    def hurried(self):
        """For a test that looks at no formatting, no formula's value and no error value."""
        return self

    def do(self, action, **options):
        said = self.click(action, **options)
        assert not said.has_problem, said.text
        return said.text

    def refused(self, action):
        said = self.click(action)
        assert said.has_problem, said.text
        return said.text

    def mailed(self, name="copy"):
        """A copy of the workbook as it stands, in the hands of a co-organizer."""
        copy = Commands.at(self.path.with_stem(name))
        copy.path.write_bytes(self.saved().read_bytes())
        return copy

    def cell(self, sheet, heading, below=0):
        """The address of a heading, or of a cell below it."""
        number, headings = self.header(sheet, heading)
        return f"{column_letters(headings.index(heading))}{number + below}"

    def header(self, sheet, heading=None):
        return _header(self.cells(sheet), heading or _HEADED_BY[sheet])

    def table(self, sheet, heading=None):
        """The rows under the first header with this heading, each with its `row` number."""
        cells, rows = self.cells(sheet), []
        start, headings = _header(cells, heading or _HEADED_BY[sheet])
        for number, row in enumerate(cells[start:], start + 1):
            if any(cell is not None for cell in row):
                rows.append(dict(zip(headings, row, strict=False)) | {"row": number})
            elif heading:
                break
        return rows

    def enter(self, sheet, changes):
        """Type into the cells given as {row number: {heading: value}}."""
        headings = list(self.header(sheet)[1])
        self.type(
            sheet,
            {
                f"{column_letters(headings.index(heading))}{row}": value
                for row, cells in changes.items()
                for heading, value in cells.items()
            },
        )

    def append(self, sheet, *rows):
        table = self.table(sheet)
        first = (table[-1]["row"] if table else self.header(sheet)[0]) + 1
        self.enter(sheet, dict(enumerate(rows, first)))

    def change(self, name, **cells):
        player = next(row for row in self.table("Players") if row["Name"] == name)
        self.enter("Players", {player["row"]: {h.replace("_", " "): v for h, v in cells.items()}})

    def setting(self, name, value):
        row = next(row for row in self.table("Settings") if row["Setting"] == name)
        self.enter("Settings", {row["row"]: {"Value": value}})

    def games(self, number=None, section=None):
        return [
            game
            for game in self.table("Rounds")
            if number in (None, game["Round"]) and section in (None, game["Section"])
        ]

    def game_of(self, name, number):
        (game,) = (
            g for g in self.games(number) if name in (g["White"], g["Black"]) and not g["Kind"]
        )
        return game

    def play(self, decide=lambda game: "1-0"):
        waiting = [g for g in self.games() if g["Black"] and not g["Result"]]
        self.enter("Rounds", {game["row"]: {"Result": decide(game)} for game in waiting})

    def text_of(self, sheet):
        return " ".join(str(cell) for row in self.cells(sheet) for cell in row if cell is not None)


def _header(cells, heading):
    return next((number, row) for number, row in enumerate(cells, 1) if heading in row)


class Commands(Door):
    def click(self, action, yes=False, answer=None):
        done = run(action, self.path, *([answer] if answer else []), *["--force"] * yes)
        return Said(done.err + done.out, done.status != 0)

    def cells(self, sheet):
        return values_of(self.path, sheet)

    def type(self, sheet, cells):
        type_into(self.path, sheet, cells)

    def delete_sheet(self, sheet):
        self.edit(lambda book: book.remove(book[sheet]))

    def rename_sheet(self, sheet, name):
        self.edit(lambda book: setattr(book[sheet], "title", name))

    def filter(self, sheet, heading, value):
        hidden = [row["row"] for row in self.table(sheet) if row[heading] != value]

        def edit(book):
            for row in hidden:
                book[sheet].row_dimensions[row].hidden = True

        self.edit(edit)

    def add_filter(self, sheet, area):
        self.edit(lambda book: setattr(book[sheet].auto_filter, "ref", area))

    def add_table(self, sheet, area, total_row=False):
        def edit(book):
            first, last = area.split(":")
            end = book[sheet][last].offset(row=total_row).coordinate
            table = Table(displayName=sheet, ref=f"{first}:{end}", totalsRowCount=total_row or None)
            book[sheet].add_table(table)

        self.edit(edit)

    def merge_cells(self, sheet, area):
        self.edit(lambda book: book[sheet].merge_cells(area))

    def edit(self, change):
        book = openpyxl.load_workbook(self.path)
        change(book)
        book.save(self.path)

    def saved(self):
        return self.path


class Buttons(Door):
    """Through xlwings' back end for macOS."""

    def __init__(self, path, roster, *settings):
        super().__init__(path, roster, *settings)
        self.excel = MacExcel(path)

    @classmethod
    def at(cls, path):
        door = super().at(path)
        door.excel = MacExcel(path)
        return door

    def hurried(self):
        # The model does all of these cell by cell.
        self.excel.left_out |= {"Format", "ValuesIfErrors"}
        self.excel.model.run("StopCalculating")
        return self

    def click(self, action, yes=False, answer=None, answers=()):
        """`answers` are for the click's questions in turn: text, a path, an option, yes or no."""
        excel = self.excel
        excel.dialogs.clear()
        excel.prompts.clear()
        excel.answers = [*map(str, answers), *([answer] if answer else []), *["yes"] * yes]
        excel.click(action)
        last = excel.dialogs[-1] if excel.dialogs else ""
        return Said(last, "Problem: " in last)

    def sheets(self):
        return [sheet.name for sheet in self.excel.model.sheets()]

    def cells(self, sheet):
        corner = self.excel.model.run("UsedBy", sheet).split(":")[-1]
        rows = self.excel.model.run("ValuesOf", sheet, f"A1:{corner}")
        return [[None if cell == "" else cell for cell in row] for row in rows]

    def type(self, sheet, cells):
        for address, value in cells.items():
            self.excel.model.run("SetValue", sheet, address, "" if value is None else value)

    def delete_sheet(self, sheet):
        self.excel.model.run("DeleteSheet", sheet)

    def rename_sheet(self, sheet, name):
        self.excel.model.run("RenameSheet", sheet, name)

    def filter(self, sheet, heading, value):
        start, headings = self.header(sheet)
        area = f"A{start}:{column_letters(len(headings) - 1)}{len(self.cells(sheet))}"
        self.excel.model.run("FilterBy", sheet, area, headings.index(heading) + 1, str(value))

    def add_filter(self, sheet, area):
        self.excel.model.run("AddFilter", sheet, area)

    def add_table(self, sheet, area, total_row=False):
        self.excel.model.run("AddTable", sheet, area, total_row)

    def merge_cells(self, sheet, area):
        self.excel.model.run("MergeArea", sheet, area)

    def saved(self):
        self.excel.save()
        return self.path


def roster_of(size, sections=("",)):
    lines = (f"Player {n:03},{2000 - 10 * n},{sections[n % len(sections)]}" for n in range(size))
    return "\n".join(["Name,Rating,Section", *lines])
