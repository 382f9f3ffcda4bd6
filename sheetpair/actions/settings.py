"""Changing settings."""

from collections.abc import Iterable, Sequence

from sheetpair.actions.action import Action, Corrects, Outcome
from sheetpair.actions.overrides import without_published_places
from sheetpair.model.event import Event, SectionChoice
from sheetpair.model.lists import PUBLISHED_PLACE
from sheetpair.model.messages import invalid, note, warning
from sheetpair.model.settings import Settings, find_setting, read_assignment
from sheetpair.model.text import join_words


def set_action(assignments: Sequence[str], section: SectionChoice = None) -> Action:
    return Action(
        "set",
        lambda inputs: change_settings(inputs.event, assignments, section),
        corrects=Corrects.CHECKS,
    )


def change_settings(
    event: Event, assignments: Iterable[str], section: SectionChoice = None
) -> Outcome:
    """Each assignment is `NAME=VALUE`; with no value it restores the default."""
    texts = dict(map(read_assignment, assignments))
    named = [section] if isinstance(section, str) else section or [""]
    columns = event.chosen_names(section) if any(named) and event.players else named
    for name, text in texts.items():
        setting = find_setting(name)
        if any(columns) and setting and not setting.per_section:
            raise invalid(f"{name} is for the whole event. Set it without --section.")
        if setting is Settings.format and text != event.typed_settings.get(("", name), "1"):
            raise invalid("Format is the workbook's version, and only SheetPair changes it.")
    where = f" in {join_words(columns)}" if any(columns) else ""
    told = [note(f"{name}{where}: {text or 'the default'}.") for name, text in texts.items()]
    for name in texts if event.sections and not any(columns) else ():
        if own := [s.name for s in event.sections if name in s.settings.overridden]:
            told.append(
                warning(f"{name} stays as it is in {join_words(own)}: its own value comes first.")
            )
    for column in columns:
        event = event.with_settings(texts, column)
    if Settings.tie_breaks.name in texts:
        before, event = event, without_published_places(event, columns if any(columns) else None)
        if event is not before:
            told.append(note(f"{PUBLISHED_PLACE} is cleared, so that these tie-breaks decide."))
    return Outcome(event, told)
