import io
from unittest.mock import MagicMock, create_autospec
from xml.etree import ElementTree

import openpyxl
import pytest
import xlsxwriter
import xlwings
from openpyxl.chart import BarChart, Reference

from sheetpair.actions.analyse import analyse
from sheetpair.excel.closed import ClosedWorkbook
from sheetpair.excel.live.charts import draw_charts
from sheetpair.model.records import Player
from sheetpair.xlsx.chart_plan import plan_of
from sheetpair.xlsx.page import lay_out
from tests.support.simulated import played_out
from tests.support.workbooks import parts_of, through_libreoffice

SHEET = "Ann's <figures> & more"
NAMES = ("=Bob", "'t Hart", "007", "<A & B>", "Start", "Width", "王小明", "Name")
C = "{http://schemas.openxmlformats.org/drawingml/2006/chart}"


def page_for(players):
    return lay_out("Event", analyse(played_out(players, 3)).sheets["Analysis"])


@pytest.fixture(scope="module")
def page():
    return page_for([Player(number, name) for number, name in enumerate(NAMES, 1)])


def bare():
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.title = SHEET
    book.save(out)
    return out.getvalue()


def with_own_chart_by_openpyxl():
    book, out, chart = openpyxl.load_workbook(io.BytesIO(bare())), io.BytesIO(), BarChart()
    chart.add_data(Reference(book.active, 2, 30, 2, 33))
    book.active.add_chart(chart, "P5")
    book.save(out)
    return out.getvalue()


def with_own_chart_by_xlsxwriter():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet, chart = book.add_worksheet(SHEET), book.add_chart({"type": "pie"})
        chart.add_series({"values": [SHEET, 30, 1, 33, 1]})
        sheet.insert_chart("P5", chart)
        sheet.insert_textbox("P25", "Mine")
    return out.getvalue()


def filled(data, page):
    grid = ClosedWorkbook(data, "event.xlsx")
    grid.fill(SHEET, page)
    return grid.saved() or data


def parts(data, prefix=""):
    found = parts_of(io.BytesIO(data))
    return {name: part for name, part in found.items() if name.startswith(prefix)}


def sheet_of(data):
    return openpyxl.load_workbook(io.BytesIO(data))[SHEET]


def test_every_chart_caches_exactly_the_cells_it_points_at(page):
    data = filled(bare(), page)
    sheet, charts = sheet_of(data), parts(data, "xl/charts/chart")
    assert len(sheet._charts) == len(charts) == 5
    for xml in charts.values():
        root = ElementTree.fromstring(xml)
        references = [*root.iter(f"{C}numRef"), *root.iter(f"{C}strRef")]
        assert len(references) >= 6
        for reference in references:
            name, _, cells = reference.find(f"{C}f").text.rpartition("!")
            assert name == "'Ann''s <figures> & more'"
            block = sheet[cells if ":" in cells else f"{cells}:{cells}"]
            cached = [value.text for value in reference.iter(f"{C}v")]
            read = float if reference.tag == f"{C}numRef" else str
            assert [cell.value for row in block for cell in row] == list(map(read, cached))


def test_each_chart_lies_between_its_sentences_and_its_table(page):
    sheet = sheet_of(filled(bare(), page))
    for chart, placed in zip(sheet._charts, page.charts, strict=True):
        first, last = chart.anchor._from.row + 1, chart.anchor.to.row + 1
        assert not any(sheet.cell(row, 1).value for row in range(first, last + 1))
        assert sheet.cell(first - 1, 1).value
        assert not isinstance(chart, BarChart) or chart.y_axis.scaling.min == 0
        assert sheet.cell(last + 1, 1).value == placed.table.columns[0].heading


@pytest.mark.parametrize("book", [with_own_chart_by_openpyxl, with_own_chart_by_xlsxwriter])
def test_our_charts_are_replaced_and_the_users_stay(book, page):
    original = book()
    once = filled(original, page)
    twice = filled(once, page)
    assert parts(twice, "xl/charts") == parts(once, "xl/charts")
    assert parts(original, "xl/charts").items() < parts(twice, "xl/charts").items()
    assert len(sheet_of(twice)._charts) == 6
    cleared = filled(twice, lay_out("Event", []))
    for prefix in ("xl/charts", "xl/drawings"):
        assert parts(cleared, prefix) == parts(original, prefix)
    assert parts(cleared)["[Content_Types].xml"].count(b"/xl/charts/") == 1


def test_our_charts_are_known_again_after_libreoffice_saves_them(page, tmp_path):
    (tmp_path / "event.xlsx").write_bytes(filled(with_own_chart_by_xlsxwriter(), page))
    saved = through_libreoffice([tmp_path / "event.xlsx"], tmp_path / "out")[0].read_bytes()
    assert len(parts(saved, "xl/charts/chart")) == 6
    assert len(parts(filled(saved, page), "xl/charts/chart")) == 6


class OpenSheet:
    """Real xlwings charts, which check their arguments, over an Excel that only takes notes."""

    def __init__(self, *names):
        self.drawn = {}
        for name in names:
            self._add(name=name)
        collection = MagicMock(add=self._add)
        collection.__iter__ = lambda _: iter(list(self.drawn.values()))
        collection.__contains__ = lambda _, name: name in self.drawn
        collection.side_effect = self.drawn.__getitem__
        self.charts = xlwings.main.Charts(impl=collection)

    def range(self, first, last):
        height = 15 * (last[0] - first[0] + 1)
        return MagicMock(impl=(first, last), top=15 * (first[0] - 1), height=height)

    def _add(self, *box, name, source=None, plot_by=None, **_):
        chart = self.drawn[name] = MagicMock(box=box, source=source, plot_by=plot_by)
        chart.name, chart.delete = name, lambda: self.drawn.pop(name)
        across = plot_by == "columns"
        count = source[1][across] - source[0][across] + 1 if source else 0
        chart.series = [create_autospec(xlwings.base_classes.ChartSeries)() for _ in range(count)]
        return chart


def test_a_whisker_reaches_from_the_low_end_of_its_range_to_the_high(page):
    (plan,) = [plan for plan in map(plan_of, page.charts) if plan.widths]
    lows, highs = (trace.points.values for trace in plan.traces if trace.style == "range")
    assert [low + width for low, width in zip(lows, plan.widths.values, strict=True)] == [*highs]


def test_live_charts_draw_the_same_cells_and_replace_only_ours(page):
    sheet, cells = OpenSheet("Chart 1", "SheetPair chart 9"), sheet_of(filled(bare(), page))
    draw_charts(sheet, page.charts)
    draw_charts(sheet, page.charts)
    own, *ours = sheet.drawn.values()
    assert own.name == "Chart 1"
    for chart, placed in zip(ours, page.charts, strict=True):
        (top, left), (bottom, right) = chart.source
        lines = cells.iter_rows if chart.plot_by == "rows" else cells.iter_cols
        block = lines(min_row=top, max_row=bottom, min_col=left, max_col=right, values_only=True)
        assert {line[0] for line in block} == {series.column for series in placed.chart.series}
        assert all(series.set.call_count == 1 for series in chart.series)
        assert chart.value_axis.set.call_args.kwargs["minimum_scale"] is not None
        _, y, _, height = chart.box
        assert 15 * (placed.top_row - 1) < y < y + height < 15 * (placed.header_row - 1)


def test_the_live_calls_do_not_grow_with_the_field():
    def calls(players):
        sheet = OpenSheet()
        draw_charts(sheet, page_for(players).charts)
        return sum(len(chart.mock_calls) + len(chart.series) for chart in sheet.drawn.values())

    assert calls(30) == calls(200) < 80
