import json
from pathlib import Path

import pytest

from sheetpair.model.messages import SheetPairError
from sheetpair.reports.output import RECORD, write_folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != RECORD}


def test_a_refresh_replaces_and_clears_only_its_own_files(tmp_path):
    (tmp_path / "logo.png").write_bytes(b"theirs")
    write_folder(tmp_path, {"a.html": b"1", "b.html": b"1", "c.html": b"1"}, "report", force=False)
    write_folder(tmp_path, {"s.csv": b"season"}, "season", force=False)
    (tmp_path / "c.html").write_bytes(b"edited")
    write_folder(tmp_path, {"a.html": b"2"}, "report", force=False)
    assert contents(tmp_path) == {
        "logo.png": b"theirs",
        "a.html": b"2",
        "c.html": b"edited",
        "s.csv": b"season",
    }


@pytest.mark.parametrize("written_before", [False, True])
def test_somebody_elses_or_an_edited_file_needs_force(tmp_path, written_before):
    if written_before:
        write_folder(tmp_path, {"index.html": b"ours"}, "report", force=False)
    (tmp_path / "index.html").write_bytes(b"theirs")
    pages = {"a.html": b"new", "index.html": b"new"}
    with pytest.raises(SheetPairError, match=r"index\.html.*--force"):
        write_folder(tmp_path, pages, "report", force=False)
    assert contents(tmp_path) == {"index.html": b"theirs"}
    write_folder(tmp_path, pages, "report", force=True)
    assert contents(tmp_path) == pages


def test_an_interrupted_run_can_be_repeated(tmp_path, monkeypatch):
    write_folder(tmp_path, {"a": b"1", "b": b"1"}, "report", force=False)
    replace = Path.replace

    def stop_at_b(draft, path):
        if path.name == "b":
            raise KeyboardInterrupt
        replace(draft, path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", stop_at_b)
        with pytest.raises(KeyboardInterrupt):
            write_folder(tmp_path, {"a": b"2", "b": b"2"}, "report", force=False)
    write_folder(tmp_path, {"a": b"3", "b": b"3"}, "report", force=False)
    assert contents(tmp_path) == {"a": b"3", "b": b"3"}


def test_the_record_speaks_only_for_its_own_folder(tmp_path):
    out = tmp_path / "out"
    write_folder(out, {"a": b"same"}, "report", force=False)
    (tmp_path / "outside").write_bytes(b"same")
    record = json.loads((out / RECORD).read_bytes())
    record["report"]["../outside"] = record["report"]["a"]
    (out / RECORD).write_text(json.dumps(record))
    write_folder(out, {"b": b""}, "report", force=False)
    assert (tmp_path / "outside").exists()


def test_a_file_in_place_of_the_folder_is_a_clear_error(tmp_path):
    (tmp_path / "out").write_bytes(b"")
    with pytest.raises(SheetPairError, match="cannot be written"):
        write_folder(tmp_path / "out", {"a": b""}, "report", force=False)
