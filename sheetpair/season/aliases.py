"""The alias file, in which a club says who is who."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from sheetpair.formats.tabular import file_lines
from sheetpair.model.cells import cell_text
from sheetpair.model.messages import Level, Message, SheetPairError
from sheetpair.model.text import fold_heading, fold_name
from sheetpair.season.names import Words, words_of

ALIAS_FILE = "aliases.csv"
_COLUMNS = {
    "name": ("name", "alias", "spelling", "from"),
    "same_as": ("sameas", "person", "player", "realname", "canonical", "to"),
    "file": ("file", "infile"),
    "id": ("id", "fideid", "nationalid"),
}
_FIELDS = {heading: field for field, headings in _COLUMNS.items() for heading in headings}


class Alias(NamedTuple):
    """Whoever is called `name`, in `file` if one is given, is `same_as` and has this `id`."""

    name: str = ""
    same_as: str = ""
    file: str = ""
    id: str = ""
    address: str = ""


class Aliases:
    def __init__(self, rows: Sequence[Alias] = ()) -> None:
        self.rows, self.used = rows, set[Alias]()
        self._by_name: dict[Words, list[Alias]] = defaultdict(list)
        for row in sorted(rows, key=lambda row: not row.file):
            self._by_name[words_of(row.name)].append(row)

    def find(self, name: str, file: str) -> Alias | None:
        """What holds for this name in this file, after following A to B and B to C."""
        found, seen = None, set()
        while (row := self._row(name, file)) and row not in seen:
            seen.add(row)
            name = row.same_as or row.name
            found = row._replace(same_as=name, id=found.id if found and found.id else row.id)
        self.used |= seen
        return found

    def _row(self, name: str, file: str) -> Alias | None:
        for row in self._by_name.get(words_of(name), ()):
            path = PurePosixPath(fold_name(file))
            if fold_name(row.file).replace("\\", "/") in ("", str(path), path.name, path.stem):
                return row
        return None


def read_aliases(path: Path, encoding: str | None = None) -> Aliases:
    """Columns Name, Same as, File and ID; in that order if there are no headings."""
    sheet = next(iter(file_lines(path, encoding)), [])
    lines = [(number, list(map(cell_text, cells))) for number, cells in sheet]
    fields: Sequence[str | None] = list(_COLUMNS)
    for index, (_, cells) in enumerate(lines):
        headings = [_FIELDS.get(fold_heading(cell)) for cell in cells]
        if fold_heading(" ".join(filter(None, cells))) in ("aliasname", "namealias"):
            headings = [
                "name" if fold_heading(c) == "alias" else "same_as" if c else None for c in cells
            ]
        if "name" in headings and len(set(filter(None, headings))) > 1:
            fields, lines = headings, lines[index + 1 :]
            break
    rows: dict[tuple[Words, str], Alias] = {}
    problems = []
    for number, cells in lines:
        given = {field: cell for field, cell in zip(fields, cells, strict=False) if field}
        row = Alias(**given, address=f"{path.name}, line {number}")
        if not any(cells) or row.name.startswith("#"):
            continue
        earlier = rows.setdefault((words_of(row.name), fold_name(row.file)), row)
        if problem := _problem(row, earlier, overlong=any(cells[len(fields) :])):
            problems.append(Message(Level.INVALID, problem, address=row.address))
    if problems:
        raise SheetPairError(*problems)
    return Aliases(list(rows.values()))


def _problem(row: Alias, earlier: Alias, *, overlong: bool) -> str:
    if overlong or (row.id and not any(map(str.isdigit, row.id))):
        return "The cells do not fit the columns. Put a name with a comma in quotation marks."
    if not row.name or not (row.same_as or row.id):
        return "Give a Name and, beside it, the name that it is the Same as or its ID."
    if (words_of(earlier.same_as), earlier.id) != (words_of(row.same_as), row.id):
        return f"'{row.name}' is somebody else in {earlier.address}. Keep one, or give each a File."
    return ""
