"""The `pair` command, for a workbook or as a pairing engine for a TRF."""

from pathlib import Path

import click

from sheetpair.actions.next_pairs import next_pairs, with_chosen_byes
from sheetpair.actions.overrides import overridden
from sheetpair.cli import common
from sheetpair.engine.systems.swiss.dutch.editions import edition_remarks
from sheetpair.formats.tabular import SPREADSHEET_SUFFIXES
from sheetpair.model.event import SectionChoice
from sheetpair.model.messages import Level
from sheetpair.model.settings import read_assignment


@click.command("pair")
@common.event_argument
@click.option("--bye", multiple=True, metavar="PLAYER", help="Who gets the bye: a name or an ID.")
@common.section_option
@common.set_option
@common.encoding_option
@common.force_option
def pair_command(
    event: Path,
    bye: tuple[str, ...],
    section: SectionChoice,
    assignments: tuple[str, ...],
    force: bool,
    encoding: str | None,
) -> None:
    """Pair the next round of each section that is ready.

    Given a TRF, print the round as pairing engines do, and write nothing.
    """
    if event.suffix.lower() not in SPREADSHEET_SUFFIXES:
        return _print_round(event, bye, section, assignments, encoding)
    if assignments:
        raise click.UsageError("--set is for a TRF. Change a workbook's settings with `set`.")
    from sheetpair import files
    from sheetpair.actions.pair import pair_action

    return common.finish(files.perform(event, pair_action(section, bye), force=force).messages)


def _print_round(
    path: Path,
    byes: tuple[str, ...],
    section: SectionChoice,
    assignments: tuple[str, ...],
    encoding: str | None,
) -> None:
    """Pair another program's file. It loads no workbook code, which is slower than the pairing."""
    from sheetpair.formats.readers import read_event_file

    imported = read_event_file(path, encoding, dict(map(read_assignment, assignments)))
    common.tell([*imported.messages, *(m._replace(level=Level.WARNING) for m in imported.findings)])
    event = with_chosen_byes(overridden(imported.event, assignments), byes, section)
    pairs = next_pairs(event, section)
    common.tell(edition_remarks(event.chosen_sections(section)[0]))
    common.print_data(
        "".join([f"{len(pairs)}\n", *(f"{white} {black}\n" for white, black in pairs)])
    )
