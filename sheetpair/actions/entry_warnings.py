"""Likely slips among players. They are warnings, and block nothing."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from sheetpair.actions.entry_questions import doubtful_entries
from sheetpair.actions.id_warnings import faulty_ids, missing_ids
from sheetpair.actions.re_entries import offer_of_re_entry, second_entries
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Code, Message, warning
from sheetpair.model.names import name_key
from sheetpair.model.records import Player
from sheetpair.model.strength import looks_mistyped
from sheetpair.model.text import fold_name, nearest, pluralise

_UNDER = re.compile(r"(?i)\b(?:u|under)[ -]?([1-9]\d{2,3})\b")


def warnings_before_the_start(event: Event, sections: Iterable[Section]) -> list[Message]:
    """The warnings about every player of those sections that have not yet paired round 1."""
    waiting = [section for section in sections if not section.last_round]
    players = [player for section in waiting for player in section.entries]
    missing = (message for section in waiting for message in missing_ids(section))
    return [*entry_warnings(event, players), *missing, *_unused_columns(waiting)]


def _unused_columns(sections: Sequence[Section]) -> Iterator[Message]:
    for section in sections:
        marked = [player for player in section.entries if player.checked_in]
        if marked and len(marked) < len(section.entries) and not section.settings.check_in:
            text = "Checked in has no effect: everyone plays. To use it, set Check-in to Yes."
            yield warning(text, marked[0].place("Checked in"), Code.NO_EFFECT)
        tagged = [player for player in section.entries if player.avoid]
        if tagged and not section.features.pairs_by_score:
            text = f"Avoid has no effect in {section.settings.system}. Only a Swiss keeps apart."
            yield warning(text, tagged[0].place("Avoid"), Code.NO_EFFECT)


def entry_warnings(event: Event, changed: Sequence[Player]) -> list[Message]:
    """The warnings that concern these players."""
    if not changed:
        return []
    ids = {player.id for player in changed}
    doubts = [message._replace(overridable=False) for message in doubtful_entries(event, ids)]
    doubted = {name for m in doubts if m.place and m.place.column == "Section" for name in m.about}
    small = _mistyped_sections(event, [p for p in changed if fold_name(p.section) not in doubted])
    messages = [*_entered_twice(event, ids), *faulty_ids(event, ids), *doubts, *small]
    for section in event.sections:
        named = _UNDER.search(section.name)
        limit = section.settings.rating_limit or (named and int(named[1]))
        for player in (player for player in section.entries if player.id in ids):
            if player.rating and not player.rating.isdecimal() and looks_mistyped(player.rating):
                text = f"{player.name}'s rating '{player.rating}' is read as a label. Is it a typo?"
                messages.append(warning(text, player.place("Rating")))
            if limit and (section.rating(player) or 0) >= limit:
                text = (
                    f"{player.name} is rated {section.rating(player)}, but "
                    f"{section.name or 'the event'} is for players under {limit}."
                )
                messages.append(warning(text, player.place("Rating")))
            if 0 < section.settings.rounds < max(player.rounds_off, default=0):
                text = (
                    f"{player.name} asks for a bye after the last round, {section.settings.rounds}."
                )
                messages.append(warning(text, player.place("Byes")))
    return messages


def _entered_twice(event: Event, ids: set[int]) -> Iterator[Message]:
    offered = second_entries(event)
    yield from (offer_of_re_entry(event, who, offered[who]) for who in sorted(ids & offered.keys()))
    alike: dict[tuple[str, ...], list[Player]] = defaultdict(list)
    for player in event.players:
        alike[name_key(player.name)].append(player)
    for one, *others in alike.values():
        for other in others:
            if other.re_entry_of or other.id in event.latest_entry or other.id in offered:
                continue
            if ids & {one.id, other.id} and not _told_apart(one, other):
                yield warning(
                    f"{one.name} (ID {one.id}) and {other.name} (ID {other.id}) have the same "
                    "name. If that is one person entered twice, delete a row.",
                    other.place(),
                )


def _told_apart(one: Player, other: Player) -> bool:
    facts = zip(*((p.fide_id, p.national_id, p.born) for p in (one, other)), strict=True)
    return any(mine and theirs and mine != theirs for mine, theirs in facts)


def _mistyped_sections(event: Event, changed: Sequence[Player]) -> Iterator[Message]:
    sizes = Counter(player.section for player in event.players)
    for name, player in {player.section: player for player in changed}.items():
        if sizes[name] > 2:
            continue
        digits = re.findall(r"\d+", name)
        larger = [other for other in sizes if sizes[other] > sizes[name]]
        if sizes[name] > 1:
            larger = [other for other in larger if re.findall(r"\d+", other) == digits]
        if close := nearest(name, larger, most=1, likeness=0.7):
            text = (
                f"Section '{name}' has {pluralise(sizes[name], 'player')}. Did you mean {close[0]}?"
            )
            yield warning(text, player.place("Section"))
