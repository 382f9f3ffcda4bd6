"""Two players trading seats, or one game changing colours."""

from sheetpair.actions.action import Action, Outcome
from sheetpair.engine.systems.handicaps import with_handicaps
from sheetpair.model.event import Event, SectionChoice
from sheetpair.model.messages import invalid, note, refused
from sheetpair.model.records import Game, Player
from sheetpair.model.results import reversed_result


def swap_action(one: str, other: str | None, number: int | None, section: SectionChoice) -> Action:
    return Action("swap", lambda inputs: swap(inputs.event, one, other, number, section), section)


def swap(
    event: Event,
    one: str,
    other: str | None = None,
    number: int | None = None,
    section: SectionChoice = None,
) -> Outcome:
    first = event.find_player(one, section)
    home = event.section(first.section)
    if home.features.has_bracket:
        raise refused(
            "In a knock-out the bracket decides the seats. Change the seeds before round 1."
        )
    number = number or home.current_round
    game = _row(event, first, number)
    second = event.find_player(other, section) if other else first
    other_game = _row(event, second, number)
    if game is other_game:
        if not game.black:
            raise invalid(f"{first.name} has no game in round {number}. Name a second player.")
        new = [
            game._replace(white=game.black, black=game.white, result=reversed_result(game.result))
        ]
    elif game.section != other_game.section:
        raise invalid(f"{first.name} and {second.name} play in different sections.")
    else:
        new = [_reseated(game, first.id, second.id), _reseated(other_game, second.id, first.id)]
        new = list(with_handicaps(home, new))
    told = [note(_line(event, row)) for row in new]
    return Outcome(event.with_games(new, [game, other_game]), told, show="Pairings")


def _row(event: Event, player: Player, number: int) -> Game:
    for game in event.games:
        if game.round == number and game.counts and player.id in game.seats:
            return game
    raise invalid(f"{player.name} has no row in round {number}. Use Patch round for a latecomer.")


def _reseated(game: Game, leaving: int, coming: int) -> Game:
    if game.black and game.result:
        raise refused(f"Board {game.board} has a result. Clear it before the swap.", game.place())
    return game._replace(white=coming) if game.white == leaving else game._replace(black=coming)


def _line(event: Event, game: Game) -> str:
    if not game.black:
        return f"{event.names[game.white]}: {game.result}."
    return f"Board {game.board}: {event.matchup(game)}."
