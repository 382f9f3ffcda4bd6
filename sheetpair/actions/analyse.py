"""Analyse: filling the Analysis sheet from replays of the event."""

from collections.abc import Callable

from sheetpair.actions.action import Action, Outcome, in_section, open_sections
from sheetpair.engine.analysis.figures import EQUAL_REPLAYS
from sheetpair.engine.ratings.section_ratings import ratings_of
from sheetpair.model.event import Event, Section, SectionChoice
from sheetpair.model.messages import Message, SheetPairError, note, warning
from sheetpair.model.settings import Settings
from sheetpair.model.text import pluralise
from sheetpair.tables.analysis import analysis_of, too_little_in
from sheetpair.tables.ratings import as_of
from sheetpair.tables.table import Table

SHEET = "Analysis"
_NOBODY = "There is nothing to analyse: the event has no players yet."
_LONG_TABLE = 100

Progress = Callable[[int, int], None]
"""Told how many replays are done, and of how many."""


def analyse_action(section: SectionChoice = None, progress: Progress | None = None) -> Action:
    return Action("analyse", lambda inputs: analyse(inputs.event, section, progress), section)


def analyse(
    event: Event, section: SectionChoice = None, progress: Progress | None = None
) -> Outcome:
    """Fill the Analysis sheet. The event itself does not change."""
    sections = open_sections(event, section)
    if not event.players:
        nothing = Table(SHEET, [], [], notes=[_NOBODY])
        return Outcome(event, [note(_NOBODY)], SHEET, {SHEET: [nothing]})
    if not sections:
        return Outcome(event, done=False)
    total = sum(s.settings.replays + EQUAL_REPLAYS for s in sections if not too_little_in(s))
    done = 0

    def advance(replays: int) -> None:
        nonlocal done
        done += replays
        if progress:
            progress(done, total)

    tables = [table for chosen in sections for table in analysis_of(chosen, advance)]
    # Nobody scrolls past hundreds of players to find the next chart.
    tables.sort(key=lambda table: len(table.rows) > _LONG_TABLE)
    messages = [message for s in sections for message in in_section(s, [_summary(s)])]
    return Outcome(event, [*messages, *_unknown_followed(event, sections)], SHEET, {SHEET: tables})


def _summary(section: Section) -> Message:
    if too_little := too_little_in(section):
        return note(too_little.notes[0])
    games = pluralise(len(ratings_of(section).games), "rated game")
    return note(f"{games} analysed, {as_of(section)}. See the {SHEET} sheet.")


def _unknown_followed(event: Event, sections: list[Section]) -> list[Message]:
    """Warnings about Follow player. A name typed for all sections may be in any one of them."""
    warnings = []
    for section in sections:
        settings = section.settings
        own = Settings.follow_player.name in settings.overridden
        try:
            if settings.follow_player:
                event.find_player(settings.follow_player, section.name if own else None)
        except SheetPairError as error:
            place = Settings.follow_player.place_in(settings)
            warnings.append(warning(f"Follow player: {error}", place))
    return list(dict.fromkeys(warnings))
