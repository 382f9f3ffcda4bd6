"""The matches of a knock-out by round, and who is still in."""

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.systems.knockout import wording
from sheetpair.engine.systems.knockout.bracket import Bracket, Tie, TieState
from sheetpair.engine.systems.knockout.finishes import STILL_IN, finishes
from sheetpair.engine.systems.knockout.system import bracket_of
from sheetpair.engine.systems.knockout.tree import BracketPart
from sheetpair.engine.timetable import when
from sheetpair.model.cells import Value
from sheetpair.model.event import Event
from sheetpair.model.text import pluralise
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import View, titled

_BRACKETS = ("Main", "Upper", "Lower", "Grand Final reset", "Third place")


def schedule(event: Event, view: View) -> list[Table]:
    return [_schedule(bracket) for bracket in _brackets(event, view)]


def still_in(event: Event, view: View) -> list[Table]:
    return [_still_in(bracket) for bracket in _brackets(event, view) if not bracket.is_complete]


def _brackets(event: Event, view: View) -> list[Bracket]:
    found = map(bracket_of, view.sections(event))
    return [bracket for bracket in found if bracket and bracket.ties]


def _noun(bracket: Bracket) -> str:
    return "Team" if bracket.features.pairs_teams else "Player"


def _rounds(tie: Tie) -> Value:
    return tie.rounds[0] if len(tie.rounds) == 1 else f"{tie.rounds[0]} and {tie.rounds[1]}"


def _schedule(bracket: Bracket) -> Table:
    section = bracket.section
    starts = {
        rounds: " and ".join(filter(None, (when(section, number) for number in rounds)))
        for rounds in {tie.rounds for tie in bracket.ties}
    }
    rows = [
        [
            _rounds(tie),
            starts[tie.rounds] or None,
            tie.slot.name,
            tie.label,
            wording.side_name(bracket, tie, 0) or None,
            wording.score(tie) or None,
            wording.side_name(bracket, tie, 1) or None,
            tie.winner.name if tie.winner else None,
            wording.tie_break_values(tie) or wording.verdict(tie) or None,
        ]
        for tie in bracket.ties
    ]
    columns = [
        Column("Round", Look.CENTRE),
        Column("Starts", for_people=any(starts.values())),
        Column("Stage"),
        Column("Match"),
        Column(_noun(bracket)),
        Column("Score", Look.CENTRE),
        Column("Opponent"),
        Column("Winner", Look.BOLD),
        Column("Note"),
    ]
    looks: dict[tuple[int, int], Look] = {}
    for row, tie in enumerate(bracket.ties):
        looks |= {(row, 4 + 2 * side): Look.MUTED for side in (0, 1) if not tie.sides[side]}
        if tie.state == TieState.LEVEL:
            looks[row, len(columns) - 1] = Look.ALERT
    return Table(titled(section, "schedule"), columns, rows, section.name, looks=looks)


def _still_in(bracket: Bracket) -> Table:
    alive = [(f.entrant, f.tie) for f in finishes(bracket) if f.words == STILL_IN and f.tie]
    alive.sort(key=lambda item: (_BRACKETS.index(_side_of_draw(bracket, *item)), item[0].sno))
    rows = [
        [
            _side_of_draw(bracket, entrant, tie),
            entrant.sno,
            entrant.name,
            _rounds(tie),
            tie.label,
            wording.side_name(bracket, tie, int(tie.sides[0] is entrant)),
        ]
        for entrant, tie in alive
    ]
    columns = [
        Column("Bracket", for_people=any(row[0] != _BRACKETS[0] for row in rows)),
        Column("Seed", Look.CENTRE),
        Column(_noun(bracket)),
        Column("Round", Look.CENTRE),
        Column("Match"),
        Column("Opponent"),
    ]
    summary = f"{len(rows):,} of {pluralise(len(bracket.field), _noun(bracket).lower())}."
    section = bracket.section
    return Table(titled(section, "still in"), columns, rows, section.name, notes=[summary])


def _side_of_draw(bracket: Bracket, entrant: Entrant, tie: Tie) -> str:
    match tie.slot.part:
        case BracketPart.UPPER:
            return "Upper" if bracket.is_double else "Main"
        case BracketPart.GRAND_FINAL:
            return "Upper" if entrant is tie.sides[0] else "Lower"
        case BracketPart.LOWER:
            return "Lower"
        case BracketPart.RESET:
            return "Grand Final reset"
        case BracketPart.THIRD_PLACE:
            return "Third place"
