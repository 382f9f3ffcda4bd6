"""The scorecards and settings that tie-breaks work from. An entrant is a player's or team's ID."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from sheetpair.model.event import Section
from sheetpair.model.records import Game, GameKind
from sheetpair.model.results import Result
from sheetpair.model.scorecard import ResultKind, Scorecard, total_scores

OPEN = (ResultKind.PENDING, ResultKind.ADJOURNED)
"""A game with no result yet gives no term."""


@dataclass(eq=False)
class Field:
    section: Section
    cards: Mapping[int, Scorecard]
    """Equally long, and with every opponent's."""
    win: int
    """This and the next are for a whole round, however many games it has."""
    draw: int
    rating_of: Callable[[int], int | None]
    start_numbers: Mapping[int, int]
    starting_scores: Mapping[int, int]
    forfeits_unplayed: bool = False
    rounds_known: bool = True
    play_offs: Sequence[Game] = ()

    def __post_init__(self) -> None:
        settings = self.section.settings
        self.edition = settings.tie_break_rules
        self.fixed = self.section.features.writes_whole_schedule
        self.forfeits_are_games = self.fixed and not self.forfeits_unplayed
        self.games_per_round = self.section.features.games_per_round
        self.rounds = len(next(iter(self.cards.values()), ()))
        self.final_round = max(settings.rounds, self.section.last_round, self.rounds)
        self.all_play_all = self.fixed and self.final_round >= len(self.cards) - 1

    def on(self, score: str) -> "Field":
        """The field in match points or in game points. Players have only one score."""
        return self

    @cached_property
    def scores(self) -> dict[int, int]:
        return total_scores(self.cards, self.starting_scores)

    @cached_property
    def ratings(self) -> dict[int, int]:
        """Of the rated, and of the unrated if a rating stands in for theirs."""
        unrated_as = self.section.settings.unrated_in_tie_breaks
        return {
            who: unrated_as if rating is None else rating
            for who in self.cards
            if (rating := self.rating_of(who)) is not None or unrated_as
        }

    def made(self, who: int) -> int:
        """The score less the starting score."""
        return self.scores[who] - self.starting_scores.get(who, 0)

    def played(self, who: int) -> list[int | None]:
        """The opponent in each round, where the game was played."""
        return [r.opponent if r.kind is ResultKind.PLAYED else None for r in self.cards[who]]


def players_field(section: Section, cards: Mapping[int, Scorecard]) -> Field:
    settings, players = section.settings, section.event.by_id
    return Field(
        section,
        cards,
        settings.win * section.features.games_per_round,
        settings.draw * section.features.games_per_round,
        rating_of=lambda who: section.rating(players[who]),
        start_numbers={player.id: player.sno for player in section.players},
        starting_scores=section.rules.starting_scores(),
        forfeits_unplayed=settings.forfeits_unplayed,
        rounds_known=section.rounds_known,
        play_offs=[row for row in section.rows if row.kind == GameKind.PLAY_OFF and row.black],
    )


def lacks_wins(field: Field) -> str:
    rows = (result.game for card in field.cards.values() for result in card if result.games)
    unknown = any(game and game.result == Result.TOTAL_LEVEL for game in rows)
    return "a 1-1 may be two draws or a win each" if unknown else ""


def lacks_rounds(field: Field) -> str:
    return "" if field.rounds_known else "the order of the rounds is not known"
