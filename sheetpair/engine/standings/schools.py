"""School and club standings from individual games (US Chess scholastic regulations 10.2)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sheetpair.engine.standings.players import has_own_tie_breaks, order_of, school_tie_breaks
from sheetpair.engine.tiebreaks.encounter import parts_by
from sheetpair.engine.tiebreaks.field import Field
from sheetpair.engine.tiebreaks.ranking import TiedGroup, Values, places, split_by
from sheetpair.engine.tiebreaks.rule import Amount, ListedTieBreak
from sheetpair.model.caching import cached_on
from sheetpair.model.event import Section
from sheetpair.model.lots import lot
from sheetpair.model.points import POINT
from sheetpair.model.records import Player
from sheetpair.model.text import alphabetical, fold_name


class SchoolMember(NamedTuple):
    player: Player
    brings: int
    """To the team's score, in hundredths."""
    place: int
    field: Field


class School(NamedTuple):
    name: str
    counting: Sequence[SchoolMember]
    others: Sequence[SchoolMember]
    first: int = 0
    """0 for a team that is too small to be placed."""
    last: int = 0
    ahead_by: int | None = None
    figures: Sequence[Amount | None] = ()

    @property
    def score(self) -> int:
        return sum(member.brings for member in self.counting)

    @property
    def size(self) -> int:
        return len(self.counting) + len(self.others)


@cached_on
def school_standings(section: Section) -> list[School]:
    """Best first, then those that are too small. A section's groups score together."""
    teams = _teams(section)
    return _placed(section, teams) if teams else []


def _teams(section: Section) -> list[School]:
    settings = section.settings
    if has_own_tie_breaks(section) or not any(player.team for player in section.entries):
        return []
    rollins = settings.team_scoring == "Rollins"
    by_team = defaultdict(list)
    for division in section.divisions:
        rows, field, *_ = order_of(division)
        for row in rows:
            if (team := row.player.team) and row.player.id not in section.event.latest_entry:
                # Those who share places share the Rollins points of those places (31A1).
                behind = POINT * (2 * len(rows) - row.first - row.last) // 2
                own = division.points_made(row.player.id) if settings.is_mcmahon else row.points
                brings = behind if rollins else own
                by_team[fold_name(team)].append(SchoolMember(row.player, brings, row.first, field))
    teams = []
    for members in by_team.values():
        members.sort(key=lambda member: (-member.brings, member.place, member.player.sno))
        name = usual_spelling(member.player for member in members)
        teams.append(School(name, members[: settings.team_best], members[settings.team_best :]))
    return sorted(teams, key=lambda team: alphabetical(team.name))


def usual_spelling(players: Iterable[Player]) -> str:
    """The commonest; among equals, one in mixed case."""
    counts = Counter(" ".join(player.team.split()) for player in players)
    return min(counts, key=lambda name: (-counts[name], name.islower() or name.isupper(), name))


def _placed(section: Section, teams: Sequence[School]) -> list[School]:
    least = section.settings.team_minimum
    large = [team for team in teams if team.size >= least]
    scores = [team.score for team in large]
    groups = [TiedGroup(part) for part in parts_by(range(len(large)), scores.__getitem__)]
    columns = []
    for index, entry in enumerate(school_tie_breaks(section).entries):
        columns.append(_totals(section, entry, large))
        groups = split_by(groups, columns[-1], index, lower_wins=entry.lower_wins)
    placed = [
        School(*large[number][:3], first, last, ahead_by, [values[number] for values in columns])
        for number, first, last, ahead_by in places(groups)
    ]
    small = [team for team in teams if team.size < least]
    return placed + sorted(small, key=lambda team: -team.score)


def _totals(section: Section, entry: ListedTieBreak, teams: Sequence[School]) -> Values:
    numbers = range(len(teams))
    if entry.code == "LOT":
        seed = section.settings.seed
        drawn = sorted(numbers, key=lambda n: lot(seed, "team tie-break", fold_name(teams[n].name)))
        return {number: ticket for ticket, number in enumerate(drawn, 1)}
    if any(entry.lacks(order_of(division).field) for division in section.divisions):
        return dict.fromkeys(numbers)
    return {
        number: sum(entry.figure(m.field, m.player.id).value or 0 for m in team.counting)
        for number, team in enumerate(teams)
    }
