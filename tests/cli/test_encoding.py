"""`--encoding` overrides the detected encoding on every command that reads text."""

import pytest

from tests.support.cli import ok, run, show

NAME = "Γιώργος Δήμου"
ROSTER = f"Name\n{NAME}\nAnn Lee\n"
CROSSTABLE = f"No,Name,R1,Total\n1,{NAME},W2,1\n2,Ann Lee,L1,0\n"


@pytest.fixture(autouse=True)
def greek_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "events").mkdir()
    (tmp_path / "roster.csv").write_bytes(ROSTER.encode("cp1253"))
    (tmp_path / "events/open.csv").write_bytes(CROSSTABLE.encode("cp1253"))


def test_a_roster_is_read_in_the_named_encoding():
    ok("new", "event.xlsx", "--players", "roster.csv", "--encoding", "cp1253")
    assert NAME in {row["Name"] for row in show("event.xlsx", "players")}


def test_an_event_is_read_in_the_named_encoding(tmp_path):
    assert NAME in run("show", "events/open.csv", "players", "--encoding", "cp1253").out
    ok("batch", "events", "-o", "out", "--encoding", "cp1253")
    assert NAME in (tmp_path / "out/players.csv").read_text("utf-8")


@pytest.mark.parametrize(
    "command",
    [
        "add event.xlsx roster.csv",
        "new event.xlsx --players roster.csv",
        "result event.xlsx --from roster.csv",
        "pair events/open.csv",
        "show events/open.csv players",
        "explain events/open.csv Ann",
        "check events/open.csv",
        "report events/open.csv",
        "convert events/open.csv out.trf",
    ],
)
def test_a_wrong_or_unknown_encoding_is_refused(command):
    wrong = run(*command.split(), "--encoding", "utf-8")
    assert (wrong.status, "line 2: This is not utf-8 text" in wrong.err) == (2, True)
    unknown = run(*command.split(), "--encoding", "greeek")
    assert (unknown.status, "There is no encoding 'greeek'" in unknown.err) == (2, True)
