"""The places that another program published, which stand unless they contradict the points."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.tiebreaks.ranking import TiedGroup
from sheetpair.model.event import Section
from sheetpair.model.lists import PUBLISHED_PLACE
from sheetpair.model.records import TEAM_LIST
from sheetpair.model.text import fold_name


def published_places(division: Section) -> dict[int, int]:
    """By player ID. Empty for an earlier round, of which the file's places say nothing."""
    places = {p.id: p.published_place for p in division.entries if p.published_place}
    return places if places and _is_as_published(division) else {}


def published_team_places(section: Section, teams: Iterable[Entrant]) -> dict[int, int]:
    typed = {
        fold_name(row.get("Team")): int(text)
        for row in section.list_rows(TEAM_LIST)
        if (text := row.get(PUBLISHED_PLACE)).isdecimal() and len(text) < 6
    }
    places = {team.id: typed[name] for team in teams if (name := fold_name(team.name)) in typed}
    return places if places and _is_as_published(section) else {}


def _is_as_published(division: Section) -> bool:
    whole = division.event.section(division.name)
    return bool(division.scored_rounds) and division.last_round >= whole.last_round


def contradiction(places: Mapping[int, int], scores: Mapping[int, int]) -> tuple[int, int] | None:
    """Two entrants of whom the first has the higher score and no better place."""
    ranked = sorted(places.keys() & scores.keys(), key=lambda who: (-scores[who], places[who], who))
    for higher, lower in pairwise(ranked):
        if scores[higher] > scores[lower] and places[higher] >= places[lower]:
            return higher, lower
    return None


def is_kept(places: Mapping[int, int], scores: Mapping[int, int]) -> bool:
    """Whether the places order those on one score. A few strays in a long table do not spoil it."""
    if not contradiction(places, scores):
        return bool(places)
    ranked = sorted((-scores[who], places[who]) for who in places.keys() & scores.keys())
    # The longest run of rising places, by patience sorting.
    run: list[int] = []
    for _, place in ranked:
        index = bisect_right(run, place)
        run[index : index + 1] = [place]
    return 0 < len(ranked) - len(run) <= len(ranked) // 10


def as_published(
    groups: Sequence[TiedGroup], places: Mapping[int, int], scores: Mapping[int, int]
) -> Sequence[TiedGroup]:
    """Our groups in the published order. Whoever has no place is last of those on that score."""
    if not is_kept(places, scores):
        return groups
    ours = {who: index for index, group in enumerate(groups) for who in group.members}

    def order(who: int) -> tuple[int, bool, int]:
        return -scores[who], who not in places, places.get(who, ours[who])

    theirs = [list(members) for _, members in groupby(sorted(ours, key=order), order)]
    settled = []
    for members, following in zip(theirs, [*theirs[1:], []], strict=True):
        index = ours[members[0]]
        # A tie-break still explains the place where it puts the same two next to each other.
        is_explained = [ours[who] for who in following[:1]] == [index + 1]
        settled.append(TiedGroup(members, groups[index].ahead_by if is_explained else None))
    return settled
