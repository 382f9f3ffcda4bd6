"""Why a player has this place: the sum behind each figure."""

from sheetpair.engine.standings.players import Order, Standing, has_own_tie_breaks, order_of
from sheetpair.engine.systems.knockout import wording
from sheetpair.engine.systems.knockout.bracket import Bracket
from sheetpair.engine.systems.knockout.system import bracket_of
from sheetpair.engine.tiebreaks.encounter import PLAY_OFF, is_encounter, play_offs_among
from sheetpair.engine.tiebreaks.rule import ListedTieBreak, TieBreakValue, kept
from sheetpair.model.cells import Value
from sheetpair.model.event import Event, Section
from sheetpair.model.points import as_number
from sheetpair.model.records import COLOUR_NAMES, Player, Status
from sheetpair.model.scorecard import ResultKind, RoundResult, Scorecard
from sheetpair.model.text import join_words, pluralise
from sheetpair.tables import reasons
from sheetpair.tables.club import season_workings
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.teams import team_standings
from sheetpair.tables.view import View

_OUTCOMES = ("loss", "draw", "win")
_ROUND_COLUMNS = (Column("Round", Look.RIGHT), Column("Opponent"), Column("Result"))
_MATCH_COLUMNS = (
    Column("Match"),
    Column("Stage"),
    Column("Opponent"),
    Column("Score", Look.CENTRE),
    Column("Outcome", Look.WRAPPED),
)
_MOST_RIVALS = 20
_UNPLACED = {
    Status.HOUSE: "A house player fills in and is not placed.",
    Status.WITHDRAWN: (
        "Withdrew before half the games were played, and is left out of the standings."
    ),
}


def place_workings(event: Event, player: Player) -> list[Table]:
    """The place and its reason, the points, then each tie-break in turn."""
    if player.id in event.visitors:
        why = "A visitor plays only extra games and is not placed."
        return [Table(f"{event.names[player.id]}: no place", [], [], notes=[why])]
    divisions = event.section(player.section).divisions
    division = next((d for d in divisions if player.id in d.by_id), divisions[0])
    order, name = order_of(division), event.names[player.id]
    row = next((row for row in order.standings if row.player.id == player.id), None)
    if row is None or not division.scored_rounds:
        why = _UNPLACED.get(player.status, "The player is not in the schedule.")
        return [Table(f"{name}: no place", [], [], notes=["No results yet." if row else why])]
    if workings := season_workings(division, player.id):
        tables = [_summary(division, order, row), workings]
        return [table._replace(section=division.name) for table in tables]
    tables = [_summary(division, order, row), _points(event, order, row)]
    if has_own_tie_breaks(division):
        tables = _match_workings(division, row, *tables)
    for index, entry in enumerate(order.entries):
        if why := entry.lacks(order.field):
            tables.append(Table(entry.name, [], [], notes=[f"Not applied: {why}."]))
        elif entry.tie_break.split:
            tables.append(_encounters(event, order, row, index))
        else:
            tables.append(_sum(event, order, player.id, entry))
    return [table._replace(section=division.name) for table in tables]


def _still_level(order: Order, row: Standing, entries: int) -> list[Standing]:
    """Those whom points and the first so many tie-breaks leave level with this row."""

    def marks(other: Standing) -> list[object]:
        figures = [values[other.player.id] for values in order.values[:entries]]
        return [other.points, other.placing and other.placing.order, *figures]

    own = marks(row)
    return [
        other for other in order.standings if other.points == row.points and marks(other) == own
    ]


