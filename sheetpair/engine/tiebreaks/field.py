"""All that a tie-break may know about an event. Entrants are numbers: players, or teams."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from sheetpair.model.points import POINT
from sheetpair.model.records import Game
from sheetpair.model.scorecard import ResultKind, Scorecard, total_scores
from sheetpair.model.settings.standings import RULES_2026

OPEN = (ResultKind.PENDING, ResultKind.ADJOURNED)
"""A game with no result yet gives no term."""


class Field:
    """`cards` are equally long and include every opponent's.

    `fixed` says that the pairings were set in advance. `final_round` is the event's last, where
    more rounds are to come than the cards hold.
    """

    def __init__(
        self,
        cards: Mapping[int, Scorecard],
        *,
        win: int = POINT,
        draw: int = POINT // 2,
        edition: str = RULES_2026,
        fixed: bool = False,
        forfeits_unplayed: bool = False,
        final_round: int = 0,
        rounds_known: bool = True,
        rating_of: Callable[[int], int | None] = lambda _entrant: None,
        start_numbers: Mapping[int, int] | None = None,
        starting_scores: Mapping[int, int] | None = None,
        play_offs: Sequence[Game] = (),
        unrated_as: int = 0,
        seed: str = "",
    ) -> None:
        self.cards, self.win, self.draw = cards, win, draw
        self.edition, self.fixed, self.rounds_known = edition, fixed, rounds_known
        self.forfeits_are_games = fixed and not forfeits_unplayed
        self.rounds = len(next(iter(cards.values()), ()))
        self.final_round = max(final_round, self.rounds)
        self.start_numbers = start_numbers or {}
        self.starting_scores = starting_scores or {}
        self.play_offs, self.seed = play_offs, seed
        self.rating_of, self.unrated_as = rating_of, unrated_as

    @cached_property
    def scores(self) -> dict[int, int]:
        return total_scores(self.cards, self.starting_scores)

    @cached_property
    def ratings(self) -> dict[int, int]:
        """Of the rated, and of the unrated if a rating stands in for theirs."""
        own = {who: self.rating_of(who) for who in self.cards}
        return {
            who: self.unrated_as if rating is None else rating
            for who, rating in own.items()
            if rating is not None or self.unrated_as
        }

    @property
    def all_play_all(self) -> bool:
        return self.fixed and self.final_round >= len(self.cards) - 1

    def played(self, who: int) -> list[int | None]:
        """The opponent in each round, where the game was played."""
        return [
            result.opponent if result.kind is ResultKind.PLAYED else None
            for result in self.cards[who]
        ]


def lacks_rounds(field: Field) -> str:
    return "" if field.rounds_known else "the order of the rounds is not known"
