"""The pairs and colours of rounds that no printed table covers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations

from sheetpair.engine.matching.weighted import cheapest_by_kind
from sheetpair.model.records import Colour, Game

Pair = tuple[int, int]


def best_pairs(
    players: Sequence[int], cost: Callable[[int, int], int | None], idle: Callable[[int], int]
) -> list[Pair]:
    """The cheapest round. `cost` is None for two who may not meet; `idle` prices sitting out.

    Pairs keep the order of `players`.
    """
    count = len(players)
    if count < 2:
        return []
    allowed = {
        (one, other): amount
        for one, other in combinations(range(count), 2)
        if (amount := cost(players[one], players[other])) is not None
    }
    # Two who may not meet can still be matched: both sit out. So does a phantom's partner.
    unpaired = [idle(player) for player in players] + [0] * (count % 2)
    everyone = (1 << len(unpaired)) - 1
    graph = {vertex: everyone ^ 1 << vertex for vertex in range(len(unpaired))}
    solution = cheapest_by_kind(
        graph,
        {vertex: vertex for vertex in graph},
        lambda one, other: allowed.get((one, other), unpaired[one] + unpaired[other]),
    )
    matched = sorted(pair for pair in solution.mates.items() if pair in allowed)
    return [(players[one], players[other]) for one, other in matched]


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
        colours[game.white] += Colour.WHITE
        colours[game.black] += Colour.BLACK
    return sum(
        had.count(3 * Colour.WHITE) + had.count(3 * Colour.BLACK) for had in colours.values()
    )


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
