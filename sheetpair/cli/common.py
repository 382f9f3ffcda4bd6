"""The arguments and the ways of printing that commands share."""

import glob
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

from sheetpair.model.messages import Level, Message


def _named_by(path: Path) -> list[Path]:
    """The files that a path names. Windows' shells leave ~, * and ? for the program to expand."""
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


def _known_encoding(
    _context: click.Context, _option: click.Parameter, name: str | None
) -> str | None:
    try:
        "a".encode("utf-8" if name is None else name)
    except (LookupError, ValueError):
        raise click.BadParameter(
            f"There is no encoding '{name}'. Give one such as utf-8, cp1252 or cp1250."
        ) from None
    return name


PATH = _Path(path_type=Path)
files_argument = click.argument(
    "paths", metavar="FILE...", type=PATH, nargs=-1, required=True, callback=_all_named
)
event_argument = click.argument("event", type=PATH)
file_argument = click.argument("file", type=PATH)
section_option = click.option(
    "--section",
    multiple=True,
    metavar="NAME",
    callback=lambda _context, _option, names: names or None,
    help="Only this section; repeat it for more.",
)
round_option = click.option(
    "--round", "number", type=click.IntRange(1), metavar="N", help="Default: the current one."
)
force_option = click.option(
    "--force", is_flag=True, help="Go ahead where a message says that you can."
)
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_known_encoding,
    help="Of text that is read, such as cp1252. Default: detected.",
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
        label = "Not yet: " if message.is_waiting else label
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
    """Print to standard output as UTF-8, whatever the console's encoding."""
    click.echo(text.encode(errors="replace"), nl=False)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """A function that shows a stage, how much of it is done and its total, on a terminal only."""
    with ExitStack() as shown:
        bars = {}

        def show(stage: str, done: int, total: int) -> None:
            if stage not in bars:
                shown.close()
                bar = click.progressbar(
                    length=total,
                    label=stage,
                    show_pos=True,
                    file=sys.stderr,
                    hidden=not sys.stderr.isatty(),
                )
                bars[stage] = shown.enter_context(bar)
            bars[stage].length = total
            bars[stage].update(done - bars[stage].pos)

        yield show


def standard_input() -> bytes:
    return sys.stdin.buffer.read()
