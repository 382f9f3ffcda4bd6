from datetime import date

import pytest

from sheetpair.season.copies import without_copies
from tests.support.seasons import ALL_PLAY_ALL, past

FOUR = ("Ann Lee", "Bo Wu", "Cy Ray", "Di Fox")
MAY, JUNE = "Date=2026-05-01", "Date=2026-06-01"
FINAL = past("final.xlsx", FOUR, ALL_PLAY_ALL, MAY, "Event=Cup")


def counted(*events):
    return [event.file for event in without_copies(events)[0]]


@pytest.mark.parametrize(
    "copy",
    [
        past("final (2).xlsx", FOUR, ALL_PLAY_ALL, MAY, "Event=Cup"),
        past("a.xlsx", FOUR, ALL_PLAY_ALL[:1], MAY, "Event=Another title"),
        past("a.trf", ["Lee, Ann", "WU, Bo", "Ray Cy", "Fox,Di"], ALL_PLAY_ALL),
        past("a.trf", [*FOUR[:3], "Dy Fox"], ALL_PLAY_ALL, MAY),
        past("a.trf", FOUR, (*ALL_PLAY_ALL[:2], "2 4 0-1; 3 1 0-1"), MAY),
        past("a.trf", FOUR[::-1], ("4 1 1-0; 3 2 1-0", "1 2 ½-½; 3 4 0-1"), MAY),
    ],
    ids=["same", "earlier", "export", "respelt", "corrected", "renumbered"],
)
def test_a_copy_counts_once_as_the_fuller_file(copy):
    assert counted(FINAL, copy) == counted(copy, FINAL) == ["final.xlsx"]


@pytest.mark.parametrize(
    "other",
    [
        past("other.xlsx", "EFGH", ALL_PLAY_ALL, MAY, "Event=Cup"),
        past("other.xlsx", FOUR, ALL_PLAY_ALL, JUNE, "Event=Cup"),
        past("other.xlsx", FOUR, (*ALL_PLAY_ALL[:2], "2 4 0-1; 3 1 1-0"), MAY, "Event=Cup"),
        past("other.xlsx", FOUR, ALL_PLAY_ALL[::-1], MAY),
        past("other.xlsx", FOUR, ["1 4 1-0"]),
    ],
    ids=["another section", "another day", "other results", "other rounds", "one undated game"],
)
def test_other_events_count(other):
    assert counted(other, FINAL) == ["final.xlsx", "other.xlsx"]


def test_many_equal_games_outweigh_a_date_unless_the_workbooks_say_otherwise():
    names = [f"Player {n}" for n in range(40)]
    games = ["; ".join(f"{n} {n + 20} 1-0" for n in range(1, 21))]
    first = past("a.xlsx", names, games, MAY, "Event ID=one")
    assert counted(first, past("b.trf", names, games, JUNE)) == ["a.xlsx"]
    assert len(counted(first, past("b.xlsx", names, games, JUNE, "Event ID=two"))) == 2


def test_a_copy_lends_its_date_and_undated_events_go_last():
    undated = past("a.csv", "WXYZ", ALL_PLAY_ALL), past("b.csv", FOUR, ALL_PLAY_ALL)
    early = past("c.xlsx", FOUR, ALL_PLAY_ALL[:2], JUNE)
    events, _ = without_copies([*undated, early, past("d.trf", "PQ", ["1 2 1-0"], MAY)])
    assert [(event.file, event.date) for event in events] == [
        ("d.trf", date(2026, 5, 1)),
        ("b.csv", date(2026, 6, 1)),
        ("a.csv", None),
    ]


def test_a_copy_lends_the_ratings_and_ids_that_the_fuller_file_lacks():
    known = ("Wu, Bo", {"rating": "1900", "fide_id": "7"})
    early = past("early.trf", [FOUR[0], known, *FOUR[2:]], ALL_PLAY_ALL[:2])
    (event,), _ = without_copies([early, FINAL])
    assert [(entry.start, entry.fide_id) for entry in event.entries[:2]] == [
        (None, ""),
        (1900, "7"),
    ]


def test_one_event_id_forgives_a_correction_but_not_a_second_event():
    same = MAY, "Event ID=one"
    rapid = past("rapid.xlsx", FOUR, ALL_PLAY_ALL * 2, *same)
    early = past("early.xlsx", FOUR, ["1 4 0-1; 2 3 1-0"], *same)
    upsets = [games.replace("1-0", "0-1", 1) for games in ALL_PLAY_ALL[:2]]
    blitz = past("blitz.xlsx", FOUR, [*upsets, ALL_PLAY_ALL[2]] * 2, *same)
    assert counted(rapid, early) == ["rapid.xlsx"]
    assert counted(rapid, blitz) == ["blitz.xlsx", "rapid.xlsx"]


@pytest.mark.parametrize(
    ("last_round", "said"),
    [
        ("4 2 0-1; 1 3 1-0", []),
        ("4 2 1-0; 3 1 0-1", ["round 3, Di Fox v Bo Wu (1-0 here, 0-1 there)"]),
        ("2 4 1F-0F; 3 1 0-1", ["round 3, Bo Wu v Di Fox (1F-0F here, 1-0 there)"]),
        ("2 1 ½-½", ["round 3, Bo Wu v Ann Lee (½-½ here, no result there)"]),
    ],
    ids=["colours alone", "result", "forfeit", "another game"],
)
def test_a_game_on_which_copies_disagree_is_named(last_round, said):
    _, (copy,) = without_copies([FINAL, past("a.trf", FOUR, (*ALL_PLAY_ALL[:2], last_round), MAY)])
    assert copy.disagreements == said


def test_a_copy_lends_its_time_control():
    early = past("early.trf", FOUR, ALL_PLAY_ALL[:2], "Time control=3+2")
    (event,), _ = without_copies([early, FINAL])
    assert (event.file, event.rating_type) == ("final.xlsx", "Blitz")


def test_sections_of_one_file_are_never_copies():
    assert len(counted(FINAL, FINAL._replace(section="Blitz"))) == 2
