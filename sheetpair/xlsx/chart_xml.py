"""The DrawingML of one chart."""

from collections.abc import Sequence

from sheetpair.model.cells import Value, column_letters
from sheetpair.tables.table import Chart
from sheetpair.xlsx import style
from sheetpair.xlsx.chart_plan import COLOURS, Plan, Span, Trace, plan_of
from sheetpair.xlsx.page import PlacedChart
from sheetpair.xlsx.xml import DECLARATION, escaped

CHART = "http://schemas.openxmlformats.org/drawingml/2006/chart"
DRAWING = "http://schemas.openxmlformats.org/drawingml/2006/main"
EMU_PER_POINT = 12_700
_AXES = '<c:axId val="1"/><c:axId val="2"/>'
_NO_LINE = "<a:ln><a:noFill/></a:ln>"
_LINE_WIDTHS = {"line": 2.25, "faint line": 1, "strong line": 3}
_LEVEL_CHARACTERS = 100
"""That fit along the axis without slanting."""


def chart_xml(placed: PlacedChart, sheet: str) -> str:
    """With each cell's value cached, for viewers that do not read the cells."""
    plan, chart = plan_of(placed), placed.chart
    quoted = escaped("'" + sheet.replace("'", "''") + "'")
    series = [(trace, _series(plan, at, quoted)) for at, trace in enumerate(plan.traces)]
    plots = ""
    if bars := "".join(xml for trace, xml in series if trace.style == "bars"):
        plots += (
            '<c:barChart><c:barDir val="col"/><c:grouping val="clustered"/><c:varyColors val="0"/>'
            f'{bars}<c:gapWidth val="45"/>{_AXES}</c:barChart>'
        )
    if lines := "".join(xml for trace, xml in series if trace.style != "bars"):
        plots += (
            '<c:lineChart><c:grouping val="standard"/><c:varyColors val="0"/>'
            f'{lines}<c:marker val="1"/>{_AXES}</c:lineChart>'
        )
    return (
        f'{DECLARATION}<c:chartSpace xmlns:c="{CHART}" xmlns:a="{DRAWING}">'
        f'<c:roundedCorners val="0"/><c:chart>{_title(placed.table.title, 11, style.COMPUTED)}'
        f'<c:autoTitleDeleted val="0"/><c:plotArea><c:layout/>{plots}'
        f"{_label_axis(chart, plan)}{_value_axis(chart, plan)}</c:plotArea>{_legend(plan)}"
        '<c:plotVisOnly val="0"/><c:dispBlanksAs val="gap"/></c:chart>'
        f"<c:spPr>{_fill(style.WHITE)}{_line(style.RULE)}</c:spPr></c:chartSpace>"
    )


def _series(plan: Plan, index: int, sheet: str) -> str:
    trace = plan.traces[index]
    name = f"<c:tx>{_reference(trace.name, sheet)}</c:tx>"
    data = (
        f"<c:cat>{_reference(plan.labels, sheet)}</c:cat>"
        f"<c:val>{_reference(trace.points, sheet)}</c:val>"
    )
    if trace.style == "bars":
        body = f'<c:spPr>{_fill(COLOURS["bars"])}</c:spPr><c:invertIfNegative val="0"/>{data}'
    else:
        body = f'{_stroke(trace, plan)}{_whiskers(trace, plan, sheet)}{data}<c:smooth val="0"/>'
    return f'<c:ser><c:idx val="{index}"/><c:order val="{index}"/>{name}{body}</c:ser>'


def _stroke(trace: Trace, plan: Plan) -> str:
    """In a crowd, dots run together into a line and the ends of ranges into a band."""
    colour, width = COLOURS[trace.style], _LINE_WIDTHS.get(trace.style)
    marker = '<c:symbol val="none"/>'
    if plan.is_crowded:
        width = width or (2.25 if trace.style == "dots" else 0.75)
    elif trace.style != "faint line":
        marker = (
            f'<c:symbol val="{"dash" if trace.style == "range" else "circle"}"/><c:size val="7"/>'
            f"<c:spPr>{_fill(colour)}{_line(colour)}</c:spPr>"
        )
    line = _line(colour, width) if width else _NO_LINE
    return f"<c:spPr>{line}</c:spPr><c:marker>{marker}</c:marker>"


def _whiskers(trace: Trace, plan: Plan, sheet: str) -> str:
    """From each low end upwards. Excel's high-low lines would stretch to a dot outside a range."""
    low = next((other for other in plan.traces if other.style == "range"), None)
    if plan.is_crowded or not plan.widths or trace is not low:
        return ""
    return (
        '<c:errBars><c:errDir val="y"/><c:errBarType val="plus"/><c:errValType val="cust"/>'
        f'<c:noEndCap val="1"/><c:plus>{_reference(plan.widths, sheet)}</c:plus>'
        f"<c:spPr>{_line(COLOURS['range'], 1.5)}</c:spPr></c:errBars>"
    )


