import pytest

from sheetpair.engine.prizes.category import Traits, read_category
from sheetpair.engine.prizes.prize_list import check_prizes, prizes_of
from sheetpair.model.messages import Place
from sheetpair.model.money import read_money
from sheetpair.model.records import Player
from tests.support.events import make_event
from tests.support.tiebreaks import with_prizes


def read(*rows):
    event = with_prizes(make_event(2), *rows)
    assert check_prizes(event) == []
    return prizes_of(event.sections[0])


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        ("Under 1600", Traits(rating=1599), Traits(rating=1600)),
        ("U1600", Traits(rating=100), Traits()),
        ("U1200/Unr", Traits(), Traits(rating=1200)),
        ("1400 – 1599", Traits(rating=1400), Traits(rating=1399)),
        ("Class B", Traits(rating=1799), Traits(rating=1800)),
        ("Class D or Class E", Traits(rating=1000), Traits(rating=999)),
        ("Expert", Traits(rating=2000), Traits(rating=2200)),
        ("2000+", Traits(rating=2000), Traits(rating=1999)),
        ("Grades K-3", Traits(grade=0), Traits(grade=4)),
        ("4th grade", Traits(grade=4), Traits(grade=5)),
        ("Age under 12", Traits(age=11), Traits(age=12)),
        ("12 and under", Traits(age=12), Traits(age=13)),
        ("Age 50+", Traits(age=50), Traits(rating=1500)),
        ("Girls U10", Traits(age=9, sex="F"), Traits(age=9, sex="M")),
        ("Women, U1800", Traits(rating=1700, sex="F"), Traits(rating=1900, sex="F")),
        ("Tag: New member", Traits(tag="local; new Member"), Traits(tag="New")),
        ("Team Alder", Traits(team="ALDER"), Traits(team="Birch")),
        ("10k-5k", Traits(rank=-10), Traits(rank=-4)),
    ],
)
def test_who_a_prize_is_for(text, inside, outside):
    category = read_category(text)
    assert category.admits(inside)
    assert not category.admits(outside)


@pytest.mark.parametrize(
    ("name", "meaning", "places"),
    [
        ("1st place", "All", [1]),
        ("Second prize", "All", [2]),
        ("4th-6th", "All", [4, 5, 6]),
        ("Top 3 girls", "Girls", [1, 2, 3]),
        ("2nd U1600", "U1600", [2]),
        ("Under 1600 (2nd)", "U1600", [2]),
        ("Under 12", "Age under 12", [1]),
        ("Under 800", "U800", [1]),
        ("Grade 3", "Grade 3", [1]),
        ("Grade 3 2nd", "Grade 3", [2]),
        ("3rd grade", "Grade 3", [1]),
        ("1st 3rd grade", "Grade 3", [1]),
        ("3rd grade 2nd", "Grade 3", [2]),
        ("3rd grade 1 to 2nd", "Grade 3", [1, 2]),
        ("2nd Grade K-3", "Grade K-3", [2]),
        ("2nd place grades 4-6", "Grade 4-6", [2]),
        ("1st place Grade 3", "Grade 3", [1]),
        ("Best school", "Team", [1]),
        ("Champion", "All", [1]),
    ],
)
def test_a_plain_name_needs_no_other_cell(name, meaning, places):
    expected = [(read_category(meaning), place) for place in places]
    assert [(prize.category, prize.place) for prize in read(name)] == expected


def test_a_sections_own_amount_replaces_the_general_one():
    event = make_event([Player(1, "A", section="Open"), Player(2, "B", section="Minor")])
    general = {"Prize": "1st", "Amount": "50", "Award": "Yes"}
    event = with_prizes(event, general, {"Prize": "1st", "Section": "open", "Amount": "200"})
    listed = [(p.cents, p.award) for section in event.sections for p in prizes_of(section)]
    assert listed == [(20000, "Trophy"), (5000, "Trophy")]


def test_cash_and_a_trophy_on_two_rows_are_one_prize():
    (prize,) = read("1st: 50", {"Prize": "Cup", "For": "All", "Place": "1", "Award": "Cup"})
    assert (prize.cents, prize.award) == (5000, "Cup")


@pytest.mark.parametrize(
    ("cells", "column", "advice"),
    [
        ({"Prize": "Best junior"}, "Prize", "Under For"),
        ({"Prize": "Best U1200 and unrated"}, "Prize", "U1200 or Unrated"),
        ({"Prize": "1st", "For": "Class D, Class E"}, "For", "no player is at once"),
        ({"Prize": "1st", "For": "Girls and boys"}, "For", "no player is at once"),
        ({"Prize": "1st", "For": "U16OO"}, "For", "U1600"),
        ({"Prize": "1st", "For": "1600"}, "For", "U1600"),
        ({"Prize": "1st", "Amount": "-5"}, "Amount", "12.50"),
        ({"Prize": "1st", "Amount": "33.333"}, "Amount", "33333 or 33.33"),
        ({"Prize": "1st", "Amount": "Cup"}, "Amount", "Award"),
        ({"Prize": "1st", "Amount": "3x"}, "Amount", "Entry fee"),
        ({"Prize": "1st", "Place": "5-2"}, "Place", "4 to 10"),
        ({"Prize": "1st", "Section": "Opne"}, "Section", "no section"),
        ({"Prize": "1st", "Guaranteed": "perhaps"}, "Guaranteed", "Yes or No"),
    ],
)
def test_a_bad_row_is_named_and_left_out(cells, column, advice):
    event = with_prizes(make_event(2), cells, "2nd: 5")
    (message,) = check_prizes(event)
    assert message.place == Place("Prize list", 5, column)
    assert advice in message.text
    assert [prize.name for prize in prizes_of(event.sections[0])] == ["2nd"]


@pytest.mark.parametrize(
    ("text", "cents", "currency"),
    [
        ("200", 20000, ""),
        ("$1,250.5", 125050, "$"),
        ("1.250,50 €", 125050, "€"),
        ("1,000", 100000, ""),
        ("12,50", 1250, ""),
        ("CHF 1'000", 100000, "CHF"),
    ],
)
def test_amounts(text, cents, currency):
    assert read_money(text) == (cents, currency)
