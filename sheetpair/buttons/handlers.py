"""What each button does. A function has the name of its button's action."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sheetpair.actions import steps
from sheetpair.actions.intake import Intake
from sheetpair.actions.outcome import Outcome
from sheetpair.actions.step import Step
from sheetpair.buttons.click import Click, wording
from sheetpair.engine.event import Event
from sheetpair.engine.messages import Message, SheetPairError, note, refused
from sheetpair.engine.model import Player
from sheetpair.engine.text import key, same_text
from sheetpair.excel import session

EXPLANATION = "Explanation"


class Answer(NamedTuple):
    messages: Sequence[Message] = ()
    sheet: str | None = None
    """To turn to."""


def _take(click: Click, step: Step) -> Answer:
    outcome = click.perform(step)
    return Answer(outcome.messages, outcome.show)


def pair(click: Click) -> Answer:
    return _take(click, steps.pair())


def update(click: Click) -> Answer:
    return _take(click, steps.update())


def patch(click: Click) -> Answer:
    return _take(click, steps.patch())


def unpair(click: Click) -> Answer:
    """With several sections under way it asks which, since one is usually meant."""
    started = [s.name for s in session.read(click.grid)[1].event.sections if s.last_round]
    if len(started) > 1 and not click.force:
        click.answer = click.ask_text(f"Which section? {', '.join(started)}, or all", "all")
        if not click.answer:
            return Answer()
    section = None if key(click.answer) in ("", "all") else click.answer
    return _take(click, steps.unpair(section, force=click.force))


def undo(click: Click) -> Answer:
    return _take(click, steps.undo(force=click.force))


def analyse(click: Click) -> Answer:
    def show(done: int, total: int) -> None:
        click.book.app.status_bar = f"Replaying the event: {100 * done // total}%"

    try:
        return _take(click, steps.analyse(None, show))
    finally:
        click.book.app.status_bar = False


def explain(click: Click) -> Answer:
    from sheetpair.actions.explain import explanation

    row = click.selected_row()

    def act(intake: Intake) -> Outcome:
        tables = explanation(intake.event, intake.history, _first_player(intake.event, row))
        return Outcome(intake.event, show=EXPLANATION, sheets={EXPLANATION: tables})

    return _take(click, Step("explain", act))


def _first_player(event: Event, cells: Sequence[object]) -> Player:
    by_name = {same_text(event.names[player.id]): player for player in event.players}
    for cell in cells:
        if isinstance(cell, str) and same_text(cell) in by_name:
            return by_name[same_text(cell)]
    raise refused("Select a player's name on Rounds, Pairings or Standings, then click Explain.")


def check(click: Click) -> Answer:
    from sheetpair.actions.audit import audit_event

    book, intake = session.read(click.grid)
    found = dict.fromkeys([*intake.messages, *audit_event(intake.event).messages])
    return Answer(book.located(m._replace(overridable=False) for m in found))


def merge(click: Click) -> Answer:
    from sheetpair import files
    from sheetpair.actions.merge.merge import ConflictError

    click.answer = click.answer or str(click.ask_file() or "")
    if not click.answer:
        return Answer()
    copy = files.open_copy(Path(click.answer), force=click.force)
    try:
        return _take(click, steps.merge(copy, None))
    except ConflictError as conflicts:
        click.book.app.alert(wording(conflicts.messages), "SheetPair", "ok", "critical")
        side = key(click.ask_text("To settle them all for one side, type ours or theirs."))
        if side not in ("ours", "theirs"):
            return Answer([note("Nothing was merged.")])
        return _take(click, steps.merge(copy, "ours" if side == "ours" else "theirs"))


def report(click: Click) -> Answer:
    import webbrowser

    from sheetpair.reports.site import write_report

    index = write_report(click.read()[0].event, click.beside(" report"), force=click.force)
    webbrowser.open(index.resolve().as_uri())
    return Answer([note(f"The printouts are open in your browser, and stored in {index.parent}.")])


def export(click: Click) -> Answer:
    from sheetpair.formats.catalogue import FORMATS, find_format
    from sheetpair.formats.export import export

    intake, located = click.read()
    choices = "\n".join(f"{name}: {form.description}" for name, form in FORMATS.items())
    usual = "aga" if intake.event.settings.is_go else "trf"
    click.answer = click.answer or click.ask_text(f"Which file?\n\n{choices}", usual)
    if not click.answer:
        return Answer()
    target = click.beside(f" {key(click.answer)}{find_format(click.answer).suffix}")
    try:
        return Answer(located(export(intake.event, click.answer, target, force=click.force)))
    except SheetPairError as error:
        return Answer(located(error.messages))
