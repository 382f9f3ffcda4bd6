from pathlib import Path

import click

from sheetpair.cli.common import event_argument, finish, force_option, section_option


@click.command()
@event_argument
@section_option
@force_option
def command(event: Path, section: str | None, force: bool) -> None:
    """Fill the Analysis sheet: how firm the ratings are, and what the results show."""
    from rich.console import Console
    from rich.progress import Progress

    from sheetpair import files
    from sheetpair.actions import steps

    bar = Progress(console=Console(stderr=True))
    task = bar.add_task("Replaying the event")

    def show(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        bar.start()

    try:
        outcome = files.perform(event, steps.analyse(section, show), force=force)
    finally:
        if bar.live.is_started:
            bar.stop()
    finish(outcome.messages)
