from collections import Counter
from pathlib import Path

import click

from sheetpair.cli.common import (
    encoding_option,
    files_argument,
    print_data,
    section_option,
    set_option,
    tell,
)
from sheetpair.model.messages import SheetPairError


@click.command()
@files_argument
@section_option
@set_option
@encoding_option
def command(
    paths: list[Path], section: str | None, assignments: tuple[str, ...], encoding: str | None
) -> None:
    """Audit workbooks, TRFs and crosstables.

    Looks for rematches, second byes, colour breaches, disputed games and wrong totals, and pairs
    each round of FIDE Dutch again. Changes nothing.
    """
    from sheetpair import files

    names = Counter(path.name for path in paths)
    status = 0
    for path in paths:
        try:
            messages = files.audited(path, assignments, section, encoding)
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
