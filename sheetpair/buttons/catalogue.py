"""The buttons. A new one is a line here and a function of its name among the `HANDLERS`."""

from typing import NamedTuple

from sheetpair.model.records import PLAYERS, ROUNDS, SETTINGS

PROTOCOL = 3
"""Raised when the add-in and the package must be upgraded together."""


class Button(NamedTuple):
    action: str
    label: str
    tip: str
    icon: str
    """One of Office's own pictures, for the ribbon."""
    sheets: tuple[str, ...]
    """Where an .xlsm has it."""
    needs_event: bool = True
    """If not, it works with any workbook open, or none."""
    is_rare: bool = False
    """If so, the ribbon has it in its group's menu."""


_DESK = (PLAYERS, ROUNDS)


def _rare(action: str, label: str, tip: str, icon: str, *, needs_event: bool = True) -> Button:
    return Button(action, label, tip, icon, (), needs_event, is_rare=True)


GROUPS = {
    "Event": (
        Button("new_event", "New event", "Make a workbook for an event.", "FileNew", (), False),
        Button(
            "more",
            "More",
            "Show further settings, columns and sheets, or only what the event needs.",
            "ZoomDialog",
            (SETTINGS,),
        ),
        _rare(
            "next_event", "Next event", "A fresh workbook with these players and settings.", "Copy"
        ),
        _rare(
            "open_file",
            "Open a results file",
            "Make a workbook of a TRF, a crosstable or another program's file.",
            "FileOpen",
            needs_event=False,
        ),
        _rare(
            "season",
            "Season",
            "Turn a folder of past events into a season.",
            "DateAndTimeInsert",
            needs_event=False,
        ),
    ),
    "Players": (
        Button(
            "import_players",
            "Import players",
            "Add or update players from a file or the clipboard, after a preview.",
            "ImportTextFile",
            (PLAYERS,),
        ),
        Button(
            "look_up_ratings",
            "Look up ratings",
            "Fill in ratings, titles and IDs from a rating list that you have downloaded.",
            "FindDialog",
            (PLAYERS,),
        ),
        _rare(
            "check_in", "Check in", "Mark those who have come, name by name.", "AcceptInvitation"
        ),
        _rare(
            "club_ratings",
            "Club ratings",
            "Fill in the ratings from a season.",
            "ChartTypeLineInsertGallery",
        ),
        _rare("re_enter", "Re-enter", "Withdraw a player and enter them afresh.", "Redo"),
        _rare("merge_sections", "Merge sections", "Make one section of several.", "MergeCells"),
    ),
    "Round": (
        Button(
            "pair",
            "Pair round",
            "Pair each section that is ready.",
            "MacroPlay",
            (*_DESK, SETTINGS),
        ),
        Button(
            "update",
            "Update standings",
            "Check the inputs and refill the computed sheets.",
            "Refresh",
            (*_DESK, SETTINGS),
        ),
        Button(
            "patch",
            "Patch round",
            "Fit latecomers and no-shows into the posted round.",
            "TableRowsInsertBelowExcel",
            _DESK,
        ),
        Button("unpair", "Unpair", "Take the last round back.", "Delete", (ROUNDS,)),
        Button("undo", "Undo", "Go back one SheetPair action, or mend damage.", "Undo", _DESK),
        _rare(
            "import_results",
            "Import results",
            "Enter a list of results from a file or the clipboard.",
            "ImportTextFile",
        ),
        _rare("swap", "Swap players", "Let two players trade seats or colours.", "Repeat"),
        _rare(
            "add_game",
            "Add a game or bye",
            "A pairing or bye of your choice, an extra game or a play-off.",
            "CellsInsertDialog",
        ),
        _rare(
            "rate_as",
            "Rate a game otherwise",
            "After a ruling: another result for ratings and reports than for the standings.",
            "ReviewTrackChanges",
        ),
        _rare(
            "some_sections",
            "For some sections",
            "Pair, print, export and so on for some sections alone.",
            "Filter",
        ),
    ),
    "Answers": (
        Button(
            "explain",
            "Explain",
            "Why this opponent, colour and place, for the selected player.",
            "Help",
            _DESK,
        ),
        Button("check", "Check", "Audit every round.", "ReviewAcceptChange", (SETTINGS,)),
        Button(
            "analyse",
            "Analyse",
            "Fill the Analysis sheet.",
            "ChartTypeColumnInsertGallery",
            (SETTINGS,),
        ),
    ),
    "Share": (
        Button("report", "Print", "Make the printouts and the web page.", "FilePrint", _DESK),
        Button(
            "merge",
            "Merge a copy",
            "Take in a co-organizer's changes.",
            "FileOpen",
            (PLAYERS, SETTINGS),
        ),
        Button("export", "Export", "Write a federation's report file.", "FileSaveAs", (SETTINGS,)),
        _rare(
            "report_with",
            "Print with choices",
            "As of an earlier round, with a public copy, or from your club's templates.",
            "FilePrintPreview",
        ),
        _rare(
            "preview_merge",
            "Preview a merge",
            "See a co-organizer's changes before taking them in.",
            "ReviewHighlightChanges",
        ),
    ),
}
LARGE = ("new_event", "import_players", "pair", "update", "report")
"""The ribbon stacks the others three high, so that it fits a laptop."""
BUTTONS = [button for group in GROUPS.values() for button in group]
WITHOUT_EVENT = [button.action for button in BUTTONS if not button.needs_event]
