from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from sheetpair import opening
from sheetpair.cli.common import PATH, force_option
from sheetpair.model.lots import lot

_FIRST_NAMES = (
    "Ada Bruno Chen Dalia Emil Farah Gus Hana Ivo Jana Kofi Lena Mateo Nia Omar Pia Quinn"
)
_LAST_NAMES = "Alder Birch Cedar Elm Hazel Larch Maple Oakley Rowan Willow Yew"
_SCHOOLS = ("Hillcrest", "Lakeside", "Northgate", "Riverbend")
_SECTIONS = {"Open": (16, 2050), "U1200": (15, 1180)}
"""The size of each and its top rating."""
_ROUNDS = 5
_SETTINGS = ("Event=Spring Open (demo)", f"Rounds={_ROUNDS}", "Seed=demo", "First colour=White")


@click.command("demo")
@click.argument("folder", type=PATH, required=False)
@force_option
@click.pass_context
def demo_command(context: click.Context, folder: Path | None, force: bool) -> None:
    """Play an example event through the real commands.

    The players are made up and the results drawn by lot.
    """

    def run(*arguments: object) -> None:
        words = [str(argument) for argument in arguments]
        shown = (f'"{word}"' if " " in word else word for word in words)
        click.secho(f"\n> sheetpair {' '.join(shown)}".replace(scratch, "..."), bold=True, err=True)
        if status := context.find_root().command.main(words, "sheetpair", standalone_mode=False):
            context.exit(status)

    names = (f"sheetpair-demo{f'-{n}' * (n > 1)}" for n in count(1))
    folder = folder or next(Path(name) for name in names if not Path(name).exists())
    folder.mkdir(parents=True, exist_ok=True)
    event, forced = folder / "spring-open.xlsx", ["--force"] * force
    with TemporaryDirectory() as scratch:
        roster, results = Path(scratch, "players.csv"), Path(scratch, "results.csv")
        roster.write_text(_roster(), "utf-8")
        settings = (word for setting in _SETTINGS for word in ("--set", setting))
        run("new", event, "--players", roster, *settings, *forced)
        for _ in range(_ROUNDS):
            run("pair", event)
            results.write_text(_results(event), "utf-8")
            run("result", event, "--from", results)
        run("report", event, "-o", folder / "report", *forced)
        run("show", event, "standings", "--section", "Open")
    click.echo(
        f"\nOpen {event} in Excel or LibreOffice, and {folder / 'report' / 'index.html'} in a "
        "browser. Start your own event with `sheetpair new`."
    )


def _roster() -> str:
    first, last = _FIRST_NAMES.split(), _LAST_NAMES.split()
    lines = ["Name,Rating,Section,Team,Byes"]
    for section, (size, top) in _SECTIONS.items():
        for rank in range(size):
            n = len(lines) - 1
            name = f"{first[n % len(first)]} {last[n % len(last)]}"
            rating = top - 41 * rank - n % 3 * 9
            lines.append(f"{name},{rating},{section},{_SCHOOLS[n * n // 3 % 4]},{'2' * (n == 5)}")
    return "\n".join(lines)


def _results(event: Path) -> str:
    """A list of results for the pending games, in which the stronger player tends to win."""
    lines = ["Section,Board,Result"]
    for section in opening.open_event(event).event.sections:
        for game in section.pending:
            white, black = (section.rating(section.by_id[seat]) or 0 for seat in game.seats)
            form = white - black + lot("demo", "form", game.round, game.white) % 901 - 450
            result = "draw" if abs(form) < 70 else "1-0" if form > 0 else "0-1"
            lines.append(f"{section.name},{game.board},{result}")
    return "\n".join(lines)
