"""A player's card: the event from one seat, round by round."""

from collections import defaultdict
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from sheetpair.model.records import BLACK, COLOURS_UNKNOWN, WHITE, Game
from sheetpair.model.results import ADJOURNED, BYE, FULL_BYE, HALF_BYE, ZERO_BYE, verdict_of
from sheetpair.model.settings import Settings


class ResultKind(Enum):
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


class RoundResult(NamedTuple):
    """One player's one round."""

    kind: ResultKind
    points: int = 0
    halves: int = 0
    """The result whatever the scoring: 2 for a win, 1 for a draw."""
    opponent: int = 0
    colour: str = ""
    """As scheduled, so a forfeit has one too."""
    game: Game | None = None


NO_ROW = RoundResult(ResultKind.ZERO_BYE)
Scorecard = list[RoundResult]

_Side = tuple[ResultKind, int, int]


def _sides(result: str, settings: Settings) -> tuple[_Side, _Side]:
    """Kind, points and halves for White and for Black."""
    if verdict := verdict_of(result):
        worth = (settings.loss, settings.draw, settings.win)
        forfeit = {0: (ResultKind.FORFEIT_LOSS, 0, 0), 2: (ResultKind.FORFEIT_WIN, settings.win, 2)}
        white, black = (
            (ResultKind.PLAYED, worth[halves], halves) if verdict.played else forfeit[halves]
            for halves in (verdict.white, verdict.black)
        )
        return white, black
    side = {
        BYE: (ResultKind.BYE, settings.bye, 2),
        FULL_BYE: (ResultKind.FULL_BYE, settings.win, 2),
        HALF_BYE: (ResultKind.HALF_BYE, settings.draw, 1),
        ZERO_BYE: (ResultKind.ZERO_BYE, 0, 0),
        ADJOURNED: (ResultKind.ADJOURNED, 0, 0),
        "": (ResultKind.PENDING, 0, 0),
    }[result]
    return side, side


def build_scorecards(
    players: Iterable[int], games: Iterable[Game], rounds: int, settings: Settings
) -> dict[int, Scorecard]:
    """A card of `rounds` turns for each of the players and for everyone else in these games.

    Games with no round, from an imported grid, take each player's next free turn.
    """
    cards: dict[int, Scorecard] = defaultdict(lambda: [NO_ROW] * rounds)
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
        turn = RoundResult(*white, game.black, WHITE if coloured else "", game)
        card[game.round - 1 if game.round else card.index(NO_ROW)] = turn
        if game.black:
            card = cards[game.black]
            turn = RoundResult(*black, game.white, BLACK if coloured else "", game)
            card[game.round - 1 if game.round else card.index(NO_ROW)] = turn
    return dict(cards)
