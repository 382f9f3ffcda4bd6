"""The players of a crosstable: names, ratings, titles and IDs."""

import re
from contextlib import suppress

from sheetpair.formats.crosstable.blocks import TableBlock, TableRow
from sheetpair.formats.crosstable.headings import PRINTED_TITLES
from sheetpair.formats.imported import Remarks
from sheetpair.formats.scorecards import SEX_LETTERS
from sheetpair.model.limits import MAX_NAME_LENGTH
from sheetpair.model.messages import invalid
from sheetpair.model.records import Player, Status
from sheetpair.model.strength import read_rating, strength_of

_SAMPLE_ROWS = 50
_GO_RANK = re.compile("[0-9]{1,2} ?(?:[kdp]|kyu|dan)", re.IGNORECASE)
_TITLE_FIRST = re.compile(rf"({'|'.join(sorted(PRINTED_TITLES))}) +(?=\S+[ ,]+\S)")
_LEADER = re.compile(r"(?: \([0-9]+\))? ?\.{3,}$")
"""WinTD fills the column with dots, after the pairing number."""
_WITHDRAWN = re.compile(r" *\(W\)$")
"""Vega's mark."""


def is_of_go(block: TableBlock) -> bool:
    return "Game: Go" in block.banner or any(_has_go_ranks(block, f) for f in ("rating", "rank"))


def _has_go_ranks(block: TableBlock, field: str) -> bool:
    cells = [row.cell(block.headings.fields.get(field)) for row in block.rows[:_SAMPLE_ROWS]]
    return 2 * sum(bool(_GO_RANK.fullmatch(cell)) for cell in cells) > len(cells)


class PlayerColumns:
    def __init__(self, block: TableBlock, remarks: Remarks) -> None:
        self.block, self.remarks = block, remarks
        self.fields = dict(block.headings.fields)
        unknown = block.headings.unknown
        for column in unknown:
            if any(row.cell(column) in PRINTED_TITLES for row in block.rows):
                self.fields.setdefault("title", column)
        self.is_go = is_of_go(block)
        if _has_go_ranks(block, "rank"):
            self.fields.setdefault("rating", self.fields["rank"])
        if not {"name", "last"} & self.fields.keys():
            # The heading of the names may be in any language.
            letters = {c: sum(map(str.isalpha, self._sample(c))) for c in unknown}
            if max(letters.values(), default=0) < 2 * len(block.rows[:_SAMPLE_ROWS]):
                raise invalid("This crosstable has no column of names. Add one, headed Name.")
            self.fields["name"] = max(letters, key=letters.__getitem__)

    def _sample(self, column: int) -> str:
        return "".join(row.cell(column) for row in self.block.rows[:_SAMPLE_ROWS])

    def player(self, row: TableRow, number: int) -> Player:
        cell = {name: row.cell(column) for name, column in self.fields.items()}.get
        parts = (cell("last") or cell("name"), cell("first"))
        name = _LEADER.sub("", ", ".join(filter(None, parts)))
        name, withdrawn = _WITHDRAWN.subn("", name)
        title = _TITLE_FIRST.match(name)
        if not name:
            self.remarks.repair_often("A player with no name is named by number", row.address)
        member_id, rating, state = self._second_line(row)
        ratings = [cell(field, "") for field in ("rating", "fide_rating", "national_rating")]
        fide_rating = self._rating(ratings[1], row)
        # Beside a starting rank, a plain ID is the event's own.
        own_id = "" if "sno" in self.fields or cell("id") == str(number) else cell("id", "")
        return Player(
            number,
            name[title.end() if title else 0 :][:MAX_NAME_LENGTH] or f"Player {number}",
            number,
            rating=next(filter(None, (self._rating(text, row) for text in (*ratings, rating))), ""),
            fide_rating=int(fide_rating) if fide_rating.isdecimal() else 0,
            status=Status.WITHDRAWN if withdrawn else Status.PLAYING,
            team=cell("team", ""),
            title=title[1] if title else cell("title", "").upper().strip("-"),
            federation=cell("federation") or state,
            fide_id=_identifier(cell("fide_id", "")),
            national_id=_identifier(cell("national_id") or member_id or own_id),
            nwsrs_id=cell("nwsrs_id", ""),
            sex=SEX_LETTERS.get(cell("sex", "")[:1].lower(), ""),
        )

    def _second_line(self, row: TableRow) -> tuple[str, str, str]:
        """The ID, rating and state in `ON | 15445895 / R: 1794 ->1817` or `1794 15445895`."""
        if not row.below:
            return "", "", ""
        text = " ".join(self.block.headings.beside_results(row.below))
        member_id = re.search(r"\b[0-9]{8}\b", text)
        rating = re.search(r"\b[0-9]{3,4}(?![0-9])", text.partition("->")[0])
        state = re.fullmatch("[A-Z]{2}", row.under(0))
        return (
            member_id[0] if member_id else "",
            rating[0] if rating else "",
            state[0] if state else "",
        )

    def _rating(self, text: str, row: TableRow) -> str:
        if text == "nnnn":  # WinTD's unrated
            return ""
        with suppress(ValueError):
            rating = read_rating(re.split("-+>|→", text)[0])
            if self.is_go or not strength_of(rating, go=True).label:
                return rating
        self.remarks.repair(f"'{text[:40]}' is no rating, and is left out.", row.address)
        return ""


def _identifier(text: str) -> str:
    return text if text.strip("0-") else ""
