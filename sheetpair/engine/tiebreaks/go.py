"""Go's tie-breaks, on wins. A round with no opponent adds nothing; a forfeit is a game."""

from sheetpair.engine.tiebreaks.field import OPEN, Field
from sheetpair.engine.tiebreaks.rule import Modifiers, TieBreak, TieBreakValue, extremes, total
from sheetpair.model.caching import cached_on
from sheetpair.model.points import POINT


@cached_on
def _scores_met(field: Field) -> dict[int, list[int | None]]:
    """In a fixed schedule a rest gives no term, so that a cut takes a real opponent."""
    unpaired = None if field.fixed else 0
    return {
        who: [
            None if t.kind in OPEN else field.scores[t.opponent] if t.opponent else unpaired
            for t in card
        ]
        for who, card in field.cards.items()
    }


def sos(field: Field, modifiers: Modifiers, who: int) -> TieBreakValue:
    terms = _scores_met(field)[who]
    return total(terms, extremes(terms, modifiers.low, 0))


def sodos(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    rounds = zip(_scores_met(field)[who], field.cards[who], strict=True)
    return total([score and score * result.halves for score, result in rounds])


def sosos(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
    met = _scores_met(field)
    opponents = [None if t.kind in OPEN else t.opponent or None for t in field.cards[who]]
    return total([other and sum(filter(None, met[other])) for other in opponents])


# fmt: off
TIE_BREAKS = (
    TieBreak(
        "SOS", "Sum of opponents' scores", "Go",
        "The opponents' scores added up, which rewards harder opposition.",
        sos, modifiers="C",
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
