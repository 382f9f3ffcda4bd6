"""Reading and checking the Prize list sheet."""

import re
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, TypeVar

from sheetpair.engine.prizes.category import Category, read_category
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Code, Message, Place, SheetPairError, invalid, warning
from sheetpair.model.money import Money, read_money
from sheetpair.model.parsing import read_number, without_zero_decimals
from sheetpair.model.records import PRIZE_LIST, ListRow
from sheetpair.model.settings.declare import switch, whole
from sheetpair.model.text import fold_heading, fold_name, join_words, suggestion

T = TypeVar("T")
MOST_PLACES = 200
_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_ORDINAL = rf"\d{{1,3}}(?:st|nd|rd|th|\.)|{'|'.join(_WORDS)}"
_TO = " ?(?:-|–|to) ?"
_PLACES = re.compile(rf"({_ORDINAL}|\d{{1,3}})(?:{_TO}({_ORDINAL}|\d{{1,3}}))?")
# In a name a bare number is an age, a grade or a rating. So is the ordinal of `3rd grade`, unless
# the grades follow, as in `2nd grade K-3`.
_GRADE = rf" grade(?!s? (?:k|\d\d?)(?:{_TO}\d\d?)?(?![^ ,])(?!{_TO}))"
_PLACE_IN_NAME = re.compile(
    rf"(?<![^ ,])(?:((?:(?:{_ORDINAL}|\d\d?){_TO})?(?:{_ORDINAL}))(?!{_GRADE})"
    r"|best|top(?: (\d\d?))?)(?![^ ,])"
)
_KEEPSAKE = re.compile(r"(?i)(?:\w+ )?(?:medal(?:lion)?|ribbon|certificate|pin|rosette)s?")


class Prize(NamedTuple):
    name: str
    category: Category
    place: int
    """Within its category. 0 until the list has been put in order."""
    cents: int = 0
    currency: str = ""
    award: str = ""
    guaranteed: bool = False
    fees: Fraction | None = None
    """The multiple of the entry fee, where it is one."""
    everywhere: bool = False
    priority: int = 0
    """The director's, or 0."""

    @property
    def seniority(self) -> tuple[bool, int, bool]:
        """Lower is the award to take: by Priority, and then anything before a medal."""
        return not self.priority, self.priority, bool(_KEEPSAKE.fullmatch(self.award))


def _ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"


def prizes_of(section: Section) -> list[Prize]:
    """The section's prizes, most senior first, whatever the order of the rows."""
    by_category = defaultdict(list)
    for row in section.list_rows(PRIZE_LIST):
        try:
            for prize in _read(row, section):
                by_category[prize.category].append(prize)
        except SheetPairError:
            continue  # `check_prizes` names the cell.
    prizes = []
    for category in sorted(by_category, key=lambda c: (c.for_teams, c.precedence)):
        prizes += _numbered(by_category[category])
    return prizes


def _numbered(prizes: list[Prize]) -> list[Prize]:
    """Those with no place take the free ones, largest first. Two rows for a place are one prize."""
    by_place: dict[int, Prize] = {}
    for prize in sorted(
        prizes, key=lambda p: (not p.place, p.everywhere, -p.cents, p.name, p.award)
    ):
        free = (place for place in range(1, len(prizes) + 2) if place not in by_place)
        place = prize.place or next(free)
        if same := by_place.get(place):
            by_place[place] = _joined(same, prize)
        else:
            by_place[place] = prize._replace(place=place)
    return [by_place[place] for place in sorted(by_place)]


def _joined(prize: Prize, other: Prize) -> Prize:
    """A section's own amount or award replaces the one that is listed for every section."""
    priority = prize.priority or other.priority
    if other.everywhere and not prize.everywhere:
        cash = prize if prize.cents else other
        return cash._replace(
            name=prize.name, award=prize.award or other.award, everywhere=False, priority=priority
        )
    award = " and ".join(dict.fromkeys(filter(None, (prize.award, other.award))))
    fees = None if other.cents else prize.fees
    return prize._replace(
        cents=prize.cents + other.cents, award=award, fees=fees, priority=priority
    )


def _cell(row: ListRow, column: str, read: Callable[[str], T], from_name: str | None = None) -> T:
    """`from_name` is the part of the Prize cell that stands in for this one if it is blank."""
    text = row.get(column)
    if not text and from_name is not None:
        column, text = "Prize", from_name
    try:
        return read(text)
    except ValueError as error:
        raise invalid(f"'{row.get(column)}' {error}", row.place(column)) from None


