"""The buttons that make something new: a workbook for an event, or a season."""

from pathlib import Path

from sheetpair import files, opening
from sheetpair.actions.add import start
from sheetpair.actions.kinds import GENERAL, KINDS
from sheetpair.buttons.printing import in_browser
from sheetpair.buttons.run import Answer, ButtonRun
from sheetpair.model.messages import invalid, note
from sheetpair.resources import require_full_installation

_SUFFIX = files.WORKBOOK_SUFFIXES[0]


def new_event(run: ButtonRun) -> Answer:
    kinds = (*KINDS, GENERAL)
    chosen = run.host.choose("What kind of event is it?", [kind.title for kind in kinds])
    if chosen is None or not (path := _new_file(run, _documents() / f"New event{_SUFFIX}")):
        return Answer()
    kind = kinds[chosen]
    settings = kind.assignments([f"Event={path.stem}"])
    outcome = files.create(path, lambda blank: start(blank, [], settings), True, kind)
    made = f"Made {path}. Import, paste or type the players, then look over Settings."
    return Answer([*outcome.messages, note(made)], file=path)


def next_event(run: ButtonRun) -> Answer:
    last, own = run.read(), Path(run.host.workbook_name)
    suffix = own.suffix if files.is_workbook(own) else _SUFFIX
    if not (path := _new_file(run, run.beside(f" next{suffix}"))):
        return Answer()
    outcome = files.create_next(
        last.event, last.kind, run.host.local_file() or own, path, force=True
    )
    return Answer([*outcome.messages, note(f"Made {path}. Look over Settings.")], file=path)


def open_file(run: ButtonRun) -> Answer:
    source = run.once(
        lambda: run.host.ask_file("Choose a TRF, a crosstable or another results file")
    )
    if not source:
        return Answer()
    opened = opening.open_for_export(source, (), None, force=run.force)
    if not (path := _new_file(run, source.with_name(f"{source.stem} event{_SUFFIX}"))):
        return Answer()
    if path.exists() and path.samefile(source):
        raise invalid("That is the file to read. Choose another name for the workbook.")
    made = files.create_copy(path, opened.event, force=True, kind=GENERAL)
    return Answer([*opened.remarks(None), *made], file=path)


def season(run: ButtonRun) -> Answer:
    require_full_installation("A season")
    from sheetpair.season.batch import run_batch
    from sheetpair.season.options import Options

    if not (folder := run.once(lambda: run.host.ask_folder("Choose the folder of past events"))):
        return Answer()
    # One process: on Windows each further one would open a console window of its own.
    options = Options(title=folder.name, force=run.force, jobs=1)
    try:
        page, messages = run_batch(
            folder,
            folder.parent / f"{folder.name} season",
            options,
            lambda stage, done, total: run.host.set_status(f"{stage}: {done} of {total}"),
        )
    finally:
        run.host.set_status(None)
    return Answer([*messages, in_browser(page, "The season's pages")] if page else messages)


def _documents() -> Path:
    from platformdirs import user_documents_path

    return user_documents_path()


def _new_file(run: ButtonRun, suggested: Path) -> Path | None:
    """Where to write a workbook. A file that is there is only given up after a Yes."""
    while path := run.host.ask_where_to_save("Name the event's workbook", suggested):
        if not files.is_workbook(path):
            path = path.with_name(path.name + suggested.suffix)
        if not path.exists() or run.host.confirm(
            f"{path.name} exists already. Replace it, with all that it holds?"
        ):
            return path
    return None
