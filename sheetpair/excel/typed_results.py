"""Results typed in the Result column of Pairings, which count as if they were typed on Rounds."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from sheetpair.excel.checksums import Checksums, looks_computed
from sheetpair.excel.remembered import Remembered
from sheetpair.model.cells import Cell, Line, cell_text
from sheetpair.model.columns import complaint, text
from sheetpair.model.event import Event
from sheetpair.model.messages import Level, Message, note, warning
from sheetpair.model.records import Game
from sheetpair.model.results import Result, read_result, result_for, reversed_result
from sheetpair.model.text import fold_name, pluralise
from sheetpair.xlsx.edits import Position, address

PAIRINGS = "Pairings"
_HEADINGS = {"White", "Result", "Black"}


class _Row(NamedTuple):
    """A row of Pairings that is not as SheetPair filled it."""

    line: Line
    cells: Mapping[Cell, Cell]
    """By heading."""
    column: int
    """That of the Result."""

    def showing(self, result: str) -> list[Cell]:
        return [*self.line.cells[: self.column], result, *self.line.cells[self.column + 1 :]]


class TypedResults:
    """`event` has the results. One that cannot be taken is a problem that blocks every section,
    since any action refills the whole sheet."""

    def __init__(
        self,
        checksums: Checksums,
        tab: str,
        event: Event,
        remembered: Remembered,
        bad_rows: Collection[int],
    ) -> None:
        """`bad_rows` are the rows of Rounds that have a cell that cannot be read."""
        self.event, self._tab = event, tab
        self.messages: list[Message] = []
        self._checksums, self._bad_rows = checksums, bad_rows
        self._shown: dict[Position, str] = {}
        self._taken: dict[Game, tuple[Result, Position]] = {}
        if not (rows := list(self._changed_rows())):
            return
        self._listed = remembered.event if remembered.state else event
        self._ids = {fold_name(name): id_ for id_, name in self._listed.names.items()}
        self._listed_games, self._games = _by_players(self._listed), _by_players(event)
        for row in rows:
            self._read(row)
        if taken := self._taken:
            games = (g._replace(result=taken[g][0]) if g in taken else g for g in event.games)
            self.event = replace(event, games=tuple(games))
            count = pluralise(len(taken), "result")
            self.messages.append(note(f"Took in {count} typed on {tab}."))

    def accounted_for(self, repaired: Event | None = None) -> dict[Position, str]:
        """The cells that may be refilled, each with what it showed before. A result that a repair
        has left out is not among them."""
        if repaired is None:
            return self._shown
        kept = {(game.round, game.seats, game.result) for game in repaired.games}
        lost = {
            position
            for game, (result, position) in self._taken.items()
            if (game.round, game.seats, result) not in kept
        }
        return {position: shown for position, shown in self._shown.items() if position not in lost}

    def _changed_rows(self) -> Iterator[_Row]:
        headings: list[Cell] = []
        sheet = self._checksums.touched(self._tab)
        is_ours = PAIRINGS in self._checksums.sheets or looks_computed(sheet)
        for line in sheet.lines if is_ours else ():
            if _HEADINGS.issubset(line.cells):
                headings = list(line.cells)
            elif headings and not self._checksums.is_known(PAIRINGS, line.cells):
                cells = dict(zip(headings, line.cells, strict=True))
                yield _Row(line, cells, headings.index("Result"))

    def _read(self, row: _Row) -> None:
        """A row that lists no game is left to the checksums, like any other typing."""
        if not (listed := self._listed_game(row)):
            return
        cell, position = row.line.cells[row.column], (row.line.number, row.column)
        where = address(self._tab, *position)
        game = self._game_now(listed)
        # The journal lags behind a blocked section, so the checksum has the last word.
        guesses = (listed.result, game.result if game else "", "")
        fitting = (r for r in guesses if self._checksums.is_known(PAIRINGS, row.showing(r)))
        shown = next(fitting, listed.result)
        if cell_text(cell) == shown:
            return
        if not cell_text(cell):
            told = (
                f"The result {shown} was cleared here, which changes nothing. Clear it on Rounds."
            )
            self.messages += [warning(told)._replace(address=where)] * bool(
                game and game.result == shown
            )
        elif problem := self._take(cell, listed, game, position):
            self.messages.append(Message(Level.INVALID, problem, overridable=True, address=where))
            return
        self._shown[position] = shown

    def _take(self, cell: Cell, listed: Game, game: Game | None, position: Position) -> str:
        """Returns why the result cannot be taken, or blank."""
        players = self._listed.matchup(listed)
        try:
            home = [s for s in self._listed.sections if s.name == listed.section]
            result = result_for(
                read_result(text(cell)),
                has_opponent=bool(listed.black),
                go=any(section.settings.is_go for section in home),
                two_games=any(section.features.games_per_round > 1 for section in home),
            )
        except ValueError as error:
            return complaint(cell, error)
        if game is None or game.row in self._bad_rows:
            return (
                f"'{cell_text(cell)}' is for {players}, but Rounds has no such game that can be "
                "read. Put its row right, or clear this cell."
            )
        is_swapped = game.white != listed.white
        stored = reversed_result(result) if is_swapped else result
        other = self._taken[game][0] if game in self._taken else game.result
        if other not in (stored, Result.NONE, Result.ADJOURNED):
            row = self._taken[game][1][0] if game in self._taken else game.row
            sheet = self._tab if game in self._taken else "Rounds"
            return (
                f"Two results are in conflict for {players}: {result} here, and {other} in row "
                f"{row} of {sheet}{', with the colours swapped' * is_swapped}. Type the right one "
                "in both."
            )
        if other != stored:
            self._taken[game] = stored, position
        return ""

    def _listed_game(self, row: _Row) -> Game | None:
        """The game that the row was filled from: of these players, in the round on show."""
        names = (fold_name(cell_text(row.cells[side])) for side in ("White", "Black"))
        seats = tuple(self._ids.get(name, 0) for name in names if name)
        games = [
            game
            for game in self._listed_games[frozenset(seats)]
            if game.seats == seats
            and game.round in (0, row.cells.get("Round") or self._round_on_show(game))
        ]
        for heading, field in (("Board", "board"), ("Kind", "kind"), ("Match", "match")):
            if len(games) > 1:
                shown = cell_text(row.cells.get(heading, ""))
                games = [game for game in games if str(getattr(game, field) or "") == shown]
        return games[0] if len(games) == 1 else None

    def _round_on_show(self, game: Game) -> int:
        sections = (section for section in self._listed.sections if section.name == game.section)
        return next((section.current_round for section in sections), 0)

    def _game_now(self, listed: Game) -> Game | None:
        """Its board or its colours may have been changed on Rounds since."""
        games = [g for g in self._games[frozenset(listed.seats)] if g.round == listed.round]
        for field in ("kind", "white", "board", "match"):
            if len(games) > 1:
                games = [g for g in games if getattr(g, field) == getattr(listed, field)]
        was_one_of_two = any(
            other is not listed and other.round == listed.round
            for other in self._listed_games[frozenset(listed.seats)]
        )
        if len(games) != 1 or (was_one_of_two and games[0].white != listed.white):
            return None
        return games[0]


def _by_players(event: Event) -> dict[frozenset[int], list[Game]]:
    games = defaultdict(list)
    for game in event.games:
        games[frozenset(game.seats)].append(game)
    return games
