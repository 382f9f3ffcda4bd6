"""FIDE's tie-breaks on the opponents' results (C.07 articles 8 and 9), and unplayed rounds (16)."""

from dataclasses import replace

from sheetpair.engine.tiebreaks.field import OPEN, Field, lacks_rounds
from sheetpair.engine.tiebreaks.rule import Modifiers, TieBreak, TieBreakValue, mean, total
from sheetpair.model.caching import cached_on
from sheetpair.model.points import POINT, as_text
from sheetpair.model.scorecard import ResultKind, RoundResult, Scorecard
from sheetpair.model.settings.standings import RULES_2024, VIRTUAL_OPPONENT

REQUESTED = (ResultKind.HALF_BYE, ResultKind.ZERO_BYE)
VOLUNTARY = (*REQUESTED, ResultKind.FORFEIT_LOSS)
"""Voluntary unplayed rounds (16.1)."""

_PLAYED = ResultKind.PLAYED
_Opposition = tuple[list[int | None], list[int]]


@cached_on
def adjusted_scores(field: Field) -> dict[int, int]:
    """What each entrant is worth to opponents (16.3)."""
    if field.fixed:
        return field.scores
    return {
        who: score
        + sum([field.draw - result.points for result in _as_draws(field, field.cards[who])])
        for who, score in field.scores.items()
    }


def _as_draws(field: Field, card: Scorecard) -> list[RoundResult]:
    """The unplayed rounds that opponents count as draws."""
    if field.edition == VIRTUAL_OPPONENT:
        return [result for result in card if result.kind is not _PLAYED and result.kind not in OPEN]
    missed = []
    for result in reversed(card):
        if result.kind not in VOLUNTARY:
            break
        if result.kind in REQUESTED:
            missed.append(result)
    return missed


def _stand_in(field: Field, who: int, index: int) -> int:
    """The score of the dummy or virtual opponent in an entrant's own unplayed round (16.4)."""
    card, own = field.cards[who], field.scores[who]
    result = card[index]
    if field.fixed or field.edition == RULES_2024:
        return own
    if field.edition == VIRTUAL_OPPONENT:
        before = own - sum([later.points for later in card[index:]])
        return before + field.win - result.points + field.draw * (field.rounds - index - 1)
    cap = adjusted_scores(field)[result.opponent] if result.opponent else field.draw * field.rounds
    return min(own, cap)


def _is_game(field: Field, result: RoundResult, forfeits: bool) -> bool:
    return result.kind is _PLAYED or bool(
        result.opponent and (forfeits or field.forfeits_are_games)
    )


@cached_on
def _oppositions(field: Field, forfeits: bool) -> dict[int, _Opposition]:
    """For each entrant the score met in each round, and the indexes of the voluntary rounds."""
    worth = adjusted_scores(field)
    oppositions = {}
    for who, card in field.cards.items():
        met = [worth[result.opponent] if result.kind is _PLAYED else None for result in card]
        voluntary = []
        for index, result in enumerate(card) if None in met else ():
            if result.kind in OPEN:
                continue
            if _is_game(field, result, forfeits):
                met[index] = worth[result.opponent]
            elif result.opponent or not field.fixed:
                met[index] = _stand_in(field, who, index)
                if result.kind in VOLUNTARY and field.edition != VIRTUAL_OPPONENT:
                    voluntary.append(index)
        oppositions[who] = (met, voluntary)
    return oppositions


def _cuts(opposition: _Opposition, terms: list[int | None], modifiers: Modifiers) -> list[int]:
    """A low cut takes a voluntary round instead, unless that would cost less (16.5)."""
    if not modifiers.low:
        return []
    met, voluntary = opposition
    if terms is met and modifiers.low == 1 and not (voluntary or modifiers.high or None in met):
        return [met.index(min(met))] if met else []  # type: ignore[type-var]
    left = sorted([(s, terms[index] or 0, index) for index, s in enumerate(met) if s is not None])
    cut = []
    for _ in range(min(modifiers.low, len(left))):
        least = left[0]
        if voluntary and (skipped := [item for item in left if item[2] in voluntary]):
            cheapest = min(skipped, key=lambda item: (item[1], item[0]))
            least = cheapest if cheapest[1] >= least[1] else least
        left.remove(least)
        cut.append(least[2])
    return cut + [index for _, _, index in left[::-1][: modifiers.high]]


def buchholz(field: Field, modifiers: Modifiers, who: int) -> TieBreakValue:
    opposition = _oppositions(field, modifiers.forfeits)[who]
    return total(opposition[0], _cuts(opposition, opposition[0], modifiers))


def sonneborn_berger(field: Field, modifiers: Modifiers, who: int) -> TieBreakValue:
    return weighted_opposition(field, modifiers, who, _made(field, modifiers, who))


def _made(field: Field, modifiers: Modifiers, who: int) -> Scorecard:
    """As in the tables published before 2023, the game against a virtual opponent is drawn."""
    if field.edition != VIRTUAL_OPPONENT or field.fixed:
        return field.cards[who]
    return [
        result
        if _is_game(field, result, modifiers.forfeits)
        else result._replace(points=field.draw)
        for result in field.cards[who]
    ]


