"""The Python API: the commands' actions as methods, and tables as DataFrames."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar

from sheetpair import files, opening
from sheetpair.actions.action import Action
from sheetpair.actions.add import add_action, start
from sheetpair.actions.analyse import analyse_action
from sheetpair.actions.check_in import check_in_action
from sheetpair.actions.edit import edit_action, game_action
from sheetpair.actions.explain import explanation
from sheetpair.actions.kinds import find_kind
from sheetpair.actions.listed_games import ReportedResult
from sheetpair.actions.merge import merge_action
from sheetpair.actions.merge_sections import merge_sections_action
from sheetpair.actions.pair import pair_action
from sheetpair.actions.patch import patch_action
from sheetpair.actions.re_entries import re_enter_action
from sheetpair.actions.results import result_action
from sheetpair.actions.settings import set_action
from sheetpair.actions.swap import swap_action
from sheetpair.actions.undo import undo_action
from sheetpair.actions.unpair import unpair_action
from sheetpair.actions.update import update_action
from sheetpair.formats.result_list import results_in_file
from sheetpair.formats.roster import Roster, roster_of
from sheetpair.journal.merge.three_way import Side
from sheetpair.model.cells import Cell, Line
from sheetpair.model.columns import read_player_edits
from sheetpair.model.event import SectionChoice
from sheetpair.model.messages import Level, Message, SheetPairError, invalid
from sheetpair.model.records import GAME_KINDS
from sheetpair.model.text import fold_name, join_words
from sheetpair.tables.catalogue import build
from sheetpair.tables.flat import flatten
from sheetpair.tables.plain_text import plain_text
from sheetpair.tables.view import view_of

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["Level", "Message", "SheetPairError", "Tournament", "new", "open"]

File = str | PathLike[str]
Players = File | Iterable[str | Mapping[str, Cell]]
"""A roster file; or for each player a name, or the cells by heading."""
Names = str | int | Iterable[str | int]
"""One player or several, by name or ID."""
T = TypeVar("T")
_SIDES: tuple[Side, ...] = ("ours", "theirs")


def open(path: File) -> "Tournament":
    """A workbook, or for reading only a TRF or a crosstable."""
    opening.open_event(Path(path), strict=False)
    return Tournament(path)


def new(
    path: File,
    players: Players = (),
    settings: Mapping[str, object] | None = None,
    *,
    force: bool = False,
    kind: str | None = None,
) -> "Tournament":
    """Make an .xlsx or .xlsm workbook, perhaps of a kind such as `scholastic`."""
    entered, assignments = _roster(players).players, _assignments(settings or {})
    chosen = find_kind(kind) if kind else None
    assignments = chosen.assignments(assignments) if chosen else assignments
    files.create(Path(path), lambda blank: start(blank, entered, assignments), force, chosen)
    return Tournament(path)


class Tournament:
    """An event file. Each method reads it afresh, and each action saves it at once.

    An action returns what the command would print, and raises SheetPairError if it changed
    nothing. If only some sections were blocked, their messages have `is_problem` set. A
    method that returns no messages raises instead, so that no section is left out unseen.
    """

    def __init__(self, path: File) -> None:
        self.path = Path(path)

    def __repr__(self) -> str:
        return f"sheetpair.open({str(self.path)!r})"

    def table(
        self, name: str, *, section: SectionChoice = None, round: int | Literal["all"] | None = None
    ) -> "DataFrame":
        """With the columns of `sheetpair show --format csv`."""
        from pandas import DataFrame

        event = opening.open_for_reading(self.path, (), section).whole().event
        flat = flatten(build(name, event, view_of(section, round)))
        return DataFrame(flat.rows, columns=flat.headings).convert_dtypes()

    def add(
        self,
        players: Players,
        *,
        section: str | None = None,
        team: str | None = None,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        dry_run: bool = False,
        force: bool = False,
    ) -> list[Message]:
        """Those who are in the event are updated. `columns` has our heading by the list's."""
        found = _roster(players, encoding, columns or {})
        action = add_action(found.players, section, team)
        return [*found.messages, *self._perform(action, force, dry_run)]

    def lookup(
        self,
        rating_list: File,
        *,
        rating: Literal["standard", "rapid", "blitz"] = "standard",
        section: SectionChoice = None,
        encoding: str | None = None,
        dry_run: bool = False,
        force: bool = False,
    ) -> list[Message]:
        """Fill in ratings, titles and IDs from a downloaded list."""
        speed = _one_of("rating", rating, ("standard", "rapid", "blitz"))
        action = opening.lookup_in(Path(rating_list), speed, section, encoding)
        return self._perform(action, force, dry_run)

    def set(
        self, settings: Mapping[str, object], *, section: SectionChoice = None, force: bool = False
    ) -> list[Message]:
        """None restores a setting's default."""
        return self._perform(set_action(_assignments(settings), section), force)

    def check_in(
        self, players: Names, *, section: SectionChoice = None, force: bool = False
    ) -> list[Message]:
        """Mark those who are here, by name or ID."""
        return self._perform(check_in_action(_names(players), section), force)

    def pair(
        self, *, section: SectionChoice = None, byes: Names = (), force: bool = False
    ) -> list[Message]:
        return self._perform(pair_action(section, _names(byes)), force)

    def unpair(self, *, section: SectionChoice = None, force: bool = False) -> list[Message]:
        return self._perform(unpair_action(section), force)

    def result(
        self,
        board: int,
        result: str,
        *,
        round: int | None = None,
        section: SectionChoice = None,
        winner: str | int = "",
        game: Literal[1, 2] | None = None,
        rating_only: bool = False,
        force: bool = False,
    ) -> list[Message]:
        report = ReportedResult(int(board), str(result), round or 0, section, str(winner))
        number = _one_of("game", game, (1, 2)) if game else 0
        report = report._replace(game=number, rating_only=rating_only)
        return self._perform(result_action([report], section), force)

    def results(
        self,
        results: File | Mapping[int, str],
        *,
        round: int | None = None,
        section: SectionChoice = None,
        force: bool = False,
    ) -> list[Message]:
        """By board, or from a list as `sheetpair result --from` reads it."""
        if isinstance(results, Mapping):
            reports = [
                ReportedResult(int(b), str(result), round or 0, section)
                for b, result in results.items()
            ]
        else:
            reports = results_in_file(Path(results), round or 0, section)
        return self._perform(result_action(reports, section), force)

    def update(self, *, section: SectionChoice = None, force: bool = False) -> list[Message]:
        return self._perform(update_action(section), force)

    def edit(
        self, player: str | int, cells: Mapping[str, object], *, force: bool = False
    ) -> list[Message]:
        """Cells by heading; None clears one."""
        fields = read_player_edits(_assignments(cells))
        return self._perform(edit_action(str(player), fields), force)

    def game(
        self,
        white: str | int,
        black: str | int | None = None,
        *,
        result: str = "",
        kind: Literal["", "extra game", "play-off", "unrated", "cross-round", "cross-section"] = "",
        round: int | None = None,
        force: bool = False,
    ) -> list[Message]:
        opponent = None if black is None else str(black)
        chosen = _one_of("kind", kind, GAME_KINDS) if kind else ""
        return self._perform(game_action(str(white), opponent, result, chosen, round), force)

    def patch(self, *, section: SectionChoice = None, force: bool = False) -> list[Message]:
        return self._perform(patch_action(section), force)

    def swap(
        self,
        one: str | int,
        other: str | int | None = None,
        *,
        round: int | None = None,
        force: bool = False,
    ) -> list[Message]:
        second = None if other is None else str(other)
        return self._perform(swap_action(str(one), second, round, None), force)

    def undo(self, *, section: SectionChoice = None, force: bool = False) -> list[Message]:
        return self._perform(undo_action(section), force)

    def merge(
        self,
        copy: File,
        *,
        prefer: Literal["ours", "theirs"] | None = None,
        section: SectionChoice = None,
        dry_run: bool = False,
        force: bool = False,
    ) -> list[Message]:
        side = _one_of("prefer", prefer, _SIDES) if prefer else None
        merge = merge_action(opening.open_copy(Path(copy), force=force), side, section)
        return self._perform(merge, force, dry_run)

    def re_enter(self, player: str | int, *, into: str = "", force: bool = False) -> list[Message]:
        """With no `into` the new entry is in the same section."""
        return self._perform(re_enter_action(str(player), into), force)

    def merge_sections(self, *sections: str, into: str = "", force: bool = False) -> list[Message]:
        """With no `into` the merged section has the first name."""
        return self._perform(merge_sections_action(sections, into), force)

    def analyse(self, *, section: SectionChoice = None, force: bool = False) -> list[Message]:
        return self._perform(analyse_action(section), force)

    def check(self, *, section: SectionChoice = None) -> list[Message]:
        """The audit. A finding has `is_problem` set."""
        return opening.audited(self.path, (), section)

    def explain(self, player: str | int, *, round: int | None = None) -> str:
        opened = opening.open_for_reading(self.path, (), None)
        who = opened.find_player(player)
        return plain_text(explanation(opened.event, opened.history, who, round))

    def report(self, folder: File, *, section: SectionChoice = None, force: bool = False) -> Path:
        """Write the printouts, and return their index page."""
        from sheetpair.reports.site import write_report

        event = opening.open_for_reading(self.path, (), section).whole().event
        return write_report(event, Path(folder), section=section, force=force)

    def export(
        self,
        target: File,
        format: str = "trf",
        *,
        section: SectionChoice = None,
        force: bool = False,
    ) -> list[Message]:
        opened = opening.open_for_export(self.path, (), section, force=force)
        return [*opened.messages, *opened.export(format, Path(target), section, force)]

    def _perform(self, action: Action, force: bool, dry_run: bool = False) -> list[Message]:
        return list(files.perform(self.path, action, force=force, dry_run=dry_run).messages)


def _one_of(argument: str, given: object, choices: Sequence[T]) -> T:
    for choice in choices:
        if fold_name(str(choice)) == fold_name(str(given)):
            return choice
    raise invalid(f"{argument} cannot be '{given}'. Give {join_words(choices, 'or')}.")


def _names(players: Names) -> list[str]:
    if isinstance(players, str | int):
        return [str(players)] if players else []
    return list(map(str, players))


def _roster(
    players: Players, encoding: str | None = None, columns: Mapping[str, str] = {}
) -> Roster:
    if isinstance(players, str | PathLike):
        return opening.open_roster(Path(players), encoding, columns)
    records = [{"Name": player} if isinstance(player, str) else player for player in players]
    if not records:
        return Roster([], [])
    headings = list(dict.fromkeys(heading for record in records for heading in record))
    rows = [Line(n, [record.get(h) for h in headings]) for n, record in enumerate(records, 1)]
    return roster_of([Line(0, headings), *rows], chosen=columns)


def _assignments(settings: Mapping[str, object]) -> list[str]:
    return [f"{name}={'' if value is None else value}" for name, value in settings.items()]
