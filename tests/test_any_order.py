"""Every system under actions and a person's edits, in any order.

Each action is done, or refused with the file untouched. After every step the points are those of
an independent recount, or a message says why they are not shown.
"""

import shutil
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import sheetpair
from sheetpair import files, opening
from sheetpair.actions.action import Outcome
from sheetpair.engine.systems.registry import TEAM_SYSTEMS
from sheetpair.model.settings.systems import System
from sheetpair.tables.catalogue import TABLES, build
from tests.support.cli import run
from tests.support.person import BYE_POINTS, Person, bare_name
from tests.support.seeded import seeded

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
BY_HAND = ["retitle", "rename_tab", "paste", "type_on_pairings", "type_on_standings"]
ACTIONS = [
    *["pair", "finish_round"] * 5,
    *BY_HAND,
    "type_on_pairings",
    *["edit", "merge"] * 2,
    *["one_result", "add", "swap", "unpair", "explain", "patch", "undo", "check"],
]
# Each step is an action, and the number from which it picks its players, games and results.
STEPS = st.lists(
    st.tuples(st.sampled_from(ACTIONS), st.integers(0, 9999)), min_size=12, max_size=16
)
EVERY_EDIT = [
    *[("pair", 0), ("type_on_pairings", 0), ("retitle", 3), ("finish_round", 0), ("paste", 1)],
    *[("rename_tab", 0), ("pair", 0), ("type_on_standings", 0), ("finish_round", 0)],
]
LAST_STEP = ("merge", 22)  # The copy corrects a rating.
DAYS = 3


