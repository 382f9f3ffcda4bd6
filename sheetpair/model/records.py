"""The rows that people decide: players, games and the optional lists.

Fields hold plain values in their stored form. The journal keeps them by position, so a new field
goes after the last stored one and none is ever moved. `row` is where the record was read, or 0.
"""

from collections.abc import Mapping
from typing import NamedTuple

from sheetpair.model.messages import Place
from sheetpair.model.text import fold_name

PLAYERS, ROUNDS, SETTINGS = "Players", "Rounds", "Settings"
PRIZE_LIST, TEAM_LIST, SCHEDULE, LABELS = "Prize list", "Team list", "Schedule", "Labels"

WHITE, BLACK = "W", "B"
OPPOSITE = {WHITE: BLACK, BLACK: WHITE, "": ""}
COLOUR_NAMES = {WHITE: "White", BLACK: "Black"}

ABSENT, WITHDRAWN, HOUSE = "Absent", "Withdrawn", "House"
STATUSES = (ABSENT, WITHDRAWN, HOUSE)

EXTRA_GAME, PLAY_OFF = "extra game", "play-off"
UNRATED, COLOURS_UNKNOWN = "unrated", "colours unknown"
GAME_KINDS = (EXTRA_GAME, PLAY_OFF, UNRATED, COLOURS_UNKNOWN)

TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
"""In ranking order (C.04.2 article 2.2)."""

OwnCells = tuple[tuple[str, str | float], ...]
"""The filled cells of the user's own columns, as (heading, value). Kept, never published."""


class Player(NamedTuple):
    id: int
    name: str
    sno: int = 0
    group: str = ""
    rating: str = ""
    """`1850`, `3k`, `-3.5` or a label. `Section.rating` gives the number in use."""
    fide_rating: int = 0
    section: str = ""
    team: str = ""
    avoid: str = ""
    byes: str = ""
    """Round numbers, as in `3, 7`."""
    status: str = ""
    checked_in: bool = False
    title: str = ""
    federation: str = ""
    fide_id: str = ""
    national_id: str = ""
    born: str = ""
    """`2014-05-31` or `2014`."""
    sex: str = ""
    """`F`, `M` or blank."""
    grade: str = ""
    tag: str = ""
    fixed_board: int = 0
    board_order: int = 0
    fide_k: int = 0
    rated_games: int | None = None
    own: OwnCells = ()
    row: int = 0

    @property
    def rounds_off(self) -> list[int]:
        return [int(number) for number in self.byes.split(",")] if self.byes else []

    def place(self, column: str = "Name") -> Place:
        return Place(PLAYERS, self.row, column)


class Game(NamedTuple):
    """A game, or with no `black` a bye."""

    section: str
    round: int
    """0 where an imported grid does not say."""
    white: int
    black: int = 0
    result: str = ""
    board: int = 0
    note: str = ""
    kind: str = ""
    match: str = ""
    winner: int = 0
    """Who goes on after a level game or match: the ID of one of this row's players."""
    handicap: int | None = None
    komi: float | None = None
    own: OwnCells = ()
    row: int = 0

    @property
    def counts(self) -> bool:
        """Whether the game belongs to its round and so to the standings."""
        return self.kind not in (EXTRA_GAME, PLAY_OFF)

    @property
    def pending(self) -> bool:
        return bool(self.black) and not self.result

    @property
    def seats(self) -> tuple[int, ...]:
        return (self.white, self.black) if self.black else (self.white,)

    def place(self, column: str = "Result") -> Place:
        return Place(ROUNDS, self.row, column)


class ListRow(NamedTuple):
    """A row of an optional input sheet. The feature that uses the sheet reads its text."""

    sheet: str
    cells: Mapping[str, str]
    """Filled cells by heading; known headings in their declared spelling."""
    row: int = 0

    def get(self, column: str) -> str:
        return self.cells.get(column, "")

    def is_for(self, section: str) -> bool:
        """A row with no Section is for all."""
        return fold_name(self.get("Section")) in ("", fold_name(section))

    def place(self, column: str) -> Place:
        return Place(self.sheet, self.row, column)


class PairedRound(NamedTuple):
    """A round that SheetPair paired, with what Unpair must leave in place."""

    section: str
    round: int
    typed_seats: tuple[int, ...] = ()
    """The players whose rows were typed before the round was paired."""
    stored: tuple[str, ...] = ()
    """What this pairing filled in and Unpair clears: `sno`, `group`, `Rounds`.

    `group:12` spares player 12, whose Group was typed.
    """
