import pytest

from sheetpair.engine.standings.players import check_tie_break_lists
from sheetpair.engine.standings.schools import school_standings
from sheetpair.model.spellings import alike
from tests.support.tiebreaks import SWISS_OF_EIGHT, finishing, from_cards


def summary(event):
    return [
        (team.first, team.name, team.score / 100) for team in school_standings(event.sections[0])
    ]


def schools(*settings):
    event = from_cards(SWISS_OF_EIGHT, *settings)
    teams = {2: "Birch", 4: "Birch", 3: "Alder", 6: "Alder"}
    return event.with_players(event.by_id[who]._replace(team=team) for who, team in teams.items())


def test_the_best_four_count_and_one_player_is_no_team():
    scores = {"Alder": [5, 4, 3, 3, 2], "Birch": [5, 4.5, 4], "Cedar": [5], "": [5, 5]}
    entries = [(score, {"team": team}) for team, own in scores.items() for score in own]
    assert summary(finishing(entries)) == [(1, "Alder", 15), (2, "Birch", 13.5), (0, "Cedar", 5)]
    event = finishing(entries, "Team best scores=1")
    assert [first for first, _, _ in summary(event)] == [1, 1, 1]


def test_case_and_spaces_make_no_new_team():
    event = finishing([(1, {"team": name}) for name in ("ALDER", "alder ", "Alder")])
    assert summary(event) == [(1, "Alder", 3)]


def test_tie_breaks_add_up_over_those_who_count():
    birch, alder = school_standings(schools("Team tie-breaks=BH").sections[0])
    assert (birch.name, birch.figures, alder.figures, birch.ahead_by) == (
        "Birch",
        [2700],
        [2650],
        0,
    )
    assert summary(schools("Team tie-breaks=PS")) == [(1, "Alder", 5), (2, "Birch", 5)]
    assert summary(schools("Team tie-breaks=None")) == [(1, "Alder", 5), (1, "Birch", 5)]
    assert [first for first, _, _ in summary(schools("Team tie-breaks=Coin flip"))] == [1, 2]


def test_the_last_counting_place_goes_by_individual_tie_breaks():
    event = finishing([(3, {"team": "A"})] * 3, "Team best scores=2", "Tie-breaks=TPN/R")
    (team,) = school_standings(event.sections[0])
    assert [member.player.id for member in team.counting] == [3, 2]


def test_rollins_scoring():
    assert summary(schools("Team scoring=Rollins")) == [(1, "Birch", 6 + 1), (2, "Alder", 4 + 2)]


def test_a_tie_break_that_cannot_be_added_up_is_refused():
    (message,) = check_tie_break_lists(schools("Team tie-breaks=DE").sections[0])
    assert message.place.row == "Team tie-breaks"


@pytest.mark.parametrize(
    ("one", "other", "is_alike"),
    [
        ("Alder", "Adler", True),
        ("Lincoln", "Lincon", True),
        ("Alder", "Alder Elementary School", True),
        ("St. Mary's", "St Marys", True),
        ("Écoles", "Ecoles", True),
        ("Alder A", "Alder B", False),
        ("Public 11", "Public 12", False),
        ("Lincoln MS", "Lincoln HS", False),
        ("Oak", "Ash", False),
    ],
)
def test_near_matches(one, other, is_alike):
    assert list(alike([one, other])) == [(one, other)] * is_alike
