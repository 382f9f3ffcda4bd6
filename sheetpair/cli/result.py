from pathlib import Path
from typing import TYPE_CHECKING

import click

from sheetpair.cli.common import (
    PATH,
    encoding_option,
    event_argument,
    finish,
    force_option,
    round_option,
    section_option,
    standard_input,
)

if TYPE_CHECKING:
    from sheetpair.actions.results import ReportedResult


# A forfeit such as -/+ is a result, not an option.
@click.command(context_settings={"ignore_unknown_options": True})
@event_argument
@click.argument("board", type=click.IntRange(1), required=False)
@click.argument("result", required=False)
@round_option
@click.option("--winner", default="", metavar="PLAYER", help="Who goes on after a tie.")
@click.option("--from", "source", type=PATH, help="A list with Board and Result; - reads text.")
@section_option
@encoding_option
@force_option
def command(
    event: Path,
    board: int | None,
    result: str | None,
    number: int | None,
    winner: str,
    source: Path | None,
    section: str | None,
    force: bool,
    encoding: str | None,
) -> None:
    """Enter a result, or many from a list.

    RESULT is 1-0, 0-1, draw, 1F-0F, adj and so on; "" clears it.
    """
    from sheetpair import files
    from sheetpair.actions import steps
    from sheetpair.actions.results import ReportedResult

    if source and winner:
        raise click.UsageError("--winner is for one game. Give the list a Winner column instead.")
    if source and board is None:
        reports = _reports_from(source, number or 0, section, encoding)
    elif board and result is not None and not source:
        reports = [ReportedResult(board, result, number or 0, section, winner)]
    else:
        raise click.UsageError("Give a BOARD and a RESULT, or else --from with a list of results.")
    finish(files.perform(event, steps.enter_results(reports, section), force=force).messages)


def _reports_from(
    path: Path, number: int, section: str | None, encoding: str | None
) -> "list[ReportedResult]":
    from sheetpair.formats.result_list import is_result_heading, read_results
    from sheetpair.formats.tabular import decode, file_listings, text_listing

    if str(path) == "-":
        pasted = text_listing(decode(standard_input(), encoding), is_result_heading)
        return read_results([pasted.lines], "input", number, section)
    sheets = (listing.lines for listing in file_listings(path, is_result_heading, encoding))
    return read_results(sheets, path.name, number, section)
