"""Who plays whom, by board."""

from collections.abc import Mapping, Sequence

from sheetpair.engine.systems.base import system_of
from sheetpair.engine.timetable import when
from sheetpair.model.cells import Value
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import invalid
from sheetpair.model.points import as_number
from sheetpair.model.records import Game, Reason
from sheetpair.model.results import Result, verdict_of
from sheetpair.model.scorecard import total_scores
from sheetpair.model.settings.posting import Detail
from sheetpair.model.text import join_words, pluralise
from sheetpair.model.two_games import SECOND_GAME
from sheetpair.tables.players import shown_rating
from sheetpair.tables.posting import (
    details_in_one,
    has_ratings,
    is_off_the_posting,
    posted_note,
    shows,
    strength,
)
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import Filled, View, table_of, titled

_FOR_SCRIPTS = ("Round", "White ID", "Black ID")
_LOOKS = {
    "Board": Look.CENTRE | Look.BOLD,
    "White": Look.PLAIN,
    "Black": Look.PLAIN,
    "Note": Look.WRAPPED,
    "Winner": Look.BOLD,
    "Ratings": Look.CENTRE | Look.MUTED,
}
_FORMATS = {"Result": "@", "Rated as": "@"}
"""Text, or Excel would make a date of a 1-0 typed there."""
_OPTIONAL = {
    "Handicap": "handicap",
    "Komi": "komi",
    "Match": "match",
    "Kind": "kind",
    "Rated as": "rated_as",
}


def pairings(event: Event, view: View) -> list[Table]:
    chosen = event.chosen_sections(view.section)
    tables = [
        _round(section, number) for section in chosen for number in _rounds_shown(section, view)
    ]
    if not tables and isinstance(view.round, int):
        raise invalid(f"Round {view.round} is not paired. Choose an earlier one.")
    return tables


def play_now(event: Event, view: View) -> list[Table]:
    """In a fixed schedule, the later games whose players are both free, the earliest first."""
    tables = []
    for section in event.chosen_sections(view.section):
        if not section.features.writes_whole_schedule:
            continue
        busy: set[int] = set()
        ready = []
        for game in section.pending:
            if busy.isdisjoint(game.seats):
                ready += [game] * (game.round > section.current_round)
                busy.update(game.seats)
        if ready:
            table = _table(section, titled(section, "later games that can start now"), ready, {})
            columns = [Column("Round", Look.CENTRE), *table.columns[1:]]
            tables.append(table._replace(columns=columns))
    return tables


def _rounds_shown(section: Section, view: View) -> list[int]:
    if view.round is None:
        return [section.current_round if section.rounds_known else 0]
    numbers = sorted({game.round for game in section.rows})
    return [number for number in numbers if view.round in ("all", number)]


def _round(section: Section, number: int) -> Table:
    games = sorted((game for game in section.rows if game.round == number), key=_board_order)
    if not games:
        table = _table(section, titled(section, "pairings"), [], {})
        return table._replace(notes=["No round is paired yet."])
    title = [f"round {number}" if number else "games", system_of(section).round_name(number)]
    title.append(when(section, number))
    scores = {}
    has_scores = number > 1 or section.settings.is_mcmahon
    if has_scores and section.features.pairs_by_score and not section.features.is_season:
        before = {player: card[: number - 1] for player, card in section.cards.items()}
        scores = total_scores(before, section.rules.starting_scores())
    table = _table(section, titled(section, ", ".join(filter(None, title))), games, scores)
    return table._replace(alerts=_alerts(section, number, games))


def _board_order(game: Game) -> tuple[bool, int, bool, bool, bool, int]:
    has_left = game.reason == Reason.WITHDRAWN
    is_second = game.match == SECOND_GAME
    return not game.board, game.board, game.result != Result.BYE, has_left, is_second, game.white


