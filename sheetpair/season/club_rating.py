"""A rating carried from event to event: the running Elo of each, begun where the last one ended."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from sheetpair.engine.ratings.elo import DEFAULT_RATING, elo_step
from sheetpair.engine.results import verdict_of
from sheetpair.season.digest import Digest
from sheetpair.season.people import Seat


class Step(NamedTuple):
    """One player's rated games in one section."""

    event: int
    """The index of the section."""
    id: int
    """The player's ID there."""
    before: float
    after: float


def carry_ratings(events: Sequence[Digest], who: Mapping[Seat, int], k: int) -> list[Step]:
    """A newcomer brings the event's own rating, or else starts at the average of the field."""
    ratings: dict[tuple[str, int], float] = {}
    steps = []
    for index, event in enumerate(events):
        # Chess says nothing about Go, so each game has its own ratings.
        keys = {entry.id: (event.game, who[event.file, entry.id]) for entry in event.entries}
        brought = {entry.id: ratings.get(keys[entry.id], entry.start) for entry in event.entries}
        known = [rating for rating in brought.values() if rating is not None]
        average = fmean(known) if known else DEFAULT_RATING
        before = {n: average if rating is None else rating for n, rating in brought.items()}
        after, played = before, set[int]()
        for _, meetings in groupby(event.meetings, key=lambda meeting: meeting.round):
            games = [
                (m.white, m.black, verdict.white / 2, verdict.black / 2, m.head_start)
                for m in meetings
                if m.head_start is not None and (verdict := verdict_of(m.result))
            ]
            after = elo_step(after, games, k)
            played.update(seat for game in games for seat in game[:2])
        for player in sorted(played):
            ratings[keys[player]] = after[player]
            steps.append(Step(index, player, before[player], after[player]))
    return steps
