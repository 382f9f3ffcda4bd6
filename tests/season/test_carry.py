import pytest

from sheetpair.model.messages import SheetPairError
from sheetpair.season.carry import with_club_ratings
from tests.support.events import make_event
from tests.support.seasons import entrants

SEASON = """Name,FIDE ID,National ID,Club rating,Other names
"Lee, Ann",7,,1610,Annie Lee
'=Bob,,,1420,
Sam Wu,1,,1500,
Sam Wu,2.0,,"1,700",
Never Played,,,,
Total,,,6230,
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "players.csv").write_text(SEASON, "utf-8-sig")
    return tmp_path


@pytest.mark.parametrize(
    ("name", "fide_id", "rating"),
    [
        ("ANN LEE", "", "1610"),
        ("Lee, Annie", "", "1610"),
        ("Ann Married", "7", "1610"),
        ("Ann Lee", "8", "999"),
        ("=Bob", "", "1420"),
        ("Sam Wu", "2", "1700"),
        ("Sam Wu", "", "999"),
        ("Never Played", "", "999"),
    ],
)
def test_a_player_gets_their_own_rating_or_keeps_the_entered_one(folder, name, fide_id, rating):
    event = make_event(entrants((name, {"fide_id": fide_id, "rating": "999"})))
    assert with_club_ratings(event, folder).event.players[0].rating == rating


def test_two_entrants_do_not_share_one_rating(folder):
    outcome = with_club_ratings(make_event(entrants("Ann Lee", "Ann Lee")), folder)
    assert [player.rating for player in outcome.event.players] == ["", ""]
    assert "Namesakes" in outcome.messages[-1].text


def test_with_no_roster_the_season_is_the_roster(folder):
    players = with_club_ratings(make_event([]), folder / "players.csv").event.players
    assert [(p.id, p.name, p.rating) for p in players] == [
        (1, "Lee, Ann", "1610"),
        (2, "=Bob", "1420"),
        (3, "Sam Wu", "1500"),
        (4, "Sam Wu", "1700"),
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Name,Rating\nA,1\n", "no columns Name and Club rating"),
        ("Name,Club rating\nA,x\n", "line 2"),
    ],
)
def test_another_file_is_a_clear_error(tmp_path, text, problem):
    (tmp_path / "players.csv").write_text(text)
    with pytest.raises(SheetPairError, match=problem):
        with_club_ratings(make_event(2), tmp_path)


@pytest.mark.parametrize(
    ("setting", "rating"),
    [("Event=Cup", "1610"), ("Time control=3+2", "1400"), ("Time control=15+10", "1610")],
    ids=["classical", "blitz", "nobody has a rapid rating"],
)
def test_an_event_starts_from_the_ratings_of_its_own_type(tmp_path, setting, rating):
    rows = "Name,FIDE ID,Club rating,Classical,Rapid,Blitz\nAnn Lee,,1610,1610,,1400\n"
    (tmp_path / "players.csv").write_text(rows)
    event = with_club_ratings(make_event(entrants("Ann Lee"), setting), tmp_path).event
    assert event.players[0].rating == rating
