"""Whole days on which players come, go and play out of order."""

import random
from dataclasses import replace
from itertools import count

import pytest

from sheetpair.actions.checks import check_event
from sheetpair.actions.pair import pair
from sheetpair.actions.unpair import unpair
from sheetpair.engine.standings.players import standings
from tests.support.events import make_event
from tests.support.schedules import assert_sound, changed, followed, joined, paired, played

DAYS = [
    ("System=Round robin",),
    ("System=Double round robin",),
    ("System=Quads",),
    ("System=Quads", "Group size=6", "Numbering=Lot"),
    ("System=Prearranged", "Game=Go", "Handicaps=Yes"),
    ("System=Prearranged", "Rounds=5", "Missed rounds=As requested byes"),
    ("System=Groups of eight",),
]


def something_happens(event, rng):
    who = rng.choice(event.players).id
    match rng.randrange(8):
        case 0 | 1:
            return joined(
                event, *[rng.randrange(100, 2600) for _ in range(rng.choice([1, 1, 2, 5]))]
            )
        case 2:
            return changed(event, who, status="Withdrawn")
        case 3:
            return event.with_players(p._replace(status="") for p in event.players)
    pending = event.sections[0].pending
    done = [g for g in pending if rng.random() < (0.9 if g.round == pending[0].round else 0.03)]
    return event.with_games([g._replace(result=rng.choice(["1-0", "0-1"])) for g in done], done)


def on_a_sheet(event):
    used = [game.row for game in event.games if game.row]
    assert len(used) == len(set(used))
    free = count(max(used, default=1) + 1)
    return replace(event, games=tuple(g._replace(row=g.row or next(free)) for g in event.games))


def play_a_day(settings, seed):
    rng = random.Random(seed)
    event = make_event(rng.randrange(5, 9 if "robin" in settings[0] else 22), *settings)
    event = paired(changed(event, rng.randrange(1, 6), status=rng.choice(["", "Absent", "House"])))
    for _ in range(6):
        event = on_a_sheet(followed(event, something_happens(event, rng)))
        results = {game for game in event.games if game.result in ("1-0", "0-1")}
        event = pair(event).event
        assert results <= set(event.games)
        assert not [message for message in check_event(event) if message.is_problem]
        forced = [game for game in event.games if "rematch" in game.note.lower()]
        assert_sound(event.with_games(removed=forced), meetings=1 + ("Double" in settings[0]))
        assert pair(event).event is event or not event.sections[0].pending or "Quads" in settings[0]
    for _ in range(4):
        event = pair(played(event)).event
    assert event.sections[0].is_over
    placed = {row.player.id for group in event.sections[0].divisions for row in standings(group)}
    staying = {p.id for p in event.players if not p.status}
    assert staying & {seat for game in event.games if game.black for seat in game.seats} <= placed


@pytest.mark.parametrize("settings", DAYS, ids=" ".join)
def test_no_result_is_lost_and_the_day_ends(settings):
    for seed in range(15):
        play_a_day(settings, seed)


@pytest.mark.parametrize("settings", DAYS, ids=" ".join)
def test_unpair_restores_the_start(settings):
    event = make_event(9, *settings, "Date=2026-12-05")
    back = unpair(paired(event)).event
    assert (back.games, back.players, back.typed_settings) == (
        (),
        event.players,
        event.typed_settings,
    )


@pytest.mark.parametrize("system", ["Round robin", "Quads", "Prearranged"])
def test_a_fixed_schedule_cannot_be_left_for_another_section(system):
    event = make_event(12, f"System={system}")
    event = paired(event.with_players(p._replace(section="AB"[p.id % 2]) for p in event.players))
    problems = check_event(changed(event, 1, section="A"))
    assert {message.place.column for message in problems if message.is_problem} >= {"Section"}
