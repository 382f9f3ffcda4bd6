"""The rounds and boards of PGN games, whose Round tags may be missing, repeated or wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, groupby

from sheetpair.formats.imported import Remarks
from sheetpair.model.records import Game

_STRAY = 4
"""Games that clash in a round are a second leg unless it has this many times more."""


def in_rounds(games: Sequence[Game], remarks: Remarks) -> list[Game]:
    """Nobody plays twice in a round, so a round in which many do becomes several."""
    rounds: dict[int, list[Game]] = defaultdict(list)
    strays: list[Game] = []
    added = 0
    for number, own in groupby(sorted(games, key=_stated_order), lambda game: game.round):
        legs = _legs(list(own))
        while number and _STRAY * len(legs[-1]) <= len(legs[0]):
            strays += legs.pop()
        first = number + added if number else max(rounds, default=0) + 1
        rounds.update(enumerate(legs, first))
        added += len(legs) - 1
        if not number:
            remarks.repair("Games that name no round are put into rounds in the order of the file.")
        elif len(legs) > 1:
            remarks.repair(
                f"Some play {len(legs)} games in round {number}, so it is read as that many rounds."
            )
    busy = {(n, seat) for n, own in rounds.items() for game in own for seat in game.seats}
    for game in strays:
        free = next(n for n in count(1) if all((n, seat) not in busy for seat in game.seats))
        busy.update((free, seat) for seat in game.seats)
        rounds[free].append(game)
        remarks.repair_often(
            "A player has two games in one round, by a wrong tag or a namesake, and the second "
            "is put into a free round",
            f"round {game.round}",
        )
    return [game for number in sorted(rounds) for game in _on_boards(rounds[number], number)]


def _stated_order(game: Game) -> tuple[bool, int]:
    return not game.round, game.round


def _legs(games: Sequence[Game]) -> list[list[Game]]:
    legs: dict[int, list[Game]] = defaultdict(list)
    played: Counter[int] = Counter()
    playing = {seat for game in games if game.black for seat in game.seats}
    for game in games:
        if game.black or not game.round or game.white not in playing:
            leg = max(played[seat] for seat in game.seats)
            legs[leg].append(game)
            for seat in game.seats:
                played[seat] = leg + 1
    return list(legs.values())


def _on_boards(games: Sequence[Game], number: int) -> Iterator[Game]:
    """The file's board numbers, if each game has its own."""
    boards = [game.board for game in games if game.black]
    is_numbered = all(boards) and len(set(boards)) == len(boards)
    for order, game in enumerate(sorted(games, key=lambda g: (not g.black, g.board * is_numbered))):
        board = game.board if is_numbered else order + 1
        yield game._replace(round=number, board=board if game.black else 0)
