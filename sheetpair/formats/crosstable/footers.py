"""Lines of figures under a table, known by their arithmetic whatever they are called."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheetpair.formats.crosstable.blocks import TableBlock, TableRow, shows_meeting
from sheetpair.formats.crosstable.results import score_in
from sheetpair.formats.imported import Remarks
from sheetpair.model.points import POINT

_MOST_FOOTERS = 5
_ROUNDING = {"total": POINT // 20} | dict.fromkeys(
    ("rating", "fide_rating", "national_rating"), POINT
)
"""By how much a printed average may be off."""


def without_footers(block: TableBlock, remarks: Remarks) -> TableBlock:
    """Of the last rows, which have no number and no opponent, a sum or an average is left out.

    Any other with nothing but figures may be a player who never came, so it stays and is named.
    """
    end = len(block.rows)
    while end > max(len(block.rows) - _MOST_FOOTERS, 0) and _may_be_footer(
        block, block.rows[end - 1]
    ):
        end -= 1
    players, kept = block.rows[:end], []
    for row in block.rows[end:]:
        label = next((cell for cell in row.cells if any(map(str.isalpha, cell))), "")[:40]
        is_blank = not any(_results(block, row))
        if any(_sums_up(block, players, row, is_blank)):
            text = f"'{label}' is read as a sum or an average of the rows above, and is left out."
            remarks.repair(text, row.address)
            continue
        kept.append(row)
        if is_blank:
            text = f"'{label}' has no number and no result. If it is no player, delete the line."
            remarks.repair(text, row.address)
    return replace(block, rows=players + kept)


def _results(block: TableBlock, row: TableRow) -> list[str]:
    return [row.joined(span) for span in block.headings.results]


def _may_be_footer(block: TableBlock, row: TableRow) -> bool:
    """A mark such as WD in place of a number is a player's, and so is a total of nought."""
    fields = block.headings.fields
    is_marked = row.cell(fields.get("rank")) or score_in(row.cell(fields.get("total"))) == 0
    return not (block.number(row) or is_marked or any(map(shows_meeting, _results(block, row))))


def _sums_up(
    block: TableBlock, players: Sequence[TableRow], row: TableRow, is_blank: bool
) -> Iterator[bool]:
    """For each of the row's figures. Many a player with results has an average score."""
    for name, rounding in _ROUNDING.items():
        column = block.headings.fields.get(name)
        above = [figure for each in players if (figure := score_in(each.cell(column)))]
        if above and (own := score_in(row.cell(column))):
            yield own == sum(above) > max(above)
            # The unrated count for some programs, and not for others.
            for count in (len(above), len(players)):
                yield is_blank and abs(own - sum(above) / count) <= rounding
