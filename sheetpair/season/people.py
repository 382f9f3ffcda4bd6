"""Who is who across events, and the matches that someone who knows the players should check.

Players are matched by federation ID, else by name, and never against an ID.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple

from sheetpair.model.member_ids import plain_id
from sheetpair.model.text import alphabetical, join_words
from sheetpair.season.aliases import Aliases
from sheetpair.season.digest import Digest
from sheetpair.season.names import Words, lookalikes, name_keys, share_a_word

Seat = tuple[str, int]
"""A file, and a player's ID in it."""
_MOST_COMPARED = 6
"""More bearers of one name are listed in a chain, not pair by pair."""


class Appearance(NamedTuple):
    """A player in one file, with the alias file applied."""

    seat: Seat
    section: str
    name: str
    typed_name: str
    fide_id: str
    national_id: str
    settled: bool


class Person:
    def __init__(self, appearance: Appearance) -> None:
        self.appearances = [appearance]
        self.fide_id, self.national_id = appearance.fide_id, appearance.national_id
        self.sections = {(appearance.seat[0], appearance.section)}
        self.files = {appearance.seat[0]}

    @property
    def name(self) -> str:
        """The alias file's spelling, else the commonest, else the fullest, else the latest."""
        counts = Counter((appearance.settled, appearance.name) for appearance in self.appearances)
        return max(reversed(counts), key=lambda n: (n[0], counts[n], len(n[1])))[1]

    @property
    def other_names(self) -> list[str]:
        return sorted({appearance.typed_name for appearance in self.appearances} - {self.name})

    @property
    def federation_id(self) -> str:
        return self.fide_id or self.national_id

    def differs_by_id(self, other: "Person") -> bool:
        pairs = (self.fide_id, other.fide_id), (self.national_id, other.national_id)
        return any(own and theirs and own != theirs for own, theirs in pairs)

    def absorb(self, other: "Person") -> None:
        self.appearances += other.appearances
        self.fide_id = self.fide_id or other.fide_id
        self.national_id = self.national_id or other.national_id
        self.sections |= other.sections
        self.files |= other.files
        other.appearances = []


def match_people(events: Sequence[Digest], aliases: Aliases) -> list[Person]:
    """The people who played in these events, in alphabetical order."""
    people = [Person(appearance) for appearance in _appearances(events, aliases)]
    keys = name_keys(person.appearances[0].name for person in people)
    for field in ("fide_id", "national_id"):
        for holders in _grouped((getattr(person, field), person) for person in people):
            _merge_holders(holders)
        people = [person for person in people if person.appearances]
    _merge_across_columns(people, keys)
    # Merging goes by each spelling in turn, so a person's place in the list is looked up anew.
    home = {appearance.seat: person for person in people for appearance in person.appearances}
    seats: dict[Words, list[Seat]] = defaultdict(list)
    for person in people:
        for appearance in person.appearances:
            seats[keys[appearance.name]].append(appearance.seat)
    for bearers in seats.values():
        _merge_namesakes(list(dict.fromkeys(home[seat] for seat in bearers)), home)
    people = [person for person in people if person.appearances]
    return sorted(
        people, key=lambda person: (alphabetical(person.name), person.appearances[0].seat)
    )


def _appearances(events: Sequence[Digest], aliases: Aliases) -> list[Appearance]:
    fide_ids = {plain_id(entry.fide_id) for event in events for entry in event.entries}
    found = {}
    for event in events:
        for entry in event.entries:
            alias = aliases.find(entry.name, event.file)
            ids = plain_id(entry.fide_id), plain_id(entry.national_id)
            if alias and (given := plain_id(alias.id)):
                ids = (given, "") if given in fide_ids else ("", given)
            seat, typed = (event.file, entry.id), re.sub(r",(?=\w)", ", ", entry.name)
            name = alias.same_as if alias else typed
            found[seat] = Appearance(seat, event.section, name, typed, *ids, bool(alias))
    return list(found.values())


def _grouped(pairs: Iterable[tuple[str, Person]]) -> list[list[Person]]:
    groups = defaultdict(list)
    for number, person in pairs:
        if number:
            groups[number].append(person)
    return [group for group in groups.values() if len(group) > 1]


def _merge_holders(holders: Sequence[Person]) -> None:
    """One ID is one person, unless a section lists it twice or the other ID disagrees."""
    kept: list[Person] = []
    for person in holders:
        free = [k for k in kept if not k.differs_by_id(person) and not k.sections & person.sections]
        named = [k for k in free if k.appearances[0].name == person.appearances[0].name]
        if free:
            (named or free)[0].absorb(person)
        else:
            kept.append(person)


