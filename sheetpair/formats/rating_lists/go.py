"""The lists of the European Go Federation and of the American Go Association."""

import re

from sheetpair.actions.lookup import Speed
from sheetpair.formats.dates import month_first
from sheetpair.formats.rating_lists.layout import ListLayout, after_fields, listed_player
from sheetpair.model.records import Player

AGA = "AGA"
_EGF_LINE = re.compile(
    r"(?m)^ *(?P<pin>\d{8}) +(?P<surname>\S+) +(?P<given>\S.*?) +(?P<country>[A-Z]{2}) +"
    r"(?:(?P<club>\S+) +)?(?P<rank>\d\d?[kdp]) +(?:--|\d\d?[kdp]) +(?P<rating>-?\d+)\b"
)
_EGF_DATE = re.compile(r"(?m)^[^\n\d]*[(\[]([^()\[\]\n]*\b20\d\d\b[^()\[\]\n]*)[)\]]")
_LOWEST_EGF_NUMBER = 100
_AGA_LINE = re.compile(
    r"(?m)^([^\t\n]+)\t(\d+)\t[A-Za-z]*\t(-?[\d.]*)\t(\d\d?/\d\d?/\d{4}|)\t([^\t\n]*)\t([^\t\n]*)\t"
    r"[\d.]*\t[\d/]*\r?$"
)


def egf_layout(head: str) -> ListLayout | None:
    if not _EGF_LINE.search(head):
        return None
    dated = _EGF_DATE.search(head)
    day = (month_first(dated[1]) or dated[1].strip()) if dated else ""
    return ListLayout("EGF", _egf_player, {"National ID": " *+"}, r" *+\d{8} ++", dated=day)


def _egf_player(record: str, _speed: Speed) -> Player | None:
    line = _EGF_LINE.search(record)
    if not line:
        return None
    # A number below 100 would be taken for an AGA rating, so the declared rank stands for it.
    is_rated = int(line["rating"]) >= _LOWEST_EGF_NUMBER
    cells = {
        "National ID": line["pin"],
        "Rating": line["rating" if is_rated else "rank"],
        "Federation": line["country"],
        "Team": line["club"] or "",
    }
    return listed_player(f"{line['surname']}, {line['given']}".replace("_", " "), cells)


def aga_layout(head: str) -> ListLayout | None:
    """It has no headings, so most lines must fit."""
    if 2 * len(_AGA_LINE.findall(head)) <= len(head.strip().splitlines()):
        return None
    return ListLayout(AGA, _aga_player, {"National ID": after_fields(1, "\t")}, "")


def _aga_player(record: str, _speed: Speed) -> Player | None:
    line = _AGA_LINE.search(record)
    if not line:
        return None
    name, number, rating, expires, chapter, state = line.groups()
    cells = {
        "National ID": number,
        "Rating": f"{float(rating):+.2f}" if re.fullmatch(r"-?\d+(\.\d*)?", rating) else "",
        "Expires": month_first(expires),
        "Team": "" if chapter.lower() == "none" else chapter,
        "State": state.strip("-"),
    }
    return listed_player(name, cells)
