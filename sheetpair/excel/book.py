"""A workbook's input sheets as one Event, and an Event's changes back as cells."""

from collections.abc import Iterable
from dataclasses import replace

from sheetpair.engine.systems.registry import new_event
from sheetpair.excel.backend import WorkbookBackend, find_sheet
from sheetpair.excel.input_sheet import InputSheet
from sheetpair.excel.journal_sheet import Journal
from sheetpair.excel.list_sheets import ListSheetCells
from sheetpair.excel.players_sheet import PlayersSheet
from sheetpair.excel.rounds_sheet import RoundsSheet
from sheetpair.excel.settings_sheet import SettingsSheet
from sheetpair.journal.damage import Damage
from sheetpair.journal.snapshot import (
    PLAYER,
    Snapshot,
    paired_rounds_in,
    renamed_sections,
    restored,
    snapshot,
)
from sheetpair.model.event import Event
from sheetpair.model.lists import LIST_SHEETS
from sheetpair.model.messages import Code, Level, Message, Place, invalid
from sheetpair.model.records import PLAYERS, ROUNDS, Game, PairedRound, Player


def is_event_workbook(grid: WorkbookBackend) -> bool:
    return bool(find_sheet(grid, PLAYERS)) and any(
        find_sheet(grid, name) for name in (ROUNDS, "Settings", "Journal")
    )


class Book:
    """Reading never stops at a bad cell: `event` is the best reading, and `problems` the rest."""

    def __init__(self, grid: WorkbookBackend) -> None:
        if not find_sheet(grid, PLAYERS):
            raise invalid(
                "This workbook has no Players sheet, so it is not a SheetPair event. Make one "
                "with `sheetpair new`."
            )
        self._grid = grid
        self._settings = settings = SettingsSheet(grid)
        self.journal = Journal(grid)
        self.history = history = self.journal.history
        self.rounds = rounds = RoundsSheet(grid)
        self._players = players = PlayersSheet(grid, history, rounds.ids)
        self._lists = {
            name: ListSheetCells(grid, name) for name in LIST_SHEETS if find_sheet(grid, name)
        }
        self._deleted = deleted = _deleted_players(rounds.ids, players.players, history.state)
        roster = new_event(
            (*players.players, *deleted), last_id=max(history.ids_ever_used, default=0)
        )
        settings.read([section.name for section in roster.sections])
        rounds.read(replace(roster, typed_settings=settings.typed), history.state)
        self.event = replace(
            roster,
            games=tuple(rounds.games),
            typed_settings=settings.typed,
            lists=tuple(row for sheet in self._lists.values() for row in sheet.rows),
            paired_rounds=_paired_rounds(history.state, roster, rounds.games) if history else None,
        )
        self.problems = [*self.journal.problems, *settings.problems, *players.problems]
        self.problems += rounds.problems
        self.problems += (problem for sheet in self._lists.values() for problem in sheet.problems)
        self.damage = [*players.damage, *map(self._deletion, deleted)]
        """What is mended in `event`, for Undo to write back."""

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
        self._players.write([player for player in event.players if player.id not in stay_out])
        self.rounds.write(event, mending=mending)
        self._settings.write(event.typed_settings, [section.name for section in event.sections])
        for name in LIST_SHEETS:
            if name not in self._lists and event.list_rows(name):
                self._lists[name] = ListSheetCells(self._grid, name)
        for name, sheet in self._lists.items():
            sheet.write(event.list_rows(name))

    def save(self) -> None:
        for sheet in self._sheets():
            sheet.save(self._grid)

    def located(self, messages: Iterable[Message]) -> list[Message]:
        """The messages with the address of each one's cell."""
        sheets = {sheet.role: sheet for sheet in self._sheets()}
        found = []
        for message in messages:
            if (place := message.place) and place.sheet in sheets and not message.address:
                row = self._settings.row_of(place.row) if isinstance(place.row, str) else place.row
                # A record that is not on its sheet yet has no cell, but an empty list has a start.
                if row or (message.level == Level.REFUSED and self._is_empty_list(place)):
                    message = message._replace(
                        address=sheets[place.sheet].address_of(row, place.column)
                    )
            found.append(message)
        return found

    def _is_empty_list(self, place: Place) -> bool:
        return place.sheet == PLAYERS and not self._players.players

    def _sheets(self) -> list[InputSheet]:
        lists = (cells.sheet for cells in self._lists.values())
        return [self._players.sheet, self.rounds.sheet, self._settings.sheet, *lists]


def _deleted_players(seated: set[int], players: list[Player], previous: Snapshot) -> list[Player]:
    missing = {id_ for id_ in seated - {p.id for p in players} if (PLAYER, id_) in previous}
    if not missing:
        return []
    return [player for player in restored(previous, new_event()).players if player.id in missing]


def _paired_rounds(previous: Snapshot, roster: Event, games: list[Game]) -> tuple[PairedRound, ...]:
    """The journal's paired rounds that still have rows, under their sections' present names."""
    rounds = {(game.section, game.round) for game in games if game.board or game.result}
    paired = paired_rounds_in(previous)
    if all(p[:2] in rounds for p in paired):
        return paired
    renamed = renamed_sections(previous, snapshot(roster))
    moved = (p._replace(section=renamed.get(p.section, p.section)) for p in paired)
    return tuple({p[:2]: p for p in moved if p[:2] in rounds}.values())
