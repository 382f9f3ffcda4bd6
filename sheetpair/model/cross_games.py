"""Games that stand in for byes: across two rounds (28M2) or across two sections (28M3).

Each player keeps a bye's row, in the round and section in which the game is to count. The game and
the two byes have the same text under Match.
"""

from collections.abc import Iterable, Mapping, Sequence

from sheetpair.model.records import CROSS_KINDS, Game
from sheetpair.model.scorecard import NO_ROW, ResultKind, RoundResult, Scorecard, build_scorecards
from sheetpair.model.settings import Settings

CrossGames = Mapping[tuple[str, int], Sequence[Game]]
"""By their Match and by each of their players."""


def cross_games_in(games: Iterable[Game]) -> CrossGames:
    found: dict[tuple[str, int], list[Game]] = {}
    for game in [game for game in games if game.kind in CROSS_KINDS]:
        for seat in game.seats if game.black and game.match else ():
            found.setdefault((game.match, seat), []).append(game)
    return found


def in_place_of(bye: Game | None, cross: CrossGames) -> Sequence[Game]:
    """The games that are scored instead of this row, if any."""
    return cross.get((bye.match, bye.white), ()) if bye and not bye.black else ()


def cross_result(player: int, games: Sequence[Game], settings: Settings) -> RoundResult:
    """Until it has a result the game is unfinished, so that it holds up no round."""
    last = max(game.round for game in games)
    result = build_scorecards((), games, last, settings, len(games))[player][-1]
    is_open = result.kind is ResultKind.PENDING
    return result._replace(kind=ResultKind.ADJOURNED) if is_open else result


def with_cross_games(
    cards: dict[int, Scorecard], cross: CrossGames, settings: Settings
) -> dict[int, Scorecard]:
    for player in sorted({seat for _, seat in cross} & cards.keys()):
        card = cards[player]
        for index, result in enumerate(card):
            if games := in_place_of(result.game, cross):
                card[index] = cross_result(player, games, settings)
                cards.setdefault(card[index].opponent, [NO_ROW] * len(card))
    return cards
