"""Playing a club's nights without a workbook."""

from fractions import Fraction

from sheetpair.actions.pair import pair
from sheetpair.engine.systems.swiss.keizer.system import keizer_of
from tests.support.events import with_results


def marked(event, ids):
    return event.with_players(event.by_id[who]._replace(checked_in=True) for who in ids)


def paired(event):
    outcome = pair(event)
    assert outcome.done, outcome.messages
    return outcome.event


def night(event, here, decide):
    return with_results(paired(marked(event, here)), decide)


def won_by(*winners):
    """Every other game is drawn."""
    return lambda g: "1-0" if g.white in winners else "0-1" if g.black in winners else "½-½"


def boards(event, number=None):
    section = event.sections[0]
    return [g.seats for g in section.games_by_round[number or section.last_round] if g.black]


def keizer_scores(event):
    """By ID, best first."""
    ranking = keizer_of(event.sections[0]).ranking
    return {who: Fraction(ranking.scores[who]) for who in ranking.order}
