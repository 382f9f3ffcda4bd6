"""Standings, crosstable, grid, teams, prizes and workings, as a director reads them."""

import random
from dataclasses import replace

import pytest

from sheetpair.engine.tiebreaks.catalogue import TIE_BREAKS
from sheetpair.model.records import GameKind, Status
from sheetpair.tables.catalogue import build
from sheetpair.tables.flat import flatten
from sheetpair.tables.view import View
from sheetpair.tables.workings import place_workings
from tests.support.events import games_of, make_event
from tests.support.tables import column, only
from tests.support.tiebreaks import SWISS_OF_EIGHT, finishing, from_cards, random_swiss, with_prizes


def test_the_columns_that_scripts_rely_on():
    headings = flatten(build("standings", from_cards(SWISS_OF_EIGHT))).headings
    assert ", ".join(headings) == (
        "Section, Rank, SNo, ID, Name, Rating, Points, BH/C1, BH, SB, DE, "
        "Performance, Change, Fitted, Reason"
    )


def test_the_reason_and_the_glossary():
    table = only("standings", from_cards(SWISS_OF_EIGHT, "Tie-breaks=REP, PS"))
    assert table.title == "Final standings"
    reason = "Ahead of Player 0002 on Rounds elected to play, 5 to 4"
    assert column(table, "Reason")[:3] == [None, reason, None]
    assert [line.split()[0] for line in table.for_people().footnotes[:3]] == ["SNo", "REP", "PS"]
    posted = table.posted()
    assert column(posted, "Reason")[1] == "Rounds elected to play"
    assert [line.split(":")[0] for line in posted.footnotes[:2]] == [
        "Rounds elected to play",
        "Progressive score",
    ]


def test_a_shared_place_says_so():
    table = only("standings", from_cards("2w=\n1b="))
    assert column(table, "Rank") == ["1-2", "1-2"]
    assert column(table, "Reason")[0] == "Shared with 1 other: level on every tie-break"


def test_standings_as_of_an_earlier_round():
    table = only("standings", from_cards(SWISS_OF_EIGHT), round=2)
    assert table.title == "Standings after round 2"
    assert column(table, "Points") == [2, 1.5, 1.5, 1, 1, 0.5, 0.5, 0]


def test_nobody_has_a_rank_before_the_first_result():
    table = only("standings", make_event(3))
    assert (column(table, "Rank"), table.notes) == ([None] * 3, ["No results yet."])


def test_open_games_are_noted():
    table = only("standings", make_event(6, games=games_of("1 4 1-0; 2 5 adj; 3 6")))
    assert table.title == "Standings during round 1"
    assert table.notes == [
        "1 result is missing and 1 game is unfinished, so places may still change."
    ]


def test_a_tie_break_that_cannot_apply_says_why():
    table = only("standings", from_cards("2w=\n1b=", "Tie-breaks=TPR", ratings=[1500, ""]))
    assert "Unrated in tie-breaks" in table.notes[0]


def test_the_crosstable_names_opponents_by_their_line():
    table = only("crosstable", from_cards(SWISS_OF_EIGHT))
    assert column(table, "ID") == [1, 2, 8, 3, 5, 6, 4, 7]
    assert column(table, "R4") == ["4b½", "bye ½", "6w1", "1w½", "7w+", "3b0", "5b-", None]


def test_unplaced_players_follow_the_rest():
    event = from_cards("2w1\n1b0")
    table = only("crosstable", event.with_players([event.by_id[1]._replace(status=Status.HOUSE)]))
    assert (column(table, "R1"), column(table, "Rank")) == (["2b0", "1w1"], [1, None])


def test_a_player_who_changed_section_shows_in_both():
    games = [game._replace(section="AB"[game.board > 1]) for game in games_of("1 2 1-0; 3 4 1-0")]
    event = make_event(4, games=games)
    event = event.with_players(p._replace(section="AB"[p.id > 1]) for p in event.players)
    left, joined = build("crosstable", event)
    assert (column(left, "ID"), column(left, "Rank")) == ([1, 2], [1, None])
    assert dict(zip(column(joined, "ID"), column(joined, "R1"), strict=True))[2] == "?b0"
    assert len(build("grid", event)) == len(build("standings", event)) == 2


def test_unknown_rounds_and_colours_stay_unknown():
    games = [
        g._replace(round=0, kind=GameKind.COLOURS_UNKNOWN)
        for g in games_of("1 2 1-0; 1 3 1-0; 2 3 1-0")
    ]
    table = only("crosstable", make_event(3, "System=Round robin", games=games))
    assert column(table, "Game 1") == ["2·1", "1·0", "1·0"]


def test_the_grid_shows_when_two_will_meet():
    games = games_of("1 4 1-0; 2 3 ½-½", "4 3; 1 2", "2 4; 3 1")
    table = only("grid", make_event(4, "System=Round robin", "Rounds=3", games=games))
    assert [column(table, number)[0] for number in "1234"] == ["×", "R2", "R3", "1"]
    assert column(table, "3")[1] == "½"


