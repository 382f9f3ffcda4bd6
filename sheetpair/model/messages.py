"""What SheetPair tells the director, and where in the workbook it applies."""

from collections.abc import Hashable
from enum import Enum, IntEnum, auto
from functools import partial
from typing import NamedTuple


class Level(IntEnum):
    NOTE = 0
    WARNING = 1
    REFUSED = 2
    """Understood but not done, or not clean: exit status 1."""
    INVALID = 3
    """Bad input: exit status 2."""


class Code(Enum):
    """What a message reports. Every check gives one, so that no code has to read a sentence."""

    NONE = auto()
    # Cells
    BAD_CELL = auto()
    BLANK_CELL = auto()
    SECOND_COLUMN = auto()
    STALE_FORMULA = auto()
    UNKNOWN_NAME = auto()
    LISTED_TWICE = auto()
    SHARED_NUMBER = auto()
    NO_RANK = auto()
    NO_TEAM = auto()
    SHORT_TEAM = auto()
    LINE_UP = auto()
    LABEL_VALUE = auto()
    TWO_SPELLINGS = auto()
    NOT_A_PLAYER = auto()
    MEMBER_ID = auto()
    # Lists
    NO_SECTION = auto()
    PLAYER_CHANGED = auto()
    IMPORTED = auto()
    # Settings
    LOCKED_SETTING = auto()
    DEPARTURE = auto()
    NO_EFFECT = auto()
    WRONG_ROUNDS = auto()
    ACCELERATION = auto()
    BAD_TIE_BREAK = auto()
    UNSUITABLE_TIE_BREAK = auto()
    MOSTLY_BYES = auto()
    # Damage
    SORTED_COLUMN = auto()
    CHANGED_ID = auto()
    DELETED_PLAYER = auto()
    DELETED_GAME = auto()
    LOST_COLUMN = auto()
    LOST_SHEET = auto()
    JOURNAL_DAMAGED = auto()
    # Merging
    UNSETTLED = auto()
    # Rounds
    SEATED_TWICE = auto()
    STILL_PLAYING = auto()
    UNFINISHED_GAME = auto()
    UNCOUNTED_GAME = auto()
    LATECOMER = auto()
    AWAY_BUT_PAIRED = auto()
    SHARED_BOARD = auto()
    BREACH = auto()
    BYE_NOT_OFFERED = auto()
    SECTION_MOVE = auto()
    WRONG_GROUP = auto()
    GROUPS_TO_REDRAW = auto()
    REMATCH_AHEAD = auto()
    NOT_IN_A_MATCH = auto()
    NEW_LINE_UP = auto()
    OFF_THE_BRACKET = auto()
    RESULT_WAS_USED = auto()
    LEVEL_MATCH = auto()
    TWO_GAMES = auto()
    RULING = auto()
    RE_ENTRY = auto()
    # The audit
    IN_THE_ROUND_TWICE = auto()
    REMATCH = auto()
    SECOND_BYE = auto()
    COLOURS = auto()
    UNEVEN_RESULT = auto()
    WRONG_TOTAL = auto()
    OTHER_PAIRING = auto()
    NOT_CHECKED = auto()


class Place(NamedTuple):
    """A cell, by its row and its column's heading. On Settings the row is the setting's name."""

    sheet: str
    row: int | str
    column: str


class Message(NamedTuple):
    level: Level
    text: str
    """Whole sentences: what was found and the way out."""
    place: Place | None = None
    section: str | None = None
    """The one section that a problem blocks. None blocks the whole event."""
    overridable: bool = False
    """Whether `--force`, or a Yes in Excel, goes ahead all the same."""
    address: str = ""
    """`Rounds!F17` or `line 12`. The workbook layer derives it from `place`."""
    code: Code = Code.NONE
    about: tuple[Hashable, ...] = ()
    """What tells two messages of one code and cell apart, such as the players or the value."""

    @property
    def key(self) -> Hashable:
        """Equal for two reports of the same thing, whatever their wording, level or address."""
        return self if self.code is Code.NONE else (self.code, self.section, self.place, self.about)

    @property
    def is_problem(self) -> bool:
        return self.level >= Level.REFUSED

    @property
    def is_waiting(self) -> bool:
        """Whether it only says that a section is still playing, which is nobody's mistake."""
        return self.code is Code.STILL_PLAYING

    def __str__(self) -> str:
        return f"{self.address}: {self.text}" if self.address else self.text


class SheetPairError(Exception):
    """Something the director can put right. Nothing was changed."""

    def __init__(self, *messages: Message) -> None:
        super().__init__(*messages)
        self.messages = messages

    def __str__(self) -> str:
        return "\n".join(map(str, self.messages))

    @property
    def exit_status(self) -> int:
        return 2 if any(message.level == Level.INVALID for message in self.messages) else 1


def _at_level(
    level: Level, text: str, place: Place | None = None, code: Code = Code.NONE, *about: Hashable
) -> Message:
    return Message(level, text, place, code=code, about=about)


note, warning = partial(_at_level, Level.NOTE), partial(_at_level, Level.WARNING)
finding = partial(_at_level, Level.REFUSED)
"""A breach of the rules, found by the audit or by a system's check."""
fault = partial(_at_level, Level.INVALID)
"""Bad input, found in a cell."""


def refused(text: str, place: Place | None = None, *, overridable: bool = False) -> SheetPairError:
    return SheetPairError(Message(Level.REFUSED, text, place, overridable=overridable))


def invalid(text: str, place: Place | None = None, *, address: str = "") -> SheetPairError:
    return SheetPairError(Message(Level.INVALID, text, place, address=address))
