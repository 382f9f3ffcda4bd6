"""What is known about each player before a game is played."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from sheetpair.engine.ratings.elo import DEFAULT_RATING
from sheetpair.engine.ratings.labels import Anchor, anchors, label_of
from sheetpair.model.event import Section
from sheetpair.model.records import Player

UNRATED = ""
"""The unrated share an unknown level too, as if they had a label with no name."""


def average(values: Collection[float]) -> float:
    return sum(values) / len(values)


class Starts:
    def __init__(self, section: Section, players: Iterable[Player]) -> None:
        self.known: dict[int, int] = {}
        self.members: dict[str, list[int]] = defaultdict(list)
        """By label. A member with a FIDE rating is among the known as well."""
        self.spellings: dict[str, str] = {}
        for player in players:
            rating = section.rating(player)
            if rating is not None:
                self.known[player.id] = rating
            if rating is None or rating == player.fide_rating:
                label = label_of(player)
                if label or rating is None:
                    self.members[label].append(player.id)
                    self.spellings.setdefault(label, player.rating)
        given = anchors(section.event) if self.members else {}
        self.anchors = {
            label: self._as_seen_here(given[label], members)
            for label, members in self.members.items()
            if label in given
        }
        scale: list[float] = [*self.known.values()]
        for label, anchor in self.anchors.items():
            scale += [anchor.rating] * len(self.members[label])
        self.has_scale = bool(scale)
        pins = [anchor for anchor in self.anchors.values() if anchor.player]
        only_pins = len(pins) == len(self.anchors) and self.known.keys() <= {p.player for p in pins}
        self.hangs_from = pins if only_pins else []
        """The pins, where nothing else sets the scale: they then move the field as a whole."""
        self.centre = average(scale) if scale else DEFAULT_RATING
        """Where a label starts when nothing is known about it."""
        self.unrated = section.settings.starting_rating or self.centre
        if not scale:
            self.centre = self.unrated
        self.levels = {label: self._level(label) for label in self.members}
        self.ratings: dict[int, float] = {
            player: self.levels[label]
            for label, members in self.members.items()
            for player in members
        }
        self.ratings.update(self.known)

    @staticmethod
    def _as_seen_here(anchor: Anchor, members: list[int]) -> Anchor:
        """Someone in another section can only say what a member of the label is rated."""
        return anchor if anchor.player in members else Anchor(anchor.rating)

    def _level(self, label: str) -> float:
        if label == UNRATED:
            return self.unrated
        if label in self.anchors:
            return self.anchors[label].rating
        known = [self.known[player] for player in self.members[label] if player in self.known]
        return average(known) if known else self.centre
