"""What each button does. A function has the name of its button's action."""

from collections.abc import Sequence
from pathlib import Path

from sheetpair.actions import steps
from sheetpair.actions.inputs import CheckedInputs
from sheetpair.actions.outcome import Outcome
from sheetpair.actions.transaction import Step
from sheetpair.buttons.run import Answer, ButtonRun, Handler, wording
from sheetpair.excel import session
from sheetpair.model.event import Event
from sheetpair.model.messages import SheetPairError, note, refused, warning
from sheetpair.model.records import Player
from sheetpair.model.text import fold_heading, fold_name

EXPLANATION = "Explanation"


def _take(run: ButtonRun, step: Step) -> Answer:
    outcome = run.perform(step)
    return Answer(outcome.messages, outcome.show)


def pair(run: ButtonRun) -> Answer:
    return _take(run, steps.pair())


def update(run: ButtonRun) -> Answer:
    return _take(run, steps.update())


def patch(run: ButtonRun) -> Answer:
    return _take(run, steps.patch())


def unpair(run: ButtonRun) -> Answer:
    """With several sections under way it asks which, since one is usually meant."""
    started = [s.name for s in session.read(run.grid)[1].event.sections if s.last_round]
    if len(started) > 1 and not run.force:
        run.answer = run.host.ask_text(f"Which section? {', '.join(started)}, or all", "all")
        if not run.answer:
            return Answer()
    section = None if fold_heading(run.answer) in ("", "all") else run.answer
    return _take(run, steps.unpair(section, force=run.force))


def undo(run: ButtonRun) -> Answer:
    return _take(run, steps.undo(force=run.force))


def analyse(run: ButtonRun) -> Answer:
    def show(done: int, total: int) -> None:
        run.host.set_status(f"Replaying the event: {100 * done // total}%")

    try:
        return _take(run, steps.analyse(None, show))
    finally:
        run.host.set_status(None)


def explain(run: ButtonRun) -> Answer:
    from sheetpair.actions.explain import explanation

    row = run.selected_row()

    def act(intake: CheckedInputs) -> Outcome:
        tables = explanation(intake.event, intake.history, _first_player(intake.event, row))
        return Outcome(intake.event, show=EXPLANATION, sheets={EXPLANATION: tables})

    return _take(run, Step("explain", act))


def _first_player(event: Event, cells: Sequence[object]) -> Player:
    by_name = {fold_name(event.names[player.id]): player for player in event.players}
    for cell in cells:
        if isinstance(cell, str) and fold_name(cell) in by_name:
            return by_name[fold_name(cell)]
    raise refused("Select a player's name on Rounds, Pairings or Standings, then click Explain.")


def check(run: ButtonRun) -> Answer:
    from sheetpair.actions.audit import audit_event

    book, intake = session.read(run.grid)
    found = dict.fromkeys([*intake.messages, *audit_event(intake.event).messages])
    return Answer(book.located(m._replace(overridable=False) for m in found))


def merge(run: ButtonRun) -> Answer:
    from sheetpair import files
    from sheetpair.actions.merge import ConflictError

    run.answer = run.answer or str(run.host.ask_file() or "")
    if not run.answer:
        return Answer()
    copy = files.open_copy(Path(run.answer), force=run.force)
    try:
        return _take(run, steps.merge(copy, None))
    except ConflictError as conflicts:
        run.host.tell(wording(conflicts.messages), is_problem=True)
        side = fold_heading(
            run.host.ask_text("To settle them all for one side, type ours or theirs.")
        )
        if side not in ("ours", "theirs"):
            return Answer([note("Nothing was merged.")])
        return _take(run, steps.merge(copy, "ours" if side == "ours" else "theirs"))


def report(run: ButtonRun) -> Answer:
    import os
    import webbrowser

    from sheetpair.reports.site import write_report

    index = write_report(run.read()[0].event, run.beside(" report"), force=run.force)
    # Windows' shell may read a URL's escapes in the code page, and so miss a folder such as José.
    page = str(index.resolve()) if os.name == "nt" else index.resolve().as_uri()
    if not webbrowser.open(page):
        return Answer([warning(f"The browser did not start. The printouts are in {index}.")])
    return Answer([note(f"The printouts are open in your browser, and stored in {index.parent}.")])


def export(run: ButtonRun) -> Answer:
    from sheetpair.formats.catalogue import FORMATS, find_format
    from sheetpair.formats.export import export

    intake, located = run.read()
    choices = "\n".join(f"{name}: {form.description}" for name, form in FORMATS.items())
    usual = "aga" if intake.event.settings.is_go else "trf"
    run.answer = run.answer or run.host.ask_text(f"Which file?\n\n{choices}", usual)
    if not run.answer:
        return Answer()
    target = run.beside(f" {fold_heading(run.answer)}{find_format(run.answer).suffix}")
    try:
        return Answer(located(export(intake.event, run.answer, target, force=run.force)))
    except SheetPairError as error:
        return Answer(located(error.messages))


HANDLERS: dict[str, Handler] = {
    handler.__name__: handler
    for handler in (
        pair,
        update,
        patch,
        unpair,
        undo,
        explain,
        check,
        analyse,
        report,
        merge,
        export,
    )
}
