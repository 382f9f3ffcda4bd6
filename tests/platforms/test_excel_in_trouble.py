"""Clicks while Excel is busy, or fails a call."""

import pytest
from pyopenvba.interpreter._values import error

from tests.support.doors import roster_of


@pytest.fixture
def door(open_event, wine, folder):
    return open_event(
        folder / "event.xlsx", roster_of(6), env={"SHEETPAIR_DATA": wine.path(folder)}
    )


def test_a_click_waits_wherever_excel_is_busy(door):
    """Excel rejects every call for a while, from the first call of each kind."""
    seen = set()

    def be_busy_once(call):
        if call not in seen:
            seen.add(call)
            door.com.be_busy(0.3)

    door.com.before_call = be_busy_once
    door.do("pair")
    assert len(door.games(1)) == 3
    assert {"Range.Value", "Range.Value=", "Format"} < seen


def test_a_long_wait_is_patient_and_does_not_flood_excel(door):
    def be_busy_once(call):
        if call == "Range.Value=" and not door.com.rejections:
            door.com.be_busy(4)

    door.com.before_call = be_busy_once
    door.do("pair")
    assert len(door.games(1)) == 3
    assert 2 < door.com.rejections < 100


@pytest.mark.parametrize(
    ("failing", "after"), [("Range.Value", 0), ("Range.Clear", 1)], ids=["reading", "writing"]
)
def test_a_failed_call_gives_a_sentence_and_a_log_entry(door, wine, folder, failing, after):
    def fail_once(call):
        if call == failing and door.com.calls.count(call) == after:
            door.com.before_call = lambda call: None
            raise error(1004, "Excel has run out of memory.")

    before = {sheet: door.text_of(sheet) for sheet in door.sheets()}
    door.com.before_call = fail_once
    said = door.refused("pair")
    assert "Every cell is as it was" in said
    assert "com_error" not in said
    assert {sheet: door.text_of(sheet) for sheet in door.sheets()} == before
    log = folder / "sheetpair.log"
    assert wine.path(log) in said
    assert "Excel has run out of memory." in log.read_text("utf-8")
    assert door.excel.model.evaluate("Application.ScreenUpdating") is True
