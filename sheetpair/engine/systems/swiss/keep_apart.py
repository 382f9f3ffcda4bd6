"""Who should not meet: families, teams (28N, 28T) and pairs that the director forbids."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from sheetpair.engine.systems.swiss.field import pairing_score
from sheetpair.model.event import Section
from sheetpair.model.settings import Settings
from sheetpair.model.settings.desk import Apart
from sheetpair.model.text import fold_name

FAMILY, TEAM, FORBIDDEN = "family", "team", "forbidden"


class KeepApartGroup(NamedTuple):
    """Players, by ID, who are to be kept from each other in one round."""

    kind: str
    reason: str
    strictly: frozenset[int]
    """These leave their score group rather than meet (28N1b)."""
    loosely: frozenset[int]
    """These are kept apart where their score group allows it (28N1a)."""


def keep_apart_groups(section: Section, number: int) -> list[KeepApartGroup]:
    settings = section.settings
    found = [
        KeepApartGroup(FORBIDDEN, "a forbidden pair", group.ids, group.ids)
        for group in settings.forbidden_pairs
        if number in group.rounds
    ]
    for kind, rule in ((FAMILY, settings.family_apart), (TEAM, settings.team_apart)):
        if number > rule.last_round:
            continue
        limit = _score_limit(rule, settings, number)
        cards = section.cards_for(number - 1) if limit is not None else {}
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


def _score_limit(rule: Apart, settings: Settings, number: int) -> int | None:
    if rule.below_plus is None:
        return rule.below_score
    return (number - 1) * settings.draw + rule.below_plus * (settings.win - settings.draw)


def _sharing(section: Section, kind: str) -> Mapping[str, list[int]]:
    spelling: dict[str, str] = {}
    groups = defaultdict(list)
    for player in section.players:
        labels = (
            player.avoid and re.split("[,;]", player.avoid) if kind == FAMILY else [player.team]
        )
        for label in filter(str.strip, labels):
            groups[spelling.setdefault(fold_name(label), label.strip())].append(player.id)
    return {label: ids for label, ids in groups.items() if len(ids) > 1}
