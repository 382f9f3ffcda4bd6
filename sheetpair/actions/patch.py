"""Patch round: fitting latecomers, no-shows and movers into the round that is being played."""

from sheetpair.actions.action import Action, CheckedInputs, Outcome, applied, each_section
from sheetpair.actions.entry_questions import asked_first
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.movers import linked_sections
from sheetpair.model.event import Event, Section, SectionChoice
from sheetpair.model.messages import Code, Level, Message


def patch_action(section: SectionChoice = None) -> Action:
    def run(inputs: CheckedInputs) -> Outcome:
        outcome = patch(inputs.event, section)
        if not outcome.done and any(m.code is Code.NEW_LINE_UP for m in inputs.problems.changes):
            # Following the Team list has done the work already.
            return Outcome(inputs.event, show="Pairings")
        return asked_first(inputs.event, outcome, inputs.force)

    return Action("patch", run, section)


def patch(event: Event, section: SectionChoice = None) -> Outcome:
    chosen = linked_sections(event, {each.name for each in event.chosen_sections(section)})
    outcome = each_section(event, [s.name for s in event.sections if s.name in chosen], _patch)
    if failed := [message for message in outcome.messages if message.is_problem]:
        # Half a move would seat the player twice, or nowhere.
        names = {message.section for message in failed if message.section is not None}
        if linked_sections(event, names) != names:
            return Outcome(event, failed, done=False)
    if outcome.done:
        return outcome._replace(show="Pairings")
    if any(message.is_problem for message in outcome.messages):
        return outcome
    text = (
        "There is nothing to patch in a Swiss round that is being played. Add or check in a "
        "latecomer, set a no-show's Status to Absent, or change a Section, first. In other "
        "systems, and once a round is over, Pair round takes latecomers in."
    )
    messages = outcome.messages or [Message(Level.REFUSED, text)]
    return outcome._replace(messages=[m._replace(level=Level.REFUSED) for m in messages])


def _patch(event: Event, section: Section) -> Outcome:
    change = system_of(event.section(section.name)).patch()
    done = bool(change.games or change.removed or change.players)
    return Outcome(applied(event, change), change.messages, done=done)
