import pytest

from sheetpair.model.names import NameForm, shown_name, split_name, surname_key, with_surname
from sheetpair.model.records import Player


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Ann Lee Ash", ("Ash", "Ann Lee")),
        ("Bo Birch, Jr.", ("Birch", "Bo Jr.")),
        ("Van Le", ("Le", "Van")),
        ("Cy van der Berg", ("van der Berg", "Cy")),
        ("García López, Ana", ("García López", "Ana")),
        ("DUPONT Jean Luc", ("DUPONT", "Jean Luc")),
        ("AJ Smith", ("Smith", "AJ")),
        ("ANN LEE", ("LEE", "ANN")),
        ("Ann Lee (Oak)", ("Lee", "Ann (Oak)")),
        ("Player 12", ("Player 12", "")),
        ("Madonna", ("Madonna", "")),
    ],
)
def test_a_name_is_split_as_a_reader_would(name, parts):
    assert split_name(name) == parts


def test_the_surname_is_stored_only_where_the_name_misleads():
    assert with_surname(Player(1, "Ann Lee"), "Lee").surname == ""
    player = with_surname(Player(1, "Wang Hao"), "Wang")
    assert shown_name(player, NameForm.SURNAME_FIRST) == "Wang, Hao"
    assert shown_name(player, NameForm.GIVEN_FIRST) == "Hao Wang"


@pytest.mark.parametrize("name", ["Bo Birch Jr.", "Birch, Bo Jr.", "Bo Birch, Jr."])
def test_every_spelling_comes_to_one_form(name):
    assert shown_name(Player(1, name), NameForm.GIVEN_FIRST) == "Bo Birch Jr."
    assert shown_name(Player(1, name), NameForm.SURNAME_FIRST) == "Birch, Bo Jr."


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("LEE, ANN", "Ann Lee"),
        ("ann o'neil-mcfee", "Ann O'Neil-McFee"),
        ("LE GALL Anne", "Anne Le Gall"),
        ("cy van der berg", "Cy van der Berg"),
        ("RAY, TJ III", "TJ Ray III"),
        ("AJ DeWitt", "AJ DeWitt"),
        ("DeShawn LI", "DeShawn LI"),
        ("TRUE", "TRUE"),
    ],
)
def test_one_form_has_one_use_of_capitals(typed, shown):
    assert shown_name(Player(1, typed), NameForm.GIVEN_FIRST) == shown
    assert shown_name(Player(1, typed), NameForm.AS_TYPED) == typed


def test_surnames_sort_whatever_their_accents_and_punctuation():
    names = ["Zoe Abel", "Lee, Ann", "Bo Lee", "Al Łuk", "Cy Oakes", "Di O'Brien", "Ed Øst"]
    players = [Player(number, name) for number, name in enumerate(reversed(names))]
    assert [player.name for player in sorted(players, key=surname_key)] == names
