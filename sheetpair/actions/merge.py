"""A co-organizer's workbook, as read for a merge."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sheetpair.actions.inputs import CheckedInputs
from sheetpair.actions.outcome import Outcome
from sheetpair.journal.describe import described, worth_telling
from sheetpair.journal.history import History
from sheetpair.journal.merge import clashes
from sheetpair.journal.merge.conflicts import ConflictError, Conflicts
from sheetpair.journal.merge.newcomers import newcomers
from sheetpair.journal.merge.parting import Memory, Newcomer, Parting
from sheetpair.journal.merge.sides import Side, Sides, last_entry, sides_of
from sheetpair.journal.merge.three_way import merged
from sheetpair.journal.snapshot import (
    PLAYER,
    Key,
    Snapshot,
    changes,
    restored,
    section_of,
    snapshot,
)
from sheetpair.model.event import Event
from sheetpair.model.messages import Message, SheetPairError, invalid, note
from sheetpair.model.text import pluralise


class WorkbookCopy(NamedTuple):
    event: Event
    history: History
    is_identified: bool
    """False for a hand-made workbook that was mailed before SheetPair first wrote to it."""
    problems: Sequence[Message] = ()
    """Each keeps its own section out of the merge."""


__all__ = ["ConflictError", "merge"]

_MOST_TOLD = 500


def merge(
    intake: CheckedInputs,
    copy: WorkbookCopy,
    prefer: Side | None = None,
    section: str | None = None,
) -> Outcome:
    event, parting = intake.event, Parting(intake.history, copy.history)
    theirs = _of_this_event(event, copy)
    chosen = None if section is None else event.section(section).name
    problems = [problem for problem in copy.problems if chosen in (None, problem.section)]
    if problems and (chosen is not None or len(theirs.sections) < 2):
        raise SheetPairError(*problems)
    arrivals = newcomers(intake, theirs, parting)
    sides = sides_of(intake.state, snapshot(theirs), parting, arrivals)
    keys = _keys(
        sides, chosen, {*event.blocked_sections, *(problem.section for problem in problems)}
    )
    state = _settled(event, sides, keys, prefer)
    memory = _memory(sides, parting, arrivals, keys, state)
    is_news = (
        memory.seen or sides.last != (sides.base or {})
    ) and memory not in parting.ours.merges
    remember = memory.stored() if is_news else {}
    if state == intake.state:
        return Outcome(event, [note("The copy has nothing new."), *problems], remember=remember)
    told = [*_report(intake.state, state, arrivals), *problems]
    return Outcome(
        clashes.without_collisions(event, restored(state, event)), told, remember=remember
    )


def _of_this_event(event: Event, copy: WorkbookCopy) -> Event:
    identity = {"Seed": event.settings.seed, "Event ID": event.settings.event_id}
    if not copy.is_identified:
        return copy.event.with_settings(identity)
    if copy.event.settings.event_id != event.settings.event_id:
        raise invalid("The copy is of a different event: its Event ID is another. Check the file.")
    return copy.event


def _keys(sides: Sides, chosen: str | None, unsound: Collection[str | None]) -> list[Key]:
    """What this merge may change."""
    keys = list(sides.ours | sides.theirs | sides.last | (sides.base or {}))
    if chosen is None and not unsound:
        return keys
    states = (sides.ours, sides.theirs, sides.last)
    homes = {key: {section_of(key, state) for state in states} - {None} for key in keys}
    return [k for k, home in homes.items() if chosen in (None, *home) and home.isdisjoint(unsound)]


def _settled(event: Event, sides: Sides, keys: Sequence[Key], prefer: Side | None) -> Snapshot:
    """The merged inputs. Raises ConflictError unless a side is preferred."""
    state, conflicts = merged(sides, keys, prefer)
    if prefer:
        clashes.settle_rounds(state, sides, conflicts, prefer)
    needed = clashes.keep_needed_rows(state, sides)
    clashes.follow_renames(state, sides)
    if not prefer and ((twice := clashes.paired_twice(state)) or conflicts or needed):
        raise Conflicts(event, sides).error(conflicts, twice, needed)
    return state


def _memory(
    sides: Sides,
    parting: Parting,
    arrivals: Sequence[Newcomer],
    keys: Sequence[Key],
    state: Snapshot,
) -> Memory:
    """Of a section that was left out, only what was known before."""
    if sides.base is None:
        return Memory("", [], {})
    considered = set(keys)
    viewed = {key: record for key, record in sides.last.items() if key not in considered}
    viewed |= {key: record for key, record in sides.theirs.items() if key in considered}
    known = [n for n in arrivals if (PLAYER, n.our_id) in viewed or (PLAYER, n.our_id) in state]
    return Memory(last_entry(parting), known, changes(sides.base, viewed))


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
