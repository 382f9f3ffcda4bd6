"""One section of an event, or one group of a section: who plays, and what has happened."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from sheetpair.engine.cards import Card, deal_cards
from sheetpair.engine.lazy import load
from sheetpair.engine.lots import lot
from sheetpair.engine.model import HOUSE, TITLES, WITHDRAWN, Game, ListRow, Player, Posting
from sheetpair.engine.results import ADJOURNED
from sheetpair.engine.settings import Settings
from sheetpair.engine.strength import strength_of
from sheetpair.engine.systems import Family
from sheetpair.engine.text import alphabetical

if TYPE_CHECKING:
    from sheetpair.engine.event import Event
    from sheetpair.engine.pairing.scheduler import Scheduler

_TITLE_ORDER = {title: order for order, title in enumerate(TITLES)}


@dataclass(frozen=True, eq=False)
class Section:
    event: Event
    name: str
    settings: Settings
    entries: Sequence[Player]
    rows: Sequence[Game]
    """Every row of Rounds for this section, extra games and rows typed ahead included."""
    group: str = ""

    @property
    def title(self) -> str:
        return ", ".join(filter(None, (self.name, self.group and f"Group {self.group}")))

    @cached_property
    def scheduler(self) -> Scheduler:
        system = self.settings.system
        address = system.team_scheduler if self.settings.team_boards else system.scheduler
        scheduler: Scheduler = load(address)(self)
        return scheduler

    @cached_property
    def divisions(self) -> list[Section]:
        """The parts that have standings of their own: the groups, or else the whole section."""
        return self.scheduler.divisions()

    def rating(self, player: Player) -> int | None:
        """The number in use, or None for an unrated player and a bare label."""
        own = strength_of(player.rating, go=self.settings.is_go).rating
        if player.fide_rating and (own is None or self.settings.pair_by == "FIDE rating"):
            return player.fide_rating
        return own

    def seeding(self, player: Player) -> tuple[bool, int, int, str | int, int]:
        """The sort key of the starting rank: rating, then title; the unrated last."""
        rating, settings = self.rating(player), self.settings
        by_lot = settings.equal_ratings == "Lot"
        equals = lot(settings.seed, "equal", player.id) if by_lot else alphabetical(player.name)
        title = 0 if rating is None else _TITLE_ORDER.get(player.title, len(TITLES))
        return rating is None, -(rating or 0), title, equals, player.id

    @cached_property
    def players(self) -> list[Player]:
        """In starting order. Those with no stored `sno` have the one that pairing would store."""
        return self.scheduler.numbered()

    @cached_property
    def by_id(self) -> dict[int, Player]:
        return {player.id: player for player in self.players}

    @cached_property
    def contenders(self) -> list[Player]:
        """The players who can be placed: a house player wins nothing (28M1)."""
        return [player for player in self.players if player.status != HOUSE]

    @cached_property
    def games_by_round(self) -> dict[int, list[Game]]:
        """The games and byes that count, those typed ahead of their round included."""
        by_round = defaultdict(list)
        for game in self.rows:
            if game.counts:
                by_round[game.round].append(game)
        return dict(by_round)

    @cached_property
    def postings(self) -> dict[int, Posting]:
        return {p.round: p for p in self.event.postings or () if p.section == self.name}

    @property
    def rounds_known(self) -> bool:
        return 0 not in self.games_by_round

    @cached_property
    def last_round(self) -> int:
        """The last round that is paired. Rows for later rounds were typed ahead."""
        if not self.rounds_known:
            seats = Counter(seat for game in self.rows if game.counts for seat in game.seats)
            return max(*seats.values(), *self.games_by_round)
        return max(filter(self._is_paired, self.games_by_round), default=0)

    def _is_paired(self, number: int) -> bool:
        games = self.games_by_round[number]
        if number in self.postings:
            return True
        contests = [game for game in games if game.black]
        if not contests:
            return False
        decided = all(game.result for game in contests)
        if self.settings.system.family != Family.SWISS:
            return decided or all(game.board for game in contests)
        # Pairing seats everyone and numbers the boards; a whole round kept by hand has results.
        playing = sum(player.status != WITHDRAWN for player in self.entries)
        most_seated = 2 * sum(len(game.seats) for game in games) > playing
        if self.event.postings is not None:
            return most_seated and decided
        if all(game.board for game in contests):
            return most_seated or decided
        return most_seated and any(game.result for game in contests)

    @cached_property
    def games(self) -> list[Game]:
        """The games and byes that count, in the rounds that are paired, round by round."""
        numbers = sorted(number for number in self.games_by_round if number <= self.last_round)
        return [game for number in numbers for game in self.games_by_round[number]]

    @cached_property
    def pending(self) -> list[Game]:
        return [game for game in self.games if game.black and not game.result]

    @property
    def current_round(self) -> int:
        """The round being played: a fixed schedule's earliest unfinished one."""
        if self.settings.system.family == Family.SWISS or not self.pending:
            return self.last_round
        return self.pending[0].round

    @cached_property
    def scored_rounds(self) -> int:
        """How many rounds the standings cover. A round counts from its first result."""
        if not self.pending or not self.rounds_known:
            return self.last_round
        begun = max((game.round for game in self.games if game.black and game.result), default=0)
        return max(begun, self.pending[0].round - 1)

    @cached_property
    def is_over(self) -> bool:
        unfinished = self.pending or any(game.result == ADJOURNED for game in self.games)
        return bool(self.last_round) and not unfinished and self.scheduler.is_complete()

    @cached_property
    def cards(self) -> dict[int, Card]:
        """Turns for the scored rounds, by player ID.

        Someone who moved here brings the earlier games; someone who left still has a card.
        """
        return self.cards_for(self.scored_rounds)

    def cards_for(self, rounds: int) -> dict[int, Card]:
        games = self.games
        if self.event.movers:
            here = {player.id for player in self.entries}.union(*(game.seats for game in games))
            games = self.event.games_elsewhere(here & self.event.movers, self.name) + games
        return deal_cards((player.id for player in self.entries), games, rounds, self.settings)

    @cached_property
    def scores(self) -> dict[int, int]:
        return {player: sum([turn.points for turn in card]) for player, card in self.cards.items()}

    def list_rows(self, sheet: str) -> list[ListRow]:
        return [row for row in self.event.list_rows(sheet) if row.is_for(self.name)]

    def after_round(self, number: int) -> Section:
        """The section as it stood when that round was over."""
        if number >= self.last_round:
            return self
        return replace(self, rows=[row for row in self.rows if row.round <= number])
