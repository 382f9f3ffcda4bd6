"""A section's norms: whose games count, who has made one, and what the last round must bring."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from sheetpair.engine.norms.rules import NO_FLAG, NORMS, TITLED, UNRATED, Norm, NormGame, NormTerms
from sheetpair.engine.norms.search import Attempt, attempt, norm_among
from sheetpair.engine.tiebreaks.field import OPEN
from sheetpair.model.event import Section
from sheetpair.model.records import GameKind, Player, Status
from sheetpair.model.results import verdict_of
from sheetpair.model.scorecard import ResultKind, RoundResult
from sheetpair.model.settings.reporting import NormEvent
from sheetpair.model.settings.systems import System

_LEAST_GAMES = {NormEvent.TEAM_CHAMPIONSHIP: 7, NormEvent.WORLD_CUP: 8}
_USUAL_GAMES, _FEWEST_GAMES = 9, min(_LEAST_GAMES.values())
_MASTERS = NORMS[-1].seniors
_NOT_IN_FIDE = ("", "NON", "-")
_FREE_WINS = (ResultKind.BYE, ResultKind.FORFEIT_WIN)
_ELSEWHERE = "?"
"""Stands for a federation that the candidate has not met."""


class NormNeed(NamedTuple):
    """A result in the last round that makes the norm."""

    halves: int
    rating: int = 0
    """Before that round is paired: the opponent's least rating, or 0 if any will do."""
    titles: Sequence[str] = ()
    """The opponent must hold one of these, if there are any."""
    not_from: Sequence[str] = ()


class Candidate(NamedTuple):
    player: Player
    attempt: Attempt
    """The games that make the norm, or else all that count."""
    left_out: Sequence[int] = ()
    """The rounds of games that count, and that the norm does without."""
    forfeit_as_loss: bool = False
    needs: Sequence[NormNeed] = ()
    """The least result first."""
    opponent: int = 0
    """In the last round, while that game has no result."""


def can_have_norms(section: Section) -> bool:
    kind = section.settings.norm_event
    least = _LEAST_GAMES.get(kind, _USUAL_GAMES)
    return kind is not NormEvent.NONE and has_field_for_norms(section, least)


def has_field_for_norms(section: Section, games: int = _FEWEST_GAMES) -> bool:
    """That many games, and the three against masters that even the lowest norm needs."""
    settings, features = section.settings, section.features
    if settings.is_go or features.is_season:
        return False
    if max(settings.rounds, section.last_round) * features.games_per_round < games:
        return False
    is_double = settings.system is System.DOUBLE_ROUND_ROBIN or features.games_per_round > 1
    if is_double and len(section.entries) < 6:  # 1.4.5
        return False
    return sum(player.title in _MASTERS for player in section.entries) >= 3 - is_double


