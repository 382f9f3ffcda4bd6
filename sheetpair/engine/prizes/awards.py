"""Who wins what. Cash goes by score and is shared; trophies go by tie-breaks (32F, 34C)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from sheetpair.engine.prizes.category import Category, Traits, age_on, grade_of
from sheetpair.engine.prizes.prize_list import Prize, prizes_of
from sheetpair.engine.prizes.sharing import BY_TIE_BREAKS, Cash, Claim, Pool, share_out
from sheetpair.engine.prizes.upsets import Upset, best_upsets
from sheetpair.engine.standings.boards import board_standings
from sheetpair.engine.standings.players import Standing, standings
from sheetpair.engine.standings.schools import school_standings
from sheetpair.engine.standings.teams import ranked_teams
from sheetpair.model.event import Section
from sheetpair.model.money import CENTS, as_money
from sheetpair.model.records import Player, Status
from sheetpair.model.scorecard import ResultKind
from sheetpair.model.strength import strength_of

_LARGE_FUND = 500 * CENTS


class Contender(NamedTuple):
    """A player by ID, or a team by its position."""

    who: int
    name: str
    first: int
    last: int
    points: int
    level: object
    """Equal for neighbours who share cash."""
    traits: Traits = Traits()
    limit: int | None = None


class Awards(NamedTuple):
    prizes: Sequence[Prize]
    """With the amounts that are to be paid. Pools and trophies refer to them by index."""
    contenders: Sequence[Contender]
    pools: Sequence[Pool]
    unclaimed: Sequence[Cash]
    trophies: Mapping[int, int]
    """By winner. Those who share a place hold the same one."""
    bonuses: Mapping[int, Sequence[int]]
    """By winner, the prizes for reaching a score and for an upset."""
    proportion: Fraction
    upsets: Mapping[int, Upset] = {}
    """By winner, where a prize asks for them."""

    @property
    def currency(self) -> str:
        return next((prize.currency for prize in self.prizes if prize.currency), "")

    @property
    def cash(self) -> dict[int, int]:
        won = {who: cents for pool in self.pools for who, cents in pool.shares.items()}
        for who, indexes in self.bonuses.items():
            won[who] = won.get(who, 0) + sum(self.prizes[index].cents for index in indexes)
        return {who: cents for who, cents in won.items() if cents}

    @property
    def fund(self) -> int:
        """A prize for a score counts once for each player who reaches it."""
        listed = sum(prize.cents for prize in self.prizes if not prize.category.asks("score"))
        reached = (self.prizes[index] for won in self.bonuses.values() for index in won)
        return listed + sum(prize.cents for prize in reached if prize.category.asks("score"))

    def objects(self, who: int) -> list[str]:
        """`Trophy (1st U1600)`."""
        held = [self.trophies[who]] if who in self.trophies else []
        won = [self.prizes[index] for index in (*held, *self.bonuses.get(who, ()))]
        return [f"{prize.award} ({prize.name})" for prize in won if prize.award]


def winnings(division: Section) -> Mapping[int, str]:
    """In words, for each player who wins something."""
    won: dict[int, list[str]] = defaultdict(list)
    for awards in (player_awards(division), board_awards(division)):
        cash = awards.cash
        for who in (contender.who for contender in awards.contenders):
            money = [as_money(cash[who], awards.currency)] if who in cash else []
            won[who] += [*awards.objects(who), *money]
    return {who: " and ".join(words) for who, words in won.items() if words}


def player_awards(division: Section) -> Awards:
    prizes, proportion = _payable(division, for_teams=False)
    prizes = [prize for prize in prizes if not prize.category.board]
    contenders, upsets = _players(division, prizes)
    return _awards(division, prizes, contenders, proportion)._replace(upsets=upsets)


def board_awards(section: Section) -> Awards:
    """Those who played on one board of the team matches compete only with each other."""
    prizes, proportion = _payable(section, for_teams=False)
    prizes = [prize for prize in prizes if prize.category.board]
    players, upsets = _players(section, prizes)
    by_id = {contender.who: contender for contender in players}
    contenders = [
        own._replace(
            first=row.first,
            last=row.last,
            points=row.points,
            level=(row.board, row.points),
            traits=own.traits._replace(board=row.board, score=row.points),
        )
        for row in (board_standings(section) if players else ())
        if (own := by_id.get(row.player.id))
    ]
    return _awards(section, prizes, contenders, proportion)._replace(upsets=upsets)


def _players(
    division: Section, prizes: Sequence[Prize]
) -> tuple[list[Contender], Mapping[int, Upset]]:
    settings = division.settings
    day = settings.age_on or settings.date or date.today()
    upsets = best_upsets(division) if any(p.category.asks("upset") for p in prizes) else {}
    contenders = [
        _contender(division, row, day, upsets.get(row.player.id))
        for row in (standings(division) if prizes and division.scored_rounds else ())
        if settings.withdrawn_win_prizes or not withdrew(division, row.player)
        if row.player.id not in division.event.latest_entry
    ]
    return contenders, upsets


def withdrew(division: Section, player: Player) -> bool:
    """32C1. Leaving after playing the event's last round is no withdrawal."""
    if player.status != Status.WITHDRAWN:
        return False
    last_round = max(division.settings.rounds, division.last_round)
    results = division.cards[player.id][last_round - 1 :]
    return not any(result.kind is ResultKind.PLAYED for result in results)


