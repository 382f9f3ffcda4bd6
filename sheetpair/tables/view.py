"""Which section and round a table is asked for, and a section's titled table."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sheetpair.model.cells import Value
from sheetpair.model.event import Event, Section, SectionChoice
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.messages import invalid
from sheetpair.model.parsing import read_whole
from sheetpair.tables.table import Column, Table

Filled = tuple[Column, Sequence[Value]]
"""A column with its cells."""


class View(NamedTuple):
    """Which part of an event to show."""

    section: SectionChoice = None
    round: int | Literal["all"] | None = None

    def sections(self, event: Event) -> list[Section]:
        """As they stood after the chosen round."""
        return [self._at_round(section) for section in event.chosen_sections(self.section)]

    def divisions(self, event: Event) -> list[Section]:
        chosen = event.chosen_sections(self.section)
        return [self._at_round(division) for section in chosen for division in section.divisions]

    def has_round(self, section: Section, number: int) -> bool:
        """Whether this round is asked for. With none named, that is the one being played."""
        return (section.current_round if self.round is None else self.round) in ("all", number)

    def _at_round(self, section: Section) -> Section:
        return section.after_round(self.round) if isinstance(self.round, int) else section


def view_of(section: SectionChoice, number: int | str | None) -> View:
    """From a round as a user gives it."""
    if number is None:
        return View(section)
    if str(number).lower() == "all":
        return View(section, "all")
    try:
        return View(section, read_whole(str(number), 0, MAX_ROUNDS))
    except ValueError:
        raise invalid(f"'{number}' is not a round. Give its number, or all.") from None


def titled(section: Section, what: str) -> str:
    """`Open: standings`, or `Standings` in an event with no sections."""
    return f"{section.title}: {what}" if section.title else what[0].upper() + what[1:]


def table_of(section: Section, what: str, filled: Sequence[Filled]) -> Table:
    rows = list(zip(*(cells for _, cells in filled), strict=True))
    return Table(titled(section, what), [column for column, _ in filled], rows, section.name)
