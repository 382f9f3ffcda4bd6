"""Lists that are laid out for the eye, brought to one line of headings and a player a line."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import count, pairwise, zip_longest

from sheetpair.formats import roster_contents as contents
from sheetpair.formats.roster_columns import NAME_PARTS, RosterColumn, is_heading, values_under
from sheetpair.formats.tabular import HEADING_LINES
from sheetpair.model.cells import Line, cell_text
from sheetpair.model.headings import LAST_NAME, is_the_players, meaning_of
from sheetpair.model.messages import Message, invalid, note, warning
from sheetpair.model.text import fold_heading, join_words

_GAPS = (re.compile(r" {2,}"), re.compile(r" [-–—] "))
_NAME = r"(?:\d+[.)]? |[-*•] )?(?P<name>[^\d()]{3,100}?)"
_FIGURES = re.compile(rf"(?i){_NAME}(?P<rest>(?: (?:\d+|k|unr|unrated)){{2,4}})")
"""`Ann Lee 31234567 1812`"""
_ASIDE = re.compile(
    rf"(?i){_NAME}(?: [-–—] | \()"
    r"(?P<rest>k|(?:\d\d?(?:st|nd|rd|th))(?: grade)?|grade \d\d?"
    r"|[^()]+ (?:elementary|middle|school))\)?"
)
"""`Ann Lee (3rd grade)`"""
_SUBHEADINGS = {
    "Grade": re.compile(r"(?i)((?:grade|year) \d\d?|\d\d?(?:st|nd|rd|th) grade|kindergarten)"),
    "Section": re.compile(
        r"(?i)(?:section|division):? (.{1,30})|(.{1,30}) (?:section|division)"
        r"|(open|reserve|championship|premier|novice|(?:u|under) ?-?\d+"
        r"|(?:grades )?[k1-9]-[1-9]\d?)"
    ),
    "Team": re.compile(
        r"(?i)(?:school|team|club): (.{1,60})|(.{1,50} (?:elementary|school|academy|middle|club))"
    ),
}
_OTHER_PEOPLE = re.compile(r"(?i)(chaperones|coaches|volunteers|adults|parents|wait(ing)? ?list):?")
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth")
_ORDINAL = re.compile(rf"(?i)#?\b([1-9])(?:st|nd|rd|th)?\b|\b({'|'.join(_ORDINALS)})\b")
_BOARD = re.compile(r"(?i)\b(?:board|bd)\b\.?")
_IN_COMMON = ("", "Team", "Section", "State", "Federation", LAST_NAME)
"""What those on one line share, if the line gives it only once."""


def _texts(line: Line) -> list[str]:
    return [cell_text(cell) for cell in line.cells]


def with_tabs(text: str) -> str:
    """Text whose columns are set apart by runs of spaces or by dashes, with tabs in their place."""
    lines = [line.strip() for line in text.splitlines()]
    filled = [line for line in lines if line]
    if any(mark in text for mark in '\t;|"') or any(line.count(",") > 1 for line in filled):
        return text
    if any(sum(map(is_heading, line.split(","))) > 1 for line in filled[:HEADING_LINES]):
        return text
    for gap in _GAPS:
        has_columns = [line for line in filled if len(gap.findall(line)) > 1]
        if len(has_columns) > 1 and 3 * len(has_columns) > len(filled):
            cut = _under_headings(text.splitlines()) if gap is _GAPS[0] else None
            return "\n".join(cut or (gap.sub("\t", line) for line in lines))
    for pattern in (_FIGURES, _ASIDE):
        found = [pattern.fullmatch(line) for line in lines]
        if 2 * len({parts["name"] for parts in found if parts}) > len(filled):
            return "\n".join(
                _cut(parts) if parts else line for parts, line in zip(found, lines, strict=True)
            )
    return text


def _cut(parts: re.Match[str]) -> str:
    figures = parts["rest"].split() if parts.re is _FIGURES else [parts["rest"]]
    return "\t".join([parts["name"], *figures])


def _under_headings(lines: Sequence[str]) -> list[str] | None:
    """Each value goes to the heading that it stands under, so that a blank one shifts nothing."""
    pieces = [list(re.finditer(r"\S+(?: \S+)*", line)) for line in lines]
    header = next((row for row in pieces if sum(is_heading(m[0]) for m in row) > 1), None)
    if header is None:
        return None
    cut = []
    for row in pieces:
        cells = [""] * len(header)
        for at, piece in enumerate(row):
            overlaps = [min(h.end(), piece.end()) - max(h.start(), piece.start()) for h in header]
            place = at if len(row) == len(header) else overlaps.index(max(overlaps))
            cells[place] = f"{cells[place]} {piece[0]}".strip()
        cut.append("\t".join(cells))
    return cut


def one_a_line(lines: Sequence[Line]) -> Sequence[Line]:
    """`Ann Lee, Bob Ray, Cy Young` is three players."""
    names = [text for text in _texts(lines[0]) if text] if len(lines) == 1 else []
    if len(names) > 2 and all(contents.is_full_name(n) and not is_heading(n) for n in names):
        return [Line(lines[0].number, [name]) for name in names]
    return lines


def without_subheadings(
    lines: Sequence[Line],
) -> tuple[list[Line], dict[int, dict[str, str]], list[Message]]:
    """The other lines, and by line the section, grade or team under which each stands."""
    found: dict[int, tuple[str, str]] = {}
    for line in lines:
        text, *others = [text for text in _texts(line) if text] or [""]
        for use, pattern in () if others else _SUBHEADINGS.items():
            if said := pattern.fullmatch(text.removesuffix(":")):
                found.setdefault(line.number, (use, said[said.lastindex or 0]))
    # One alone may be the list's title, and a run of them is a list of teams.
    leading = [found.get(a.number) for a, b in pairwise(lines) if b.number not in found]
    kinds = Counter(use for use, _ in filter(None, leading))
    found = {number: said for number, said in found.items() if kinds[said[0]] > 1}
    under: dict[int, dict[str, str]] = {}
    current: dict[str, str] = {}
    for line in lines if found else ():
        current = current | dict([found[line.number]]) if line.number in found else current
        under[line.number] = current
    told = [
        note(f"{use} is read from the lines between the players: {join_words(values)}.")
        for use in _SUBHEADINGS
        if (values := [*dict.fromkeys(value for its, value in found.values() if its == use)])
    ]
    return [line for line in lines if line.number not in found], under, told


def as_one_table(header: Line, lines: Sequence[Line]) -> tuple[Line, list[Line], list[Message]]:
    """The lines under the headings. A further table of players may have its columns in another
    order, and one of other people is left out."""
    titles = _texts(_with_upper_headings(header, lines))
    rows, told = [], []
    for line in (line for line in lines if line.number < header.number):
        words = [text for text in _texts(line) if text]
        has_figure = any(contents.is_rating(text) or contents.is_grade(text) for text in words)
        if has_figure and (name := next(filter(contents.is_full_name, words), "")):
            told.append(warning(f"'{name}' stands above the headings and was left out."))
    places: list[int] | None = [*range(len(titles))]
    for line in (line for line in lines if line.number > header.number):
        texts = _texts(line)
        words = [text for text in texts if text]
        if not any(char.isdigit() for text in words for char in text) or line.cells == header.cells:
            ours = {meaning_of(text).ours for text in words if is_heading(text)}
            if line.cells == header.cells or (len(ours) > 1 and ours & {*NAME_PARTS}):
                same = line.cells == header.cells
                places = [*range(len(texts))] if same else [_place(t, titles) for t in texts]
                continue
            if words and _OTHER_PEOPLE.fullmatch(words[0]):
                places = None
                told.append(warning(f"Those under '{words[0]}' were left out."))
        if places == [*range(len(places or ()))]:
            rows.append(line)
        elif places:
            cells = dict(zip(places, line.cells, strict=False))
            rows.append(Line(line.number, [cells.get(at, "") for at in range(len(titles))]))
    return Line(header.number, titles), rows, told


def _place(heading: str, titles: list[str]) -> int:
    """Of the column that means the same, which is added if there is none."""
    if heading in titles:
        return titles.index(heading)
    for at, title in enumerate(titles):
        if is_heading(title) and meaning_of(title).ours == meaning_of(heading).ours:
            return at
    titles.append(heading)
    return len(titles) - 1


def without_pairs(header: Line, rows: Sequence[Line]) -> tuple[Line, list[Line]]:
    """A column such as `School / Grade` that holds `Oak / 3`, as two."""
    titles, rows = _texts(header), list(rows)
    for at, title in reversed([*enumerate(titles)]):
        parts = [part.strip() for part in title.split("/")]
        is_pair = len(parts) == len({meaning_of(part).ours for part in parts} - {""}) == 2
        if is_pair and contents.most(values_under(rows, at), lambda text: text.count("/") == 1):
            titles[at : at + 1] = parts
            for n, row in enumerate(rows):
                halves = "".join(values_under([row], at)).partition("/")[::2]
                if at < len(row.cells):
                    rows[n] = Line(row.number, [*row.cells[:at], *halves, *row.cells[at + 1 :]])
    return Line(header.number, titles), rows


def _with_upper_headings(header: Line, lines: Sequence[Line]) -> Line:
    """Of two lines of headings, the upper fills the gaps in the lower and says whose each is."""
    upper = next((_texts(line) for line in lines if line.number == header.number - 1), [])
    if sum(map(bool, upper)) < 2 or not any(map(is_heading, upper)):
        return header
    titles, over = [], ""
    for above, title in zip_longest(upper, _texts(header), fillvalue=""):
        over = above or over
        both = f"{over} {title}"
        titles.append(both.strip() if title and meaning_of(both).is_certain else title or above)
    return Line(header.number, titles)


def unstacked(
    header: Line, rows: Sequence[Line], chosen: Mapping[str, str]
) -> tuple[Line, list[Line], list[Message]]:
    """A line for each player, where lists stand side by side or a form asks for Child 1, Child 2
    or Board 1, Board 2."""
    titles = _texts(header)
    places: dict[str, dict[int, int]] = defaultdict(dict)
    plain: dict[str, str] = {}
    for at, title in enumerate(titles):
        number, heading = _numbered(title)
        meaning = meaning_of(heading)
        key = meaning.ours if is_heading(heading) else fold_heading(heading) or str(at)
        is_repeat = key in plain and (number or fold_heading(heading) == fold_heading(plain[key]))
        key = key if is_repeat or key not in plain else str(at)
        plain.setdefault(key, heading if number else title)
        places[key][next(n for n in count(number or 1) if n not in places[key])] = at
    repeated = {key for key, its in places.items() if len(its) > 1}
    names = [at for key in repeated & {*NAME_PARTS} for at in places[key].values()]
    is_numbered = any(_numbered(titles[at])[0] for at in names)
    has_details = any(is_heading(plain[key]) for key in repeated - {*NAME_PARTS})
    is_overruled = {*map(fold_heading, chosen)} & {fold_heading(titles[at]) for at in names}
    if not names or not (is_numbered or has_details) or is_overruled:
        return header, list(rows), []
    if any(meaning_of(title).ours == "Result" for title in titles):
        raise invalid("This is no list of players: each line is a game. Give the list of entries.")

    def position(key: str, number: int) -> int:
        is_shared = key not in repeated and meaning_of(plain[key]).ours in _IN_COMMON
        return places[key].get(min(places[key]) if is_shared else number, -1)

    has_boards = any(_BOARD.search(titles[at]) for at in names)
    numbers = sorted({n for key in repeated & {*NAME_PARTS} for n in places[key]})
    blocks = {n: [position(key, n) for key in places] for n in numbers}
    lines = []
    for row in rows:
        for number, block in blocks.items():
            if any(values_under([row], at) for at in block if at in names):
                cells = [row.cells[at] if 0 <= at < len(row.cells) else "" for at in block]
                lines.append(Line(row.number, [*cells, *[str(number)] * has_boards]))
    told = note(f"A line has up to {len(blocks)} players, and each of them was read.")
    return Line(header.number, [*plain.values(), *["Board order"] * has_boards]), lines, [told]


def _numbered(title: str) -> tuple[int, str]:
    """`Child 2 grade` as 2 and `Child grade`. A second surname or a bye in round 2 is no one's."""
    found = _ORDINAL.search(title)
    rest = " ".join(_BOARD.sub("Player", _ORDINAL.sub("", title)).split())
    ours = meaning_of(rest).ours
    if not found or ours == "Byes" or not (is_the_players(rest) or (found[1] and ours)):
        return 0, title
    if meaning_of(title).is_certain and meaning_of(title).ours:
        return 0, title
    return int(found[1] or _ORDINALS.index(found[2].lower()) + 2), rest


def filled_down(
    rows: Sequence[Line], columns: Sequence[RosterColumn]
) -> tuple[list[Line], list[Message]]:
    """A team or a section that stands once, before its first player, as in merged cells."""
    rows, told = list(rows), []
    names = min((c.position for c in columns if c.use in NAME_PARTS), default=0)
    for column in (c for c in columns[:names] if c.use in ("Team", "Section")):
        at = column.position
        values = ["".join(values_under([row], at)) for row in rows]
        given = [*filter(None, values)]
        is_lone = any(a and b for a, b in pairwise([*values, "end"]))
        if not any(values[:1]) or is_lone or len({*given}) < len(given):
            continue
        current = ""
        for n, (row, value) in enumerate(zip(rows, values, strict=True)):
            current = value or current
            if values_under([row], names):
                rows[n] = Line(row.number, [*row.cells[:at], current, *row.cells[at + 1 :]])
        told.append(warning(f"Where '{column.label}' is empty, the one above it was taken."))
    return rows, told
