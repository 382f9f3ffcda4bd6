"""Update standings. Every action refills the computed sheets; this one does nothing else."""

from sheetpair.actions.action import Action, Outcome, in_section, open_sections
from sheetpair.actions.entry_warnings import warnings_before_the_start
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.boards import shared_boards
from sheetpair.model.event import Event, Section, SectionChoice
from sheetpair.model.messages import Message, note
from sheetpair.model.text import join_words, pluralise


def update_action(section: SectionChoice = None) -> Action:
    return Action("update", lambda inputs: update(inputs.event, section), section)


def update(event: Event, section: SectionChoice = None) -> Outcome:
    chosen = open_sections(event, section)
    messages = warnings_before_the_start(event, chosen)
    messages += shared_boards(event)
    messages.append(note("The computed sheets are up to date."))
    messages += (message for s in chosen for message in in_section(s, [what_next(s)]))
    return Outcome(event, messages, show="Standings")


def what_next(section: Section) -> Message:
    number = section.current_round
    if missing := sum(game.round == number for game in section.pending):
        return note(f"Round {number} has {pluralise(missing, 'result')} still to come.")
    if section.is_over:
        return note("Every round is played, and the standings are final.")
    if section.features.players_choose:
        return note(f"Type the games on Rounds. A new night is Round {number + 1}.")
    if not number:
        return note(f"{pluralise(len(section.entries), 'player')}. Pair round 1 when all are in.")
    if undecided := system_of(section).undecided_matches():
        return note(
            f"No winner yet in {join_words(undecided)}. On Rounds, name one Winner where the "
            "score is level, or enter the result of an unfinished game."
        )
    if system_of(section).is_complete():
        return note("Only unfinished games are left. Enter their results.")
    return note(f"Round {number} is complete. Pair the next one.")
