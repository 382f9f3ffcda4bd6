"""A Swiss of teams: FIDE's against its references, and the director's day in all three systems."""

import csv

import pytest

from sheetpair.actions.audit import audit, pairings_unchecked
from sheetpair.actions.explain import explanation
from sheetpair.actions.next_pairs import next_pairs
from sheetpair.actions.patch import patch
from sheetpair.actions.swap import swap
from sheetpair.engine.systems.base import system_of
from sheetpair.formats.trf.read import read_trf
from sheetpair.journal.history import History
from sheetpair.model.messages import SheetPairError
from sheetpair.model.records import Player, Status
from tests.support.events import favourite, with_results
from tests.support.matches import played, team_event
from tests.support.outside import shared
from tests.support.schedules import paired
from tests.support.tables import records
from tools.compare_gacrux import as_trf, replayed
from tools.compare_team_swiss import compare, finished

SYSTEMS = ("FIDE Dutch", "Swiss", "US Chess")
DRAWN = ("½-½", "½-½")


def swiss(teams, *settings, squad=2):
    return team_event(teams, squad, "System=FIDE Dutch", "Team boards=2", "Rounds=5", *settings)


def matches(event):
    """Of the last round, like `AD`; a team alone has the bye."""
    section = event.sections[0]
    system = system_of(section)
    names = {0: ""} | {team.id: team.name for team in system.entrants}
    return [names[g.white] + names[g.black] for g in system.meetings(section.last_round)]


def absent(event, *teams):
    away = (player for player in event.players if player.team in teams)
    return event.with_players(player._replace(status=Status.ABSENT) for player in away)


def late(event, first_id, team, *ratings):
    return event.with_players(
        Player(first_id + n, f"{team}{n + 1}", rating=str(rating), team=team)
        for n, rating in enumerate(ratings)
    )


def problems(event):
    return [message.text for message in audit(event) if message.is_problem]


def test_a_worked_example_of_three_rounds():
    event = played(swiss(7), "½-½", "1-0", "1-0", "½-½", *DRAWN)
    assert matches(event) == ["AD", "EB", "CF", "G"]
    event = played(event, *DRAWN, "1-0", "½-½", *DRAWN)
    assert matches(event) == ["DE", "GC", "FA", "B"]
    assert matches(paired(event)) == ["EG", "FD", "BA", "C"]


def before_round(text, number):
    """A reference event as it stood before that round."""
    for line in text.splitlines():
        if not (line.startswith("330") and int(line[7:10]) >= number):
            yield line[: {"001": 79 + 10 * number, "320": 9 + 4 * number}.get(line[:3])]


def test_every_round_of_the_reference_events():
    folder = shared("conformance/team-swiss")
    _, *rows = csv.reader((folder / "pairings.tsv").read_text().splitlines(), delimiter="\t")
    texts = {path.name: path.read_text() for path in folder.glob("*.trf")}
    sections = {name: read_trf(text.encode()).event.sections[0] for name, text in texts.items()}
    assert len(rows) == sum(section.last_round for section in sections.values()) > 200
    for name, number, listed in rows:
        expected = {tuple(map(int, match.split("-"))) for match in listed.split()}
        assert replayed(sections[name], int(number)) == expected, (name, number)
        if number == "3":
            event = read_trf("\n".join(before_round(texts[name], 3)).encode()).event
            assert set(next_pairs(event)) == expected, name


@pytest.mark.parametrize(("size", "events"), [("tiny", 16), ("small", 3)])
def test_fresh_events_match_gacrux_and_pass_the_audit(size, events):
    rounds = 0
    for seed in range(events):
        if event := finished(seed, size):
            assert not problems(event), seed
            for number, only_ours, only_theirs in compare(event):
                assert only_ours == only_theirs == set(), (seed, number)
                rounds += 1
    assert rounds > 3 * events


