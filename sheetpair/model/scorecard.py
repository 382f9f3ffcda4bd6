"""An entrant's scorecard: its result in each round."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import cache, partial
from typing import NamedTuple

from sheetpair.model.records import Colour, Game, GameKind
from sheetpair.model.results import OPEN_TOTALS, Result, verdict_of
from sheetpair.model.settings import Settings
from sheetpair.model.two_games import FIRST_GAME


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
    """One entrant's result in one round."""

    kind: ResultKind
    points: int = 0
    halves: int = 0
    """The result whatever the scoring: 2 for a win, 1 for a draw."""
    opponent: int = 0
    colour: Colour = Colour.NONE
    """As scheduled, so a forfeit has one too."""
    game: Game | None = None
    games: tuple["RoundResult", ...] = ()
    """Each game's own result, where the round has several. This one is then the match's."""

    @property
    def each_game(self) -> tuple["RoundResult", ...]:
        return self.games or (self,)

    @property
    def is_total(self) -> bool:
        """Whether only the sum of two games is known. Their results then have no colours."""
        return self.game is not None and self.game.result in OPEN_TOTALS

    @property
    def known_parts(self) -> tuple["RoundResult", ...]:
        """Each game, or the round whole where only its total is known."""
        return (self,) if self.is_total else self.each_game

    @property
    def total(self) -> Result:
        """Of a round that `is_total`: its score from this side, as in `1½-½`."""
        return _BY_HALVES[self.halves]


NO_ROW = RoundResult(ResultKind.ZERO_BYE)
Scorecard = list[RoundResult]

_AWARDED = (ResultKind.HALF_BYE, ResultKind.FULL_BYE)
_DECIDING_KINDS = (ResultKind.PENDING, ResultKind.ADJOURNED, ResultKind.PLAYED)
"""One game of the first of these kinds makes its match that kind."""
_BY_HALVES = (Result.TOTAL_BLACK_AHEAD, Result.TOTAL_LEVEL, Result.TOTAL_WHITE_AHEAD)
_Side = tuple[ResultKind, int, int]


def _sides(result: Result, settings: Settings) -> tuple[_Side, _Side]:
    """Kind, points and halves for White and for Black."""
    if verdict := verdict_of(result):
        worth = (settings.loss, settings.draw, settings.win)
        forfeit = {
            0: (ResultKind.FORFEIT_LOSS, settings.forfeit, 0),
            2: (ResultKind.FORFEIT_WIN, settings.win, 2),
        }
        white, black = (
            (ResultKind.PLAYED, worth[halves], halves) if verdict.played else forfeit[halves]
            for halves in (verdict.white, verdict.black)
        )
        return white, black
    side = {
        Result.BYE: (ResultKind.BYE, settings.bye, 2),
        Result.FULL_BYE: (ResultKind.FULL_BYE, settings.win, 2),
        Result.HALF_BYE: (ResultKind.HALF_BYE, settings.draw, 1),
        Result.ZERO_BYE: (ResultKind.ZERO_BYE, settings.zero_bye, 0),
        Result.ADJOURNED: (ResultKind.ADJOURNED, 0, 0),
        Result.NONE: (ResultKind.PENDING, 0, 0),
    }[result]
    return side, side


def build_scorecards(
    players: Iterable[int],
    games: Iterable[Game],
    rounds: int,
    settings: Settings,
    games_per_round: int = 1,
) -> dict[int, Scorecard]:
    """A scorecard for each of the players and for everyone else in these games.

    Games with no round, from an imported grid, take each player's next free round.
    """
    cards: dict[int, Scorecard] = defaultdict(lambda: [NO_ROW] * rounds)
    cards.update((player, [NO_ROW] * rounds) for player in players)
    sides_of = cache(partial(_sides, settings=settings))
    known, unknown = (Colour.WHITE, Colour.BLACK), (Colour.NONE, Colour.NONE)
    colours_unknown, is_match = GameKind.COLOURS_UNKNOWN, games_per_round > 1
    # A NamedTuple's own constructor would double the time of this loop.
    new = partial(tuple.__new__, RoundResult)

    def enter(card: Scorecard, number: int, result: RoundResult) -> None:
        index = number - 1 if number else card.index(NO_ROW)
        card[index] = _added(card[index], result, games_per_round) if is_match else result

    for game in games:
        _, number, white, black, result = game[:5]
        if number > rounds:
            continue
        first, second = sides_of(result)
        colours = known if black and game.kind != colours_unknown else unknown
        enter(cards[white], number, new((*first, black, colours[0], game, ())))
        if black:
            enter(cards[black], number, new((*second, white, colours[1], game, ())))
    if settings.round_down and settings.win:
        for card in cards.values():
            _round_byes_down(card, settings.win)
    return dict(cards)


def _round_byes_down(card: Scorecard, win: int) -> None:
    """Rounds with no opponent pay in whole wins: the first half bye nothing, the second a win."""
    owed = 0
    for index, result in enumerate(card):
        if result.points and not result.opponent:
            wins, owed = divmod(owed + result.points, win)
            card[index] = result._replace(points=wins * win)


def _added(so_far: RoundResult, result: RoundResult, games_per_round: int) -> RoundResult:
    """A round with one more game. A row with no opponent stands for all of the round's games."""
    if not result.opponent:
        return result._replace(points=result.points * games_per_round)
    if result.is_total:
        result = result._replace(colour=Colour.NONE)
    games = (*so_far.games, result)
    if result.game and result.game.match == FIRST_GAME:
        games = (result, *so_far.games)
    first = games[0].game
    kinds = {game.kind for game in games}
    halves = sum(game.halves for game in games)
    return games[0]._replace(
        kind=next((kind for kind in _DECIDING_KINDS if kind in kinds), result.kind),
        points=sum(game.points for game in games),
        halves=(halves >= len(games)) + (halves > len(games)),
        colour=games[0].colour or _seat_of(first, result.opponent),
        games=games,
    )


def _seat_of(game: Game | None, opponent: int) -> Colour:
    if game is None or game.kind == GameKind.COLOURS_UNKNOWN:
        return Colour.NONE
    return Colour.WHITE if game.black == opponent else Colour.BLACK


def points_won(card: Scorecard) -> int:
    """Without what was awarded for rounds that the player missed."""
    return sum([result.points for result in card if result.kind not in _AWARDED])


def games_played(card: Scorecard) -> list[RoundResult]:
    """Each game that was decided at the board."""
    played = ResultKind.PLAYED
    return [game for result in card for game in result.games or (result,) if game.kind is played]


def total_scores(cards: Mapping[int, Scorecard], starting: Mapping[int, int]) -> dict[int, int]:
    return {
        who: starting.get(who, 0) + sum([result.points for result in card])
        for who, card in cards.items()
    }
