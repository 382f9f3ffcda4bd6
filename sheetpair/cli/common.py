"""The arguments and the ways of printing that commands share."""

import glob
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from sheetpair.model.messages import Level, Message


def _named_by(path: Path) -> list[Path]:
    """Windows' shells leave ~, * and ? to the program. No file there has * or ? in its name."""
    if sys.platform != "win32":
        return [path]
    if path.parts[:1] == ("~",):
        path = path.expanduser()
    if not {"*", "?"} & set(str(path)):
        return [path]
    # Brackets do occur in names, so they stand for themselves.
    found = glob.glob(str(path).replace("[", "[[]"), recursive=True)  # noqa: PTH207 - any anchor
    return sorted(map(Path, found)) or [path]


class _Path(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:  # noqa: ANN401 - click's signature
        first, *others = _named_by(Path(value))
        if others and param and param.nargs == 1:
            self.fail(f"{value} names {len(others) + 1} files. Give one.", param, ctx)
        return super().convert(value if others else first, param, ctx)


def _all_named(
    _context: click.Context, _argument: click.Parameter, paths: list[Path]
) -> list[Path]:
    return [named for path in paths for named in _named_by(path)]


PATH = _Path(path_type=Path)
files_argument = click.argument(
    "paths", metavar="FILE...", type=PATH, nargs=-1, required=True, callback=_all_named
)
event_argument = click.argument("event", type=PATH)
file_argument = click.argument("file", type=PATH)
section_option = click.option("--section", metavar="NAME", help="Only this section.")
round_option = click.option(
    "--round", "number", type=click.IntRange(1), metavar="N", help="Default: the current one."
)
force_option = click.option(
    "--force", is_flag=True, help="Go ahead where a message says that you can."
)
set_option = click.option(
    "--set",
    "assignments",
    multiple=True,
    metavar='"NAME=VALUE"',
    help="A setting; repeat it for more.",
)

_LABELS = {Level.NOTE: ("", ""), Level.WARNING: ("Warning: ", "yellow")}
_MOST_PROBLEMS = 100


def tell(messages: Iterable[Message]) -> None:
    """Print to standard error, problems last, where they stay in sight."""
    told = sorted(messages, key=lambda message: message.is_problem)
    problems = [message for message in told if message.is_problem]
    for message in told[: len(told) - len(problems) + _MOST_PROBLEMS]:
        label, colour = _LABELS.get(message.level, ("Problem: ", "red"))
        click.echo(f"{label and click.style(label, colour)}{message}", err=True)
    if len(problems) > _MOST_PROBLEMS:
        click.echo(f"There are {len(problems) - _MOST_PROBLEMS:,} more problems.", err=True)
    if any(message.overridable for message in problems):
        click.echo("If you are sure, add --force to go ahead all the same.", err=True)


def finish(messages: Sequence[Message]) -> None:
    """Print the messages, and exit with status 1 if a part was not done."""
    tell(messages)
    if any(message.is_problem for message in messages):
        raise click.exceptions.Exit(1)


def print_data(text: str) -> None:
    """As UTF-8, whatever the console's encoding."""
    click.echo(text.encode(errors="replace"), nl=False)


def standard_input() -> bytes:
    return sys.stdin.buffer.read()
