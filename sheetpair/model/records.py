"""The records of an event: players, games, paired rounds and the rows of the optional lists.

Fields hold plain values in their stored form. The journal keeps them by position, so a new field
goes after the last stored one and none is ever moved. `row` is where the record was read, or 0.
"""

from collections.abc import Mapping
from enum import IntFlag, StrEnum
from typing import NamedTuple

from sheetpair.model.messages import Place
from sheetpair.model.results import Result
from sheetpair.model.text import fold_name

PLAYERS, ROUNDS, SETTINGS = "Players", "Rounds", "Settings"
PRIZE_LIST, TEAM_LIST, SCHEDULE, LABELS = "Prize list", "Team list", "Schedule", "Labels"
RULE_CHANGES = "Rule changes"

TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
"""In ranking order (C.04.2 article 2.2)."""

PLACEHOLDER = "Placeholder"
"""The Tag of someone who only fills a board, where a file gives teams' scores and no players."""

OwnCells = tuple[tuple[str, str | float], ...]
"""The filled cells of the user's own columns, as (heading, value). Kept, never published."""


class Colour(StrEnum):
    NONE = ""
    WHITE = "W"
    BLACK = "B"


OPPOSITE: Mapping[str, Colour] = {
    Colour.WHITE: Colour.BLACK,
    Colour.BLACK: Colour.WHITE,
    Colour.NONE: Colour.NONE,
}
"""Also by a letter of a colour history."""
COLOUR_NAMES: Mapping[str, str] = {Colour.WHITE: "White", Colour.BLACK: "Black"}


class Status(StrEnum):
    PLAYING = ""
    ABSENT = "Absent"
    WITHDRAWN = "Withdrawn"
    HOUSE = "House"
    VISITOR = "Visitor"


class GameKind(StrEnum):
    ORDINARY = ""
    EXTRA_GAME = "extra game"
    PLAY_OFF = "play-off"
    UNRATED = "unrated"
    COLOURS_UNKNOWN = "colours unknown"
    CROSS_ROUND = "cross-round"
    CROSS_SECTION = "cross-section"


STATUSES, GAME_KINDS = tuple(Status)[1:], tuple(GameKind)[1:]
CROSS_KINDS = (GameKind.CROSS_ROUND, GameKind.CROSS_SECTION)
"""A game that each of its players scores in place of a bye (28M2, 28M3)."""
_NOT_IN_THE_ROUND = frozenset((GameKind.EXTRA_GAME, GameKind.PLAY_OFF, *CROSS_KINDS))


class Reason(IntFlag):
    """Why a row of Rounds is as it is. The journal stores these values, so they never change."""

    NONE = 0
    WITHDRAWN = 1
    ABSENT = 2
    ASKED_OFF = 4
    NOT_CHECKED_IN = 8
    LEFT_OUT = 16
    SPARE_HOUSE_PLAYER = 32
    LATE_ENTRY = 64
    REST = 128
    NOT_PRESENT = 256
    MAKE_UP = 512
    WITHDRAWAL_FORFEIT = 1024
    NO_TEAM = 2048
    EMPTY_BOARD = 4096
    TEAM_BYE = 8192
    LEVEL = 16384
    REMATCH = 32768
    UNAVOIDABLE = 65536
    """No legal pairing does without the breach."""
    OTHER_BREACH = 131072
    """A third colour in a row, or a meeting of players who are kept apart."""
    CROSS_GAME = 1 << 24
    """A bye that a cross-round or cross-section game is scored in place of."""


REMARKS = {
    Reason.WITHDRAWN: "Withdrawn",
    Reason.ABSENT: "Absent",
    Reason.ASKED_OFF: "Asked off",
    Reason.NOT_CHECKED_IN: "Not checked in",
    Reason.LEFT_OUT: "Left out after a forfeit",
    Reason.SPARE_HOUSE_PLAYER: "House player, not needed",
    Reason.LATE_ENTRY: "Late entry",
    Reason.REST: "Rest round",
    Reason.NOT_PRESENT: "Not present",
    Reason.MAKE_UP: "Make-up game",
    Reason.WITHDRAWAL_FORFEIT: "Forfeited by withdrawal",
    Reason.NO_TEAM: "Forfeit: a team has nobody for this round",
    Reason.EMPTY_BOARD: "The other team has nobody on this board",
    Reason.TEAM_BYE: "The team's bye",
    Reason.CROSS_GAME: "The game with the same Match counts instead",
}
"""The words for the Note, where they are always the same."""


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
    status: Status = Status.PLAYING
    checked_in: bool = False
    title: str = ""
    federation: str = ""
    fide_id: str = ""
    national_id: str = ""
    born: str = ""
    """`2014-05-31` or `2014`."""
    sex: str = ""
    """`F` or `M`; anything else stays as it was typed."""
    grade: str = ""
    tag: str = ""
    fixed_board: int = 0
    board_order: int = 0
    fide_k: int = 0
    rated_games: int | None = None
    published_place: int = 0
    """Where another program's file placed the player. Those who share a place have its first."""
    surname: str = ""
    """Only where `name` does not show it. `names.name_of` gives every player's."""
    nwsrs_id: str = ""
    state: str = ""
    expires: str = ""
    """The last day of the membership, as `2026-05-31`; or a word such as `Life`."""
    re_entry_of: int = 0
    """The ID of the same person's earlier entry (28S)."""
    mms_correction: int = 0
    """Added to the starting score in McMahon."""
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
    result: Result = Result.NONE
    board: int = 0
    note: str = ""
    kind: GameKind = GameKind.ORDINARY
    match: str = ""
    winner: int = 0
    """Who goes on after a level game or match: the ID of one of this row's players."""
    handicap: int | None = None
    komi: float | None = None
    reason: Reason = Reason.NONE
    """What the rules act on. It has no column: the journal keeps it."""
    remark: str = ""
    """The part of `note` that SheetPair wrote. The rest is the director's."""
    rated_as: Result = Result.NONE
    """The result for ratings and reports, where a ruling gives the standings another."""
    own: OwnCells = ()
    row: int = 0

    @property
    def counts(self) -> bool:
        """Whether the game belongs to its round and so to the standings."""
        return self.kind not in _NOT_IN_THE_ROUND

    @property
    def pending(self) -> bool:
        return bool(self.black) and not self.result

    @property
    def seats(self) -> tuple[int, ...]:
        return (self.white, self.black) if self.black else (self.white,)

    def because(self, reason: Reason, remark: str | None = None, joiner: str = "; ") -> "Game":
        """With another reason, and its remark in place of the last one in the Note."""
        if remark is None:
            remark = "; ".join(REMARKS[each] for each in reason if each in REMARKS)
        own = self.note.replace(self.remark, "", 1).strip("; ") if self.remark else self.note
        note = joiner.join(filter(None, (own, remark)))
        return self._replace(reason=reason, remark=remark, note=note)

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
    """What this pairing filled in and Unpair clears: `sno`, `group`, a setting's name.

    `group:12` spares player 12, whose Group was typed. `merged` says that the round was paired in
    sections that have since become one.
    """


MERGED = "merged"
