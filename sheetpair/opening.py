"""Opening any event file or list for reading. Nothing here writes to it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from zipfile import is_zipfile

from sheetpair.actions.action import Action
from sheetpair.actions.as_paired import PastPairings
from sheetpair.actions.audit import audit, wrong_totals
from sheetpair.actions.checks import check_event
from sheetpair.actions.kinds import GENERAL, EventKind
from sheetpair.actions.merge import WorkbookCopy
from sheetpair.actions.overrides import overridden
from sheetpair.actions.problems import Problems, as_warning, fit_to_show
from sheetpair.engine.entrants import team_named
from sheetpair.excel import session
from sheetpair.excel.backend import WorkbookBackend
from sheetpair.excel.book import is_event_workbook
from sheetpair.excel.closed import ClosedWorkbook
from sheetpair.excel.sight import StoredSight
from sheetpair.files import is_workbook
from sheetpair.formats.tabular import SPREADSHEET_SUFFIXES, read_bytes
from sheetpair.journal.history import History
from sheetpair.model.event import Event, SectionChoice
from sheetpair.model.messages import Level, Message, SheetPairError
from sheetpair.model.records import PLAYERS, SETTINGS, Player
from sheetpair.model.settings import read_assignment

if TYPE_CHECKING:
    from sheetpair.formats.roster import Roster


class OpenedEvent(NamedTuple):
    """The fields of a format's `Imported`, then those that only a workbook has."""

    event: Event
    messages: Sequence[Message] = ()
    findings: Sequence[Message] = ()
    totals: Mapping[int, int] = {}
    date_is_inferred: bool = False
    locate: Callable[[Message], Message] = lambda message: message
    """Gives a message the address of its cell."""
    history: History = History()
    assignments: Sequence[str] = ()
    """The settings that are overridden for this reading."""
    kind: EventKind = GENERAL

    def fit_to_show(self, section: SectionChoice, *, can_force: bool = False) -> "OpenedEvent":
        """With only the sections that have no problem. Raises if there are none."""
        checks = check_event(self.event) if self.assignments else []
        bad = [m for m in checks if m.is_problem and m.place and m.place.sheet == SETTINGS]
        event, told = fit_to_show(self.event, [*self.messages, *bad], section, can_force=can_force)
        return self._replace(event=event, messages=told)

    def whole(self) -> "OpenedEvent":
        """Raises if a section has a problem, for a reader that must not leave one out."""
        if any(message.is_problem for message in self.messages):
            raise SheetPairError(*self.messages)
        return self

    def find_player(self, who: str | int, section: SectionChoice = None) -> Player:
        """A team's name stands for its first board.

        A failure comes with the problems, since the player's section may be left out.
        """
        try:
            if team := team_named(self.event.chosen_sections(section), str(who)):
                return team.members[0]
            return self.event.find_player(who, section)
        except SheetPairError as error:
            problems = [message for message in self.messages if message.is_problem]
            raise SheetPairError(*problems, *error.messages) from None

    def audit(self, section: SectionChoice = None) -> list[Message]:
        """What the audit finds. No section is judged while the whole event is blocked."""
        event = self.event
        if Problems(checks=self.messages).blocks_event:
            event = replace(event, blocked_sections=frozenset(event.chosen_names(None)))
        past = PastPairings(event, self.history, self.assignments)
        return list(map(self.locate, audit(event, section, self.totals, past)))

    def checked(self, section: SectionChoice = None) -> list[Message]:
        """What reading the file showed, then what else the audit finds."""
        chosen = {None, *self.event.chosen_names(section)}
        read = [m for m in (*self.messages, *self.findings) if m.section in chosen]
        said = {message.key for message in read}
        return read + [message for message in self.audit(section) if message.key not in said]

    def remarks(self, section: SectionChoice) -> list[Message]:
        """What to say in converting it. Findings are only warnings, as the file is what it is."""
        chosen = self.event.chosen_sections(section)
        findings = [*self.findings, *(m for s in chosen for m in wrong_totals(s, self.totals))]
        return [*self.messages, *(finding._replace(level=Level.WARNING) for finding in findings)]

    def export(
        self, format_name: str, target: Path, section: SectionChoice, force: bool
    ) -> list[Message]:
        """Write another program's file. The messages have the addresses of their cells."""
        from sheetpair.formats.export import export

        try:
            messages = export(self.event, format_name, target, section=section, force=force)
        except SheetPairError as error:
            raise SheetPairError(*map(self.locate, error.messages)) from None
        return list(map(self.locate, messages))


