"""What a line of headings heads: a crosstable of players or of teams, or a list of players."""

from collections.abc import Sequence

from sheetpair.formats.crosstable.headings import Headings, read_headings
from sheetpair.model.text import fold_heading, unaccented

_TEAM_WORDS = ("team", "mannschaft", "equipo", "equipe", "equipa", "squadra", "druzyna", "komanda")


def crosstable_headings(cells: Sequence[str]) -> Headings | None:
    """In a table of teams, their column serves as the names."""
    if (column := team_column(cells)) is not None:
        cells = [*cells[:column], "Name", *cells[column + 1 :]]
    return read_headings(cells)


def team_column(cells: Sequence[str]) -> int | None:
    """The column of the teams, where there is none of players."""
    keys = (fold_heading(unaccented(cell)) for cell in cells)
    column = next((column for column, key in enumerate(keys) if key in _TEAM_WORDS), None)
    return None if column is None or _name_column(cells) is not None else column


def list_headings(cells: Sequence[str]) -> Headings | None:
    """Of a list with one player a line. Pairings have two."""
    column, fields = _name_column(cells), _fields(cells)
    if column is None or len(fields) < 2 or cells.count(cells[column]) > 1:
        return None
    return Headings(fields, [], [c for c in range(len(cells)) if c not in fields.values()])


def _name_column(cells: Sequence[str]) -> int | None:
    fields = _fields(cells)
    return fields.get("name", fields.get("last"))


def _fields(cells: Sequence[str]) -> dict[str, int]:
    """Headings are only read beside rounds, so these stand in for any that the line has."""
    found = read_headings([*("" if cell[:1].isdigit() else cell for cell in cells), "R1", "R2"])
    return found.fields if found else {}
