"""Writing a crosstable as CSV, in a form that SheetPair reads back."""

from collections.abc import Iterator, Sequence

from sheetpair.engine.standings.players import standings
from sheetpair.engine.systems.handicaps import rank_of
from sheetpair.formats.federation_section import Export, FederationSection
from sheetpair.formats.knock_outs import level_winners
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import note
from sheetpair.model.points import as_number
from sheetpair.model.records import Player
from sheetpair.model.scorecard import ResultKind, RoundResult
from sheetpair.model.strength import rank_name
from sheetpair.tables.flat import csv_text

_Cells = list[str | int | float | None]
_FORFEITS = {ResultKind.FORFEIT_WIN: "+", ResultKind.FORFEIT_LOSS: "-"}
_UNOPPOSED = {
    ResultKind.FORFEIT_WIN: "X",
    ResultKind.FORFEIT_LOSS: "F",
    ResultKind.BYE: "bye",
    ResultKind.FULL_BYE: "full bye",
    ResultKind.HALF_BYE: "half bye",
    ResultKind.ZERO_BYE: "zero bye",
}


def write_crosstable(event: Event, sections: Sequence[Section]) -> Export:
    rows: list[_Cells] = [[event.settings.event]] if event.settings.event else []
    if first := event.settings.date:
        rows.append([f"Date: {first} to {event.settings.end_date or first}"])
    for division in (division for section in sections for division in section.divisions):
        rows += [[f"Section: {division.title}"]] if division.title else []
        rows += [["Game: Go"]] if division.settings.is_go else []
        rows.append([f"System: {division.settings.system}"])
        rows += _table(FederationSection(division))
    extra = sum(not row.counts for section in sections for row in section.rows)
    told = [note(f"Extra games and play-offs are no part of a crosstable: {extra} left out.")]
    return Export({"": csv_text(rows).encode("utf-8-sig")}, told if extra else [])


def _table(numbered: FederationSection) -> Iterator[_Cells]:
    section = numbered.section
    by_round = section.rounds_known
    ranks = {standing.player.id: standing.first for standing in standings(section)}
    results = (
        [f"Rd {n}" for n in range(1, numbered.rounds + 1)]
        if by_round
        else numbered.numbers.values()
    )
    yield ["No.", "Title", "Name", "Rating", "Fed", "Team", *results, "Pts", "Rank"]
    for player in numbered.players:
        number, card = numbered.numbers[player.id], numbered.cards[player.id]
        if by_round:
            cells = [_cell(result, numbered.numbers.get(result.opponent, 0)) for result in card]
        else:
            cells = [
                " ".join(_score(result) for result in card if result.opponent == other).strip()
                for other in numbered.numbers
            ]
            cells[number - 1] = "*"
        who = [player.title, player.name, _rating(section, player), player.federation, player.team]
        total = as_number(sum(result.points for result in card))
        yield [number, *who, *cells, total, ranks.get(player.id)]
    for remark in level_winners(section, numbered.numbers):
        yield [remark]


def _rating(section: Section, player: Player) -> int | str | None:
    """From 21k down a Go rank has no positive number, and is written as a rank."""
    rating, rank = section.rating(player), rank_of(player)
    return rank_name(rank) if rating is not None and rating <= 0 and rank is not None else rating


def _score(result: RoundResult, letters: str = "0½1") -> str:
    played = result.kind is ResultKind.PLAYED
    return letters[result.halves] if played else _FORFEITS.get(result.kind, "")


def _cell(result: RoundResult, opponent: int) -> str:
    if not opponent:
        return _UNOPPOSED.get(result.kind, "")
    if result.is_total:
        return f"{opponent}({result.total})"
    if result.games:
        return str(opponent) + " ".join(
            (game.colour.lower() or "·") + _score(game) for game in result.games
        )
    if result.colour:
        return f"{opponent}{result.colour.lower()}{_score(result)}"
    # Not 12:1, which a spreadsheet would take for a time.
    return f"{opponent}:{_score(result, 'LDW')}"
