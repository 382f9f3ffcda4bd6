"""The Players sheet."""

from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter

from sheetpair.actions.history import History
from sheetpair.actions.snapshot import PLAYER
from sheetpair.engine.limits import MAX_PLAYERS, MAX_SECTIONS
from sheetpair.engine.messages import Message, invalid, warning
from sheetpair.engine.model import PLAYERS, Player
from sheetpair.engine.text import counted, listed, same_text
from sheetpair.excel.grid import Grid
from sheetpair.excel.records import write_records
from sheetpair.excel.sheet import InputSheet, of_sections
from sheetpair.formats.fields import PLAYER_FIELDS

_HEADINGS = [field.heading for field in PLAYER_FIELDS]
_BLANK = Player(0, "")


class PlayersSheet:
    """Reading gives every player an ID of its own and each section one spelling."""

    def __init__(self, grid: Grid, history: History) -> None:
        self.sheet = sheet = InputSheet(grid, PLAYERS, ["Name"])
        if len(sheet.lines) > 2 * MAX_PLAYERS:
            raise self._too_many()
        self.problems = sheet.faults(_HEADINGS)
        self.damage: list[Message] = []
        """Problems that Undo can mend."""
        self.as_read = {player.row: player for player in self._rows()}
        if len(self.as_read) > MAX_PLAYERS:
            raise self._too_many()
        self.players = self._with_sections(self._with_ids(list(self.as_read.values()), history))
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
        rows = list(map(Player._make, zip(*map(columns.get, Player._fields), strict=True)))  # type: ignore[arg-type]
        reported = {problem.place for problem in self.problems}
        for row in rows:
            if not row.name and row[:-2] != _BLANK[:-2] and row.place() not in reported:
                text = "This player has no name. Type one, or clear the row."
                self.problems.append(sheet.problem(row.row, "Name", text))
        return [
            row if row.name else row._replace(name="?") for row in rows if row[:-2] != _BLANK[:-2]
        ]

    def _with_ids(self, players: list[Player], history: History) -> list[Player]:
        holders: dict[int, list[Player]] = defaultdict(list)
        for player in players:
            holders[player.id].append(player)
        waiting = holders.pop(0, [])
        for number, sharing in holders.items():
            if len(sharing) > 1:
                known = history.state.get((PLAYER, number), (0, ""))[1]
                first, *others = sorted(sharing, key=lambda player: player.name != known)
                waiting += others
                self.damage += [self._shared_id(player, first) for player in others]
        # A player whose ID was only cleared gets it back, and so keeps the games.
        vacant = {
            record[1]: key[1]
            for key, record in (history.state.items() if waiting else ())
            if key[0] == PLAYER and key[1] not in holders
        }
        last = max((*holders, *history.ids_ever_used), default=0)
        given = {}
        for player in sorted(waiting, key=lambda player: player.row):
            number = vacant.pop(player.name, 0) or (last := last + 1)
            given[player.row] = player._replace(id=number, sno=0 if player.id else player.sno)
        return [given.get(player.row, player) for player in players]

    def _shared_id(self, player: Player, first: Player) -> Message:
        text = (
            f"{player.name} has ID {player.id}, as {first.name} does in "
            f"{self.sheet.address_of(first.row, 'ID')}. Clear the ID of the newer player, or Undo."
        )
        return self.sheet.problem(player.row, "ID", text)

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
