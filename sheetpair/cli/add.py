from pathlib import Path
from typing import TYPE_CHECKING

import click

from sheetpair.cli.common import PATH, event_argument, finish, force_option, standard_input

if TYPE_CHECKING:
    from sheetpair.formats.roster import Roster


@click.command()
@event_argument
@click.argument("roster", type=PATH)
@click.option("--section", metavar="NAME", help="The section of players who name none.")
@force_option
def command(event: Path, roster: Path, section: str | None, force: bool) -> None:
    """Add players from a list.

    ROSTER is CSV, TSV or a spreadsheet; - reads pasted text.
    """
    from sheetpair import files
    from sheetpair.actions import steps

    players, messages = roster_from(roster)
    finish([*messages, *files.perform(event, steps.add(players, section), force=force).messages])


def roster_from(path: Path) -> "Roster":
    from sheetpair.formats.roster import read_pasted, read_roster
    from sheetpair.formats.tabular import decode

    return read_pasted(decode(standard_input())) if str(path) == "-" else read_roster(path)
