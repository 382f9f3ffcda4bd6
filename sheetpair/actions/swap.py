"""Two players or teams trading seats, or one game or match changing colours."""

from collections.abc import Sequence

from sheetpair.actions.action import Action, Outcome
from sheetpair.actions.swap_teams import match_of, traded
from sheetpair.engine.entrants import Entrant, team_named
from sheetpair.engine.systems.boards import after_swap, fixed_board_warnings
from sheetpair.engine.systems.handicaps import with_handicaps
from sheetpair.model.event import Event, Section, SectionChoice
from sheetpair.model.messages import invalid, note, refused
from sheetpair.model.records import Game, Player, Reason
from sheetpair.model.results import reversed_result
from sheetpair.model.two_games import SECOND_GAME, same_meeting


def swap_action(one: str, other: str | None, number: int | None, section: SectionChoice) -> Action:
    return Action("swap", lambda inputs: swap(inputs.event, one, other, number, section), section)


def swap(
    event: Event,
    one: str,
    other: str | None = None,
    number: int | None = None,
    section: SectionChoice = None,
) -> Outcome:
    sections = event.chosen_sections(section)
    teams = [team for name in (one, other or one) if (team := team_named(sections, name))]
    if len(teams) == 1:
        raise invalid(f"{teams[0].name} is a team. Name two teams, or two players.")
    first = teams[0].members[0] if teams else event.find_player(one, section)
    home = event.section(first.section)
    if home.features.has_bracket:
        raise refused(
            "In a knock-out the bracket decides the seats. Change the seeds before round 1."
        )
    number = number or home.current_round
    if teams:
        return _swap_teams(home, teams, number)
    game = _row(event, first, number)
    second = event.find_player(other, section) if other else first
    other_game = _row(event, second, number)
    games, other_games = (_meeting(home, row) for row in (game, other_game))
    if game in other_games:
        if not game.black:
            raise invalid(f"{first.name} has no game in round {number}. Name a second player.")
        new = [_colours_changed(row) for row in games]
    elif game.section != other_game.section:
        raise invalid(f"{first.name} and {second.name} play in different sections.")
    else:
        new = [_reseated(row, first.id, second.id) for row in games]
        new += [_reseated(row, second.id, first.id) for row in other_games]
        new = after_swap(event, [*games, *other_games], list(with_handicaps(home, new)))
    return _outcome(event, [*games, *other_games], new)


def _swap_teams(section: Section, teams: Sequence[Entrant], number: int) -> Outcome:
    one, other = teams
    if other.members[0].section != section.name:
        raise invalid(f"{one.name} and {other.name} play in different sections.")
    matches = [match_of(section, team, number) for team in teams]
    if matches[0] is not matches[1]:
        old = [game for match in matches for game in match.games]
        new = after_swap(section.event, old, traded(section, teams, matches))
    elif matches[0].second:
        old = [game for game in matches[0].games if game.black]
        new = [_colours_changed(game) for game in old]
    else:
        raise invalid(f"{one.name} has the bye in round {number}. Name a second team.")
    return _outcome(section.event, old, new)


def _outcome(event: Event, old: Sequence[Game], new: Sequence[Game]) -> Outcome:
    firsts = [game for game in new if game.match != SECOND_GAME]
    told = [*(note(_line(event, game)) for game in firsts), *fixed_board_warnings(event, firsts)]
    return Outcome(event.with_games(new, old), told, show="Pairings")


def _row(event: Event, player: Player, number: int) -> Game:
    for game in event.games:
        if game.round == number and game.counts and player.id in game.seats:
            return game
    raise invalid(f"{player.name} has no row in round {number}. Use Patch round for a latecomer.")


def _meeting(section: Section, game: Game) -> list[Game]:
    return (
        same_meeting(game, section.event.games) if section.features.games_per_round > 1 else [game]
    )


def _colours_changed(game: Game) -> Game:
    result, rated_as = map(reversed_result, (game.result, game.rated_as))
    return game._replace(white=game.black, black=game.white, result=result, rated_as=rated_as)


def _reseated(game: Game, leaving: int, coming: int) -> Game:
    if game.reason == Reason.CROSS_GAME:
        text = f"The game under Match {game.match} counts for this bye. Delete it before the swap."
        raise refused(text, game.place("Match"))
    if game.black and game.result:
        raise refused(f"Board {game.board} has a result. Clear it before the swap.", game.place())
    return game._replace(white=coming) if game.white == leaving else game._replace(black=coming)


def _line(event: Event, game: Game) -> str:
    if not game.black:
        return f"{event.names[game.white]}: {game.result}."
    return f"Board {game.board}: {event.matchup(game)}."
