"""Who should not meet: families, teams (28N, 28T) and pairs that the director forbids."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.re_entries import barred_pairs
from sheetpair.engine.systems.swiss.field import (
    MET,
    RoundPairing,
    entrant_ids,
    pairing_score,
    round_worth,
)
from sheetpair.engine.tiebreaks.team_field import team_field
from sheetpair.model.departures import as_announced_for
from sheetpair.model.event import Section
from sheetpair.model.messages import Message, warning
from sheetpair.model.scorecard import Scorecard
from sheetpair.model.settings import Settings
from sheetpair.model.settings.declare import Setting
from sheetpair.model.settings.desk import Apart
from sheetpair.model.text import fold_name, join_words

FAMILY, TEAM, FORBIDDEN, RE_ENTRY = "family", "team", "forbidden", "re-entry"
_SETTINGS: dict[str, Setting[Any]] = {
    FAMILY: Settings.family_apart,
    TEAM: Settings.team_apart,
    FORBIDDEN: Settings.forbidden_pairs,
}


class KeepApartGroup(NamedTuple):
    """Entrants, by ID, who are to be kept from each other in one round."""

    kind: str
    reason: str
    strictly: frozenset[int]
    """These leave their score group rather than meet (28N1b)."""
    loosely: frozenset[int]
    """These are kept apart where their score group allows it (28N1a)."""


def keep_apart_groups(section: Section, number: int) -> list[KeepApartGroup]:
    section = as_announced_for(section, number)
    settings = section.settings
    found = [
        KeepApartGroup(FORBIDDEN, "a forbidden pair", ids, ids)
        for group in settings.forbidden_pairs
        if number in group.rounds
        for ids in [entrant_ids(section, group.ids)]
    ]
    for entry, earlier, opponent in barred_pairs(section):
        pair, name = frozenset((entry, opponent)), section.event.by_id[entry].name
        found.append(
            KeepApartGroup(RE_ENTRY, f"met {name}'s earlier entry, ID {earlier}", pair, pair)
        )
    for kind, rule in ((FAMILY, settings.family_apart), (TEAM, settings.team_apart)):
        if number > rule.last_round:
            continue
        limit = _score_limit(rule, section, number - 1)
        cards = _cards(section, number - 1) if limit is not None else {}
        for label, ids in _sharing(section, kind).items():
            below = [
                i for i in ids if limit is None or pairing_score(cards[i], settings.draw) < limit
            ]
            reason = f"same {'Avoid tag' if kind == FAMILY else kind} ({label})"
            found.append(KeepApartGroup(kind, reason, frozenset(below), frozenset(ids)))
    return found


def forbidden_groups(section: Section, number: int) -> list[frozenset[int]]:
    return [
        group.strictly for group in keep_apart_groups(section, number) if len(group.strictly) > 1
    ]


def first_place_warnings(section: Section, number: int, decision: RoundPairing) -> list[Message]:
    """In the last round, leaders who are kept from a rival for first place and meet a lower score.

    With no Rounds set, any round may be the last once there have been enough to find a winner.
    """
    settings, field = section.settings, {entrant.id: entrant for entrant in decision.field}
    is_last = number == settings.rounds if settings.rounds else 2**number >= len(field)
    if not is_last or not field or number == 1:
        return []
    top = max(entrant.score for entrant in field.values())
    leaders = [entrant for entrant in field.values() if entrant.score == top]
    faces = {a.id: b.score for board in decision.boards for a, b in (board[:2], board[1::-1])}
    floated = [leader for leader in leaders if faces.get(leader.id, -1) < top]
    if len(floated) == 1 < len(leaders):
        return []  # One of an odd group goes down in any case.
    messages = []
    for group in keep_apart_groups(section, number):
        parted = {
            who: None
            for leader in floated
            if leader.id in group.strictly
            for rival in sorted(group.strictly & field.keys() - {leader.id})
            if field[rival].score > faces.get(leader.id, -1)
            if field[rival].score >= top - round_worth(section)[2]
            if not any(r.opponent == rival and r.kind in MET for r in leader.card)
            for who in (leader.id, rival)
        }
        if parted and group.kind in _SETTINGS:
            setting, names = _SETTINGS[group.kind], join_words([field[who].name for who in parted])
            text = (
                f"Keeping apart may decide first place: {names} can each win the section, and "
                f"do not meet: {group.reason}. To let them play, Unpair, "
                f"lift {setting.name} for this round and pair again."
            )
            messages.append(warning(text, setting.place_in(settings)))
    return messages


def _score_limit(rule: Apart, section: Section, rounds: int) -> int | None:
    if rule.below_plus is None:
        return rule.below_score
    _, draw, win = round_worth(section)
    return rounds * draw + rule.below_plus * (win - draw) // section.features.games_per_round


def _cards(section: Section, rounds: int) -> Mapping[int, Scorecard]:
    if not section.features.pairs_teams:
        return section.cards_for(rounds)
    system = system_of(section)
    return team_field(section, system.entrants, system.matches.by_round, rounds).cards


def _sharing(section: Section, kind: str) -> Mapping[str, list[int]]:
    spelling: dict[str, str] = {}
    groups: dict[str, dict[int, None]] = defaultdict(dict)
    teams = system_of(section).entrants if section.features.pairs_teams else ()
    team_of = {player.id: team.id for team in teams for player in team.members}
    for player in section.players:
        labels = (
            player.avoid and re.split("[,;]", player.avoid) if kind == FAMILY else [player.team]
        )
        for label in filter(str.strip, labels):
            if who := team_of.get(player.id) if teams else player.id:
                groups[spelling.setdefault(fold_name(label), label.strip())][who] = None
    return {label: list(ids) for label, ids in groups.items() if len(ids) > 1}
