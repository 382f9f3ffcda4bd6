"""The commands that take results in: `result` and `update`."""

from pathlib import Path

import click

from sheetpair import files
from sheetpair.actions.listed_games import ReportedResult
from sheetpair.actions.results import result_action
from sheetpair.actions.update import update_action
from sheetpair.cli import common
from sheetpair.formats.result_list import results_in_file, results_in_text
from sheetpair.formats.tabular import decode
from sheetpair.model.event import SectionChoice


# A forfeit such as -/+ is a result, not an option.
@click.command("result", context_settings={"ignore_unknown_options": True})
@common.event_argument
@click.argument("board", type=click.IntRange(1), required=False)
@click.argument("result", required=False)
@common.round_option
@click.option("--winner", default="", metavar="PLAYER", help="Who goes on after a tie.")
@click.option("--game", type=click.IntRange(1, 2), help="Which of the board's two games.")
@click.option("--rating-only", is_flag=True, help="For ratings and reports, not the standings.")
@click.option(
    "--from", "source", type=common.PATH, help="A list with Board and Result; - reads text."
)
@common.section_option
@common.encoding_option
@common.force_option
def result_command(
    event: Path,
    board: int | None,
    result: str | None,
    number: int | None,
    winner: str,
    game: int | None,
    rating_only: bool,
    source: Path | None,
    section: SectionChoice,
    force: bool,
    encoding: str | None,
) -> None:
    """Enter a result, or many from a list.

    RESULT is 1-0, 0-1, draw, 1F-0F, adj and so on; "" clears it. With two games a round it is
    the next game's result, or the score of both, such as 1.5-0.5.
    """
    if source and winner:
        raise click.UsageError("--winner is for one game. Give the list a Winner column instead.")
    if source and game:
        raise click.UsageError("--game is for one result. Give the list White and Black instead.")
    if source and board is None:
        reports = _reports_from(source, number or 0, section, encoding)
    elif board and result is not None and not source:
        reports = [ReportedResult(board, result, number or 0, section, winner)]
    else:
        raise click.UsageError("Give a BOARD and a RESULT, or else --from with a list of results.")
    reports = [report._replace(game=game or 0, rating_only=rating_only) for report in reports]
    common.finish(files.perform(event, result_action(reports, section), force=force).messages)


def _reports_from(
    path: Path, number: int, section: SectionChoice, encoding: str | None
) -> list[ReportedResult]:
    if str(path) == "-":
        return results_in_text(decode(common.standard_input(), encoding), "input", number, section)
    return results_in_file(path, number, section, encoding)


@click.command("update")
@common.event_argument
@common.section_option
@common.force_option
def update_command(event: Path, section: SectionChoice, force: bool) -> None:
    """Check the inputs and refill the computed sheets."""
    common.finish(files.perform(event, update_action(section), force=force).messages)
