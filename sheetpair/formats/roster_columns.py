"""Finding a roster's line of headings, and what each column under it holds."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sheetpair.formats import roster_contents as contents
from sheetpair.formats.tabular import HEADING_LINES
from sheetpair.model import headings
from sheetpair.model.cells import Line, cell_text, column_letters
from sheetpair.model.columns import PLAYER_COLUMNS
from sheetpair.model.heading_words import without_note
from sheetpair.model.headings import (
    AFTER_SURNAME,
    BEFORE_SURNAME,
    FIRST_NAME,
    LAST_NAME,
    SURNAME_FIRST,
    Meaning,
    Precedence,
    meaning_of,
)
from sheetpair.model.messages import Message, SheetPairError, invalid, note, warning
from sheetpair.model.names import plain_words
from sheetpair.model.records import STATUSES
from sheetpair.model.text import fold_heading, join_words, suggestion

OWN, LEFT_OUT, BYE_IN_ROUND = "Own", "Skip", "a bye in that round"
NAME_PARTS = ("Name", FIRST_NAME, LAST_NAME, SURNAME_FIRST)
_OURS = [spec.heading for spec in PLAYER_COLUMNS if spec.heading not in ("ID", "SNo", "Surname")]
SURNAME_PARTS = (BEFORE_SURNAME, LAST_NAME, AFTER_SURNAME)
USES = tuple(dict.fromkeys((*NAME_PARTS, *_OURS, *SURNAME_PARTS, OWN, LEFT_OUT)))
"""What the director may say that a column is."""
_BY_KEY = {fold_heading(ours): ours for ours in _OURS}
_ON_PLAYERS = {fold_heading(spec.heading) for spec in PLAYER_COLUMNS}
_RESULTS = re.compile(r"(tb\d+|\d+(rd)?|r(ou)?n?d?\d+)?")
_SOMEONE_ELSE = "another person's name"
_IDS_FOR_RATINGS = {"FIDE rating": "FIDE ID", "Rating": "National ID"}
_MAY_BE_GRADES = ("year", "yr", "class", "form")
_US_CHESS = re.compile(r"(?i)uscf|us ?chess")
_SAMPLE_ROWS = 300


class RosterColumn(NamedTuple):
    position: int
    heading: str
    use: str
    """One of `USES`, or `BYE_IN_ROUND`. An empty column that is none of ours has no use."""
    example: str = ""
    is_guessed: bool = False
    """Whether only its values say what it is."""
    is_reserve: bool = False
    """Whether it is a further column of ratings, for those who have none in the first."""

    @property
    def label(self) -> str:
        short = self.heading if len(self.heading) <= 40 else f"{self.heading[:38]}…"
        return short or f"column {column_letters(self.position)}"


class ColumnsError(SheetPairError):
    """The list cannot be read until someone says what its columns are."""

    def __init__(self, text: str, address: str, columns: Sequence[RosterColumn] = ()) -> None:
        super().__init__(*invalid(text, address=address).messages)
        self.columns = columns


def read_choices(assignments: Iterable[str]) -> dict[str, str]:
    """From texts such as `Pupil=Name`."""
    chosen = {}
    for assignment in assignments:
        theirs, equals, ours = assignment.rpartition("=")
        if not (equals and theirs.strip()):
            raise invalid(f"'{assignment}' names no column. Write it like \"Pupil=Name\".")
        chosen[theirs.strip()] = ours.strip()
    return chosen


def _use_called(typed: str) -> str:
    uses = {fold_heading(use): use for use in USES} | {"": OWN, "ignore": LEFT_OUT}
    use = uses.get(fold_heading(typed)) or meaning_of(typed).ours
    if use not in USES:
        hint = suggestion(typed, USES) or f" Give {join_words(USES, 'or', len(USES))}."
        raise invalid(f"Players has no column '{typed}' to fill.{hint}")
    return use


def chosen_uses(chosen: Mapping[str, str], titles: Sequence[str]) -> dict[int, str]:
    """By position. A column is named by its heading, its letter or its number."""
    positions = {column_letters(at).lower(): at for at in range(len(titles))}
    positions |= {f"column{letters}": at for letters, at in positions.items()}
    positions |= {str(at + 1): at for at in range(len(titles))}
    for shorten in (without_note, str):
        named = reversed([*enumerate(map(shorten, titles))])
        positions |= {fold_heading(title) or title: at for at, title in named if title}
    uses: dict[int, str] = {}
    for theirs, ours in chosen.items():
        if (position := positions.get(fold_heading(theirs) or theirs)) is None:
            hint = suggestion(theirs, filter(None, titles)) or " Give its heading or its letter."
            raise invalid(f"The list has no column '{theirs}'.{hint}")
        use = _use_called(ours)
        if use not in (OWN, LEFT_OUT) and use in uses.values() and uses.get(position) != use:
            raise invalid(f"Two columns are given as {use}. Choose one of them.")
        uses[position] = use
    return uses


def _meaning(heading: str) -> Meaning:
    found = meaning_of(heading)
    ours = _BY_KEY.get(fold_heading(heading if found.ours else without_note(heading)))
    return Meaning(ours) if ours and not found.ours else found


def is_heading(text: str) -> bool:
    found = _meaning(text)
    return found.is_certain and found.ours in USES


def find_header(lines: Sequence[Line], chosen: Mapping[str, str] = {}) -> Line | None:
    """The line among the first that names most columns."""
    given = {fold_heading(theirs) for theirs in chosen if len(theirs) > 2}
    best, most = None, 0.0
    for line in lines[:HEADING_LINES]:
        texts = [text for text in map(cell_text, line.cells) if text]
        keys = {*map(fold_heading, texts)}
        meanings = [*map(_meaning, texts)]
        named = {m.ours for m in meanings if m.is_certain and m.ours in USES} | (keys & given)
        # Words such as Timestamp, Pts and White head columns too, though none of ours.
        hints = sum(
            bool(found.ours or headings.is_not_the_players(text)) and not is_heading(text)
            for text, found in zip(texts, meanings, strict=True)
            if "@" not in text
        )
        # On a line with a rating, a lone Student or Last is a tag or a name.
        is_rated = "name" not in keys and any(len(k) > 2 and k.isdecimal() for k in keys)
        # Christian or Adi alone is a player.
        is_worded = "Name" in named or any("name" in key for key in keys)
        has_names = bool(named & {*NAME_PARTS}) and is_worded
        is_on_top = line is lines[0] and len(line.cells) > 1
        is_likely = (named and (has_names or is_on_top or hints)) or 2 * hints > len(texts) > 1
        score = len(named) + min(hints, 3) / 4
        if score > most and (len(named) > 1 or (is_likely and not is_rated)):
            best, most = line, score
    return best


def values_under(rows: Sequence[Line], position: int) -> list[str]:
    """The first of a column's filled cells."""
    texts = (cell_text(row.cells[position]) for row in rows if position < len(row.cells))
    return [text for text, _ in zip(filter(None, texts), range(_SAMPLE_ROWS), strict=False)]


