"""The crosstable in standings order: round by round, and as a grid of row against column."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from sys import intern

from sheetpair.engine.standings.players import order_of
from sheetpair.model.event import Event, Section
from sheetpair.model.points import as_number, as_text
from sheetpair.model.records import Colour, Player
from sheetpair.model.results import Result
from sheetpair.model.scorecard import NO_ROW, ResultKind, RoundResult, Scorecard
from sheetpair.model.text import join_words
from sheetpair.tables import reasons
from sheetpair.tables.club import season_columns
from sheetpair.tables.standings import (
    explained_once,
    group_column,
    number_column,
    player_columns,
    rank_column,
    score_columns,
    tie_break_columns,
)
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import Filled, View, table_of

MOST_PLAYERS = 50
"""A larger division gets no grid."""
_MOST_WITH_DETAILS = 12
"""A larger grid has no room for schools and the like."""
_SCORES = ("0", "½", "1")
_MARKS = {
    ResultKind.FORFEIT_WIN: "+",
    ResultKind.FORFEIT_LOSS: "-",
    ResultKind.ADJOURNED: "*",
    ResultKind.PENDING: "",
}
_COLOURS = {Colour.WHITE: "w", Colour.BLACK: "b", Colour.NONE: "·"}
_MARKS_KEY = "+ and - are forfeits won and lost, * is an unfinished game."
_US_PLAYED = "LDW"
_US_MARKS = {
    ResultKind.FORFEIT_WIN: "X",
    ResultKind.FORFEIT_LOSS: "F",
    ResultKind.BYE: "B",
    ResultKind.FULL_BYE: "B",
    ResultKind.HALF_BYE: "H",
    ResultKind.ZERO_BYE: "U",
    ResultKind.ADJOURNED: "*",
    ResultKind.PENDING: "v",
}
_US_KEY = {
    "X": "X is a win by forfeit.",
    "F": "F is a loss by forfeit.",
    "B": "B is a full-point bye.",
    "H": "H is a half-point bye.",
    "U": "U is a round not played.",
    "*": "* is an unfinished game.",
    "v": "v12 is a game against No 12 that has no result yet.",
}


def crosstable(event: Event, view: View) -> list[Table]:
    return explained_once([_crosstable(division) for division in view.divisions(event)])


def us_wall_chart(event: Event, view: View) -> list[Table]:
    """In the US form whatever the setting, for scripts too."""
    return explained_once([_crosstable(each, always_us=True) for each in view.divisions(event)])


def _mark(result: RoundResult) -> str:
    """The result of a game from one seat, or the total of two."""
    if result.is_total:
        return f"({result.total})"
    return _SCORES[result.halves] if result.kind is ResultKind.PLAYED else _MARKS[result.kind]


def _listed_players(division: Section) -> list[Player]:
    """The standings, then those who played here without being placed."""
    placed = [row.player for row in order_of(division).standings]
    others = {player.id for player in division.entries}
    if division.event.movers or division.group:
        others.update(*(game.seats for game in division.games))
    others -= {player.id for player in placed}
    if visitors := division.event.visitors:
        others -= visitors - {seat for game in division.games if game.black for seat in game.seats}
    return placed + [division.by_id.get(who, division.event.by_id[who]) for who in sorted(others)]


def _with_totals(
    division: Section, what: str, players: Sequence[Player], games: list[Filled]
) -> Table:
    """The games come last, so that the totals of tables on one sheet stand under each other."""
    order = order_of(division)
    placed = len(order.standings)
    points = [row.points for row in order.standings]
    points += [division.scores.get(player.id, 0) for player in players[placed:]]
    filled = [
        (Column("No", Look.RIGHT | Look.MUTED), range(1, len(players) + 1)),
        *player_columns(division, players),
        *season_columns(division, players)[:1],
        *score_columns(division, players, points),
        *tie_break_columns(division, order, players),
        rank_column(division, order, len(players) - placed),
        *games,
        *group_column(division, len(players)),
    ]
    # The standings explain the tie-breaks. Here they would crowd out the games.
    codes = {entry.code for entry in order.entries if not division.features.writes_whole_schedule}
    filled = [(c._replace(posted=False) if c.heading in codes else c, v) for c, v in filled]
    notes = reasons.progress_notes(division)
    names = division.event.names
    if unplaced := [names[player.id] for player in players[placed:]]:
        notes.append(f"Not placed in this section: {join_words(unplaced)}.")
    if struck := [names[p.id] for p in players[placed:] if p.id not in order.field.cards]:
        notes.append(f"Games against {join_words(struck)} are shown but do not count for Points.")
    return table_of(division, reasons.stage(division, what), filled)._replace(notes=notes)


def _crosstable(division: Section, *, always_us: bool = False) -> Table:
    players = _listed_players(division)
    numbers = {player.id: str(number) for number, player in enumerate(players, 1)}
    rounds = division.last_round
    cards = division.cards if rounds == division.scored_rounds else division.cards_for(rounds)
    rest = "rest" if division.features.writes_whole_schedule else None
    by_round = zip(*(cards.get(player.id) or [NO_ROW] * rounds for player in players), strict=True)
    heading = "R" if division.cards_by_round else "Game "
    is_us = always_us or division.settings.us_wall_chart
    games: list[Filled] = []
    for number, results in enumerate(by_round, 1):
        us_cells = [_us_cell(result, numbers, rest) for result in results] if is_us else None
        column = Column(f"{heading}{number}", Look.CENTRE | Look.ROUND, shown_as=us_cells)
        cells = us_cells if always_us else None
        games.append((column, cells or [_cell(result, numbers, rest) for result in results]))
    shown = "".join([str(cell) for column, cells in games for cell in column.shown_as or cells])
    key = [f"4w1 is a win with White against No 4, and 7b½ a draw with Black. {_MARKS_KEY}"]
    if is_us:
        marks = [words for mark, words in _US_KEY.items() if mark in shown]
        key = [" ".join(["W12 is a win against No 12, L3 a loss to No 3, and D7 a draw.", *marks])]
    if "(" in shown:
        key.append("5(1½-½) is the score of both games against No 5.")
    if "·" in shown:
        key.append("· stands for a colour that is not known.")
    if "?" in shown:
        key.append("? is an opponent in another section.")
    if not division.rounds_known:
        key.append("The rounds are not known: each player's games are in no particular order.")
    key += _rated_otherwise(division)
    return _with_totals(division, "crosstable", players, games)._replace(footnotes=key)


def _rated_otherwise(division: Section) -> list[str]:
    return [
        f"Round {game.round}, {division.event.matchup(game)}: {game.result} for the standings, "
        f"rated as {game.rated_as}."
        for game in division.games
        if game.result and game.rated_as not in (Result.NONE, game.result)
    ]


def _cell(result: RoundResult, numbers: Mapping[int, str], rest: str | None) -> str | None:
    if result.is_total:
        return f"{numbers.get(result.opponent, '?')}({result.total})"
    if result.games:
        games = [_COLOURS[game.colour] + _mark(game) for game in result.games]
        return numbers.get(result.opponent, "?") + " ".join(games)
    if result.opponent:
        return intern(numbers.get(result.opponent, "?") + _COLOURS[result.colour] + _mark(result))
    if result.kind in _MARKS:
        return f"forfeit {_MARKS[result.kind]}" if _MARKS[result.kind] else None
    if result.kind is ResultKind.ZERO_BYE:
        return rest if result.game else None
    return f"bye {as_text(result.points)}"


def _us_cell(result: RoundResult, numbers: Mapping[int, str], rest: str | None) -> str:
    if rest and result.kind is ResultKind.ZERO_BYE and result.game:
        return rest
    if result.is_total:
        return _cell(result, numbers, rest) or ""
    marks = [
        _US_PLAYED[game.halves] if game.kind is ResultKind.PLAYED else _US_MARKS[game.kind]
        for game in result.each_game
    ]
    opponent = numbers.get(result.opponent, "?") if result.opponent else ""
    return " ".join(mark + opponent for mark in marks)


def grid(event: Event, view: View) -> list[Table]:
    small = [each for each in view.divisions(event) if len(each.entries) <= MOST_PLAYERS]
    return explained_once([_grid(division) for division in small])


def _grid(division: Section) -> Table:
    players = _listed_players(division)
    ids = [player.id for player in players]
    cards = division.cards_for(division.last_round)
    meetings = [_meetings(cards.get(who, [])) for who in ids]
    games: list[Filled] = []
    for index, other in enumerate(ids):
        cells = [_grid_cell(met.get(other, [])) for met in meetings]
        cells[index] = "×"
        games.append((Column(str(index + 1), Look.CENTRE | Look.LINE_RIGHT | Look.ROUND), cells))
    key = [f"Each row has that player's results against the numbered players. {_MARKS_KEY}"]
    here = set(ids)
    elsewhere = [
        sum(result.points for result in division.cards.get(who, []) if result.opponent not in here)
        for who in ids
    ]
    if any(elsewhere):
        games.append(number_column("Other", [as_number(p) if p else None for p in elsewhere]))
        key.append("Other: points from byes, and from games with nobody on this grid.")
    if any(game.round for game in division.pending):
        key.append("R3 is a game still to be played, in round 3.")
    table = _with_totals(division, "grid", players, games)
    if len(players) > _MOST_WITH_DETAILS:
        narrow = [c._replace(for_people=False) if not c.for_scripts else c for c in table.columns]
        table = table._replace(columns=narrow)
    start = [column.heading for column in table.columns].index("1")
    looks = {
        (row, start + column): Look.SHADED | Look.MUTED if row == column else Look.MUTED
        for row, met in enumerate(meetings)
        for column, other in enumerate(ids)
        if row == column or (other in met and all(t.kind is ResultKind.PENDING for t in met[other]))
    }
    return table._replace(footnotes=key, looks=looks)


def _meetings(card: Scorecard) -> dict[int, list[RoundResult]]:
    games: dict[int, list[RoundResult]] = defaultdict(list)
    for result in card:
        games[result.opponent] += result.known_parts
    return games


def _grid_cell(games: list[RoundResult]) -> str | None:
    marks = [_mark(t) or (f"R{t.game.round}" if t.game and t.game.round else "") for t in games]
    return " ".join(filter(None, marks)) or None
