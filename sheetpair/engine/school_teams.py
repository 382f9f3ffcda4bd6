"""School and club standings from individual games (US Chess scholastic regulations 10.2)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sheetpair.engine.lots import lot
from sheetpair.engine.memory import remembered
from sheetpair.engine.model import Player
from sheetpair.engine.points import POINT
from sheetpair.engine.section import Section
from sheetpair.engine.standings import has_own_tie_breaks, order_of, team_list
from sheetpair.engine.text import alphabetical, same_text
from sheetpair.engine.tiebreaks.encounter import parts_by
from sheetpair.engine.tiebreaks.field import Field
from sheetpair.engine.tiebreaks.ranking import Tier, Values, split_tiers
from sheetpair.engine.tiebreaks.rule import Amount, Entry

_GENERIC_WORDS = frozenset({"the", "school", "elementary", "elem", "es", "chess", "club", "cc"})
_SHORTEST_WITH_A_TYPO = 5


class Member(NamedTuple):
    player: Player
    brings: int
    """To the team's score, in hundredths."""
    place: int
    field: Field


class Team(NamedTuple):
    name: str
    counting: Sequence[Member]
    others: Sequence[Member]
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


@remembered
def team_standings(section: Section) -> list[Team]:
    """Best first, then those that are too small. A section's groups score together."""
    return _placed(section, _teams(section))


def _teams(section: Section) -> list[Team]:
    settings = section.settings
    if has_own_tie_breaks(settings) or not any(player.team for player in section.entries):
        return []
    rollins = settings.team_scoring == "Rollins"
    by_spelling = defaultdict(list)
    for division in section.divisions:
        rows, field, _, _ = order_of(division)
        for row in rows:
            if row.player.team:
                # Those who share places share the Rollins points of those places (31A1).
                behind = POINT * (2 * len(rows) - row.first - row.last) // 2
                member = Member(row.player, behind if rollins else row.points, row.first, field)
                by_spelling[row.player.team].append(member)
    by_team: dict[str, list[Member]] = defaultdict(list)
    for spelling, members in by_spelling.items():
        by_team[same_text(spelling)] += members
    teams = []
    for members in by_team.values():
        members.sort(key=lambda member: (-member.brings, member.place, member.player.sno))
        name = _usual_spelling(member.player for member in members)
        teams.append(Team(name, members[: settings.team_best], members[settings.team_best :]))
    return sorted(teams, key=lambda team: alphabetical(team.name))


def _usual_spelling(players: Iterable[Player]) -> str:
    """The commonest; among equals, one in mixed case."""
    counts = Counter(" ".join(player.team.split()) for player in players)
    return min(counts, key=lambda name: (-counts[name], name.islower() or name.isupper(), name))


def _placed(section: Section, teams: Sequence[Team]) -> list[Team]:
    least = section.settings.team_minimum
    large = [team for team in teams if team.size >= least]
    scores = [team.score for team in large]
    tiers = [Tier(part) for part in parts_by(range(len(large)), scores.__getitem__)]
    columns = []
    for index, entry in enumerate(team_list(section.settings).entries):
        columns.append(_totals(section, entry, large))
        tiers = split_tiers(tiers, columns[-1], index, lower_wins=entry.lower_wins)
    placed: list[Team] = []
    for members, ahead_by in tiers:
        first, last = len(placed) + 1, len(placed) + len(members)
        for number in members:
            figures = [values[number] for values in columns]
            placed.append(Team(*large[number][:3], first, last, ahead_by, figures))
    small = [team for team in teams if team.size < least]
    return placed + sorted(small, key=lambda team: -team.score)


def _totals(section: Section, entry: Entry, teams: Sequence[Team]) -> Values:
    numbers = range(len(teams))
    if entry.code == "LOT":
        seed = section.settings.seed
        drawn = sorted(numbers, key=lambda n: lot(seed, "team tie-break", same_text(teams[n].name)))
        return {number: ticket for ticket, number in enumerate(drawn, 1)}
    if any(entry.lacks(order_of(division).field) for division in section.divisions):
        return dict.fromkeys(numbers)
    return {
        number: sum(entry.figure(m.field, m.player.id).value or 0 for m in team.counting)
        for number, team in enumerate(teams)
    }


def near_matches(names: Iterable[str]) -> list[tuple[str, ...]]:
    """Names that are probably one team: a letter apart, or apart by a word such as School."""
    alike = defaultdict(list)
    for name in names:
        for likeness in _likenesses(name):
            alike[likeness].append(name)
    return sorted({tuple(group) for group in alike.values() if len(group) > 1})


def _likenesses(name: str) -> set[tuple[str, ...]]:
    """The name with each letter left out in turn. Numbers and squad letters must agree."""
    words = re.findall(r"[^\W\d_]+|\d+", alphabetical(name).replace("'", "").replace("’", ""))
    words = [word for word in words if word not in _GENERIC_WORDS] or words
    squads = [word for word in words if len(word) == 1 or re.fullmatch(r"\d+|[iv]+|[mhj]s", word)]
    letters = "".join(word for word in words if word not in squads)
    typos = range(len(letters)) if len(letters) >= _SHORTEST_WITH_A_TYPO else ()
    return {(text, *squads) for text in (letters, *(letters[:i] + letters[i + 1 :] for i in typos))}
