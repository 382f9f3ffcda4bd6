"""Cell styles for a live workbook, as the text that the add-in's Format service reads.

A style is a line: its fields between bars, the last being the ranges that have it. One call then
formats a whole sheet.
"""

from collections.abc import Iterable, Mapping, Sequence

from sheetpair.xlsx.edits import Area
from sheetpair.xlsx.style import Style

_ALIGNMENTS = {"": 1, "left": -4131, "center": -4108, "right": -4152}


def numbers(values: Iterable[int]) -> str:
    return " ".join(map(str, values))


def formats(areas: Mapping[Style, Sequence[Area]]) -> str:
    return "\n".join(_line(look, places) for look, places in areas.items())


def _line(look: Style, areas: Sequence[Area]) -> str:
    colours = (look.colour, look.fill, look.line_below, look.line_right)
    fields = [
        look.size,
        int(look.bold),
        *(int.from_bytes(bytes.fromhex(rgb), "little") if rgb else "" for rgb in colours),
        _ALIGNMENTS[look.align],
        int(look.wrapped),
        look.number_format,
        " ".join(map(str, areas)),
    ]
    return "|".join(map(str, fields))
