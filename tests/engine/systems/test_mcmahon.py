"""McMahon's scores, bar, handicaps and seedings, and OpenGotha's standings."""

import csv

import pytest

from sheetpair.actions.pair import pair
from sheetpair.engine.standings.players import order_of
from sheetpair.engine.standings.schools import school_standings
from sheetpair.engine.systems.handicaps import follow_ranks
from sheetpair.formats.readers import read_event_file
from sheetpair.model.records import Player
from tests.support.events import favourite, games_of, make_event, with_results
from tests.support.outside import shared
from tests.support.schedules import changed, contests


def mcmahon(ranks, *settings, games=(), clubs=""):
    players = [
        Player(n, f"Player {n:02}", rating=rank, team=clubs[n - 1 : n])
        for n, rank in enumerate(ranks.split(), 1)
    ]
    return make_event(players, "System=McMahon", *settings, games=games)


def figures(event):
    """By player, the MMS and then the tie-breaks."""
    rows, field, entries, *_ = order_of(event.sections[0])
    return {
        row.player.id: (
            row.points / 100,
            *(e.figure(field, row.player.id).value / e.tie_break.scale for e in entries),
        )
        for row in rows
    }


def pairs(event, number=1):
    return {tuple(sorted(game.seats)) for game in contests(event) if game.round == number}


def test_all_275_players_get_the_three_values_of_opengotha():
    compared = 0
    for path in shared("conformance/mcmahon").glob("*.xml"):
        event = read_event_file(path).event
        with path.with_name(f"{path.stem}-standings.csv").open(encoding="utf-8") as file:
            _, *rows = csv.reader(file)
        ours = {event.by_id[who].name: values[:3] for who, values in figures(event).items()}
        assert ours == {" ".join(name.split()): tuple(map(float, rest)) for name, *rest in rows}
        compared += len(rows)
    assert compared == 275


def test_the_tie_breaks_are_built_on_the_mms_and_allow_for_stones():
    rounds = (
        "1 2 W+; 3 4 B+; 5 6 W+",
        "3 1 B+; 2 4 W+; 5 0 bye; 6 0 half bye",
        "1 4 B+; 2 5 B+; 3 6 W+",
    )
    stones = (0, 1, 3, 0, 1, None, None, 1, 3, 8)
    games = [g._replace(handicap=n) for g, n in zip(games_of(*rounds), stones, strict=True)]
    settings = ("Bar=1d", "Floor=10k", "Tie-breaks=SOS, SODOS, SOSOS")
    assert figures(mcmahon("3d 1d 1k 3k 6k 15k", *settings, games=games)) == {
        1: (32, 91, 61, 272), 2: (31, 92, 30, 256), 3: (30, 90, 28, 247),
        4: (29, 90, 60, 273), 5: (27, 75, 51, 230), 6: (20, 66, 0, 225),
    }  # fmt: skip


def test_the_bar_the_floor_and_a_correction_give_the_start():
    event = changed(mcmahon("6d 4d 1d 1k 25k", "Bar=2d", "Floor=15k"), 1, mms_correction=2)
    assert event.sections[0].scores == {1: 3300, 2: 3100, 3: 3000, 4: 2900, 5: 1500}


def test_the_first_pairing_fills_in_a_bar_that_takes_in_more_players_than_rounds():
    outcome = pair(mcmahon("6d 4d 3d 1k 1k 2k 5k 9k", "Rounds=3"))
    assert outcome.event.typed_settings["", "Bar"] == "1k"
    assert "The bar is 1k, and the top group has 5 players." in [m.text for m in outcome.messages]


@pytest.mark.parametrize(
    ("setting", "expected"),
    [("Bar=1d", [30, 31, 31]), ("Round absences down=No", [30.5, 31, 31.5])],
)
def test_absences_are_rounded_down_together(setting, expected):
    games = games_of(*["1 2 W+; 3 0 half bye"] * 3)
    section = mcmahon("1d 1d 1d", "Bar=1d", setting, games=games).sections[0]
    assert [section.after_round(n).scores[3] / 100 for n in (1, 2, 3)] == expected


@pytest.mark.parametrize(
    ("ranks", "stones"), [("6k 10k", 3), ("1k 3k", 1), ("4d 1k", 0), ("4d 4k", 3), ("1k 18k", 9)]
)
def test_the_gap_in_mms_gives_the_handicap(ranks, stones):
    [game] = contests(pair(mcmahon(ranks, "Bar=4d", "Handicaps=Yes")).event)
    assert game.handicap == stones
    assert game.white == 1 or not stones


@pytest.mark.parametrize(
    ("seeding", "expected"),
    [("Fold", {(1, 8), (2, 7), (3, 6), (4, 5)}), ("Slip", {(1, 5), (2, 6), (3, 7), (4, 8)})],
)
def test_fold_and_slip(seeding, expected):
    assert pairs(pair(mcmahon("1d " * 8, f"Seeding={seeding}")).event) == expected


def test_random_seeding_is_by_lot_across_the_halves():
    drawn = [pairs(pair(mcmahon("1d " * 8, f"Seed={seed}")).event) for seed in "abcdef"]
    assert all(upper <= 4 < lower for games in drawn for upper, lower in games)
    assert len(set(map(frozenset, drawn))) > 3


@pytest.mark.parametrize(
    ("down", "up", "drawn"),
    [("Middle", "Middle", (2, 5)), ("Top", "Bottom", (1, 6)), ("Bottom", "Top", (3, 4))],
)
def test_who_is_drawn_down_and_up(down, up, drawn):
    settings = ("Bar=1d", "Seeding=Slip", f"Draw-down={down}", f"Draw-up={up}")
    event = mcmahon("1d 1d 1d 1k 1k 1k", *settings)
    assert drawn in pairs(pair(event).event)


@pytest.mark.parametrize(("gap", "is_apart"), [(3, True), (0, False)])
def test_clubs_are_kept_apart_as_far_as_the_club_gap_says(gap, is_apart):
    event = mcmahon("1d 1d 2k 2k", "Bar=1d", f"Club gap={gap}", clubs="AABB")
    assert ((1, 2) not in pairs(pair(event).event)) == is_apart


def test_the_bye_moves_up_from_the_lowest():
    event = mcmahon("1d 1k 2k 9k 15k", "Bar=1d")
    for _ in range(2):
        event = with_results(pair(event).event, favourite)
    assert [game.white for game in event.games if not game.black] == [5, 4]


def test_a_club_is_brought_wins_and_not_the_mms():
    event = mcmahon("1d 1d 9k 9k", "Bar=1d", games=games_of("1 3 B+; 2 4 B+"), clubs="AABB")
    assert [(s.name, s.score) for s in school_standings(event.sections[0])] == [
        ("B", 200),
        ("A", 0),
    ]


def test_a_rank_corrected_during_the_event_says_that_it_moves_the_score():
    event = mcmahon("1d 8k", "Bar=1d", games=games_of("1 2 W+"))
    [told] = follow_ranks(event.sections[0], changed(event, 2, rating="5k").sections[0]).messages
    assert told.text.startswith("Player 02 now starts on MMS 25, not 22.")
