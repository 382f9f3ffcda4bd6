"""The tables of a knock-out: its schedule, who is still in, and its tree drawn in cells."""

from collections.abc import Sequence

from sheetpair.engine.entrants import Entrant, average_rating
from sheetpair.engine.systems.knockout import wording
from sheetpair.engine.systems.knockout.bracket import Bracket, Tie, TieState
from sheetpair.engine.systems.knockout.checks import preview_warnings
from sheetpair.engine.systems.knockout.draw import BracketPart, Origin, Via
from sheetpair.engine.systems.knockout.finishes import finishes
from sheetpair.engine.systems.knockout.system import bracket_of
from sheetpair.engine.timetable import when
from sheetpair.model.cells import Value
from sheetpair.model.event import Event
from sheetpair.model.text import pluralise
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import View, titled

_BRACKETS = ("Main", "Upper", "Lower", "Grand Final reset", "Third place")
_MOST_MATCHES = 63
"""In one tree. A bigger one is cut into parts of a few stages, about a page each."""
_STAGES_IN_A_PART = {BracketPart.UPPER: 5, BracketPart.LOWER: 8}

_LINE = Look.LINE_BELOW
_WON, _UNKNOWN = _LINE | Look.BOLD, _LINE | Look.MUTED
_LABEL = Look.LINE_RIGHT | Look.CENTRE | Look.MUTED
_CORNERS = {look: look | Look.LINE_RIGHT for look in (_LINE, _WON, _UNKNOWN)}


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
    alive = [(f.entrant, f.tie) for f in finishes(bracket) if f.is_still_in and f.tie]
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


def bracket(event: Event, view: View) -> list[Table]:
    """Before round 1 this is a preview of the draw."""
    tables = []
    for found in _brackets(event, view):
        tables += [] if found.last_round else [_preview(found)]
        tables += _trees(found)
    return tables


def _preview(bracket: Bracket) -> Table:
    section, size, entrants = bracket.section, bracket.layout.size, len(bracket.field)
    noun = _noun(bracket).lower()
    starting = 2 * sum(tie.slot.stage == 1 for tie in bracket.ties)
    summary = (
        f"{pluralise(entrants, noun)} in a bracket of {size:,}: "
        f"{pluralise(bracket.rounds, 'round')}, {pluralise(entrants - starting, 'bye')} "
        "in round 1. Nothing is fixed until it is paired."
    )
    alerts = [message.text for message in preview_warnings(bracket)]
    table = Table(titled(section, "preview of the draw"), [], [], section.name, [summary], alerts)
    if not bracket.settings.group_by:
        return table
    first = {e.id for tie in bracket.ties if tie.slot.stage == 1 for e in tie.entrants}
    headings = (f"{noun.title()}s", "Byes", "Top seed", "Average rating")
    return table._replace(
        columns=[Column("Group"), *(Column(heading, Look.RIGHT) for heading in headings)],
        rows=[
            [
                name or "(none)",
                len(members),
                sum(entrant.id not in first for entrant in members),
                members[0].sno,
                average_rating(section, [player for e in members for player in e.members]),
            ]
            for name, members in bracket.groups
        ],
    )


def _trees(bracket: Bracket) -> list[Table]:
    def of(*parts: BracketPart) -> list[Tie]:
        return [t for t in bracket.ties if t.slot.part in parts and t.state != TieState.NOT_NEEDED]

    if bracket.is_double:
        trees = [
            ("upper bracket", "To the Grand Final", of(BracketPart.UPPER)),
            ("lower bracket", "To the Grand Final", of(BracketPart.LOWER)),
            ("Grand Final", "Winner", of(BracketPart.GRAND_FINAL, BracketPart.RESET)),
        ]
    else:
        trees = [
            ("bracket", "Winner", of(BracketPart.UPPER)),
            ("third-place match", "Third place", of(BracketPart.THIRD_PLACE)),
        ]
    groups = {entrant.id: name for name, members in bracket.groups for entrant in members}
    tables = []
    for title, prize, ties in trees:
        for part in _parts(bracket, ties):
            is_last = part[-1] is ties[-1]
            heading = title if is_last else f"{title}, up to {part[-1].label}"
            drawing = _Drawing(bracket, part, groups)
            tables.append(drawing.table(heading, prize if is_last else "Goes on"))
    return tables