class Desk:
    """The actions on one workbook. Each takes a number that decides its details."""

    def __init__(self, path):
        self.path, self.book = path, sheetpair.open(path)
        self.events = {}

    def now(self):
        if (data := self.path.read_bytes()) not in self.events:
            self.events[data] = opening.open_event(self.path, strict=False).event
        return self.events[data]

    def player(self, n):
        players = self.now().players
        return players[n % len(players)]

    def enter(self, games, n):
        lines = [
            f"{g.section},{g.round},{g.board},{RESULTS[(n + 7 * i) % len(RESULTS)]},White"
            for i, g in enumerate(games)
        ]
        header = "Section,Round,Board,Result," + ("Remark" if n % 5 == 4 else "Winner")
        (path := self.path.with_suffix(".csv")).write_text("\n".join([header, *lines]))
        self.book.results(path)

    def finish_round(self, n):
        now = self.now()
        playing = {(section.name, section.current_round) for section in now.sections}
        games = [g for g in now.games if g.board and g.pending]
        self.enter([g for g in games if n % 4 == 3 or (g.section, g.round) in playing], n)

    def one_result(self, n):
        games = [game for game in self.now().games if game.board]
        self.enter(games and [games[n % len(games)]], n)

    def edit(self, n):
        who, cells = self.player(n // len(EDITS)).id, EDITS[n % len(EDITS)]

        def change(event):
            return Outcome(event.with_players([event.by_id[who]._replace(**cells)]))

        files.edit(self.path, "update", change)

    def add(self, n):
        like, name = self.player(n), f"Late {self.now().next_id}"
        self.book.add([{"Name": name, "Section": like.section, "Team": like.team}])

    def swap(self, n):
        self.book.swap(self.player(n).id, self.player(n // 20 + 1).id)

    def unpair(self, n):
        self.book.unpair(force=bool(n % 2))

    def explain(self, n):
        self.book.explain(self.player(n).id)

    def pair(self, _n):
        self.book.pair()

    def record_games(self, n):
        """A ladder's night: the players choose their own games."""
        section = self.now().section(self.player(n).section)
        ids = [player.id for player in section.entries if not player.status]
        for white, black in zip(ids[:6:2], ids[1:6:2], strict=False):
            self.book.game(white, black, round=section.last_round + 1)

    def patch(self, _n):
        self.book.patch()

    def undo(self, _n):
        self.book.undo()

    def check(self, _n):
        self.book.check()

    def merge(self, n):
        """The copy that was mailed earlier comes back with a change, and a new one goes out."""
        copy = self.path.with_name("mailed.xlsx")
        attempt(Desk(copy), ("add", "finish_round", "edit", "pair")[n % 4], n // 4)
        mailed = copy.read_bytes()
        try:
            self.book.merge(copy, prefer=("ours", "theirs", None)[n % 3])
        finally:
            assert copy.read_bytes() == mailed
            shutil.copy(self.path, copy)


def attempt(desk, action, n):
    """Whether the action changed the workbook. A refusal must leave it as it was."""
    before = desk.path.read_bytes()
    try:
        getattr(desk, action)(n)
    except sheetpair.SheetPairError:
        assert desk.path.read_bytes() == before
    return desk.path.read_bytes() != before


def recounted(person):
    """How many totals are shown. Each must be right, and a message must explain a refusal."""
    shown, right = run("show", person.path, "standings", "--format", "csv"), person.recount()
    assert not shown.status or "Problem: " in shown.err
    if person.on_pairings and "Pairings!" in shown.err:
        return 0
    rows = [row for row in shown.rows if row.get("Points")]
    for row in rows:
        assert float(row["Points"]) in right[int(row["ID"]), bare_name(row["Name"])], shown
    return len(rows)


def by_hand(desk, person, edit, n):
    """The edit, then Update. If that is refused, Undo for a paste, or else Excel's own Undo."""
    before, titles, points = desk.path.read_bytes(), dict(person.titles), person.recount()
    getattr(person, edit)(n)
    recounted(person)
    expected = person.recount()
    assert edit == "type_on_pairings" or expected == points
    done = run("update", desk.path)
    if done.status and edit == "paste":
        run("undo", desk.path)
        recounted(person)
        done = run("update", desk.path)  # A newcomer may still need a Section.
    person.on_pairings = {}
    if done.status:
        assert "Problem: " in done.err
        desk.path.write_bytes(before)
        person.titles = titles
        return False
    now = person.recount()
    assert all(now[player] == expected[player] for player in list(expected)), done.err
    return True


def assert_sound(event):
    seats = [(game.round, seat) for game in event.games if game.counts for seat in game.seats]
    assert len(seats) == len(set(seats))
    for name in TABLES:
        assert all(
            len(row) == len(table.columns) for table in build(name, event) for row in table.rows
        )


@pytest.mark.parametrize(
    ("system", "boards"),
    [*((system.value, 0) for system in System), *((system.value, 2) for system in TEAM_SYSTEMS)],
)
def test_a_day_of_actions_in_any_order(tmp_path, system, boards):
    done, compared = Counter(), []

    @seeded(f"{system} {boards}", DAYS)
    @example(size=8, sections="A", game="Chess", steps=EVERY_EDIT)
    @given(
        size=st.sampled_from([8, *range(3, 21)]),
        sections=st.sampled_from(["A", "AB"]),
        game=st.sampled_from(["Chess", "Chess", "Go"]),
        steps=STEPS,
    )
    def run_a_day(size, sections, game, steps):
        path = Path(tempfile.mkdtemp(dir=tmp_path)) / "event.xlsx"
        players = [
            {
                "Name": f"P{n}",
                "Rating": 1000 + 37 * n,
                "Section": sections[n // 2 % len(sections)],
                "Team": f"T{n // 2 if boards else n % 4}",
            }
            for n in range(size)
        ]
        chosen = {"System": system, "Seed": "s", "Game": game, "Team boards": boards or None}
        # Results that are struck out stay on Rounds, which the recount cannot tell.
        chosen["Early withdrawal"] = "Forfeits"
        bye_points = BYE_POINTS
        if system == System.MCMAHON.value:
            # A round missed adds to the MMS alone.
            chosen["Game"], bye_points = "Go", BYE_POINTS | {"half bye": 0}
        sheetpair.new(path, players, chosen)
        shutil.copy(path, path.with_name("mailed.xlsx"))
        desk, person = Desk(path), Person(path, bye_points)
        for action, n in [*steps, LAST_STEP]:
            is_edit = action in BY_HAND
            step = "record_games" if (system, action) == (System.LADDER.value, "pair") else action
            changed = by_hand(desk, person, action, n) if is_edit else attempt(desk, step, n)
            done[action] += changed
            if changed:  # Otherwise the file is, byte for byte, the one that was last recounted.
                compared.append(recounted(person))
        assert_sound(opening.open_event(path).event)

    run_a_day()
    # Refusals alone would pass everything above.
    assert all(done[action] for action in ("pair", "finish_round", "merge")), done
    assert all(done[edit] for edit in ("retitle", "rename_tab")), done
    assert done.total() >= 10, done
    assert sum(compared) >= 50
