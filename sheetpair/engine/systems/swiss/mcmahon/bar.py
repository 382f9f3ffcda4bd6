"""The bar, the floor and the starting scores that they give."""

from collections.abc import Iterator, Sequence

from sheetpair.engine.systems.handicaps import rank_of
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Message, fault, note, warning
from sheetpair.model.records import Player, Status
from sheetpair.model.settings import Settings
from sheetpair.model.settings.event import USUAL_ROUNDS
from sheetpair.model.settings.mcmahon import usual_floor
from sheetpair.model.strength import WEAKEST_RATED_RANK, rank_name
from sheetpair.model.text import pluralise


def limits(section: Section) -> tuple[int, int]:
    """The floor and the bar, which is the suggested one until one is filled in."""
    settings = section.settings
    bar = suggested_bar(section) if settings.bar is None else settings.bar
    return settings.floor if Settings.floor.name in settings.typed else usual_floor(bar), bar


def starting_level(player: Player, floor: int, bar: int) -> int:
    """As a rank. A player with no rank starts on the floor."""
    rank = rank_of(player)
    held = floor if rank is None else min(max(rank, floor), bar)
    return held + player.mms_correction


def suggested_bar(section: Section) -> int:
    """The highest rank that takes in more players than there are rounds."""
    settings = section.settings
    ranks = sorted(r for player in _starters(section) if (r := rank_of(player)) is not None)
    top = ranks[-(settings.rounds or USUAL_ROUNDS) - 1 :]
    lowest = settings.floor if Settings.floor.name in settings.typed else WEAKEST_RATED_RANK
    return max(top[0], lowest) if top else lowest


def about_the_top_group(section: Section) -> Message:
    """For round 1. It should hold more players than there are rounds, and at most 2^rounds."""
    settings, (floor, bar) = section.settings, limits(section)
    levels = [starting_level(player, floor, bar) for player in _starters(section)]
    size, rounds = levels.count(max(levels, default=0)), settings.rounds or USUAL_ROUNDS
    text = f"The bar is {rank_name(bar)}, and the top group has {pluralise(size, 'player')}."
    if min(rounds + 1, len(levels)) <= size <= 2**rounds:
        return note(text)
    if size > 2**rounds:
        text += f" More than one may win all {pluralise(rounds, 'round')}."
    else:
        text += " They will run out of opponents among themselves."
    better = suggested_bar(section)
    way = f"set Bar to {rank_name(better)}" if better != bar else "fill in some MMS corrections"
    return warning(f"{text} To change that, Unpair and {way}.", Settings.bar.place_in(settings))


def check_limits(section: Section) -> Iterator[Message]:
    settings, (floor, bar) = section.settings, limits(section)
    if floor > bar:
        text = f"The Floor, {rank_name(floor)}, is above the Bar, {rank_name(bar)}. Lower it."
        yield fault(text, Settings.floor.place_in(settings), Code.BAD_CELL, floor, bar)
    for player in _starters(section):
        if rank_of(player) is None and not settings.handicaps:
            text = f"{player.name} has no rank, and so starts on the floor. Type one, such as 12k."
            yield warning(text, player.place("Rating"), Code.NO_RANK)


def _starters(section: Section) -> Sequence[Player]:
    return [p for p in section.entries if p.status not in (Status.WITHDRAWN, Status.HOUSE)]
