import pytest

from sheetpair.model.time_control import minutes_each
from sheetpair.season.rating_types import rating_type


@pytest.mark.parametrize(
    ("time_control", "minutes"),
    [
        ("", 0),
        ("3+2", 5),
        ("180+2", 5),
        ("300", 5),
        ("5400+30", 120),
        ("G/25;d5", 30),
        ("G/60", 60),
        ("15 min + 10 sec per move", 25),
        ("90'+30\"", 120),
        ("90 minutes for 40 moves + 30 minutes, 30 seconds from move 1", 150),
        ("40/2, SD/30", 150),
        ("40/90, SD/30 +30", 150),
        ("1h30 + 30s", 120),
        ("1:30", 90),
        ("1½ hours", 90),
        ("1 1/2 hours", 90),
        ("½ hour", 30),
        ("0,5 Std", 30),
        ("2x10 min", 10),
        ("G/30 Rd 1-2", 30),
        ("G/180", 180),
        ("25/10", 35),
    ],
)
def test_a_time_control_as_people_write_it(time_control, minutes):
    assert minutes_each(time_control) == minutes


@pytest.mark.parametrize(
    ("time_control", "names", "kind"),
    [
        ("", ["Club championship"], "Classical"),
        ("10+0", ["Friday"], "Blitz"),
        ("10+5", ["Friday"], "Rapid"),
        ("10+0", ["Friday Rapid"], "Rapid"),
        ("90+30", ["Rapid City Open"], "Classical"),
        ("", ["Blitz", "Rapid and Blitz Festival"], "Blitz"),
        ("", ["", "Relámpago de mayo"], "Blitz"),
    ],
)
def test_the_clock_and_the_name_give_the_rating_type(time_control, names, kind):
    assert rating_type(time_control, names, go=False) == kind
