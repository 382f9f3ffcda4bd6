"""The Rounds sheet."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from operator import itemgetter

from sheetpair.actions.results import winner_of
from sheetpair.excel.backend import WorkbookBackend
from sheetpair.excel.input_sheet import InputSheet, of_sections
from sheetpair.excel.records import write_records
from sheetpair.journal.snapshot import GAME, PLAYER, Snapshot, with_reasons
from sheetpair.model.cells import Value
from sheetpair.model.columns import GAME_COLUMNS
from sheetpair.model.event import Event
from sheetpair.model.records import ROUNDS, Game, GameKind, Player, Reason
from sheetpair.model.results import Result, result_for
from sheetpair.model.text import fold_name, join_words, suggestion

REQUIRED = ("Round", "White", "Result", "Black")
_HEADINGS = [field.heading for field in GAME_COLUMNS]
_TIDIED = ("Section", "White ID", "White", "Result", "Black", "Black ID", "Winner")
"""The columns that SheetPair brings into their stored form after someone has typed in a row."""
_POSITIONS = {
    name: at for at, name in enumerate((*Game._fields, "white_name", "black_name", "winner"))
}
"""In a Game followed by its names. The winner's name takes the place of the winner's ID."""
_in_column_order = itemgetter(*(_POSITIONS[field.attribute] for field in GAME_COLUMNS))


class RoundsSheet:
    def __init__(self, grid: WorkbookBackend) -> None:
        self.sheet = sheet = InputSheet(grid, ROUNDS, REQUIRED)
        self.problems = sheet.faults(_HEADINGS)
        self._columns = {f.attribute: sheet.values(f, self.problems) for f in GAME_COLUMNS}
        self.ids: set[int] = {*self._columns["white"], *self._columns["black"]} - {0}
        self.games: list[Game] = []
        self._unreadable = {problem.place.row for problem in self.problems if problem.place}
        self._untidy: dict[int, tuple[str, ...]] = {}
        """By row, the columns that are not in their stored form."""
        self._names: Mapping[int, str] = {}

    def read(self, roster: Event, previous: Snapshot) -> None:
        """Make games of the rows, given the players and the journal's last state."""
        self._names = names = roster.names
        seats, columns = Seats(roster, previous), self._columns
        sections = {section.name for section in roster.sections}
        stored = {(text, "bye" not in text) for text in set(columns["result"])}
        at = self.sheet.column("Result") or 0
        typed = zip(columns["white_name"], columns["black_name"], columns["winner"], strict=True)
        astray = []
        for game, (white, black, winner), (_, cells) in zip(
            self._rows(), typed, self.sheet.lines, strict=True
        ):
            is_seated = (
                names.get(game.white) == white
                and (names.get(game.black) == black if game.black else not black)
                and game.round
                and game.section in sections
                and not winner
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
                    astray.append(game._replace(section=seats.section(game)))
        self.games = with_reasons(self.games, previous)
        if self.problems:
            known = (game for game in (*self.games, *astray) if game.section in sections)
            self.problems = of_sections(self.problems, {game.row: game.section for game in known})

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
        """A row that is not as SheetPair would store it."""
        try:
            result = game.result and result_for(game.result, has_opponent=bool(game.black))
        except ValueError as error:
            self._complain(game.row, "Result", f"'{game.result}' {error}")
            result, untidy = Result.NONE, ()
        self.games.append(game if result == game.result else game._replace(result=result))
        if game.row not in self._unreadable:
            self._untidy[game.row] = untidy

    def _complain(self, row: int, heading: str, text: str) -> None:
        """What follows from an unreadable cell is not worth a second message."""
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
    return [field.show(value) for field, value in zip(GAME_COLUMNS, values, strict=True)]


class SeatError(Exception):
    """Its arguments are the column at fault and what to say."""


class Seats:
    def __init__(self, roster: Event, previous: Snapshot) -> None:
        self._roster, self._previous = roster, previous
        self._sections = {fold_name(section.name): section.name for section in roster.sections}

    def seated(self, game: Game, white: str, black: str, winner: str) -> Game:
        """The game with its section and the IDs for which these names stand."""
        game = game._replace(section=self.section(game))
        game = game._replace(
            white=self._player(game, "White", game.white, white),
            black=self._player(game, "Black", game.black, black),
        )
        if not game.white:
            raise SeatError("White", "The row has no White. A bye has its player under White.")
        if not game.round and game.kind != GameKind.COLOURS_UNKNOWN:
            raise SeatError("Round", "The row has no Round. Type its number.")
        if game.section not in self._sections.values():
            game = game._replace(section=self._roster.by_id[game.white].section)
        return game._replace(winner=self._winner(game, winner))

    def section(self, game: Game) -> str:
        return self._sections.get(fold_name(game.section), game.section)

    def _player(self, game: Game, side: str, typed_id: int, name: str) -> int:
        """The ID decides, unless the journal shows that it is the name that was typed over."""
        if typed_id and typed_id not in self._roster.by_id:
            raise SeatError(
                f"{side} ID",
                f"No player has ID {typed_id} ({name or 'no name'}). Put that row back on "
                "Players, or clear this ID and type a player's name.",
            )
        if not name or (typed_id and self._is_called(typed_id, name)):
            return typed_id
        bearers = self._bearers.get(fold_name(name), [])
        if typed_id and not self._previous:
            if bearers:
                raise SeatError(
                    side,
                    f"'{name}' is not the player with ID {typed_id}, "
                    f"{self._roster.names[typed_id]}. Clear whichever of the two is wrong.",
                )
            return typed_id
        named = self._only(bearers, game, side, name)
        if not typed_id:
            return named
        before = self._seated_before.get((game.section, game.round, game.board, side), set())
        return typed_id if named in before and typed_id not in before else named

    def _winner(self, game: Game, typed: str) -> int:
        renamed = (seat for seat in game.seats if typed and self._is_called(seat, typed))
        try:
            return winner_of(self._roster, game, typed) if typed else 0
        except ValueError as error:
            if seat := next(renamed, 0):
                return seat
            raise SeatError("Winner", f"'{typed}' {error}") from None

    def _is_called(self, player: int, name: str) -> bool:
        """Now or at the last action, with or without the ID that tells namesakes apart."""
        if name == self._roster.names[player]:
            return True
        wanted = fold_name(name.removesuffix(f" (ID {player})"))
        earlier = self._previous.get((PLAYER, player), (0, ""))[1]
        return wanted in (fold_name(self._roster.by_id[player].name), fold_name(earlier))

    def _only(self, bearers: list[Player], game: Game, side: str, name: str) -> int:
        bearers = [player for player in bearers if player.section == game.section] or bearers
        if not bearers:
            hint = suggestion(name, self._roster.names.values()) or " Add the player first."
            raise SeatError(side, f"There is no player '{name}'.{hint}")
        if len(bearers) > 1:
            options = join_words([self._roster.names[player.id] for player in bearers], "or")
            raise SeatError(side, f"Several players are called '{name}'. Type {options}.")
        return bearers[0].id

    @cached_property
    def _bearers(self) -> dict[str, list[Player]]:
        bearers = defaultdict(list)
        for player in self._roster.players:
            bearers[fold_name(player.name)].append(player)
            bearers[fold_name(f"{player.name} (ID {player.id})")].append(player)
        return bearers

    @cached_property
    def _seated_before(self) -> dict[tuple[str, int, int, str], set[int]]:
        seated = defaultdict(set)
        for key, record in self._previous.items():
            if key[0] == GAME:
                game = Game(*record)
                seated[game.section, game.round, game.board, "White"].add(game.white)
                seated[game.section, game.round, game.board, "Black"].add(game.black)
        return seated
