"""Tie-breaks on an entrant's own record (C.07 article 7), and the lot."""

from collections.abc import Callable
from itertools import accumulate

from sheetpair.engine.tiebreaks.buchholz import VOLUNTARY
from sheetpair.engine.tiebreaks.field import OPEN, Field, lacks_rounds, lacks_wins
from sheetpair.engine.tiebreaks.match_side import MatchSide
from sheetpair.engine.tiebreaks.rule import Measure, Modifiers, TieBreak, TieBreakValue, total
from sheetpair.model.caching import cached_on
from sheetpair.model.lots import lot
from sheetpair.model.records import Colour
from sheetpair.model.scorecard import ResultKind, RoundResult


def _rounds_where(counts: Callable[[RoundResult], bool]) -> Measure:
    return lambda field, _modifiers, who: total(
        [None if result.kind in OPEN else int(counts(result)) for result in field.cards[who]]
    )


def _games_where(counts: Callable[[RoundResult], bool]) -> Measure:
    return lambda field, _modifiers, who: total(
        [None if r.kind in OPEN else sum(map(counts, r.each_game)) for r in field.cards[who]]
    )


def _won(result: RoundResult) -> bool:
    return result.kind is ResultKind.PLAYED and result.halves == 2


def _had_black(result: RoundResult) -> bool:
    return result.kind is ResultKind.PLAYED and result.colour == Colour.BLACK


def wins(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    """A bye is as many wins as its round has games."""
    win = field.win // field.games_per_round

    def count(result: RoundResult) -> int:
        if not result.opponent:
            return field.games_per_round * (result.points >= field.win)
        return sum(game.points >= win for game in result.each_game)

    return total([None if result.kind in OPEN else count(result) for result in field.cards[who]])


def games_with_black(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    """A total hides which game had which result, but not that one was with Black."""
    return total(
        [
            None if r.kind in OPEN else int(r.is_total) or sum(map(_had_black, r.each_game))
            for r in field.cards[who]
        ]
    )


def running_scores(field: Field, who: int) -> list[int | None]:
    card, start = field.cards[who], field.starting_scores.get(who, 0)
    rounds = zip(card, accumulate([result.points for result in card]), strict=True)
    return [None if result.kind in OPEN else start + made for result, made in rounds]


def progressive(field: Field, modifiers: Modifiers, who: int) -> TieBreakValue:
    return total(running_scores(field, who), range(min(modifiers.low, field.rounds)))


def standard_points(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    """In halves. A game is compared with the opponent's points, anything else with a draw."""

    def halves(index: int, result: RoundResult) -> int:
        if field.games_per_round > 1 or (result.game and not result.game.counts):
            played = sum(game.halves for game in result.each_game)
            return played if result.opponent else played * field.games_per_round
        other = field.draw
        if result.kind is ResultKind.PLAYED:
            card = field.cards[result.opponent]
            other = next(t for t in (card[index], *card) if t.game is result.game).points
        return (result.points >= other) + (result.points > other)

    card = enumerate(field.cards[who])
    return total([None if result.kind in OPEN else halves(index, result) for index, result in card])


def pairing_number(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    return TieBreakValue(field.start_numbers.get(who, who))


@cached_on
def _tickets(field: Field) -> dict[int, int]:
    drawn = sorted(field.cards, key=lambda who: lot(field.section.settings.seed, "tie-break", who))
    return {who: ticket for ticket, who in enumerate(drawn, 1)}


def ticket(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    return TieBreakValue(_tickets(field)[who])


def lacks_colours(field: Field) -> str:
    results = (result for card in field.cards.values() for result in card)
    unknown = any(result.kind is ResultKind.PLAYED and not result.colour for result in results)
    return "some colours are not known" if unknown else ""


def lacks_each_game(field: Field) -> str:
    totals = any(result.is_total for card in field.cards.values() for result in card)
    return "some rounds have only the score of both games" if totals else lacks_colours(field)


# fmt: off
TIE_BREAKS = (
    TieBreak(
        "WIN", "Wins", "FIDE C.07 7.1", "The number of wins, with full-point byes and forfeits.",
        wins, scale=1, aliases=("Number of wins", "Most wins"), in_match=MatchSide.wins,
        lacks=lacks_wins,
    ),
    TieBreak(
        "WON", "Games won", "FIDE C.07 7.2", "The number of games won at the board.",
        _games_where(_won), scale=1, lacks=lacks_wins, in_match=MatchSide.games_won,
    ),
    TieBreak(
        "BPG", "Games with Black", "FIDE C.07 7.3, US Chess 34E6",
        "The number of games played with Black.",
        games_with_black, scale=1, aliases=("Most Blacks", "Blacks", "BLK"),
        lacks=lacks_colours,
    ),
    TieBreak(
        "BWG", "Wins with Black", "FIDE C.07 7.4", "The number of games won with Black.",
        _games_where(lambda result: _won(result) and _had_black(result)), scale=1,
        aliases=("Black wins",), lacks=lacks_each_game, in_match=MatchSide.wins_with_black,
    ),
    TieBreak(
        "PS", "Progressive score", "FIDE C.07 7.5",
        "The player's scores after each round added up, which rewards early wins.",
        progressive, modifiers="C", aliases=("Progressive", "Progress", "CUSS"),
        lacks=lacks_rounds, cuts="first",
    ),
    TieBreak(
        "REP", "Rounds elected to play", "FIDE C.07 7.6",
        "The rounds that the player did not ask off, miss or forfeit.",
        _rounds_where(lambda result: result.kind not in VOLUNTARY), scale=1, aliases=("GE",),
    ),
    TieBreak(
        "STD", "Standard points", "FIDE C.07 7.7",
        "The score counted as 1, ½ and 0, whatever the event's points.",
        standard_points, scale=2,
    ),
    TieBreak(
        "TPN", "Pairing number", "FIDE C.07 7.8", "The starting number, lowest first.",
        pairing_number, scale=1, modifiers="R", lower_wins=True,
        aliases=("SNo", "Starting rank", "Starting number", "Seed", "Higher seed"),
        in_match=lambda side: (side.entrant.sno,),
    ),
    TieBreak(
        "LOT", "Lot", "FIDE C.07 4.2, US Chess 34E13", "A ticket drawn by lot, lowest first.",
        ticket, scale=1, lower_wins=True,
        aliases=("Lots", "Drawing of lots", "Coin flip", "Coin toss", "Random"),
    ),
)
# fmt: on
