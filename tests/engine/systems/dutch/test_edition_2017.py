"""The Dutch rules of 2017: which events they hold for, and the rounds that they give."""

import pytest

from sheetpair.actions.audit import audit, pairings_unchecked
from sheetpair.actions.pair import pair
from sheetpair.engine.systems.swiss.dutch.editions import edition_of
from sheetpair.formats.trf.read import read_trf
from tests.engine.systems.dutch.test_conformance import differences
from tests.support.events import make_event
from tests.support.outside import ROOT, shared

OWN_EVENTS = sorted((ROOT / "tests" / "fixtures" / "dutch_2017").glob("*.trf"))
"""Played by `tools.compare_dutch_2017` from the seed in each name; bbpPairings 5.0.1 agrees with
every round. Each has a collapsed last bracket of three scores or more."""


def differing_rounds(path, **settings):
    section = read_trf(path.read_bytes()).event.with_settings(settings).sections[0]
    return [n for n in range(1, section.last_round + 1) if differences(section, n)]


def by_edition(path, edition):
    return differing_rounds(path, **{"Dutch rules": edition})


@pytest.mark.parametrize("path", OWN_EVENTS, ids=lambda path: path.stem)
def test_events_that_the_two_editions_pair_differently(path):
    assert by_edition(path, "2017") == []
    event = read_trf(path.read_bytes()).event.with_settings({"Dutch rules": "2026"})
    assert any(message.is_problem for message in audit(event))


def test_every_round_of_the_reference_events():
    paths = sorted(shared("conformance/dutch-2017").glob("*.trf"))
    assert len(paths) == 40
    assert {path.name: differing_rounds(path) for path in paths} == {p.name: [] for p in paths}


@pytest.mark.parametrize(
    ("name", "differing"), [("swissmanager-spain-blitz", []), ("chessresults-british-2026", [2])]
)
def test_real_events(name, differing):
    assert by_edition(shared(f"real/trf/{name}.trf"), "2017") == differing


@pytest.mark.parametrize(
    ("settings", "edition", "said"),
    [
        (["Date=2026-02-01"], "2026", ""),
        (["Date=2026-01-31"], "2017", "Paired by the Dutch rules of 2017"),
        (["Date=2024-05-01", "Dutch rules=2026"], "2026", ""),
        (["Date=2026-05-01", "Dutch rules=2017"], "2017", ""),
        (["Date=2024-05-01", "Dutch rules=Earlier"], "2017", ""),
        (["Date=2017-06-30"], "", "Paired by the rules of 2017: the event is older"),
    ],
)
def test_the_date_chooses_the_edition_unless_it_is_set(settings, edition, said):
    outcome = pair(make_event(12, "System=FIDE Dutch", "Rounds=4", *settings))
    assert edition_of(outcome.event.sections[0]) == edition
    remarks = [m.text for m in outcome.messages if m.text.startswith("Paired by")]
    assert [text[: len(said)] for text in remarks] == [said] * bool(said)
    assert pairings_unchecked(audit(outcome.event)) == (not edition)
