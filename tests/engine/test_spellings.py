"""Settings, tie-breaks and prizes work by the names that a director would type."""

import pytest

from sheetpair.engine.prizes.prize_list import prizes_of
from sheetpair.engine.systems.knockout.level import read_tie_breaks
from sheetpair.engine.tiebreaks.catalogue import read_list, team_tie_breaks
from sheetpair.model.settings import read_assignment
from tests.support.events import make_event
from tests.support.tiebreaks import with_prizes


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("System=KO", "System=Knock-out"),
        ("System=Groups of 8", "System=Groups of eight"),
        ("System=All-play-all", "System=Round robin"),
        ("Colours=Alternate", "Knock-out colours=Alternate"),
        ("colors=higher seed white", "Knock-out colours=Higher seed White"),
        ("Colours=Random", "Knock-out colours=Lot"),
        ("Games per match=two", "Games per match=2"),
        ("Grand final reset=on", "Grand final reset=Yes"),
        ("3rd place match=Y", "Third-place match=Yes"),
        ("Boards per match=4", "Team boards=4"),
        ("Table=Crenshaw-Berger", "Table=Crenshaw"),
        ("Round-robin tables=FIDE", "Table=Berger"),
        ("Numbering=By lot", "Numbering=Lot"),
        ("Withdrawal rule=Annul", "Early withdrawal=Strike out"),
        ("Second place=Lost to the winner", "Second place=Lost to winner"),
        ("Handicap=On", "Handicaps=Yes"),
        ("Handicap=Even games", "Handicaps=No"),
        ("Minimum team size=3", "Team minimum=3"),
        ("Tie-break rules=FIDE 2024", "Tie-break rules=2024"),
        ("Tie-break rules=virtual", "Tie-break rules=Virtual opponent"),
    ],
)
def test_settings(typed, stored):
    assert "=".join(read_assignment(typed)) == stored


def test_and_parts_names_unless_it_is_part_of_one():
    entries = read_list("Manual, Buchholz cut 1 and direct encounter & SB").entries
    assert [entry.code for entry in entries] == ["Play-off", "BH/C1", "DE", "SB"]
    text = "Board points and board count > Scores and schedule strength combination"
    section = make_event(4, "Team boards=2", f"Tie-breaks={text}").sections[0]
    assert [entry.code for entry in team_tie_breaks(section).entries] == ["GP", "BC", "SSSC"]


def test_one_name_of_two_words_is_not_read_as_two_tie_breaks():
    assert [entry.code for entry in read_list("Rating performance").entries] == ["TPR"]
    for typed in ("FIDE Buchholz", "USCF Median"):
        entries, (problem,) = read_list(typed)
        assert not entries
        assert problem.startswith(f"'{typed}' is not a tie-break.")


def test_a_knock_out_knows_the_names_that_standings_know():
    found = read_tie_breaks("Most wins, higher rating then higher seed, Armageddon", teams=False)
    assert [tie_break.code for tie_break in found] == ["WIN", "RTNG", "TPN", "Manual"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("ratng", "'ratng' is not a tie-break. Did you mean"),
        ("SCO", "'SCO' cannot separate two players"),
        ("board count", "'board count' cannot separate two players"),
    ],
)
def test_a_knock_out_tells_a_typo_from_a_useless_tie_break(typed, said):
    with pytest.raises(ValueError, match=said):
        read_tie_breaks(typed, teams=False)


def test_a_champion_and_a_runner_up_have_their_places():
    rows = ("1st: x3", "3rd: 10", "Champion", "Runner-up", "Winner")
    section = with_prizes(make_event(4, "Entry fee=20"), *rows).sections[0]
    found = [(prize.place, prize.cents, prize.award) for prize in prizes_of(section)]
    assert found == [(1, 6000, "Trophy"), (2, 0, "Trophy"), (3, 1000, "")]
