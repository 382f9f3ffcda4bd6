"""A director's desk for the small examples: the real commands on a closed workbook."""

import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from sheetpair import opening
from sheetpair.model.event import Section
from sheetpair.model.records import Game


def run(*arguments: object, table: str | None = None) -> None:
    """`table` is CSV text, given to the command as a last argument that names a file."""
    with TemporaryDirectory() as folder:
        if table is not None:
            Path(folder, "table.csv").write_text(table, encoding="utf-8")
            arguments = (*arguments, Path(folder, "table.csv"))
        subprocess.run([sys.executable, "-m", "sheetpair", *map(str, arguments)], check=True)


def section_of(path: Path) -> Section:
    return opening.open_event(path).event.sections[0]


def report(path: Path, games: Iterable[Game], result: Callable[[Game], str]) -> None:
    lines = (f"{game.round},{game.board},{result(game)}" for game in games)
    run("result", path, "--from", table="\n".join(("Round,Board,Result", *lines)))
