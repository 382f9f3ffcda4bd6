"""The matches that somebody who knows the players should look at."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple

from sheetpair.model.text import join_words
from sheetpair.season.names import Words, lookalikes, name_keys, share_a_word
from sheetpair.season.people import Person, Sighting

_MOST_COMPARED = 6
"""More bearers of one name are listed in a chain, not pair by pair."""


class Doubt(NamedTuple):
    name: str
    id: str
    files: str
    other_name: str
    other_id: str
    other_files: str
    why: str
    counted_as: str


def doubts(people: Sequence[Person]) -> list[Doubt]:
    """A pair is settled once the alias file speaks of both."""
    keys = name_keys(sighting.name for person in people for sighting in person.sightings)
    bearers: dict[Words, list[Person]] = defaultdict(list)
    holders: dict[str, list[Person]] = defaultdict(list)
    for person in people:
        for key in {keys[sighting.name] for sighting in person.sightings}:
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
        Doubt(*_side(people[a].sightings), *_side(people[b].sightings), why, "Two people")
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
    return any(sighting.settled for sighting in person.sightings)


def _renamings(person: Person, keys: Mapping[str, Words]) -> Iterator[Doubt]:
    """One ID under names with nothing in common: a new name, or a slip in the ID."""
    by_key = defaultdict(list)
    for sighting in person.sightings:
        by_key[keys[sighting.name]].append(sighting)
    for (key, own), (other_key, others) in pairwise(by_key.items()):
        if not share_a_word(key, other_key):
            yield Doubt(*_side(own), *_side(others), "One ID, two names", "One person")


def _side(sightings: Sequence[Sighting]) -> tuple[str, str, str]:
    number = next(filter(None, (s.fide_id or s.national_id for s in sightings)), "")
    files = list(dict.fromkeys(sighting.seat[0] for sighting in sightings))
    return sightings[0].typed_name, number, join_words(files, most=3)
