"""A workbook's input sheets as one Event, and an Event's changes back as cells."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from sheetpair.engine.systems.registry import new_event
from sheetpair.excel.backend import WorkbookBackend, find_sheet
from sheetpair.excel.checksums import Checksums
from sheetpair.excel.computed_sheets import ALWAYS_THERE
from sheetpair.excel.header import SHEET_HEADINGS
from sheetpair.excel.input_sheet import InputSheet
from sheetpair.excel.journal_sheet import Journal
from sheetpair.excel.list_sheets import ListSheetCells
from sheetpair.excel.players_sheet import PlayersSheet
from sheetpair.excel.remembered import Remembered
from sheetpair.excel.rounds_sheet import RoundsSheet
from sheetpair.excel.settings_sheet import SettingsSheet
from sheetpair.excel.tabs import input_tabs, pairings_tab
from sheetpair.excel.typed_results import TypedResults
from sheetpair.journal.damage import Damage
from sheetpair.journal.snapshot import (
    PLAYER,
    Snapshot,
    paired_rounds_in,
    renamed_sections,
    snapshot,
)
from sheetpair.model.cells import cell_text
from sheetpair.model.event import Event
from sheetpair.model.lists import LIST_SHEETS
from sheetpair.model.messages import Code, Level, Message, Place, fault, invalid, note
from sheetpair.model.records import PLAYERS, ROUNDS, SETTINGS, Game, ListRow, PairedRound, Player


def is_event_workbook(grid: WorkbookBackend) -> bool:
    """Whether it has two of the sheets that mark one, or else a journal."""
    named = [name for name in (PLAYERS, ROUNDS, SETTINGS, "Journal") if find_sheet(grid, name)]
    is_marked = len(named) > 1 and (PLAYERS in named or named[:2] == [ROUNDS, SETTINGS])
    return is_marked or bool(Journal(grid).history)


class Book:
    """Reading never stops at a bad cell: `event` is the best reading, and `problems` the rest."""

    def __init__(self, grid: WorkbookBackend, *, force: bool = False) -> None:
        """A column or a sheet that has gone is read from the journal, and is damage. With `force`
        a column or an optional list is given up instead."""
        self._grid, self._force = grid, force
        self.journal = Journal(grid)
        self.history = history = self.journal.history
        self.remembered = remembered = Remembered(history.state)
        self.tabs = input_tabs(grid, remembered)
        if PLAYERS not in self.tabs and not history:
            raise invalid(
                "This workbook has no Players sheet, so it is not a SheetPair event. Make one "
                "with `sheetpair new`."
            )
        self.problems = [*self.journal.problems]
        self.problems += (
            note(f"The sheet {tab} is read as {role}.")
            for role, tab in self.tabs.items()
            if tab != find_sheet(grid, role)
        )
        self.damage: list[Damage] = []
        """What is mended in `event`, for Undo to write back."""
        self.settings = settings = SettingsSheet(self._sheet(SETTINGS))
        self.rounds = rounds = RoundsSheet(self._sheet(ROUNDS))
        self.players = PlayersSheet(self._sheet(PLAYERS), history, rounds.ids, recalls=not force)
        self._lists = {n: ListSheetCells(self._sheet(n)) for n in LIST_SHEETS if n in self.tabs}
        self._deleted: list[Player] = []
        roster = new_event(self._read_players(), last_id=max(history.ids_ever_used, default=0))
        typed_settings = self._read_settings([section.name for section in roster.sections])
        games = self._read_games(replace(roster, typed_settings=typed_settings))
        event = replace(
            roster,
            games=tuple(games),
            typed_settings=typed_settings,
            lists=tuple(row for name in LIST_SHEETS for row in self._read_list(name)),
            paired_rounds=_paired_rounds(history.state, roster, games) if history else None,
        )
        self.checksums = Checksums(grid)
        bad_rows = {int(problem.place.row) for problem in rounds.problems if problem.place}
        self.typed_results = TypedResults(
            self.checksums, pairings_tab(grid, self.checksums), event, remembered, bad_rows
        )
        self.event = self.typed_results.event
        self.problems += [*settings.problems, *self.players.problems, *rounds.problems]
        self.problems += (problem for sheet in self._lists.values() for problem in sheet.problems)
        self.problems += map(self._given_up, self.typed_results.messages)
        self.damage += [*self.players.damage, *map(self._deletion, self._deleted)]
        self.problems += self.stale_formulas(self.event)

    @property
    def own_sheets(self) -> list[str]:
        """The input sheets and the computed ones. Any other is the user's."""
        return [*self.tabs.values(), *ALWAYS_THERE, *self.checksums.sheets]

    def _sheet(self, role: str) -> InputSheet:
        return InputSheet(self._grid, role, self.tabs.get(role), self.remembered.headings(role))

    def _read_players(self) -> tuple[Player, ...]:
        sheet, players = self.players.sheet, self.players.players
        if not sheet.cells.lines and self.remembered.event.players:
            self._lose_sheet(PLAYERS)
            return self.remembered.event.players
        self._lose_columns(sheet, self.players.lost)
        seated = self.rounds.ids
        if not self.rounds.sheet.cells.lines:
            seated = {seat for game in self.remembered.event.games for seat in game.seats}
        missing = seated - {player.id for player in players}
        if any((PLAYER, id_) in self.history.state for id_ in missing):
            self._deleted = [p for p in self.remembered.event.players if p.id in missing]
        return (*players, *self._deleted)

    def _read_settings(self, sections: list[str]) -> dict[tuple[str, str], str]:
        settings, sheet = self.settings, self.settings.sheet
        settings.read(sections)
        if not sheet.cells.lines and self.remembered.event.typed_settings:
            self._lose_sheet(SETTINGS)
            return dict(self.remembered.event.typed_settings)
        typed = dict(settings.typed)
        for section in self.remembered.headings(SETTINGS).intersection(sections):
            if sheet.column(section) is None:
                former = self.remembered.event.typed_settings.items()
                lost = {key: text for key, text in former if key[0] == section}
                self._lose_columns(sheet, {section: set(lost.values())})
                typed |= {} if self._force else lost
        return typed

    def _read_games(self, roster: Event) -> list[Game]:
        rounds = self.rounds
        rounds.read(roster, self.history.state)
        if not rounds.sheet.cells.lines and self.remembered.event.games:
            self._lose_sheet(ROUNDS)
            return list(self.remembered.event.games)
        recalled, lost = rounds.with_lost_values(self.history.state)
        self._lose_columns(rounds.sheet, lost)
        return rounds.games if self._force else recalled

    def _read_list(self, name: str) -> list[ListRow]:
        cells, held = self._lists.get(name), self.remembered.headings(name)
        if held and not (cells and cells.sheet.cells.lines):
            self._lose_sheet(name)
            return [] if self._force else list(self.remembered.event.list_rows(name))
        if not cells:
            return []
        is_whole = all(cells.sheet.column(heading) is not None for heading in held)
        former = () if is_whole else self.remembered.event.list_rows(name)
        recalled, lost = cells.with_lost_values(former)
        self._lose_columns(cells.sheet, lost)
        return cells.rows if self._force else recalled

    def _lose_sheet(self, role: str) -> None:
        text = (
            f"The {role} sheet is gone or empty, and no other sheet has its headings. If it was "
            f"renamed, name it {role} again. If not, Undo puts it back as the last action left it."
        )
        message = fault(text, None, Code.LOST_SHEET, role)._replace(overridable=role in LIST_SHEETS)
        self._lose(message, f"Put the {role} sheet back.")

    def _lose_columns(self, sheet: InputSheet, lost: Mapping[str, Collection[str]]) -> None:
        self.problems += sheet.retitled(lost)
        for heading, values in lost.items():
            mended = f"Put the column {heading} back on {sheet.name}."
            self._lose(sheet.lost_column(heading, values), mended)

    def _lose(self, message: Message, when_mended: str) -> None:
        if self._force and message.overridable:
            self.problems.append(self._given_up(message, "its values are given up"))
        else:
            self.damage.append(Damage(message, {}, when_mended))

    def _given_up(self, message: Message, outcome: str = "the cell is passed over") -> Message:
        """A problem that is overridden is still told, since something typed goes with it."""
        if not (self._force and message.overridable):
            return message
        text = f"{message.text} As you chose to go ahead, {outcome}."
        return message._replace(level=Level.WARNING, overridable=False, text=text)

    def _deletion(self, player: Player) -> Damage:
        game = next((game for game in self.event.games if player.id in game.seats), None)
        text = (
            f"{player.name} (ID {player.id}) has rows on Rounds but was deleted from Players. "
            "Undo puts the row back. To take a player out, set Status to Withdrawn."
        )
        place = game and game.place("White" if game.white == player.id else "Black")
        message = Message(Level.INVALID, text, place, player.section, code=Code.DELETED_PLAYER)
        return Damage(message, {}, f"Put {player.name} (ID {player.id}) back on Players.")

    def stage(self, event: Event, *, mending: bool = False) -> None:
        """Work out every cell to change. Raises SheetPairError before anything is written."""
        stay_out = set() if mending else {player.id for player in self._deleted}
        self.players.write([player for player in event.players if player.id not in stay_out])
        self.rounds.write(event, mending=mending)
        self.settings.write(event.typed_settings, [section.name for section in event.sections])
        for name in LIST_SHEETS:
            if name not in self._lists and event.list_rows(name):
                self._lists[name] = ListSheetCells(self._sheet(name))
        for name, sheet in self._lists.items():
            sheet.write(event.list_rows(name))

    def forget_past(self) -> None:
        """Free the rows of Rounds as read and the journal's last state. Saving needs neither."""
        self.rounds.sheet.forget_rows()
        self.history.state.clear()

    def save(self) -> None:
        for sheet in self._sheets():
            sheet.save(self._grid)

    def stale_formulas(self, event: Event) -> list[Message]:
        """Warnings of input formulas whose values are out of date. Saving may add to them."""
        if not any(sheet.cells.formulas for sheet in self._sheets()):
            return []
        players, sections = self.players.sheet, [section.name for section in event.sections]
        names = {row: cell_text(name) for row, name in players.as_written("Name").items()}
        return [
            message
            for sheet in self._sheets()
            for message in sheet.stale_formulas(
                names if sheet is players else {},
                [*SHEET_HEADINGS[sheet.role].known, *(sections if sheet.role == SETTINGS else ())],
            )
        ]

    def located(self, messages: Iterable[Message]) -> list[Message]:
        """The messages with the address of each one's cell."""
        sheets = {sheet.role: sheet for sheet in self._sheets()}
        found = []
        for message in messages:
            if (place := message.place) and place.sheet in sheets and not message.address:
                row = self.settings.row_of(place.row) if isinstance(place.row, str) else place.row
                # A record that is not on its sheet yet has no cell, but an empty list has a start.
                if row or (message.level == Level.REFUSED and self._is_empty_list(place)):
                    message = message._replace(
                        address=sheets[place.sheet].address_of(row, place.column)
                    )
            found.append(message)
        return found

    def _is_empty_list(self, place: Place) -> bool:
        return place.sheet == PLAYERS and not self.players.players

    def _sheets(self) -> list[InputSheet]:
        lists = (cells.sheet for cells in self._lists.values())
        return [self.players.sheet, self.rounds.sheet, self.settings.sheet, *lists]


def _paired_rounds(previous: Snapshot, roster: Event, games: list[Game]) -> tuple[PairedRound, ...]:
    """The journal's paired rounds that still have rows, under their sections' present names."""
    rounds = {(game.section, game.round) for game in games if game.board or game.result}
    paired = paired_rounds_in(previous)
    if all(p[:2] in rounds for p in paired):
        return paired
    renamed = renamed_sections(previous, snapshot(roster))
    moved = (p._replace(section=renamed.get(p.section, p.section)) for p in paired)
    return tuple({p[:2]: p for p in moved if p[:2] in rounds}.values())
