"""Records that hold a crosstable's cells, as SwissSys and US Chess keep them, read as one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sheetpair.formats.crosstable.blocks import TableBlock, TableRow
from sheetpair.formats.crosstable.headings import Headings
from sheetpair.formats.crosstable.read import players_section
from sheetpair.formats.crosstable.start_list import entry_list
from sheetpair.formats.imported import Remarks
from sheetpair.formats.sections import ReadSection
from sheetpair.model.messages import invalid


class PlayerRecord(NamedTuple):
    fields: Mapping[str, str]
    """By the names that `Headings` has for them, the same for every player."""
    results: Sequence[str]
    address: str


def listed_section(name: str, players: Sequence[PlayerRecord], remarks: Remarks) -> ReadSection:
    fields = {field: column for column, field in enumerate(players[0].fields)}
    rounds = max(len(player.results) for player in players)
    spans = [range(column, column + 1) for column in range(len(fields), len(fields) + rounds)]
    rows = [TableRow([*p.fields.values(), *p.results], p.address, []) for p in players]
    block = TableBlock(Headings(fields, spans, []), [], rows=rows)
    if section := rounds and players_section(block, remarks):
        return section._replace(name=name)
    if met := next((p for p in players if any(set(r) & set("123456789") for r in p.results)), None):
        raise invalid("These results cannot be read. Export the file again.", address=met.address)
    return entry_list(block, name, remarks)
