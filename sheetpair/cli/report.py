from pathlib import Path

import click

from sheetpair import opening
from sheetpair.cli import common
from sheetpair.model.event import SectionChoice
from sheetpair.model.messages import note
from sheetpair.storage import write_files
from sheetpair.tables.view import View

templates_option = click.option(
    "--templates", type=common.PATH, metavar="FOLDER", help="Your club's own templates."
)


@click.command("report")
@click.argument("file", metavar="FILE", type=common.PATH, required=False)
@click.option(
    "-o", "--output", "folder", type=common.PATH, metavar="FOLDER", help="Where to write."
)
@click.option("--round", "number", type=click.IntRange(1), metavar="N", help="As of this round.")
@click.option(
    "--public-copy",
    "copy",
    is_flag=False,
    flag_value="",
    metavar="[FILE.xlsx]",
    help="Also a workbook with only the publishable sheets. With a FILE and no -o, only that.",
)
@click.option(
    "--analysis", is_flag=True, help="Also the analysis, as if Publish analysis were Yes."
)
@templates_option
@common.section_option
@common.set_option
@common.encoding_option
@common.force_option
def report_command(
    file: Path | None,
    folder: Path | None,
    number: int | None,
    copy: str | None,
    analysis: bool,
    templates: Path | None,
    section: SectionChoice,
    assignments: tuple[str, ...],
    force: bool,
    encoding: str | None,
) -> None:
    """Make the printouts and the web page.

    They go into a folder beside FILE unless -o names one. Run it again to refresh them.
    """
    from sheetpair.reports.site import PUBLIC_COPY, template_warnings, write_report

    if file is None:
        if not copy:
            raise click.UsageError("Missing argument 'FILE'.")
        # In `report --public-copy event.xlsx`, the option has taken the argument.
        file, copy = Path(copy), ""
    opened = opening.open_for_reading(file, assignments, section, encoding)
    event, messages = opened.event, list(opened.messages)
    event = event if event.settings.event else event.with_settings({"Event": file.stem})
    event = event.with_settings({"Publish analysis": "Yes"}) if analysis else event
    site = folder or file.with_name(f"{file.stem} report")
    workbook = None
    if copy is not None:
        from sheetpair.reports.workbook import public_copy, require_fit_name

        require_fit_name(Path(copy or site / PUBLIC_COPY), file, replace=force or not copy)
        workbook = public_copy(event, View(section, number))
    if folder or not copy:
        index = write_report(
            event,
            site,
            section=section,
            round=number,
            templates=templates,
            workbook=None if copy else workbook,
            force=force,
        )
        messages += template_warnings(templates)
        messages.append(note(f"Open {index} to print the pages, or upload its folder."))
    if copy and workbook:
        write_files({Path(copy): workbook})
        messages.append(note(f"Made {copy}, with only the sheets that can be published."))
    common.finish(messages)
