from xml.etree import ElementTree

import pytest

from sheetpair.reports.blocks import block_of
from sheetpair.tables.table import Chart, Column, Series, Table


def drawn(rows, *series, **more):
    columns = [Column("X"), *(Column(name) for name, _ in series)]
    chart = Chart("X", [Series(*one) for one in series], "across", "up", **more)
    return block_of(Table("<title>", columns, rows, chart=chart)).chart


def shapes(figure, tag):
    return list(ElementTree.fromstring(figure.svg).iter(tag))


def test_bars_are_as_high_as_their_numbers():
    figure = drawn([[0, 2, 1.5], [1, 6, None], [2, 3, 4]], ("Seen", "bars"), ("Chance", "line"))
    heights = [float(bar.get("height")) for bar in shapes(figure, "rect")]
    assert [height / heights[0] for height in heights] == pytest.approx([1, 3, 1.5], abs=0.01)
    assert len(shapes(figure, "polyline")[0].get("points").split()) == 2
    assert [name for name, _ in figure.legend] == ["Seen", "Chance"]


def test_a_range_runs_from_low_to_high_with_its_dot_between():
    series = ("Low", "range"), ("Fitted", "dots"), ("High", "range")
    figure = drawn([["<Ann & Bo>", 1400, 1450, 1600]], *series)
    (span,) = [path.get("d") for path in shapes(figure, "path") if path.get("class") == "range"]
    low, high = (float(point.split()[0]) for point in span[1:].split("L"))
    dot = float(shapes(figure, "circle")[0].get("cx"))
    assert (dot - low) / (high - low) == pytest.approx(0.25, abs=0.01)
    assert "<Ann & Bo>" in [text.text for text in shapes(figure, "text")]


def test_long_labels_take_two_lines_before_any_is_dropped():
    figure = drawn([[f"{n}00 to {n}99", n / 100] for n in range(1, 7)], ("Y", "bars"))
    assert {f"{n}99" for n in range(1, 7)} <= {text.text for text in shapes(figure, "text")}


def test_many_labels_are_thinned():
    figure = drawn([[n, n] for n in range(500)], ("Y", "line"))
    assert len(shapes(figure, "text")) < 30


@pytest.mark.parametrize("value", [0, 0.5, 1500])
def test_equal_values_still_get_an_axis(value):
    assert len(shapes(drawn([[1, value]], ("Y", "line")), "circle")) == 1


def test_no_numbers_give_no_picture():
    assert drawn([[1, None]], ("Y", "bars")) is None
