"""Which tie-breaks an EGF table's unnamed columns hold."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from sheetpair.engine.tiebreaks.catalogue import read_list
from sheetpair.engine.tiebreaks.field import Field, players_field
from sheetpair.engine.tiebreaks.rule import ListedTieBreak
from sheetpair.formats.go.egf_lines import EgfLine
from sheetpair.model.event import Section
from sheetpair.model.points import POINT

_USUAL = "SOS, SOSOS, SODOS, SOS/C1, SOS/C2, PS, WIN"
"""The commoner first, as the first of several that fit is taken."""
_MOST_COLUMNS = 6


def tie_breaks_of(section: Section, lines: Sequence[EgfLine], score_column: int) -> list[str]:
    """Those that give most of a column's figures, up to the first column that none does."""
    field, ids = players_field(section, section.cards), [p.id for p in section.event.players]
    codes: list[str] = []
    for figures in _deciding_columns(lines, score_column):
        matches = {
            entry.code: sum(
                _figure(entry, field, w) == f for w, f in zip(ids, figures, strict=True)
            )
            for entry in read_list(_USUAL).entries
            if entry.code not in codes
        }
        best = max(matches, key=matches.__getitem__)
        if 2 * matches[best] <= len(lines):
            break
        codes.append(best)
    return codes


def _figure(entry: ListedTieBreak, field: Field, who: int) -> float:
    return float((entry.figure(field, who).value or 0) * POINT / entry.tie_break.scale)


def _deciding_columns(lines: Sequence[EgfLine], score_column: int) -> Iterator[list[int]]:
    """A column that rises between level lines is only shown, as the wins often are."""
    rows = (line.scores[score_column:][:_MOST_COLUMNS] for line in lines)
    scores, *columns = ([figure or 0 for figure in column] for column in zip(*rows, strict=False))
    level = [row for row, (upper, lower) in enumerate(pairwise(scores)) if upper == lower]
    for figures in filter(any, columns):
        if sum(figures[row] < figures[row + 1] for row in level) <= len(level) // 10:
            level = [row for row in level if figures[row] == figures[row + 1]]
            yield figures