def headed_columns(
    header: Line, rows: Sequence[Line], chosen: Mapping[str, str] = {}
) -> list[RosterColumn]:
    titles = [cell_text(cell) for cell in header.cells]
    values = [values_under(rows, at) for at in range(len(titles))]
    meanings = [*map(_borne_out, titles, values)]
    uses = chosen_uses(chosen, titles)
    if {*uses.values()} & {"Name", SURNAME_FIRST}:
        meanings = [Meaning() if m.ours in NAME_PARTS else m for m in meanings]
    for at in _other_peoples_names(titles, values, meanings):
        meanings[at] = Meaning(_SOMEONE_ELSE)

    # Rating wins over Elo, and Elo over Level, wherever each stands.
    def precedence(at: int) -> tuple[bool, bool, Precedence]:
        is_ours = fold_heading(titles[at]) == fold_heading(meanings[at].ours) != "name"
        return not is_ours, not meanings[at].is_certain, meanings[at].precedence

    for at in sorted(range(len(titles)), key=precedence):
        ours = meanings[at].ours
        is_free = ours == BYE_IN_ROUND or (ours in USES and ours not in uses.values())
        if is_free and (values[at] or ours == "Name"):
            uses.setdefault(at, ours)
    if LAST_NAME not in uses.values():
        uses = {at: use for at, use in uses.items() if use not in SURNAME_PARTS}
    guessed = dict(_guesses(titles, values, meanings, uses))
    columns = []
    for at, title in enumerate(titles):
        is_result = meanings[at].ours in headings.OF_ANOTHER_EVENT
        is_text = not title and contents.looks_like(LAST_NAME, values[at])
        is_spare = is_result or (_RESULTS.fullmatch(fold_heading(title)) and not is_text)
        use = (
            uses.get(at) or guessed.get(at) or ((LEFT_OUT if is_spare else OWN) * bool(values[at]))
        )
        is_reserve = meanings[at].ours == "Rating" and use == OWN and at not in uses
        example = "".join(values[at][:1])
        columns.append(RosterColumn(at, title, use, example, at in guessed, is_reserve))
    return columns


