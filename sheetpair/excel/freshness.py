"""The formula by which a computed sheet notices, without macros, that results were typed."""

from functools import cache

from sheetpair.excel.sheet import InputSheet
from sheetpair.formats.addresses import column_letters
from sheetpair.formats.tabular import Cell, cell_text

STALE = "Results have been typed since this sheet was filled. Click {button}."
_FIRST_CHARACTERS = " 10½WB"
_SPARE_ROWS = 500


def freshness_formula(rounds: InputSheet) -> str:
    """Sums a code of each result, weighted by player and round, so sorting changes nothing.

    The formula has a `{button}` to fill in.
    """
    whites, numbers, results = map(rounds.as_written, ("White ID", "Round", "Result"))
    expected = sum(
        _number(whites.get(row)) * _number(numbers.get(row)) * _code(results.get(row, ""))
        for row in whites
    )
    last = max(whites, default=rounds.header_row) + _SPARE_ROWS
    sheet = "'" + rounds.name.replace("'", "''") + "'"

    def cells(heading: str) -> str:
        # From the heading down, so that deleting the first rows cannot break the reference.
        letters = column_letters(rounds.ensure_column(heading))
        return f"{sheet}!${letters}${rounds.header_row}:${letters}${last}"

    result = cells("Result")
    first = f'LEFT({result}&" ",1)'
    code = (
        f'FIND({first},"{_FIRST_CHARACTERS}"&{first})'
        f'+9*LEN(SUBSTITUTE(SUBSTITUTE({result},"1","111"),"0","00"))'
    )
    total = f"SUMPRODUCT({cells('White ID')},{cells('Round')},{code})"
    return f'IF(IFERROR({total},-1)={expected},"","{STALE}")'


def _number(cell: Cell) -> int:
    return int(cell) if isinstance(cell, int | float) else 0


@cache
def _code(cell: Cell) -> int:
    text = cell if isinstance(cell, str) else cell_text(cell)
    first = (text + " ")[0]
    stretched = text.replace("1", "111").replace("0", "00")
    return (_FIRST_CHARACTERS + first).index(first) + 1 + 9 * len(stretched)
