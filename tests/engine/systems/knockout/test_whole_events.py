"""Every field from 2 to 70, judged from the rows alone."""

import random
from collections import Counter, defaultdict
from dataclasses import replace

import pytest

from sheetpair.model.results import verdict_of
from sheetpair.tables.catalogue import build
from tests.support.events import make_event, random_results, with_results
from tests.support.matches import findings, statuses, team_event
from tests.support.schedules import changed, finished, paired

SYSTEMS = ("Knock-out", "Double knock-out")


def start(size, system, games, teams, *settings):
    settings = (f"System={system}", f"Games per match={games}", "Tie-breaks=TPN", *settings)
    return team_event(size, 2, "Team boards=2", *settings) if teams else make_event(size, *settings)


def outcomes(event, games, teams):
    """(stage, winner, loser) for each match; a level one goes to the higher seed."""
    halves = defaultdict(Counter)
    for game in event.games:
        if game.black:
            sides = [seat // 10 if teams else seat for seat in game.seats]
            score = halves[(game.round - 1) // games + 1, frozenset(sides)]
            score.update(dict(zip(sides, verdict_of(game.result)[:2], strict=True)))
    return [
        (stage, *sorted(score, key=lambda side: (-score[side], side)))
        for (stage, _), score in sorted(halves.items(), key=lambda item: item[0][0])
    ]


def assert_nobody_twice(event):
    seats = Counter((game.round, seat) for game in event.games for seat in game.seats)
    assert max(seats.values()) == 1


@pytest.mark.parametrize("teams", [False, True], ids=["players", "teams"])
@pytest.mark.parametrize("games", [1, 2])
@pytest.mark.parametrize("system", SYSTEMS)
def test_one_winner_is_left_and_the_rest_are_out_on_their_last_allowed_loss(system, games, teams):
    lives = 1 + SYSTEMS.index(system)
    for size in range(2, 71):
        rng = random.Random(f"{system} {games} {teams} {size}")
        extra = (size + games + teams) % 2
        option = "Third-place match" if lives == 1 else "Grand final reset"
        event = start(size, system, games, teams, f"{option}={extra}")
        event = finished(event, random_results(rng))
        assert_nobody_twice(event)
        assert findings(event) == []

        matches = outcomes(event, games, teams)
        if lives == 1 and extra and size > 3:
            *matches, third = matches
            semifinal_losers = {loser for stage, _, loser in matches if stage == third[0] - 1}
            assert set(third[1:]) == semifinal_losers
        losses = Counter()
        for _, winner, loser in matches:
            assert max(losses[winner], losses[loser]) < lives
            losses[loser] += 1
        _, champion, runner_up = matches[-1]
        if lives == 2 and not extra and losses[champion]:
            assert losses.pop(runner_up) == 1
            losses[runner_up] = lives
        assert [side for side in range(1, size + 1) if losses[side] < lives] == [champion]
        winners = [who for who, words in statuses(event).items() if words == "Winner"]
        assert {who // 10 if teams else who for who in winners} == {champion}

        depth = (size - 1).bit_length()
        assert event.settings.rounds == games * (depth if lives == 1 else 2 * depth + extra)
        byes = {g.white // 10 if teams else g.white for g in event.games if not g.black}
        assert byes == set(range(1, 2**depth - size + 1))


@pytest.mark.parametrize("seed", range(120))
def test_forfeits_withdrawals_and_groups_never_jam_a_bracket_even_with_no_journal(seed):
    rng = random.Random(seed)
    system, teams = rng.choice(SYSTEMS), rng.random() < 0.4
    options = [f"Grand final reset={seed % 2}", f"Group by={'Tag' if seed % 3 else ''}"]
    options += [f"Third-place match={seed % 2}"] * (system == "Knock-out")
    event = start(rng.randint(2, 14), system, rng.choice([1, 2]), teams, *options)
    event = event.with_players(p._replace(tag=rng.choice("abc ").strip()) for p in event.players)
    gone = set()
    for _ in range(20):
        if event.sections[0].is_over:
            break
        known = len(event.games)
        event = with_results(paired(event), random_results(rng, forfeits=0.4))
        assert not [g for g in event.games[known:] if g.black and gone.intersection(g.seats)]
        if rng.random() < 0.5:
            who = rng.choice(event.players)
            gone |= {p.id for p in event.players if p == who or (teams and p.team == who.team)}
            event = changed(event, *gone, status="Withdrawn")
        event = replace(
            event, paired_rounds=None, games=tuple(rng.sample(event.games, len(event.games)))
        )
        assert not [message for message in findings(event) if message.is_problem]
        assert build("bracket", event)
        assert len(build("schedule", event)) == 1
        assert len(build("still-in", event)) == (not event.sections[0].is_over)
    assert event.sections[0].is_over
    assert_nobody_twice(event)
    words = Counter(statuses(event).values())
    assert not words["Still in"]
    assert (
        max(words[w] for w in ("Winner", "Runner-up", "Third place", "Fourth place")) <= 1 + teams
    )
