"""The commands that make or change a workbook. Each runs one action."""

import sys
from pathlib import Path

import click

from sheetpair import files, opening
from sheetpair.actions.action import Action, Outcome
from sheetpair.actions.add import add_action, start
from sheetpair.actions.analyse import analyse_action
from sheetpair.actions.edit import edit_action, game_action
from sheetpair.actions.kinds import KINDS, find_kind
from sheetpair.actions.merge import merge_action
from sheetpair.actions.merge_sections import merge_sections_action
from sheetpair.actions.patch import patch_action
from sheetpair.actions.re_entries import re_enter_action
from sheetpair.actions.settings import set_action
from sheetpair.actions.swap import swap_action
from sheetpair.actions.undo import undo_action
from sheetpair.actions.unpair import unpair_action
from sheetpair.cli import common
from sheetpair.formats.roster import Roster, read_text
from sheetpair.formats.roster_columns import read_choices
from sheetpair.journal.merge.three_way import Side
from sheetpair.model.columns import read_player_edits
from sheetpair.model.event import Event, SectionChoice
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.messages import note

_column_option = click.option(
    "--column",
    "columns",
    multiple=True,
    metavar='"THEIRS=OURS"',
    help="What a column of the list is, by its heading or letter; OURS may be Own or Skip.",
)


@click.command("new")
@common.event_argument
@click.option(
    "--kind",
    type=click.Choice([kind.name for kind in KINDS], case_sensitive=False),
    metavar="KIND",
    help=f"Fills in its usual settings: {', '.join(kind.name for kind in KINDS)}.",
)
@click.option(
    "--players", "roster", type=common.PATH, help="A list of players; - reads pasted text."
)
@click.option("--ratings-from", type=common.PATH, help="A batch's output, for its club ratings.")
@click.option("--section", metavar="NAME", help="The section of players who name none.")
@_column_option
@common.set_option
@common.encoding_option
@common.force_option
def new_command(
    event: Path,
    kind: str | None,
    roster: Path | None,
    ratings_from: Path | None,
    section: str | None,
    columns: tuple[str, ...],
    assignments: tuple[str, ...],
    force: bool,
    encoding: str | None,
) -> None:
    """Make a workbook.

    With --kind it shows only what applies. An .xlsm has buttons on its sheets; an .xlsx uses those
    on the ribbon.
    """
    players, messages, *_ = _roster_from(roster, encoding, columns) if roster else Roster([], [])
    chosen = find_kind(kind) if kind else None
    settings = chosen.assignments(assignments) if chosen else assignments

    def fill(blank: Event) -> Outcome:
        started = start(blank, players, settings, section)
        if not ratings_from:
            return started
        from sheetpair.season.carry import with_club_ratings

        rated = with_club_ratings(started.event, ratings_from)
        return rated._replace(messages=[*started.messages, *rated.messages])

    outcome = files.create(event, fill, force, chosen)
    next_step = f"`sheetpair pair {event}`" if players else "add the players"
    common.finish([*messages, *outcome.messages, note(f"Made {event}. Open it, or {next_step}.")])


@click.command("add")
@common.event_argument
@click.argument("roster", type=common.PATH)
@click.option("--section", metavar="NAME", help="The section of players who name none.")
@click.option("--team", metavar="NAME", help="The team or school of players who name none.")
@_column_option
@click.option("--dry-run", is_flag=True, help="Show what would be read and changed; write nothing.")
@common.encoding_option
@common.force_option
def add_command(
    event: Path,
    roster: Path,
    section: str | None,
    team: str | None,
    columns: tuple[str, ...],
    dry_run: bool,
    force: bool,
    encoding: str | None,
) -> None:
    """Add players from a list, and update those who are in the event.

    ROSTER is CSV, TSV or a spreadsheet; - reads pasted text.
    """
    found = _roster_from(roster, encoding, columns)
    action = add_action(found.players, section, team)
    outcome = files.perform(event, action, force=force, dry_run=dry_run)
    common.finish([*found.messages, *outcome.messages])


def _roster_from(path: Path, encoding: str | None, columns: tuple[str, ...]) -> Roster:
    chosen = read_choices(columns)
    if str(path) != "-":
        return opening.open_roster(path, encoding, chosen)
    return read_text(common.standard_input(), "", encoding, chosen)


@click.command("lookup")
@common.event_argument
@click.argument("rating_list", metavar="LIST", type=common.PATH)
@click.option(
    "--rating",
    type=click.Choice(["standard", "rapid", "blitz"]),
    default="standard",
    help="Of a list that has several. US Chess calls rapid quick.",
)
@click.option("--dry-run", is_flag=True, help="Show the changes and write nothing.")
@common.section_option
@common.encoding_option
@common.force_option
def lookup_command(
    event: Path,
    rating_list: Path,
    rating: str,
    dry_run: bool,
    section: SectionChoice,
    force: bool,
    encoding: str | None,
) -> None:
    """Fill in ratings, titles and IDs from a rating list.

    LIST is that of FIDE, US Chess, the EGF or the AGA, or any table with IDs; zipped or not.
    """
    action = opening.lookup_in(rating_list, rating, section, encoding)
    common.finish(files.perform(event, action, force=force, dry_run=dry_run).messages)