@pytest.mark.parametrize("system", SYSTEMS)
def test_teams_are_seeded_by_average_rating_and_never_meet_twice(system):
    event = late(swiss(7, f"System={system}"), 100, "X", 2900, 1000)
    assert [team.name for team in system_of(event.sections[0]).entrants] == [*"ABCDEFGX"]
    met = []
    for _ in range(5):
        event = played(event)
        met += map(frozenset, matches(event))
    assert met[:4] == list(map(frozenset, ["AE", "BF", "CG", "DX"]))
    assert len(set(met)) == 20


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_trf_keeps_the_system_and_gives_the_same_next_round(system):
    event = played(played(swiss(9, f"System={system}")))
    again = read_trf(as_trf(event)).event
    assert again.settings.system.value == system
    assert next_pairs(again) == next_pairs(event)


def test_late_teams_keep_their_numbers():
    event = late(late(played(swiss(6)), 100, "X", 2500, 1000), 110, "Y", 1900, 1900)
    event = paired(event)
    assert [team.name for team in system_of(event.sections[0]).entrants] == [*"ABCDEFYX"]
    assert not problems(event)


@pytest.mark.parametrize("system", SYSTEMS)
def test_patch_gives_a_late_team_the_place_of_a_missing_one(system):
    event = paired(swiss(6, f"System={system}"))
    patched = patch(late(absent(event, "E"), 100, "X", 1500, 1500)).event
    assert list(map(set, matches(patched))) == list(map(set, ["AD", "BX", "CF"]))
    assert {game for game in event.games if game.board not in (3, 4)} < set(patched.games)


def test_patch_gives_forfeits_to_teams_that_may_not_meet():
    event = paired(played(swiss(4)))
    assert list(map(set, matches(event))) == [{*"AB"}, {*"CD"}]
    patched = patch(absent(event, "B", "D")).event
    assert not patched.sections[0].pending
    points = {row["Team"]: row["MP"] for row in records("team-standings", patched)}
    assert points == {"A": 4, "B": 2, "C": 2, "D": 0}


def test_patch_seats_a_reserve():
    event = paired(swiss(4, squad=3))
    patched = patch(event.with_players([event.by_id[11]._replace(status=Status.ABSENT)])).event
    boards = {game.board: game.seats for game in patched.games}
    assert boards == {1: (12, 31), 2: (32, 13), 3: (41, 21), 4: (22, 42)}


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["A"], ["CA", "DB", "E"]),
        (["a", "C"], ["CA", "DB", "E"]),
        (["A", "B"], ["BC", "DA", "E"]),
        (["E", "D"], ["AC", "EB", "D"]),
    ],
)
def test_swap_moves_whole_teams(names, expected):
    event = swap(paired(swiss(5)), *names).event
    assert matches(event) == expected
    assert sorted(seat for game in event.games for seat in game.seats) == sorted(event.by_id)


@pytest.mark.parametrize(
    ("names", "said"),
    [(["A", "B1"], "Name two teams"), (["E"], "has the bye"), (["A", "B"], "has a result")],
)
def test_swap_refuses(names, said):
    with pytest.raises(SheetPairError, match=said):
        swap(with_results(paired(swiss(5)), favourite), *names)


def test_a_reserve_is_told_why_the_team_has_its_match():
    event = paired(played(swiss(6, squad=3)))
    table = explanation(event, History(), event.by_id[23])[0]
    assert table.title == "Round 2: B3 is not in the line-up"
    assert "was brought up" in dict(table.rows)["Opponent"]


def test_an_event_older_than_the_rules_is_not_called_checked():
    assert pairings_unchecked(audit(played(swiss(6, "Date=2025-05-01"))))
    assert not pairings_unchecked(audit(played(swiss(6, "Date=2026-02-01"))))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_team_that_enters_late_has_no_points_for_the_round_it_missed(system):
    event = with_results(paired(swiss(4, f"System={system}")), favourite)
    late = [Player(90 + n, f"Z{n}", rating="900", team="Z") for n in (1, 2)]
    event = paired(event.with_players(late))
    missed = [(g.round, g.white, g.result) for g in event.games if g.white > 90 and g.round == 1]
    assert missed == [(1, 91, "zero bye"), (1, 92, "zero bye")]
    assert "Z" in "".join(matches(event))
