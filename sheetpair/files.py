"""Events on disk: opening any of them, and making and changing workbooks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from zipfile import is_zipfile

from sheetpair import storage
from sheetpair.actions.action import Action, Operation, Outcome
from sheetpair.actions.as_paired import PastPairings
from sheetpair.actions.audit import audit, wrong_totals
from sheetpair.actions.checks import check_event
from sheetpair.actions.kinds import GENERAL, EventKind
from sheetpair.actions.merge import WorkbookCopy
from sheetpair.actions.next_event import following
from sheetpair.actions.pair import with_paired_rounds
from sheetpair.actions.problems import Problems, as_warning, fit_to_show
from sheetpair.actions.settings import change_settings, overridden
from sheetpair.engine.entrants import team_named
from sheetpair.excel import session
from sheetpair.excel.backend import WorkbookBackend
from sheetpair.excel.book import is_event_workbook
from sheetpair.excel.closed import ClosedWorkbook
from sheetpair.excel.computed_sheets import PAGES
from sheetpair.excel.sight import StoredSight
from sheetpair.formats.tabular import SPREADSHEET_SUFFIXES, read_bytes
from sheetpair.journal.history import History
from sheetpair.model.event import Event, SectionChoice
from sheetpair.model.messages import Level, Message, SheetPairError, invalid, note
from sheetpair.model.records import PLAYERS, ROUNDS, SETTINGS, Player
from sheetpair.model.settings import read_assignment
from sheetpair.model.text import pluralise
from sheetpair.resources import shipped

if TYPE_CHECKING:
    from sheetpair.formats.roster import Roster

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")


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


def is_workbook(path: Path) -> bool:
    """Whether this is a kind of file that SheetPair can change."""
    return path.suffix.lower() in WORKBOOK_SUFFIXES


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


def edit(path: Path, name: str, operation: Operation, force: bool = False) -> Outcome:
    """Perform an operation that has no declared action. The journal records it under `name`."""
    return perform(path, Action(name, lambda inputs: operation(inputs.event)), force=force)


def perform(path: Path, action: Action, *, force: bool = False, dry_run: bool = False) -> Outcome:
    """Change a closed workbook, wholly or not at all."""
    _require_workbook_name(path)
    real = path.resolve()
    with storage.one_at_a_time(str(real)):
        data = read_bytes(path)
        if not (force or dry_run):
            storage.refuse_if_open(real)
        grid = ClosedWorkbook(data, path.name)
        if not grid.is_writable:
            raise invalid(f"{path.name} is not an Excel workbook inside, so save it as one.")
        grid.read_ahead([ROUNDS, PLAYERS, *PAGES])
        outcome = session.perform(grid, action, force=force, dry_run=dry_run)
        if (changed := grid.saved()) is not None:
            storage.keep_backup(str(real), data)
            storage.replace_whole(real, changed, unless_changed_from=data)
    return outcome


def create(
    path: Path, event: Event | Operation, force: bool = False, kind: EventKind | None = None
) -> Outcome:
    """Make a workbook that holds an event, or what an operation makes of a blank one.

    With a `kind` it is laid out for that, and shows only what applies.
    """
    from sheetpair.excel.layout import laid_out, with_buttons_in_place

    _require_workbook_name(path)
    template = shipped("workbooks") / f"template{path.suffix.lower()}"
    real = path.resolve()
    with storage.one_at_a_time(str(real)):
        if real.exists() and not force:
            raise invalid(f"{path} exists already. Choose another name, or add --force.")
        storage.refuse_if_open(real)
        blank = laid_out(template.read_bytes(), path.name, kind) if kind else template.read_bytes()
        grid = ClosedWorkbook(blank, path.name)
        fill = partial(_copy_of, event) if isinstance(event, Event) else event
        action = Action("new", lambda inputs: fill(inputs.event))
        outcome = session.perform(grid, action, force=True)
        if kind:
            with_buttons_in_place(grid)
        if real.is_file():
            storage.keep_backup(str(real), read_bytes(real))
        storage.replace_whole(real, grid.saved() or blank)
    return outcome


def create_copy(
    path: Path, event: Event, *, force: bool, kind: EventKind | None = None
) -> list[Message]:
    """Make a workbook of an event that was read from another file, and say what it holds."""
    messages = create(path, event, force, kind).messages
    games = pluralise(sum(bool(game.black) for game in event.games), "game")
    return [*messages, note(f"Made {path}: {pluralise(len(event.players), 'player')} and {games}.")]


def create_next(
    last: OpenedEvent,
    source: Path,
    path: Path,
    assignments: Sequence[str] = (),
    force: bool = False,
) -> Outcome:
    """Make a workbook for the event that follows the one that was read from `source`."""
    if path.exists() and source.exists() and path.samefile(source):
        raise invalid("That is this event's own file. Choose another name for the next one.")
    event, told = following(last.event)
    if event.settings.event == source.stem:
        event = event.with_settings({"Event": path.stem})
    outcome = create(path, change_settings(event, assignments).event, force, last.kind)
    return outcome._replace(messages=[*told, *outcome.messages])


def _copy_of(event: Event, blank: Event) -> Outcome:
    from sheetpair.formats.published_places import for_a_workbook

    event = for_a_workbook(event)
    whole = replace(
        event,
        players=tuple(player._replace(row=0) for player in event.players),
        games=tuple(game._replace(row=0) for game in event.games),
        lists=tuple(row._replace(row=0) for row in event.lists),
        typed_settings={**blank.typed_settings, **event.typed_settings},
    )
    return Outcome(with_paired_rounds(whole))


def _grid(path: Path) -> ClosedWorkbook:
    return ClosedWorkbook(read_bytes(path), path.name)


def _require_workbook_name(path: Path) -> None:
    if not is_workbook(path):
        raise invalid(
            f"{path.name} is not an .xlsx or .xlsm workbook. Use such a name; `sheetpair convert` "
            "turns other event files into one."
        )