def _table(section: Section, title: str, games: Sequence[Game], scores: dict[int, int]) -> Table:
    event = section.event
    cells: dict[str, Sequence[Value]] = {
        "Round": [game.round or None for game in games],
        "Board": [game.board or None for game in games],
        "White ID": [game.white for game in games],
        "White": [event.names[game.white] for game in games],
        "Result": [game.result for game in games],
        "Black": [event.names.get(game.black) for game in games],
        "Black ID": [game.black or None for game in games],
    }
    seated = (event.by_id[seat] for game in games for seat in game.seats)
    ratings = {player.id: shown_rating(section, player) for player in seated}
    points = {player: as_number(score) for player, score in scores.items()}
    # For the whole event, so that the sections' columns line up on the sheet.
    if has_ratings(event):
        cells["Ratings"] = [_both_sides(game, ratings) for game in games]
    if points:
        cells["Points"] = [_both_sides(game, points) for game in games]
    if any(player.group for player in section.entries):
        cells["Group"] = [event.by_id[game.white].group for game in games]
    if section.settings.is_go or any(game.winner for game in games):
        cells["Winner"] = [event.names.get(_winner(game)) for game in games]
    for heading, field in _OPTIONAL.items():
        values = [getattr(game, field) for game in games]
        if any(value not in (None, "") for value in values):
            cells[heading] = values
    cells["Note"] = [game.note for game in games]
    columns = {
        heading: Column(
            heading,
            _LOOKS.get(heading, Look.CENTRE),
            _FORMATS.get(heading, ""),
            for_people=heading not in _FOR_SCRIPTS,
        )
        for heading in cells
    }
    filled: list[Filled] = []
    for heading, column in columns.items():
        filled.append((_for_the_wall(section, column, games), cells[heading]))
        if heading in ("White", "Black"):
            seats = (game.white if heading == "White" else game.black for game in games)
            filled += details_in_one(section, [event.by_id.get(seat) for seat in seats])
    gone = [row for row, game in enumerate(games) if is_off_the_posting(section, game)]
    return table_of(section, "pairings", filled)._replace(title=title, director_rows=gone)


def _for_the_wall(section: Section, column: Column, games: Sequence[Game]) -> Column:
    if column.heading == "Note":
        notes = [posted_note(game) for game in games]
        return column._replace(shown_as=notes, posted=shows(section, Detail.NOTE))
    if column.heading == "Points":
        column = column._replace(label=section.features.score_name)
    if column.heading == "Ratings":
        if section.settings.is_go:
            ranks = {player.id: strength(section, player) for player in section.entries}
            column = column._replace(label="Ranks", shown_as=[_both_sides(g, ranks) for g in games])
        return column._replace(posted=shows(section, Detail.RATING))
    return column


def _both_sides(game: Game, figures: Mapping[int, Value]) -> str:
    return " : ".join(["–" if (v := figures.get(seat)) is None else str(v) for seat in game.seats])


def _winner(game: Game) -> int:
    verdict = verdict_of(game.result)
    if game.winner or not verdict or verdict.white == verdict.black:
        return game.winner
    return game.white if verdict.white > verdict.black else game.black


def _alerts(section: Section, number: int, games: Sequence[Game]) -> list[str]:
    alerts = []
    if repeats := [game for game in games if Reason.REMATCH in game.reason]:
        boards = join_words(sorted({game.board for game in repeats}))
        alert = f"{pluralise(len(repeats), 'rematch', 'rematches')} (board {boards})"
        forced = all(Reason.UNAVOIDABLE in game.reason for game in repeats)
        fewest = "" if section.features.is_season else ", and this one has the fewest"
        why = f": no pairing without rematches exists{fewest}" if forced else ""
        alerts.append(f"This round has {alert}{why}.")
    return alerts + [
        f"Unfinished from round {game.round}: {section.event.matchup(game)}. "
        "It counts as a draw for pairing only."
        for game in section.games
        if game.result == Result.ADJOURNED and game.round <= number
    ]
