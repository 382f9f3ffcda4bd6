"""Damaged event files give a clear error or a sound event, never a traceback."""

import random
from collections import Counter

import pytest

from sheetpair.actions.audit import audit
from sheetpair.engine.standings.players import standings
from sheetpair.formats.export import export
from sheetpair.formats.readers import read_event_file
from sheetpair.model.limits import MAX_PAGE_TAGS
from sheetpair.model.messages import SheetPairError
from sheetpair.model.settings import find_setting, stored_text
from tests.formats.trf.test_teams import SIX, teams
from tests.support import crosstables, event_files
from tests.support.trf_text import FOUR, trf

RUNS = 120
RECORDS = [
    "012 Open",
    "042 2026/05/30",
    "092 Swiss",
    f"{'132':91}26/05/30  26/05/31",
    "142 5",
    "162  W 1.0    D 0.5",
    "172 NOR NIDOF",
    "NOR    2",
    "202 BH/C1,SB",
    "240 H 003    1",
    "XXA    1  1.0  0.5",
    "260   1   2    1    4",
    "XXC rank",
]
TEAM_RECORDS = [
    *teams("Ash", "Birch", "Cedar"),
    "300   1   1   2    2    1",
    "320  1.0  1.0 003",
    "330 +-   1   3   2",
    "352 WB",
    "362 TW 2     TD 1",
]
SAMPLES = {
    "trf": trf(*FOUR, records=RECORDS),
    "accelerated": trf(*FOUR, records=["250       1.0   1   2    1    2", "XXS W=3", "XXZ 4"]),
    "teams": trf(*SIX, records=TEAM_RECORDS),
    "chess-results": crosstables.CHESS_RESULTS,
    "by place": crosstables.BY_PLACE,
    "US Chess": crosstables.US_CHESS,
    "wall chart": crosstables.WALL_CHART,
    "aligned": crosstables.SWISS_PERFECT,
    "grid": crosstables.GRID,
    "teams by round": event_files.TEAMS,
    "team grid": event_files.TEAM_GRID,
    "starting list": event_files.start_list_page(),
    **event_files.EVENT_FILES,
}
PIECES = [*'0123459 wb+-=½UHZ*:;,|\t\n".x²٣ß\x00', "0000", "99999", "001", "  ", "-1", ""]


def damaged(text, rng):
    for _ in range(rng.choice((1, 1, 2, 4))):
        lines = text.split("\n")
        at = rng.choice([i for i, char in enumerate(text) if char not in " -"] or [0])
        piece, line = rng.choice(PIECES), rng.randrange(len(lines))
        text = rng.choice(
            [
                *[text[:at] + piece + text[at + len(piece) :]] * 5,
                text[:at] + piece + text[at:],
                text[:at] + text[at + rng.randint(1, 12) :],
                text[:at],
                "\n".join(lines[:line] + lines[line + 1 :]),
                "\n".join([*lines, lines[line]]),
            ]
        )
    return text


def check_whole(imported, folder):
    event = imported.event
    assert len(event.by_id) == len(event.players)
    assert all(seat in event.by_id for game in event.games for seat in game.seats)
    assert all(game.board for game in event.games if game.black)
    seats = Counter((game.round, seat) for game in event.games if game.round for seat in game.seats)
    assert max(seats.values(), default=1) == 1
    for (_, name), text in event.typed_settings.items():
        stored_text(find_setting(name), text)
    audit(event, None, imported.totals)
    assert all(standings(section) for section in event.sections)
    export(event, "trf", folder / "out.trf", force=True)


@pytest.mark.parametrize("name", SAMPLES)
def test_damage_gives_an_error_or_a_sound_event(tmp_path, name):
    rng, path, opened = random.Random(name), tmp_path / "event.txt", 0
    for _ in range(RUNS):
        path.write_text(damaged(SAMPLES[name], rng), "utf-8")
        try:
            imported = read_event_file(path)
        except SheetPairError as error:
            assert str(error).endswith(".")  # noqa: PT017
        else:
            check_whole(imported, tmp_path)
            opened += 1
    assert RUNS // 5 < opened < RUNS


def test_damage_to_a_us_chess_report_gives_an_error_or_a_sound_event(tmp_path):
    event = read_event_file(event_files.saved(tmp_path, {"event.txt": crosstables.US_CHESS})).event
    export(event, "uschess", report := tmp_path / "report", force=True)
    rng, paths, opened = random.Random(0), sorted(report.iterdir()), 0
    for _ in range(RUNS):
        whole = (path := rng.choice(paths)).read_bytes()
        at = rng.randrange(len(whole))
        rest = rng.choice([b"", *[rng.randbytes(1) + whole[at + 1 :]] * 3])
        path.write_bytes(whole[:at] + rest)
        try:
            imported = read_event_file(paths[0])
        except SheetPairError as error:
            assert str(error).endswith(".")  # noqa: PT017
        else:
            check_whole(imported, tmp_path)
            opened += 1
        path.write_bytes(whole)
    assert RUNS // 5 < opened < RUNS


def test_a_page_of_too_many_tags_is_refused(tmp_path):
    (path := tmp_path / "huge.html").write_text("<b>" * (MAX_PAGE_TAGS + 1))
    with pytest.raises(SheetPairError, match=f"limit of {MAX_PAGE_TAGS:,} tags"):
        read_event_file(path)


@pytest.mark.parametrize("line", ["001    1\n", "x\r"])
def test_a_flood_of_lines_is_refused(tmp_path, line):
    (path := tmp_path / "huge.txt").write_bytes(line.encode() * 100_001)
    with pytest.raises(SheetPairError, match="limit of 100,000 lines"):
        read_event_file(path)


def test_more_players_than_the_limit_are_refused(tmp_path):
    lines = ["No;Name;Rd 1", *(f"{n};P;-0" for n in range(1, 20_002))]
    (path := tmp_path / "huge.csv").write_text("\n".join(lines))
    with pytest.raises(SheetPairError, match="limit of 20,000 players"):
        read_event_file(path)
