from pathlib import Path

import click

from sheetpair.cli.common import (
    PATH,
    encoding_option,
    event_argument,
    finish,
    force_option,
    set_option,
)


@click.command()
@event_argument
@click.option("--players", "roster", type=PATH, help="A list of players; - reads pasted text.")
@click.option("--ratings-from", type=PATH, help="A batch's output, for its club ratings.")
@click.option("--section", metavar="NAME", help="The section of players who name none.")
@set_option
@encoding_option
@force_option
def command(
    event: Path,
    roster: Path | None,
    ratings_from: Path | None,
    section: str | None,
    assignments: tuple[str, ...],
    force: bool,
    encoding: str | None,
) -> None:
    """Make a workbook.

    An .xlsm has buttons on its sheets; an .xlsx uses those on the ribbon.
    """
    from sheetpair import files
    from sheetpair.actions.add import start
    from sheetpair.actions.outcome import in_turn
    from sheetpair.cli.add import roster_from
    from sheetpair.model.messages import note

    players, messages = roster_from(roster, encoding) if roster else ([], [])
    actions = [start(players, assignments, section)]
    if ratings_from:
        from sheetpair.season.carry import with_club_ratings

        actions.append(lambda started: with_club_ratings(started, ratings_from))
    outcome = files.create(event, in_turn(actions), force)
    next_step = f"`sheetpair pair {event}`" if players else "add the players"
    finish([*messages, *outcome.messages, note(f"Made {event}. Open it, or {next_step}.")])
