import pytest

from sheetpair.actions.pair import pair
from sheetpair.model.messages import Level
from sheetpair.model.settings import Settings
from tests.support.positions import by_id, notes, position

SWISS, US, DUTCH = "System=Swiss", "System=US Chess", "System=FIDE Dutch"
every_system = pytest.mark.parametrize("system", [SWISS, US, DUTCH])
american = pytest.mark.parametrize("system", [SWISS, US])
TEAMS = "Keep team apart=Always"
FOUR = "2000, 1900, 1800, 1700"
TWO_LEADERS = "2000 WB 11, 1900 BW 11, 1800 WB 00, 1700 BW 00"


def meet(event, one, other):
    return bool({f"{one}-{other}", f"{other}-{one}"} & set(by_id(event).split()))


@every_system
def test_by_default_families_are_kept_apart_and_teams_are_not(system):
    assert not meet(position(FOUR, system, avoid="A-A"), 1, 3)
    assert meet(position(FOUR, system, team="A-A"), 1, 3)


@every_system
@pytest.mark.parametrize(("column", "setting"), [("avoid", "family"), ("team", "team")])
@pytest.mark.parametrize(
    ("mode", "apart"),
    [
        ("Always", True),
        ("Never", False),
        ("Up to round 3", True),
        ("Up to round 2", False),
        ("Below score 2.5", True),
        ("Below score 2", False),
        ("Below plus 3", True),
        ("Below plus two", False),
    ],
)
def test_each_mode_on_two_leaders_in_round_3(system, column, setting, mode, apart):
    event = position(TWO_LEADERS, system, f"Keep {setting} apart={mode}", **{column: "AA"})
    assert meet(event, 1, 2) != apart


@every_system
def test_tags_match_in_any_case_and_a_player_may_have_several(system):
    event = position(FOUR, system, avoid=["Lee; car pool", "", "LEE", "Car Pool"])
    assert meet(event, 1, 2)


@every_system
def test_forbidden_pairs_hold_in_their_rounds(system):
    assert not meet(position(TWO_LEADERS, system, "Forbidden pairs=1 2 in rounds 2-3"), 1, 2)
    assert meet(position(TWO_LEADERS, system, "Forbidden pairs=1 2 in round 4; 1 3"), 1, 2)


@american
def test_above_the_threshold_team_mates_still_part_inside_their_group(system):
    mode = "Keep team apart=Below plus 2"
    three = "2000 WB 11, 1900 BW 11, 1800 WB 11, 1700 BW 1="
    assert by_id(position(three, system, mode, team="AA")) == "1-3 4-2"
    eight = ", ".join(f"{2000 - n} WB 11" for n in range(8))
    (note,) = notes(position(eight, system, mode, team="AAAAA")).values()
    assert note.startswith("Team-mates meet: on this score")


@american
@pytest.mark.parametrize("mode", ["Always", "Below score 0"])
def test_team_gives_way_before_family(system, mode):
    modes = f"Keep team apart={mode}", f"Keep family apart={mode}"
    event = position(FOUR, system, *modes, avoid="A-AA", team="BB")
    (note,) = notes(event).values()
    assert note.startswith("Kept-apart")
    assert not meet(event, 1, 2)
    event = position(FOUR, system, *modes, avoid=["A, B", "", "A", "B"], team="TTUU")
    assert set(notes(event)) == {frozenset((1, 2)), frozenset((3, 4))}
    assert all(note.startswith("Team-mates meet") for note in notes(event).values())


@american
def test_family_gives_way_before_a_rematch(system):
    event = position(
        "2000 W, 1900 B, 1800 W, 1700 B", system, met=[(1, 2)], avoid=["A,B", "", "A", "B"]
    )
    assert not meet(event, 1, 2)
    assert list(notes(event).values()) == [
        "Kept-apart players meet: no pairing separates them all."
    ]


@american
def test_a_field_of_one_school_is_still_paired_by_halves_with_one_warning(system):
    event = position(", ".join(str(2000 - n) for n in range(9)), system, TEAMS, team="A" * 9)
    assert by_id(event) == "1-5 6-2 3-7 8-4 9"
    (told,) = [message for message in pair(event).messages if message.level is Level.WARNING]
    assert "P1 - P5, P6 - P2, P3 - P7 and P8 - P4. Team-mates meet" in told.text


@pytest.mark.parametrize(
    ("columns", "forbidden", "lift"),
    [
        ({"team": "AAA", "avoid": "B-B"}, "", "Keep team apart"),
        ({"avoid": "BBB"}, "", "Keep family apart"),
        ({"team": "AAA", "avoid": "BBB"}, "", "Keep team apart and Keep family apart"),
        ({}, "1 2 3", "Forbidden pairs"),
    ],
)
def test_fide_dutch_relaxes_nothing_and_names_the_lightest_obstacle(columns, forbidden, lift):
    event = position(FOUR, DUTCH, TEAMS, f"Forbidden pairs={forbidden}", **columns)
    outcome = pair(event)
    assert outcome.event is event
    assert outcome.messages[0].text.endswith(f"or lift {lift}.")


@pytest.mark.parametrize(
    ("setting", "text"),
    [
        (Settings.team_apart, "sometimes"),
        (Settings.team_apart, "Up to round 0"),
        (Settings.family_apart, "Below score 1.2.3"),
        (Settings.forbidden_pairs, "Ann and Bob"),
        (Settings.forbidden_pairs, "4"),
        (Settings.forbidden_pairs, "9-4"),
        (Settings.forbidden_pairs, "4 9 in rounds 3-1"),
        (Settings.forbidden_pairs, "4 9 get 1"),
        (Settings.forbidden_pairs, "4 1234567"),
        (Settings.virtual_points, "1-20"),
        (Settings.virtual_points, "1-20 get 1 in round 0"),
        (Settings.alternation_limit, "-5"),
    ],
)
def test_a_setting_that_would_do_nothing_or_the_wrong_thing_is_refused(setting, text):
    with pytest.raises(ValueError, match=r"\w+"):
        setting.read(text)
