"""The `sheetpair` command, and the one place where an error becomes a message and a status."""

import gc
import os
import sys
from importlib import import_module
from typing import Any

import click

from sheetpair.cli.common import tell
from sheetpair.model.messages import Message, SheetPairError, warning
from sheetpair.version import __version__

COMMANDS = {
    "demo": "demo",
    "new": "changing",
    "next": "starting",
    **dict.fromkeys(("add", "lookup", "set"), "changing"),
    "more": "starting",
    "check-in": "check_in",
    "pair": "pair",
    **dict.fromkeys(("result", "update"), "results"),
    **dict.fromkeys(("show", "explain"), "reading"),
    **dict.fromkeys(("edit", "game", "patch", "swap", "unpair", "undo", "merge"), "changing"),
    **dict.fromkeys(("re-enter", "merge-sections"), "changing"),
    "check": "reading",
    "analyse": "changing",
    "report": "report",
    "convert": "reading",
    "batch": "batch",
    **dict.fromkeys(("setup", "doctor"), "setup"),
}
"""In the order of the help, the module that holds each NAME_command. It is loaded on use."""
_ALIASES = {"analyze": "analyse"}


def _repeated_options(command: click.Command, args: list[str]) -> list[Message]:
    """Warnings for the options that take one value and were given several."""
    context = click.Context(command, resilient_parsing=True, **command.context_settings)
    *_, given = command.make_parser(context).parse_args(list(args))
    return [
        warning(f"{option.opts[-1]} takes one value, so only the last that you gave is used.")
        for option in dict.fromkeys(given)
        if isinstance(option, click.Option)
        and given.count(option) > 1
        and not (option.multiple or option.is_flag)
    ]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = _ALIASES.get(cmd_name, cmd_name)
        if name not in COMMANDS:
            return None
        module = import_module(f"sheetpair.cli.{COMMANDS[name]}")
        command: click.Command = getattr(module, f"{name.replace('-', '_')}_command")
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            tell(_repeated_options(command, rest))
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:  # noqa: ANN401 - click's signature
        try:
            return super().invoke(ctx)
        except SheetPairError as error:
            tell(error.messages)
            ctx.exit(error.exit_status)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except OSError as error:
            click.echo(f"Problem: {error.filename or 'A file'}: {error.strerror}.", err=True)
            ctx.exit(1)
        except Exception as error:
            if os.environ.get("SHEETPAIR_DEBUG"):
                raise
            click.echo(
                f"Problem: SheetPair itself failed ({error!r}). Please report this, with the "
                "details that the same command prints when SHEETPAIR_DEBUG=1 is set.",
                err=True,
            )
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="sheetpair")
def main() -> None:
    """Run a chess or Go tournament in one Excel workbook.

    Try `sheetpair demo` first.
    """


def _keep_every_character() -> None:
    """A pipe or a file gets UTF-8, where Windows would choose a code page with few letters."""
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            reconfigure(encoding=stream.encoding if is_chosen else "utf-8", errors="replace")


def run() -> None:
    """Run the command line as a process."""
    # An event is many small tuples that live until the command ends, so collecting garbage only
    # costs time. A batch goes through many events, and needs it.
    if sys.argv[1:2] != ["batch"]:
        gc.disable()
    _keep_every_character()
    try:
        # On Windows click would rewrite %, $, ~ and * in every argument, names and settings too.
        main(prog_name="sheetpair", windows_expand_args=False)
    finally:
        gc.freeze()
