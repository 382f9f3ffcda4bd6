"""The Players sheet."""

from collections.abc import Collection, Sequence
from operator import attrgetter

from sheetpair.actions.history import History
from sheetpair.actions.snapshot import BLANKS, PLAYER
from sheetpair.engine.limits import MAX_PLAYERS, MAX_SECTIONS
from sheetpair.engine.messages import invalid, warning
from sheetpair.engine.model import PLAYERS, Player
from sheetpair.engine.text import counted, listed, same_text
from sheetpair.excel.grid import Grid
from sheetpair.excel.ids import with_ids
from sheetpair.excel.records import write_records
from sheetpair.excel.sheet import InputSheet, of_sections
from sheetpair.formats.fields import PLAYER_FIELDS

_HEADINGS = [field.heading for field in PLAYER_FIELDS]
_BLANK = BLANKS[PLAYER]


class PlayersSheet:
    """Reading gives every player an ID of its own and each section one spelling."""

    def __init__(self, grid: Grid, history: History, seated: Collection[int]) -> None:
        """`seated` are the IDs that Rounds names."""
        self.sheet = sheet = InputSheet(grid, PLAYERS, ["Name"])
        if len(sheet.lines) > 2 * MAX_PLAYERS:
            raise self._too_many()
        self.problems = sheet.faults(_HEADINGS)
        self.as_read = {player.row: player for player in self._rows()}
        if len(self.as_read) > MAX_PLAYERS:
            raise self._too_many()
        players, self.damage = with_ids(list(self.as_read.values()), history, seated)
        self.players = self._with_sections(players)
        sectioned = any(player.section for player in self.players)
        self.problems = of_sections(
            self.problems, {p.row: p.section for p in self.players if p.section or not sectioned}
        )

    def write(self, players: Sequence[Player]) -> None:
        """A section's spelling is only written where an action moved the player."""
        read = {
            p.row: p if p.id == typed.id else typed._replace(section=p.section)
            for p, typed in zip(self.players, self.as_read.values(), strict=True)
        }
        stored = attrgetter(*(field.attribute for field in PLAYER_FIELDS))
        write_records(
            self.sheet,
            PLAYER_FIELDS,
            read,
            players,
            lambda p: [f.show(value) for f, value in zip(PLAYER_FIELDS, stored(p), strict=True)],
            {},
        )

    def _too_many(self) -> Exception:
        text = f"There are more than {MAX_PLAYERS:,} players. Split the event into workbooks."
        return invalid(text, address=self.sheet.address_of(self.sheet.lines[-1].number, "Name"))

    def _rows(self) -> list[Player]:
        sheet = self.sheet
        columns = {field.attribute: sheet.values(field, self.problems) for field in PLAYER_FIELDS}
        columns |= {"own": sheet.own_cells(_HEADINGS), "row": [row for row, _ in sheet.lines]}
        rows = map(Player._make, zip(*(columns[name] for name in Player._fields), strict=True))
        players = [row for row in rows if row.name or row[:-2] != _BLANK]
        reported = {problem.place for problem in self.problems}
        for player in players:
            if not player.name and player.place() not in reported:
                text = "This player has no name. Type one, or clear the row."
                self.problems.append(sheet.problem(player.row, "Name", text))
        return [player if player.name else player._replace(name="?") for player in players]

    def _with_sections(self, players: list[Player]) -> list[Player]:
        spelling: dict[str, str] = {}
        for name in dict.fromkeys(player.section for player in sorted(players)):
            spelling[name] = spelling.setdefault(same_text(name), name)
        names = list(dict.fromkeys(filter(None, spelling.values())))
        if len(names) > MAX_SECTIONS:
            text = f"There are more than {MAX_SECTIONS} sections. Split the event into workbooks."
            raise invalid(text, address=self.sheet.address_of(players[-1].row, "Section"))
        blank = [player for player in players if not player.section]
        if blank and len(names) == 1:
            spelling[""] = names[0]
            text = f"No Section for {counted(len(blank), 'player')}: taken as {names[0]}."
            self.problems.append(warning(text, blank[0].place("Section")))
        elif names:
            for player in blank:
                text = f"{player.name} has no Section. Type {listed(names, 'or')}."
                self.problems.append(self.sheet.problem(player.row, "Section", text))
        return [
            p if spelling[p.section] == p.section else p._replace(section=spelling[p.section])
            for p in players
        ]