def _other_peoples_names(
    titles: Sequence[str], values: Sequence[Sequence[str]], meanings: Sequence[Meaning]
) -> list[int]:
    """A form takes the name of whoever fills it in, and then asks for the child's."""
    names = [at for at, meaning in enumerate(meanings) if meaning.ours in NAME_PARTS and values[at]]
    said = [at for at in names if headings.is_the_players(titles[at])]
    is_whole = {meanings[at].ours for at in said} >= {FIRST_NAME, LAST_NAME} or any(
        meanings[at].ours in ("Name", SURNAME_FIRST) and contents.looks_like("Name", values[at])
        for at in said
    )
    if is_whole:
        words = {word for at in said for value in values[at] for word in plain_words(value)}
        others = [at for at in names if at not in said]
        is_same = all(contents.most(values[at], _is_among(words)) for at in others)
        return [] if is_same else others
    # Of two with one heading, the player's is the one before the grade or the rating.
    details = [at for at, m in enumerate(meanings) if m.ours in ("Grade", "Rating", "Born")]
    before = [at for at in names if at < min(details, default=0)]
    return [at for at in before if titles[at] in (titles[later] for later in before if later > at)]


def _is_among(words: set[str]) -> contents.Test:
    return lambda name: {*plain_words(name)} <= words


def _borne_out(heading: str, values: Sequence[str]) -> Meaning:
    """What the heading says, unless the values say otherwise."""
    found = _meaning(heading)
    ours = found.ours
    if other := _by_values(heading, found, values):
        return Meaning(other, Precedence.SECOND_BEST)
    if ours == "Status":
        is_ours = {*map(fold_heading, values)} & {*map(fold_heading, STATUSES), "wd"}
        return found if is_ours else Meaning()
    if ours not in USES:
        return found
    is_belied = contents.cannot_be(ours, values) and fold_heading(heading) != "name"
    if is_belied or not (found.is_certain or contents.looks_like(ours, values)):
        return Meaning()
    return found


def _by_values(heading: str, found: Meaning, values: Sequence[str]) -> str:
    """What a heading of several meanings stands for here, if not for its usual one."""
    ours = found.ours
    if headings.holds_go_ranks(heading, values):
        return "Rating"
    if fold_heading(heading) in _MAY_BE_GRADES and contents.looks_like("Grade", values):
        return "Grade"
    if not heading and any(contents.title_of(value) for value in values):
        return "Title" if contents.most(values, lambda value: len(value) < 5) else ""
    if ours in ("Grade", headings.PLACE) and contents.guess(values) == "Rating":
        # No list starts with 100th place.
        return "" if "1" in values else "Rating"
    if ours in ("National ID", "Rating", headings.SOME_ID) and contents.guess(values) == "NWSRS ID":
        return "NWSRS ID"
    if ours in _IDS_FOR_RATINGS and contents.most(values, lambda v: len(v) > 4 and v.isdecimal()):
        return _IDS_FOR_RATINGS[ours] if fold_heading(heading) != fold_heading(ours) else ""
    if fold_heading(heading) == "uscf" and contents.looks_like("Rating", values):
        return "Rating"
    if ours == headings.SOME_ID and contents.most(values, contents.is_us_chess_id):
        return "National ID"
    is_ticked = contents.most(values, lambda v: contents.is_yes_or_no(v) or v in "xX✓")
    if ours == "Byes" and is_ticked and len(re.findall(r"\d+", heading)) == 1:
        return BYE_IN_ROUND
    # "Do you need a bye?" is mostly answered No, and by some with a round.
    return ours if ours == "Byes" and any(map(contents.is_asking_off, values)) else ""


