"""Merge: taking in the changes of a co-organizer's copy."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from sheetpair.actions.action import Action, CheckedInputs, Outcome
from sheetpair.actions.departures import after_merge, with_departures
from sheetpair.journal.describe import described, worth_telling
from sheetpair.journal.history import History
from sheetpair.journal.merge.conflicts import merge_states, without_collisions
from sheetpair.journal.merge.fork import Fork, MergeRecord, Newcomer
from sheetpair.journal.merge.newcomers import newcomers
from sheetpair.journal.merge.three_way import Side, Sides, last_entry, sides_of
from sheetpair.journal.snapshot import (
    PLAYER,
    Key,
    Snapshot,
    changes,
    restored,
    section_of,
    snapshot,
)
from sheetpair.model.event import Event, SectionChoice
from sheetpair.model.messages import Message, SheetPairError, invalid, note
from sheetpair.model.text import pluralise

_MOST_TOLD = 500


class WorkbookCopy(NamedTuple):
    event: Event
    history: History
    is_identified: bool
    """False for a hand-made workbook that was mailed before SheetPair first wrote to it."""
    problems: Sequence[Message] = ()
    """Each keeps its own section out of the merge."""
    left_out: Sequence[Message] = ()
    """Warnings of what was typed in the copy and cannot be merged."""


def merge_action(copy: WorkbookCopy, prefer: Side | None, section: SectionChoice = None) -> Action:
    return Action("merge", partial(_merge, copy, prefer, section), section, has_consequences=False)


def _merge(
    copy: WorkbookCopy, prefer: Side | None, section: SectionChoice, inputs: CheckedInputs
) -> Outcome:
    event, fork = inputs.event, Fork(inputs.history, copy.history)
    theirs = _of_this_event(event, copy)
    chosen = None if section is None else event.chosen_names(section)
    problems = [problem for problem in copy.problems if chosen is None or problem.section in chosen]
    if problems and (chosen is not None or len(theirs.sections) < 2):
        raise SheetPairError(*problems)
    arrivals = newcomers(event, theirs, fork)
    sides = sides_of(inputs.state, snapshot(theirs), fork, arrivals)
    keys = _keys(
        sides, chosen, {*event.blocked_sections, *(problem.section for problem in problems)}
    )
    state = merge_states(event, sides, keys, prefer)
    record = _record(sides, fork, arrivals, keys, state)
    is_news = (record.seen or sides.last != (sides.base or {})) and record not in fork.ours.merges
    remember = record.stored() if is_news else {}
    if state == inputs.state:
        told = [note(f"The copy has nothing {'else ' * bool(copy.left_out)}new."), *problems]
        told += copy.left_out
        return Outcome(event, told, remember=remember, done=False)
    told = [*_report(inputs.state, state, arrivals), *problems, *copy.left_out]
    merged = after_merge(event, theirs, without_collisions(event, restored(state, event)))
    merged, departures, *_ = with_departures(event, merged, inputs.history, inputs.force)
    if questions := [message for message in departures if message.is_problem]:
        raise SheetPairError(*questions)
    return Outcome(merged, [*told, *departures], remember=remember)


def _of_this_event(event: Event, copy: WorkbookCopy) -> Event:
    identity = {"Seed": event.settings.seed, "Event ID": event.settings.event_id}
    if not copy.is_identified:
        return copy.event.with_settings(identity)
    if copy.event.settings.event_id != event.settings.event_id:
        raise invalid("The copy is of a different event: its Event ID is another. Check the file.")
    return copy.event


def _keys(sides: Sides, chosen: list[str] | None, blocked: Collection[str | None]) -> list[Key]:
    """The keys that this merge may change."""
    keys = list(sides.ours | sides.theirs | sides.last | (sides.base or {}))
    if chosen is None and not blocked:
        return keys
    states = (sides.ours, sides.theirs, sides.last)
    homes = {key: {section_of(key, state) for state in states} - {None} for key in keys}
    return [
        key
        for key, home in homes.items()
        if (chosen is None or not home.isdisjoint(chosen)) and home.isdisjoint(blocked)
    ]


def _record(
    sides: Sides, fork: Fork, arrivals: Sequence[Newcomer], keys: Sequence[Key], state: Snapshot
) -> MergeRecord:
    """What the journal keeps of this merge. A section that was left out stays as last seen."""
    if sides.base is None:
        return MergeRecord("", [], {})
    considered = set(keys)
    viewed = {key: record for key, record in sides.last.items() if key not in considered}
    viewed |= {key: record for key, record in sides.theirs.items() if key in considered}
    known = [n for n in arrivals if (PLAYER, n.our_id) in viewed or (PLAYER, n.our_id) in state]
    return MergeRecord(last_entry(fork), known, changes(sides.base, viewed))


def _report(before: Snapshot, after: Snapshot, arrivals: Sequence[Newcomer]) -> list[Message]:
    taken = changes(before, after)
    lines = [
        f"Merged {pluralise(len(worth_telling(taken, before, after)), 'change')} from the copy."
    ]
    lines += [
        f"{after[key][1]}, ID {their_id} in the copy, is ID {our_id} here."
        for their_id, _, our_id in arrivals
        if their_id != our_id and (key := (PLAYER, our_id)) in after and key not in before
    ]
    return [note(line) for line in (*lines, *described(taken, before, after, _MOST_TOLD))]
