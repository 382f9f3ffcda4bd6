"""Ratings as they are shown: a number, or an offset from a label such as `A+37`."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping

from sheetpair.engine.ratings.games import RatedGame
from sheetpair.engine.ratings.starts import UNRATED, Starts, average


class ShownRating:
    """One set of ratings, running or fitted, with the level of each label in it."""

    def __init__(
        self, starts: Starts, ratings: Mapping[int, float], active: Container[int]
    ) -> None:
        self.ratings = ratings
        self._spellings = starts.spellings
        self.labels: dict[int, str] = {}
        """For the players who are shown as an offset."""
        self.averages: dict[str, float] = {}
        """What the offsets count from."""
        self.values: dict[str, float] = {}
        """What each label is worth on the rating scale, if it is tied to it."""
        drift = average([pin.rating - ratings[pin.player] for pin in starts.hangs_from] or [0])
        for label, members in starts.members.items():
            unknown = [player for player in members if player not in starts.known]
            if label == UNRATED or not unknown:
                continue
            self.labels.update(dict.fromkeys(unknown, label))
            played = [ratings[player] for player in unknown if player in active]
            level = average(played or [ratings[player] for player in unknown])
            value = level + drift
            if anchor := starts.anchors.get(label):
                if anchor.player:
                    value = level + anchor.rating - ratings[anchor.player]
                else:
                    level = value = anchor.rating
            self.averages[label], self.values[label] = level, value
        self._idle = {player for player in self.labels if player not in active}

    def shown(self, player: int, rating: float | None = None) -> int | str:
        """The player's rating, or another figure of theirs in the same terms."""
        rating = self.ratings[player] if rating is None else rating
        if (label := self.labels.get(player)) is None:
            return round(rating)
        return f"{self._spellings[label]}{self._offset(player, rating):+d}"

    def number(self, player: int) -> int:
        """On the rating scale, which is a nominal one for a label that is not tied."""
        if (label := self.labels.get(player)) is None:
            return round(self.ratings[player])
        return round(self.values[label]) + self._offset(player, self.ratings[player])

    def change(self, player: int, start: float) -> int:
        """Since the start, in the terms shown: from `A` to `A+37` is 37."""
        if player in self.labels:
            return self._offset(player, self.ratings[player])
        return round(self.ratings[player]) - round(start)

    def _offset(self, player: int, rating: float) -> int:
        return 0 if player in self._idle else round(rating - self.averages[self.labels[player]])


def tied_players(starts: Starts, games: Iterable[RatedGame]) -> set[int]:
    """Those whom a chain of games and shared labels joins to a known or given rating."""
    neighbours = defaultdict(list)
    links = [(game.white, game.black) for game in games]
    for label, members in starts.members.items():
        if label != UNRATED:
            links += [(members[0], member) for member in members]
    for one, other in links:
        neighbours[one].append(other)
        neighbours[other].append(one)
    waiting = [*starts.known, *(starts.members[label][0] for label in starts.anchors)]
    tied = set(waiting)
    while waiting:
        reached = set(neighbours[waiting.pop()]) - tied
        tied |= reached
        waiting += reached
    return tied