def _guesses(
    titles: Sequence[str],
    values: Sequence[Sequence[str]],
    meanings: Sequence[Meaning],
    uses: Mapping[int, str],
) -> Iterator[tuple[int, str]]:
    """Columns whose headings say nothing, for what no other column gives."""
    taken = {*uses.values()}
    unknown = [
        at
        for at, title in enumerate(titles)
        if not (at in uses or meanings[at].ours or headings.is_not_the_players(title))
        and not (title and _RESULTS.fullmatch(fold_heading(title)))
    ]
    # A shop sells a ticket for each section.
    for at in (at for at in range(len(titles)) if at not in uses and not meanings[at].ours):
        if "Section" not in taken and contents.most(values[at], contents.is_section):
            taken.add("Section")
            yield at, "Section"
    is_american = any(_US_CHESS.search(title) for title in titles)
    for at in unknown:
        ours = contents.guess(values[at])
        is_id = contents.most(values[at], contents.is_us_chess_id)
        if is_american and is_id and not headings.is_the_players(titles[at]):
            ours = "National ID"
        # One heading, merged over the two parts of the name.
        is_split = uses.get(at - 1) == "Name" and not contents.looks_like("Name", values[at - 1])
        if is_split and not (titles[at] or ours) and contents.looks_like(LAST_NAME, values[at]):
            ours = LAST_NAME
        if ours and ours not in taken and not (ours == "Rating" and "FIDE rating" in taken):
            taken.add(ours)
            yield at, ours
    # Names alone do not make a table of players: it may be one of authors, or of towns.
    if not taken & {*NAME_PARTS} and taken & {"Rating", "FIDE rating", "Grade", "National ID"}:
        for at in unknown:
            is_varied = 2 * len({*values[at]}) > len(values[at])
            if is_varied and contents.looks_like("Name", values[at]):
                yield at, "Name"
                return


def own_headings(columns: Sequence[RosterColumn]) -> dict[int, str]:
    """The headings under which the user's own columns are kept, by position."""
    own, taken = {}, set()
    for column in (column for column in columns if column.use == OWN):
        name = column.heading or column.label.capitalize()
        name = f"Roster {name}" if fold_heading(name) in _ON_PLAYERS else name
        own[column.position] = (
            f"{name} {column.position + 1}" if fold_heading(name) in taken else name
        )
        taken.add(fold_heading(name))
    return own


def account_of(columns: Sequence[RosterColumn]) -> list[Message]:
    """What each column was taken for."""
    read = [
        c.use if fold_heading(c.heading) == fold_heading(c.use) else f"{c.label} → {c.use}"
        for c in columns
        if c.use not in ("", OWN, LEFT_OUT)
    ]
    messages = [note(f"Read: {'; '.join(read)}.")]
    for use, lead in ((OWN, "Kept as your own"), (LEFT_OUT, "Left out")):
        if labels := [column.label for column in columns if column.use == use]:
            messages.append(note(f"{lead}: {'; '.join(labels).rstrip('.?')}."))
    own = {column.heading for column in columns if column.use == OWN}
    for c in columns:
        if c.is_guessed and c.heading:
            text = f"'{c.label}' was taken for {c.use} by its values alone, such as {c.example}."
            messages.append(warning(text))
        elif c.heading and c.heading in own and c.use in USES and c.use not in (OWN, LEFT_OUT):
            text = f"Two columns are headed '{c.label}'. The one with {c.example} was read."
            messages.append(warning(text))
    return messages
