"""Every action that changes a workbook, as the Step that a command, a button and the API take.

Each loads its code when it is called for.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from sheetpair.actions.transaction import Step, step
from sheetpair.model.records import Player

if TYPE_CHECKING:
    from sheetpair.actions.merge import WorkbookCopy
    from sheetpair.actions.results import ReportedResult


def add(players: Sequence[Player], section: str | None = None) -> Step:
    from sheetpair.actions.add import add_players

    return step("add", lambda event: add_players(event, players, section), mends=True)


def change_settings(assignments: Sequence[str], section: str | None = None) -> Step:
    from sheetpair.actions.settings import change_settings

    return step("set", lambda event: change_settings(event, assignments, section), mends=True)


def pair(section: str | None = None, byes: Sequence[str] = ()) -> Step:
    from sheetpair.actions.pair import pair, with_chosen_byes

    return Step(
        "pair",
        lambda intake: pair(with_chosen_byes(intake.event, byes, section), section),
        section,
        makes_rounds=True,
    )


def unpair(section: str | None = None, *, force: bool = False) -> Step:
    from sheetpair.actions.unpair import unpair

    return Step(
        "unpair",
        lambda intake: unpair(intake.event, section, force=force),
        section,
        mends=True,
        makes_rounds=True,
    )


def enter_results(reports: Sequence["ReportedResult"], section: str | None = None) -> Step:
    from sheetpair.actions.results import enter_results

    return step("result", lambda event: enter_results(event, reports), section, mends=True)


def update(section: str | None = None) -> Step:
    from sheetpair.actions.update import update

    return step("update", lambda event: update(event, section), section)


def edit_player(who: str, fields: Mapping[str, Any], section: str | None = None) -> Step:
    from sheetpair.actions.edit import edit_player

    return step("edit", lambda event: edit_player(event, who, fields, section), mends=True)


def add_game(white: str, black: str | None, result: str, kind: str, number: int | None) -> Step:
    from sheetpair.actions.edit import add_game

    return step("game", lambda event: add_game(event, white, black, result, kind, number))


def patch(section: str | None = None) -> Step:
    from sheetpair.actions.patch import patch

    return step("patch", lambda event: patch(event, section), section)


def swap(one: str, other: str | None, number: int | None, section: str | None = None) -> Step:
    from sheetpair.actions.swap import swap

    return step("swap", lambda event: swap(event, one, other, number, section), section)


def analyse(section: str | None = None, progress: Callable[[int, int], None] | None = None) -> Step:
    from sheetpair.actions.analyse import analyse

    return step("analyse", lambda event: analyse(event, section, progress), section)


def undo(section: str | None = None, *, force: bool = False) -> Step:
    from sheetpair.actions.undo import undo

    return Step(
        "undo",
        lambda intake: undo(intake, section, force=force),
        section,
        mends=True,
        makes_rounds=True,
        repairs=True,
    )


def merge(
    copy: "WorkbookCopy", prefer: Literal["ours", "theirs"] | None, section: str | None = None
) -> Step:
    from sheetpair.actions.merge import merge

    return Step(
        "merge", lambda intake: merge(intake, copy, prefer, section), section, makes_rounds=True
    )
