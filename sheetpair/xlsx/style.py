"""How cells look, for the template and both backends."""

from functools import cache
from typing import NamedTuple

from sheetpair.tables.table import Look

INK, MUTED, ALERT, RULE, SHADE = "1F2937", "6B7280", "B42318", "D5D9E0", "E5E7EB"
INPUT, INPUT_TINT, COMPUTED, WHITE = "1F6F43", "FFFBE6", "1F3A5F", "FFFFFF"
FONT = "Calibri"
FOOTER = "&L&A&RPage &P of &N"
TEXT_FORMAT = "@"


class Style(NamedTuple):
    size: int = 11
    bold: bool = False
    colour: str = INK
    fill: str = ""
    align: str = ""
    wrapped: bool = False
    line_below: str = ""
    line_right: str = ""
    number_format: str = ""


TITLE = Style(16, True, COMPUTED)
HEADING = Style(13, True, COMPUTED)
NOTE = Style(10, colour=MUTED)
WARNING = Style(bold=True, colour=ALERT)
HEADER = Style(bold=True, colour=WHITE, fill=COMPUTED)
INPUT_HEADER = HEADER._replace(fill=INPUT)
TOPIC = Style(bold=True, colour=INPUT, fill=SHADE)
TEXT = Style(number_format=TEXT_FORMAT)


def alignment(look: Look) -> str:
    return "center" if Look.CENTRE in look else "right" if Look.RIGHT in look else "left"


@cache
def body_style(look: Look, number_format: str, *, ruled: bool, size: int = 11) -> Style:
    return Style(
        size=size,
        bold=bool(look & (Look.BOLD | Look.ALERT)),
        colour=ALERT if Look.ALERT in look else MUTED if Look.MUTED in look else INK,
        fill=SHADE if Look.SHADED in look else "",
        align=alignment(look),
        wrapped=Look.WRAPPED in look,
        line_below=INK if Look.LINE_BELOW in look else RULE if ruled else "",
        line_right=INK if Look.LINE_RIGHT in look else "",
        number_format=number_format,
    )
