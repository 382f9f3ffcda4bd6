"""Accelerated pairings: scores for pairing that standings never see."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.swiss.field import entrant_ids, round_worth
from sheetpair.model.departures import as_announced_for
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Message, fault
from sheetpair.model.records import Reason
from sheetpair.model.scorecard import ResultKind
from sheetpair.model.settings import Settings
from sheetpair.model.settings.systems import System

_DRAW_ADJUSTMENT = 100


def virtual_points(section: Section, number: int) -> dict[int, int]:
    """By entrant, for one round."""
    section = as_announced_for(section, number)
    added: Counter[int] = Counter()
    for group in section.settings.virtual_points:
        if number in group.rounds:
            added.update(dict.fromkeys(entrant_ids(section, group.ids), group.points))
    if amount := _upper_half_bonus(section, number):
        added.update({entrant.id: amount for entrant in _upper_half(section)})
    return dict(added)


def _upper_half_bonus(section: Section, number: int) -> int:
    settings, (_, draw, win) = section.settings, round_worth(section)
    if settings.acceleration == "Baku":
        # C.04.7 article 1.4
        accelerated = ceil(settings.rounds / 2)
        if number <= accelerated:
            return win if number <= ceil(accelerated / 2) else draw
    last_round = {"Added score": 2, "Adjusted rating": 1}.get(settings.acceleration, 0)
    return win if number <= last_round else 0


def _upper_half(section: Section) -> Sequence[Entrant]:
    """The even top half of the starting list. Its last entrant stays its end (C.04.7, 1.2-1.3)."""
    first_round = section.games_by_round.get(1, ()) if section.last_round else ()
    late = {game.white for game in first_round if game.reason == Reason.LATE_ENTRY}
    listed = {seat for game in first_round for seat in game.seats} - late
    entrants, is_baku = system_of(section).entrants, section.settings.acceleration == "Baku"
    if section.features.pairs_teams:
        # An imported team that had the bye may have no row.
        started = (t for t in entrants if all(p.id not in late for p in t.members))
        listed |= {team.id for team in started if any(player.sno for player in team.members)}
    if not (is_baku or section.features.pairs_teams):
        entrants = sorted(entrants, key=lambda entrant: section.seeding(entrant.members[0]))
    starters = [e for e in entrants if any(p.id in listed for p in e.members)] or entrants
    size = 2 * ceil((len(starters) if is_baku else len(starters) // 2 * 2) / 4)
    return (
        entrants[: entrants.index(starters[min(size, len(starters)) - 1]) + 1] if entrants else []
    )


def regrouped_by_adjusted_rating(section: Section, field: Sequence[Entrant]) -> list[Entrant]:
    """Round 2 of 28R2, in pairing order: upper winners; upper others against lower winners and
    drawers; lower losers."""
    upper = {player.id for player in _upper_half(section)}
    winners: list[Entrant] = []
    slipped: list[Entrant] = []
    risers: list[Entrant] = []
    losers: list[Entrant] = []
    for entrant in field:
        result = entrant.card[0]
        halves = 1 if result.kind is ResultKind.ADJOURNED else result.halves
        if halves == 1 and entrant.rating is not None:
            change = _DRAW_ADJUSTMENT if entrant.id in upper else -_DRAW_ADJUSTMENT
            entrant = entrant._replace(rating=entrant.rating + change)
        if entrant.id in upper:
            (winners if halves == 2 else slipped).append(entrant)
        else:
            (risers if halves else losers).append(entrant)
    # The field comes by score and rating, so each list ends with its lowest loser.
    if len(winners) % 2:
        risers.append(winners.pop())
    while len(slipped) > len(risers):
        losers.append(slipped.pop())
    while len(slipped) < len(risers) and losers:
        slipped.append(losers.pop(0))
    win = round_worth(section)[2]
    return [
        entrant._replace(score=score)
        for score, group in ((2 * win, winners), (win, slipped), (win, risers), (0, losers))
        for entrant in sorted(group, key=lambda e: (e.rating is None, -(e.rating or 0), e.sno))
    ]


def check_acceleration(section: Section) -> list[Message]:
    settings, (loss, draw, win) = section.settings, round_worth(section)
    problem = ""
    if settings.acceleration == "Baku" and not settings.rounds:
        problem = "Baku acceleration depends on the number of rounds. Fill in Rounds."
    elif settings.acceleration == "Baku" and (win != 2 * draw or loss):
        problem = "Baku acceleration needs a win worth two draws and a loss worth 0. Choose None."
    elif settings.acceleration == "Baku" and settings.team_boards and settings.by_game_points:
        problem = "Baku acceleration is for teams that are ranked by match points. Choose None."
    elif settings.acceleration == "Adjusted rating" and settings.system is System.FIDE_DUTCH:
        problem = "Adjusted rating is a US Chess method. For FIDE Dutch choose Baku."
    place = Settings.acceleration.place_in(settings)
    return (
        [fault(problem, place, Code.ACCELERATION, settings.acceleration, bool(settings.rounds))]
        if problem
        else []
    )
