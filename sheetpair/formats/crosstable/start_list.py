"""A published list of players, as an event that has not begun."""

from collections.abc import Iterable

from sheetpair.formats.crosstable.banner import (
    details_in,
    last_update,
    planned_rounds,
    section_name,
    title_in,
)
from sheetpair.formats.crosstable.blocks import TableBlock, TableRow
from sheetpair.formats.crosstable.headings import heads_rounds, read_headings
from sheetpair.formats.crosstable.kinds import list_headings
from sheetpair.formats.crosstable.players import PlayerColumns
from sheetpair.formats.imported import Imported, Remarks
from sheetpair.formats.sections import ReadSection, joined, require_within_limits
from sheetpair.formats.source import Source
from sheetpair.model.cells import Line, cell_text
from sheetpair.model.settings.systems import System

_OF_STANDINGS = ("rank", "total", "first_tie_break")


def read_start_lists(lines: Iterable[Line], source: Source, title: str) -> Imported | None:
    """Standings are not taken for one."""
    blocks = [block for block in _lists(lines) if block.rows and not _has_scores(block)]
    if not blocks:
        return None
    require_within_limits(source.name, len(blocks), sum(len(block.rows) for block in blocks))
    remarks, banner = Remarks(), blocks[0].banner
    sections = [
        entry_list(block, section_name(block.banner) if len(blocks) > 1 else "", remarks)
        for block in blocks
    ]
    event = joined(sections, {"Event": title or title_in(banner)} | details_in(banner)).event
    return Imported(event, remarks.messages, updated=last_update(banner))


def _has_scores(block: TableBlock) -> bool:
    """A list with rounds, such as who was not paired or a player's card, is no entry list."""
    if read_headings(block.labels) or any(map(heads_rounds, block.labels)):
        return True
    columns = [block.headings.fields.get(name) for name in _OF_STANDINGS]
    return any(row.cell(column).strip("0., ") for row in block.rows for column in columns)


def _lists(lines: Iterable[Line]) -> list[TableBlock]:
    blocks: list[TableBlock] = []
    banner: list[str] = []
    for line in lines:
        cells = list(map(cell_text, line.cells))
        if len(cells) < 2:
            banner += cells
        elif headings := list_headings(cells):
            if banner or not blocks:
                blocks.append(TableBlock(headings, banner, labels=cells))
            banner = []
        elif blocks:
            row, fields = TableRow(cells, f"line {line.number}", []), blocks[-1].headings.fields
            if row.cell(fields.get("name", fields.get("last"))):
                blocks[-1].rows.append(row)
    return blocks


def entry_list(block: TableBlock, name: str, remarks: Remarks) -> ReadSection:
    numbers = list(map(block.number, block.rows))
    if not all(numbers) or len(set(numbers)) < len(numbers):
        numbers = list(range(1, len(numbers) + 1))
    columns = PlayerColumns(block, remarks)
    players, rounds = sorted(map(columns.player, block.rows, numbers)), planned_rounds(block.banner)
    if "Tournament type Round robin" in block.banner:
        return ReadSection(name, players, settings={"System": System.ROUND_ROBIN.value})
    return ReadSection(name, players, settings={"Rounds": str(rounds or "")})
