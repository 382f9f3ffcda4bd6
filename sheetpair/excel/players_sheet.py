"""Reading and writing the Players sheet."""

from collections.abc import Collection, Sequence
from operator import attrgetter

from sheetpair.excel.input_sheet import InputSheet, of_sections
from sheetpair.excel.name_parts import in_parts, with_whole_names
from sheetpair.excel.player_ids import with_ids
from sheetpair.excel.records import write_records
from sheetpair.excel.remembered import with_lost_values
from sheetpair.journal.history import History
from sheetpair.journal.snapshot import BLANKS, PLAYER
from sheetpair.model.cells import Value
from sheetpair.model.columns import PLAYER_COLUMNS
from sheetpair.model.headings import FIRST_NAME
from sheetpair.model.limits import MAX_PLAYERS, MAX_SECTIONS
from sheetpair.model.messages import Code, invalid, warning
from sheetpair.model.records import Player
from sheetpair.model.text import fold_name, join_words, pluralise

_HEADINGS = [spec.heading for spec in PLAYER_COLUMNS]
_BLANK = BLANKS[PLAYER]


class PlayersSheet:
    """Reading gives every player an ID of its own and each section one spelling."""

    def __init__(
        self, sheet: InputSheet, history: History, seated: Collection[int], *, recalls: bool
    ) -> None:
        """`seated` are the IDs that Rounds names. If it `recalls`, a column that has gone is read
        from the journal."""
        self.sheet = sheet
        if len(sheet.lines) > 2 * MAX_PLAYERS:
            raise self._too_many()
        self.problems = sheet.faults(_HEADINGS)
        self.as_read = {player.row: player for player in self._rows()}
        if len(self.as_read) > MAX_PLAYERS:
            raise self._too_many()
        players, self.damage = with_ids(list(self.as_read.values()), history, seated)
        absent = [spec for spec in PLAYER_COLUMNS if sheet.column(spec.heading) is None]
        if sheet.column("NWSRS ID") is not None and not _held(history, "nwsrs_id"):
            # In an older workbook, that heading stood for National ID.
            absent = [spec for spec in absent if spec.heading != "National ID"]
        recalled, self.lost = with_lost_values(
            players, absent, lambda player: history.state.get((PLAYER, player.id), ())
        )
        self.players = self._with_sections(recalled if recalls else players)
        sectioned = any(player.section for player in self.players)
        self.problems = of_sections(
            self.problems, {p.row: p.section for p in self.players if p.section or not sectioned}
        )

    def write(self, players: Sequence[Player]) -> None:
        """A section's spelling is only written where an action moved the player."""
        pairs = zip(self.players, self.as_read.values(), strict=True)
        read = {player.row: self._as_on_the_sheet(player, typed) for player, typed in pairs}
        stored = attrgetter(*(spec.attribute for spec in PLAYER_COLUMNS))

        def cells_of(player: Player) -> list[Value]:
            values = stored(in_parts(player) if self.sheet.has_given_names else player)
            return [spec.show(value) for spec, value in zip(PLAYER_COLUMNS, values, strict=True)]

        write_records(self.sheet, PLAYER_COLUMNS, read, players, cells_of, {})

    def _as_on_the_sheet(self, player: Player, typed: Player) -> Player:
        """What writing compares with, so that a given ID or a recalled column is written."""
        if self.lost:
            return typed
        return player if player.id == typed.id else typed._replace(section=player.section)

    def _too_many(self) -> Exception:
        text = f"There are more than {MAX_PLAYERS:,} players. Split the event into workbooks."
        return invalid(text, address=self.sheet.address_of(self.sheet.lines[-1].number, "Name"))

    def _rows(self) -> list[Player]:
        sheet = self.sheet
        columns = {spec.attribute: sheet.values(spec, self.problems) for spec in PLAYER_COLUMNS}
        own = sheet.own_cells([*_HEADINGS, *[FIRST_NAME] * (sheet.first_names is not None)])
        columns |= {"own": own, "row": [row for row, _ in sheet.lines]}
        rows = map(Player._make, zip(*(columns[name] for name in Player._fields), strict=True))
        players = [
            row
            for row in with_whole_names(sheet, [*rows], self.problems)
            if row.name or row[:-2] != _BLANK
        ]
        reported = {problem.place for problem in self.problems}
        for player in players:
            if not player.name and player.place() not in reported:
                text = "This player has no name. Type one, or clear the row."
                self.problems.append(sheet.problem(player.row, "Name", text))
        return [player if player.name else player._replace(name="?") for player in players]

    def _with_sections(self, players: list[Player]) -> list[Player]:
        spelling: dict[str, str] = {}
        for name in dict.fromkeys(player.section for player in sorted(players)):
            spelling[name] = spelling.setdefault(fold_name(name), name)
        names = list(dict.fromkeys(filter(None, spelling.values())))
        if len(names) > MAX_SECTIONS:
            text = f"There are more than {MAX_SECTIONS} sections. Split the event into workbooks."
            raise invalid(text, address=self.sheet.address_of(players[-1].row, "Section"))
        blank = [player for player in players if not player.section]
        if blank and len(names) == 1:
            spelling[""] = names[0]
            text = f"No Section for {pluralise(len(blank), 'player')}: taken as {names[0]}."
            self.problems.append(warning(text, blank[0].place("Section"), Code.BLANK_CELL))
        elif names:
            for player in blank:
                text = f"{player.name} has no Section. Type {join_words(names, 'or')}."
                self.problems.append(self.sheet.problem(player.row, "Section", text))
        return [
            p if spelling[p.section] == p.section else p._replace(section=spelling[p.section])
            for p in players
        ]


def _held(history: History, field: str) -> bool:
    at = Player._fields.index(field)
    return any(record[at] for key, record in history.state.items() if key[0] == PLAYER)
