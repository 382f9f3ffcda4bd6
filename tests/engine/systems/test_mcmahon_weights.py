"""The pairing has the greatest total weight, by networkx and weights worked out afresh here."""

import random
from fractions import Fraction
from itertools import combinations, pairwise

import networkx
import pytest

from sheetpair.actions.pair import pair
from sheetpair.engine.matching.grouped import Costs, cheapest_by_groups
from sheetpair.engine.standings.players import standings
from sheetpair.model.records import Player
from sheetpair.model.strength import rank_name
from tests.support.events import make_event, random_results, with_results

UNIT = 2 * 10**7


def heaviest(vertices, weight):
    graph = networkx.Graph()
    graph.add_weighted_edges_from((a, b, weight(a, b)) for a, b in combinations(vertices, 2))
    return sum(graph.edges[edge]["weight"] for edge in networkx.max_weight_matching(graph, True))


@pytest.mark.parametrize("seed", range(6))
def test_the_matching_is_the_cheapest_whatever_the_costs(seed):
    rng = random.Random(seed)
    for _ in range(15):
        size, spread, step = (
            2 * rng.randint(1, 14),
            rng.choice([3, 30, 999]),
            rng.choice([0, 5, 500]),
        )
        cuts = sorted({0, size, *rng.choices(range(size), k=rng.randint(0, 7))})
        groups = [range(*ends) for ends in pairwise(cuts)]
        level = [index for index, group in enumerate(groups) for _ in group]
        up, down = ([2 * rng.randrange(step + 1) for _ in level] for _ in range(2))
        costs = [[10**9] * size for _ in range(size)]
        for a, b in combinations(range(size), 2):
            least = 2 * step * (level[b] - level[a]) + (down[a] + up[b]) * (level[a] < level[b])
            costs[a][b] = costs[b][a] = least + 2 * rng.randrange(spread)
        mates = cheapest_by_groups(
            Costs(
                groups,
                lambda vertex, at, c=costs, g=groups: c[vertex][g[at].start : g[at].stop],
                lambda one, other, step=step: 2 * step * abs(one - other),
                (up, down),
            )
        )
        assert all(mates[mate] == vertex != mate for vertex, mate in enumerate(mates))
        total = sum(costs[vertex][mate] for vertex, mate in enumerate(mates)) // 2
        assert -total == heaviest(range(size), lambda a, b, c=costs: -c[a][b])


def curve(x):
    return (1 - x) * (1 + x / 2)


class Reference:
    """The published weights in exact fractions, a pair at a time."""

    def __init__(self, section):
        self.settings, self.players = section.settings, section.by_id
        number = section.last_round + 1
        self.levels = self.settings.bar - self.settings.floor + number + 3
        past = [section.after_round(n).scores for n in range(number)]
        self.level = {who: score // 100 for who, score in past[-1].items()}
        order = sorted(
            standings(section),
            key=lambda s: (s.first, -section.rating(s.player) * (number <= 2), s.player.name),
        )
        self.groups = {}
        for row in order:
            self.groups.setdefault(self.level[row.player.id], []).append(row.player.id)
        self.met = {frozenset(game.seats) for game in section.games}
        self.ups, self.downs, self.balance = (dict.fromkeys(self.players, 0) for _ in range(3))
        for game in (game for game in section.games if game.black):
            then = {seat: past[game.round - 1][seat] // 100 for seat in game.seats}
            lower, upper = sorted(then, key=then.get)
            self.ups[lower] += then[lower] < then[upper]
            self.downs[upper] += then[lower] < then[upper]
            self.balance[game.white] += not game.handicap
            self.balance[game.black] -= not game.handicap

    def __call__(self, a, b):
        a, b = sorted((a, b), key=self.level.get, reverse=True)
        gap = self.level[a] - self.level[b]
        weight = 5 * 10**14 * ({a, b} not in self.met)
        weight += 10**11 * (curve(Fraction(gap, self.levels)) + self.origin(a, b))
        weight += self.seeding(a, b) if not gap else self.draw(a, b) if gap < 4 else 0
        return round(weight + self.colours(a, b))

    def place(self, who):
        group = self.groups[self.level[who]]
        return group.index(who), len(group)

    def seeding(self, a, b):
        (i, n), (j, _) = self.place(a), self.place(b)
        is_fold = self.settings.seedings == ["Fold"]
        miss = Fraction(i + j - n + 1, n - 1) if is_fold else Fraction(2 * abs(i - j) - n, n)
        return 5 * 10**6 * (1 - miss**2)

    def draw(self, upper, lower):
        merit = 2 - (self.downs[upper] > 0) - (self.ups[lower] > 0)
        if merit:
            merit += (self.ups[upper] > self.downs[upper]) + (self.downs[lower] > self.ups[lower])
        for who, part in ((upper, self.settings.drawn_down), (lower, self.settings.drawn_up)):
            p, n = self.place(who)
            share = {"Top": n - 1 - p, "Bottom": p, "Middle": n - 1 - abs(2 * p - n + 1)}[part]
            merit += Fraction(share, 2 * n)
        return merit * UNIT

    def origin(self, a, b):
        one, other = self.players[a], self.players[b]
        club = Fraction(6 * 3, 5 * self.levels) * (one.team != other.team)
        country = Fraction(1, self.levels) * (one.federation != other.federation)
        x = max(club, country) + min(club, country) / 2
        return 1 - curve(x + Fraction(x > 0, 2 * self.levels))

    def colours(self, a, b):
        if self.settings.handicaps and min(self.level[a], 30) - min(self.level[b], 30) > 1:
            return 0
        low, high = sorted((self.balance[a], self.balance[b]))
        return 10**6 * (low < 0 < high) + 5 * 10**5 * (0 in (low, high) and high - low >= 2)


@pytest.mark.parametrize("seed", range(8))
def test_no_pairing_has_a_greater_total_weight(seed):
    rng = random.Random(seed)
    players = [
        Player(
            number,
            f"Player {number:02}",
            rating=rank_name(rng.randint(-4 - 2 * seed, 3)),
            team=f"Club {rng.randrange(2 + seed)}",
            federation=rng.choice(["FRA", "FRA", "GER"]),
            byes=rng.choice(["", "", "", "", "2", "1, 3"]),
        )
        for number in range(1, rng.randint(14, 30))
    ]
    parts = [f"Draw-{way}={rng.choice(['Top', 'Middle', 'Bottom'])}" for way in ("up", "down")]
    options = [f"Seeding={('Fold', 'Slip')[seed % 2]}", f"Handicaps={('Yes', 'No')[seed // 4]}"]
    event = make_event(players, "System=McMahon", "Bar=1d", "Floor=12k", *parts, *options)
    for number in range(1, 6):
        weight = Reference(event.sections[0])
        event = pair(event).event
        pairs = [game.seats for game in event.games if game.round == number and game.black]
        best = heaviest([seat for seats in pairs for seat in seats], weight)
        # SheetPair rounds each term to a whole number, of some 10^11.
        assert best - sum(weight(*seats) for seats in pairs) <= 2 * len(pairs)
        event = with_results(event, random_results(rng, forfeits=0.05))
