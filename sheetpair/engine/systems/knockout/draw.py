"""The draw of a knock-out: who is in it, and which match feeds which.

Padding leaves no trace in it. Whoever would meet an empty place enters the next match directly.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from sheetpair.engine.entrants import Entrant, absence
from sheetpair.model.columns import PLAYER_COLUMNS
from sheetpair.model.event import Section
from sheetpair.model.records import Player, Status
from sheetpair.model.results import Result
from sheetpair.model.text import fold_heading, fold_name


class BracketPart(Enum):
    """In the order of their boards within a round."""

    UPPER = 0
    LOWER = 1
    THIRD_PLACE = 2
    GRAND_FINAL = 3
    RESET = 4


class Via(Enum):
    DRAW = 0
    WIN = 1
    LOSS = 2


class Origin(NamedTuple):
    via: Via
    number: int
    """A match's number, or for the draw an entrant's ID."""


class Slot(NamedTuple):
    """A place for a match."""

    number: int
    """From 1, in playing order."""
    stage: int
    """From 1. A stage takes as many rounds as a match has games."""
    part: BracketPart
    name: str
    top: Origin
    bottom: Origin


class Layout(NamedTuple):
    size: int
    """A power of two."""
    places: Mapping[int, int]
    """Entrants' IDs by their line of the first round, from 0."""


_Lines = dict[int, Origin]
_LAST_STAGES = {2: "Final", 4: "Semifinals", 8: "Quarterfinals"}
LOWER_FINAL = "Lower final"


def padded(count: int) -> int:
    return 1 << (count - 1).bit_length()


def seed_lines(count: int) -> list[int]:
    """Each seed's line, such that the best 2, 4, 8... are as far apart as can be."""
    order = [0]
    while len(order) < count:
        order = [seed for better in order for seed in (better, 2 * len(order) - 1 - better)]
    return sorted(range(len(order)), key=order.__getitem__)[:count]


def lay_out(groups: Sequence[Sequence[int]]) -> Layout:
    """Groups, and the entrants in each, come strongest first. Every group gets the same room."""
    largest = max(map(len, groups))
    room, lines = padded(largest), seed_lines(largest)
    places = {
        block * room + line: entrant
        for block, group in zip(seed_lines(len(groups)), groups, strict=True)
        for line, entrant in zip(lines, group, strict=False)
    }
    return Layout(room * padded(len(groups)), places)


def single_tree(layout: Layout, *, third_place: bool) -> list[Slot]:
    tree = _Tree()
    lines = _first_lines(layout)
    depth = layout.size.bit_length() - 1
    losers: _Lines = {}
    for stage in range(1, depth + 1):
        left, semifinal_losers = layout.size >> (stage - 1), losers
        name = _LAST_STAGES.get(left, f"Round of {left}")
        lines, losers = tree.play(lines, stage, BracketPart.UPPER, name)
        if left == 2 and third_place:
            tree.play(semifinal_losers, stage, BracketPart.THIRD_PLACE, "Third-place match")
    return tree.slots


def double_tree(layout: Layout, *, reset: bool) -> list[Slot]:
    """The upper bracket never waits. In the lower one, the losers of upper round 1 meet; from
    then on its survivors meet the next upper round's losers and each other in turn."""
    tree = _Tree()
    depth = layout.size.bit_length() - 1
    upper, lower = _first_lines(layout), _Lines()
    dropped: dict[int, _Lines] = {}
    lower_rounds = 0
    for step in range(1, 2 * depth):
        stage = tree.stages + 1
        if step <= depth:
            name = "Upper final" if step == depth else f"Upper round {step}"
            upper, dropped[step] = tree.play(upper, stage, BracketPart.UPPER, name)
        if step == 1:
            lower = dropped[1]
            continue
        if step % 2:
            source = (step + 1) // 2
            lower = _with_drops(lower, dropped[source], source - 1, depth - source)
        name = LOWER_FINAL if step == 2 * depth - 1 else f"Lower round {lower_rounds + 1}"
        lower, losers = tree.play(lower, stage, BracketPart.LOWER, name)
        lower_rounds += bool(losers)
    finalists = {0: upper[0], 1: lower[0]}
    won, lost = tree.play(finalists, tree.stages + 1, BracketPart.GRAND_FINAL, "Grand Final")
    if reset:
        tree.play({0: won[0], 1: lost[0]}, tree.stages + 1, BracketPart.RESET, "Grand Final reset")
    return tree.slots


