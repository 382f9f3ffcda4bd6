"""Look up ratings: filling in Players from a rating list."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from sheetpair.actions.action import Action, Corrects, Outcome
from sheetpair.actions.reconcile import changes_told, differences, named
from sheetpair.model.event import Event, SectionChoice
from sheetpair.model.member_ids import member_ids
from sheetpair.model.messages import Message, note, refused, warning
from sheetpair.model.names import name_of, plain_words, transliterations
from sheetpair.model.records import PLAYERS, Player
from sheetpair.model.settings import Settings
from sheetpair.model.text import join_words, pluralise
from sheetpair.tables.table import Column, Look, Table

SHEET = "Looked up"
_RATINGS = ("rating", "fide_rating", "fide_k", "rated_games")
_TAKEN = (*_RATINGS, "title", "federation", "state", "expires")
_FILLED_IF_BLANK = ("fide_id", "national_id", "nwsrs_id", "sex")
_MOST_NAMESAKES = 5


class Speed(StrEnum):
    STANDARD = "standard"
    RAPID = "rapid"
    BLITZ = "blitz"


class RatingList(NamedTuple):
    title: str
    dated: str
    id_columns: tuple[str, ...]
    """The columns of Players whose IDs it has."""
    speeds: tuple[Speed, ...]
    entries: Sequence[Player]
    """At least those that have the ID or the name of a player who was asked for."""


class Sighting(NamedTuple):
    entry: Player | None = None
    is_by_name: bool = False
    doubt: str = ""
    """Why an entry that came near was not taken."""


def lookup_action(
    read: Callable[[Sequence[Player]], RatingList],
    speed: Speed = Speed.STANDARD,
    section: SectionChoice = None,
) -> Action:
    """`read` searches the list for the players that it is given."""
    return Action(
        "lookup",
        lambda inputs: look_up(inputs.event, read, speed, section),
        section,
        corrects=Corrects.CHECKS,
    )


def look_up(
    event: Event,
    read: Callable[[Sequence[Player]], RatingList],
    speed: Speed = Speed.STANDARD,
    section: SectionChoice = None,
) -> Outcome:
    players = [player for chosen in event.chosen_sections(section) for player in chosen.entries]
    if not players:
        raise refused("There is nobody to look up. Import or type the players first.")
    listed = read(players)
    if speed not in (Speed.STANDARD, *listed.speeds):
        raise refused(f"The {listed.title} has no {speed} column. Look up its only rating instead.")
    found = dict(zip(players, _sightings(players, listed), strict=True))
    seated = {seat for game in event.games if game.black for seat in game.seats}
    wanted = {p: _filled(p, sighting.entry) for p, sighting in found.items() if sighting.entry}
    filled = {p: _as_paired(p, new) if p.id in seated else new for p, new in wanted.items()}
    changed = [new for old, new in filled.items() if new != old]
    source = f"{listed.title}, {listed.dated}" + f", {speed}" * (speed is not Speed.STANDARD)
    after = _recorded(event.with_players(changed), listed.title, source) if filled else event
    unrated = [
        p for p, f in found.items() if f.entry and not (f.entry.rating or f.entry.fide_rating)
    ]
    messages = [
        *changes_told(event, changed),
        *(warning(f"{p.name} {f.doubt}", p.place()) for p, f in found.items() if f.doubt),
        *named("Found by name alone, so check them", [p for p in filled if found[p].is_by_name]),
        *named("Not in the list", [p for p, f in found.items() if not (f.entry or f.doubt)]),
        *named("In the list without a rating", unrated),
        *named(
            "Paired already, so keeping the rating", [p for p in filled if filled[p] != wanted[p]]
        ),
        *_unused_fide_ratings(after, changed),
        note(
            f"Found {len(filled):,} of {pluralise(len(players), 'player')} in the {source}, and "
            f"changed {len(changed):,}."
        ),
    ]
    table = _table(source, found, filled)
    return Outcome(after, messages, show=SHEET if changed else PLAYERS, sheets={SHEET: [table]})


def _sightings(players: Sequence[Player], listed: RatingList) -> list[Sighting]:
    by_id, by_word = defaultdict(list), defaultdict(list)
    for entry in dict.fromkeys(listed.entries):
        for number in member_ids(entry).items():
            by_id[number].append(entry)
        for word in {word for words in transliterations(entry.name) for word in words}:
            by_word[word].append(entry)

    def sighting(player: Player) -> Sighting:
        ids = [(c, n) for c, n in member_ids(player).items() if c in listed.id_columns]
        if ids:
            return _by_id(player, ids[0], next((by_id[n] for n in ids if n in by_id), []))
        words = {word for words in transliterations(player.name) for word in words}
        near = Counter(entry for word in sorted(words) for entry in by_word.get(word, ()))
        shared = min(2, len(plain_words(player.name)))
        return _by_name(player, [entry for entry, count in near.items() if count >= shared])

    sightings = [*map(sighting, players)]
    claims = Counter(each.entry for each in sightings)
    return [
        Sighting(doubt=f"may be {_described(f.entry)}, but so may another player. Type the ID.")
        if f.entry and f.is_by_name and claims[f.entry] > 1
        else f
        for f in sightings
    ]


def _by_id(player: Player, number: tuple[str, str], entries: Sequence[Player]) -> Sighting:
    column = number[0]
    if not entries:
        return Sighting(doubt=f"has a {column} that is not in the list. Correct it, or clear it.")
    if len(entries) > 1:
        return Sighting(
            doubt=f"has a {column} that the list has on {len(entries)} lines. Type the rating."
        )
    ours, theirs = (
        {word for words in transliterations(each.name) for word in words if len(word) > 1}
        for each in (player, entries[0])
    )
    is_comparable = all(words and all(map(str.isascii, words)) for words in (ours, theirs))
    if is_comparable and not ours & theirs:
        return Sighting(doubt=f"has the {column} of {_described(entries[0])}. Correct it.")
    return Sighting(entries[0])


def _by_name(player: Player, near: Sequence[Player]) -> Sighting:
    namesakes = [entry for entry in near if _is_namesake(player, entry)]
    if len(namesakes) > 1:
        options = join_words([*map(_described, namesakes)], "or", _MOST_NAMESAKES)
        return Sighting(doubt=f"could be {options}. Type the right ID, and look up again.")
    if not namesakes:
        return Sighting()
    (entry,) = namesakes
    theirs = member_ids(entry)
    facts = [(number, theirs.get(column)) for column, number in member_ids(player).items()]
    if any(a and b and a != b for a, b in (*facts, (player.born[:4], entry.born[:4]))):
        return Sighting(doubt=f"seems not to be {_described(entry)}. If it is, type that ID.")
    return Sighting(entry, is_by_name=True)


def _is_namesake(player: Player, entry: Player) -> bool:
    """The same words in any order, or the same but for the middle names that one of them has."""
    for ours in transliterations(player.name):
        for theirs in transliterations(entry.name):
            fewer, more = sorted((Counter(ours), Counter(theirs)), key=Counter.total)
            whose = entry if len(theirs) > len(ours) else player
            surname, given = (plain_words(part)[:1] for part in name_of(whose))
            if fewer == more or (fewer <= more and {*surname, *given} <= {*fewer} and given):
                return True
    return False


def _described(entry: Player) -> str:
    number = entry.national_id or entry.fide_id or entry.nwsrs_id
    rating = entry.rating or entry.fide_rating
    facts = (
        f"ID {number}",
        entry.state or entry.federation,
        entry.born and f"born {entry.born[:4]}",
        f"rated {rating}" if rating else "unrated",
    )
    return f"{entry.name} ({', '.join(filter(None, facts))})"


def _filled(player: Player, entry: Player) -> Player:
    """What the list leaves blank stays as it was."""
    fields = [*_TAKEN, *(field for field in _FILLED_IF_BLANK if not getattr(player, field))]
    fields += ["born"] * (not player.born.startswith(entry.born))
    new = player._replace(**{f: value for f in fields if (value := getattr(entry, f))})
    is_copy = player.fide_rating and player.rating == str(player.fide_rating)
    return new._replace(rating=str(new.fide_rating)) if is_copy and not entry.rating else new


def _as_paired(old: Player, new: Player) -> Player:
    """A rating stays the same throughout an event."""
    return new._replace(**{f: value for f in _RATINGS if (value := getattr(old, f))})


def _recorded(event: Event, title: str, source: str) -> Event:
    others = [each for each in event.settings.rating_list.split("; ") if not each.startswith(title)]
    return event.with_settings(
        {Settings.rating_list.name: "; ".join(filter(None, [*others, source]))}
    )


def _unused_fide_ratings(event: Event, changed: Sequence[Player]) -> Iterator[Message]:
    passed_over = [
        player
        for player in changed
        if player.fide_rating and event.section(player.section).rating(player) != player.fide_rating
    ]
    if passed_over:
        yield warning(
            f"For {pluralise(len(passed_over), 'player')}, pairing goes by Rating and not by the "
            "FIDE rating. To go by FIDE's, set Pair by to FIDE rating."
        )


def _table(source: str, found: dict[Player, Sighting], filled: dict[Player, Player]) -> Table:
    rows = []
    for player, sighting in found.items():
        how = "By name" if sighting.is_by_name else "By ID" if sighting.entry else "Not found"
        changes = [*differences(player, filled.get(player, player))]
        remark = sighting.doubt and f"{player.name} {sighting.doubt}"
        rows += [(player.name, how, *change, remark) for change in changes or [("", "", "")]]
    headings = ("Name", "Found", "Column", "Was", "Now")
    return Table(source, [*map(Column, headings), Column("To do", Look.WRAPPED)], rows)
