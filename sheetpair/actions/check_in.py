"""Checking in. With Check-in set to Every round, a mark is used up when its player is seated."""

from collections.abc import Sequence

from sheetpair.actions.action import Action, CheckedInputs, Corrects, Outcome
from sheetpair.engine.systems.attendance import checks_in_nightly, seated_in, used_marks
from sheetpair.model.event import Event, Section, SectionChoice
from sheetpair.model.messages import Code, note, warning
from sheetpair.model.settings import Settings
from sheetpair.model.text import pluralise


def check_in_action(names: Sequence[str], section: SectionChoice = None) -> Action:
    def run(inputs: CheckedInputs) -> Outcome:
        found = [inputs.event.find_player(name, section) for name in names]
        event = inputs.event.with_players(player._replace(checked_in=True) for player in found)
        here = sum(player.checked_in for player in event.players)
        told = [note(f"{pluralise(here, 'player is', 'players are')} checked in.")]
        homes = (event.section(name).settings for name in {player.section for player in found})
        if idle := next((settings for settings in homes if not settings.check_in), None):
            text = "The marks have no effect until Check-in is set to Yes or Every round."
            told.append(warning(text, Settings.check_in.place_in(idle), Code.NO_EFFECT))
        return Outcome(event, told)

    return Action("check-in", run, corrects=Corrects.CHECKS)


def without_latecomers_marks(before: Section, event: Event) -> Event:
    """For those whom Patch round or a typed row has just seated in the round being played."""
    section = event.section(before.name)
    if not (checks_in_nightly(section) and section.pending):
        return event
    number = section.last_round
    seated = seated_in(section, number) - seated_in(before, number)
    unmarked = used_marks(section, (player for player in section.entries if player.id in seated))
    return event.with_players(unmarked) if unmarked else event


def with_marks_back(event: Event, section: Section) -> Event:
    """For Unpair: those who were here for the last round are marked again."""
    if not checks_in_nightly(section):
        return event
    here = seated_in(section, section.last_round) & section.by_id.keys()
    return event.with_players(event.by_id[who]._replace(checked_in=True) for who in here)