def _first_lines(layout: Layout) -> _Lines:
    return {line: Origin(Via.DRAW, entrant) for line, entrant in layout.places.items()}


def _with_drops(survivors: _Lines, drops: _Lines, wave: int, bits: int) -> _Lines:
    """Each wave of losers lands far from its own part of the bracket and from the waves before:
    the first in the other half, the second in the other quarter, the third in both, and so on."""
    away = sum((wave >> bit & 1) << (bits - 1 - bit) for bit in range(bits))
    lines = {2 * line + 1: source for line, source in survivors.items()}
    return lines | {2 * (line ^ away): source for line, source in drops.items()}


class _Tree:
    def __init__(self) -> None:
        self.slots: list[Slot] = []

    @property
    def stages(self) -> int:
        return self.slots[-1].stage if self.slots else 0

    def play(
        self, lines: _Lines, stage: int, part: BracketPart, name: str
    ) -> tuple[_Lines, _Lines]:
        """Neighbouring lines meet. Gives the winners' and the losers' lines, half as many."""
        winners, losers = {}, {}
        for line in sorted({line // 2 for line in lines}):
            sides = [lines[side] for side in (2 * line, 2 * line + 1) if side in lines]
            if len(sides) == 1:
                winners[line] = sides[0]
                continue
            number = len(self.slots) + 1
            self.slots.append(Slot(number, stage, part, name, *sides))
            winners[line], losers[line] = Origin(Via.WIN, number), Origin(Via.LOSS, number)
        return winners, losers


_FIELDS = {fold_heading(column.heading): column.attribute for column in PLAYER_COLUMNS}
_FIELDS |= dict.fromkeys(("club", "school", "company"), "team")
_FIELDS |= dict.fromkeys(("fed", "country"), "federation")


class SeedingGroup(NamedTuple):
    name: str
    """Blank for those with no value."""
    entrants: list[Entrant]


def can_enter(section: Section, player: Player) -> bool:
    return player.status != Status.HOUSE and not absence(section.settings, player)


def drawn(section: Section, entrants: Sequence[Entrant]) -> list[Entrant]:
    """Those who are present; once round 1 is paired, those with a game or a bye in it."""
    if section.last_round:
        rows = section.games_by_round.get(1, ())
        seats = {seat for game in rows if game.result != Result.ZERO_BYE for seat in game.seats}
    else:
        seats = {player.id for player in section.entries if can_enter(section, player)}
    return [e for e in entrants if any(player.id in seats for player in e.members)]


def grouped(section: Section, field: Sequence[Entrant]) -> list[SeedingGroup]:
    """A group is as strong as its best seed. Round 1 stores the groups in the Group column."""
    column = section.settings.group_by
    if not column:
        return [SeedingGroup("", list(field))]
    if section.last_round and any(player.group for player in section.entries):
        column = "Group"
    groups: dict[str, list[tuple[str, Entrant]]] = defaultdict(list)
    for entrant in field:
        name = _affiliation(entrant, column, teams=section.features.pairs_teams)
        groups[fold_name(name)].append((name, entrant))
    return [
        SeedingGroup(found[0][0], [entrant for _, entrant in found]) for found in groups.values()
    ]


def _affiliation(entrant: Entrant, column: str, *, teams: bool) -> str:
    """From the Team list, else from the highest board that has a value."""
    wanted = fold_heading(column)
    cells = [cell for row in entrant.listed for cell in row.cells.items()]
    cells += [(heading, _text(value)) for p in entrant.members for heading, value in p.own]
    values = [value for heading, value in cells if fold_heading(heading) == wanted]
    field = _FIELDS.get(wanted)
    if field and not (teams and field == "team"):
        values += [_text(getattr(player, field) or "") for player in entrant.members]
    return next(filter(None, values), "")


def _text(value: str | float) -> str:
    return value.strip() if isinstance(value, str) else f"{value:.15g}"
