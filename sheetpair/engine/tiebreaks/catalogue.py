"""Every tie-break and preset, and the reader of lists of them.

A new tie-break goes into its family's module alone.
"""

import re
from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from sheetpair.engine.tiebreaks import buchholz, encounter, go, rated, record, teams, us_chess
from sheetpair.engine.tiebreaks.rule import ListedTieBreak, Modifiers, TieBreak
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Message, fault
from sheetpair.model.settings import Settings
from sheetpair.model.text import fold_heading, join_words, suggestion

TIE_BREAKS = tuple(
    tie_break
    for family in (encounter, record, buchholz, rated, us_chess, go, teams)
    for tie_break in family.TIE_BREAKS
)
PRESETS = {
    "FIDE": ("BH/C1, BH, SB, DE", "DE, SB, WIN"),
    "US Chess": ("MMED, SOLK, CUM, OCUM", "USSB, RBT"),
    "SCO": ("SOLK, CUM, OCUM",) * 2,
    "Go": ("SOS, SODOS",) * 2,
    "None": ("", ""),
}
"""For players: each for a Swiss and for a fixed schedule."""
_OTHER_NAMES = {"USCF": "US Chess", "Median Buchholz": "BH/M1", "Points": "None", "PTS": "None"}
"""Points always come first, so a list that starts with them says nothing more."""
_LISTS = {fold_heading(name): lists for name, lists in PRESETS.items()}
_LISTS |= {fold_heading(name): (text, text) for name, text in _OTHER_NAMES.items()}
_TEAM_PRESETS = {"fide": "MPvGP, EDE, EMGSB", "none": ""}

_NAMES = {name: t for t in TIE_BREAKS for name in (t.name, *t.aliases, t.code)}
_BY_KEY = {fold_heading(name): tie_break for name, tie_break in _NAMES.items()}
_ENDINGS = {
    "M": r"m(?:edian)?[ -]?([1-9])|median",
    "L": r"l(?:imit)? ?([-+]?\d\d?)",
    "C": r"c(?:ut)?[ -]?([1-9])|cut|(?<=-)([1-9])",
    "P": r"(?<=[/ -])(?:p|with forfeits)",
    "F": r"(?<=[/ -])f(?:ore)?",
    "R": r"(?<=[/ -])r(?:eversed?)?",
}
_TEAM_ENDINGS = _ENDINGS | {"K": r"(?<=[/ ])k([1-9]\d{0,2})"}
_SLASH = re.compile(r"/|-(?=[cC]\d$)")
_LONGEST_NAME = 80


class ListUse(Enum):
    """What a list of tie-breaks separates."""

    PLAYERS = auto()
    TEAMS = auto()
    LEVEL_MATCH = auto()

    def knows(self, tie_break: TieBreak) -> bool:
        in_match = self is ListUse.LEVEL_MATCH and tie_break.in_match is not None
        return tie_break.for_players or self is ListUse.TEAMS or in_match


class TieBreakList(NamedTuple):
    entries: tuple[ListedTieBreak, ...]
    problems: tuple[str, ...] = ()
    """A sentence or two for each name that could not be read, and is left out."""


def team_tie_breaks(section: Section) -> TieBreakList:
    """Those of a section of team matches."""
    return read_list(team_tie_break_text(section), ListUse.TEAMS)


def team_tie_break_text(section: Section) -> str:
    text = section.settings.typed.get(Settings.tie_breaks.name) or "FIDE"
    return "" if section.features.has_bracket else _TEAM_PRESETS.get(fold_heading(text), text)


def check_tie_breaks(section: Section) -> list[Message]:
    place = Settings.tie_breaks.place_in(section.settings)
    problems = team_tie_breaks(section).problems
    return [fault(f"Tie-breaks: {text}", place, Code.BAD_TIE_BREAK, text) for text in problems]


@lru_cache(maxsize=256)
def read_list(text: str, use: ListUse = ListUse.PLAYERS, *, fixed: bool = False) -> TieBreakList:
    """Codes, names and presets. `fixed` picks a preset's list for a fixed schedule."""

    def read(name: str) -> Iterable[ListedTieBreak]:
        if use is not ListUse.TEAMS and (lists := _LISTS.get(fold_heading(name))):
            return read_list(lists[fixed], use, fixed=fixed).entries
        try:
            return [read_entry(name, use)]
        except ValueError as error:
            if use is not ListUse.TEAMS or _team_tie_break(name):
                raise
            codes = [tie_break.code for tie_break in teams.TIE_BREAKS]
            raise ValueError(f"{error} Teams also have {join_words(codes, most=99)}.") from None

    return read_each(text, read)


