"""Patch round: fitting latecomers and no-shows into the round that is being played."""

from sheetpair.actions.action import Action, CheckedInputs, Outcome, applied, each_section
from sheetpair.actions.entry_questions import asked_first
from sheetpair.engine.systems.base import system_of
from sheetpair.model.event import Event, Section, SectionChoice
from sheetpair.model.messages import Level, Message


def patch_action(section: SectionChoice = None) -> Action:
    def run(inputs: CheckedInputs) -> Outcome:
        return asked_first(inputs.event, patch(inputs.event, section), inputs.force)

    return Action("patch", run, section)


def patch(event: Event, section: SectionChoice = None) -> Outcome:
    outcome = each_section(event, section, _patch)
    if outcome.done:
        return outcome._replace(show="Pairings")
    if any(message.is_problem for message in outcome.messages):
        return outcome
    text = (
        "There is nothing to patch in a Swiss round that is being played. Add or check in a "
        "latecomer, or set a no-show's Status to Absent, first. In other systems, and once a "
        "round is over, Pair round takes latecomers in."
    )
    messages = outcome.messages or [Message(Level.REFUSED, text)]
    return outcome._replace(messages=[m._replace(level=Level.REFUSED) for m in messages])


def _patch(event: Event, section: Section) -> Outcome:
    change = system_of(event.section(section.name)).patch()
    done = bool(change.games or change.removed or change.players)
    return Outcome(applied(event, change), change.messages, done=done)
