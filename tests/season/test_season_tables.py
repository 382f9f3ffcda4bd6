import pytest

from sheetpair.actions.pair import pair
from sheetpair.season import tables
from sheetpair.season.aliases import Aliases
from sheetpair.season.digest import digests
from sheetpair.season.frames import frames_of
from sheetpair.season.options import Options
from sheetpair.season.people import match_people
from tests.support.events import favourite, make_event, with_results
from tests.support.seasons import ALL_PLAY_ALL, entrants, past


def season(*events):
    return frames_of(events, match_people(events, Aliases()), k=32)


def columns(table, *headings):
    known = [column.heading for column in table.columns]
    return [tuple(row[known.index(heading)] for heading in headings) for row in table.rows]


@pytest.fixture(scope="module")
def frames():
    return season(
        past("may.trf", "ABCD", ALL_PLAY_ALL, "Date=2026-05-01", "Event=Cup"),
        past("june.trf", "BAC", ("1 2 1-0; 3 0 bye", "3 1 0F-1F; 2 0 bye"), "Date=2026-06-01"),
        past("later.trf", "AB", ("1 2 ½-½", "2 1")),
    )


def test_the_roll_of_honour_names_no_winner_of_an_unfinished_event(frames):
    assert columns(
        tables.events(frames), "Event", "Winner", "Score", "Leader", "Games", "Note"
    ) == [
        ("Cup", "A", "3", "", 6, ""),
        ("june", "B", "2", "", 2, ""),
        ("later", "", "½", "A; B", 1, "Undated; Fragment"),
    ]


def test_a_record_counts_games_at_the_board_only(frames):
    headings = "Name", "Events", "Games", "Won", "Drawn", "Lost", "Points", "Percent", "Events won"
    assert columns(tables.players(frames), *headings) == [
        ("A", 3, 5, 3, 1, 1, 3.5, 70, 1),
        ("B", 3, 5, 3, 1, 1, 3.5, 70, 1),
        ("C", 2, 3, 0, 1, 2, 0.5, 16.7, 0),
        ("D", 1, 3, 0, 1, 2, 0.5, 16.7, 0),
    ]
    assert ("C", "0F-1F", "B", "No") in columns(
        tables.games(frames), "White", "Result", "Black", "Rated"
    )


def test_the_grand_prix_adds_the_best_events(frames):
    assert columns(
        tables.grand_prix(frames, Options(best=2)), "Rank", "Name", "Total", "Best 2"
    ) == [
        ("1-2", "A", 4, 1),
        ("1-2", "B", 4, 2),
        (3, "C", 1.5, 0.5),
        (4, "D", 0.5, None),
    ]


def test_a_shared_place_shares_its_points(frames):
    drawn = past("drawn.trf", "AB", ("1 2 ½-½", "2 1 ½-½"), "Tie-breaks=None")
    table = tables.grand_prix(season(drawn), Options(place_points=(1000, 500)))
    assert columns(table, "Name", "Total") == [("A", 7.5), ("B", 7.5)]
    table = tables.grand_prix(frames, Options(place_points=(1000, 500)))
    assert columns(table, "Name", "Total")[0] == ("A", 10 + 5)


def test_head_to_head_lists_each_pair_once(frames):
    rows = columns(tables.head_to_head(frames), "Name", "Opponent", "Games", "Won", "Drawn", "Lost")
    assert rows[0] == ("A", "B", 3, 1, 1, 1)
    assert len(rows) == 6
    assert ("B", "C", 1, 1, 0, 0) in rows


def test_a_rating_is_carried_on_and_a_newcomer_starts_at_the_average():
    first = past("1.trf", [("A", {"rating": "1600"}), ("B", {"rating": "1600"})])
    second = past("2.trf", [("A", {"rating": "2000"}), "B", "New"], ["2 1 1-0", "3 1 1F-0F"])
    third = past("3.trf", ["New", "B"])
    history = columns(
        tables.rating_history(season(first, second, third)), "Name", "Before", "After"
    )
    # 32 points behind, B expects 1 / (1 + 10 ** 0.08) = 0.454, and gains 32 * 0.546 = 17.5.
    assert history == [
        ("A", 1600, 1616),
        ("A", 1616, 1599),
        ("B", 1600, 1584),
        ("B", 1584, 1601),
        ("B", 1601, 1585),
        ("New", 1601, 1617),
    ]


def test_each_event_is_ranked_by_its_own_settings():
    rounds = ("1 2 ½-½; 3 4 1-0", "1 4 ½-½; 2 3 1-0", "1 3 ½-½; 2 4 0-1")
    frames = season(
        past("a.trf", "ABCD", rounds, "Win points=3", "Draw points=1", "Tie-breaks=None")
    )
    assert columns(tables.events(frames), "Winner", "Score") == [("B; C; D", "4")]


def test_a_season_of_forfeits_has_empty_tables_not_errors():
    frames = season(past("a.trf", "AB", ["1 2 0F-0F"]))
    assert (
        columns(tables.players(frames), "Games", "Percent", "Club rating") == [(0, None, None)] * 2
    )
    for table in (tables.club_ratings, tables.grand_prix):
        assert table(frames, Options()).rows == []
    assert tables.head_to_head(frames).rows == tables.rating_history(frames).rows == []