def read_each(text: str, read: Callable[[str], Iterable[ListedTieBreak]]) -> TieBreakList:
    """What `read` makes of each name in a list, and the ValueErrors of those it cannot read.

    Names may hold spaces and `and`, so those part them only where nothing else fits.
    """
    found: list[ListedTieBreak] = []
    problems = []
    for part in filter(fold_heading, map(str.strip, re.split(r"(?i)[,;>\n]|\bthen\b", text))):
        errors = []
        # `FIDE Buchholz` is not FIDE's whole list and then Buchholz.
        words = [part] if re.match(r"(?i)fide|uscf", part) else part.split()
        for names in ([part], re.split(r"(?i)\band\b|&", part), words):
            try:
                found += [t for name in filter(fold_heading, names) for t in read(name.strip())]
                break
            except ValueError as error:
                errors.append(str(error))
        else:
            problems.append(errors[0])
    return TieBreakList(tuple(found), tuple(problems))


def read_entry(text: str, use: ListUse = ListUse.PLAYERS) -> ListedTieBreak:
    """One tie-break with its modifiers. Raises ValueError with whole sentences."""
    score, endings = "", _ENDINGS
    if use is ListUse.TEAMS:
        if own := _team_tie_break(text):
            _require_endings(text, own)
            endings = _TEAM_ENDINGS
        elif suffix := re.search(r"(?i):\s*(MP|GP)", text):
            text, score = text.replace(suffix[0], ""), suffix[1].upper()
    rest = " ".join(re.sub(r"[()]", " ", re.sub("[–—−]", "-", text.lower())).split())
    rest = rest[:_LONGEST_NAME]
    found: dict[str, int] = {}
    known = ListUse.PLAYERS if score else use
    while not ((tie_break := _BY_KEY.get(fold_heading(rest))) and known.knows(tie_break)):
        for letter, pattern in endings.items():
            if letter not in found and (ending := re.search(f"(?:{pattern})$", rest)):
                found[letter] = int(next(filter(None, ending.groups()), 1))
                rest = rest[: ending.start()].rstrip("/- ")
                break
        else:
            hint = suggestion(rest, [*(n for n, t in _NAMES.items() if t.for_players), *PRESETS])
            presets = join_words(list(PRESETS), "or")
            hint = hint or f" Type codes such as BH/C1, SB, DE, or one of {presets}."
            raise ValueError(f"'{text}' is not a tie-break.{hint}")
    if not set(found) <= set(tie_break.modifiers) or {"C", "M"} <= set(found):
        examples = {"C": "C1", "M": "M1", "L": "L+1", "K": "K2"}
        forms = [f"{tie_break.code}/{examples.get(m, m)}" for m in tie_break.modifiers]
        choices = join_words([tie_break.code, *forms], "or")
        raise ValueError(f"'{text}' is not a form of {tie_break.name}. Type {choices}.")
    high, flags = found.get("M", 0), ("P" in found, "F" in found, "R" in found)
    numbers = found.get("L", 0), found.get("K", 0)
    return ListedTieBreak(tie_break, Modifiers(found.get("C", high), high, *flags, *numbers, score))


def _team_tie_break(text: str) -> TieBreak | None:
    """The one that only teams have, if the text starts with its name."""
    tie_break = _BY_KEY.get(fold_heading(_SLASH.split(text)[0]))
    return tie_break if tie_break and not tie_break.for_players else None


def _require_endings(text: str, tie_break: TieBreak) -> None:
    """Names the wrong ending, so that EDE/B is not taken for EDEB."""
    for ending in (word.strip().upper() for word in _SLASH.split(text)[1:]):
        if (
            not re.fullmatch(r"C[1-9]|P|F|K[1-9]\d{0,2}", ending)
            or ending[0] not in tie_break.modifiers
        ):
            raise ValueError(f"'{text}' is not a form of {tie_break.code}. Take /{ending} out.")
