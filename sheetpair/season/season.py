"""What a batch found, and where its pages go."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sheetpair.model.text import join_words
from sheetpair.season.digest import Digest
from sheetpair.season.people import DoubtfulMatch, Person
from sheetpair.season.work import FileResult

PAGE, WORKBOOK, REPORTS, PLAYER_PAGES = "season.html", "season.xlsx", "events", "players"
PLAYERS_CSV = "players.csv"


class SeasonReport(NamedTuple):
    folder: str
    findings: int
    problem: str
    pairings_unchecked: bool


class Season(NamedTuple):
    title: str
    events: Sequence[Digest]
    people: Sequence[Person]
    doubts: Sequence[DoubtfulMatch]
    results: Sequence[FileResult]
    reports: Mapping[str, SeasonReport]
    """By file."""

    @property
    def incomplete(self) -> str:
        """A sentence for wherever totals stand, or blank if every event could be read."""
        failed = [r.file for r in self.results if r.is_lost]
        named = join_words(failed, most=3)
        return f"The totals are incomplete: {named} could not be read." if failed else ""
