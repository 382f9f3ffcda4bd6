"""Which games are rated, and each player's opponents and score in them."""

from collections import defaultdict
from collections.abc import Container, Iterable
from typing import NamedTuple

from sheetpair.model.caching import cached_on
from sheetpair.model.event import Event, Section
from sheetpair.model.records import CROSS_KINDS, Game, GameKind
from sheetpair.model.results import verdict_of

_NOT_RATED = (GameKind.PLAY_OFF, GameKind.UNRATED)
RATED_APART = (GameKind.EXTRA_GAME, *CROSS_KINDS)
"""Rated, though they are in no round of a section."""
_PER_STONE = 100
_FAIR_KOMI = (5.5, 8.5)
_KOMI_PER_STONE = 13


class RatedGame(NamedTuple):
    white: int
    black: int
    white_score: float
    black_score: float
    head_start: float = 0
    """What a Go handicap is worth to Black, in rating points."""

    @property
    def white_share(self) -> float:
        """White's score, with a penalty such as 0-0 counted as falling on neither."""
        return (1 + self.white_score - self.black_score) / 2


def head_start(stones: int | None, komi: float | None) -> float:
    """A stone is a rank, and moving first with no komi is half of one."""
    if komi is None:
        komi = 0.5 if stones else _FAIR_KOMI[0]
    placed = max((stones or 0) - 1, 0)
    if not placed and _FAIR_KOMI[0] <= komi <= _FAIR_KOMI[1]:
        return 0
    return _PER_STONE * (placed + 0.5 + (0.5 - komi) / _KOMI_PER_STONE)


def as_rated(game: Game, *, go: bool) -> RatedGame | None:
    """None for a bye, a forfeit, a play-off, an unrated game and one with no result yet."""
    verdict = verdict_of(game.rated_as or game.result)
    if not (game.black and verdict and verdict.played) or game.kind in _NOT_RATED:
        return None
    start = head_start(game.handicap, game.komi) if go else 0
    return RatedGame(game.white, game.black, verdict.white / 2, verdict.black / 2, start)


def rows_to_rate(section: Section) -> list[Game]:
    """The section's games and extra games, and what its players played in other sections."""
    away = _games_away(section.event).get(section.name, [])
    if away and not section.is_over:
        away = [game for game in away if game.round <= section.last_round]
    extra = [row for row in section.rows if row.kind in RATED_APART]
    return [*under_one_id(section.event, [*section.games, *extra]), *away]


def under_one_id(event: Event, games: list[Game]) -> list[Game]:
    """With each earlier entry's games given to the person's latest (28S)."""
    if not (latest := event.latest_entry):
        return games
    return [
        game._replace(
            white=latest.get(game.white, game.white), black=latest.get(game.black, game.black)
        )
        for game in games
    ]


def rated_by_round(rows: Iterable[Game], *, go: bool) -> dict[int, list[RatedGame]]:
    """In an order that sorting the sheet does not change."""
    by_round = defaultdict(list)
    for row in rows:
        if game := as_rated(row, go=go):
            by_round[row.round].append(game)
    return {number: sorted(by_round[number]) for number in sorted(by_round)}


def tally(
    games: Iterable[RatedGame], against: Container[int] | None = None
) -> tuple[dict[int, list[int]], dict[int, float]]:
    """Each player's opponents and score, perhaps only against these opponents."""
    opponents: dict[int, list[int]] = defaultdict(list)
    scores: dict[int, float] = defaultdict(int)
    for white, black, white_score, black_score, _ in games:
        if against is None or black in against:
            opponents[white].append(black)
            scores[white] += white_score
        if against is None or white in against:
            opponents[black].append(white)
            scores[black] += black_score
    return dict(opponents), dict(scores)


@cached_on
def _games_away(event: Event) -> dict[str, list[Game]]:
    if len(event.sections) < 2:
        return {}
    home = {player.id: player.section for player in event.players}
    away = defaultdict(list)
    for game in under_one_id(event, list(event.games)):
        if game.black and not home[game.white] == home[game.black] == game.section:
            for name in {home[game.white], home[game.black]} - {game.section}:
                away[name].append(game)
    return away
