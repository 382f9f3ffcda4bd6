"""Playing a club's nights without a workbook."""

from fractions import Fraction

from sheetpair.actions.audit import audit
from sheetpair.actions.pair import pair
from sheetpair.engine.systems.swiss.keizer.system import keizer_of
from sheetpair.formats.export import export
from sheetpair.formats.readers import read_event_file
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


def reads_back(event, folder):
    """Asserts that each export has the same games and points, and passes Check."""

    def facts(each):
        (section,), names = each.sections, each.names
        games = (g for g in section.games if g.black)
        played = sorted((names[g.white], names[g.black], g.result) for g in games)
        return played, {names[who]: score for who, score in section.scores.items()}

    for form, name in (("trf", "a.trf"), ("trf16", "b.trf"), ("crosstable", "c.csv")):
        export(event, form, folder / name)
        read = read_event_file(folder / name)
        assert facts(read.event) == facts(event), form
        found = [*read.findings, *audit(read.event, totals=read.totals)]
        assert [message for message in found if message.is_problem] == []
