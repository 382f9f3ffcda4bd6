"""Why this opponent, this colour, this place. It changes nothing."""

from collections.abc import Callable

from sheetpair.actions.action import Action, CheckedInputs, Outcome
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.registry import new_event
from sheetpair.engine.systems.swiss.teams.system import TeamSwiss
from sheetpair.journal.history import History
from sheetpair.journal.snapshot import GAME, PAIRED_ROUND, restored
from sheetpair.model.cross_games import in_place_of
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import invalid
from sheetpair.model.records import Game, Player, Status
from sheetpair.model.results import Result, verdict_of
from sheetpair.model.two_games import FIRST_GAME, in_playing_order
from sheetpair.tables.norms import norm_workings
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.workings import place_workings

SHEET = "Explanation"


def explain_action(choose: Callable[[Event], Player]) -> Action:
    """Fill the Explanation sheet for the chosen player."""

    def run(inputs: CheckedInputs) -> Outcome:
        tables = explanation(inputs.event, inputs.history, choose(inputs.event))
        return Outcome(inputs.event, show=SHEET, sheets={SHEET: tables})

    return Action("explain", run)


def explanation(
    event: Event, history: History, player: Player, number: int | None = None
) -> list[Table]:
    if player.status == Status.VISITOR:
        return place_workings(event, player)
    section = event.section(player.section)
    if number and not 0 < number <= section.last_round:
        raise invalid(f"Round {number} is not paired. Choose one that is.")
    number = number or section.current_round
    games = (g for g in event.games if g.round == number and g.counts and player.id in g.seats)
    game = min(games, key=in_playing_order, default=None) if number else None
    pairing = (
        [_why_paired(event, _as_paired(event, history, game), game, player.id)]
        if game
        else _why_their_team(event, history, player, number)
    )
    return [*pairing, *place_workings(event, player), *norm_workings(section, player)]


def _why_their_team(event: Event, history: History, player: Player, number: int) -> list[Table]:
    """The match of a Swiss that a reserve, or a player who is away, does not play in."""
    section = event.section(player.section)
    system = system_of(section)
    for match in system.matches.by_round.get(number, ()) if isinstance(system, TeamSwiss) else ():
        if any(player.id == member.id for team in match.sides for member in team.members):
            game = match.games[0]
            lines = system_of(_as_paired(event, history, game)).explain(
                game, player.id, event.names
            )
            title = f"Round {number}: {event.names[player.id]} is not in the line-up"
            return [Table(title, _COLUMNS, lines, section.name)] if lines else []
    return []


def _as_paired(event: Event, history: History, game: Game) -> Section:
    """The section just after the game's round was paired, whatever has been corrected since.

    It may have been renamed, or merged with another.
    """
    now = event.section(game.section)
    for index, entry in reversed(list(enumerate(history.entries, 1))):
        row = entry.own.get((GAME, game.round, game.white, game.black, 0))
        if entry.action == "pair" and (row or game.round > now.merged_after):
            name = Game(*row).section if row else game.section
            if entry.own.get((PAIRED_ROUND, name, game.round)):
                return restored(history.state_after(index), new_event()).section(name)
    return now


_COLUMNS = (Column("Step"), Column("What happened", Look.WRAPPED))


def _why_paired(event: Event, section: Section, game: Game, who: int) -> Table:
    """`section` is as the engine saw it; `game` is the row as it is now."""
    names = section.event.names | event.names
    if game.black:
        colour, opponent = ("White", game.black) if who == game.white else ("Black", game.white)
        board = f" on board {game.board}" if game.board else ""
        first = " first" * (game.match == FIRST_GAME)
        what = f"has {colour}{first} against {names[opponent]}{board}"
    else:
        what = "has no game" if verdict_of(game.result) else f"has a {game.result or Result.BYE}"
    lines = [("Note", game.note)] * bool(game.note)
    for other in in_place_of(game, event.cross_games):
        lines.append(("Instead", f"The {other.kind} game {event.matchup(other)} counts here."))
    section = next((group for group in section.divisions if who in group.by_id), section)
    lines += system_of(section).explain(game, who, names)
    return Table(f"Round {game.round}: {names[who]} {what}", _COLUMNS, lines, game.section)