def test_a_grid_row_adds_up_with_its_byes():
    table = only("grid", from_cards(SWISS_OF_EIGHT))
    assert column(table, "Other") == [None, 0.5, None, None, 1, 1, 0.5, None]


def test_the_grid_stops_at_fifty_players():
    assert (len(build("grid", make_event(50))), build("grid", make_event(51))) == (1, [])


def test_teams_say_who_counted_and_point_out_near_matches():
    entries = zip((5, 4.5, 1, 2), ("Alder", "Alder", "Alder", "Adler"), strict=True)
    event = finishing([(score, {"team": team}) for score, team in entries], "Team best scores=2")
    table = only("teams", event)
    assert column(table, "Counted") == ["P1 5, P2 4½", "P4 2"]
    assert column(table, "Reason")[1] == "Not placed: a team needs 2 players"
    assert "'Adler' and 'Alder'" in table.alerts[0]
    assert build("teams", make_event(4)) == build("prizes", make_event(4)) == []


def test_prizes_show_their_arithmetic():
    event = finishing([(4, {"rating": "2000"})] * 3)
    table = only("prizes", with_prizes(event, "1st: $60", "2nd: 40", "U1400: 25", "Best U12"))
    assert column(table, "Cash") == [33.34, 33.33, 33.33]
    assert column(table, "Arithmetic")[0] == "1st $60 + 2nd $40 = $100, shared by 3"
    assert table.footnotes[:2] == [
        "Paid $100 + unawarded $25 = fund $125.",
        "Unawarded: U1400 $25.",
    ]
    assert "Born" in table.alerts[0]


def test_capped_and_hort_shares_show_their_arithmetic():
    event = finishing([(4, {"rating": "2000"}), (4, {"rating": "1500"})])
    capped = with_prizes(event, "1st: 50", "2nd: 50", "U1600: 80")
    assert column(only("prizes", capped), "Arithmetic") == [
        "U1600 80 + 1st 50 = 130; held to 50, the most open to them alone",
        "U1600 80 + 1st 50 = 130, less 50 in capped shares",
    ]
    hort = with_prizes(event.with_settings({"Prize sharing": "Hort"}), "1st: 60", "2nd: 40")
    assert column(only("prizes", hort), "Arithmetic")[1] == (
        "1st 60 + 2nd 40 = 100; half of 40 by tie-breaks + half of 100 ÷ 2"
    )


def test_workings_show_what_was_cut_and_how_a_bye_counted():
    event = from_cards(SWISS_OF_EIGHT)
    summary, _, cut, *_ = place_workings(event, event.by_id[2])
    assert summary.title == "Player 0002: place 2 of 8"
    assert summary.notes == ["Ahead of Player 0008 on Buchholz cut 1, 10.5 to 9."]
    assert column(cut, "Counts") == [2, 3, 4, 2.5, 1.5]
    assert column(cut, "Note")[3].startswith("Cut. A stand-in opponent on 2½")
    assert cut.footnotes == ["2 + 3 + 4 + 1.5 = 10.5"]
    behind = place_workings(event, event.by_id[8])[0].notes
    assert behind == ["Behind Player 0002 on Buchholz cut 1, 9 to 10.5."]


@pytest.mark.parametrize("rules", ["2026", "2024", "Virtual opponent"])
def test_every_written_sum_adds_up(rules):
    codes = ", ".join(
        ["DE", "SB/C1", "BH/M1", "PS/C1", *(t.code for t in TIE_BREAKS if t.for_players)]
    )
    event = random_swiss(
        random.Random(rules), 14, 5, f"Tie-breaks={codes}", f"Tie-break rules={rules}"
    )
    *earlier, last = event.games
    event = replace(event, games=(*earlier, last._replace(result="")))
    sums = 0
    for player in event.players:
        for table in place_workings(event, player):
            for terms, equals, value in (line.partition(" = ") for line in table.footnotes):
                if equals:
                    assert sum(map(float, terms.split(" + "))) == float(value)
                    assert table.title.endswith(f": {value}")
                    sums += 1
    assert sums > 200


def test_crosstable_and_grid_start_with_the_same_totals():
    event = from_cards(SWISS_OF_EIGHT)
    upper, lower = (
        [column.heading for column in only(name, event).for_people().columns]
        for name in ("crosstable", "grid")
    )
    assert upper[: upper.index("R1")] == lower[: lower.index("1")]
    assert upper[-1] == "R5"


def test_groups_share_one_glossary_that_covers_them_all():
    tables = [t.for_people() for t in build("standings", make_event(13, "System=Quads"), View())]
    assert not tables[0].footnotes
    codes = [line.split()[0] for table in tables for line in table.footnotes]
    assert [codes.count(code) for code in ("SB", "WIN", "BH/C1")] == [1, 1, 1]