@click.command("set")
@common.event_argument
@click.argument("assignments", nargs=-1, required=True, metavar='"NAME=VALUE"...')
@common.section_option
@common.force_option
def set_command(
    event: Path, assignments: tuple[str, ...], section: SectionChoice, force: bool
) -> None:
    """Change settings.

    A name with no value, as in "Rounds=", restores the default.
    """
    _perform(event, set_action(assignments, section), force)


@click.command("edit")
@common.event_argument
@click.argument("player")
@click.argument("assignments", nargs=-1, required=True, metavar='"COLUMN=VALUE"...')
@common.section_option
@common.force_option
def edit_command(
    event: Path, player: str, assignments: tuple[str, ...], section: SectionChoice, force: bool
) -> None:
    """Change a player's cells: check in, withdraw, rename.

    For example "Checked in=x", "Status=Withdrawn", "Byes=3" or "Status=" to clear one.
    """
    _perform(event, edit_action(player, read_player_edits(assignments), section), force)


@click.command("game")
@common.event_argument
@click.argument("white")
@click.argument("black", required=False)
@click.option(
    "--kind",
    type=click.Choice(["extra game", "play-off", "unrated", "cross-round", "cross-section"]),
)
@click.option("--result", default="", help="If it is known already.")
@click.option("--round", "number", type=click.IntRange(1, MAX_ROUNDS))
@common.force_option
def game_command(
    event: Path,
    white: str,
    black: str | None,
    kind: str | None,
    result: str,
    number: int | None,
    force: bool,
) -> None:
    """Add a row to Rounds by hand.

    It goes in the next round, which is then paired around it; an extra game or a play-off goes
    in the current one. With no BLACK it is a bye. A cross-round or cross-section game counts
    for each player in place of a bye.
    """
    _perform(event, game_action(white, black, result, kind or "", number), force)


@click.command("patch")
@common.event_argument
@common.section_option
@common.force_option
def patch_command(event: Path, section: SectionChoice, force: bool) -> None:
    """Fit latecomers and no-shows into the posted round.

    No other board, number or result moves.
    """
    _perform(event, patch_action(section), force)


@click.command("swap")
@common.event_argument
@click.argument("one")
@click.argument("other", required=False)
@common.round_option
@common.section_option
@common.force_option
def swap_command(
    event: Path,
    one: str,
    other: str | None,
    number: int | None,
    section: SectionChoice,
    force: bool,
) -> None:
    """Let two players trade seats, or one change colour.

    Each is a name or an ID. The names of teams move whole teams.
    """
    _perform(event, swap_action(one, other, number, section), force)


@click.command("unpair")
@common.event_argument
@common.section_option
@common.force_option
def unpair_command(event: Path, section: SectionChoice, force: bool) -> None:
    """Take the last round back.

    A fixed schedule is taken back whole. Rows typed by hand stay.
    """
    _perform(event, unpair_action(section), force)


@click.command("undo")
@common.event_argument
@common.section_option
@common.force_option
def undo_command(event: Path, section: SectionChoice, force: bool) -> None:
    """Go back one action, or mend the damage that a message names."""
    _perform(event, undo_action(section), force)


@click.command("merge")
@common.event_argument
@click.argument("copy", type=common.PATH)
@click.option("--dry-run", is_flag=True, help="Show the changes and write nothing.")
@click.option(
    "--prefer",
    type=click.Choice(["ours", "theirs"]),
    help="Settle every conflict for EVENT or for COPY.",
)
@common.section_option
@common.force_option
def merge_command(
    event: Path, copy: Path, dry_run: bool, prefer: Side | None, section: SectionChoice, force: bool
) -> None:
    """Take in a co-organizer's changes. COPY is only read."""
    action = merge_action(opening.open_copy(copy, force=force), prefer, section)
    common.finish(files.perform(event, action, force=force, dry_run=dry_run).messages)


@click.command("re-enter")
@common.event_argument
@click.argument("player")
@click.option("--into", default="", metavar="NAME", help="The section. Default: the same.")
@common.force_option
def re_enter_command(event: Path, player: str, into: str, force: bool) -> None:
    """Withdraw a player and enter them afresh.

    PLAYER is a name, a part of one, or an ID. The earlier entry keeps its games.
    """
    _perform(event, re_enter_action(player, into), force)


@click.command("merge-sections")
@common.event_argument
@click.argument("sections", nargs=-1, required=True)
@click.option("--into", default="", metavar="NAME", help="The merged section. Default: the first.")
@common.force_option
def merge_sections_command(event: Path, sections: tuple[str, ...], into: str, force: bool) -> None:
    """Make one section of two or more, such as the schedules of an open.

    Everyone keeps their games, scores and colours.
    """
    _perform(event, merge_sections_action(sections, into), force)


@click.command("analyse")
@common.event_argument
@common.section_option
@common.force_option
def analyse_command(event: Path, section: SectionChoice, force: bool) -> None:
    """Fill the Analysis sheet: how firm the ratings are, and what the results show."""
    with common.progress_bar() as progress:

        def show(done: int, total: int) -> None:
            progress("Replaying the event", done, total)
            if done == total and not sys.stderr.isatty():
                # A pipe or a file gets no bar, only its last state.
                click.echo("Replaying the event: 100%", err=True)

        outcome = files.perform(event, analyse_action(section, show), force=force)
    common.finish(outcome.messages)


def _perform(event: Path, action: Action, force: bool) -> None:
    common.finish(files.perform(event, action, force=force).messages)
