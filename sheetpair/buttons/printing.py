"""Print, at once or after some choices."""

import os
from pathlib import Path
from typing import NamedTuple

from sheetpair import opening
from sheetpair.buttons.questions import ask_round, ask_sections
from sheetpair.buttons.run import Answer, ButtonRun
from sheetpair.model.event import Event, SectionChoice
from sheetpair.model.messages import Message, note, warning
from sheetpair.model.text import join_words
from sheetpair.tables.view import View


class _Choices(NamedTuple):
    section: SectionChoice = None
    round: int | None = None
    public_copy: bool = False
    templates: Path | None = None


def report(run: ButtonRun, section: SectionChoice = None) -> Answer:
    return _print(run, opening.open_workbook(run.grid, force=run.force), _Choices(section))


def report_with(run: ButtonRun) -> Answer:
    opened = opening.open_workbook(run.grid, force=run.force)
    choices = run.once(lambda: _ask(run, opened.event))
    return _print(run, opened, choices) if choices else Answer()


def _ask(run: ButtonRun, event: Event) -> _Choices | None:
    """The list of choices comes back after each, until the director prints or cancels."""
    host, now = run.host, _Choices()
    while True:
        names = join_words(event.chosen_names(now.section)) if now.section else "all"
        options = (
            "Print now",
            f"Round: {now.round or 'the latest'}",
            f"Sections: {names}",
            f"Public copy of the workbook: {'yes' if now.public_copy else 'no'}",
            f"Templates: {now.templates.name if now.templates else 'the usual ones'}",
        )
        match host.choose("Print, or change what is printed?", options):
            case None:
                return None
            case 0:
                return now
            case 1:
                now = now._replace(round=ask_round(host, event))
            case 2:
                now = now._replace(section=ask_sections(host, event) or None)
            case 3:
                now = now._replace(public_copy=not now.public_copy)
            case _:
                now = now._replace(templates=host.ask_folder("Choose the folder of your templates"))


def _print(run: ButtonRun, opened: opening.OpenedEvent, choices: _Choices) -> Answer:
    """A section with a problem is left out and named, and the others are printed."""
    from sheetpair.reports.site import template_warnings, write_report

    opened = opened.fit_to_show(choices.section, can_force=True)
    event, copy = opened.event, None
    printed = [s.name for s in event.sections]
    left_out = list(dict.fromkeys(m.section for m in opened.messages if m.is_problem))
    section = choices.section and [name for name in choices.section if name in printed]
    if choices.public_copy:
        from sheetpair.reports.workbook import public_copy

        copy = public_copy(event, View(section, choices.round))
    index = write_report(
        event,
        run.beside(" report"),
        section=section,
        round=choices.round,
        templates=choices.templates,
        workbook=copy,
        force=run.force,
    )
    told = [message for message in opened.messages if message.is_problem]
    told += [warning(f"The printouts leave out {join_words(left_out)}.")] * bool(left_out)
    told += template_warnings(choices.templates)
    return Answer([*told, in_browser(index, "The printouts")])


def in_browser(index: Path, pages: str) -> Message:
    import webbrowser

    # Windows' shell may read a URL's escapes in the code page, and so miss a folder such as José.
    if not webbrowser.open(str(index.resolve()) if os.name == "nt" else index.resolve().as_uri()):
        return warning(f"The browser did not start. {pages} are in {index}.")
    return note(f"{pages} are open in your browser, and stored in {index.parent}.")
