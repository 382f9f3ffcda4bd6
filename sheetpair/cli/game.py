from pathlib import Path

import click

from sheetpair.cli.common import event_argument, finish, force_option
from sheetpair.model.limits import MAX_ROUNDS


@click.command()
@event_argument
@click.argument("white")
@click.argument("black", required=False)
@click.option("--kind", type=click.Choice(["extra game", "play-off", "unrated"]))
@click.option("--result", default="", help="If it is known already.")
@click.option("--round", "number", type=click.IntRange(1, MAX_ROUNDS))
@force_option
def command(
    event: Path,
    white: str,
    black: str | None,
    kind: str | None,
    result: str,
    number: int | None,
    force: bool,
) -> None:
    """Add a row to Rounds by hand.

    It goes in the next round, which is then paired around it; an extra game or a play-off goes
    in the current one. With no BLACK it is a bye.
    """
    from sheetpair import files
    from sheetpair.actions import steps

    step = steps.add_game(white, black, result, kind or "", number)
    finish(files.perform(event, step, force=force).messages)
