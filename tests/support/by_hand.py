"""An event's workbook in the hands of a person, who types in it and runs the commands."""

import shutil
from contextlib import contextmanager
from itertools import dropwhile

import openpyxl

from sheetpair.journal.snapshot import snapshot
from sheetpair.opening import open_event
from tests.support.cli import ok, run
from tests.support.typist import values_of

NAMES = ["Ana", "Hugo", "Cleo", "Jon", "Eve", "Finn", "Gus", "Bea", "Ivy", "Dov", "Kim", "Leo"]
_FIRST_HEADINGS = {"Players": "Name", "Rounds": "White", "Settings": "Setting"}


class Sheet:
    """A list under its headings. Rows are picked by their values: `find(Round=1, Board=2)`."""

    def __init__(self, worksheet, heading):
        self.worksheet = worksheet
        header = next(r for r in worksheet.iter_rows() if heading in [cell.value for cell in r])
        self.header_row = header[0].row
        self.columns = {cell.value: cell.column for cell in header if cell.value}

    def cell(self, row, heading):
        if heading not in self.columns:
            self.columns[heading] = self.worksheet.max_column + 1
            self.worksheet.cell(self.header_row, self.columns[heading], heading)
        return self.worksheet.cell(row, self.columns[heading])

    def records(self):
        rows = self.worksheet.iter_rows(self.header_row + 1, values_only=True)
        return {
            number: {heading: values[column - 1] for heading, column in self.columns.items()}
            for number, values in enumerate(rows, self.header_row + 1)
            if any(value is not None for value in values)
        }

    def find(self, **values):
        wanted = values.items()
        return next(row for row, record in self.records().items() if wanted <= record.items())

    def put(self, row, **values):
        """An underscore in a heading stands for a space."""
        for heading, value in values.items():
            self.cell(row, heading.replace("_", " ")).value = value

    def add(self, **values):
        self.put(max(self.records(), default=self.header_row) + 1, **values)

    def delete(self, row):
        self.worksheet.delete_rows(row)

    def column(self, heading):
        return [record[heading] for record in self.records().values()]

    def fill(self, heading, values):
        for row, value in zip(self.records(), values, strict=False):
            self.cell(row, heading).value = value

    def sort_alone(self, heading, reverse=False):
        values = self.column(heading)
        filled = sorted((value for value in values if value is not None), reverse=reverse)
        self.fill(heading, filled + [None] * len(values))

    def sort_rows(self, heading):
        records = self.records()
        in_order = sorted(records.values(), key=lambda record: str(record[heading]))
        for row, record in zip(records, in_order, strict=True):
            self.put(row, **record)

    def address(self, row, heading):
        return f"{self.worksheet.title}!{self.cell(row, heading).coordinate}"


class Opened:
    def __init__(self, path):
        self.workbook = openpyxl.load_workbook(path)
        self.players, self.rounds, self.settings = (
            Sheet(self.workbook[name], heading) for name, heading in _FIRST_HEADINGS.items()
        )

    def player(self, name, **values):
        self.players.put(self.players.find(Name=name), **values)

    def game(self, number, board, **values):
        self.rounds.put(self.rounds.find(Round=number, Board=board), **values)

    def setting(self, name, value):
        self.settings.put(self.settings.find(Setting=name), Value=value)

    def new_list(self, name, *rows):
        if name in self.workbook:
            del self.workbook[name]
        worksheet = self.workbook.create_sheet(name)
        for row in rows:
            worksheet.append(row)

    def lose_journal(self):
        del self.workbook["Journal"]


class EventFile:
    def __init__(self, path):
        self.path = path

    @classmethod
    def new(cls, path, players=8, sections=("",), settings=()):
        rows = (
            f"{name},{2000 - 50 * at},{sections[at * len(sections) // players]}\n"
            for at, name in enumerate(NAMES[:players])
        )
        fixed = ("Rounds=5", "Seed=test", "Date=2026-05-30", "First colour=White", *settings)
        options = [word for setting in fixed for word in ("--set", setting)]
        ok("new", path, "--players", "-", *options, text="Name,Rating,Section\n" + "".join(rows))
        return cls(path)

    def copy(self, name, folder=None):
        return EventFile(shutil.copy(self.path, (folder or self.path.parent) / f"{name}.xlsx"))

    def __fspath__(self):
        return str(self.path)

    __str__ = __fspath__

    @contextmanager
    def edit(self):
        opened = Opened(self.path)
        yield opened
        opened.workbook.save(self.path)

    def look(self):
        return Opened(self.path)

    def ok(self, command, *args, text=None):
        """What the command said."""
        return ok(command, self.path, *args, text=text).err

    def run(self, command, *args):
        return run(command, self.path, *args)

    def refuses(self, status, command, *args):
        """What the command said, having left the file untouched."""
        before = self.path.read_bytes()
        done = self.run(command, *args)
        assert (done.status, self.path.read_bytes() == before) == (status, True), done.err
        return done.err

    def finish_round(self, results=("1-0", "0-1", "draw")):
        games = (game for game in self.event.games if game.pending)
        rows = (f"{g.section},{g.board},{results[(g.board - 1) % len(results)]}\n" for g in games)
        self.ok("result", "--from", "-", text="Section,Board,Result\n" + "".join(rows))

    @property
    def event(self):
        return open_event(self.path, strict=False).event

    @property
    def players(self):
        return {player.name: player for player in self.event.players}

    def game(self, number, board):
        return next(g for g in self.event.games if (g.round, g.board) == (number, board))

    def seated(self, number):
        """The games of a round, by names."""
        event = self.event
        games = (game for game in event.games if game.round == number)
        return {tuple(event.by_id[seat].name for seat in game.seats) for game in games}

    @property
    def inputs(self):
        """Everything that people decide, wherever it stands on the sheets."""
        return snapshot(self.event)

    def log(self):
        rows = dropwhile(lambda row: "Who" not in row, values_of(self.path, "Log"))
        return [(who, what) for _, who, what in list(rows)[1:]]
