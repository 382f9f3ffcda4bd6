from collections import Counter

from sheetpair import opening
from tests.support.matches import findings, statuses
from tests.support.outside import ROOT
from tests.support.tables import records


def test_the_example_is_a_finished_double_knock_out_of_thirteen():
    event = opening.open_event(ROOT / "workbooks" / "examples" / "double_knockout.xlsx").event
    assert findings(event) == []
    assert event.sections[0].is_over
    matches = records("schedule", event)
    losses = Counter(m["Opponent" if m["Winner"] == m["Player"] else "Player"] for m in matches)
    assert sorted(losses.values()) == [1] + [2] * 12
    assert (losses["Ines Okafor"], statuses(event)[1]) == (1, "Winner")
    assert (matches[-1]["Stage"], matches[-1]["Starts"]) == (
        "Grand Final reset",
        "2026-05-31 14:00",
    )
