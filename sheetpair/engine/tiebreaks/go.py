"""Go's tie-breaks. A forfeit is a game, and a round with no opponent adds nothing.

In McMahon they are on the MMS, as in OpenGotha: such a round adds the player's own starting score,
and handicap stones count for White and against Black.
"""

from sheetpair.engine.tiebreaks.field import OPEN, Field
from sheetpair.engine.tiebreaks.rule import Modifiers, TieBreak, TieBreakValue, extremes, total
from sheetpair.model.caching import cached_on
from sheetpair.model.points import POINT, as_text
from sheetpair.model.records import Colour
from sheetpair.model.scorecard import RoundResult


@cached_on
def _scores_met(field: Field) -> dict[int, list[int | None]]:
    """In a fixed schedule a rest gives no term, so that a cut takes a real opponent."""
    if field.section.settings.is_mcmahon:
        return {who: _mms_met(field, who) for who in field.cards}
    unpaired = None if field.fixed else 0
    return {
        who: [
            None if t.kind in OPEN else field.scores[t.opponent] if t.opponent else unpaired
            for t in card
        ]
        for who, card in field.cards.items()
    }


def _mms_met(field: Field, who: int) -> list[int | None]:
    """A game counts before its result is in: a missing term would outweigh all the others."""
    start, scores = field.starting_scores.get(who, 0), field.scores
    return [
        scores[t.opponent] + field.win * _stones_given(t) if t.opponent else start
        for t in field.cards[who]
    ]


def _stones_given(result: RoundResult) -> int:
    stones = (result.game and result.game.handicap) or 0
    return stones if not stones or result.colour == Colour.WHITE else -stones


@cached_on
def _plain_sos(field: Field) -> dict[int, int]:
    return {who: sum(filter(None, met)) for who, met in _scores_met(field).items()}


def _term_note(field: Field, _modifiers: Modifiers, who: int, index: int) -> str:
    result = field.cards[who][index]
    if not field.section.settings.is_mcmahon:
        return ""
    if not result.opponent:
        return "The player's own starting MMS stands in."
    stones, score = _stones_given(result), as_text(field.scores[result.opponent])
    return f"MMS {score}, and {stones:+} for the handicap." if stones else ""


def sos(field: Field, modifiers: Modifiers, who: int) -> TieBreakValue:
    terms = _scores_met(field)[who]
    return total(terms, extremes(terms, modifiers.low, 0))


def sodos(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    rounds = zip(_scores_met(field)[who], field.cards[who], strict=True)
    return total([score and score * r.halves * bool(r.opponent) for score, r in rounds])


def sosos(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    met = _plain_sos(field)
    if field.section.settings.is_mcmahon:
        alone = field.starting_scores.get(who, 0) * field.rounds
        return total([met[t.opponent] if t.opponent else alone for t in field.cards[who]])
    opponents = [None if t.kind in OPEN else t.opponent or None for t in field.cards[who]]
    return total([other and met[other] for other in opponents])


# fmt: off
TIE_BREAKS = (
    TieBreak(
        "SOS", "Sum of opponents' scores", "Go",
        "The opponents' scores added up, which rewards harder opposition.",
        sos, modifiers="C", term_note=_term_note,
    ),
    TieBreak(
        "SODOS", "Sum of defeated opponents' scores", "Go",
        "The scores of the opponents beaten, and half for a jigo.",
        sodos, scale=2 * POINT, aliases=("SDS",),
    ),
    TieBreak(
        "SOSOS", "Sum of opponents' SOS", "Go", "The opponents' SOS figures added up.", sosos,
    ),
)
# fmt: on
