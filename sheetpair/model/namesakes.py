"""Telling apart players who have one name, by what they and their parents know."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from sheetpair.model.records import Player
from sheetpair.model.text import fold_name


def grade_words(player: Player) -> str:
    """`grade 3`, unless the cell already has such a word."""
    return f"grade {player.grade}" if 0 < len(player.grade) <= len("12th") else player.grade


_TRAITS: tuple[Callable[[Player], str], ...] = (
    lambda player: player.team,
    grade_words,
    lambda player: player.federation,
    lambda player: player.section,
)


def told_apart(names: Mapping[int, str], players: Mapping[int, Player]) -> dict[int, str]:
    """The names, with a namesake's school after it: `Ana Silva (Oak Hill)`."""
    bearers = Counter(name.casefold() for name in names.values())
    if len(bearers) == len(names):
        return dict(names)
    namesakes = defaultdict(list)
    for number, name in names.items():
        if bearers[name.casefold()] > 1:
            namesakes[name.casefold()].append(players[number])
    marks = dict(mark for group in namesakes.values() for mark in _marks_of(group))
    shown = {n: f"{name} ({marks[n]})" if n in marks else name for n, name in names.items()}
    # Somebody else's name may have been typed with just such an ending.
    bearers = Counter(name.casefold() for name in shown.values())
    return shown | {n: f"{names[n]} (ID {n})" for n in marks if bearers[shown[n].casefold()] > 1}


def _marks_of(namesakes: Sequence[Player]) -> Iterator[tuple[int, str]]:
    """One person's entries are counted off."""
    ids = sorted(player.id for player in namesakes)
    if sum(player.re_entry_of in ids for player in namesakes) < len(ids) - 1:
        return _marks(namesakes, (), 0)
    words = ("first entry", "re-entry", *(f"re-entry {n}" for n in range(2, len(ids))))
    return zip(ids, words, strict=True)


def _marks(alike: Sequence[Player], words: tuple[str, ...], step: int) -> Iterator[tuple[int, str]]:
    """Only what differs is named. The ID is the last resort."""
    if len(alike) == 1 and words:
        yield alike[0].id, ", ".join(words)
    elif step == len(_TRAITS):
        yield from ((player.id, f"ID {player.id}") for player in alike)
    else:
        parts = defaultdict(list)
        for player in alike:
            parts[fold_name(_TRAITS[step](player))].append(player)
        for trait, part in parts.items():
            tells = trait and (len(parts) > 1 or len(alike) == 1)
            yield from _marks(part, (*words, _TRAITS[step](part[0])) if tells else words, step + 1)
