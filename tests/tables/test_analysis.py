import re
from dataclasses import replace

import pytest

from sheetpair.actions.pair import pair
from sheetpair.engine.standings.players import standings
from sheetpair.model.records import Game, Player
from sheetpair.tables.analysis import analysis_of
from sheetpair.tables.catalogue import build
from sheetpair.tables.view import View
from tests.support.events import games_of, make_event, with_results
from tests.support.simulated import played_out
from tests.support.tables import column

NAMES = ("score-spread", "rating-ranges", "colours", "predictions", "rating-history")


def words(table):
    return " ".join([*table.notes, *table.footnotes, *table.director_notes])


def test_each_figure_can_be_shown_alone_and_accounts_for_every_game_or_player():
    event = played_out(13, 5)
    tables = spread, ranges, colours, predictions, history = analysis_of(event.sections[0])
    assert [build(name, event)[0] for name in NAMES] == tables
    assert all(table.chart and 1 <= len(table.notes) <= 2 for table in tables)
    assert sum(column(spread, "Players")) == len(ranges.rows) == len(history.rows) == 13
    assert sum(column(spread, "By chance")) == pytest.approx(13, abs=0.05)
    assert sum(column(colours, "Games")) == sum(column(predictions, "Games")) == 30
    [ratings] = build("ratings", event)
    assert column(ranges, "Fitted") == column(ratings, "Fitted")
    last = dict(zip(column(history, "ID"), column(history, "R5"), strict=True))
    assert last == dict(zip(column(ratings, "ID"), column(ratings, "Running"), strict=True))


def test_the_cautions_are_said():
    spread, ranges, _, predictions, _ = analysis_of(played_out(10, 4).sections[0])
    assert "A Swiss pulls scores together" in words(spread)
    assert "have not been told apart" in words(ranges)
    assert "exaggerates gaps" in words(ranges)
    assert "fitted on these same games" in words(predictions)


def test_a_wide_open_is_mostly_skill_though_its_scores_spread_like_coin_tosses():
    strengths = {player: 2640 - 40 * player for player in range(1, 41)}
    event = played_out(list(strengths.values()), 7, strengths=strengths)
    [spread] = build("score-spread", event)
    assert 72 <= int(re.search(r"About (\d+)% of the spread is skill", words(spread))[1]) <= 92
    assert "rough" not in words(spread)


def test_a_short_swiss_of_unrated_players_says_how_little_it_can_tell():
    [spread] = build("score-spread", played_out([""] * 12, 3))
    assert re.search(r"rough: these games allow anything from \d+% to \d+%", words(spread))


def test_both_ranges_are_centred_on_the_fit_and_the_posterior_one_is_charted():
    [table] = build("rating-ranges", played_out(["A", "", 700, 1500, 2400] * 2, 5))
    headings = [heading for heading, *_ in table.for_scripts().columns]
    assert headings[:8] == ["ID", "Name", "No.", "Fitted", "Low", "High", "Width", "By label"]
    for ends in (("Low", "High"), ("Strength low", "Strength high")):
        rows = zip(*(column(table, heading) for heading in ("Fitted", *ends)), strict=True)
        assert all(0 <= fit - low == high - fit for fit, low, high in rows)
    assert [name for name, style in table.chart.series if style == "range"] == list(ends)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("players", "rounds"),
    [(1, []), (6, []), (2, ["1 2 1-0"] * 4), (4, ["1 2 1-0; 3 4 1F-0F"]), (4, ["1 2; 3 4"])],
)
def test_too_little_gets_a_sentence(name, players, rounds):
    [table] = build(name, make_event(players, games=games_of(*rounds)))
    assert (table.columns, table.chart) == ([], None)
    assert "too little to analyse" in table.notes[0]


@pytest.mark.parametrize(
    ("result", "said"),
    [("½-½", "too few to test"), ("1-0", "White did better"), ("0-0", "too few")],
)
def test_an_event_with_one_result_throughout(result, said):
    event = with_results(pair(make_event(6, "System=Round robin")).event, lambda _: result)
    tables = analysis_of(event.sections[0])
    assert said in words(tables[2])
    assert not any("nan" in str(table.rows) + words(table) for table in tables)
    assert "Swiss" not in words(tables[0])


def test_unknown_colours_and_rounds_are_not_invented():
    pairs = ((1, 2), (1, 3), (2, 3))
    games = [Game("", 0, white, black, "1-0", kind="colours unknown") for white, black in pairs]
    tables = analysis_of(make_event(3, games=games).sections[0])
    assert [bool(table.chart) for table in tables] == [True, True, False, True, False]


def test_the_strong_line_is_the_leader_or_the_player_chosen():
    event = played_out(8, 3)
    leader = standings(event.sections[0])[0].player.name
    for typed, name in (("", leader), ("7", "Player 0007"), ("Nobody", leader)):
        [table] = build("rating-history", event.with_settings({"Follow player": typed}))
        assert table.chart.series[-1] == (name, "strong line")
    assert "'Nobody'" in words(table)


def test_a_large_field_keeps_every_range_but_few_lines_and_no_names_on_the_axis():
    _, ranges, *_, history = analysis_of(played_out(100, 3).sections[0])
    assert (len(ranges.rows), ranges.chart.x_column) == (100, "No.")
    assert len(history.rows) == len(history.chart.series) == 24


def test_an_earlier_round_is_analysed_as_it_stood():
    [table] = build("colours", played_out(8, 4), View(round=2))
    assert sum(column(table, "Games")) == 8


def test_a_player_with_no_game_is_left_out():
    event = played_out(["A"] * 6, 3)
    late = replace(event, players=(*event.players, Player(7, "Late", rating="A")))
    assert 7 not in column(build("rating-ranges", late)[0], "ID")
