"""The Rounds sheet."""

from collections.abc import Mapping, Sequence
from typing import Any

from sheetpair.actions.snapshot import Snapshot
from sheetpair.engine.event import Event
from sheetpair.engine.model import COLOURS_UNKNOWN, ROUNDS, Game
from sheetpair.engine.results import result_for
from sheetpair.engine.systems import Family
from sheetpair.engine.text import same_text
from sheetpair.excel.grid import Grid
from sheetpair.excel.records import write_records
from sheetpair.excel.seats import SeatError, Seats
from sheetpair.excel.sheet import InputSheet, of_sections
from sheetpair.formats.fields import GAME_FIELDS
from sheetpair.tables.table import Value

REQUIRED = ("Round", "White", "Result", "Black")
_HEADINGS = [field.heading for field in GAME_FIELDS]
_FOLLOWING = ("Section", "White ID", "White", "Black", "Black ID", "Winner")
"""The columns that follow the players."""


class RoundsSheet:
    def __init__(self, grid: Grid) -> None:
        self.sheet = sheet = InputSheet(grid, ROUNDS, REQUIRED)
        self.problems = sheet.faults(_HEADINGS)
        self._columns = {f.attribute: sheet.values(f, self.problems) for f in GAME_FIELDS}
        self._untidy: dict[int, tuple[str, ...]] = {}
        self.games: list[Game] = []

    def ids(self) -> set[int]:
        return {*self._columns["white"], *self._columns["black"]} - {0}

    def read(self, roster: Event, previous: Snapshot) -> None:
        """Make games of the rows, given the players and the journal's last state."""
        self._names = names = roster.names
        self._seats = Seats(roster, previous)
        self._sections = {same_text(section.name): section.name for section in roster.sections}
        known, sheet, columns = set(self._sections.values()), self.sheet, self._columns
        faulty = {problem.place.row for problem in self.problems if problem.place}
        typed = sheet.column("Result")
        winners = columns["winner"]
        columns |= {"own": sheet.own_cells(_HEADINGS), "row": [row for row, _ in sheet.lines]}
        columns["winner"] = [0] * len(winners)
        rows = map(Game._make, zip(*(columns[name] for name in Game._fields), strict=True))
        fitting = {(result, True) for result in set(columns["result"]) if "bye" not in result}
        fitting |= {(result, False) for result in set(columns["result"]) if "bye" in result}
        section_at = {}
        typed_names = zip(columns["white_name"], columns["black_name"], winners, strict=True)
        for game, (white, black, winner), (row, cells) in zip(
            rows, typed_names, sheet.lines, strict=True
        ):
            as_stored = (
                names.get(game.white) == white
                and (names.get(game.black) == black if game.black else not black)
                and game.round
                and game.section in known
                and (game.result, bool(game.black)) in fitting
                and cells[typed or 0] == game.result
                and not winner
            )
            if as_stored:
                self.games.append(game)
            elif game.white or game.black or white or black or game.result:
                game = self._by_hand(game, (white, black, winner), roster, faulty=row in faulty)
            if game.section in known:
                section_at[row] = game.section
        self.problems = of_sections(self.problems, section_at)

    def _by_hand(
        self, game: Game, typed: tuple[str, str, str], roster: Event, *, faulty: bool
    ) -> Game:
        """A row that is not as SheetPair would store it."""
        sheet, (white, black, winner) = self.sheet, typed
        try:
            game = game._replace(section=self._sections.get(same_text(game.section), game.section))
            game = game._replace(
                white=self._seats.player(game, "White", game.white, white),
                black=self._seats.player(game, "Black", game.black, black),
            )
            if not game.white:
                raise SeatError("White", "The row has no White. A bye has its player under White.")
            if game.section not in self._sections.values():
                game = game._replace(section=roster.by_id[game.white].section)
            game = game._replace(winner=self._seats.winner(game, winner))
            if not game.round and game.kind != COLOURS_UNKNOWN:
                raise SeatError("Round", "The row has no Round. Type its number.")
        except SeatError as error:
            if not faulty:
                self.problems.append(sheet.problem(game.row, *error.args))
            return game
        try:
            result = game.result and result_for(game.result, has_opponent=bool(game.black))
        except ValueError as error:
            self.problems.append(sheet.problem(game.row, "Result", f"'{game.result}' {error}"))
            result, faulty = "", True
        self.games.append(game._replace(result=result))
        if not faulty:
            self._untidy[game.row] = (*_FOLLOWING, "Result")
        return game

    def write(self, event: Event, *, mending: bool = False) -> None:
        names = event.names
        renamed = {id_ for id_, name in self._names.items() if names.get(id_) != name}
        untidy = {
            game.row: _FOLLOWING
            for game in (self.games if renamed else ())
            if game.white in renamed or game.black in renamed
        } | self._untidy
        if mending:
            untidy = {game.row: (*_FOLLOWING, "Result") for game in self.games}
        shown = self._names | names
        as_read = {game.row: game for game in self.games}
        write_records(
            self.sheet, GAME_FIELDS, as_read, event.games, lambda g: _cells(g, shown), untidy
        )
        families = {section.settings.system.family for section in event.sections}
        if families & {Family.KNOCK_OUT, Family.LADDER}:
            self.sheet.ensure_column("Winner", 22)


def _cells(game: Game, names: Mapping[int, str]) -> Sequence[Value]:
    values: dict[str, Any] = game._asdict() | {
        "white_name": names[game.white],
        "black_name": names.get(game.black),
        "winner": names.get(game.winner),
    }
    return [field.show(values[field.attribute]) for field in GAME_FIELDS]
