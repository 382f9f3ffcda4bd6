"""A sheet for each school's coach: where its players sit, and how they have done."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sheetpair.engine.standings.players import shown_rank, standings
from sheetpair.engine.standings.schools import school_standings, usual_spelling
from sheetpair.model.cells import Value
from sheetpair.model.event import Event, Section
from sheetpair.model.names import surname_key
from sheetpair.model.points import as_number, as_text
from sheetpair.model.records import COLOUR_NAMES, Player, Status
from sheetpair.model.scorecard import ResultKind, RoundResult, Scorecard
from sheetpair.model.settings.posting import Detail
from sheetpair.model.text import alphabetical, fold_name, pluralise
from sheetpair.tables.desk import result_words
from sheetpair.tables.posting import shows
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import View


class _Pupil(NamedTuple):
    player: Player
    division: Section
    card: Scorecard
    rank: Value


def coach_sheets(event: Event, view: View) -> list[Table]:
    """One for each Team, across the sections."""
    schools = defaultdict(list)
    for division in view.divisions(event):
        cards = division.cards_for(division.last_round)
        ranks = {s.player.id: s.rank for s in standings(division) if division.scored_rounds}
        for player in sorted((p for p in division.entries if p.team), key=surname_key):
            pupil = _Pupil(player, division, cards[player.id], ranks.get(player.id))
            schools[fold_name(player.team)].append(pupil)
    places = _team_places(view.sections(event))
    return [_sheet(event, schools[key], places[key]) for key in sorted(schools, key=alphabetical)]


def _team_places(sections: Sequence[Section]) -> Mapping[str, list[str]]:
    places = defaultdict(list)
    for section in (section for section in sections if section.scored_rounds):
        placed = [school for school in school_standings(section) if school.first]
        for school in placed:
            where = f" in {section.name}" if section.name else ""
            places[fold_name(school.name)].append(
                f"Team place{where}: {shown_rank(school.first, school.last)} of {len(placed)}, "
                f"with a score of {as_text(school.score)}."
            )
    return places


def _sheet(event: Event, pupils: Sequence[_Pupil], places: Sequence[str]) -> Table:
    school = usual_spelling(pupil.player for pupil in pupils)
    rounds = max(pupil.division.rounds_begun for pupil in pupils)
    games = [_game_now(pupil) for pupil in pupils]
    has_grades = any(p.player.grade and shows(p.division, Detail.GRADE) for p in pupils)
    columns = [
        Column("Team", for_people=False),
        Column("ID", for_people=False),
        Column("Name", Look.BOLD),
        Column("Section", Look.DETAIL, for_people=any(p.division.title for p in pupils)),
        Column("Grade", Look.DETAIL | Look.CENTRE, posted=has_grades),
        Column("Board", Look.BOLD | Look.CENTRE, for_people=any(games)),
        Column("Colour", for_people=any(games)),
        Column("Opponent", for_people=any(games)),
        *(Column(f"R{number}", Look.CENTRE) for number in range(1, rounds + 1)),
        Column("Points", Look.BOLD | Look.RIGHT, for_people=rounds > 0),
        Column("Place", Look.CENTRE, for_people=rounds > 0),
    ]
    rows: list[list[Value]] = []
    for (player, division, card, rank), game in zip(pupils, games, strict=True):
        results = [result_words(result) for result in card[:rounds]]
        rows.append(
            [
                *(school, player.id, event.names[player.id], division.title, player.grade or None),
                (game.game.board or None) if game and game.game else None,
                COLOUR_NAMES.get(game.colour) if game else None,
                event.names[game.opponent] if game else _bye_now(division, card),
                *results,
                *[None] * (rounds - len(results)),
                as_number(division.points_made(player.id)),
                player.status if player.status == Status.WITHDRAWN else rank,
            ]
        )
    return Table(
        school, columns, rows, school, [f"{pluralise(len(pupils), 'player')}."], footnotes=places
    )


def _bye_now(division: Section, card: Scorecard) -> str | None:
    """Why a player has no board in the round being played."""
    result = (
        card[division.current_round - 1] if division.pending and division.current_round else None
    )
    if not result or result.opponent or result.kind is ResultKind.ZERO_BYE:
        return None
    return result_words(result)


def _game_now(pupil: _Pupil) -> RoundResult | None:
    """The player's game in the round being played, until it has its result."""
    number = pupil.division.current_round
    result = pupil.card[number - 1] if number else None
    return result if result and result.kind is ResultKind.PENDING else None