def test_one_rated_guest_does_not_set_the_level_of_a_field_that_the_club_knows():
    first = past("1.trf", [("A", {"rating": "1200"}), ("B", {"rating": "1200"})], ["1 2 ½-½"])
    second = past("2.trf", ["A", "B", ("Guest", {"rating": "2700"}), "New"], ["1 4 1-0; 2 3 0-1"])
    starts = dict(columns(tables.club_ratings(season(first, second), Options()), "Name", "Start"))
    assert starts["New"] == 1700


def test_file_names_tell_equal_titles_apart():
    files = {"cup-2026-major.trf": "AB", "cup-2026-minor.trf": "CD"}
    frames = season(*(past(file, who, ["1 2 1-0"], "Event=Cup") for file, who in files.items()))
    assert columns(tables.events(frames), "Event") == [("Cup (major)",), ("Cup (minor)",)]


def test_each_rating_type_is_kept_apart():
    both = [("A", {"rating": "1600"}), ("B", {"rating": "1600"})]
    kinds = "Time control=90+30", "Time control=15+10", "Event=Friday blitz", "Game=Go"
    frames = season(*(past(f"{n}.trf", both, ["1 2 1-0"], kind) for n, kind in enumerate(kinds)))
    table = tables.club_ratings(frames, Options())
    assert columns(table, "Rating type", "Rank", "Club rating", "Games")[::2] == [
        (kind, 1, 1616, 1) for kind in ("Classical", "Rapid", "Blitz", "Go")
    ]


def test_a_long_blitz_is_worth_no_more_than_a_short_event():
    blitz = past("blitz.trf", "BA", ["1 2 1-0"] * 20)
    cups = [past(f"cup{n}.trf", "AB", ["1 2 1-0"] * 4) for n in range(2)]
    table = tables.grand_prix(season(blitz, *cups), Options())
    assert columns(table, "Name", "Total") == [("A", 8), ("B", 4)]


@pytest.mark.parametrize(
    "rounds",
    [["1 2 1-0"], ["1 2 1-0; 3 4 0-1"], ["1 2 1-0", "3 1 0-1", "1 4 1-0"]],
    ids=["one game", "one round", "one player's games"],
)
def test_a_fragment_wins_nothing_but_its_games_count(rounds):
    frames = season(past("cup.trf", "ABCD", rounds))
    assert columns(tables.events(frames), "Winner", "Note") == [("", "Undated; Fragment")]
    assert tables.grand_prix(frames, Options(place_points=(2500,))).rows == []
    assert columns(tables.players(frames), "Won", "Events won")[0] == (len(rounds), 0)


def test_a_mcmahon_counts_its_wins_and_not_its_starting_scores():
    ranks = [
        (name, {"rating": rank})
        for name, rank in zip("ABCD", ("3d", "2d", "9k", "9k"), strict=True)
    ]
    rounds = "1 2 1-0; 3 4 1-0", "1 3 0-1; 2 4 1-0", "1 4 1-0; 2 3 0-1"
    frames = season(past("go.xlsx", ranks, rounds, "Game=Go", "System=McMahon", "McMahon bar=2d"))
    assert columns(tables.events(frames), "Winner", "Score in") == [("A", "MMS")]
    assert columns(tables.grand_prix(frames, Options()), "Name", "Total") == [
        ("C", 3),
        ("A", 2),
        ("B", 1),
    ]


def test_a_round_of_two_games_counts_both():
    frames = season(*_played("two.xlsx", 4, 2, "Games per match=2"))
    assert columns(tables.events(frames), "Rounds", "Games", "Score") == [(2, 8, "4")]
    assert columns(tables.grand_prix(frames, Options()), "Total")[0] == (4,)


def test_a_team_swiss_is_won_by_a_team_and_rates_its_players():
    players = entrants(*((f"P{n}", {"team": "WXYZ"[n // 2]}) for n in range(8)))
    frames = season(*_played("teams.xlsx", players, 3, "System=FIDE Dutch", "Team boards=2"))
    assert columns(tables.events(frames), "Winner", "Score", "Score in", "Teams") == [
        ("W", "6", "match points", 4)
    ]
    assert columns(tables.teams(frames), "Place", "Team", "Game points")[-1] == (4, "Z", 0)
    assert tables.grand_prix(frames, Options()).rows == []
    assert len(tables.club_ratings(frames, Options()).rows) == 8


def test_keizer_and_a_ladder_give_grand_prix_points_by_place_to_those_who_came():
    keizer = season(*_played("keizer.xlsx", 4, 3, "System=Keizer"))
    assert columns(tables.events(keizer), "Score in") == [("Keizer points",)]
    assert columns(tables.grand_prix(keizer, Options()), "Total") == [(3,), (2,), (1,)]
    ladder = season(past("ladder.xlsx", "ABCD", ["4 3 1-0", "4 2 1-0"], "System=Ladder"))
    assert columns(tables.grand_prix(ladder, Options()), "Name") == [("D",), ("B",)]


def _played(file, players, rounds, *settings):
    event = make_event(players, f"Rounds={rounds}", *settings)
    for _ in range(rounds):
        event = with_results(pair(event).event, favourite)
    return digests(event, file, from_workbook=True)
