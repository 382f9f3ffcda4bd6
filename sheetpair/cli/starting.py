"""The commands that follow one event with another, and say how much of a workbook is in sight."""

from pathlib import Path

import click

from sheetpair import files, opening
from sheetpair.actions.more import more_action
from sheetpair.actions.sight import More
from sheetpair.cli import common
from sheetpair.model.messages import note


@click.command("next")
@common.event_argument
@click.argument("new", type=common.PATH)
@common.set_option
@common.force_option
def next_command(event: Path, new: Path, assignments: tuple[str, ...], force: bool) -> None:
    """Make a fresh workbook with an event's players and settings.

    Games, byes, marks and dates stay behind. EVENT is only read.
    """
    last = opening.open_for_export(event, (), None, force=force)
    outcome = files.create_next(last.event, last.kind, event, new, assignments, force)
    common.finish([*outcome.messages, note(f"Made {new}.")])


@click.command("more")
@common.event_argument
@click.argument("what", type=click.Choice([more.value for more in More]), default=More.ALL.value)
@common.force_option
def more_command(event: Path, what: str, force: bool) -> None:
    """Show the settings, columns or sheets that are out of sight.

    less goes back to what the event needs, and tidies any workbook so.
    """
    common.finish(files.perform(event, more_action(More(what)), force=force).messages)