def open_event(
    path: Path,
    assignments: Sequence[str] = (),
    *,
    strict: bool = True,
    encoding: str | None = None,
    force: bool = False,
    others: Sequence[Path] = (),
) -> OpenedEvent:
    """A workbook, or another program's file or folder, with settings overridden for this reading.

    Unless `strict`, damage and bad cells come back as messages and not as an error. `others` are
    the rest of an event that has several files.
    """
    grid = _grid(path) if path.suffix.lower() in SPREADSHEET_SUFFIXES else None
    if grid is None or not is_event_workbook(grid):
        return _open_imported(path, assignments, encoding, others)
    opened = open_workbook(grid, force=force)
    if strict:
        opened.fit_to_show(None).whole()
    return opened._replace(event=overridden(opened.event, assignments), assignments=assignments)


def _open_imported(
    path: Path, assignments: Sequence[str], encoding: str | None, others: Sequence[Path]
) -> OpenedEvent:
    from sheetpair.formats.folders import read_folder
    from sheetpair.formats.published_places import remarks_on_places
    from sheetpair.formats.readers import read_event_file

    given = dict(map(read_assignment, assignments))
    if path.is_dir():
        read = read_folder(path, encoding, given)
    else:
        read = read_event_file(path, encoding, given, others)
    event = overridden(read.event, assignments)
    messages = [*read.messages, *remarks_on_places(event)]
    return OpenedEvent(
        event, messages, read.findings, read.totals, read.date_is_inferred, assignments=assignments
    )


def open_workbook(grid: WorkbookBackend, *, force: bool = False) -> OpenedEvent:
    """A workbook, closed or open in Excel. Damage that `force` overrides is still a warning."""
    book, inputs = session.read(grid, force=force)
    forced = [as_warning(d.message) for d in inputs.damage if force and d.message.overridable]
    messages = book.located([*forced, *inputs.problems.messages])
    return OpenedEvent(
        inputs.event,
        messages,
        locate=lambda m: book.located([m])[0],
        history=inputs.history,
        kind=(StoredSight.read(grid) or StoredSight()).event_kind,
    )


def open_for_reading(
    path: Path, assignments: Sequence[str], section: SectionChoice, encoding: str | None = None
) -> OpenedEvent:
    """The event with only the sections that have no problem. Raises if there are none."""
    return open_event(path, assignments, strict=False, encoding=encoding).fit_to_show(section)


def open_for_export(
    path: Path,
    assignments: Sequence[str],
    section: SectionChoice,
    encoding: str | None = None,
    *,
    force: bool = False,
) -> OpenedEvent:
    """Raises if any chosen section has a problem that `force` does not override."""
    opened = open_event(path, assignments, strict=False, encoding=encoding, force=force)
    return opened.fit_to_show(section, can_force=True).whole()


def audited(
    path: Path, assignments: Sequence[str], section: SectionChoice, encoding: str | None = None
) -> list[Message]:
    return open_event(path, assignments, strict=False, encoding=encoding).checked(section)


def open_roster(
    path: Path, encoding: str | None = None, columns: Mapping[str, str] = {}
) -> "Roster":
    """The players of any list. Another event's are refused while its Players sheet has damage."""
    from sheetpair.formats.entries import entries_in
    from sheetpair.formats.roster import read_roster

    roster = entries_in(path, encoding, columns) or read_roster(path, encoding, columns)
    # Only an event has a journal; any other spreadsheet has been read as a plain list.
    if is_workbook(path) and is_zipfile(path) and is_event_workbook(grid := _grid(path)):
        book, inputs = session.read(grid)
        on_players = [m for m in inputs.problems.damage if m.place and m.place.sheet == PLAYERS]
        if on_players:
            raise SheetPairError(
                *(
                    m._replace(address=f"{path.name}, {m.address}", place=None, overridable=False)
                    for m in book.located(on_players)
                )
            )
    return roster._replace(players=[p._replace(published_place=0) for p in roster.players])


def lookup_in(
    path: Path, rating: str = "standard", section: SectionChoice = None, encoding: str | None = None
) -> Action:
    """The action that looks players up in this rating list."""
    from sheetpair.actions.lookup import Speed, lookup_action
    from sheetpair.formats.rating_lists.read import read_rating_list

    speed = Speed(rating)
    read = partial(read_rating_list, path, speed=speed, encoding=encoding)
    return lookup_action(read, speed, section)


def open_copy(path: Path, *, force: bool = False) -> WorkbookCopy:
    """A co-organizer's workbook, to merge. Its problems carry its name."""
    book, inputs = session.read(_grid(path), force=force)

    def in_copy(messages: Iterable[Message]) -> list[Message]:
        return [
            message._replace(address=f"{path.name}, {message.address}".rstrip(", "), place=None)
            for message in book.located(messages)
        ]

    problems = in_copy(inputs.problems.errors)
    if inputs.problems.blocks_event:
        raise SheetPairError(*problems)
    is_identified = bool(book.event.settings.event_id or book.history)
    left_out = in_copy(session.not_taken_in(book))
    return WorkbookCopy(inputs.event, inputs.history, is_identified, problems, left_out)


def _grid(path: Path) -> ClosedWorkbook:
    return ClosedWorkbook(read_bytes(path), path.name)
