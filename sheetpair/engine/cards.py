"""A player's card: the event from one seat, round by round."""

from collections import defaultdict
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from sheetpair.engine import results
from sheetpair.engine.model import BLACK, COLOURS_UNKNOWN, WHITE, Game
from sheetpair.engine.settings import Settings


class Kind(Enum):
    PLAYED = "played"
    FORFEIT_WIN = "forfeit win"
    FORFEIT_LOSS = "forfeit loss"
    BYE = "bye"
    """Given by the pairing."""
    FULL_BYE = "full bye"
    HALF_BYE = "half bye"
    ZERO_BYE = "zero bye"
    """Also an absence, a rest, and any round with no row."""
    ADJOURNED = "unfinished"
    PENDING = "no result yet"


class Turn(NamedTuple):
    """One player's one round."""

    kind: Kind
    points: int = 0
    halves: int = 0
    """The result whatever the scoring: 2 for a win, 1 for a draw."""
    opponent: int = 0
    colour: str = ""
    """As scheduled, so a forfeit has one too."""
    game: Game | None = None


NO_ROW = Turn(Kind.ZERO_BYE)
Card = list[Turn]

_Side = tuple[Kind, int, int]


def _sides(result: str, settings: Settings) -> tuple[_Side, _Side]:
    """Kind, points and halves for White and for Black."""
    if verdict := results.verdict_of(result):
        worth = (settings.loss, settings.draw, settings.win)
        forfeit = {0: (Kind.FORFEIT_LOSS, 0, 0), 2: (Kind.FORFEIT_WIN, settings.win, 2)}
        white, black = (
            (Kind.PLAYED, worth[halves], halves) if verdict.played else forfeit[halves]
            for halves in (verdict.white, verdict.black)
        )
        return white, black
    side = {
        results.BYE: (Kind.BYE, settings.bye, 2),
        results.FULL_BYE: (Kind.FULL_BYE, settings.win, 2),
        results.HALF_BYE: (Kind.HALF_BYE, settings.draw, 1),
        results.ZERO_BYE: (Kind.ZERO_BYE, 0, 0),
        results.ADJOURNED: (Kind.ADJOURNED, 0, 0),
        "": (Kind.PENDING, 0, 0),
    }[result]
    return side, side


def deal_cards(
    players: Iterable[int], games: Iterable[Game], rounds: int, settings: Settings
) -> dict[int, Card]:
    """A card of `rounds` turns for each of the players and for everyone else in these games.

    Games with no round, from an imported grid, take each player's next free turn.
    """
    cards: dict[int, Card] = defaultdict(lambda: [NO_ROW] * rounds)
    cards.update((player, [NO_ROW] * rounds) for player in players)
    sides: dict[str, tuple[_Side, _Side]] = {}
    for game in games:
        if game.round > rounds:
            continue
        if game.result not in sides:
            sides[game.result] = _sides(game.result, settings)
        white, black = sides[game.result]
        coloured = game.black and game.kind != COLOURS_UNKNOWN
        card = cards[game.white]
        turn = Turn(*white, game.black, WHITE if coloured else "", game)
        card[game.round - 1 if game.round else card.index(NO_ROW)] = turn
        if game.black:
            card = cards[game.black]
            turn = Turn(*black, game.white, BLACK if coloured else "", game)
            card[game.round - 1 if game.round else card.index(NO_ROW)] = turn
    return dict(cards)
