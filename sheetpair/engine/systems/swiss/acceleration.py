"""Accelerated pairings: scores for pairing that standings never see."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from sheetpair.engine.entrants import Entrant
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Message, fault
from sheetpair.model.records import Player, Reason
from sheetpair.model.scorecard import ResultKind
from sheetpair.model.settings import Settings
from sheetpair.model.settings.systems import System

_DRAW_ADJUSTMENT = 100


def virtual_points(section: Section, number: int) -> dict[int, int]:
    """By player ID, for one round."""
    settings = section.settings
    added: Counter[int] = Counter()
    for group in settings.virtual_points:
        if number in group.rounds:
            added.update(dict.fromkeys(group.ids, group.points))
    if amount := _upper_half_bonus(settings, number) * section.features.games_per_round:
        added.update({player.id: amount for player in _upper_half(section)})
    return dict(added)


def _upper_half_bonus(settings: Settings, number: int) -> int:
    if settings.acceleration == "Baku":
        # C.04.7 article 1.4
        accelerated = ceil(settings.rounds / 2)
        if number <= accelerated:
            return settings.win if number <= ceil(accelerated / 2) else settings.draw
    last_round = {"Added score": 2, "Adjusted rating": 1}.get(settings.acceleration, 0)
    return settings.win if number <= last_round else 0


def _upper_half(section: Section) -> Sequence[Player]:
    """The even top half of the starting list. Its last person stays its end (C.04.7, 1.2-1.3)."""
    first_round = section.games_by_round.get(1, ()) if section.last_round else ()
    listed = {
        seat for game in first_round if game.reason != Reason.LATE_ENTRY for seat in game.seats
    }
    starters = [player for player in section.players if player.id in listed] or section.players
    if section.settings.acceleration == "Baku":
        last = starters[min(2 * ceil(len(starters) / 4), len(starters)) - 1]
        return [player for player in section.players if player.sno <= last.sno]
    starters = sorted(starters, key=section.seeding)
    end = section.seeding(starters[2 * ceil(len(starters) // 2 / 2) - 1])
    return [player for player in section.players if section.seeding(player) <= end]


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
    win = section.settings.win
    return [
        entrant._replace(score=score)
        for score, group in ((2 * win, winners), (win, slipped), (win, risers), (0, losers))
        for entrant in sorted(group, key=lambda e: (e.rating is None, -(e.rating or 0), e.sno))
    ]


def check_acceleration(settings: Settings) -> list[Message]:
    problem = ""
    if settings.acceleration == "Baku" and not settings.rounds:
        problem = "Baku acceleration depends on the number of rounds. Fill in Rounds."
    elif settings.acceleration == "Baku" and (settings.win != 2 * settings.draw or settings.loss):
        problem = "Baku acceleration needs a win worth two draws and a loss worth 0. Choose None."
    elif settings.acceleration == "Adjusted rating" and settings.system is System.FIDE_DUTCH:
        problem = "Adjusted rating is a US Chess method. For FIDE Dutch choose Baku."
    place = Settings.acceleration.place_in(settings)
    return (
        [fault(problem, place, Code.ACCELERATION, settings.acceleration, bool(settings.rounds))]
        if problem
        else []
    )