def _summary(division: Section, order: Order, row: Standing) -> Table:
    names, level = division.event.names, _still_level(order, row, 0)
    said = dict(zip(order.standings, reasons.reasons(division, order), strict=True))
    start = max(0, min(level.index(row) - _MOST_RIVALS // 2, len(level) - _MOST_RIVALS))
    shown = level[start : start + _MOST_RIVALS]
    notes = [f"{row.placing.words}."] if row.placing and row.placing.words else []
    above = order.standings[row.first - 2] if row.first > 1 else None
    if above and above.ahead_by is not None:
        entry, values = order.entries[above.ahead_by], order.values[above.ahead_by]
        how = reasons.comparison(entry, values[row.player.id], values[above.player.id])
        notes.append(f"Behind {names[above.player.id]} {how}.")
    if said[row]:
        notes.append(f"{said[row]}.")
    if len(level) == 1 and not row.placing:
        notes.append("Nobody else has this score, so no tie-break was needed.")
    where = f" in {division.title}" if division.title else ""
    title = f"{names[row.player.id]}: place {row.rank} of {len(order.standings)}{where}"
    table = Table(title, [], [], notes=[*notes, *reasons.progress_notes(division)])
    if len(level) == 1:
        return table
    figures = list(zip(order.entries, order.values, strict=True))
    return table._replace(
        columns=[
            Column("Rank", Look.CENTRE),
            Column("Name"),
            *(
                Column(heading, Look.RIGHT)
                for heading in (_score_name(order), *(e.code for e, _ in figures))
            ),
        ],
        rows=[
            [
                other.rank,
                names[other.player.id],
                as_number(other.points),
                *(entry.shown(values[other.player.id]) for entry, values in figures),
            ]
            for other in shown
        ],
        looks={(shown.index(row), 1): Look.BOLD},
        footnotes=[f"{len(level):,} players have this score."] if len(level) > len(shown) else [],
    )


def _round(event: Event, order: Order, index: int, result: RoundResult) -> list[Value]:
    number = index + 1 if order.field.rounds_known else None
    outcome = ", ".join(map(_outcome, result.known_parts))
    return [number, event.names.get(result.opponent), outcome]


def _outcome(result: RoundResult) -> str:
    if result.is_total:
        return f"{result.total} in two games"
    if result.kind is not ResultKind.PLAYED:
        return result.kind.value if result.game else "not paired"
    colour = f" with {COLOUR_NAMES[result.colour]}" if result.colour else ""
    return _OUTCOMES[result.halves] + colour


def _score_name(order: Order) -> str:
    return order.field.section.features.score_name or "Points"


def _points(event: Event, order: Order, row: Standing) -> Table:
    card, start = order.field.cards[row.player.id], order.field.starting_scores.get(row.player.id)
    rows = [[*_round(event, order, i, r), as_number(r.points)] for i, r in enumerate(card)]
    notes = [f"Started on {as_number(start)}."] if start else []
    if order.field.section.settings.round_down and any(r.kind is ResultKind.HALF_BYE for r in card):
        notes.append("Half byes count in whole points only: every second one adds 1.")
    columns = [*_ROUND_COLUMNS, Column("Points", Look.RIGHT)]
    return Table(f"{_score_name(order)}: {as_number(row.points)}", columns, rows, notes=notes)


def _titled(entry: ListedTieBreak, value: object) -> str:
    code = "" if entry.code == entry.name else f" ({entry.code})"
    return f"{entry.name}{code}: {'none' if value is None else value}"


def _sum(event: Event, order: Order, who: int, entry: ListedTieBreak) -> Table:
    field, term_note = order.field, entry.tie_break.term_note
    figure = entry.figure(field, who)
    meaning = f"{entry.meaning} ({entry.tie_break.rule})"
    table = Table(_titled(entry, entry.shown(figure.value)), [], [], notes=[meaning])
    if not figure.terms:
        return table
    rows = []
    for index, (result, term) in enumerate(zip(field.cards[who], figure.terms, strict=True)):
        words = ["Cut."] if index in figure.cut else []
        if term is None:
            words = ["Does not count."]
        elif term_note:
            words.append(term_note(field, entry.modifiers, who, index))
        note = " ".join(words).strip() or None
        rows.append([*_round(event, order, index, result), entry.shown(term), note])
    return table._replace(
        columns=[*_ROUND_COLUMNS, Column("Counts", Look.RIGHT), Column("Note", Look.WRAPPED)],
        rows=rows,
        looks={(index, len(_ROUND_COLUMNS)): Look.MUTED for index in figure.cut},
        footnotes=_arithmetic(entry, figure, field.cards[who]),
    )


def _arithmetic(entry: ListedTieBreak, figure: TieBreakValue, card: Scorecard) -> list[str]:
    terms = kept(figure.terms, figure.cut)
    if not terms:
        return []
    added, value = " + ".join(str(entry.shown(term)) for term in terms), entry.shown(figure.value)
    if entry.tie_break.arithmetic:
        return [entry.tie_break.arithmetic(figure, card)]
    return [f"({added}) ÷ {len(terms)} gives {value}" if figure.is_mean else f"{added} = {value}"]


def _encounters(event: Event, order: Order, row: Standing, index: int) -> Table:
    entry, field, names = order.entries[index], order.field, event.names
    level = [other.player.id for other in _still_level(order, row, index)]
    place, who = order.values[index][row.player.id], row.player.id
    notes = [f"{entry.meaning} ({entry.tie_break.rule})"]
    if len(level) == 1:
        return Table(_titled(entry, "not needed"), [], [], notes=["Nobody was still level."])
    notes.append(
        f"Still level with {join_words([names[other] for other in level if other != who])}."
    )
    if entry.code == PLAY_OFF:
        games = play_offs_among(field, level)
    else:
        members = set(level)
        games = [
            result.game
            for member in level
            for match in field.cards[member]
            for result in match.each_game
            if result.game and result.game.white == member and result.opponent in members
            if is_encounter(field, entry.modifiers, result)
            and (entry.code != "RBT" or result.kind is ResultKind.PLAYED)
        ]
    outcome = f"These games give place {place} among the {len(level)}."
    if not place:
        outcome = "These games separate nobody." if games else "No game between them counts here."
        all_met = len({frozenset(g.seats) for g in games}) >= len(level) * (len(level) - 1) // 2
        if games and entry.tie_break.code == "DE" and not all_met:
            outcome = "They have not all met, and the missing games could change the order."
    if len(games) > _MOST_RIVALS:
        notes.append(f"Of {pluralise(len(games), 'game')} among them, these are the player's own.")
        games = [game for game in games if who in game.seats]
    columns = [Column("Round", Look.RIGHT), Column("Player"), Column("Result"), Column("Opponent")]
    return Table(
        _titled(entry, place),
        columns if games else [],
        [
            [game.round or None, names[game.white], game.result or None, names[game.black]]
            for game in sorted(games, key=lambda game: (game.round, game.board))
        ],
        notes=notes,
        footnotes=[outcome],
    )


def _match_workings(section: Section, row: Standing, summary: Table, points: Table) -> list[Table]:
    """In a knock-out the entrant's matches; in a league the teams, then the player's own games."""
    bracket = bracket_of(section)
    if bracket is None:
        return [*team_standings(section.event, View(section.name or None)), summary, points]
    rows = _matches(bracket, row.player.id)
    notes = [f"{row.placing.words}."] if row.placing else []
    notes.append("Places go by the round reached, and are shared by those who reach the same one.")
    return [Table(summary.title, _MATCH_COLUMNS if rows else [], rows, notes=notes)]


def _matches(bracket: Bracket, who: int) -> list[list[Value]]:
    rows: list[list[Value]] = []
    for tie in bracket.ties:
        for side, entrant in enumerate(tie.sides):
            if entrant is None or entrant.id != bracket.owner.get(who):
                continue
            result = ("Won" if tie.winner is entrant else "Lost") if tie.settled else ""
            outcome = " ".join(filter(None, (result, wording.verdict(tie))))
            values = wording.tie_break_values(tie, side)
            opponent, score = wording.side_name(bracket, tie, 1 - side), wording.score(tie, side)
            outcome = ": ".join(filter(None, (outcome, values)))
            rows.append([tie.label, tie.slot.name, opponent, score or None, outcome or None])
    return rows
