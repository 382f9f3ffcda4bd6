from pathlib import Path

import click

from sheetpair.cli.common import (
    encoding_option,
    file_argument,
    finish,
    round_option,
    section_option,
    set_option,
)


@click.command()
@file_argument
@click.argument("player")
@round_option
@section_option
@set_option
@encoding_option
def command(
    file: Path,
    player: str,
    number: int | None,
    section: str | None,
    assignments: tuple[str, ...],
    encoding: str | None,
) -> None:
    """Say why this opponent, this colour, this place.

    PLAYER is a name, a part of one, or an ID.
    """
    from sheetpair import files
    from sheetpair.actions.explain import explanation
    from sheetpair.tables.plain_text import plain_text

    event, history, messages = files.open_with_history(file, assignments, section, encoding)
    who = event.find_player(player, section)
    click.echo(plain_text(explanation(event, history, who, number)), nl=False)
    finish(messages)
