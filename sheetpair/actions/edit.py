"""What a director would type on Players or Rounds, for those at a command line."""

from collections.abc import Mapping, Sequence
from typing import Any

from sheetpair.actions.action import Action, Corrects, Outcome
from sheetpair.actions.cross_games import require_byes
from sheetpair.engine.systems.boards import next_free_board, with_boards
from sheetpair.engine.systems.seating import meeting_rows
from sheetpair.model.event import Event, SectionChoice
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.messages import invalid, note
from sheetpair.model.records import CROSS_KINDS, Game, GameKind, Status
from sheetpair.model.results import Result, read_result, result_for
from sheetpair.model.text import fold_name


def edit_action(who: str, fields: Mapping[str, Any], section: SectionChoice = None) -> Action:
    """`fields` are a Player's, in their stored form."""
    return Action(
        "edit",
        lambda inputs: _edit_player(inputs.event, who, fields, section),
        corrects=Corrects.CHECKS,
    )


def game_action(
    white: str, black: str | None, result: str, kind: str, number: int | None
) -> Action:
    return Action(
        "game", lambda inputs: _add_game(inputs.event, white, black, result, kind, number)
    )


def home_of(event: Event, players: Sequence[int]) -> str:
    """The section for a game: the first player's, unless that has only visitors."""
    names = [section.name for section in event.sections]
    own = [event.by_id[player].section for player in players]
    return next(name for name in (*own, *names, own[0]) if name in names or not names)


def _edit_player(
    event: Event, who: str, fields: Mapping[str, Any], section: SectionChoice
) -> Outcome:
    old = event.find_player(who, section)
    player = old._replace(**fields)
    if not player.name:
        raise invalid("A player needs a name. Give one.")
    if "section" in fields:
        spellings = {fold_name(known.name): known.name for known in event.sections}
        if bool(player.section) != bool(old.section):
            raise invalid("Either every player has a section or none has. Type them on Players.")
        player = player._replace(section=spellings.get(fold_name(player.section), player.section))
    return Outcome(
        event.with_players([player]), [note(f"{player.name} (ID {player.id}) is changed.")]
    )


def _add_game(
    event: Event, white: str, black: str | None, result: str, kind: str, number: int | None
) -> Outcome:
    """An extra game, a play-off or a ladder game goes in the current round, others in the next."""
    if number and not 0 < number <= MAX_ROUNDS:
        raise invalid(f"There is no round {number}. Give one from 1 to {MAX_ROUNDS}.")
    first = event.find_player(white)
    second = event.find_player(black).id if black else 0
    if not second and kind in (GameKind.EXTRA_GAME, GameKind.PLAY_OFF):
        raise invalid(f"The {kind} needs two players. Name Black as well.")
    if second == first.id:
        raise invalid(f"{first.name} is on both sides of this game. Name another opponent.")
    home = event.section(home_of(event, [first.id, second] if second else [first.id]))
    if not kind and second and Status.VISITOR in (first.status, event.by_id[second].status):
        kind = GameKind.EXTRA_GAME
    number = number or max(
        home.current_round
        if kind in (GameKind.EXTRA_GAME, GameKind.PLAY_OFF, *CROSS_KINDS)
        or home.features.players_choose
        else home.last_round + 1,
        1,
    )
    try:
        stored = read_result(result) or (Result.NONE if second else Result.BYE)
        stored = stored and result_for(
            stored,
            has_opponent=bool(second),
            go=home.settings.is_go,
            two_games=home.features.games_per_round > 1,
        )
    except ValueError as error:
        raise invalid(f"'{result}' {error}") from None
    game = Game(home.name, number, first.id, second, stored, kind=GameKind(kind))
    if game.counts and second and event.by_id[second].section != home.name:
        raise invalid(
            "These two are in different sections. Make it an extra game, or a cross-section game "
            "if it is to count for both."
        )
    if number <= home.last_round:
        (game,) = with_boards(event, home, next_free_board(home, number), [game])
    rows = meeting_rows(home, game) if kind in CROSS_KINDS else [game]
    after = event.with_games(rows)
    if kind in CROSS_KINDS:
        require_byes(after, game)
    players = event.matchup(game)
    where = f"Round {number}{f', board {game.board}' * bool(game.board)}"
    told = [note(f"{where}: {players} {stored}".strip() + ".")]
    for guest in (after.by_id[seat] for seat in game.seats if seat in after.visitors):
        if not guest.status:
            text = f"{guest.name} will be paired in the next round, unless Status is Visitor."
            told.append(note(text, guest.place("Status")))
    return Outcome(after, told)
