"""Every system under actions in any order: each is done, or refused with the file untouched."""

import random

import pytest

import sheetpair
from sheetpair import files
from sheetpair.actions.outcome import Outcome
from sheetpair.model.settings.systems import System
from sheetpair.tables.catalogue import TABLES, build

RESULTS = ["1-0"] * 6 + ["0-1"] * 6 + ["draw", "draw", "+/-", "-/+", "-/-", "adj"]
EDITS = [
    {"status": "Withdrawn"},
    {"status": "Absent"},
    {"status": "House"},
    {"status": ""},
    {"byes": "2, 3"},
    {"rating": "1999"},
    {"rating": "B"},
    {"rating": ""},
    {"name": "Twin"},
    {"section": "A"},
    {"fixed_board": 3},
]


def some_action(rng, event):
    now = files.open_event(event.path, strict=False).event
    player, other = (rng.choice(now.players) for _ in range(2))
    games = [game for game in now.games if game.board]

    def enter(chosen):
        lines = (f"{g.section},{g.round},{g.board},{rng.choice(RESULTS)},White" for g in chosen)
        header = "Section,Round,Board,Result," + rng.choice(["Winner", "Remark"])
        (path := event.path.with_suffix(".csv")).write_text("\n".join([header, *lines]))
        return event.results(path)

    def edit(found):
        return Outcome(found.with_players([found.by_id[player.id]._replace(**rng.choice(EDITS))]))

    return rng.choice(
        [
            *[event.pair] * 5,
            *[lambda: enter(game for game in games if game.pending)] * 5,
            lambda: enter(rng.sample(games, min(len(games), 1))),
            *[lambda: files.edit(event.path, "update", edit)] * 2,
            lambda: event.add([{"Name": f"Late {now.next_id}", "Section": player.section}]),
            lambda: event.swap(player.id, other.id),
            lambda: event.unpair(force=rng.random() < 0.5),
            lambda: event.explain(player.id),
            event.patch,
            event.undo,
            event.check,
        ]
    )


def run_a_day(path, system, seed, steps):
    rng = random.Random(f"{system} {seed}")
    sections = rng.choice(["A", "AB"])
    players = [
        {
            "Name": f"P{n}",
            "Rating": 1000 + 37 * n,
            "Section": rng.choice(sections),
            "Team": f"T{n % 4}",
        }
        for n in range(rng.randint(3, 20))
    ]
    settings = {"System": system, "Seed": f"s{seed}", "Game": rng.choice(["Chess", "Chess", "Go"])}
    event = sheetpair.new(path, players, settings)
    for _ in range(steps):
        before = path.read_bytes()
        try:
            some_action(rng, event)()
        except sheetpair.SheetPairError:
            assert path.read_bytes() == before
    final = files.open_event(path).event
    seats = [(game.round, seat) for game in final.games if game.counts for seat in game.seats]
    assert len(seats) == len(set(seats))
    for name in TABLES:
        assert all(
            len(row) == len(table.columns) for table in build(name, final) for row in table.rows
        )


@pytest.mark.parametrize("system", [system.value for system in System])
def test_a_day_of_random_actions(tmp_path, system):
    run_a_day(tmp_path / "event.xlsx", system, seed=0, steps=25)