def _merge_across_columns(people: Sequence[Person], keys: dict[str, Words]) -> None:
    """A TRF has one column for IDs, so national ones stand in FIDE's. The name must bear it out."""
    national = {person.national_id: person for person in people if not person.fide_id}
    for person in people:
        other = national.get(person.fide_id) if person.fide_id and not person.national_id else None
        if not other or not other.appearances or person.sections & other.sections:
            continue
        if share_a_word(keys[person.name], keys[other.name]):
            person.absorb(other)


def _merge_namesakes(bearers: Sequence[Person], home: dict[Seat, Person]) -> None:
    """Where a name is known to be two people's, those without an ID join neither."""
    per_file = Counter(file for person in bearers for file in person.files)
    alone = [person for person in bearers if all(per_file[file] == 1 for file in person.files)]
    with_id = [person for person in bearers if person.federation_id]
    if len(alone) < len(bearers) or any(a.differs_by_id(b) for a, b in combinations(with_id, 2)):
        alone = [person for person in alone if not person.federation_id]
    for person in alone[1:]:
        home.update((appearance.seat, alone[0]) for appearance in person.appearances)
        alone[0].absorb(person)


def shown_names(people: Sequence[Person]) -> list[str]:
    """Namesakes carry their federation ID, or else their number in the season."""
    names = [person.name for person in people]
    bearers = Counter(map(alphabetical, names))
    ids = Counter(person.federation_id for person in people)
    shown = []
    for number, (name, person) in enumerate(zip(names, people, strict=True), 1):
        own_id = person.federation_id and ids[person.federation_id] == 1
        mark = f"ID {person.federation_id}" if own_id else f"no. {number}"
        shown.append(name if bearers[alphabetical(name)] == 1 else f"{name} ({mark})")
    return shown


class DoubtfulMatch(NamedTuple):
    name: str
    id: str
    files: str
    other_name: str
    other_id: str
    other_files: str
    why: str
    counted_as: str


def doubts(people: Sequence[Person]) -> list[DoubtfulMatch]:
    """The doubtful matches, except those in which the alias file names both players."""
    keys = name_keys(appearance.name for person in people for appearance in person.appearances)
    bearers: dict[Words, list[Person]] = defaultdict(list)
    holders: dict[str, list[Person]] = defaultdict(list)
    for person in people:
        for key in {keys[appearance.name] for appearance in person.appearances}:
            bearers[key].append(person)
        for field in ("fide_id", "national_id"):
            if number := getattr(person, field):
                holders[f"{field} {number}"].append(person)
    position = {person: index for index, person in enumerate(people)}
    reasons = {}
    for one, other, why in _open_pairs(bearers, holders):
        if one is not other and not (_settled(one) and _settled(other)):
            reasons[tuple(sorted((position[one], position[other])))] = why
    found = [
        DoubtfulMatch(
            *_side(people[a].appearances), *_side(people[b].appearances), why, "Two people"
        )
        for (a, b), why in reasons.items()
    ]
    return sorted(found + [doubt for person in people for doubt in _renamings(person, keys)])


def _open_pairs(
    bearers: Mapping[Words, list[Person]], holders: Mapping[str, list[Person]]
) -> Iterator[tuple[Person, Person, str]]:
    for keys in lookalikes(bearers):
        for one, other in product(*(bearers[key][:_MOST_COMPARED] for key in keys)):
            if not one.differs_by_id(other) and not one.files & other.files:
                yield one, other, "Similar names"
    for group in bearers.values():
        for one, other in _pairs(group):
            if not one.sections & other.sections:
                by_id = one.differs_by_id(other)
                yield one, other, "One name, two IDs" if by_id else "A name that several share"
    for group in holders.values():
        yield from ((one, other, "One ID for two players") for one, other in _pairs(group))


def _pairs(group: list[Person]) -> Iterator[tuple[Person, Person]]:
    return combinations(group, 2) if len(group) <= _MOST_COMPARED else pairwise(group)


def _settled(person: Person) -> bool:
    return any(appearance.settled for appearance in person.appearances)


def _renamings(person: Person, keys: Mapping[str, Words]) -> Iterator[DoubtfulMatch]:
    """One ID under names with nothing in common: a new name, or a slip in the ID."""
    by_key = defaultdict(list)
    for appearance in person.appearances:
        by_key[keys[appearance.name]].append(appearance)
    for (key, own), (other_key, others) in pairwise(by_key.items()):
        if not share_a_word(key, other_key):
            yield DoubtfulMatch(*_side(own), *_side(others), "One ID, two names", "One person")


def _side(appearances: Sequence[Appearance]) -> tuple[str, str, str]:
    number = next(filter(None, (s.fide_id or s.national_id for s in appearances)), "")
    files = list(dict.fromkeys(appearance.seat[0] for appearance in appearances))
    return appearances[0].typed_name, number, join_words(files, most=3)
