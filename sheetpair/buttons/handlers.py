"""What each button does. A function has the name of its button's action."""

import os
from collections.abc import Sequence
from pathlib import Path

from sheetpair import files
from sheetpair.actions.analyse import analyse_action
from sheetpair.actions.audit import verdict
from sheetpair.actions.explain import explain_action
from sheetpair.actions.merge import merge_action
from sheetpair.actions.pair import pair_action
from sheetpair.actions.patch import patch_action
from sheetpair.actions.undo import undo_action
from sheetpair.actions.unpair import unpair_action
from sheetpair.actions.update import update_action
from sheetpair.buttons.run import Answer, ButtonRun, Handler, wording
from sheetpair.excel import session
from sheetpair.journal.merge.conflicts import ConflictError
from sheetpair.model.event import Event
from sheetpair.model.messages import SheetPairError, note, refused, warning
from sheetpair.model.records import Player
from sheetpair.model.text import fold_heading, fold_name


def pair(run: ButtonRun) -> Answer:
    return run.perform(pair_action())


def update(run: ButtonRun) -> Answer:
    return run.perform(update_action())


def patch(run: ButtonRun) -> Answer:
    return run.perform(patch_action())


def unpair(run: ButtonRun) -> Answer:
    """With several sections under way it asks which, since one is usually meant."""
    started = [s.name for s in session.read(run.grid)[1].event.sections if s.last_round]
    if len(started) > 1 and not run.force:
        run.answer = run.host.ask_text(f"Which section? {', '.join(started)}, or all", "all")
        if not run.answer:
            return Answer()
    section = None if fold_heading(run.answer) in ("", "all") else run.answer
    return run.perform(unpair_action(section))


def undo(run: ButtonRun) -> Answer:
    return run.perform(undo_action())


def analyse(run: ButtonRun) -> Answer:
    def show(done: int, total: int) -> None:
        run.host.set_status(f"Replaying the event: {100 * done // total}%")

    try:
        return run.perform(analyse_action(None, show))
    finally:
        run.host.set_status(None)


def explain(run: ButtonRun) -> Answer:
    row = run.selected_row()
    return run.perform(explain_action(lambda event: _first_player(event, row)))


def _first_player(event: Event, cells: Sequence[object]) -> Player:
    by_name = {fold_name(event.names[player.id]): player for player in event.players}
    for cell in cells:
        if isinstance(cell, str) and fold_name(cell) in by_name:
            return by_name[fold_name(cell)]
    raise refused("Select a player's name on Rounds, Pairings or Standings, then click Explain.")


def check(run: ButtonRun) -> Answer:
    found = [m._replace(overridable=False) for m in files.open_workbook(run.grid).checked()]
    return Answer([*found, verdict(found)])


def merge(run: ButtonRun) -> Answer:
    run.answer = run.answer or str(run.host.ask_file("Choose the co-organizer's copy") or "")
    if not run.answer:
        return Answer()
    copy = files.open_copy(Path(run.answer), force=run.force)
    try:
        return run.perform(merge_action(copy, None))
    except ConflictError as conflicts:
        run.host.tell(wording(conflicts.messages), is_problem=True)
        side = fold_heading(
            run.host.ask_text("To settle them all for one side, type ours or theirs.")
        )
        if side not in ("ours", "theirs"):
            return Answer([note("Nothing was merged.")])
        return run.perform(merge_action(copy, "ours" if side == "ours" else "theirs"))


def report(run: ButtonRun) -> Answer:
    import webbrowser

    from sheetpair.reports.site import write_report

    index = write_report(run.read().event, run.beside(" report"), force=run.force)
    # Windows' shell may read a URL's escapes in the code page, and so miss a folder such as José.
    page = str(index.resolve()) if os.name == "nt" else index.resolve().as_uri()
    if not webbrowser.open(page):
        return Answer([warning(f"The browser did not start. The printouts are in {index}.")])
    return Answer([note(f"The printouts are open in your browser, and stored in {index.parent}.")])


def export(run: ButtonRun) -> Answer:
    from sheetpair.formats.catalogue import FORMATS, find_format

    opened = run.read()
    choices = "\n".join(f"{name}: {form.description}" for name, form in FORMATS.items())
    usual = "aga" if opened.event.settings.is_go else "trf"
    run.answer = run.answer or run.host.ask_text(f"Which file?\n\n{choices}", usual)
    if not run.answer:
        return Answer()
    target = run.beside(f" {fold_heading(run.answer)}{find_format(run.answer).suffix}")
    try:
        return Answer(opened.export(run.answer, target, None, run.force))
    except SheetPairError as error:
        return Answer(error.messages)


def import_players(run: ButtonRun) -> Answer:
    from sheetpair.buttons import lists

    return lists.import_players(run)


def look_up_ratings(run: ButtonRun) -> Answer:
    from sheetpair.buttons import lists

    return lists.look_up_ratings(run)


_ALL = (
    import_players,
    look_up_ratings,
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
HANDLERS: dict[str, Handler] = {handler.__name__: handler for handler in _ALL}
