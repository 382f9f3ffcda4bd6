"""Adding players, to a new event or to one under way. A newer list updates those on it."""

from collections.abc import Iterable, Sequence

from sheetpair.actions.action import Action, Corrects, Outcome
from sheetpair.actions.reconcile import (
    are_alike,
    changes_told,
    match,
    named,
    updated,
    without_doubles,
)
from sheetpair.actions.settings import change_settings
from sheetpair.model.event import Event
from sheetpair.model.limits import MAX_PLAYERS, MAX_SECTIONS
from sheetpair.model.member_ids import member_ids
from sheetpair.model.messages import Code, Message, SheetPairError, fault, invalid, note, warning
from sheetpair.model.records import PLAYERS, Player
from sheetpair.model.text import fold_name, join_words, pluralise

_MOST_RE_ENTRIES = 3


def add_action(
    players: Sequence[Player], section: str | None = None, team: str | None = None
) -> Action:
    return Action(
        "add",
        lambda inputs: import_players(inputs.event, players, section, team),
        corrects=Corrects.CHECKS,
    )


def import_players(
    event: Event, listed: Sequence[Player], section: str | None = None, team: str | None = None
) -> Outcome:
    """Update those who are in the event, and add the others. `section` and `team` are for those
    who name none."""
    listed = [player._replace(team=player.team or team or "") for player in listed]
    entered = {player.re_entry_of for player in event.players}
    again = [p for p in listed if p.re_entry_of and p.re_entry_of not in entered]
    listed, doubled = without_doubles([player for player in listed if not player.re_entry_of])
    present = [player for player in event.players if not player.re_entry_of]
    if section and not any(player.section for player in listed):
        # A list for one section says nothing of the others, such as a side event's.
        present = [p for p in present if not p.section or are_alike(p.section, section)]
    known, unsure = match(present, listed)
    changed, remarks = _updates(event, [(old, listed[at]) for at, old in sorted(known.items())])
    newcomers = [p for at, p in enumerate(listed) if at not in known and at not in unsure]
    newcomers += [_in_its_section(event, player, section) for player in again]
    after = event.with_players(changed)
    after = _with_newcomers(after, newcomers, section) if newcomers else after
    same = len(known) - len(changed)
    messages = [
        *named("New", newcomers),
        *changes_told(event, changed),
        *([note(f"Unchanged: {pluralise(same, 'player')}.")] if same else ()),
        *named("Doubled on the list, and taken once with the later answers", doubled),
        *named("Not on this list, and left in the event", _unlisted(present, [*known.values()])),
        *remarks,
        *_ways_to_re_enter(event, [*known.values()]),
        *(_either(listed[at], namesakes) for at, namesakes in unsure.items()),
        _tally(len(newcomers), len(changed), len(after.players)),
    ]
    return Outcome(after, messages, show=PLAYERS)


def _updates(
    event: Event, pairs: Sequence[tuple[Player, Player]]
) -> tuple[list[Player], list[Message]]:
    """The players who change, and what of the list was not taken."""
    seated = {seat for game in event.games if game.black for seat in game.seats}
    changed, remarks, rated = [], [], []
    for old, listed in pairs:
        new = updated(old, listed)
        if new.section != old.section and old.id in seated:
            text = (
                f"{old.name} has been paired in {old.section} and stays there, though the list "
                f"says {new.section}. To move a player, change the Section on Players."
            )
            remarks.append(warning(text, old.place("Section")))
            new = new._replace(section=old.section)
        if old.id in seated or (event.settings.rating_list and member_ids(old)):
            kept = new._replace(
                rating=old.rating or new.rating, fide_rating=old.fide_rating or new.fide_rating
            )
            rated += [old] * (kept != new)
            new = kept
        if new.name != old.name:
            text = f"{old.name} has the ID of {new.name} on the list, and so is renamed."
            remarks.append(warning(text, old.place()))
        changed += [new] * (new != old)
    lead = "Rated otherwise on the list, but kept as looked up or as paired"
    return changed, [*named(lead, rated), *remarks]


def _in_its_section(event: Event, re_entry: Player, section: str | None) -> Player:
    earlier = event.by_id.get(re_entry.re_entry_of, re_entry)
    return re_entry._replace(section=re_entry.section or section or earlier.section)


def _ways_to_re_enter(event: Event, known: Sequence[Player]) -> list[Message]:
    """A short list of people who have played may be meant for their re-entries."""
    played = {seat for game in event.games if game.black and game.result for seat in game.seats}
    swiss = {section.name for section in event.sections if section.features.pairs_by_score}
    return [
        note(
            f"{player.name} is in the event already, as ID {player.id}. Is this a re-entry? Then "
            f"use Re-enter, or give the list a column Re-entry of, with {player.id}."
        )
        for player in (known if len(known) <= _MOST_RE_ENTRIES else ())
        if player.id in played and player.section in swiss and player.id not in event.latest_entry
    ]


def _unlisted(present: Sequence[Player], known: Sequence[Player]) -> list[Player]:
    """Who may have dropped out, if this is a newer list of the same teams and sections."""
    groups, ids = {(p.section, p.team) for p in known}, {p.id for p in known}
    absent = [p for p in present if p.id not in ids and (p.section, p.team) in groups]
    return [p for p in absent if not p.status] if len(absent) < len(known) else []


def _either(player: Player, namesakes: Sequence[Player]) -> Message:
    ids = join_words([f"ID {namesake.id}" for namesake in namesakes], "or")
    text = f"{player.name} on the list could be {ids}, so that line was left out. Type it in."
    return warning(text, namesakes[0].place())


def _tally(added: int, changed: int, total: int) -> Message:
    others = f" and changed {changed:,}" if changed else ""
    text = f"Added {pluralise(added, 'player')}{others}; the event now has {total:,}."
    return note(text, None, Code.IMPORTED)


def _with_newcomers(event: Event, newcomers: Sequence[Player], section: str | None) -> Event:
    if len(event.players) + len(newcomers) > MAX_PLAYERS:
        raise invalid(
            f"That makes more than {MAX_PLAYERS:,} players. Split the event into workbooks."
        )
    spelling = {fold_name(s.name): s.name for s in event.sections if s.name}
    names = [player.section or section or "" for player in newcomers]
    names = [name and spelling.setdefault(fold_name(name), name) for name in names]
    if len(spelling) > MAX_SECTIONS:
        raise invalid(f"That makes more than {MAX_SECTIONS} sections. Check the Section column.")
    nowhere = [player.name for player, name in zip(newcomers, names, strict=True) if not name]
    nowhere += [player.name for player in event.players if not player.section]
    if nowhere and len(spelling) > 1:
        text = (
            f"No section is given for {join_words(nowhere)}. Give one in a Section column or with "
            f"--section: {join_words(list(spelling.values()), 'or')}."
        )
        raise SheetPairError(fault(text, None, Code.NO_SECTION))
    only = next(iter(spelling.values()), "")
    if only and any(not player.section for player in event.players):
        raise invalid(
            f"The players so far have no section, so they would join {only}. Type their "
            "section on Players first."
        )
    added = [
        player._replace(id=number, section=name or only, row=0)
        for number, (player, name) in enumerate(zip(newcomers, names, strict=True), event.next_id)
    ]
    return event.with_players(added)


def start(
    blank: Event, players: Sequence[Player], assignments: Iterable[str], section: str | None = None
) -> Outcome:
    """A new event with these settings and players."""
    event = change_settings(blank, assignments).event
    return import_players(event, players, section) if players else Outcome(event)