def _reference(span: Span, sheet: str) -> str:
    corners = dict.fromkeys((span.first, span.last))
    cells = ":".join(f"${column_letters(column - 1)}${row}" for row, column in corners)
    formula, points = f"<c:f>{sheet}!{cells}</c:f>", _points(span.values)
    if any(isinstance(value, str) for value in span.values):
        return f"<c:strRef>{formula}<c:strCache>{points}</c:strCache></c:strRef>"
    cache = f"<c:numCache><c:formatCode>General</c:formatCode>{points}</c:numCache>"
    return f"<c:numRef>{formula}{cache}</c:numRef>"


def _points(values: Sequence[Value]) -> str:
    return f'<c:ptCount val="{len(values)}"/>' + "".join(
        f'<c:pt idx="{index}"><c:v>{escaped(str(value))}</c:v></c:pt>'
        for index, value in enumerate(values)
        if value is not None
    )


def _label_axis(chart: Chart, plan: Plan) -> str:
    labels = plan.labels.values
    skip = -(-len(labels) // 10) if plan.is_crowded else 1
    shown = [len(str(label)) + 2 for label in labels[::skip]]
    slant = -45 if plan.is_crowded or max(shown) * len(shown) > _LEVEL_CHARACTERS else 0
    return (
        '<c:catAx><c:axId val="1"/><c:scaling><c:orientation val="minMax"/></c:scaling>'
        f'<c:delete val="0"/><c:axPos val="b"/>{_title(chart.x_title)}'
        '<c:numFmt formatCode="General" sourceLinked="0"/><c:majorTickMark val="none"/>'
        '<c:minorTickMark val="none"/><c:tickLblPos val="low"/>'
        f"<c:spPr>{_line(style.RULE)}</c:spPr>{_text_look(8 if slant else 9, slant)}"
        '<c:crossAx val="2"/><c:crosses val="min"/><c:auto val="0"/>'
        f'<c:tickLblSkip val="{skip}"/><c:noMultiLvlLbl val="1"/></c:catAx>'
    )


def _value_axis(chart: Chart, plan: Plan) -> str:
    limits = '<c:min val="0"/>' if plan.has_bars else ""
    if chart.y_limits:
        limits = f'<c:max val="{chart.y_limits[1]}"/><c:min val="{chart.y_limits[0]}"/>'
    return (
        f'<c:valAx><c:axId val="2"/><c:scaling><c:orientation val="minMax"/>{limits}</c:scaling>'
        '<c:delete val="0"/><c:axPos val="l"/>'
        f"<c:majorGridlines><c:spPr>{_line(style.SHADE)}</c:spPr></c:majorGridlines>"
        f'{_title(chart.y_title, degrees=-90)}<c:numFmt formatCode="General" sourceLinked="0"/>'
        '<c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="nextTo"/>'
        f'<c:spPr>{_NO_LINE}</c:spPr>{_text_look(9)}<c:crossAx val="1"/>'
        '<c:crosses val="autoZero"/><c:crossBetween val="between"/></c:valAx>'
    )


def _legend(plan: Plan) -> str:
    hidden = "".join(
        f'<c:legendEntry><c:idx val="{index}"/><c:delete val="1"/></c:legendEntry>'
        for index, trace in enumerate(plan.traces)
        if trace.style == "faint line"
    )
    return f'<c:legend><c:legendPos val="t"/>{hidden}<c:overlay val="0"/>{_text_look(9)}</c:legend>'


def _title(text: str, size: int = 9, colour: str = style.MUTED, degrees: int = 0) -> str:
    return text and (
        f"<c:title><c:tx><c:rich>{_body(degrees)}<a:p><a:r>{_font('rPr', size, colour)}"
        f'<a:t>{escaped(text)}</a:t></a:r></a:p></c:rich></c:tx><c:overlay val="0"/></c:title>'
    )


def _text_look(size: int, degrees: int = 0) -> str:
    font = _font("defRPr", size, style.INK)
    return f"<c:txPr>{_body(degrees)}<a:p><a:pPr>{font}</a:pPr></a:p></c:txPr>"


def _body(degrees: int) -> str:
    """Told to keep labels level, LibreOffice prints them all, on top of each other."""
    turned = f' rot="{60_000 * degrees}" vert="horz"' if degrees else ""
    return f"<a:bodyPr{turned}/><a:lstStyle/>"


def _font(tag: str, size: int, colour: str) -> str:
    face = f'<a:latin typeface="{style.FONT}"/>'
    return f'<a:{tag} sz="{100 * size}" b="0">{_fill(colour)}{face}</a:{tag}>'


def _fill(colour: str) -> str:
    return f'<a:solidFill><a:srgbClr val="{colour}"/></a:solidFill>'


def _line(colour: str, points: float = 0.75) -> str:
    return f'<a:ln w="{round(points * EMU_PER_POINT)}">{_fill(colour)}<a:round/></a:ln>'
