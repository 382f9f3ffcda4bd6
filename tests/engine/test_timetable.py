from dataclasses import replace

import pytest

from sheetpair.engine.timetable import check_schedule, when
from sheetpair.model.records import SCHEDULE, ListRow, Player
from tests.support.events import make_event


def scheduled(*rows):
    event = make_event([Player(1, "A", section="Open"), Player(2, "B", section="Minor")])
    return replace(event, lists=tuple(ListRow(SCHEDULE, row, n) for n, row in enumerate(rows, 2)))


@pytest.mark.parametrize(
    ("day", "hour", "shown"),
    [
        ("2026-05-31", "14:30:00", "2026-05-31 14:30"),
        ("31 May 2026", "2.30 p.m.", "2026-05-31 14:30"),
        ("2026-05-31T09:15:00", "", "2026-05-31 09:15"),
        ("2026-05-31 00:00:00", "", "2026-05-31"),
        ("", "12am", "00:00"),
        ("", "930", "09:30"),
        ("", "14h", "14:00"),
    ],
)
def test_dates_and_times_are_read_as_people_type_them(day, hour, shown):
    event = scheduled({"Round": "2", "Date": day, "Time": hour})
    assert [when(event.sections[0], number) for number in (1, 2)] == ["", shown]
    assert check_schedule(event) == []


def test_a_sections_own_row_overrides_only_what_it_gives():
    event = scheduled(
        {"Round": "1", "Time": "11:00", "Section": "minor"},
        {"Round": "1", "Date": "2026-05-31", "Time": "10:00"},
    )
    assert [when(s, 1) for s in event.sections] == ["2026-05-31 10:00", "2026-05-31 11:00"]


def test_each_doubtful_cell_gets_a_warning():
    event = scheduled(
        {"Round": "1", "Date": "3/4/2026", "Time": "25:00"},
        {"Round": "1"},
        {"Round": "one", "Section": "Opne"},
        {"Time": "10:00"},
    )
    assert [message.place[1:] for message in check_schedule(event)] == [
        (2, "Date"), (2, "Time"), (3, "Round"), (4, "Round"), (4, "Section"), (5, "Round"),
    ]  # fmt: skip
    assert not any(message.is_problem for message in check_schedule(event))
    assert when(event.sections[0], 1) == ""


def test_a_time_after_the_date_that_cannot_be_read_gets_a_warning():
    event = scheduled({"Round": "1", "Date": "2026-05-31 10:00-14:00"})
    assert [message.place[1:] for message in check_schedule(event)] == [(2, "Date")]
    assert when(event.sections[0], 1) == "2026-05-31"
