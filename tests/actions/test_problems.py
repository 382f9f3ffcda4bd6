"""Problems are recognised by their codes, and block only their own sections."""

import pytest

from sheetpair.actions.problems import Problems
from sheetpair.model.messages import Code, Level, Place, SheetPairError, fault, note
from tests.support.events import make_event

CELL = Place("Players", 4, "SNo")


def two_sections():
    event = make_event(4)
    return event.with_players(p._replace(section="AB"[p.id % 2]) for p in event.players)


def problem_in(section):
    return fault("Wrong.", CELL, Code.BAD_CELL)._replace(section=section)


def test_a_message_is_the_same_whatever_its_wording_level_or_address():
    found = fault("Ana and Bea both have SNo 1.", CELL, Code.SHARED_NUMBER, 1)
    reworded = found._replace(text="Other words.", level=Level.WARNING, address="Players!C4")
    assert reworded.key == found.key
    assert found._replace(about=(2,)).key != found.key
    assert note("One thing.").key != note("Another.").key


def test_a_problem_stops_an_action_only_if_it_leaves_no_chosen_section():
    event, problems = two_sections(), Problems(cells=[problem_in("A")])
    assert problems.block(event).blocked_sections == {"A"}
    assert {player.section for player in problems.drop_blocked(event).players} == {"B"}
    assert not problems.for_section(event, "B").errors
    problems.stop_if_all_blocked(event, None)
    with pytest.raises(SheetPairError):
        problems.stop_if_all_blocked(event, "A")


@pytest.mark.parametrize("sections", [[None], ["A", "B"]])
def test_problems_everywhere_stop_every_action(sections):
    problems = Problems(checks=[problem_in(section) for section in sections])
    with pytest.raises(SheetPairError):
        problems.stop_if_all_blocked(two_sections(), None)
