"""Charts, which pyOpenVBA's model lacks. These draw nothing, and record what they are told.

Each answers only members that Microsoft's type library gives its type, with values of the right
kind, and has a title only once `HasTitle` is set.
"""

from pyopenvba.interpreter._inventory import member_exists
from pyopenvba.interpreter._objects import VBACollection, VBAObject, member, method, setter
from pyopenvba.interpreter._values import error

_XL_ROWS, _XL_COLUMNS = 1, 2
_NUMBER = int | float


class _Part(VBAObject):
    """`settings` holds the properties that were set, and `parts` the objects that were reached."""

    vba_library = "excel"

    def __init__(self, type_name):
        self.vba_type_name, self.settings, self.parts = type_name, {}, {}

    def vba_get(self, name, args=(), named=None):
        if name in _PARTS.get(self.vba_type_name, ()):
            if name.endswith("Title") and not self.settings.get("HasTitle"):
                raise error(1004, "This object has no title.")
            return self.parts.setdefault(name, _part(_PARTS[self.vba_type_name][name]))
        return self.settings[name] if name in self.settings else super().vba_get(name, args, named)

    def vba_set(self, name, value, args=(), named=None, *, by_ref=False):
        kind = _PROPERTIES.get(self.vba_type_name, {}).get(name)
        if kind is None:
            super().vba_set(name, value, args, named)
        elif isinstance(value, kind):
            self.settings[name] = value
        else:
            raise error(13)


class _Fill(_Part):
    @method
    def Solid(self):
        self.settings["Solid"] = True


class _Chart(_Part):
    def __init__(self, type_name):
        super().__init__(type_name)
        self.series, self.axes = [], {kind: _Part("Axis") for kind in (1, 2)}

    @method
    def SetSourceData(self, Source, PlotBy):
        """A series for each row or column of the block."""
        lines = Source.vba_get({_XL_ROWS: "Rows", _XL_COLUMNS: "Columns"}[PlotBy])
        self.source = Source.vba_get("Address")
        self.series = [_Part("Series") for _ in range(lines.vba_get("Count"))]

    @method
    def SeriesCollection(self):
        return _SeriesCollection(self.series)

    @method
    def Axes(self, Type, AxisGroup):
        return self.axes[Type]

    @member
    def HasAxis(self, Index1, Index2):
        return Index1 in self.axes and Index2 == 1

    @setter("HasAxis")
    def _show_axis(self, Index1, Index2, shown):
        assert shown
        assert self.HasAxis(Index1, Index2)


class _SeriesCollection(VBACollection):
    vba_type_name, vba_library = "SeriesCollection", "excel"

    def __init__(self, series):
        self._series = series

    def vba_items(self):
        return self._series


class _ChartObject(_Part):
    def __init__(self, charts):
        super().__init__("ChartObject")
        self._charts = charts
        self.settings["Name"] = f"Chart {len(charts) + 1}"

    @method
    def Delete(self):
        self._charts.remove(self)


class ChartObjects(VBACollection):
    """The charts of one sheet."""

    vba_type_name, vba_library = "ChartObjects", "excel"

    def __init__(self):
        self.charts = []

    def vba_items(self):
        return list(self.charts)

    def vba_lookup(self, index, items):
        named = [chart for chart in items if chart.settings["Name"] == index]
        return named[0] if named else super().vba_lookup(index, items)

    @method
    def Add(self, Left, Top, Width, Height):
        if min(Left, Top) < 0 or min(Width, Height) <= 0:
            raise error(1004, "The specified dimension is not valid for the current chart type.")
        self.charts.append(_ChartObject(self.charts))
        return self.charts[-1]


def has_chart_member(type_name, name):
    return name in _PROPERTIES.get(type_name, {}) | _PARTS.get(type_name, {})


def _part(type_name):
    return {"Chart": _Chart, "FillFormat": _Fill}.get(type_name, _Part)(type_name)


_PARTS = {
    "ChartObject": {"Chart": "Chart"},
    "Chart": {"ChartTitle": "ChartTitle"},
    "Axis": {"AxisTitle": "AxisTitle"},
    "Series": {"Format": "ChartFormat"},
    "ChartFormat": {"Line": "LineFormat", "Fill": "FillFormat"},
    "LineFormat": {"ForeColor": "ColorFormat"},
    "FillFormat": {"ForeColor": "ColorFormat"},
}
_PROPERTIES = {
    "ChartObject": {"Name": str},
    "Chart": {"ChartType": int, "ChartStyle": int, "HasTitle": bool, "HasLegend": bool},
    "ChartTitle": {"Text": str},
    "AxisTitle": {"Text": str},
    "Axis": {
        "HasTitle": bool,
        "Crosses": int,
        "MinimumScale": _NUMBER,
        "MaximumScale": _NUMBER,
        "MinimumScaleIsAuto": bool,
        "MaximumScaleIsAuto": bool,
    },
    "Series": {
        "XValues": VBAObject,
        "ChartType": int,
        "MarkerStyle": int,
        "MarkerSize": int,
        "MarkerForegroundColor": int,
        "MarkerBackgroundColor": int,
    },
    "LineFormat": {"Visible": int},
    "FillFormat": {"Visible": int},
    "ColorFormat": {"RGB": int},
}
_NOT_IN_THE_INVENTORY = {"LineFormat", "FillFormat", "ColorFormat"}
"""pyOpenVBA's copy of the type library lacks these three."""

assert all(
    member_exists(type_name, name, "excel")
    for table in (_PARTS, _PROPERTIES)
    for type_name in table.keys() - _NOT_IN_THE_INVENTORY
    for name in table[type_name]
)
