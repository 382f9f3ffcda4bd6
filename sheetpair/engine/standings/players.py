"""The order of a division: by the system's own placings, then points, then tie-breaks."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sheetpair.engine.standings.published import as_published, published_places
from sheetpair.engine.systems.base import Placing, system_of
from sheetpair.engine.tiebreaks import encounter
from sheetpair.engine.tiebreaks.catalogue import TieBreakList, read_list
from sheetpair.engine.tiebreaks.field import Field, players_field
from sheetpair.engine.tiebreaks.ranking import TiedGroup, Values, places, rank
from sheetpair.engine.tiebreaks.rule import ListedTieBreak
from sheetpair.model.caching import cached_on
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Message, fault, warning
from sheetpair.model.records import GameKind, Player
from sheetpair.model.settings import Settings
from sheetpair.model.settings.declare import Setting
from sheetpair.model.settings.standings import RULES_2026
from sheetpair.model.settings.systems import System
from sheetpair.model.text import join_words


class Standing(NamedTuple):
    player: Player
    first: int
    last: int
    """Equal to `first` unless the place is shared."""
    points: int
    ahead_by: int | None = None
    """The index of the tie-break that put this place ahead of the next, if one did."""
    placing: Placing | None = None

    @property
    def rank(self) -> int | str:
        return shown_rank(self.first, self.last)


class Order(NamedTuple):
    """The standings with what they were worked out from."""

    standings: list[Standing]
    field: Field
    entries: Sequence[ListedTieBreak]
    values: Sequence[Values]
    """For each tie-break, by player ID."""
    overruled: Mapping[int, int | str] = {}
    """By player ID, the rank that the tie-breaks give where a published place stands instead."""


def shown_rank(first: int, last: int) -> int | str:
    return first if first == last else f"{first}-{last}"


def standings(division: Section) -> list[Standing]:
    """Best first. Those who share a place are in starting order."""
    return order_of(division).standings


def has_own_tie_breaks(section: Section) -> bool:
    """Knock-outs and team matches read the Tie-breaks setting in their own way."""
    return section.features.has_bracket or section.features.pairs_teams


def listed_in(section: Section, setting: Setting[str] = Settings.tie_breaks) -> TieBreakList:
    if has_own_tie_breaks(section):
        return TieBreakList(())
    fixed = section.features.writes_whole_schedule
    return read_list(setting.text_in(section.settings), fixed=fixed)


@cached_on
def order_of(division: Section) -> Order:
    counted = system_of(division).for_standings()
    placings = system_of(division).placings() or {}
    field, entries = players_field(counted, counted.cards), listed_in(division).entries
    players = {player.id: player for player in division.contenders if player.id in counted.by_id}
    level = _level_groups(list(players), placings, field.scores)
    groups, values = rank(field, entries, level)
    ours = _rejoined(groups, level, placings)
    final = ours if placings else as_published(ours, published_places(division), field.scores)
    rows = [
        Standing(players[who], first, last, field.scores[who], ahead_by, placings.get(who))
        for who, first, last, ahead_by in places(final)
    ]
    return Order(rows, field, entries, values, overruled_ranks(ours, final))


def overruled_ranks(ours: Sequence[TiedGroup], final: Sequence[TiedGroup]) -> dict[int, int | str]:
    if final is ours:
        return {}
    ranks = {who: shown_rank(first, last) for who, first, last, _ in places(ours)}
    return {
        who: ranks[who]
        for who, first, last, _ in places(final)
        if ranks[who] != shown_rank(first, last)
    }


def _level_groups(
    players: Sequence[int], placings: Mapping[int, Placing], scores: Mapping[int, int]
) -> list[list[int]]:
    if not placings:
        return encounter.parts_by(players, scores.__getitem__)
    unplaced = Placing(max(placing.order for placing in placings.values()) + 1)

    def merit(who: int) -> tuple[int, bool, int]:
        placing = placings.get(who, unplaced)
        return -placing.order, placing.shared, 0 if placing.shared else scores[who]

    return encounter.parts_by(players, merit)


def _rejoined(
    groups: Sequence[TiedGroup], level: Sequence[Sequence[int]], placings: Mapping[int, Placing]
) -> list[TiedGroup]:
    """A place that the system declares shared stays whole, whatever the tie-breaks say."""
    shared = {g[0]: TiedGroup(g) for g in level if g[0] in placings and placings[g[0]].shared}
    inside = {who for group in shared.values() for who in group.members} - shared.keys()
    return [shared.get(g.members[0], g) for g in groups if g.members[0] not in inside]


def check_tie_break_lists(section: Section) -> list[Message]:
    """What is wrong or doubtful in the section's lists of tie-breaks."""
    settings = section.settings
    if has_own_tie_breaks(section):
        return []
    messages = [
        fault(
            f"{setting.name}: {text}", setting.place_in(settings), Code.BAD_TIE_BREAK, text
        )._replace(section=section.name)
        for setting, problems in (
            (Settings.tie_breaks, listed_in(section).problems),
            (Settings.team_tie_breaks, school_tie_breaks(section).problems),
        )
        for text in problems
    ]
    used = {entry.tie_break.code: entry.tie_break for entry in listed_in(section).entries}
    place = Settings.tie_breaks.place_in(settings)
    has_play_offs = any(row.kind == GameKind.PLAY_OFF for row in section.rows)
    if has_play_offs and encounter.PLAY_OFF not in used:
        text = "The play-off games settle nothing yet. Put Play-off at the front of Tie-breaks."
        messages.append(warning(text, place, Code.NO_EFFECT))
    banned = [code for code, tie_break in used.items() if not tie_break.suits_round_robins]
    round_robin = settings.system in (System.ROUND_ROBIN, System.DOUBLE_ROUND_ROBIN)
    if banned and round_robin and settings.tie_break_rules == RULES_2026:
        text = (
            f"FIDE does not allow {join_words(banned)} in a round robin, where everyone meets the "
            "same opponents. SB suits it."
        )
        messages.append(warning(text, place, Code.UNSUITABLE_TIE_BREAK, *banned))
    return messages


def school_tie_breaks(section: Section) -> TieBreakList:
    """The tie-breaks of school and club standings: those that add up over players, and the lot."""
    entries, problems = listed_in(section, Settings.team_tie_breaks)
    unfit = [e for e in entries if e.tie_break.split or (e.lower_wins and e.code != "LOT")]
    return TieBreakList(
        tuple(entry for entry in entries if entry not in unfit),
        (*problems, *(f"{e.name} cannot be added up for a team. Take it out." for e in unfit)),
    )
