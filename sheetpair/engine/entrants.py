"""Who is paired in a match: a team, or one player as a team of one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from sheetpair.engine.ratings.fide import rounded_mean
from sheetpair.model.event import Section
from sheetpair.model.limits import MAX_PLAYERS
from sheetpair.model.parsing import read_whole
from sheetpair.model.records import ABSENT, TEAM_LIST, WITHDRAWN, ListRow, Player
from sheetpair.model.text import alphabetical, fold_name


class Entrant(NamedTuple):
    id: int
    """The lowest ID among its members."""
    seed: int
    """A player's starting rank, or a team's number."""
    name: str
    members: Sequence[Player]
    """In board order, reserves last."""
    listed: Sequence[ListRow] = ()
    """Its rows of the Team list."""

    @property
    def has_withdrawn(self) -> bool:
        return all(player.status == WITHDRAWN for player in self.members)


def entrants_of(section: Section) -> list[Entrant]:
    """In the order of their seeds."""
    if section.settings.team_boards:
        return teams_of(section)
    names = section.event.names
    return [
        Entrant(player.id, player.sno, names[player.id], [player]) for player in section.players
    ]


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
    teams = [
        Entrant(min(members).id, _number(listed[name]), min(members).team, members, listed[name])
        for name, members in squads.items()
    ]
    teams.sort(key=lambda team: _starting_order(section, team))
    taken = {team.seed for team in teams}
    free = (number for number in count(1) if number not in taken)
    numbered = [team if team.seed else team._replace(seed=next(free)) for team in teams]
    return sorted(numbered, key=lambda team: team.seed)


def numbered_by_team(section: Section) -> list[Player]:
    """The players with starting ranks that run team by team."""
    players = [player for team in teams_of(section) for player in team.members]
    players += sorted((p for p in section.entries if not p.team), key=section.seeding)
    return [player._replace(sno=number) for number, player in enumerate(players, 1)]


def average_rating(section: Section, players: Sequence[Player]) -> int | None:
    """Of the rated ones, halves up."""
    ratings = [rating for player in players if (rating := section.rating(player)) is not None]
    return rounded_mean(sum(ratings), len(ratings)) if ratings else None


def is_present(section: Section, player: Player) -> bool:
    unseen = section.settings.check_in and not player.checked_in
    return player.status not in (ABSENT, WITHDRAWN) and not unseen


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
    active = [player for player in team.members if player.status != WITHDRAWN]
    rating = average_rating(section, active[: section.settings.team_boards])
    return 1, -(rating or 0), alphabetical(team.name), team.id
