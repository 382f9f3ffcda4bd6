"""What SheetPair writes, it reads back."""

import random
from contextlib import suppress

import pytest

from sheetpair.actions.pair import pair
from sheetpair.files import create
from sheetpair.formats.export import export
from sheetpair.model.messages import SheetPairError
from sheetpair.model.records import Player
from sheetpair.opening import open_event
from tests.support.cli import ok, show
from tests.support.events import favourite, make_event, random_results, with_results

TREES = ["Ash", "Birch", "Cedar", "Date", "Elm", "Fir", "Gum", "Hazel", "Ivy"]
EVENTS = {
    "Swiss": (9, "Rounds=3"),
    "3, 1, 0": (7, "Rounds=3", "Win=3", "Draw=1"),
    "double round robin": (4, "System=Double round robin"),
    "two games": (6, "Rounds=2", "Games per match=2"),
    "knock-out": (7, "System=Knock-out"),
    "quads": (8, "System=Quads"),
}


def played(count, *settings, ratings=None, decide=None):
    players = [
        Player(n, f"{tree}, Zoë", rating=(ratings or "1{}00").format(n), national_id=f"1000000{n}")
        for n, tree in enumerate(TREES[:count], 1)
    ]
    event = make_event(players, "Event=Spring Open", "Date=2025-03-01", *settings)
    decide = decide or random_results(random.Random(1), 0.15)
    with suppress(SheetPairError):
        for _ in range(6):
            event = with_results(pair(event).event, decide)
    return event


def scores(event):
    """By surname, as US Chess keeps names in capitals and a TRF in plain letters."""
    return {p.name[:3].lower(): s.scores[p.id] for s in event.sections for p in s.entries}


def met(event):
    names = {player.id: player.name[:3].lower() for player in event.players}
    games = (game for game in event.games if game.black and "F" not in game.result)
    return sorted((game.round, *sorted(names[seat] for seat in game.seats)) for game in games)


@pytest.mark.parametrize("name", ["trf", "trf16", "crosstable", "uschess", "nwsrs"])
def test_exports(tmp_path, name):
    event, path = played(*EVENTS["Swiss"]), tmp_path / "out"
    export(event, name, path, force=True)
    opened = open_event(next(tmp_path.iterdir()))
    assert met(opened.event) == met(event)
    assert not opened.findings
    # The NWSRS sheet leaves byes and forfeits blank.
    assert name == "nwsrs" or scores(opened.event) == scores(event)


@pytest.mark.parametrize("name", EVENTS)
def test_printed_tables_and_web_pages(tmp_path, name):
    event = played(*EVENTS[name], decide=favourite if name == "knock-out" else None)
    export(event, "trf", trf := tmp_path / "event.trf", force=True)
    source = tmp_path / "event.xlsx" if name in ("quads", "two games") else trf
    if source != trf:
        create(source, event)
    ok("report", source, "-o", site := tmp_path / "site")
    paths = [site, site / "wall-chart.html", site / "grid.html"]
    for table, form in (
        ("crosstable", "text"),
        ("crosstable", "json"),
        ("grid", "csv"),
        ("grid", "text"),
    ):
        paths.append(tmp_path / f"{table}.{form}")
        paths[-1].write_text(ok("show", source, table, "--format", form).out, "utf-8")
    for path in paths:
        opened = open_event(path)
        assert scores(opened.event) == scores(event), path.name
        assert not opened.findings, path.name


def test_the_grid_of_a_swiss_keeps_its_byes_and_places_in_a_workbook(tmp_path):
    export(played(*EVENTS["Swiss"]), "trf", trf := tmp_path / "event.trf")
    (grid := tmp_path / "grid.txt").write_text(ok("show", trf, "grid").out, "utf-8")
    ok("convert", grid, book := tmp_path / "event.xlsx")
    before, after = (
        [(row["Rank"], row["Name"], row["Points"]) for row in show(path, "standings")]
        for path in (trf, book)
    )
    assert after == before


def test_the_crosstable_of_a_mcmahon_is_still_go(tmp_path):
    event = played(8, "Game=Go", "System=McMahon", "Rounds=3", ratings="{}k", decide=favourite)
    export(event, "crosstable", path := tmp_path / "event.csv")
    opened = open_event(path)
    assert opened.event.settings.is_go
    assert scores(opened.event) == scores(event)
    assert not [message for message in opened.checked() if message.is_problem]


def test_a_us_chess_report_needs_its_three_files(tmp_path):
    export(played(*EVENTS["Swiss"]), "uschess", folder := tmp_path / "report")
    assert open_event(folder / "THEXPORT.DBF").event.players[0].national_id.startswith("1000000")
    (folder / "TSEXPORT.DBF").unlink()
    with pytest.raises(SheetPairError, match=r"TSEXPORT\.DBF is missing"):
        open_event(folder / "TDEXPORT.DBF")
