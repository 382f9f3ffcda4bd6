"""Team TRFs, read and written."""

import pytest

from sheetpair.engine.standings.teams import ranked_teams
from sheetpair.formats.readers import read_event_file
from sheetpair.formats.trf.read import read_trf
from sheetpair.formats.trf.write import write_trf16, write_trf26
from tests.support.outside import shared
from tests.support.trf_text import player_line, read, rows, said

SIX = ("3 w 1", "4 b =", "1 b 0", "2 w =", "0000 - -", "0000 - -")


def teams(*names):
    return [f"013 {name:32}{2 * n + 1:4} {2 * n + 2:4}" for n, name in enumerate(names)]


def scores(event):
    return {s.team.name: (s.match_points, s.game_points) for s in ranked_teams(event.sections[0])}


def test_members_boards_and_the_team_left_over():
    event = read(*SIX, records=teams("Ash", "Birch", "Cedar")).event
    assert [(p.team, p.board_order) for p in event.players[:3]] == [
        ("Ash", 1),
        ("Ash", 2),
        ("Birch", 1),
    ]
    assert (event.settings.team_boards, event.settings.system.value) == (2, "FIDE Dutch")
    assert scores(event) == {"Ash": (200, 150), "Birch": (0, 50), "Cedar": (100, 100)}


def test_match_points_and_the_worth_of_the_bye():
    records = [*teams("Ash", "Birch", "Cedar"), "362 TW 3     TD 1", "320  3.0  2.0 003"]
    assert scores(read(*SIX, records=records).event)["Cedar"] == (300, 200)


def test_a_line_up_out_of_order_sets_the_boards():
    records = [
        *teams("Ash", "Birch", "Cedar"),
        "300   1   1   2    2    1",
        "300   1   2   1    4    3",
    ]
    games = read(*SIX, records=records).event.games
    assert [(game.board, game.white) for game in games] == [(1, 4), (2, 1)]


def test_a_forfeited_match_becomes_forfeit_games():
    players = (*SIX[:4], "0000 - +", "0000 - +", "0000 - -", "0000 - -")
    event = read(*players, records=[*teams("A", "B", "C", "D"), "330 +-   1   3   4"]).event
    assert rows(event)[2:] == [(1, 5, 7, "1F-0F"), (1, 8, 6, "0F-1F")]


def test_a_win_against_an_empty_board_that_shows_only_in_the_total():
    second = player_line(2, "0000 - -", total=1)
    imported = read("3 w 1", second, "1 b 0", "0000 - -", records=[*teams("A", "B"), "352 WB"])
    assert scores(imported.event)["A"] == (200, 200)
    assert "line 2: The total of Player 2 (2) is a win more" in said(imported.messages)


def test_clubs_in_an_individual_event_are_no_team_matches():
    imported = read("2 w 1", "1 b 0", "4 w 1", "3 b 0", records=teams("Ash", "Birch"))
    assert imported.event.settings.team_boards == 0
    assert imported.event.players[0].team == "Ash"
    assert "do not meet in matches" in said(imported.messages)


def test_a_team_name_padded_by_bytes():
    line = "013 " + "Ölbaum Süd".encode().ljust(32).decode() + "   1    2"
    event = read(*SIX, records=[line, *teams("A", "Birch", "Cedar")[1:]]).event
    assert [player.team for player in event.players[:2]] == ["Ölbaum Süd"] * 2


def test_fides_sample_gives_its_own_team_scores():
    path = shared("real/trf/fide-trf26-team-sample.trf")
    stated = {
        line[8:40].strip(): (round(100 * float(line[54:60])), round(100 * float(line[61:67])))
        for line in path.read_text().splitlines()
        if line.startswith("310")
    }
    assert scores(read_event_file(path).event) == stated


@pytest.mark.parametrize("write", [write_trf26, write_trf16])
@pytest.mark.parametrize("name", ["swissmanager-crete-teams-2024", "icu-armstrong-league-2011"])
def test_team_scores_survive_writing(write, name):
    event = read_event_file(shared(f"real/trf/{name}.trf")).event
    again = read_trf(write(event, event.sections[0]).files[""]).event
    assert list(scores(again).values()) == list(scores(event).values())