def team_awards(section: Section) -> Awards:
    prizes, proportion = _payable(section, for_teams=True)
    contenders = _teams(section) if prizes and section.scored_rounds else []
    return _awards(section, prizes, contenders, proportion)


def _teams(section: Section) -> list[Contender]:
    if section.features.pairs_teams:
        return [
            Contender(s.team.id, s.team.name, s.first, s.last, s.points, s.words or s.points)
            for s in ranked_teams(section)
        ]
    return [
        Contender(number, team.name, team.first, team.last, team.score, team.score)
        for number, team in enumerate(school_standings(section))
        if team.first
    ]


def _contender(division: Section, row: Standing, day: date, upset: Upset | None) -> Contender:
    player, settings = row.player, division.settings
    rating = division.rating(player)
    traits = Traits(
        rating,
        strength_of(player.rating, go=settings.is_go).rank,
        age_on(day, player.born),
        grade_of(player.grade),
        division.points_made(player.id) if division.features.score_name else row.points,
        player.sex,
        player.tag,
        player.team,
        upset.gap if upset else None,
    )
    placing = row.placing
    level = (placing and placing.order, None if placing and placing.shared else row.points)
    limit = settings.unrated_prize_limit if rating is None else 0
    name = division.event.names[player.id]
    return Contender(player.id, name, row.first, row.last, row.points, level, traits, limit or None)


def _payable(section: Section, *, for_teams: bool) -> tuple[list[Prize], Fraction]:
    """32C4, 32E: in proportion to the entries, but at least half of a fund above 500."""
    prizes, based_on = prizes_of(section), section.settings.based_on
    proportion = Fraction(1)
    if prizes and based_on:
        entries = len(section.event.section(section.name).contenders)
        least = Fraction(sum(prize.cents for prize in prizes) > _LARGE_FUND, 2)
        proportion = max(Fraction(min(entries, based_on), based_on), least)
    return [
        p if p.guaranteed else p._replace(cents=int(p.cents * proportion + Fraction(1, 2)))
        for p in prizes
        if p.category.for_teams == for_teams
    ], proportion


def _awards(
    section: Section, prizes: list[Prize], contenders: list[Contender], proportion: Fraction
) -> Awards:
    method = section.settings.prize_sharing
    kinds: dict[Category, int] = {}
    for prize in prizes:
        if not prize.category.is_extra:
            kinds.setdefault(prize.category, len(kinds))
    cash = []
    trophies: dict[int, dict[int, int]] = defaultdict(dict)
    for index, prize in enumerate(prizes):
        if prize.category not in kinds:
            continue
        if prize.cents:
            cash.append(Cash(index, kinds[prize.category], prize.cents))
        if prize.award:
            trophies[kinds[prize.category]][prize.place] = index
    claims = {}
    for c in contenders:
        open_to = frozenset([n for kind, n in kinds.items() if kind.admits(c.traits)])
        claims[c.who] = Claim(c.who, open_to, c.first, c.limit)
    by_place = groupby(contenders, lambda c: (c.traits.board, c.first))
    places = [[claims[c.who] for c in level] for _, level in by_place]
    scores = [[claims[c.who] for c in level] for _, level in groupby(contenders, lambda c: c.level)]
    pools, unclaimed = share_out(cash, places if method == BY_TIE_BREAKS else scores, method)
    bonuses = _bonuses(prizes, contenders)
    won = {index for indexes in bonuses.values() for index in indexes}
    unclaimed = [
        *unclaimed,
        *(
            Cash(index, len(kinds), prize.cents)
            for index, prize in enumerate(prizes)
            if prize.cents and _is_for_upset(prize) and index not in won
        ),
    ]
    held = _trophies(prizes, trophies, places)
    return Awards(prizes, contenders, pools, unclaimed, held, bonuses, proportion)


def _is_for_upset(prize: Prize) -> bool:
    return prize.category.asks("upset") and not prize.category.asks("score")


def _bonuses(prizes: Sequence[Prize], contenders: Sequence[Contender]) -> dict[int, list[int]]:
    """All who reach a score win its prize. Of two equal upsets, the better placed player's wins."""
    won = defaultdict(list)
    for index, prize in enumerate(prizes):
        if prize.category.is_extra:
            winners = [c for c in contenders if prize.category.admits(c.traits)]
            if _is_for_upset(prize):
                winners.sort(key=lambda contender: -(contender.traits.upset or 0))
                winners = winners[prize.place - 1 : prize.place]
            for winner in winners:
                won[winner.who].append(index)
    return dict(won)


def _trophies(
    prizes: Sequence[Prize],
    by_kind: Mapping[int, Mapping[int, int]],
    places: Sequence[Sequence[Claim]],
) -> dict[int, int]:
    """33D: each takes the best still open. A shared place gets duplicates, and uses up as many.

    `by_kind` has each category's trophies by place. A place without one is used up all the same,
    and a trophy that is passed over goes to the next in line.
    """
    next_place = dict.fromkeys(by_kind, 1)
    won = {}
    for sharing in places:
        on_offer = {k: by_kind[k][place] for k, place in next_place.items() if place in by_kind[k]}
        for claim in sharing:
            kinds = sorted(claim.kinds & by_kind.keys())
            offered = [kind for kind in kinds if kind in on_offer]
            best = min(offered, key=lambda kind: prizes[on_offer[kind]].seniority, default=None)
            for kind in kinds:
                if kind == best or (kind not in on_offer and (best is None or kind < best)):
                    next_place[kind] += 1
            if best is not None:
                won[claim.who] = on_offer[best]
    return won
