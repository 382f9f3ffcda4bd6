"""The crosstable as a grid of row against column, in standings order."""

from collections import defaultdict

from sheetpair.engine.cards import Card, Kind, Turn
from sheetpair.engine.event import Event
from sheetpair.engine.points import as_number
from sheetpair.engine.section import Section
from sheetpair.tables.crosstable import MARKS_KEY, framed, line_up, mark
from sheetpair.tables.standings import Filled, number_column
from sheetpair.tables.table import Column, Look, Table, View

MOST_PLAYERS = 50


def grid(event: Event, view: View) -> list[Table]:
    divisions = view.divisions(event)
    return [_grid(division) for division in divisions if len(division.entries) <= MOST_PLAYERS]


def _grid(division: Section) -> Table:
    players = line_up(division)
    ids = [player.id for player in players]
    cards = division.cards_for(division.last_round)
    meetings = [_meetings(cards.get(who, [])) for who in ids]
    games: list[Filled] = [
        (
            Column(str(number), Look.CENTRE | Look.LINE_RIGHT),
            [
                "×" if who == other else _cell(met.get(other, []))
                for who, met in zip(ids, meetings, strict=True)
            ],
        )
        for number, other in enumerate(ids, 1)
    ]
    key = [f"Each row has that player's results against the numbered players. {MARKS_KEY}"]
    here = set(ids)
    elsewhere = [
        sum(turn.points for turn in division.cards.get(who, []) if turn.opponent not in here)
        for who in ids
    ]
    if any(elsewhere):
        games.append(number_column("Other", [as_number(p) if p else None for p in elsewhere]))
        key.append("Other: points from byes, and from games with nobody on this grid.")
    if any(game.round for game in division.pending):
        key.append("R3 is a game still to be played, in round 3.")
    table = framed(division, "grid", players, games)
    start = [column.heading for column in table.columns].index("1")
    looks = {
        (row, start + column): Look.SHADED | Look.MUTED if row == column else Look.MUTED
        for row, met in enumerate(meetings)
        for column, other in enumerate(ids)
        if row == column or (other in met and all(t.kind is Kind.PENDING for t in met[other]))
    }
    return table._replace(footnotes=key, looks=looks)


def _meetings(card: Card) -> dict[int, list[Turn]]:
    turns = defaultdict(list)
    for turn in card:
        turns[turn.opponent].append(turn)
    return turns


def _cell(turns: list[Turn]) -> str | None:
    marks = [mark(t) or (f"R{t.game.round}" if t.game and t.game.round else "") for t in turns]
    return " ".join(filter(None, marks)) or None
