"""A person's edits to a closed workbook, and a recount that uses no SheetPair code."""

import re
from collections import defaultdict

import openpyxl
from openpyxl.utils.cell import coordinate_from_string, get_column_letter

from tests.support.typist import type_into, values_of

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

    def column(self, sheet, heading):
        """The addresses and values from the heading down to the last row that is filled."""
        rows = [(n, r) for n, r in enumerate(values_of(self.path, self.title(sheet)), 1) if any(r)]
        start = next(at for at, (_, row) in enumerate(rows) if row[0] == _FIRST_HEADING[sheet])
        index = rows[start][1].index(self.title(sheet, heading))
        return {f"{get_column_letter(index + 1)}{n}": row[index] for n, row in rows[start:]}

    def retitle(self, n):
        sheet, heading, title = HEADINGS[n % len(HEADINGS)]
        type_into(self.path, self.title(sheet), {next(iter(self.column(sheet, heading))): title})
        self.titles[sheet, heading] = title

    def rename_tab(self, n):
        sheet, title = TABS[n % len(TABS)]
        book = openpyxl.load_workbook(self.path)
        book[self.title(sheet)].title = title
        book.save(self.path)
        self.titles[sheet,] = title

    def paste(self, n):
        """The list in another order over Name, or Name and Rating, perhaps with a newcomer."""
        pasted = {}
        for heading, new in [("Name", f"New {n}"), ("Rating", 1234)][: 1 + n % 2]:
            (top, _), *cells = self.column("Players", heading).items()
            values = [value for _, value in reversed(cells)]
            values[1:1] = [new] * (n % 4 == 1)
            letters, number = coordinate_from_string(top)
            pasted |= {f"{letters}{row}": value for row, value in enumerate(values, number + 1)}
        type_into(self.path, self.title("Players"), pasted)

    def type_on_pairings(self, n):
        """A result in an empty cell, under the headings Result, White and Black."""
        empty, headings, number = [], [], 0
        for row, values in enumerate(values_of(self.path, "Pairings"), 1):
            game = dict(zip(headings, values, strict=False))
            if found := re.search(r"(?i)round (\d+)", str(values[0])):
                number = int(found[1])
            if "Result" in values:
                headings = values
            elif game and isinstance(values[0], int) and not game["Result"]:
                address = f"{get_column_letter(headings.index('Result') + 1)}{row}"
                empty.append((address, (game.get("Round", number), game["White"], game["Black"])))
        if empty:
            address, game = empty[n % len(empty)]
            self.on_pairings[game] = ("1-0", "0-1", "½-½")[n % 3]
            type_into(self.path, "Pairings", {address: self.on_pairings[game]})

    def type_on_standings(self, n):
        type_into(self.path, "Standings", {f"E{7 + n % 3}": 99})

    def rows_of_rounds(self):
        rows = values_of(self.path, self.title("Rounds"))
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
    return re.sub(r" \(ID \d+\)$", "", name or "")
