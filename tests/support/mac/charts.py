"""Charts, which pyOpenVBA's model lacks. These draw nothing, and record what they are told."""

from tests.support.mac.appscript import NO_SUCH_OBJECT, CommandError, k

_AXES = {k.category_axis: 1, k.value_axis: 2}


class Part:
    """A chart or a part of one. Its properties and parts are named as in Excel's dictionary."""

    def __init__(self, *properties, **parts):
        self.values, self.parts = dict.fromkeys(properties, k.missing_value), parts

    def step(self, name):
        if name not in self.parts:
            raise CommandError(NO_SUCH_OBJECT, name)
        return self.parts[name]

    def put(self, name, value):
        if name not in self.values:
            raise CommandError(NO_SUCH_OBJECT, name)
        self.values[name] = value


def _series():
    marks = ("marker_style", "marker_size", "marker_foreground_color", "marker_background_color")
    paints = {name: Part("visible", "fore_color") for name in ("line_format", "fill_format")}
    return Part("chart_type", "xvalues", *marks, chart_format=Part(**paints))


def _axis():
    scales = (f"{end}_scale{auto}" for end in ("minimum", "maximum") for auto in ("", "_is_auto"))
    return Part("has_title", "crosses", *scales, axis_title=Part("axis_title_text"))


def chart_object(name, properties):
    chart = Part(
        *("chart_type", "chart_style", "has_title", "has_legend", "source"),
        chart_title=Part("chart_title_text"),
        series_collection=[],
        axes=[_axis(), _axis()],
    )
    frame = Part(chart=chart)
    frame.values = {"name": name} | {key.AS_name: value for key, value in properties.items()}
    return frame


def set_source(chart, cells, plot_by):
    """The first cell of each row or column names its series."""
    lines = cells.vba_get("Rows" if plot_by == k.by_rows else "Columns").vba_get("Count")
    chart.put("source", cells.vba_get("Address"))
    chart.parts["series_collection"] = [_series() for _ in range(lines)]


def axis_id(axis_type):
    return _AXES[axis_type]
