from dataclasses import replace

import pytest

from sheetpair.engine.ratings.labels import Anchor, anchors, check_labels
from sheetpair.model.messages import Level, Place
from sheetpair.model.records import LABELS, ListRow, Player
from tests.support.events import make_event


def with_rows(*rows):
    players = [
        Player(1, "Ann", rating="A", fide_rating=1900),
        Player(2, "Bob", rating="Club B"),
        Player(3, "Cy", rating="1500"),
    ]
    lists = [
        ListRow(LABELS, dict(zip(("Label", "Value", "Player"), cells, strict=False)), row)
        for row, cells in enumerate(rows, 3)
    ]
    return replace(make_event(players), lists=tuple(lists))


def test_values_and_pins_are_read_whatever_their_case():
    event = with_rows(("a", "", "ann"), ("club  b", "1,400"), ("C",))
    assert anchors(event) == {"a": Anchor(1900, 1), "club b": Anchor(1400)}
    assert check_labels(event) == []


@pytest.mark.parametrize(
    ("row", "level", "column", "words"),
    [
        (("", "1500"), Level.INVALID, "Label", "no Label"),
        (("Club D", "1500"), Level.WARNING, "Label", "Did you mean Club B?"),
        (("A", "1500"), Level.INVALID, "Label", "listed twice"),
        (("Club B", "strong"), Level.INVALID, "Value", "'strong' is not a rating"),
        (("Club B", "123456"), Level.INVALID, "Value", "is not a rating"),
        (("Club B", "1500", "Zed"), Level.INVALID, "Player", "no player 'Zed'"),
        (("Club B", "1500", "Cy"), Level.INVALID, "Player", "does not have the label"),
        (("Club B", "", "Bob"), Level.INVALID, "Value", "no FIDE rating"),
    ],
)
def test_a_bad_row_is_named_and_left_out(row, level, column, words):
    event = with_rows(("A", "1800"), row)
    [message] = check_labels(event)
    assert (message.level, message.place) == (level, Place(LABELS, 4, column))
    assert words in message.text
    assert anchors(event) == {"a": Anchor(1800)}
