"""A table's chart as inline SVG. Colours and type sizes come from the style sheet."""

from collections.abc import Iterator, Sequence
from math import ceil, floor, log10
from textwrap import wrap
from typing import NamedTuple

from markupsafe import Markup, escape

from sheetpair.model.cells import Value
from sheetpair.tables.table import Chart, Table

_WIDTH, _HEIGHT = 600, 320
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 18, 14, 66
_LETTER = 9
"""The width of a letter on a phone, where the type is largest."""
_ROW, _MOST_NAMED_ROWS, _LONGEST_NAME = 20, 44, 20
_HUES = 4

Numbers = list[float | None]


class SvgChart(NamedTuple):
    svg: Markup
    legend: list[tuple[str, str]]
    """The name and the CSS classes of each series."""


class _SvgSeries(NamedTuple):
    name: str
    style: str
    classes: str
    values: Numbers


class _Scale(NamedTuple):
    """Values along one side of the picture."""

    ticks: list[float]
    low: float
    high: float
    start: float
    end: float

    def at(self, value: float) -> float:
        share = (min(max(value, self.low), self.high) - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)


def figure(table: Table, labels: Sequence[str]) -> SvgChart | None:
    """`labels` are the texts of the chart's x column."""
    if table.chart is None:
        return None
    traces = _traces(table, table.chart)
    if not any(value is not None for trace in traces for value in trace.values):
        return None
    draw = _sideways if any(trace.style == "range" for trace in traces) else _upright
    height, shapes = draw(table.chart, traces, labels)
    svg = (
        f'<svg class="chart" viewBox="0 0 {_WIDTH} {height}" role="img" '
        f'aria-label="{escape(table.title)}">{"".join(shapes)}</svg>'
    )
    return SvgChart(Markup(svg), _legend(traces))


def sparkline(values: Sequence[float]) -> Markup:
    """A rating's history, as small as a word. A change under 100 points looks small."""
    middle, span = (max(values) + min(values)) / 2, max(max(values) - min(values), 100)
    step = 76 / max(len(values) - 1, 1)
    points = [(2 + n * step, 10 - 16 * (value - middle) / span) for n, value in enumerate(values)]
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return Markup(f'<svg class="spark" viewBox="0 0 80 20"><polyline points="{path}"/></svg>')


def _traces(table: Table, chart: Chart) -> list[_SvgSeries]:
    position = {column.heading: index for index, column in enumerate(table.columns)}
    traces, hues = [], 0
    for series in chart.series:
        classes: str = series.style
        if series.style not in ("faint line", "range"):
            classes, hues = f"{classes} hue{hues % _HUES}", hues + 1
        values = [_number(row[position[series.column]]) for row in table.rows]
        traces.append(_SvgSeries(series.column, series.style, classes, values))
    order = ("range", "bars", "faint line", "line", "strong line", "dots")
    return sorted(traces, key=lambda trace: order.index(trace.style))


def _number(value: Value) -> float | None:
    return float(value) if isinstance(value, int | float) else None


def _legend(traces: Sequence[_SvgSeries]) -> list[tuple[str, str]]:
    legend = [(t.name, t.classes) for t in traces if t.style not in ("faint line", "range")]
    if ends := [trace.name for trace in traces if trace.style == "range"]:
        legend.append((" to ".join(ends), "range"))
    if any(trace.style == "faint line" for trace in traces):
        legend.append(("Others", "faint line"))
    return legend if len(legend) > 1 else []


def _scale(chart: Chart, traces: Sequence[_SvgSeries], start: float, end: float) -> _Scale:
    values = [value for trace in traces for value in trace.values if value is not None]
    whole = all(value.is_integer() for value in values) and not chart.y_limits
    if any(trace.style == "bars" for trace in traces):
        values.append(0)
    low, high = chart.y_limits or (min(values), max(values))
    rough = (high - low) / 5 or 1
    unit = 10 ** floor(log10(rough))
    step = max(next(unit * n for n in (1, 2, 5, 10) if unit * n >= rough * 0.999), whole)
    if not chart.y_limits or low == high:
        low = floor(low / step) * step
        high = max(ceil(high / step) * step, low + step)
    steps = range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)
    return _Scale([round(n * step, 9) for n in steps], low, high, start, end)


