"""Where each setting applies, and warnings about those that are filled in to no effect."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from sheetpair.engine.norms.candidates import has_field_for_norms
from sheetpair.engine.systems.registry import can_play_two_games
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Code, Message, warning
from sheetpair.model.records import PRIZE_LIST
from sheetpair.model.settings import TOPICS, Settings
from sheetpair.model.settings.club import KeizerSettings
from sheetpair.model.settings.declare import Setting
from sheetpair.model.settings.systems import System

_ROUND_ROBINS = (System.ROUND_ROBIN, System.DOUBLE_ROUND_ROBIN, System.QUADS)


class Scope(NamedTuple):
    words: str
    """Ends the sentence "It is for ..."."""
    covers: Callable[[Section], bool]


def _systems(words: str, *systems: System) -> Scope:
    return Scope(words, lambda section: section.settings.system in systems)


def _is_numbered(section: Section) -> bool:
    features = section.features
    if features.is_season:
        return features.pairs_by_score
    return not (features.pairs_by_score or features.has_bracket)


_SETTINGS_IN: dict[Scope, tuple[Setting[Any], ...]] = {
    Scope("Swiss systems", lambda s: s.features.pairs_by_score): (
        Settings.family_apart,
        Settings.team_apart,
        Settings.after_forfeit,
        Settings.forbidden_pairs,
    ),
    Scope(
        "Swiss systems other than Keizer and McMahon",
        lambda s: s.features.pairs_by_score and not (s.features.is_season or s.settings.is_mcmahon),
    ): (Settings.acceleration, Settings.virtual_points),
    _systems("the systems Swiss and US Chess", System.SWISS, System.US_CHESS): (
        Settings.alternation_limit,
        Settings.equalisation_limit,
        Settings.same_colour_due,
        Settings.neighbours,
        Settings.never_three,
    ),
    _systems("McMahon", System.MCMAHON): (
        Settings.bar,
        Settings.floor,
        Settings.mms_zero,
        Settings.absence_halves,
        Settings.seedings,
        Settings.drawn_down,
        Settings.drawn_up,
        Settings.club_gap,
        Settings.country_gap,
    ),
    Scope(
        "McMahon with Handicaps set to Yes",
        lambda s: s.settings.is_mcmahon and s.settings.handicaps,
    ): (Settings.handicap_by_rank, Settings.handicap_bar),
    _systems("FIDE Dutch", System.FIDE_DUTCH): (Settings.dutch_rules,),
    _systems("round robins and quads", *_ROUND_ROBINS): (
        Settings.table,
        Settings.early_withdrawal,
        Settings.quad_colours,
    ),
    Scope(
        "systems with no table or rule of their own for round 1's colours",
        lambda s: (
            s.settings.system not in (*_ROUND_ROBINS, System.MCMAHON) and not s.features.is_season
        ),
    ): (Settings.first_colour,),
    Scope("round robins, groups and Keizer", _is_numbered): (Settings.numbering,),
    _systems("Keizer", System.KEIZER): tuple(TOPICS[KeizerSettings.heading]),
    Scope("events with the rounds and titled players for a norm", has_field_for_norms): (
        Settings.norm_event,
    ),
    _systems("a ladder", System.LADDER): (Settings.climb, Settings.challenge_range),
    Scope("systems that rank by points", lambda s: not s.features.is_season): (
        Settings.tie_breaks,
        Settings.tie_break_rules,
    ),
    Scope("systems that pair", lambda s: not s.features.players_choose): (
        Settings.check_in,
        Settings.requested_byes,
        Settings.missed_rounds,
    ),
    _systems("Quads", System.QUADS): (Settings.group_size,),
    _systems("Groups of eight", System.GROUPS_OF_EIGHT): (Settings.second_place,),
    Scope(
        "knock-outs, and for individuals in Swiss, US Chess and round robins",
        lambda s: s.features.has_bracket or can_play_two_games(s.settings),
    ): (Settings.games_per_match,),
    Scope("knock-outs", lambda s: s.features.has_bracket): (
        Settings.match_colours,
        Settings.third_place,
        Settings.group_by,
    ),
    _systems("a double knock-out", System.DOUBLE_KNOCK_OUT): (Settings.grand_final_reset,),
    Scope("team matches, which need Team boards", lambda s: s.features.pairs_teams): (
        Settings.match_points,
        Settings.by_game_points,
    ),
    Scope("a Swiss of teams", lambda s: s.features.pairs_teams and s.features.pairs_by_score): (
        Settings.team_bye,
    ),
    Scope(
        "FIDE Dutch with Team boards",
        lambda s: s.features.pairs_teams and s.settings.system is System.FIDE_DUTCH,
    ): (Settings.team_colours, Settings.secondary_score),
    Scope("Go, which needs Game set to Go", lambda s: s.settings.is_go): (
        Settings.handicaps,
        Settings.komi,
        Settings.round_down,
        Settings.go_rules,
        Settings.egf_class,
        Settings.adjusted_time,
    ),
    Scope("Go with Handicaps set to Yes", lambda s: s.settings.is_go and s.settings.handicaps): (
        Settings.handicap_reduction,
        Settings.handicap_ceiling,
        Settings.handicap_komi,
    ),
    Scope("the prizes on a Prize list sheet", lambda s: bool(s.list_rows(PRIZE_LIST))): (
        Settings.prize_sharing,
        Settings.entry_fee,
        Settings.based_on,
        Settings.unrated_prize_limit,
        Settings.withdrawn_win_prizes,
    ),
}
SCOPES = {setting: scope for scope, settings in _SETTINGS_IN.items() for setting in settings}
"""A setting that is not here applies to every section."""


def sections_using(setting: Setting[Any], event: Event) -> list[Section]:
    scope = SCOPES.get(setting)
    return [section for section in event.sections_or_blank if not scope or scope.covers(section)]


def applies(setting: Setting[Any], event: Event) -> bool:
    return bool(sections_using(setting, event))


def idle_settings(event: Event) -> Iterator[Message]:
    """A warning for each value, other than the default, that none of its sections uses."""
    for setting, scope in SCOPES.items():
        takers: dict[str | None, list[Section]] = {}
        for section in event.sections:
            if setting.name in section.settings.typed:
                own = setting.name in section.settings.overridden
                takers.setdefault(section.name if own else None, []).append(section)
        for column, sections in takers.items():
            settings = sections[0].settings
            if any(map(scope.covers, sections)) or _is_default(setting, settings):
                continue
            where = f"in {column}" if column else "in this event"
            text = f"{setting.name} has no effect {where}. It is for {scope.words}. Clear it."
            yield warning(text, setting.place_in(settings), Code.NO_EFFECT)


def _is_default(setting: Setting[Any], settings: Settings) -> bool:
    blank = settings.replaced({setting.name: ""})
    return bool(getattr(blank, setting.attribute) == getattr(settings, setting.attribute))
