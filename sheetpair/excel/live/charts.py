"""Our charts on a sheet of an open workbook, by the calls that Windows and macOS share.

Those calls cannot hide a line or draw a whisker, so dots are joined and a range is its two edges.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sheetpair.xlsx.chart_plan import COLOURS, NAME, WIDTH_IN_POINTS, Plan, Trace, plan_of
from sheetpair.xlsx.page import PlacedChart

if TYPE_CHECKING:
    import xlwings
    from xlwings.main import ChartSeries

_MARGIN = 6


def draw_charts(sheet: xlwings.Sheet, charts: Sequence[PlacedChart]) -> None:
    """Replace our charts on the sheet with these. The cells must be written first."""
    # By name, as each deletion renumbers the rest.
    for name in [chart.name for chart in sheet.charts]:
        if name.startswith(NAME):
            sheet.charts[name].delete()
    for number, placed in enumerate(charts, 1):
        _draw(sheet, placed, f"{NAME} {number}")


def _draw(sheet: xlwings.Sheet, placed: PlacedChart, name: str) -> None:
    plan, design = plan_of(placed), placed.chart
    # Excel makes a series of each row or column of one block, so they must lie side by side.
    traces = sorted(plan.traces, key=lambda trace: trace.name.first)
    room = sheet.range((placed.top_row, 1), (placed.header_row - 1, 1))
    chart = sheet.charts.add(
        left=0,
        top=room.top + _MARGIN,
        width=WIDTH_IN_POINTS,
        height=room.height - 2 * _MARGIN,
        chart_type="column_clustered" if plan.has_bars else "line",
        source=sheet.range(traces[0].name.first, traces[-1].points.last),
        plot_by="rows" if design.by_rows else "columns",
        name=name,
    )
    chart.set_x_axis_values(sheet.range(plan.labels.first, plan.labels.last))
    chart.title = placed.table.title
    for series, trace in zip(chart.series, traces, strict=False):
        _style_series(series, trace, plan)
    chart.category_axis.set(title=design.x_title or None)
    low, high = design.y_limits or (0 if plan.has_bars else None, None)
    chart.value_axis.set(
        title=design.y_title or None, minimum_scale=low, maximum_scale=high, crosses="minimum"
    )
    chart.legend.visible = all(trace.style != "faint line" for trace in traces)


def _style_series(series: ChartSeries, trace: Trace, plan: Plan) -> None:
    colour = f"#{COLOURS[trace.style]}"
    if trace.style == "bars":
        series.set(fill_color=colour)
    elif plan.is_crowded or trace.style == "faint line":
        series.set(chart_type="line", line_color=colour)
    else:
        series.set(
            chart_type="line_markers",
            line_color=colour,
            marker_style="dash" if trace.style == "range" else "circle",
            marker_size=7,
            marker_foreground_color=colour,
            marker_background_color=colour,
        )