def _parts(bracket: Bracket, ties: Sequence[Tie]) -> list[list[Tie]]:
    """Whole subtrees, each in playing order."""
    if len(ties) <= _MOST_MATCHES:
        return [list(ties)] if ties else []
    stages = sorted({tie.slot.stage for tie in ties})
    band = {s: n // _STAGES_IN_A_PART[ties[0].slot.part] for n, s in enumerate(stages)}
    roots: dict[Tie, Tie] = {}
    parts: dict[Tie, list[Tie]] = {}
    for tie in reversed(ties):
        root = roots.get(tie, tie)
        parts.setdefault(root, []).append(tie)
        for source in (tie.slot.top, tie.slot.bottom):
            earlier = bracket.tie_at(source) if source.via == Via.WIN else None
            if earlier and band[earlier.slot.stage] == band[tie.slot.stage]:
                roots[earlier] = root
    return [part[::-1] for part in reversed(parts.values())]


class _Drawing:
    """A column for each stage. A name stands on a line, and a match joins two lines."""

    def __init__(self, bracket: Bracket, ties: Sequence[Tie], groups: dict[int, str]) -> None:
        self.bracket, self.root, self.groups = bracket, ties[-1], groups
        self.within = {tie.slot.number for tie in ties}
        self.stages = {tie.slot.stage: tie.slot.name for tie in ties}
        self.columns = {stage: column for column, stage in enumerate(self.stages)}
        self.rows: list[list[Value]] = []
        self.looks: dict[tuple[int, int], Look] = {}

    def table(self, title: str, last_heading: str) -> Table:
        row, winner = self._match(self.root), self.root.winner
        self.rows[row][-1] = _seeded(winner) if winner else None
        self.looks[row, len(self.columns)] = _WON
        section = self.bracket.section
        return Table(
            titled(section, title),
            [Column(heading) for heading in (*self.stages.values(), last_heading)],
            self.rows[:-1],
            section.name,
            looks=self.looks,
            ruled=False,
        )

    def _match(self, tie: Tie) -> int:
        """Draws it with all that leads to it, and gives the row of its winner's line."""
        column = self.columns[tie.slot.stage]
        top, bottom = self._side(tie, 0, tie.slot.top), self._side(tie, 1, tie.slot.bottom)
        for row in range(top + 1, bottom):
            self.looks[row, column] = Look.LINE_RIGHT
        self.looks[bottom, column] = _CORNERS[self.looks[bottom, column]]
        middle = (top + bottom) // 2
        outcome = " ".join(filter(None, (wording.score(tie), wording.verdict(tie))))
        self.rows[middle][column] = f"{tie.label}: {outcome}" if outcome else tie.label
        self.looks[middle, column] = _LABEL
        return middle

    def _side(self, tie: Tie, side: int, source: Origin) -> int:
        column, entrant = self.columns[tie.slot.stage], tie.sides[side]
        name = _seeded(entrant) if entrant else wording.side_name(self.bracket, tie, side)
        if source.via == Via.WIN and source.number in self.within:
            earlier = self.bracket.ties[source.number - 1]
            row = self._match(earlier)
            for skipped in range(self.columns[earlier.slot.stage] + 1, column):
                self.looks[row, skipped] = _LINE
            name = name if earlier.settled else ""
        else:
            row = len(self.rows)
            self.rows += [[None] * (len(self.columns) + 1) for _ in range(2)]
            if entrant and source.via == Via.LOSS:
                name += f" (lost M{source.number})"
            elif entrant and source.via == Via.DRAW and self.groups[entrant.id]:
                name += f" ({self.groups[entrant.id]})"
        self.rows[row][column] = name or None
        self.looks[row, column] = (
            (_WON if entrant is tie.winner else _LINE) if entrant else _UNKNOWN
        )
        return row


def _seeded(entrant: Entrant) -> str:
    return f"{entrant.sno}. {entrant.name}"
