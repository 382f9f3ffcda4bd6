"""Finding the input sheets: by name, or by their headings if a tab was renamed."""

from collections.abc import Collection
from contextlib import suppress
from functools import cache

from sheetpair.excel.backend import WorkbookBackend, find_sheet
from sheetpair.excel.checksums import CHECKSUMS, Checksums, looks_computed
from sheetpair.excel.computed_sheets import ALWAYS_THERE
from sheetpair.excel.header import SHEET_HEADINGS, headings_in, likeliest_header
from sheetpair.excel.journal_sheet import JOURNAL
from sheetpair.excel.remembered import Remembered
from sheetpair.excel.typed_results import PAIRINGS
from sheetpair.model.lists import LIST_SHEETS
from sheetpair.model.messages import SheetPairError, invalid
from sheetpair.model.records import PLAYERS
from sheetpair.model.text import join_words
from sheetpair.xlsx.edits import Cells


def input_tabs(backend: WorkbookBackend, remembered: Remembered) -> dict[str, str]:
    """The tab of each input sheet that the workbook has, by our name for the sheet."""
    tabs = {role: tab for role in SHEET_HEADINGS if (tab := find_sheet(backend, role))}
    if not (tabs or remembered.state):
        return tabs
    hidden = {find_sheet(backend, name) for name in (CHECKSUMS, JOURNAL) if remembered.state}

    @cache
    def cells(tab: str) -> Cells:
        # A sheet of the user's may hold what an input sheet must not.
        with suppress(SheetPairError):
            if not backend.is_as_filled(tab) and not looks_computed(found := backend.read(tab)):
                return found
        return Cells([])

    for role in [role for role in SHEET_HEADINGS if role not in tabs]:
        # Reading the large computed sheets is not worth it for a list that the event never had.
        is_new_list = role in LIST_SHEETS and remembered.state and not remembered.headings(role)
        passed_over = {*tabs.values(), *hidden, *(ALWAYS_THERE if is_new_list else ())}
        others = (tab for tab in backend.sheet_names() if tab not in passed_over)
        found = [tab for tab in others if _could_be(role, cells(tab), remembered)]
        if len(found) > 1:
            raise invalid(
                f"There is no {role} sheet, and {join_words(found)} each have its headings. Name "
                f"the right one {role}.",
                address=f"{found[0]}!A1",
            )
        if found:
            tabs[role] = found[0]
    return tabs


def pairings_tab(backend: WorkbookBackend, checksums: Checksums) -> str:
    """The sheet that was last filled as Pairings: if renamed, it is known by its first rows."""
    if (found := find_sheet(backend, PAIRINGS)) or PAIRINGS not in checksums.sheets:
        return found or PAIRINGS
    for tab in backend.sheet_names():
        with suppress(SheetPairError):
            # The title, that of the round, and the headings.
            top = [line for line in checksums.touched(tab).lines[:4] if line.number != 2][:3]
            if len(top) == 3 and all(checksums.is_known(PAIRINGS, line.cells) for line in top):
                return tab
    return PAIRINGS


def _could_be(role: str, cells: Cells, remembered: Remembered) -> bool:
    """A list of the user's with a Name or a Round column is not enough."""
    expected = SHEET_HEADINGS[role]
    found = headings_in(likeliest_header(cells.lines, expected), expected)
    if not found.issuperset(expected.required):
        return False
    if role in LIST_SHEETS:
        return found.issuperset(_filled_columns(role, remembered) or expected.standard)
    is_hand_made = not remembered.state and role != PLAYERS
    standard = expected.standard
    return is_hand_made or 3 * len(found.intersection(standard)) >= 2 * len(standard)


def _filled_columns(role: str, remembered: Remembered) -> Collection[str]:
    return remembered.headings(role).intersection(SHEET_HEADINGS[role].known)
