"""The order of the teams in a section of team matches."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sheetpair.engine.entrants import Entrant, teams_of
from sheetpair.engine.matches import Match, matches_of
from sheetpair.engine.standings.players import overruled_ranks
from sheetpair.engine.standings.published import as_published, published_team_places
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.tiebreaks.catalogue import team_tie_breaks
from sheetpair.engine.tiebreaks.encounter import parts_by
from sheetpair.engine.tiebreaks.ranking import places, rank
from sheetpair.engine.tiebreaks.rule import Amount
from sheetpair.engine.tiebreaks.team_field import GAME_POINTS, MATCH_POINTS, TeamField, team_field
from sheetpair.model.event import Section
from sheetpair.model.scorecard import Scorecard
from sheetpair.model.settings.small_events import STRIKE_OUT


class TeamStanding(NamedTuple):
    team: Entrant
    first: int
    last: int
    """Equal to `first` unless the place is shared."""
    points: int
    """In the score that ranks the teams."""
    match_points: int
    game_points: int
    card: Scorecard
    """Its rounds, in game points."""
    tie_breaks: Sequence[Amount | None]
    words: str = ""
    """How far it came in a knock-out."""
    overruled: int | str | None = None
    """The rank that the tie-breaks give, where a published place stands instead."""


def ranked_teams(section: Section) -> list[TeamStanding]:
    """Best first, without the teams that are struck out."""
    field = field_of_teams(section)
    counted = field.teams
    placings = system_of(section).placings() or {}
    level = parts_by(counted, lambda who: -placings[who].order if placings else field.scores[who])
    groups, columns = rank(field, team_tie_breaks(section).entries, level)
    published = {} if placings else published_team_places(section, counted.values())
    final = as_published(groups, published, field.scores)
    overruled = overruled_ranks(groups, final)
    return [
        TeamStanding(
            counted[who],
            first,
            last,
            field.scores[who],
            field.on(MATCH_POINTS).scores[who],
            field.on(GAME_POINTS).scores[who],
            field.on(GAME_POINTS).cards[who],
            [values[who] for values in columns],
            placings[who].words if placings else "",
            overruled.get(who),
        )
        for who, first, last, _ in places(final)
    ]


def field_of_teams(section: Section) -> TeamField:
    teams = teams_of(section)
    matches = matches_of(section, teams).by_round
    counted = [team for team in teams if not _is_struck_out(section, team, matches)]
    return team_field(section, counted, matches, section.scored_rounds)


def _is_struck_out(section: Section, team: Entrant, matches: Mapping[int, Sequence[Match]]) -> bool:
    """C.05 6.6: it left a round robin with fewer than half of its matches played."""
    settings = section.settings
    applies = section.features.writes_whole_schedule and settings.early_withdrawal == STRIKE_OUT
    if not (applies and team.has_withdrawn):
        return False
    own = [
        match
        for found in matches.values()
        for match in found
        if match.second and team.id in (match.first.id, match.second.id)
    ]
    return not own or 2 * sum(match.played for match in own) < len(own)
