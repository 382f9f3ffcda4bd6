"""Who is ahead in a division, be they players or teams."""

from typing import NamedTuple

from sheetpair.engine.standings.players import shown_rank, standings
from sheetpair.model.event import Section
from sheetpair.model.points import as_text

_PLACES, _MOST_SHOWN = 3, 5


class Leader(NamedTuple):
    first: int
    rank: str
    name: str
    score: str
    """Blank in a knock-out, where points do not decide."""
    player: int = 0


def leaders(division: Section, places: int) -> list[Leader]:
    """Everyone in the first places. Nobody before the first result."""
    if not division.scored_rounds:
        return []
    if division.features.pairs_teams:
        found = _teams(division, places)
    else:
        names = division.event.names
        found = [
            Leader(s.first, str(s.rank), names[s.player.id], as_text(s.points), s.player.id)
            for s in standings(division)
            if 0 < s.first <= places
        ]
    if division.features.has_bracket:
        return [leader._replace(score="") for leader in found]
    return found


def podium(division: Section) -> list[Leader]:
    """The first three places, less any that a crowd shares."""
    found = leaders(division, _PLACES)
    crowded = found[_MOST_SHOWN].first if len(found) > _MOST_SHOWN else None
    return [leader for leader in found if leader.first != crowded]


def _teams(division: Section, places: int) -> list[Leader]:
    from sheetpair.engine.standings.teams import ranked_teams

    by_matches = not division.settings.by_game_points
    return [
        Leader(
            s.first,
            str(shown_rank(s.first, s.last)),
            s.team.name,
            as_text(s.match_points if by_matches else s.game_points),
        )
        for s in ranked_teams(division)
        if s.first <= places
    ]
