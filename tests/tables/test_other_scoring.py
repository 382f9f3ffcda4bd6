"""Tables follow a system's starting scores and its several games a round."""

from dataclasses import replace

from sheetpair.engine.systems.base import PairingChange, PairingSystem
from sheetpair.model.event import Features
from sheetpair.model.points import POINT
from sheetpair.tables.catalogue import build
from sheetpair.tables.workings import place_workings
from tests.support.events import games_of, make_event
from tests.support.tables import column


class HeadStart(PairingSystem):
    features = Features("by score, from a head start", pairs_by_score=True)

    def pair(self):
        return PairingChange()

    def starting_scores(self):
        return {1: 3 * POINT, 2: 2 * POINT}


class TwoGames(PairingSystem):
    features = Features("by score, two games a round", pairs_by_score=True, games_per_round=2)

    def pair(self):
        return PairingChange()


def event_of(system, games, *settings):
    return replace(make_event(4, *settings, games=games_of(games)), rules_for=system)


def test_a_starting_score_counts_in_points_and_in_the_opponents_tie_breaks():
    event = event_of(HeadStart, "1 3 0-1; 2 4 ½-½", "Tie-breaks=SOS, BH, SOLK, FB")
    (standings,) = build("standings", event)
    assert column(standings, "ID") == [1, 2, 3, 4]
    assert column(standings, "Points") == [3, 2.5, 1, 0.5]
    for code in ("SOS", "BH", "SOLK"):
        assert column(standings, code) == [1, 0.5, 3, 2.5]
    assert column(standings, "FB") == [0.5, 0.5, 3.5, 2.5]
    assert [column(card, "Score") for card in build("cards", event)] == [[3], [2.5], [1], [0.5]]
    assert place_workings(event, event.by_id[1])[1].notes == ["Started on 3."]


def test_both_games_of_a_round_are_counted_and_shown():
    event = event_of(TwoGames, "1 3 1-0; 3 1 ½-½; 2 4 1-0; 4 2 0-1")
    (crosstable,) = build("crosstable", event)
    assert column(crosstable, "Points") == [2, 1.5, 0.5, 0]
    assert column(crosstable, "R1") == ["4w1 b1", "3w1 b½", "2b0 w½", "1b0 w0"]
    assert column(build("grid", event)[0], "3")[1] == "1 ½"
    assert column(build("cards", event)[0], "Score") == [1, 1.5]