class Norms:
    def __init__(self, section: Section) -> None:
        self.section, self._settings = section, section.settings
        self._players = section.event.by_id
        self._cards = section.cards_for(section.last_round)
        self._rounds = max(self._settings.rounds, section.last_round)
        self._is_fixed = section.features.writes_whole_schedule
        self.has_fide_ratings = any(player.fide_rating for player in section.entries)
        self.has_federations = any(player.federation for player in section.entries)

    def of(self, player: Player) -> Iterator[Candidate]:
        """For each title that the player lacks, the highest first, once a game counts."""
        is_woman = player.sex == "F" or player.title.startswith("W")
        games = self._games(player) if player.id in self._cards else []
        for norm in NORMS if games else ():
            if player.title not in norm.seniors and (is_woman or not norm.title.startswith("W")):
                yield self._candidate(player, self._terms(player, norm), games)

    def is_outside_fide(self, player: Player) -> bool:
        """1.4.2. Where nobody has a federation, the column is merely not filled in."""
        return self.has_federations and _flag(player) in _NOT_IN_FIDE

    @cached_property
    def is_large_swiss(self) -> bool:
        """1.4.3d, in the rounds so far."""
        host = self._settings.federation.upper()
        if not (host and self.section.features.pairs_by_score) or self.section.features.pairs_teams:
            return False
        attended = {
            player: rounds
            for player in self.section.entries
            if self._rating(player) and _flag(player) not in (host, NO_FLAG, *_NOT_IN_FIDE)
            if (rounds := list(map(_is_attended, self._cards[player.id]))).count(False) <= 1
        }
        fields = (
            [player for player, rounds in attended.items() if rounds[index]]
            for index in range(self.section.last_round)
        )
        return all(
            len(field) >= 20
            and len(set(map(_flag, field))) >= 3
            and sum(player.title in _MASTERS for player in field) >= 10
            for field in fields
        )

    def _terms(self, player: Player, norm: Norm) -> NormTerms:
        kind, flag = self._settings.norm_event, _flag(player)
        least = _LEAST_GAMES.get(kind, _USUAL_GAMES)
        free_wins = sum(result.kind in _FREE_WINS for result in self._cards[player.id])
        if self._rounds == _USUAL_GAMES and free_wins == 1:  # 1.4.1c
            least = min(least, _USUAL_GAMES - 1)
        at_home = kind is NormEvent.NATIONAL and flag == self._settings.federation.upper()
        return NormTerms(
            norm, flag, least, at_home or kind is NormEvent.ZONAL or self.is_large_swiss
        )

    def _candidate(self, player: Player, terms: NormTerms, games: list[NormGame]) -> Candidate:
        card = self._cards[player.id]
        last = card[-1] if len(card) == self._rounds else None
        if made := self._norm(terms, games):
            return Candidate(player, made, [game.round for game in games if game not in made.games])
        if last and last.kind is ResultKind.FORFEIT_WIN and last.opponent:  # 1.4.2c
            with_loss = [*games, self._against(last.opponent, self._rounds, 0)]
            if made := self._norm(terms, with_loss):
                left_out = [game.round for game in games if game not in made.games]
                return Candidate(player, made, left_out, forfeit_as_loss=True)
        so_far = Candidate(player, attempt(terms, games))
        waiting = [r for result in card for r in result.each_game if r.kind in OPEN]
        if last and len(waiting) == 1 and waiting[0] in last.each_game:
            if self.is_outside_fide(self._players[last.opponent]):
                return so_far
            results = (self._against(last.opponent, self._rounds, h) for h in range(3))
            enough = (game.halves for game in results if self._norm(terms, [*games, game]))
            return so_far._replace(needs=[*map(NormNeed, enough)][:1], opponent=last.opponent)
        is_to_be_paired = len(card) == self._rounds - 1 and not (waiting or self._is_fixed)
        if is_to_be_paired and player.status != Status.WITHDRAWN:
            return so_far._replace(needs=list(self._needs(terms, games)))
        return so_far

    def _needs(self, terms: NormTerms, games: Sequence[NormGame]) -> Iterator[NormNeed]:
        """For each result, the least that the opponent must be, among those in the field."""

        def is_enough(halves: int, rating: int, title: str = "GM", flag: str = _ELSEWHERE) -> bool:
            last = NormGame(self._rounds, halves, rating, title, flag)
            return self._norm(terms, [*games, last]) is not None

        ratings = range(UNRATED, self._top_rating + 1)
        if not is_enough(2, ratings[-1]):
            return
        flags = sorted({terms.federation, *(game.federation for game in games)} - {"", NO_FLAG})
        lesser = None
        for halves in range(3):
            index = bisect_left(ratings, True, key=partial(is_enough, halves))
            if index == len(ratings):
                continue
            rating = ratings[index]
            titles = [title for title in TITLED if is_enough(halves, rating, title)]
            need = NormNeed(
                halves,
                rating if index else 0,
                [] if is_enough(halves, rating, "") else titles,
                [flag for flag in flags if not is_enough(halves, rating, "GM", flag)],
            )
            if lesser is None or need[1:] != lesser[1:]:
                yield need
            lesser = need

    def _norm(self, terms: NormTerms, games: Sequence[NormGame]) -> Attempt | None:
        return norm_among(terms, games, fixed=self._is_fixed)

    def _games(self, player: Player) -> list[NormGame]:
        return [
            self._against(result.opponent, number, halves)
            for number, match in enumerate(self._cards[player.id], 1)
            for result in match.each_game
            if (halves := _over_the_board(result, player.id)) is not None
            if result.opponent not in self._not_counted
        ]

    @cached_property
    def _not_counted(self) -> set[int]:
        """1.4.2: those outside FIDE, and a round robin's unrated with no score off the rated."""
        players = [self._players[who] for who in self._cards]
        out = {player.id for player in players if self.is_outside_fide(player)}
        for player in (p for p in players if self._is_fixed and not self._rating(p)):
            met = (r for match in self._cards[player.id] for r in match.each_game if r.opponent)
            rated = (r for r in met if self._rating(self._players[r.opponent]))
            if not any(_over_the_board(result, player.id) for result in rated):
                out.add(player.id)
        return out

    def _against(self, who: int, number: int, halves: int) -> NormGame:
        other = self._players[who]
        return NormGame(number, halves, self._rating(other) or UNRATED, other.title, _flag(other))

    def _rating(self, player: Player) -> int:
        """The FIDE rating, or the event's own if nobody has one, as in the TRF."""
        return player.fide_rating if self.has_fide_ratings else self.section.rating(player) or 0

    @cached_property
    def _top_rating(self) -> int:
        return max(UNRATED, *map(self._rating, self.section.entries))


def _flag(player: Player) -> str:
    return player.federation.upper()


def _is_attended(result: RoundResult) -> bool:
    is_seated = bool(result.opponent) and result.kind is not ResultKind.FORFEIT_LOSS
    return is_seated or result.kind is ResultKind.BYE


def _over_the_board(result: RoundResult, player: int) -> int | None:
    """The player's half points in a game that is rated. A ruling for the standings is no part."""
    game = result.game
    if not (game and game.black) or game.kind == GameKind.UNRATED:
        return None
    if not game.rated_as:
        return result.halves if result.kind is ResultKind.PLAYED else None
    verdict = verdict_of(game.rated_as)
    return verdict[game.seats.index(player)] if verdict and verdict.played else None
