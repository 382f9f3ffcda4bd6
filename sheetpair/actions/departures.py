"""Changes to a FIDE event's announced rules once it has begun: asking, and keeping the record."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sheetpair.actions.action import Outcome, in_section, open_sections
from sheetpair.engine.standings.players import has_own_tie_breaks, listed_in
from sheetpair.engine.systems.attendance import requested_bye
from sheetpair.journal.history import History
from sheetpair.journal.snapshot import renamed_sections, snapshot
from sheetpair.model.departures import (
    HALF_BYE,
    Departure,
    UnreadableDepartureError,
    departures_in,
    departures_of,
    read_departure,
)
from sheetpair.model.event import Event, Section
from sheetpair.model.lists import LIST_SHEETS
from sheetpair.model.messages import Code, Level, Message, note, warning
from sheetpair.model.records import RULE_CHANGES, ListRow, Player, Reason
from sheetpair.model.results import Result
from sheetpair.model.settings import ALL_SETTINGS, Settings, find_setting
from sheetpair.model.settings.systems import System
from sheetpair.model.text import fold_name

_ANNOUNCED = (
    Settings.rounds,
    Settings.tie_breaks,
    Settings.tie_break_rules,
    Settings.requested_byes,
    Settings.missed_rounds,
    Settings.family_apart,
    Settings.team_apart,
    Settings.forbidden_pairs,
)
"""A locked setting is recorded too, but its lock has asked already."""


def with_departures(before: Event, after: Event, history: History, force: bool) -> Outcome:
    """A question about each new departure; or once they are accepted, the event with their rows."""
    after = settled(_under_present_names(before, after))
    known, messages = departures_of(after), []
    recorded = list(known)
    for then, now in _under_way(before, after, history):
        for found in _departures(then, now):
            if _is_recorded(found, known):
                continue
            is_taken_back = len(_joined([*recorded, found])) < len(recorded)
            if force or is_taken_back:
                recorded = _joined([*recorded, found])
            messages += in_section(now, _told(now, found, force, is_taken_back))
    return Outcome(_listed(after, recorded), messages)


def settled(event: Event) -> Event:
    """After Unpair a change holds from the round to come, and before round 1 it is no departure."""
    if not (known := departures_of(event)):
        return event
    kept = []
    for each in known:
        section = event.section(each.section)
        if each.section in event.blocked_sections:
            kept.append(each)
        elif each.rule == HALF_BYE:
            rounds = _half_byes(section).get(each.player, ())
            kept += [each] * (each.round in rounds and len(rounds) > 1)
        elif section.last_round:
            kept.append(each._replace(round=min(each.round, section.last_round + 1)))
    return _listed(event, _joined(kept))


def after_merge(ours: Event, theirs: Event, merged: Event) -> Event:
    """A change that one side made did not hold in the rounds that the other has paired since."""
    moved = []
    for each in departures_of(merged):
        reached = {
            any(_is_same(each, other) for other in departures_of(side)): section.last_round
            for side in (ours, theirs)
            for section in side.sections
            if section.name == each.section
        }
        knowing, unaware = reached.get(True, 0), reached.get(False, 0)
        is_late = each.rule != HALF_BYE and knowing < each.round <= unaware
        moved.append(each._replace(round=unaware + 1) if is_late else each)
    return _listed(merged, moved)


def check_departures(event: Event) -> list[Message]:
    messages = []
    for row in event.list_rows(RULE_CHANGES):
        try:
            read_departure(event, row)
        except UnreadableDepartureError as error:
            column, text = error.args
            text = f"{text} The row is passed over until you correct or delete it."
            messages.append(warning(text, row.place(column), Code.BAD_CELL))
    return messages


def departure_notes(section: Section) -> list[Message]:
    """For Check."""
    return [
        note(f"Departure from the announced rules: {_in_words(section, each)}.")
        for each in departures_in(section)
    ]


def _under_way(before: Event, after: Event, history: History) -> Iterator[tuple[Section, Section]]:
    """A finished event from another program's file is only being looked at."""
    present = {section.name: section for section in open_sections(after, None)}
    for then in before.sections:
        is_fide = then.settings.system is System.FIDE_DUTCH or then.settings.fide_rated
        now = present.get(then.name)
        if not (is_fide and now and then.last_round and now.last_round):
            continue
        if not then.is_over or any(entry.action in ("pair", "result") for entry in history.entries):
            yield then, now


def _departures(then: Section, now: Section) -> Iterator[Departure]:
    number = now.last_round + 1
    for setting in ALL_SETTINGS:
        if then.settings.typed.get(setting.name) == now.settings.typed.get(setting.name):
            continue
        was, text = setting.text_in(then.settings), setting.text_in(now.settings)
        old, new = (getattr(each.settings, setting.attribute) for each in (then, now))
        if setting is Settings.tie_breaks and not has_own_tie_breaks(now):
            old, new = ([entry.code for entry in listed_in(each).entries] for each in (then, now))
        is_rule = setting in _ANNOUNCED or setting.is_locked_in(then.settings)
        if is_rule and old != new and (was or setting is not Settings.rounds):
            yield Departure(number, setting.name, now.name, 0, was, text)
    if now.features.pairs_by_score:
        for player, rule, was, text in _kept_apart(then, now):
            yield Departure(number, rule, now.name, player.id, was, text)
    had = _half_byes(then)
    for who, rounds in _half_byes(now).items():
        new_rounds = sorted(rounds - had.get(who, set()))
        for each in new_rounds[len(new_rounds) == len(rounds) :]:
            yield Departure(each, HALF_BYE, now.name, who, now=f"round {each}")


