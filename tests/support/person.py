"""A person's edits to a closed workbook, and a recount that uses no SheetPair code."""

import re
from collections import defaultdict
from contextlib import contextmanager

import openpyxl
from python_calamine import CalamineWorkbook

HEADINGS = [
    ("Players", "Rating", "Elo"),
    ("Players", "Status", "Status (absent/withdrawn)"),
    ("Players", "Name", "Player"),
    ("Rounds", "Result", "Result (1-0, 0-1)"),
    ("Rounds", "Result", "How it went"),
    ("Rounds", "Black", "Opponent"),
]
TABS = [("Settings", "Config"), ("Rounds", "Games"), ("Players", "Entries")]
GAME_POINTS = {
    **dict.fromkeys(("1-0", "1F-0F"), (1, 0)),
    **dict.fromkeys(("0-1", "0F-1F"), (0, 1)),
    **dict.fromkeys(("½-½", "jigo"), (0.5, 0.5)),
    **dict.fromkeys(("0F-0F", "adj"), (0, 0)),
}
BYE_POINTS = {"bye": 1, "full bye": 1, "1F-0F": 1, "half bye": 0.5, "zero bye": 0, "0F-1F": 0}
_FIRST_HEADING = {"Players": "ID", "Rounds": "Section"}


class Person:
    """Remembers what they renamed, and the results that they typed on Pairings."""

    def __init__(self, path, bye_points=BYE_POINTS):
        self.path, self.titles, self.on_pairings = path, {}, {}
        self.bye_points = bye_points

    def title(self, *name):
        return self.titles.get(name, name[-1])

    @contextmanager
    def editing(self):
        book = openpyxl.load_workbook(self.path)
        yield book
        book.save(self.path)

    def column(self, book, sheet, heading):
        """The cells from the heading down to the last row that is filled."""
        rows = [row for row in book[self.title(sheet)].rows if any(cell.value for cell in row)]
        start = next(n for n, row in enumerate(rows) if row[0].value == _FIRST_HEADING[sheet])
        index = [cell.value for cell in rows[start]].index(self.title(sheet, heading))
        return [row[index] for row in rows[start:]]

    def retitle(self, n):
        sheet, heading, title = HEADINGS[n % len(HEADINGS)]
        with self.editing() as book:
            self.column(book, sheet, heading)[0].value = title
        self.titles[sheet, heading] = title

    def rename_tab(self, n):
        sheet, title = TABS[n % len(TABS)]
        with self.editing() as book:
            book[self.title(sheet)].title = title
        self.titles[sheet,] = title

    def paste(self, n):
        """The list in another order over Name, or Name and Rating, perhaps with a newcomer."""
        with self.editing() as book:
            columns = [self.column(book, "Players", h) for h in ("Name", "Rating")[: 1 + n % 2]]
            for (top, *cells), new in zip(columns, (f"New {n}", 1234), strict=False):
                values = [cell.value for cell in reversed(cells)]
                values[1:1] = [new] * (n % 4 == 1)
                for offset, value in enumerate(values, 1):
                    top.offset(row=offset).value = value

    def type_on_pairings(self, n):
        """A result in an empty cell, under the headings Result, White and Black."""
        with self.editing() as book:
            empty, headings, number = [], [], 0
            for row in book["Pairings"].rows:
                values = [cell.value for cell in row]
                game = dict(zip(headings, row, strict=False))
                if found := re.search(r"(?i)round (\d+)", str(values[0])):
                    number = int(found[1])
                if "Result" in values:
                    headings = values
                elif game and isinstance(values[0], int) and not game["Result"].value:
                    empty.append((game["Round"].value if "Round" in game else number, game))
            if empty:
                number, game = empty[n % len(empty)]
                game["Result"].value = result = ("1-0", "0-1", "½-½")[n % 3]
                self.on_pairings[number, game["White"].value, game["Black"].value] = result

    def type_on_standings(self, n):
        with self.editing() as book:
            book["Standings"].cell(7 + n % 3, 5).value = 99

    def rows_of_rounds(self):
        with CalamineWorkbook.from_path(self.path) as book:
            rows = book.get_sheet_by_name(self.title("Rounds"), load_merged_cells=False).to_python()
        start = next(n for n, row in enumerate(rows) if row[0] == "Section")
        meant = {title: name[1] for name, title in self.titles.items() if name[1:]}
        headings = [meant.get(title, title) for title in rows[start]]
        return [dict(zip(headings, row, strict=True)) for row in rows[start + 1 :] if any(row)]

    def recount(self):
        """By ID and name on Rounds, the totals that are right.

        There are several only where a bye follows the last game: it counts when its round does.
        """
        games, byes = defaultdict(dict), defaultdict(dict)
        for row in (row for row in self.rows_of_rounds() if not row["Kind"]):
            white, black = (
                (row[f"{side} ID"], bare_name(row[side])) for side in ("White", "Black")
            )
            result = row["Result"] or self.on_pairings.get(
                (row["Round"], row["White"], row["Black"])
            )
            if not row["Black"]:
                byes[white][row["Round"]] = self.bye_points[result]
            elif result:
                games[white][row["Round"]], games[black][row["Round"]] = GAME_POINTS[result]
        totals = defaultdict(lambda: {0})
        for player in {*games, *byes}:
            points, played = games[player] | byes[player], max(games[player], default=0)
            ends = {played, *(number for number in byes[player] if number > played)}
            totals[player] = {sum(p for n, p in points.items() if n <= end) for end in ends}
        return totals


def bare_name(name):
    return re.sub(r" \(ID \d+\)$", "", name)
