"""Writing a crosstable as CSV, in a form that SheetPair reads back."""

from collections.abc import Iterator, Sequence

from sheetpair.engine.cards import Kind, Turn
from sheetpair.engine.event import Event
from sheetpair.engine.messages import note
from sheetpair.engine.points import as_number
from sheetpair.engine.section import Section
from sheetpair.engine.standings import standings
from sheetpair.formats.catalogue import Export
from sheetpair.formats.data import csv_text
from sheetpair.formats.knock_outs import level_winners
from sheetpair.formats.ledger import Ledger

_Cells = list[str | int | float | None]
_FORFEITS = {Kind.FORFEIT_WIN: "+", Kind.FORFEIT_LOSS: "-"}
_UNOPPOSED = {
    Kind.FORFEIT_WIN: "X",
    Kind.FORFEIT_LOSS: "F",
    Kind.BYE: "bye",
    Kind.FULL_BYE: "full bye",
    Kind.HALF_BYE: "half bye",
    Kind.ZERO_BYE: "zero bye",
}


def write_crosstable(event: Event, sections: Sequence[Section]) -> Export:
    rows: list[_Cells] = [[event.settings.event]] if event.settings.event else []
    if first := event.settings.date:
        rows.append([f"Date: {first} to {event.settings.end_date or first}"])
    for division in (division for section in sections for division in section.divisions):
        rows += [[f"Section: {division.title}"]] if division.title else []
        rows += [[f"System: {division.settings.system.name}"], *_table(Ledger(division))]
    extra = sum(not row.counts for section in sections for row in section.rows)
    told = [note(f"Extra games and play-offs are no part of a crosstable: {extra} left out.")]
    return Export({"": csv_text(rows).encode("utf-8-sig")}, told if extra else [])


def _table(ledger: Ledger) -> Iterator[_Cells]:
    section = ledger.section
    by_round = section.rounds_known
    ranks = {standing.player.id: standing.first for standing in standings(section)}
    results = (
        [f"Rd {n}" for n in range(1, ledger.rounds + 1)] if by_round else ledger.numbers.values()
    )
    yield ["No.", "Title", "Name", "Rating", "Fed", "Team", *results, "Pts", "Rank"]
    for player in ledger.players:
        number, card = ledger.numbers[player.id], ledger.cards[player.id]
        if by_round:
            cells = [_cell(turn, ledger.numbers.get(turn.opponent, 0)) for turn in card]
        else:
            cells = [
                " ".join(_score(turn) for turn in card if turn.opponent == other).strip()
                for other in ledger.numbers
            ]
            cells[number - 1] = "*"
        who = [player.title, player.name, section.rating(player), player.federation, player.team]
        total = as_number(sum(turn.points for turn in card))
        yield [number, *who, *cells, total, ranks.get(player.id)]
    for remark in level_winners(section, ledger.numbers):
        yield [remark]


def _score(turn: Turn) -> str:
    return "0½1"[turn.halves] if turn.kind is Kind.PLAYED else _FORFEITS.get(turn.kind, "")


def _cell(turn: Turn, opponent: int) -> str:
    if not opponent:
        return _UNOPPOSED.get(turn.kind, "")
    if turn.colour:
        return f"{opponent}{turn.colour.lower()}{_score(turn)}"
    # Not 12:1, which a spreadsheet would take for a time.
    return f"{opponent}:{'LDW'[turn.halves] if turn.kind is Kind.PLAYED else _score(turn)}"