def _upright(
    chart: Chart, traces: list[_SvgSeries], labels: Sequence[str]
) -> tuple[int, list[str]]:
    floor_, right = _HEIGHT - _BOTTOM, _WIDTH - _RIGHT
    scale = _scale(chart, traces, floor_, _TOP)
    slot = (right - _LEFT) / len(labels)
    centres = [round(_LEFT + slot * (n + 0.5), 1) for n in range(len(labels))]
    shapes = []
    for tick in scale.ticks:
        y = scale.at(tick)
        shapes += [_line(_LEFT, y, right, y, "rule"), _text(_LEFT - 7, y + 4, f"{tick:g}", "end")]
    shapes += _labels(labels, centres, slot, floor_ + 20)
    shapes.append(_text((_LEFT + right) / 2, _HEIGHT - 10, chart.x_title))
    upward = _text(-(_TOP + floor_) / 2, 16, chart.y_title)
    shapes.append(f'<g transform="rotate(-90)">{upward}</g>')
    bars = [trace for trace in traces if trace.style == "bars"]
    for index, trace in enumerate(bars):
        width = min(0.76 * slot / len(bars), 90)
        lefts = [centre + width * (index - len(bars) / 2) for centre in centres]
        shapes += _bars(trace, lefts, width, scale)
    for trace in traces[len(bars) :]:
        shapes += _marks(trace, centres, scale)
    return _HEIGHT, shapes


def _labels(labels: Sequence[str], centres: list[float], slot: float, top: int) -> Iterator[str]:
    """On two lines where one is too long, and only every so many where that is not enough."""
    room = max(int(slot / _LETTER) - 1, 1)
    broken = [wrap(label, room, break_long_words=False) for label in labels]
    if any(len(lines) > 2 for lines in broken):
        broken = [[label] for label in labels]
    longest = max((len(line) for lines in broken for line in lines), default=0)
    for x, lines in list(zip(centres, broken, strict=True))[
        :: ceil((longest + 1) * _LETTER / slot)
    ]:
        yield from (_text(x, top + 16 * index, line) for index, line in enumerate(lines))


def _bars(trace: _SvgSeries, lefts: list[float], width: float, scale: _Scale) -> Iterator[str]:
    for left, value in zip(lefts, trace.values, strict=True):
        if value:
            top, bottom = sorted((scale.at(value), scale.at(0)))
            yield (
                f'<rect class="{trace.classes}" x="{left:.1f}" y="{top}" width="{width:.1f}" '
                f'height="{bottom - top:.1f}"/>'
            )


def _marks(trace: _SvgSeries, centres: list[float], scale: _Scale) -> list[str]:
    known = zip(centres, trace.values, strict=True)
    points = [(x, scale.at(value)) for x, value in known if value is not None]
    if trace.style == "dots" or len(points) == 1:
        return [_dot(x, y, 5, trace.classes) for x, y in points]
    path = " ".join(f"{x},{y}" for x, y in points)
    return [f'<polyline class="{trace.classes}" points="{path}"/>']


def _sideways(
    chart: Chart, traces: list[_SvgSeries], labels: Sequence[str]
) -> tuple[int, list[str]]:
    """One row for each range, so that names can be read. A big field shows only its shape."""
    named = len(labels) <= _MOST_NAMED_ROWS
    names = [n if len(n) <= _LONGEST_NAME else n[: _LONGEST_NAME - 1] + "…" for n in labels]
    left = 12 + _LETTER * max(map(len, names)) if named else 2 * _RIGHT
    step = _ROW if named else _HEIGHT / len(labels)
    floor_, right = round(_TOP + step * len(labels)), _WIDTH - 2 * _RIGHT
    scale = _scale(chart, traces, left, right)
    shapes = [_text((left + right) / 2, floor_ + _BOTTOM - 10, chart.y_title)]
    for tick in scale.ticks:
        x = scale.at(tick)
        shapes += [_line(x, _TOP, x, floor_, "rule"), _text(x, floor_ + 20, f"{tick:g}")]
    dots = []
    for row, name in enumerate(names):
        y = round(_TOP + step * (row + 0.5), 1)
        spots = [(t, scale.at(value)) for t in traces if (value := t.values[row]) is not None]
        if ends := [x for trace, x in spots if trace.style == "range"]:
            thickness = f' stroke-width="{7 if named else step:.1f}"'
            shapes.append(_line(min(ends), y, max(ends), y, "range", thickness))
        dots += [
            _dot(x, y, 4.5 if named else 1.5, t.classes) for t, x in spots if t.style != "range"
        ]
        if named:
            shapes.append(_text(left - 8, y + 4, name, "end"))
    return floor_ + _BOTTOM, shapes + dots


def _line(x1: float, y1: float, x2: float, y2: float, classes: str, more: str = "") -> str:
    return f'<path class="{classes}" d="M{x1} {y1}L{x2} {y2}"{more}/>'


def _dot(x: float, y: float, radius: float, classes: str) -> str:
    return f'<circle class="{classes}" cx="{x}" cy="{y}" r="{radius}"/>'


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{escape(text)}</text>'
