"""Reading and writing the Rounds sheet."""

from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter

from sheetpair.excel.input_sheet import InputSheet, of_sections
from sheetpair.excel.records import write_records
from sheetpair.excel.remembered import with_lost_values
from sheetpair.excel.seats import SeatError, Seats
from sheetpair.journal.snapshot import GAME, Snapshot, with_reasons
from sheetpair.model.cells import Value
from sheetpair.model.columns import GAME_COLUMNS
from sheetpair.model.event import Event
from sheetpair.model.records import Game, Reason
from sheetpair.model.results import BYES, TOTALS, Result, is_go_result, result_for

_HEADINGS = [spec.heading for spec in GAME_COLUMNS]
_TIDIED = ("Section", "White ID", "White", "Result", "Black", "Black ID", "Winner", "Rated as")
"""The columns that SheetPair brings into their stored form after someone has typed in a row."""
_POSITIONS = {
    name: at for at, name in enumerate((*Game._fields, "white_name", "black_name", "winner"))
}
"""In a Game followed by its names. The winner's name takes the place of the winner's ID."""
_in_column_order = itemgetter(*(_POSITIONS[spec.attribute] for spec in GAME_COLUMNS))


class RoundsSheet:
    def __init__(self, sheet: InputSheet) -> None:
        self.sheet = sheet
        self.problems = sheet.faults(_HEADINGS)
        self._columns = {spec.attribute: sheet.values(spec, self.problems) for spec in GAME_COLUMNS}
        self.ids: set[int] = {*self._columns["white"], *self._columns["black"]} - {0}
        self.games: list[Game] = []
        self._unreadable = {problem.place.row for problem in self.problems if problem.place}
        self._untidy: dict[int, tuple[str, ...]] = {}
        """By row, the columns that are not in their stored form."""
        self._names: Mapping[int, str] = {}
        self._go_sections: set[str] = set()
        self._two_game_sections: set[str] = set()
        self._previous: Snapshot = {}

    def read(self, roster: Event, previous: Snapshot) -> None:
        """Make games of the rows, given the players and the journal's last state."""
        self._names = names = roster.names
        seats, columns = Seats(roster, previous), self._columns
        sections = {section.name for section in roster.sections}
        self._go_sections = {s.name for s in roster.sections if s.settings.is_go}
        self._two_game_sections = {
            s.name for s in roster.sections if s.features.games_per_round > 1
        }
        self._previous = previous
        stored = {
            (text, text not in BYES)
            for text in set(columns["result"]) - {Result.LONE_B, *TOTALS}
            if self._go_sections == sections or not is_go_result(text)
        }
        at = self.sheet.column("Result") or 0
        typed = zip(columns["white_name"], columns["black_name"], columns["winner"], strict=True)
        unseated = []
        for game, (white, black, winner), (_, cells) in zip(
            self._rows(), typed, self.sheet.lines, strict=True
        ):
            is_seated = (
                names.get(game.white) == white
                and (names.get(game.black) == black if game.black else not black)
                and game.round
                and game.section in sections
                and not (winner or game.rated_as)
            )
            if is_seated and cells[at] == game.result and (game.result, game.black > 0) in stored:
                self.games.append(game)
            elif is_seated:
                self._add_typed(game, ("Result",))
            elif game.white or game.black or white or black or game.result:
                try:
                    self._add_typed(seats.seated(game, white, black, winner), _TIDIED)
                except SeatError as error:
                    self._complain(game.row, *error.args)
                    unseated.append(game._replace(section=seats.section(game)))
        self.games = with_reasons(self.games, previous)
        del self._columns  # The games hold it all now, and a large event needs the memory.
        if self.problems:
            known = (game for game in (*self.games, *unseated) if game.section in sections)
            self.problems = of_sections(self.problems, {game.row: game.section for game in known})

    def with_lost_values(self, previous: Snapshot) -> tuple[list[Game], dict[str, set[str]]]:
        """The games with the journal's values for the columns that have gone, and those values."""
        absent = [spec for spec in GAME_COLUMNS if self.sheet.column(spec.heading) is None]
        return with_lost_values(
            self.games, absent, lambda g: previous.get((GAME, g.round, g.white, g.black, 0), ())
        )

    def _rows(self) -> Iterator[Game]:
        columns = self._columns | {
            "winner": [0] * len(self.sheet.lines),
            "reason": [Reason.NONE] * len(self.sheet.lines),
            "remark": [""] * len(self.sheet.lines),
            "own": self.sheet.own_cells(_HEADINGS),
            "row": [row for row, _ in self.sheet.lines],
        }
        return map(Game._make, zip(*(columns[name] for name in Game._fields), strict=True))

    def _add_typed(self, game: Game, untidy: tuple[str, ...]) -> None:
        """Add a game typed by hand, and note which of its cells to tidy."""
        # A Go result that an earlier action accepted stands; `check_event` points it out.
        earlier = self._previous.get((GAME, game.round, game.white, game.black, 0))
        go = game.section in self._go_sections or bool(
            earlier and Game(*earlier).result == game.result
        )
        two_games = game.section in self._two_game_sections
        try:
            result = game.result and result_for(
                game.result, has_opponent=bool(game.black), go=go, two_games=two_games
            )
        except ValueError as error:
            self._complain(game.row, "Result", f"'{game.result}' {error}")
            result, untidy = Result.NONE, ()
        self.games.append(game if result == game.result else game._replace(result=result))
        if game.row not in self._unreadable:
            self._untidy[game.row] = untidy

    def _complain(self, row: int, heading: str, text: str) -> None:
        """Add a problem, unless the row already has an unreadable cell."""
        if row not in self._unreadable:
            self.problems.append(self.sheet.problem(row, heading, text))

    def write(self, event: Event, *, mending: bool = False) -> None:
        names = event.names
        renamed = {id_ for id_, name in self._names.items() if names.get(id_) != name}
        untidy = self._untidy | {
            game.row: _TIDIED
            for game in (self.games if renamed or mending else ())
            if game.row not in self._unreadable
            and (mending or game.white in renamed or game.black in renamed)
        }
        shown = {**self._names, **names}
        as_read = {game.row: game for game in self.games}
        write_records(
            self.sheet, GAME_COLUMNS, as_read, event.games, lambda g: _cells(g, shown), untidy
        )
        if any(section.features.names_winners for section in event.sections):
            self.sheet.ensure_column("Winner", 22)


def _cells(game: Game, names: Mapping[int, str]) -> Sequence[Value]:
    seats = (names[game.white], names.get(game.black), names.get(game.winner))
    values = _in_column_order((*game, *seats))
    return [spec.show(value) for spec, value in zip(GAME_COLUMNS, values, strict=True)]
