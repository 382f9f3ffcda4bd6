"""The standings, with the reason for each place."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from sheetpair.engine.standings.players import Order, Standing, order_of
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.tiebreaks.rule import Amount, ListedTieBreak
from sheetpair.model.event import Event, Section
from sheetpair.model.points import as_number
from sheetpair.model.records import Player
from sheetpair.tables import reasons
from sheetpair.tables.club import season_columns
from sheetpair.tables.players import shown_rating
from sheetpair.tables.ratings import beside_standings
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import Filled, View, table_of


def standings(event: Event, view: View) -> list[Table]:
    """A section in groups has one glossary, under its last."""
    tables: list[Table] = []
    for _, divisions in groupby(view.divisions(event), lambda division: division.name):
        *earlier, last = map(_standings, divisions)
        lines = dict.fromkeys(line for table in (*earlier, last) for line in table.footnotes)
        tables += [table._replace(footnotes=()) for table in earlier]
        tables.append(last._replace(footnotes=list(lines)))
    return tables


def _standings(division: Section) -> Table:
    order = order_of(division)
    players = [row.player for row in order.standings]
    begun = division.scored_rounds > 0
    rating_columns, rating_cells = beside_standings(division)
    blank = [None] * len(rating_columns)
    beside = [rating_cells.get(player.id, blank) for player in players]
    overruled = [order.overruled.get(player.id) for player in players]
    filled: list[Filled] = [
        rank_column(division, order),
        *our_rank(overruled),
        (Column("SNo", Look.RIGHT | Look.MUTED), [player.sno for player in players]),
        *player_columns(division, players),
        *season_columns(division, players),
        number_column("Points", [as_number(row.points) for row in order.standings], Look.BOLD),
        *tie_break_columns(order, players),
        *((column, [cells[i] for cells in beside]) for i, column in enumerate(rating_columns)),
        *group_column(division, len(players)),
        *_if_any("Team", [player.team for player in players]),
        *_if_any("Status", [_status(row) for row in order.standings]),
        *_if_any("Reason", reasons.reasons(division, order) if begun else [], Look.MUTED),
        *our_rank(overruled, for_scripts=True),
    ]
    headings = [column.heading for column, _ in filled]
    return table_of(division, reasons.stage(division, "standings"), filled)._replace(
        notes=[
            *reasons.progress_notes(division),
            *system_of(division).struck_out().values(),
            *reasons.unusable_notes(order),
        ],
        footnotes=[*reasons.glossary(order.entries, headings), *reasons.rules_note(order)],
    )


def _status(row: Standing) -> str:
    return (row.placing.words if row.placing else "") or row.player.status


def rank_column(division: Section, order: Order, unplaced: int = 0) -> Filled:
    """Blank before the first result, and for the unplaced players who follow the rest."""
    begun = division.scored_rounds > 0
    ranks = [row.rank if begun else None for row in order.standings]
    return Column("Rank", Look.CENTRE | Look.BOLD), [*ranks, *[None] * unplaced]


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
        (Column("Rating", Look.RIGHT), [shown_rating(division, player) for player in players]),
    ]


def group_column(division: Section, rows: int) -> list[Filled]:
    return [(Column("Group", for_people=False), [division.group] * rows)] if division.group else []


def tie_break_columns(order: Order, players: Sequence[Player]) -> list[Filled]:
    return [
        figure_column(entry, [values.get(player.id) for player in players])
        for entry, values in zip(order.entries, order.values, strict=True)
    ]


def figure_column(entry: ListedTieBreak, values: Sequence[Amount | None]) -> Filled:
    shown: Mapping[Amount | None, int | float | None] = {v: entry.shown(v) for v in set(values)}
    return number_column(entry.code, [shown[value] for value in values])


def number_column(
    heading: str, numbers: Sequence[int | float | None], look: Look = Look.PLAIN
) -> Filled:
    return Column(heading, Look.RIGHT | look, _decimals(set(numbers))), numbers


def _decimals(numbers: Iterable[int | float | None]) -> str:
    """As many as the column needs, so that the points line up."""
    fractions = [str(number).partition(".")[2] for number in numbers if isinstance(number, float)]
    return f"0.{'0' * max(map(len, fractions))}" if fractions else "0"


def _if_any(heading: str, texts: Sequence[str], look: Look = Look.PLAIN) -> list[Filled]:
    return [(Column(heading, look), [text or None for text in texts])] if any(texts) else []
