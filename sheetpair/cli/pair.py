from pathlib import Path

import click

from sheetpair.cli.common import (
    encoding_option,
    event_argument,
    finish,
    force_option,
    print_data,
    section_option,
    set_option,
    tell,
)


@click.command()
@event_argument
@click.option("--bye", multiple=True, metavar="PLAYER", help="Who gets the bye: a name or an ID.")
@section_option
@set_option
@encoding_option
@force_option
def command(
    event: Path,
    bye: tuple[str, ...],
    section: str | None,
    assignments: tuple[str, ...],
    force: bool,
    encoding: str | None,
) -> None:
    """Pair the next round of each section that is ready.

    Given a TRF, print the round as pairing engines do, and write nothing.
    """
    from sheetpair.formats.tabular import SPREADSHEET_SUFFIXES

    if event.suffix.lower() not in SPREADSHEET_SUFFIXES:
        return _print_round(event, bye, section, assignments, encoding)
    if assignments:
        raise click.UsageError("--set is for a TRF. Change a workbook's settings with `set`.")
    from sheetpair import files
    from sheetpair.actions import steps

    return finish(files.perform(event, steps.pair(section, bye), force=force).messages)


def _print_round(
    path: Path,
    byes: tuple[str, ...],
    section: str | None,
    assignments: tuple[str, ...],
    encoding: str | None,
) -> None:
    """Without the workbook layer, which takes longer to load than a round does to pair."""
    from sheetpair.actions.pair import next_pairs, with_chosen_byes
    from sheetpair.actions.settings import overridden
    from sheetpair.formats.catalogue import read_event_file
    from sheetpair.model.messages import Level

    imported = read_event_file(path, encoding)
    tell([*imported.messages, *(m._replace(level=Level.WARNING) for m in imported.findings)])
    event = with_chosen_byes(overridden(imported.event, assignments), byes, section)
    pairs = next_pairs(event, section)
    print_data("".join([f"{len(pairs)}\n", *(f"{white} {black}\n" for white, black in pairs)]))
