"""What a click sends to Excel and asks of it. Run it with `-s` to see the counts."""

from tests.support.cli import ok, show
from tests.support.doors import roster_of

PLAYERS, SECTIONS = 200, "ABCDEFGHIJ"


def play_two_rounds(closed):
    for _ in range(2):
        closed.do("pair")
        boards = [row["Board"] for row in show(closed.path, "pairings")]
        results = [f"{board},{('1-0', '0-1', 'draw')[int(board) % 3]}" for board in boards]
        ok("result", closed.path, "--from", "-", text="\n".join(["Board,Result", *results]))


def test_a_click_writes_only_the_blocks_that_differ(open_event, folder):
    roster = roster_of(PLAYERS, SECTIONS)
    door = open_event(folder / "event.xlsx", roster, "Rounds=5", prepare=play_two_rounds)
    door.excel.left_out.add("Format")

    def written_by(action, title):
        door.do(action)
        com = door.com
        print(f"| {title} | {len(com.calls)} | {com.cells_read:,} | {com.cells_written:,} |")
        assert len(com.calls) < 600
        return com.cells_written

    by_pairing = written_by("pair", "Pair round")
    first, second, *_ = door.games(3, "E")
    # A section's first result adds a line to its tables, which moves the sections below.
    door.enter("Rounds", {first["row"]: {"Result": "1-0"}})
    assert 0 < written_by("update", "Update after a section's first result") < by_pairing
    door.enter("Rounds", {second["row"]: {"Result": "1-0"}})
    assert 0 < written_by("update", "Update after its next") < by_pairing / 4
    assert written_by("update", "Update with nothing new") == 0
