"""Any other table of members, read by its headings as a roster is."""

import csv

from sheetpair.actions.lookup import Speed
from sheetpair.formats.rating_lists.layout import ListLayout, after_fields
from sheetpair.formats.roster_columns import LEFT_OUT, OWN, find_header, headed_columns
from sheetpair.formats.roster_rows import RowReader
from sheetpair.formats.tabular import Listing
from sheetpair.model.cells import Line, cell_text, column_letters
from sheetpair.model.headings import FIRST_NAME, LAST_NAME, SOME_ID, SURNAME_FIRST, meaning_of
from sheetpair.model.member_ids import ID_COLUMNS
from sheetpair.model.names import with_surname
from sheetpair.model.records import Player

_SPEED_WORDS = {Speed.RAPID: ("rapid", "quick"), Speed.BLITZ: ("blitz",)}


class MemberTable:
    def __init__(self, listing: Listing, header: Line, usual_id: str) -> None:
        """`usual_id` is the column of ours that a bare ID is taken for."""
        self.rows = [line for line in listing.lines if line.number > header.number]
        self._delimiter = listing.delimiter or ","
        titles = [cell_text(cell) for cell in header.cells]
        columns = headed_columns(header, self.rows)
        named = {c.use for c in columns if meaning_of(c.heading).ours != SOME_ID}
        bare = [c.position for c in columns if meaning_of(c.heading).ours == SOME_ID][:1]
        is_fide = "FIDE rating" in named and "Rating" not in named
        usual_id = "FIDE ID" if is_fide else usual_id
        chosen = {_letter(at): usual_id for at in bare if usual_id not in named}

        def reader(more: dict[str, str]) -> RowReader:
            found = headed_columns(header, self.rows, chosen | more)
            self._at = {column.use: column.position for column in found}
            kept = [c._replace(use=LEFT_OUT) if c.use == OWN else c for c in found]
            return RowReader(kept, self.rows)

        rating = "FIDE rating" if is_fide else "Rating"
        self._readers = {
            speed: reader({_letter(at): rating})
            for speed, words in _SPEED_WORDS.items()
            for at, title in reversed([*enumerate(titles)])
            if any(word in title.lower() for word in words)
        } | {Speed.STANDARD: reader({})}

    def player(self, row: Line, speed: Speed) -> Player:
        reader = self._readers.get(speed) or self._readers[Speed.STANDARD]
        name, surname = reader.name(row)
        player = Player(0, name, **reader.details(row)[0])
        return with_surname(player, surname) if surname else player

    def layout(self) -> ListLayout | None:
        """There is none without a column of IDs."""
        before = {use: after_fields(at, self._delimiter) for use, at in self._at.items()}
        ids = {column: before[column] for column in ID_COLUMNS if column in self._at}
        parts = [use for use in (LAST_NAME, "Name", SURNAME_FIRST, FIRST_NAME) if use in self._at]
        speeds = tuple(speed for speed in Speed if speed in self._readers)
        name = before[parts[0]] if parts else None
        found = ListLayout("", self._read, ids, name, speeds, has_whole_names=len(parts) < 2)
        return found if ids else None

    def _read(self, record: str, speed: Speed) -> Player | None:
        try:
            cells = next(csv.reader([record.strip("\r\n")], delimiter=self._delimiter))
        except csv.Error:
            return None
        return self.player(Line(0, cells), speed)


def member_table(listing: Listing, usual_id: str) -> MemberTable | None:
    header = find_header(listing.lines)
    table = MemberTable(listing, header, usual_id) if header else None
    return table if table and table.layout() else None


def _letter(position: int) -> str:
    return f"column {column_letters(position)}"
