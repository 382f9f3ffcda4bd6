from pathlib import Path
from typing import TYPE_CHECKING

import click

from sheetpair.cli.common import (
    PATH,
    encoding_option,
    event_argument,
    finish,
    force_option,
    standard_input,
)

if TYPE_CHECKING:
    from sheetpair.formats.roster import Roster


@click.command()
@event_argument
@click.argument("roster", type=PATH)
@click.option("--section", metavar="NAME", help="The section of players who name none.")
@encoding_option
@force_option
def command(
    event: Path, roster: Path, section: str | None, force: bool, encoding: str | None
) -> None:
    """Add players from a list.

    ROSTER is CSV, TSV or a spreadsheet; - reads pasted text.
    """
    from sheetpair import files
    from sheetpair.actions import steps

    players, messages = roster_from(roster, encoding)
    finish([*messages, *files.perform(event, steps.add(players, section), force=force).messages])


def roster_from(path: Path, encoding: str | None) -> "Roster":
    from sheetpair.formats.roster import read_pasted, read_roster
    from sheetpair.formats.tabular import decode

    if str(path) == "-":
        return read_pasted(decode(standard_input(), encoding))
    return read_roster(path, encoding)
