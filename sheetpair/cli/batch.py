from pathlib import Path
from typing import Any

import click

from sheetpair.cli import common
from sheetpair.cli.report import templates_option
from sheetpair.model.messages import note
from sheetpair.model.settings.declare import points
from sheetpair.season.options import Options

_DEFAULTS = Options()


def _place_points(_context: click.Context, _option: click.Parameter, text: str) -> tuple[int, ...]:
    try:
        return tuple(map(points, text.replace(",", " ").split()))
    except ValueError:
        raise click.BadParameter("Give numbers from 0 to 100, like 25,18,15.") from None


@click.command("batch")
@click.argument("folder", type=common.PATH)
@click.option("-o", "--output", "out", type=common.PATH, required=True, help="The folder to write.")
@click.option("--title", default="", help="The season's name.")
@click.option(
    "--best",
    type=click.IntRange(1),
    default=_DEFAULTS.best,
    metavar="N",
    help=f"How many events count for the grand prix. Default: {_DEFAULTS.best}.",
)
@click.option(
    "--place-points",
    default="",
    callback=_place_points,
    metavar="25,18,15",
    help="Grand-prix points by place. Default: by the share of the points scored.",
)
@click.option(
    "--k",
    type=click.IntRange(1, 400),
    default=_DEFAULTS.k,
    metavar="N",
    help=f"The K factor of the club rating. Default: {_DEFAULTS.k}.",
)
@click.option("--aliases", type=common.PATH, help="Who is who. Default: aliases.csv in FOLDER.")
@click.option("--season-only", is_flag=True, help="Leave out each event's audit and printouts.")
@click.option("--update", is_flag=True, help="Also refresh the workbooks, in place.")
@click.option("--jobs", type=click.IntRange(0), default=0, metavar="N", help="How many processes.")
@templates_option
@common.set_option
@common.encoding_option
@common.force_option
def batch_command(folder: Path, out: Path, **options: Any) -> None:  # noqa: ANN401 - Options types them
    """Turn a folder of past events into a season.

    Each event is audited and reported. The season has the winners, each
    player's record, club ratings, a grand prix and head-to-head records.
    """
    from sheetpair.season.batch import run_batch

    with common.progress_bar() as progress:
        page, messages = run_batch(folder, out, Options(**options), progress)
    common.finish([*messages, note(f"Open {page}.")] if page else messages)
