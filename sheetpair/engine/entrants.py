"""Who is paired into matches: a player or a team."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from sheetpair.engine.ratings.fide import rounded_mean
from sheetpair.model.event import Section
from sheetpair.model.limits import MAX_PLAYERS
from sheetpair.model.parsing import read_whole
from sheetpair.model.records import TEAM_LIST, ListRow, Player, Reason, Status
from sheetpair.model.scorecard import Scorecard
from sheetpair.model.settings import Settings
from sheetpair.model.text import alphabetical, fold_name


class Entrant(NamedTuple):
    id: int
    """The lowest ID among its members."""
    sno: int
    """A player's starting rank, or a team's number."""
    name: str
    members: Sequence[Player]
    """In board order, reserves last."""
    rating: int | None = None
    """For a team, the average of its top boards."""
    listed: Sequence[ListRow] = ()
    """Its rows of the Team list."""
    card: Scorecard = []  # noqa: RUF012 - never changed
    """This and the next two are filled in for one round of a Swiss."""
    score: int = 0
    """For pairing: an unfinished game is a draw, and acceleration adds its points."""
    colours: str = ""
    """A letter a round: W, B or x."""

    @property
    def has_withdrawn(self) -> bool:
        return all(player.status == Status.WITHDRAWN for player in self.members)


def entrants_of(section: Section) -> list[Entrant]:
    """In the order of their seeds."""
    if section.features.pairs_teams:
        return teams_of(section)
    names, rating = section.event.names, section.rating
    return [Entrant(p.id, p.sno, names[p.id], (p,), rating(p)) for p in section.players]


def teams_of(section: Section) -> list[Entrant]:
    """In the order of their numbers.

    Teams with no number in the Team list take the free ones by average rating. The first pairing
    stores that order in SNo, so that a rating corrected later moves nobody.
    """
    squads: dict[str, list[Player]] = defaultdict(list)
    for player in sorted(section.entries, key=lambda player: _board_order(section, player)):
        if player.team:
            squads[fold_name(player.team)].append(player)
    listed = defaultdict(list)
    for row in section.list_rows(TEAM_LIST):
        listed[fold_name(row.get("Team"))].append(row)
    teams = []
    for name, members in squads.items():
        rating = average_rating(section, members[: section.settings.team_boards])
        captain, rows = min(members), listed[name]
        teams.append(Entrant(captain.id, _number(rows), captain.team, members, rating, rows))
    teams.sort(key=lambda team: _starting_order(section, team))
    taken = {team.sno for team in teams}
    free = (number for number in count(1) if number not in taken)
    numbered = [team if team.sno else team._replace(sno=next(free)) for team in teams]
    return sorted(numbered, key=lambda team: team.sno)


def team_named(sections: Iterable[Section], name: str) -> Entrant | None:
    """Among the sections whose teams are paired. A number is a player's ID, not a team's name."""
    teams = (team for s in sections if s.features.pairs_teams for team in teams_of(s))
    wanted = fold_name(name)
    return next((t for t in teams if fold_name(t.name) == wanted and not wanted.isdigit()), None)


def numbered_by_team(section: Section) -> list[Player]:
    """The players with starting ranks that run team by team."""
    players = [player for team in teams_of(section) for player in team.members]
    players += sorted((p for p in section.entries if not p.team), key=section.seeding)
    return [player._replace(sno=number) for number, player in enumerate(players, 1)]


def average_rating(section: Section, players: Sequence[Player]) -> int | None:
    """Of the rated ones, halves up."""
    ratings = [rating for player in players if (rating := section.rating(player)) is not None]
    return rounded_mean(sum(ratings), len(ratings)) if ratings else None


def absence(settings: Settings, player: Player, number: int = 0) -> Reason:
    """Why a player cannot be paired, in that round if one is given."""
    if player.status == Status.WITHDRAWN:
        return Reason.WITHDRAWN
    if player.byes and number in player.rounds_off:
        return Reason.ASKED_OFF
    if player.status in (Status.ABSENT, Status.VISITOR):
        return Reason.ABSENT
    is_missing = settings.check_in and not player.checked_in
    return Reason.NOT_CHECKED_IN if is_missing else Reason.NONE


def read_team_number(text: str) -> int:
    return read_whole(text, 1, MAX_PLAYERS)


def _number(rows: Sequence[ListRow]) -> int:
    try:
        return next((read_team_number(row.get("Number")) for row in rows if row.get("Number")), 0)
    except ValueError:
        return 0


def _board_order(section: Section, player: Player) -> tuple[object, ...]:
    stored = player.sno if section.last_round else 0
    rank = (0, stored) if stored else (1, section.seeding(player))
    return not player.board_order, player.board_order, rank


def _starting_order(section: Section, team: Entrant) -> tuple[object, ...]:
    stored = min((player.sno for player in team.members if player.sno), default=0)
    if stored and section.last_round:
        return 0, stored
    active = [player for player in team.members if player.status != Status.WITHDRAWN]
    rating = average_rating(section, active[: section.settings.team_boards])
    return 1, -(rating or 0), alphabetical(team.name), team.id
