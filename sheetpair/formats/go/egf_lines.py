"""The lines of an EGF table: its tags, and each player's name, scores and results."""

import re
from collections import Counter
from contextlib import suppress
from itertools import dropwhile, groupby
from typing import NamedTuple

from sheetpair.formats.go.draft import clean
from sheetpair.formats.imported import require_few_lines
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.messages import invalid
from sheetpair.model.parsing import read_number
from sheetpair.model.points import POINT
from sheetpair.model.text import pluralise

_TAG = re.compile(r" ?; ?([A-Z]{2}) ?\[(.*)\]")
_PLACE = re.compile(r"\(?([0-9]{1,5})[.)]?")
_RANK = re.compile(r"(?i)[0-9]{1,2}(?:[kdp]|kyu|dan|pro)")
_COUNTRY = re.compile(r"(?i)[a-z]{2,3}|--|\?\?")
_RESULT = re.compile(r"(?i)([0-9]{1,5})([-+=?])(!?)/?([wb]?)([0-9]{0,2})(!?)|--?|\?|free")
_SPACED_RANK = re.compile(r"(?i)(?<= )([0-9]{1,2}) (kyu|dan|pro)(?= )")
_MAY_BE_A_SCORE = re.compile(r"[0-9]+=|--?|\?")
"""Some programs write a score of 26½ as `26=`, and a blank one as a mark."""
_PLAIN_MARKS = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_LONGEST_LINE = 20 * MAX_ROUNDS


class Entry(NamedTuple):
    """One round of a line."""

    opponent: int = 0
    sign: str = "-"
    colour: str = ""
    stones: int | None = None
    by_default: bool = False


class EgfLine(NamedTuple):
    address: str
    place: int
    """0 where it is blank, and so shared with the line above."""
    names: list[str]
    rank: str
    country: str
    club: str
    pin: str
    scores: list[int | None]
    entries: list[Entry]


class _Cut(NamedTuple):
    line: EgfLine
    before: list[str]
    results: list[str]
    after: list[str]


def read_lines(text: str) -> tuple[dict[str, str], list[EgfLine], list[str]]:
    """The tags, the players' lines, and the addresses of other text."""
    require_few_lines(text)
    tags: dict[str, str] = {}
    cuts: list[_Cut] = []
    others = []
    for index, written in enumerate(text.splitlines(), 1):
        line, address = " ".join(written.split()), f"line {index}"
        if len(line) > _LONGEST_LINE:
            raise invalid(f"The line is too long for {MAX_ROUNDS} rounds.", address=address)
        if tag := _TAG.match(line):
            if cuts and tag[1] == "EV" and "EV" in tags:
                raise invalid("A second event starts. Give each its own file.", address=address)
            tags.setdefault(tag[1], tag[2].strip())
        elif cut := _cut(line.partition(";")[0], address):
            cuts.append(cut)
        elif line.partition(";")[0].strip():
            others.append(address)
    return tags, _aligned(cuts), others


def _cut(text: str, address: str) -> _Cut | None:
    text, _, pin = text.translate(_PLAIN_MARKS).partition("|")
    words = _SPACED_RANK.sub(r"\1\2", text).split()
    place = _PLACE.fullmatch(words[0]) if words else None
    words = words[bool(place) :]
    at = next((at for at in range(1, len(words)) if _is_rank(words[at : at + 2])), 0)
    if not at:
        if sum(bool(_RESULT.fullmatch(word)) and word[0].isdigit() for word in words) > (not place):
            text = f"'{clean(text, 40)}' has no rank. Write one after the name, such as 12k."
            raise invalid(text, address=address)
        return None
    rank, rest = words[at] + "k" * words[at].isdigit(), words[at + 1 :]
    country = rest.pop(0) if rest and _COUNTRY.fullmatch(rest[0]) else ""
    club = rest.pop(0) if rest and not _is_game(rest[0]) else ""
    runs = [(is_result, list(run)) for is_result, run in groupby(rest, _is_result)]
    longest = max(range(len(runs)), key=lambda n: (runs[n][0], len(runs[n][1]), n), default=0)
    if not runs or not runs[longest][0]:
        longest, runs = len(runs), [*runs, (True, [])]
    before, after = (
        [w for _, run in part for w in run] for part in (runs[:longest], runs[longest + 1 :])
    )
    line = EgfLine(
        address, int(place[1]) if place else 0, words[:at], rank, country, club, pin, [], []
    )
    return _Cut(line, before, runs[longest][1], after)


def _is_rank(words: list[str]) -> bool:
    """The database cuts 10k to `10`, which the country then follows."""
    is_cut = re.fullmatch(r"[0-9]{1,2} [A-Za-z]{2}", " ".join(words))
    return bool(_RANK.fullmatch(words[0]) or is_cut)


def _is_result(word: str) -> bool:
    return bool(_RESULT.fullmatch(word))


def _is_game(word: str) -> bool:
    return word[0].isdigit() and _is_result(word)


def _aligned(cuts: list[_Cut]) -> list[EgfLine]:
    """Every line with as many results, and with its scores under each other."""
    if not cuts:
        return []
    certain = Counter(len(list(dropwhile(_MAY_BE_A_SCORE.fullmatch, cut.results))) for cut in cuts)
    rounds = max(certain.most_common(1)[0][0], min(len(cut.results) for cut in cuts))
    if rounds > MAX_ROUNDS:
        raise invalid(f"The file is over the limit of {MAX_ROUNDS} rounds.")
    figures = []
    for line, before, results, after in cuts:
        spare = len(results) - rounds
        is_stray = any(
            _is_game(word) and not _MAY_BE_A_SCORE.fullmatch(word) for word in before + after
        )
        if spare < 0 or is_stray or not all(map(_MAY_BE_A_SCORE.fullmatch, results[:spare])):
            raise invalid(
                f"{clean(' '.join(line.names))} does not have {pluralise(rounds, 'result')} in a "
                "row, as the others do. Write each like 12+/w0, and a round without a game as 0-.",
                address=line.address,
            )
        figures.append([*before, *results[:spare], *after])
    width = Counter(map(len, figures)).most_common(1)[0][0]
    lacks_clubs = all(_score(cut.line.club) is not None for cut in cuts)
    lines = []
    for (line, _, results, _), words in zip(cuts, figures, strict=True):
        if _score(line.club) is not None and (len(words) < width or lacks_clubs):
            line, words = line._replace(club=""), [line.club, *words]
        elif (spare := len(words) - width) > 0 and _score(words[spare - 1]) is None:
            line, words = line._replace(club=" ".join([line.club, *words[:spare]])), words[spare:]
        entries = [_entry(word) for word in results[len(results) - rounds :]]
        lines.append(line._replace(scores=list(map(_score, words)), entries=entries))
    return lines


def _score(word: str) -> int | None:
    with suppress(ValueError):
        return int(POINT * read_number(word.replace("=", "½")))
    return None


def _entry(word: str) -> Entry:
    found = _RESULT.fullmatch(word)
    if not found or not found[1]:
        return Entry(sign="+" if word.lower() == "free" else "-")
    opponent, sign, marked, colour, stones, marked_last = found.groups()
    handicap = int(stones) if stones else None
    return Entry(int(opponent), sign, colour.upper(), handicap, bool(marked or marked_last))
