"""Why this opponent, this colour, this place. It changes nothing."""

from collections.abc import Callable

from sheetpair.actions.action import Action, CheckedInputs
from sheetpair.actions.outcome import Outcome
from sheetpair.engine.systems.registry import new_event
from sheetpair.journal.history import History
from sheetpair.journal.snapshot import PAIRED_ROUND, restored
from sheetpair.model.event import Event
from sheetpair.model.messages import invalid
from sheetpair.model.records import Player
from sheetpair.tables.table import Table
from sheetpair.tables.why_paired import why_paired
from sheetpair.tables.workings import place_workings

SHEET = "Explanation"


def explain_action(choose: Callable[[Event], Player]) -> Action:
    """Fill the Explanation sheet for the chosen player."""

    def run(inputs: CheckedInputs) -> Outcome:
        tables = explanation(inputs.event, inputs.history, choose(inputs.event))
        return Outcome(inputs.event, show=SHEET, sheets={SHEET: tables})

    return Action("explain", run)


def explanation(
    event: Event, history: History, player: Player, number: int | None = None
) -> list[Table]:
    section = event.section(player.section)
    if number and number > section.last_round:
        raise invalid(f"Round {number} is not paired. Choose an earlier one.")
    number = number or section.current_round
    games = (g for g in event.games if g.round == number and g.counts and player.id in g.seats)
    game = next(games, None) if number else None
    pairing = (
        [why_paired(event, _as_paired(event, history, game.section, number), game, player.id)]
        if game
        else []
    )
    return [*pairing, *place_workings(event, player)]


def _as_paired(event: Event, history: History, section: str, number: int) -> Event:
    """The event just after that round was paired, whatever has been corrected since."""
    for index, entry in reversed(list(enumerate(history.entries, 1))):
        if entry.action == "pair" and entry.own.get((PAIRED_ROUND, section, number)):
            return restored(history.state_after(index), new_event())
    return event