def _kept_apart(then: Section, now: Section) -> Iterator[tuple[Player, str, str, str]]:
    """A late entry departs from nothing unless its tag bars a meeting."""
    earlier, settings = then.event.by_id, now.settings
    for player in now.entries:
        old = earlier.get(player.id)
        if old is None and player.avoid:
            others = (other for other in now.entries if other is not player)
            if any(_tags(player) & _tags(other) for other in others):
                yield player, "Avoid", "", player.avoid
        if old is None or old == player:
            continue
        if _tags(old) != _tags(player) and settings.family_apart.last_round > then.last_round:
            yield player, "Avoid", old.avoid, player.avoid
        is_moved = fold_name(old.team) != fold_name(player.team)
        if is_moved and settings.team_apart.last_round and not now.features.pairs_teams:
            yield player, "Team", old.team, player.team


def _tags(player: Player) -> set[str]:
    return {fold_name(tag) for tag in re.split("[,;]", player.avoid)} - {""}


def _half_byes(section: Section) -> dict[int, set[int]]:
    """By player, the rounds of those given and asked for. A late entry's are the event's own."""
    found: dict[int, set[int]] = {}
    for row in section.rows if not section.features.pairs_teams else ():
        if row.result == Result.HALF_BYE and row.reason != Reason.LATE_ENTRY:
            found.setdefault(row.white, set()).add(row.round)
    for player in section.entries if section.features.pairs_by_score else ():
        for number in player.rounds_off:
            is_half = requested_bye(section.settings, number) == Result.HALF_BYE
            if is_half and number > section.last_round:
                found.setdefault(player.id, set()).add(number)
    return found


def _is_recorded(found: Departure, known: Sequence[Departure]) -> bool:
    """As when a merge has brought the row along with the change."""
    texts = [each.now for each in known if each[1:4] == found[1:4]]
    return found.now in (texts if found.rule == HALF_BYE else texts[-1:])


def _is_same(one: Departure, other: Departure) -> bool:
    """Whatever their rounds, which a merge may have moved."""
    return one[1:-1] == other[1:-1]


def _joined(departures: Iterable[Departure]) -> list[Departure]:
    """Two changes of one rule before one round are one change, or none."""
    joined: dict[tuple[object, ...], Departure] = {}
    for each in departures:
        first = joined.get(each[:4])
        joined[each[:4]] = first._replace(now=each.now) if first else each
    return [each for each in joined.values() if fold_name(each.was) != fold_name(each.now)]


def _listed(event: Event, departures: Sequence[Departure]) -> Event:
    """The event with these in place of its readable rows, and the director's own cells kept."""
    known = departures_of(event)
    if departures == known:
        return event
    readable = [row for row in event.list_rows(RULE_CHANGES) if _is_readable(event, row)]
    own = {row.row: row.cells for row in readable if row.row}
    rows = []
    for each in departures:
        row, columns = each.listed(event), LIST_SHEETS[RULE_CHANGES].columns
        kept = {h: text for h, text in own.get(each.row, {}).items() if h not in columns}
        rows.append(row._replace(cells={**row.cells, **kept}))
    return replace(event, lists=(*(row for row in event.lists if row not in readable), *rows))


def _is_readable(event: Event, row: ListRow) -> bool:
    try:
        read_departure(event, row)
    except UnreadableDepartureError:
        return False
    return True


def _under_present_names(before: Event, after: Event) -> Event:
    """The rows of a section that was renamed go with it."""
    if not after.list_rows(RULE_CHANGES):
        return after
    renamed = renamed_sections(snapshot(before), snapshot(after))
    rows = [
        row._replace(cells={**row.cells, "Section": renamed[row.get("Section")]})
        if row.sheet == RULE_CHANGES and row.get("Section") in renamed
        else row
        for row in after.lists
    ]
    return replace(after, lists=tuple(rows)) if renamed else after


def _in_words(section: Section, departure: Departure) -> str:
    return departure.in_words(section.event.names.get(departure.player, ""))


def _told(section: Section, found: Departure, force: bool, is_taken_back: bool) -> list[Message]:
    what, setting = _in_words(section, found), None if found.player else find_setting(found.rule)
    if is_taken_back:
        return [note(f"{found.rule} is as it was, so its row has left {RULE_CHANGES}.")]
    if force:
        return [note(f"Departure from the announced rules, kept on {RULE_CHANGES}: {what}.")]
    if setting and setting not in _ANNOUNCED:
        return []
    if setting:
        place = setting.place_in(section.settings)
    else:
        column = "Byes" if found.rule == HALF_BYE else found.rule
        place = section.event.by_id[found.player].place(column)
    text = (
        f"This departs from the announced rules of a FIDE event under way: {what}. If it goes "
        "ahead, it is logged and named in the report to FIDE; otherwise take the change back."
    )
    about = (found.rule, found.player, found.round, found.now)
    return [Message(Level.REFUSED, text, place, overridable=True, code=Code.DEPARTURE, about=about)]
