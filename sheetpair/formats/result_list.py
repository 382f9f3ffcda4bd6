"""A list of results: Result, with Board or the players or both; Section, Round and Winner too."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from sheetpair.actions.listed_games import ListedPlayer, ReportedResult
from sheetpair.formats.tabular import file_listings, text_listing
from sheetpair.model.cells import Line, cell_text
from sheetpair.model.columns import GAME_COLUMNS, complaint
from sheetpair.model.event import SectionChoice
from sheetpair.model.messages import Level, Message, SheetPairError, invalid
from sheetpair.model.results import BYES, Result, is_forfeit
from sheetpair.model.text import fold_heading
from sheetpair.tables.flat import unguarded

_HEADINGS = {
    "Section": "section sect division",
    "Round": "round rd rnd",
    "Board": "board bd bo table boardno",
    "Result": "result res score results",
    "Winner": "winner",
    "White": "white whitename whiteplayer namewhite player1",
    "Black": "black blackname blackplayer nameblack player2",
    "White ID": "whiteid idwhite",
    "Black ID": "blackid idblack",
}
_SIDES = ("White", "Black")
_BY_KEY = {name: heading for heading, names in _HEADINGS.items() for name in names.split()}
_SPECS = {spec.heading: spec for spec in GAME_COLUMNS if spec.heading in _HEADINGS}


def _is_result_heading(text: str) -> bool:
    return fold_heading(text) in _BY_KEY


def results_in_file(
    path: Path, number: int = 0, section: SectionChoice = None, encoding: str | None = None
) -> list[ReportedResult]:
    sheets = (listing.lines for listing in file_listings(path, _is_result_heading, encoding))
    return _results(sheets, path.name, number, section)


def results_in_text(
    text: str, source: str, number: int = 0, section: SectionChoice = None
) -> list[ReportedResult]:
    return _results([text_listing(text, _is_result_heading).lines], source, number, section)


def _results(
    sheets: Iterable[Sequence[Line]], source: str, number: int, section: SectionChoice
) -> list[ReportedResult]:
    """`number` and `section` stand in for blanks. Byes and lines with no result are passed over,
    so the output of `show pairings` can be filled in and read back."""
    headed = [
        (header, lines) for lines in sheets if (header := next(filter(_columns, lines), None))
    ]
    # Beside a list by board, a sheet without boards is something else.
    headed = [each for each in headed if "Board" in _columns(each[0])] or headed
    if not headed:
        raise invalid(
            "No line has the headings Board and Result. Add them above the results.", address=source
        )
    blank = ReportedResult(0, "", number, section)
    return [
        report
        for index, (header, lines) in enumerate(headed, 1)
        for report in _reports(
            header, lines, f"{source}, list {index}" if len(headed) > 1 else source, blank
        )
    ]


def _columns(header: Line) -> dict[str, int]:
    """By heading, if the line has those that are needed. Result wins over Score."""
    keys = [fold_heading(cell_text(cell)) for cell in header.cells]
    columns = {
        heading: keys.index(name) for name, heading in reversed(_BY_KEY.items()) if name in keys
    }
    has_players = all(side in columns or f"{side} ID" in columns for side in _SIDES)
    return columns if "Result" in columns and ("Board" in columns or has_players) else {}


def _reports(
    header: Line, lines: Sequence[Line], source: str, blank: ReportedResult
) -> list[ReportedResult]:
    columns, width = _columns(header), len(header.cells)
    reports, problems = [], []
    for row in lines:
        if row.number <= header.number or row.cells == header.cells:
            continue
        address = f"{source}, line {row.number}"
        try:
            if report := _report(row, columns, width, blank):
                reports.append(report._replace(address=address))
        except ValueError as error:
            problems.append(Message(Level.INVALID, str(error), address=address))
    if problems:
        raise SheetPairError(*problems)
    return reports


def _report(
    row: Line, columns: dict[str, int], width: int, blank: ReportedResult
) -> ReportedResult | None:
    if any(map(cell_text, row.cells[width:])):
        raise ValueError("This line has more values than there are columns. Write 0,5 as ½ or 0.5.")
    cells = {heading: row.cells[i] for heading, i in columns.items() if i < len(row.cells)}
    if not cell_text(cells.get("Result")):
        if cell_text(cells.get("Winner")):
            raise ValueError("This line has a Winner but no Result. Type it.")
        return None
    white, black = (
        ListedPlayer(*(unguarded(cell_text(cells.pop(h, None))) for h in (side, f"{side} ID")))
        for side in _SIDES
    )
    has_players = any(white) and any(black)
    values: dict[str, Any] = {"Board": 0}
    for heading, cell in cells.items():
        try:
            values[heading] = _SPECS[heading].read(
                unguarded(cell) if isinstance(cell, str) else cell
            )
        except ValueError as error:
            raise ValueError(f"{heading}: {complaint(cell, error)}") from None
    result = values["Result"]
    is_unopposed = not has_players and (is_forfeit(result) or result == Result.LONE_B)
    if not values["Board"] and (result in BYES or is_unopposed):
        return None
    if not (values["Board"] or has_players):
        raise ValueError(f"The result {result} has no Board. Type its number, or both players.")
    number, section = values.get("Round") or blank.round, values.get("Section") or blank.section
    winner = values.get("Winner", "")
    return ReportedResult(values["Board"], result, number, section, winner, "", white, black)
