"""Who on an imported list is on it twice, who is in the event already, and what is new of them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sheetpair.model.cells import Cell, cell_text
from sheetpair.model.columns import PLAYER_COLUMNS
from sheetpair.model.event import Event
from sheetpair.model.member_ids import member_ids
from sheetpair.model.messages import Code, Message, note
from sheetpair.model.names import join_names, name_key
from sheetpair.model.records import Player
from sheetpair.model.spellings import alike
from sheetpair.model.text import fold_name

_DETAILS = [spec for spec in PLAYER_COLUMNS if spec.attribute not in ("id", "sno", "name")]
_MOST_NAMESAKES = 50
_MOST_OF_THE_FIELD = 0.75


class Recognised(NamedTuple):
    """By position on the list."""

    known: dict[int, Player]
    unsure: dict[int, list[Player]]
    """Those who could be any of several namesakes."""


def are_alike(one: str, other: str) -> bool:
    """Whether two teams or sections are one, or two spellings of one."""
    return fold_name(one) == fold_name(other) or bool(alike((one, other)))


def _differ(one: str, other: str) -> bool:
    return bool(one and other) and not are_alike(one, other)


def _share_an_id(one: Player, other: Player) -> bool:
    return bool(member_ids(one).items() & member_ids(other).items())


def _are_two_people(one: Player, other: Player) -> bool:
    """Of two who have the same name. A new ID alone may be a correction."""
    if _share_an_id(one, other):
        return False
    has_other_id = bool(member_ids(one).keys() & member_ids(other).keys())
    has_same_birthday = len(one.born) > 4 and one.born == other.born
    is_classmate = bool(one.team and one.grade) and one.grade == other.grade
    return not has_same_birthday and (
        _differ(one.born[:4], other.born[:4])
        or _differ(one.team, other.team)
        or (has_other_id and not is_classmate)
    )


def without_doubles(listed: Sequence[Player]) -> tuple[list[Player], list[Player]]:
    """The list with one line a person, the later line counting; and who was on it twice."""
    kept: list[Player] = []
    doubled: dict[int, Player] = {}
    bearers: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for player in listed:
        namesakes = bearers[name_key(player.name)]
        at = next((n for n in namesakes[-_MOST_NAMESAKES:] if _is_double(kept[n], player)), None)
        if at is None:
            namesakes.append(len(kept))
            kept.append(player)
        else:
            kept[at] = doubled[at] = updated(kept[at], player)
    return kept, list(doubled.values())


def _is_double(one: Player, other: Player) -> bool:
    """A name alone proves nothing, and one person may enter two sections."""
    if _are_two_people(one, other) or _differ(one.section, other.section):
        return False
    if _share_an_id(one, other) or (len(one.born) > 4 and one.born == other.born):
        return True
    if one.team and other.team and one.grade and one.grade == other.grade:
        return True
    is_repeated = one._replace(name="", own=()) == other._replace(name="", own=())
    return is_repeated and bool(one.rating or one.fide_rating or one.team)


def match(present: Sequence[Player], listed: Sequence[Player]) -> Recognised:
    """Nobody is matched twice, and the surest matches are made first."""
    by_name, by_id = defaultdict(list), defaultdict(list)
    for player in present:
        by_name[name_key(player.name)].append(player)
        for number in member_ids(player).items():
            by_id[number].append(player)

    def namesakes(new: Player) -> list[Player]:
        bearers = by_name.get(name_key(new.name), [])[:_MOST_NAMESAKES]
        return [old for old in bearers if not _are_two_people(old, new)]

    def renamed(new: Player) -> list[Player]:
        holders = {old for number in member_ids(new).items() for old in by_id.get(number, ())}
        return [old for old in sorted(holders) if _may_be_renamed(old, new)]

    known: dict[int, Player] = {}
    taken: set[int] = set()

    def free(players: list[Player]) -> list[Player]:
        return [player for player in players if player.id not in taken]

    def corrected(new: Player) -> list[Player]:
        """A newer list that has lost a player and gained a namesake has corrected that player."""
        teams = {old.team for old in known.values()}
        is_whole_field = len(known) >= _MOST_OF_THE_FIELD * len(present)
        bearers = by_name.get(name_key(new.name), [])
        return [old for old in bearers if is_whole_field or (old.team and old.team in teams)]

    steps: tuple[Callable[[Player], list[Player]], ...] = (
        lambda new: [old for old in free(namesakes(new)) if updated(old, new) == old][:1],
        lambda new: [old for old in free(namesakes(new)) if _share_an_id(old, new)],
        lambda new: [old for old in free(namesakes(new)) if _is_placed_alike(old, new)],
        lambda new: free(namesakes(new)),
        lambda new: free(renamed(new)),
        lambda new: free(corrected(new)) if name_key(new.name) in by_name else [],
    )
    for step in steps if present else ():
        for at, new in enumerate(listed):
            if at not in known and len(found := step(new)) == 1:
                known[at] = found[0]
                taken.add(found[0].id)
    left = ((at, free(namesakes(new))) for at, new in enumerate(listed) if at not in known)
    return Recognised(known, {at: found for at, found in left if found})


def _is_placed_alike(old: Player, new: Player) -> bool:
    return not (_differ(old.section, new.section) or _differ(old.grade, new.grade))


def _may_be_renamed(old: Player, new: Player) -> bool:
    """Of two with one ID. A parent may have typed the same ID for two children."""
    facts = ((old.grade, new.grade), (old.born[:4], new.born[:4]), (old.sex, new.sex))
    shares_a_word = {*name_key(old.name)} & {*name_key(new.name)}
    return bool(shares_a_word) and not any(_differ(*fact) for fact in facts)


def updated(old: Player, new: Player) -> Player:
    """An empty cell clears nothing, and another spelling does not replace the director's."""
    values = {
        spec.attribute: value
        for spec in _DETAILS
        if (value := getattr(new, spec.attribute)) and value != getattr(old, spec.attribute)
    }
    for field in ("team", "section"):
        if field in values and are_alike(values[field], getattr(old, field)):
            del values[field]
    if old.born.startswith(new.born):
        values.pop("born", None)
    if name_key(old.name) != name_key(new.name):
        values |= {"name": new.name, "surname": new.surname}
    own = dict(old.own)
    if changed := {title: cell for title, cell in new.own if cell_text(own.get(title)) != cell}:
        values["own"] = tuple((own | changed).items())
    return old._replace(**values)


def named(lead: str, players: Sequence[Player]) -> Iterator[Message]:
    if players:
        yield note(f"{lead}: {join_names(players)}.")


def differences(old: Player, new: Player) -> Iterator[tuple[str, str, str]]:
    """The heading, the old text and the new text of each cell that has changed."""
    cells: Mapping[str, tuple[Cell, Cell]] = {
        spec.heading: (spec.show(before), spec.show(after))
        for spec in PLAYER_COLUMNS
        if (before := getattr(old, spec.attribute)) != (after := getattr(new, spec.attribute))
    } | {title: (dict(old.own).get(title), cell) for title, cell in new.own}
    for heading, (was, now) in cells.items():
        if was != now:
            yield heading, cell_text(was), cell_text(now)


def changes_told(before: Event, changed: Sequence[Player]) -> Iterator[Message]:
    """Such as `Changed Ann Lee: Rating 900 → 950, Grade 3.`"""
    for new in changed:
        old = before.by_id[new.id]
        cells = (
            f"{heading} {was} → {now or 'blank'}" if was else f"{heading} {now}"
            for heading, was, now in differences(old, new)
        )
        yield note(f"Changed {old.name}: {', '.join(cells)}.", None, Code.PLAYER_CHANGED, new.id)