def weighted_opposition(
    field: Field, modifiers: Modifiers, who: int, made: Scorecard
) -> TieBreakValue:
    """Opponents' scores times the points on a card, which for a team may be in its other score."""
    opposition = _oppositions(field, modifiers.forfeits)[who]
    terms = [
        score and score * result.points for score, result in zip(opposition[0], made, strict=True)
    ]
    return total(terms, _cuts(opposition, terms, modifiers))


@cached_on
def _last_round_drawn(field: Field) -> Field:
    if field.rounds < field.final_round or not field.rounds:
        return field
    cards = {
        who: [*card[:-1], card[-1]._replace(kind=_PLAYED, points=field.draw, halves=1)]
        for who, card in field.cards.items()
        if card[-1].opponent
    }
    return replace(field, cards={**field.cards, **cards})


def fore_buchholz(field: Field, modifiers: Modifiers, who: int) -> TieBreakValue:
    return buchholz(_last_round_drawn(field), modifiers, who)


@cached_on
def _plain_buchholz(field: Field, fore: bool) -> dict[int, TieBreakValue]:
    measure = fore_buchholz if fore else buchholz
    return {who: measure(field, Modifiers(), who) for who in field.cards}


def opponents_buchholz(field: Field, modifiers: Modifiers, who: int) -> TieBreakValue:
    figures = _plain_buchholz(field, modifiers.fore)
    return mean([met and figures[met].value for met in field.played(who)])


@cached_on
def _best_possible(field: Field) -> int:
    """The rest round of an odd field is no chance to score."""
    if not field.fixed:
        return field.win * field.rounds
    return field.win * max(sum(bool(t.opponent) for t in card) for card in field.cards.values())


def koya(field: Field, modifiers: Modifiers, who: int) -> TieBreakValue:
    doubled = _best_possible(field) + modifiers.limit * POINT  # Twice the limit, to stay whole.
    card = field.cards[who]
    made = {r.opponent: field.made(r.opponent) for r in card if r.opponent}
    strong = {opponent for opponent, points in made.items() if 2 * points >= doubled}
    return total([r.points if r.opponent in strong and r.kind not in OPEN else None for r in card])


def term_note(field: Field, modifiers: Modifiers, who: int, index: int) -> str:
    result = field.cards[who][index]
    if _is_game(field, result, modifiers.forfeits):
        real, worth = field.scores[result.opponent], adjusted_scores(field)[result.opponent]
        if real == worth:
            return ""
        which = (
            "unplayed rounds" if field.edition == VIRTUAL_OPPONENT else "rounds missed at the end"
        )
        return f"Scored {as_text(real)}; worth {as_text(worth)} with {which} as draws."
    score, own = _stand_in(field, who, index), field.scores[who]
    if field.edition == VIRTUAL_OPPONENT and not field.fixed:
        return (
            f"A virtual opponent on {as_text(score)}: level before the round, the opposite "
            "result in it, draws after it."
        )
    if score == own:
        return f"A stand-in opponent on the player's own score, {as_text(own)}."
    cap = "the scheduled opponent's" if result.opponent else "a draw in every round"
    return f"A stand-in opponent on {as_text(score)}: the player's own score, capped at {cap}."


def fore_note(field: Field, modifiers: Modifiers, who: int, index: int) -> str:
    return term_note(_last_round_drawn(field), modifiers, who, index)


def product_note(field: Field, modifiers: Modifiers, who: int, index: int) -> str:
    score = _oppositions(field, modifiers.forfeits)[who][0][index] or 0
    product = f"{as_text(score)} × {as_text(_made(field, modifiers, who)[index].points)}."
    return f"{product} {term_note(field, modifiers, who, index)}".strip()


# fmt: off
TIE_BREAKS = (
    TieBreak(
        "BH", "Buchholz", "FIDE C.07 8.1",
        "The opponents' scores added up, which rewards harder opposition.",
        buchholz, modifiers="CMP", aliases=("WP", "Buch", "Weerstandspunten"), term_note=term_note,
        uses_stand_ins=True, suits_round_robins=False,
    ),
    TieBreak(
        "AOB", "Average of opponents' Buchholz", "FIDE C.07 8.2",
        "The average Buchholz of the opponents played.",
        opponents_buchholz, modifiers="F",
        uses_stand_ins=True, suits_round_robins=False,
    ),
    TieBreak(
        "FB", "Fore Buchholz", "FIDE C.07 8.3",
        "The opponents' scores added up as if every game of the last round were drawn.",
        fore_buchholz, modifiers="CMP", lacks=lacks_rounds, term_note=fore_note,
        uses_stand_ins=True, suits_round_robins=False,
    ),
    TieBreak(
        "SB", "Sonneborn-Berger", "FIDE C.07 9.1",
        "Each opponent's score times the points made against them, added up.",
        sonneborn_berger, scale=POINT * POINT, modifiers="CP",
        aliases=("Sonneborn", "Berger", "Neustadtl"), term_note=product_note,
        uses_stand_ins=True,
    ),
    TieBreak(
        "KS", "Koya", "FIDE C.07 9.2", "The points made against players who scored at least 50%.",
        koya, modifiers="L", aliases=("Koya system",),
    ),
)
# fmt: on
