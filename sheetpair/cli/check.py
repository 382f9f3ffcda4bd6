from collections import Counter
from pathlib import Path

import click

from sheetpair.cli.common import PATH, print_data, section_option, set_option, tell
from sheetpair.engine.messages import Message, SheetPairError


@click.command()
@click.argument("paths", metavar="FILE...", type=PATH, nargs=-1, required=True)
@section_option
@set_option
def command(paths: tuple[Path, ...], section: str | None, assignments: tuple[str, ...]) -> None:
    """Audit workbooks, TRFs and crosstables.

    Looks for rematches, second byes, colour breaches, disputed games and wrong totals, and pairs
    each round of FIDE Dutch again. Changes nothing.
    """
    names = Counter(path.name for path in paths)
    status = 0
    for path in paths:
        try:
            messages = _audited(path, section, assignments)
        except SheetPairError as error:
            tell(error.messages)
            verdict, status = "not checked", 2
        else:
            # One by one, so that no finding is left out of a long list.
            for message in sorted(messages, key=lambda message: message.is_problem):
                tell([message._replace(overridable=False)])
            found = sum(message.is_problem for message in messages)
            verdict, status = f"{found} findings" if found else "ok", max(status, bool(found))
        print_data(f"{path.name if names[path.name] == 1 else path}: {verdict}\n")
    raise click.exceptions.Exit(int(status))


def _audited(path: Path, section: str | None, assignments: tuple[str, ...]) -> list[Message]:
    from sheetpair import files
    from sheetpair.actions.audit import audit

    imported = files.open_event(path, assignments, strict=False)
    chosen = {None, *(each.name for each in imported.event.chosen_sections(section))}
    read = [m for m in (*imported.messages, *imported.findings) if m.section in chosen]
    said = {message.text for message in read}
    found = audit(imported.event, section, imported.totals)
    return read + [imported.locate(message) for message in found if message.text not in said]
