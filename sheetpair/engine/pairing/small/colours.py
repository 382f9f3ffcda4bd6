"""Colours for the rounds that no printed table covers."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from sheetpair.engine.model import BLACK, WHITE, Game

_OTHER_STARTS = 25


def with_fair_colours(kept: Sequence[Game], games: Sequence[Game]) -> list[Game]:
    """The new games, turned so that colours end as even as can be, with few runs of three."""
    best = _evened(kept, games)
    for index in range(min(len(games), _OTHER_STARTS)):
        if not _runs_of_three([*kept, *best]):
            break
        other = _evened(kept, [*games[:index], swapped(games[index]), *games[index + 1 :]])
        best = min(best, other, key=lambda turned: _runs_of_three([*kept, *turned]))
    return best


def as_return_games(kept: Sequence[Game], games: Sequence[Game]) -> list[Game]:
    """Each pair's second game has the first one's colours reversed."""
    had = {game.seats for game in kept}
    turned = []
    for index, game in enumerate(games):
        choices = (game, swapped(game)) if index % 2 else (swapped(game), game)
        turned.append(next((choice for choice in choices if choice.seats not in had), game))
        had.add(turned[-1].seats)
    return turned


def _runs_of_three(games: Sequence[Game]) -> int:
    colours: dict[int, str] = defaultdict(str)
    for game in sorted((game for game in games if game.black), key=lambda game: game.round):
        colours[game.white] += WHITE
        colours[game.black] += BLACK
    return sum(had.count(3 * WHITE) + had.count(3 * BLACK) for had in colours.values())


def _evened(kept: Sequence[Game], games: Sequence[Game]) -> list[Game]:
    """Colours alternate where they can; then any surplus is passed on."""
    balance: Counter[int] = Counter()
    last: dict[int, int] = {}
    settled = {game for game in kept if game.black}
    turned = []
    for game in sorted((*kept, *games), key=lambda game: game.round):
        if not game.black:
            continue
        if game not in settled:
            white, black = ((balance[seat], last.get(seat, 0)) for seat in game.seats)
            game = swapped(game) if white > black else game
            turned.append(game)
        for seat, step in ((game.white, 1), (game.black, -1)):
            balance[seat] += step
            last[seat] = step
    while any(_pass_on_a_white(turned, balance, player) for player in sorted(balance)):
        pass
    return turned


def swapped(game: Game) -> Game:
    return game._replace(white=game.black, black=game.white)


def _pass_on_a_white(games: list[Game], balance: Counter[int], giver: int) -> bool:
    """Turn a chain of games from this player to one with clearly fewer Whites, if there is one.

    Those in between lose one White and gain another.
    """
    if balance[giver] - min(balance.values()) <= 2:
        return False
    chains: dict[int, list[int]] = {giver: []}
    queue = [giver]
    for player in queue:
        if balance[giver] - balance[player] > 2:
            for index in chains[player]:
                games[index] = swapped(games[index])
            balance[giver] -= 2
            balance[player] += 2
            return True
        for index in reversed(range(len(games))):
            if games[index].white == player and games[index].black not in chains:
                chains[games[index].black] = [*chains[player], index]
                queue.append(games[index].black)
    return False