def _read(row: ListRow, section: Section) -> list[Prize]:
    name = row.get("Prize")
    named_places, named_category = _split_name(name)
    category = _cell(row, "For", read_category, from_name=named_category)
    places = _cell(row, "Place", _places, from_name=named_places)
    if section.features.pairs_teams and not category.clauses:
        category = Category(for_teams=True)
    if category.board > (section.settings.team_boards if section.features.pairs_teams else 0):
        raise invalid(
            f"No team match has a board {category.board}. Correct the board, or Team boards on "
            "Settings.",
            row.place("For" if row.get("For") else "Prize"),
        )
    money, fees = _cell(row, "Amount", lambda text: _amount(text, section.settings.entry_fee))
    award = _award(row.get("Award")) or ("" if row.get("Amount") else "Trophy")
    guaranteed = _cell(row, "Guaranteed", lambda text: switch(text or "No"))
    priority = _cell(row, "Priority", whole(1, 999))
    title = name or row.get("For") or "Place"
    return [
        Prize(
            title if name and len(places) == 1 else f"{title} ({_ordinal(place or 1)})",
            category, place, *money, award, guaranteed, fees, not row.get("Section"), priority,
        )
        for place in places
    ]  # fmt: skip


def _split_name(name: str) -> tuple[str, str]:
    """`2nd place U1600` is `2nd` and `u1600`."""
    plain = fold_name(re.sub(r"(?i)\b(?:place|prize|trophy|medal)s?\b|[():]", " ", name))
    if not _PLACE_IN_NAME.search(plain):
        plain = re.sub(r"\brunner[- ]?up\b", "2nd", re.sub(r"\b(champion|winner)\b", "1st", plain))
    found = _PLACE_IN_NAME.search(plain)
    if not found:
        return "", plain
    return found[1] or f"1-{found[2] or 1}", f"{plain[: found.start()]} {plain[found.end() :]}"


def _places(text: str) -> range:
    if not text:
        return range(1)
    found = _PLACES.fullmatch(without_zero_decimals(text).lower())
    ends = [
        _WORDS.index(end) + 1 if end in _WORDS else int(re.sub(r"\D", "", end))
        for end in (found.groups() if found else ())
        if end
    ]
    if not ends or not 1 <= ends[0] <= ends[-1] <= MOST_PLACES:
        raise ValueError(f"is not a place. Type 1 to {MOST_PLACES}, or a range such as 4 to 10.")
    return range(ends[0], ends[-1] + 1)


def _amount(text: str, fee: int) -> tuple[Money, Fraction | None]:
    multiple = re.fullmatch(
        r"(?i)([\d.,½/]{1,7}) ?[x×](?: ?(?:ef|entry(?: fee)?))?|[x×] ?([\d.,½/]{1,7})", text
    )
    if multiple:
        if not fee:
            raise ValueError("is a multiple of the entry fee. Fill in Entry fee on Settings.")
        times = read_number(multiple[1] or multiple[2])
        return Money(int(times * fee + Fraction(1, 2))), times
    if text and not re.search(r"\d", text):
        raise ValueError("is not an amount. Type one like 200 or 3x; a trophy goes under Award.")
    return read_money(text or "0"), None


def _award(text: str) -> str:
    return {"yes": "Trophy", "y": "Trophy", "x": "Trophy", "no": "", "n": ""}.get(
        fold_heading(text), text
    )


def check_prizes(event: Event) -> list[Message]:
    """The rows that cannot be read. They are warnings, so that they never stop a pairing."""
    messages = []
    names = [section.name for section in event.sections]
    for row in event.list_rows(PRIZE_LIST) if names else ():
        wanted = row.get("Section")
        sections = [s for s in event.sections if row.is_for(s.name)]
        if not sections:
            hint = suggestion(wanted, names) or " Name one, or leave it blank for all."
            text = f"There is no section '{wanted}', so nobody can win this prize.{hint}"
            messages.append(warning(text, row.place("Section"), Code.UNKNOWN_NAME))
        for section in sections:
            try:
                _read(row, section)
            except SheetPairError as error:
                messages += [
                    warning(f"{m.text} The prize is left out.", m.place, Code.BAD_CELL)
                    for m in error.messages
                ]
                break
    return [*messages, *_without_priority(event), *_cash_out_of_place(event)]


def _cash_out_of_place(event: Event) -> list[Message]:
    """Cash goes down the scores (32B), whatever place its row names."""
    for section in event.sections:
        for above, prize in pairwise(prizes_of(section)):
            is_rival = above.category == prize.category and not prize.category.is_extra
            if is_rival and prize.cents and not above.cents:
                text = (
                    f"{prize.name} has an Amount and {above.name} has none, so the money goes to "
                    "a higher place. To keep it with its place, type it under Award."
                )
                return [warning(text, Place(PRIZE_LIST, 0, "Amount"), Code.BLANK_CELL)]
    return []


def _without_priority(event: Event) -> list[Message]:
    """Numbering only the medals would put them ahead of every trophy."""
    for section in event.sections:
        rivals = [p for p in prizes_of(section) if p.award and not p.category.is_extra]
        rivals = [
            prize for prize in rivals if not (prize.category.for_teams or prize.category.board)
        ]
        blank = [prize.name for prize in rivals if not prize.priority]
        if blank and len(blank) < len(rivals):
            text = (
                f"Some awards have a Priority, and so go ahead of {join_words(blank, most=3)}. "
                "Give every award one."
            )
            return [warning(text, Place(PRIZE_LIST, 0, "Priority"), Code.BLANK_CELL)]
    return []
