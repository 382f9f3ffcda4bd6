"""The standings, with the reason for each place."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from sheetpair.engine.standings.players import Order, order_of
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.knockout.finishes import finishes
from sheetpair.engine.systems.knockout.system import bracket_of
from sheetpair.engine.tiebreaks.rule import Amount, ListedTieBreak
from sheetpair.model.event import Event, Section
from sheetpair.model.points import as_number
from sheetpair.model.records import Player
from sheetpair.model.scorecard import points_won
from sheetpair.model.settings.posting import Detail
from sheetpair.model.text import pluralise
from sheetpair.tables import reasons
from sheetpair.tables.club import season_columns
from sheetpair.tables.posting import detail_columns, has_left, place_column, rating_column, shows
from sheetpair.tables.ratings import beside_standings
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import Filled, View, table_of


def standings(event: Event, view: View) -> list[Table]:
    return explained_once([_standings(division) for division in view.divisions(event)])


def explained_once(each_division: Sequence[Table]) -> list[Table]:
    """A section in groups has a legend or a footnote once, under the last group that needs it."""
    tables: list[Table] = []
    for _, of_section in groupby(reversed(each_division), lambda table: table.section):
        said: set[str] = set()
        legends: set[tuple[str, bool]] = set()
        for table in of_section:
            columns = [
                c._replace(legend="") if (c.legend, c.posted) in legends else c
                for c in table.columns
            ]
            footnotes = [line for line in table.footnotes if line not in said]
            said.update(footnotes)
            legends.update((column.legend, column.posted) for column in columns)
            tables.append(table._replace(columns=columns, footnotes=footnotes))
    return tables[::-1]


def _standings(division: Section) -> Table:
    order = order_of(division)
    players = [row.player for row in order.standings]
    gone = [at for at, player in enumerate(players) if has_left(division, player)]
    named = player_columns(division, players)
    # A knock-out is decided by who goes on, so that comes first and the points are left out.
    is_knock_out = division.features.has_bracket
    named[2:2] = [_round_reached(division, players)] if is_knock_out else []
    scores = score_columns(division, players, [row.points for row in order.standings])
    overruled = [order.overruled.get(player.id) for player in players]
    filled: list[Filled] = [
        rank_column(division, order),
        *our_rank(overruled),
        (_start_number(division), [player.sno for player in players]),
        *named,
        *season_columns(division, players),
        *((column._replace(posted=not is_knock_out), cells) for column, cells in scores),
        *tie_break_columns(division, order, players),
        *beside_standings(division, [player.id for player in players]),
        *group_column(division, len(players)),
        *_if_any(Column("Team", for_people=False), [player.team for player in players]),
        *_status(division, order, gone),
        *_reason(division, order),
        *our_rank(overruled, for_scripts=True),
    ]
    left_out = f"Left out: {pluralise(len(gone), 'player')} who withdrew. See the crosstable."
    return table_of(division, reasons.stage(division, "standings"), filled)._replace(
        notes=[
            *reasons.progress_notes(division),
            *system_of(division).struck_out().values(),
            *reasons.unusable_notes(order),
        ],
        footnotes=reasons.rules_note(order) if shows(division, Detail.TIE_BREAKS) else [],
        director_rows=gone,
        in_place_of_rows=left_out,
    )


def _start_number(division: Section) -> Column:
    return Column(
        "SNo",
        Look.RIGHT | Look.MUTED,
        posted=shows(division, Detail.START_NUMBER),
        label="Start number",
        legend="SNo (Start number): the place in the order of ratings before round 1.",
    )


def _round_reached(division: Section, players: Sequence[Player]) -> Filled:
    bracket = bracket_of(division)
    found = finishes(bracket) if bracket else []
    reached = {player.id: finish.reached for finish in found for player in finish.entrant.members}
    column = Column("Round reached", Look.BOLD, for_scripts=False)
    return column, [reached.get(player.id) for player in players]


def _status(division: Section, order: Order, gone: Sequence[int]) -> list[Filled]:
    texts = [(r.placing.words if r.placing else "") or r.player.status for r in order.standings]
    is_posted = sum(map(bool, texts)) > len(gone)
    column = Column("Status", for_people=not division.features.has_bracket, posted=is_posted)
    return _if_any(column, texts)


def _reason(division: Section, order: Order) -> list[Filled]:
    if not division.scored_rounds:
        return []
    texts, is_brief = reasons.reasons(division, order), shows(division, Detail.TIE_BREAKS)
    shown = reasons.brief_reasons(division, order, texts) if is_brief else texts
    column = Column(
        "Reason",
        Look.MUTED | Look.WRAPPED,
        for_people=not division.features.has_bracket,
        posted=shows(division, Detail.REASON) and any(shown),
        shown_as=[text or None for text in shown],
        legend="Reason: what puts a player ahead of the next one with the same score.",
    )
    return _if_any(column, texts)


def rank_column(division: Section, order: Order, unplaced: int = 0) -> Filled:
    """Blank before the first result, and for the unplaced players who follow the rest."""
    begun = division.scored_rounds > 0
    ranks = [row.rank if begun else None for row in order.standings]
    return place_column(division), [*ranks, *[None] * unplaced]


def our_rank(ranks: Sequence[int | str | None], *, for_scripts: bool = False) -> list[Filled]:
    """Where published places differ from ours. People get it beside Rank, and scripts last."""
    column = Column(
        "Our rank",
        Look.CENTRE | Look.MUTED,
        for_people=not for_scripts,
        for_scripts=for_scripts,
        legend="Rank is as published. Our rank: what these tie-breaks give, where that differs.",
    )
    return [(column, ranks)] if any(ranks) else []


def player_columns(division: Section, players: Sequence[Player]) -> list[Filled]:
    names = division.event.names
    return [
        (Column("ID", Look.RIGHT, for_people=False), [player.id for player in players]),
        (Column("Name"), [names[player.id] for player in players]),
        *detail_columns(division, players),
        rating_column(division, players),
    ]


def score_columns(
    division: Section, players: Sequence[Player], scores: Sequence[int]
) -> list[Filled]:
    """Points; in McMahon the MMS, and after it the points that were won."""
    name = division.features.score_name
    column, cells = number_column(name or "Points", list(map(as_number, scores)), Look.BOLD)
    if not name:
        return [(column, cells)]
    won = [as_number(points_won(division.cards.get(player.id, []))) for player in players]
    wins, won_cells = number_column("Points", won)
    legend = (
        f"{name}: the starting score that a rank gives, plus wins and points for rounds missed."
    )
    return [(column._replace(legend=legend), cells), (wins._replace(label="Wins"), won_cells)]


def group_column(division: Section, rows: int) -> list[Filled]:
    return [(Column("Group", for_people=False), [division.group] * rows)] if division.group else []


def tie_break_columns(division: Section, order: Order, players: Sequence[Player]) -> list[Filled]:
    return [
        figure_column(division, entry, [values.get(player.id) for player in players])
        for entry, values in zip(order.entries, order.values, strict=True)
    ]


def figure_column(
    section: Section, entry: ListedTieBreak, values: Sequence[Amount | None]
) -> Filled:
    shown: Mapping[Amount | None, int | float | None] = {v: entry.shown(v) for v in set(values)}
    column, cells = number_column(entry.code, [shown[value] for value in values])
    column = column._replace(posted=shows(section, Detail.TIE_BREAKS))
    return reasons.explained(section, column, entry), cells


def number_column(
    heading: str, numbers: Sequence[int | float | None], look: Look = Look.PLAIN
) -> Filled:
    return Column(heading, Look.RIGHT | look, _decimals(set(numbers))), numbers


def _decimals(numbers: Iterable[int | float | None]) -> str:
    """As many as the column needs, so that the points line up."""
    fractions = [str(number).partition(".")[2] for number in numbers if isinstance(number, float)]
    return f"0.{'0' * max(map(len, fractions))}" if fractions else "0"


def _if_any(column: Column, texts: Sequence[str]) -> list[Filled]:
    return [(column, [text or None for text in texts])] if any(texts) else []
