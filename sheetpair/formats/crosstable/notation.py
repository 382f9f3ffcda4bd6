"""The ways in which crosstables write one result."""

import re
from collections.abc import Iterable

from sheetpair.formats.scorecards import LONE_FORFEIT, NO_MARK, Mark
from sheetpair.model.records import Colour

_TIDY = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys(" ()[]_", ""))
_COLOUR = "[wbsnzcčpбч]"
_OPPONENT = r"(?P<opponent>[0-9]{1,5})"
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_OPPONENT}(?P<colour>{_COLOUR})(?P<result>[10][kf]?|[-+=½*?]?|[wdl])",  # 105b½
        rf"(?P<result>[wdlxfznrs])-?{_OPPONENT}(?P<colour>[wb]?)",  # W 39, W12, W12 (b)
        rf"{_OPPONENT}?[:·](?P<result>[-+=½10wdl]?)(?P<colour>)",  # 27:W
        rf"(?P<result>[-+=½])(?P<colour>{_COLOUR}){_OPPONENT}",  # +W12
        rf"(?P<result>[-+=½<>]){_OPPONENT}(?P<colour>{_COLOUR})",  # + 12B
    )
]
_SIGNED_FORFEIT = re.compile(rf"(?P<result>[-+=])(?P<letter>[fn]){_OPPONENT}")
"""Vega's `+F12`, which has no colour; in its earlier versions `+N12`."""
_SIGNED = re.compile(rf"(?P<result>[-+=]){_OPPONENT}(?P<colour>)")
_SIGNS = {"+": "1", "-": "0"}
_CODES = {
    typed: code
    for code, spellings in {
        "1": "1 w n",
        "=": "= ½ d z r",
        "0": "0 l s",
        "+": "+ x > 1k 1f",
        "-": "- f < 0k 0f",
    }.items()
    for typed in spellings.split()
}
_UNOPPOSED = {
    typed: code
    for code, spellings in {
        "1": "1 b w bye +bye +pab bye1 1bye pab exe exempt spielfrei",
        "F": "fullbye fpb +fpb",
        "H": "½ = h d half halfbye =bye ½bye bye½ hpb =hpb",
        "Z": "0 u z l zerobye 0bye bye0 zpb unp unpl np wd absent notpaired rest",
        "+": "x + 1f forfeit+",
        LONE_FORFEIT: "f 0f forfeit",
    }.items()
    for typed in spellings.split()
}
_GRID_CELL = re.compile(r"(?:[wb](?=[10=½+-]))?([10][kf]?|[-+=½wdl])")
_DIAGONAL = re.compile(r"[*x×#■□▪●/\\.·-]*")


def tidied(cell: str) -> str:
    """In lower case, without spaces or brackets, and with every half written ½."""
    text = re.sub(r"1/2|(?<![0-9])0?[.,]50?(?![0-9])", "½", cell.lower())
    return re.sub(r"(?<=[0-9])[.,]00?(?![0-9])", "", text).translate(_TIDY)


class Notation:
    """How one table writes its results. Some signs mean different things in different tables."""

    def __init__(self, cells: Iterable[str]) -> None:
        texts = set(map(tidied, cells))
        letters = {found["colour"] for text in texts if (found := _match(text))}
        # Where Black is noir, negras, czarne or pretas, b stands for White.
        b_is_white = "w" not in letters and not letters.isdisjoint("ncčp")
        self._colours = {
            "": Colour.NONE,
            "w": Colour.WHITE,
            "б": Colour.WHITE,
            "b": Colour.WHITE if b_is_white else Colour.BLACK,
        }
        self._no_colour = "fn" if "w" in letters else "f"
        # Beside +12, -1 is a loss to number 1. Otherwise it is chess-results.com's bye.
        self._signed = any(text[0] != "-" for text in texts if _SIGNED.fullmatch(text))

    def mark(self, cell: str) -> Mark | None:
        """None for what is no result."""
        text = tidied(cell)
        if not text.strip("-:.*"):
            return (0, "", "Z") if len(text) > 1 and "-" in text else NO_MARK
        if (forfeit := _SIGNED_FORFEIT.fullmatch(text)) and forfeit["letter"] in self._no_colour:
            return int(forfeit["opponent"]), Colour.NONE, forfeit["result"]
        if found := _match(text) or (self._signed and _SIGNED.fullmatch(text)):
            sign = found["result"]
            code = _SIGNS.get(sign) if found.start("result") == 0 else None
            code = code or _CODES.get(sign, "")
            if opponent := int(found["opponent"] or 0):
                return opponent, self._colours.get(found["colour"], Colour.BLACK), code
            text = sign.strip("-") or "0"
            text = "1" if text == "+" else text
        # SheetPair's own tables give a bye's points, and ? for an opponent in another section.
        text = re.sub(r"^bye[1-9][0-9.½]*$", "bye", re.sub(r"^\?[wb·]", "", text))
        code = _UNOPPOSED.get(text.strip("-")) or _UNOPPOSED.get(text.strip("-").rstrip("0"))
        return (0, "", code) if code else None


def _match(text: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)


def is_diagonal(cell: str) -> bool:
    return bool(_DIAGONAL.fullmatch(tidied(cell)))


def grid_codes(cell: str) -> list[str] | None:
    """The results against one opponent, as in `1` or `½ 0`. None for anything else."""
    text = re.sub("[/,;.*]", "", tidied(cell)) if not re.search(r"[1-9][.,]5", cell) else cell
    if named := re.fullmatch("([wdlxf])[0-9]*", text):
        return [_CODES[named[1]]]
    if _GRID_CELL.sub("", text):
        return None
    return [_CODES[found] for found in _GRID_CELL.findall(text)]
