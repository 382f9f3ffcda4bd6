"""Workbooks on OneDrive and SharePoint, whose path Excel gives as a URL. Nothing connects to it."""

import pytest

from tests.support.doors import roster_of

BOOK = "Spring & Öpen 李 (2)"
_BUSINESS = "OneDrive - Chess Club"
# Each has the URL of a folder, and where OneDrive would sync that folder to.
_PLACES = {
    "personal": ("https://d.docs.live.net/0123456789abcdef/Events", "OneDrive/Events"),
    "business": (
        "https://club-my.sharepoint.com/personal/jose_club_example/Documents/Events",
        f"{_BUSINESS}/Events",
    ),
    "sharepoint": (
        "https://club.sharepoint.com/sites/Juniors/Shared Documents/Events",
        "Chess Club/Juniors - Documents/Events",
    ),
}


def _play_a_round(door):
    door.do("pair")
    door.play()


def _export(open_event, path, url, env=None):
    door = open_event(path, roster_of(4), prepare=_play_a_round, env=env)
    door.excel.full_name = f"{url}/{path.name}"
    return door.do("export", answer="FIDE's TRF-2026", yes=True)


@pytest.mark.parametrize("place", _PLACES)
def test_a_round_is_paired_after_a_backup(open_event, wine, folder, place):
    door = open_event(folder / f"{BOOK}.xlsx", roster_of(4))
    door.excel.full_name = f"{_PLACES[place][0]}/{BOOK}.xlsx"
    door.do("pair")
    assert len(door.games(1)) == 2
    (backup,) = door.excel.copies
    assert backup.startswith(wine.path(wine.home))
    assert wine.host_path(backup).parent.is_dir()


@pytest.mark.parametrize("place", _PLACES)
def test_a_synced_workbook_has_its_files_beside_it(open_event, wine, folder, place):
    url, synced = _PLACES[place]
    (folder / synced).mkdir(parents=True)
    roots = {"OneDriveConsumer": folder / "OneDrive", "OneDriveCommercial": folder / _BUSINESS}
    env = {name: wine.path(root) for name, root in roots.items()}
    _export(open_event, folder / synced / f"{BOOK}.xlsx", url, env)
    assert "Player 003" in (folder / synced / f"{BOOK} trf.trf").read_text("utf-8")


@pytest.mark.parametrize("place", _PLACES)
def test_a_workbook_that_is_only_online_has_its_files_in_documents(open_event, wine, folder, place):
    written = wine.home / "Documents" / "SheetPair" / f"{BOOK} trf.trf"
    written.unlink(missing_ok=True)
    said = _export(open_event, folder / f"{BOOK}.xlsx", _PLACES[place][0])
    assert "Player 003" in written.read_text("utf-8")
    assert wine.path(written) in said
