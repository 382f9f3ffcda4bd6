"""Which part of a name is the surname, and the forms in which a name is shown."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from sheetpair.model.records import Player
from sheetpair.model.text import alphabetical

_SUFFIXES = frozenset(("jr", "sr", "ii", "iii", "iv"))
_PARTICLES = frozenset(
    (
        *("van", "von", "vom", "zu", "ten", "ter", "der", "den", "'t", "de", "del", "della", "da"),
        *("das", "dos", "di", "du", "la", "las", "los", "le", "mc", "st", "al", "el", "bin"),
    )
)
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("'’‘`´ʼ", "")
)
"""Letters whose accent Unicode does not take off, and apostrophes."""
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_SEPARATORS = re.compile(r"""[\s.,;:()"_/‐-―-]+""")
_INITIALS = re.compile(r"[B-DF-HJ-MP-TV-XZ]{2,3}|[AE]J|\(.*")
_MC = re.compile(r"(?<=\bMc)\w")
_NOTE = re.compile(r"(?<=\S) (\([^()]*\)|[*?]+)$")


class NameForm(StrEnum):
    AS_TYPED = "As typed"
    GIVEN_FIRST = "Given name first"
    SURNAME_FIRST = "Surname first"


class Name(NamedTuple):
    surname: str
    given: str
    """With any suffix, such as Jr."""


def split_name(name: str, surname: str = "") -> Name:
    """The surname is the one given, else what precedes a comma, else the words in capitals, else
    the last word with its particles."""
    if note := _NOTE.search(name):
        parts = split_name(name[: note.start()], surname)
        return parts._replace(given=f"{parts.given} {note[1]}".strip())
    words = name.replace(",", " ").split()
    if span := find_words(surname, name):
        return _cut(words, span)
    last, comma, first = name.partition(",")
    if comma and first.strip() and not _is_suffix(first):
        return Name(last.strip(), first.strip())
    end = len(words) - (len(words) > 2 and _is_suffix(words[-1]))
    return _cut(words, _in_capitals(words[:end]) or _last_word(words[:end]))


def find_words(part: str, name: str) -> range:
    """Where a part stands among a name's words, whatever its case and accents; or nowhere."""
    if not part:
        return range(0)
    wanted, words = (alphabetical(text).replace(",", " ").split() for text in (part, name))
    starts = (at for at in range(len(words)) if words[at : at + len(wanted)] == wanted)
    return next((range(at, at + len(wanted)) for at in starts), range(0))


def _cut(words: list[str], surname: range) -> Name:
    given = words[: surname.start] + words[surname.stop :]
    return Name(" ".join(words[surname.start : surname.stop]), " ".join(given))


def _is_suffix(word: str) -> bool:
    return word.strip(" .").lower() in _SUFFIXES


def _in_capitals(words: list[str]) -> range:
    """`DUPONT Jean`. Two capitals may be initials, as in `AJ Smith`."""
    marked = [at for at, word in enumerate(words) if word.isupper() and "." not in word]
    is_run = marked and marked[-1] - marked[0] == len(marked) - 1 < len(words) - 1
    if is_run and any(len(words[at]) > 2 for at in marked):
        return range(marked[0], marked[-1] + 1)
    return range(0)


def _last_word(words: list[str]) -> range:
    if words and not any(map(str.isalpha, words[-1])):
        # `Player 12` has no surname, and stays in one piece.
        return range(len(words))
    start = max(len(words) - 1, 0)
    while start > 1 and words[start - 1].lower().rstrip(".") in _PARTICLES:
        start -= 1
    return range(start, len(words))


def leading_surname(name: str) -> str:
    """Of a name that is known to start with it: `van der Berg` in `van der Berg Cy`."""
    words, end = name.split(), 1
    while end < len(words) - 1 and words[end - 1].lower() in _PARTICLES:
        end += 1
    return " ".join(words[: (_in_capitals(words) or range(end)).stop])


def without_suffix(surname: str) -> str:
    """`Young` of `Young, Jr.`"""
    *words, last = surname.replace(",", " ").split() or [""]
    return " ".join(words) if words and _is_suffix(last) else surname


def name_of(player: Player) -> Name:
    return split_name(player.name, player.surname)


def with_surname(player: Player, surname: str) -> Player:
    """With the Surname filled in only if the name alone would be taken another way."""
    is_plain = split_name(player.name) == split_name(player.name, surname)
    return player._replace(surname="" if is_plain else surname)


def surname_key(player: Player) -> tuple[str, tuple[str, ...], int]:
    """Sorts by surname, then by given name, the same on every machine."""
    surname, given = name_of(player)
    return "".join(plain_words(surname)), plain_words(given), player.id


def shown_name(player: Player, form: NameForm) -> str:
    if form is NameForm.AS_TYPED:
        return player.name
    surname, given = name_of(player)
    surname, given = _capitalised(surname, player.name), _capitalised(given, player.name)
    if form is NameForm.SURNAME_FIRST:
        return ", ".join(filter(None, (surname, given)))
    words = given.replace(",", " ").split()
    ending = [words.pop()] if words and (_is_suffix(words[-1]) or words[-1][0] in "(*?") else []
    return " ".join([*words, surname, *ending])


def _capitalised(part: str, name: str) -> str:
    """`LEE, ANN`, `ann lee` and `Ann LEE` as Ann and Lee. Initials such as AJ, and any word in
    mixed case, stay as typed."""
    words = part.split()
    is_in_capitals = name.isupper() or (part.isupper() and len(part) > 2 and "." not in part)
    if not (is_in_capitals or name.islower()) or not any(map(str.isspace, name)):
        return part
    for at, word in enumerate(words):
        if _is_suffix(word) and word[0] in "iI":
            words[at] = word.upper()
        elif not (word.islower() and word in _PARTICLES and at < len(words) - 1):
            words[at] = word if _INITIALS.fullmatch(word) else _MC.sub(_upper, word.title())
    return " ".join(words)


def _upper(found: re.Match[str]) -> str:
    return found[0].upper()


def join_names(players: Sequence[Player], most: int = 12) -> str:
    """For a message. Semicolons part them, since a name may have a comma."""
    more = f" and {len(players) - most:,} more" if len(players) > most else ""
    return "; ".join(player.name for player in players[:most]) + more


def plain_words(text: str) -> tuple[str, ...]:
    """Without case, accents or punctuation."""
    return tuple(filter(None, _SEPARATORS.split(alphabetical(text).translate(_PLAIN_LETTERS))))


def transliterations(name: str) -> list[tuple[str, ...]]:
    """A name's plain words, and also those with ue for ü, as rating lists often have them."""
    spellings = [name] if name.isascii() else [name, name.lower().translate(_SPELT_OUT)]
    return list(dict.fromkeys(map(plain_words, spellings)))


def name_key(name: str) -> tuple[str, ...]:
    """The same for a name in either order, with or without its accents and its comma."""
    return tuple(sorted(plain_words(name))) or (name,)
