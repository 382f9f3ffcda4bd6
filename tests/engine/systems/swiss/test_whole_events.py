"""What holds in every round of random events, and brute force in the small ones."""

import random
from collections import Counter

import pytest

from sheetpair.model.records import Status
from sheetpair.model.results import Result
from sheetpair.model.scorecard import ResultKind
from tests.support.positions import every_pairing
from tools.random_events import BY_CHANCE, BY_RATING, WHITE_WINS, Plan, play

SYSTEMS = ["Swiss", "US Chess"]
WORDS = ["Rematch", "Kept-apart", "Team-mates", "Third colour"]


class Eve:
    """A round and what came before it, read from the cards alone."""

    def __init__(self, step):
        self.section = section = step.played.sections[0]
        self.cards = section.cards_for(step.number - 1)
        self.rows = section.games_by_round[step.number]
        self.games = [row for row in self.rows if row.black]
        self.byes = [row.white for row in self.rows if row.result == Result.BYE]
        self.playing = sorted([*self.byes, *(seat for game in self.games for seat in game.seats)])
        self.score = {who: sum(turn.points for turn in card) for who, card in self.cards.items()}
        played = {
            w: [t for t in card if t.kind is ResultKind.PLAYED] for w, card in self.cards.items()
        }
        self.met = {who: Counter(t.opponent for t in turns) for who, turns in played.items()}
        self.colours = {who: "".join(t.colour for t in turns) for who, turns in played.items()}

    def bye_takers(self):
        by_rulebook = self.section.settings.system.value == "US Chess"
        free = (
            (ResultKind.BYE, ResultKind.FULL_BYE, ResultKind.FORFEIT_WIN)
            if by_rulebook
            else (ResultKind.BYE,)
        )
        had = {who: sum(turn.kind in free for turn in self.cards[who]) for who in self.playing}
        takers = [who for who in self.playing if had[who] == min(had.values())]
        return sorted(takers, key=lambda who: (self.score[who], -self.section.by_id[who].sno))

    def third_colour(self, game):
        return self.colours[game.white].endswith("WW") or self.colours[game.black].endswith("BB")

    def breaches(self, one, other):
        """Gravest first: fourth meeting and beyond, third, second, family, team, third colour."""
        first, second = self.section.by_id[one], self.section.by_id[other]
        meetings, run = self.met[one][other], self.colours[one][-2:]
        binding = self.section.settings.never_three
        return (
            *(meetings == count for count in range(12, 0, -1)),
            bool(first.avoid) and first.avoid == second.avoid,
            bool(first.team) and first.team == second.team,
            binding and run in ("WW", "BB") and run == self.colours[other][-2:],
        )

    def total(self, pairs):
        return tuple(map(sum, zip(*(self.breaches(*pair) for pair in pairs), strict=True)))


def random_plan(rng, system, players, rounds, schools=0):
    return Plan(
        players,
        rounds,
        (f"System={system}", "Keep team apart=Always"),
        results=rng.choice([BY_RATING, BY_CHANCE, WHITE_WINS]),
        forfeits=rng.choice([0, 0.05, 0.2]),
        byes=rng.choice([0, 0.5]),
        withdrawals=rng.choice([0, 0.15]),
        late_entries=rng.choice([0, 0.2]),
        unrated=rng.choice([0, 0.3]),
        siblings=0.7 if schools else 0,
        schools=schools,
    )


def check_round(step):
    eve = Eve(step)
    seats = Counter(seat for row in eve.rows for seat in row.seats)
    assert seats == Counter(player.id for player in step.before.players)
    assert eve.playing == sorted(
        player.id
        for player in step.before.players
        if player.status != Status.WITHDRAWN and step.number not in player.rounds_off
    )
    assert len(eve.byes) == len(eve.playing) % 2
    assert set(eve.byes) <= set(eve.bye_takers())
    assert [game.board for game in eve.games] == list(range(1, len(eve.games) + 1))
    for game in eve.games:
        *meetings, family, team, clash = eve.breaches(*game.seats)
        assert [word in game.note for word in WORDS] == [
            any(meetings),
            family,
            team,
            eve.third_colour(game),
        ]
        assert clash == eve.third_colour(game) or not eve.section.settings.never_three
    return eve


@pytest.mark.parametrize("system", SYSTEMS)
def test_small_fields_concede_the_least_that_any_pairing_can(system):
    rng, conceded = random.Random(system), Counter()
    for seed in range(220):
        players, schools = rng.randint(2, 8), rng.choice([0, 0, 3])
        plan = random_plan(rng, system, players, rng.randint(players, players + 3), schools)
        for step in play(plan, seed):
            eve = check_round(step)
            least = {
                bye: min(map(eve.total, every_pairing([p for p in eve.playing if p != bye])))
                for bye in (eve.bye_takers() if eve.byes else [None])
            }
            assert eve.total(game.seats for game in eve.games) == min(least.values()), (seed, step)
            if eve.byes:
                first = min(least, key=least.get)
                assert eve.score[eve.byes[0]] == eve.score[first]
                assert eve.byes == [first] or system == "US Chess"
            conceded.update(word for word in WORDS for game in eve.games if word in game.note)
    assert min(conceded[word] for word in WORDS) > 5


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_round_is_refused_only_for_want_of_two_players(system):
    for players in range(2, 13):
        plan = Plan(players, players + 2, (f"System={system}",), BY_CHANCE, forfeits=0.1)
        assert len(list(play(plan, players))) == plan.rounds


@pytest.mark.parametrize("system", SYSTEMS)
def test_larger_fields_keep_every_rule_and_their_score_groups(system):
    rng = random.Random(system)
    for players in [*range(20, 50, 3), 64, 77, 100, 141, 200]:
        plan = random_plan(rng, system, players, rng.randint(4, 7), rng.choice([0, players]))
        steps = list(play(plan, players))
        assert len(steps) == plan.rounds
        for eve in map(check_round, steps):
            assert not any(eve.total(game.seats for game in eve.games))
            tops = [max(eve.score[seat] for seat in game.seats) for game in eve.games]
            assert tops == sorted(tops, reverse=True)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_top_group_stays_together_as_far_as_any_pairing_allows(system):
    rng, rounds = random.Random(system), 0
    for seed in range(25):
        for step in play(random_plan(rng, system, 8, 5)._replace(withdrawals=0), seed):
            eve = Eve(step)
            playing = [who for who in eve.playing if who not in eve.byes]
            top = max(eve.score[who] for who in playing)

            def merit(pairs, eve=eve, top=top):
                return eve.total(pairs), -sum(eve.score[a] == eve.score[b] == top for a, b in pairs)

            if not any(game.note for game in eve.games):
                rounds += 1
                made = [game.seats for game in eve.games]
                assert merit(made) == min(map(merit, every_pairing(playing)))
    assert rounds > 80
