"""Whatever goes wrong, the file is the old one or the new one, and no update is lost."""

import errno
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from sheetpair import storage
from sheetpair.model.messages import SheetPairError
from tests.support.cli import ok, run, show
from tests.support.outside import ROOT
from tests.support.workbooks import hand_made, well_formed

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
NOBODY = 65534


@pytest.fixture
def event(tmp_path):
    path = tmp_path / "event.xlsx"
    hand_made().save(path)
    ok("pair", path)
    return path


def in_child(work):
    """The exit status of `work` in a process of its own, or minus the signal that ended it."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    status = 99
    try:
        status = work()
    finally:
        os._exit(status)


def script(text, *args):
    return [sys.executable, "-c", text, *map(str, args)]


# A small process of its own, as forking is slow once pandas and the rest are loaded.
KILLER = """
import sys
from tests.xlsx.test_disk import kill_at_every_step
kill_at_every_step(sys.argv[1])
"""


def kill_at_every_step(name):
    """Prints what is in the file after a kill at each instruction of the saving."""
    path = Path(name)
    old = path.read_bytes()
    ok("result", path, 1, "1-0")
    new, replace_whole = path.read_bytes(), storage.replace_whole

    def save(last_step):
        steps = count()

        def trace(frame, event, _):
            frame.f_trace_opcodes = frame.f_code.co_filename == storage.__file__
            if event == "opcode" and next(steps) == last_step:
                os.kill(os.getpid(), signal.SIGKILL)
            return trace

        sys.settrace(trace)
        with storage.one_at_a_time(name, wait_seconds=0):
            storage.keep_backup(name, old)
            replace_whole(path, new, unless_changed_from=old)
        return 0

    for step in count():
        path.write_bytes(old)
        status = in_child(lambda step=step: save(step))
        backups = {p.read_bytes() for p in storage.backup_path(name).parent.glob("2*")}
        assert backups <= {old}
        print(status, {old: "old", new: "new"}.get(path.read_bytes(), "torn"))
        if status >= 0:
            break


@needs_fork
def test_a_kill_at_any_instruction_leaves_the_old_file_or_the_new(event, monkeypatch, tmp_path):
    monkeypatch.setenv("SHEETPAIR_DATA", str(tmp_path / "data"))
    done = subprocess.run(script(KILLER, event), cwd=ROOT, capture_output=True, text=True)
    *killed, finished = done.stdout.splitlines()
    assert (done.stderr, finished) == ("", "0 new")
    assert set(killed) == {"-9 old", "-9 new"}
    assert len(killed) > 300
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "event.xlsx"]


@needs_fork
@pytest.mark.parametrize("eighths", range(0, 8, 2))
@pytest.mark.parametrize("is_killed", [False, True])
def test_a_disk_that_fills_up_halfway_changes_nothing(event, eighths, is_killed):
    import resource

    before = event.read_bytes()

    def enter_a_result():
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if is_killed else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) * eighths // 8,) * 2)
        done = run("result", event, 1, "1-0")
        return done.status if "Nothing was changed" in done.err else 98

    assert in_child(enter_a_result) == (-signal.SIGXFSZ if is_killed else 1)
    assert event.read_bytes() == before
    ok("result", event, 1, "1-0")
    assert list(event.parent.iterdir()) == [event]


def test_a_disk_that_reports_itself_full_only_on_flushing(event, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = event.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left on device. Nothing was changed" in run("result", event, 1, "1").err
    assert (event.read_bytes(), list(event.parent.iterdir())) == (before, [event])


@needs_fork
@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o666), (0o777, 0o444)])
def test_a_read_only_folder_or_file(folder_mode, file_mode):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "event.xlsx")).write_bytes(b"old")
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)

        def replace():
            # Permissions do not bind root.
            if os.getuid() == 0:
                os.setuid(NOBODY)
            with pytest.raises(SheetPairError, match=r"(denied|read-only)\. Nothing was changed"):
                storage.replace_whole(path, b"new", unless_changed_from=b"old")
            return 0

        assert in_child(replace) == 0
        assert (path.read_bytes(), list(path.parent.iterdir())) == (b"old", [path])


def test_commands_at_once_lose_no_update(event):
    adding = "from tests.support.cli import ok; import sys\nfor n in 'abc': "
    adding += "ok('add', sys.argv[1], '-', text=sys.argv[2] + n)"
    commands = [subprocess.Popen(script(adding, event, name), cwd=ROOT) for name in "XYZ"]
    assert [command.wait() for command in commands] == [0, 0, 0]
    assert len({row["Name"] for row in show(event, "players")}) == 4 + 9
    well_formed(event)


def test_without_a_common_lock_two_savers_never_both_succeed(tmp_path):
    """As on two computers: the second saves whole at each line of the first."""
    path = tmp_path / "event.xlsx"

    def save(data):
        with suppress(SheetPairError):
            storage.replace_whole(path, data, unless_changed_from=b"old")
            saved.append(data)

    def trace(frame, event, _):
        if frame.f_code.co_filename == storage.__file__ and next(lines) == meeting:
            save(b"second")
        return trace

    winners = set()
    for meeting in range(60):  # noqa: B007
        path.write_bytes(b"old")
        saved, lines, tracer = [], count(), sys.gettrace()
        sys.settrace(trace)
        try:
            save(b"first")
        finally:
            sys.settrace(tracer)
        assert saved == [path.read_bytes()]
        winners.update(saved)
    assert winners == {b"first", b"second"}


def test_a_busy_lock_is_waited_for_only_so_long():
    with storage.one_at_a_time("busy"), pytest.raises(SheetPairError, match="still working"):
        storage.one_at_a_time("busy", wait_seconds=0.05).__enter__()


def test_a_lock_that_cannot_be_made_is_not_called_busy(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "file"))
    with pytest.raises(SheetPairError, match="could not be written") as caught:
        storage.one_at_a_time("any").__enter__()
    assert not isinstance(caught.value, storage.BusyError)


@needs_fork
def test_users_who_share_the_temporary_folder_share_the_lock(monkeypatch):
    if os.getuid():
        pytest.skip("only root can act as two users")

    def lock_as(user):
        os.setuid(user)
        with suppress(storage.BusyError), storage.one_at_a_time("any", wait_seconds=0):
            return 0
        return 1

    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o1777)
        monkeypatch.setattr(tempfile, "tempdir", folder)
        assert [in_child(lambda: lock_as(NOBODY)), in_child(lambda: lock_as(NOBODY - 1))] == [0, 0]
        with storage.one_at_a_time("any"):
            assert in_child(lambda: lock_as(NOBODY - 1)) == 1


@pytest.mark.parametrize("mark", ["~$event.xlsx", ".~lock.event.xlsx#"])
def test_an_open_workbook_is_refused_unless_forced(event, mark):
    event.with_name(mark).touch()
    before = event.read_bytes()
    done = run("result", event, 1, "1-0")
    assert (done.status, "is open in Excel" in done.err, event.read_bytes()) == (1, True, before)
    ok("result", event, 1, "1-0", "--force")
    assert show(event, "pairings")[0]["Result"] == "1-0"
    afresh = run("new", event, "--force")
    assert (afresh.status, "--force" in afresh.err) == (1, False)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links and modes")
def test_a_link_and_the_files_permissions_survive(event):
    event.chmod(0o640)
    (link := event.with_name("link.xlsx")).symlink_to(event)
    ok("result", link, 1, "1-0")
    assert (link.is_symlink(), event.stat().st_mode & 0o777) == (True, 0o640)


def test_the_last_ten_versions_are_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("SHEETPAIR_DATA", str(tmp_path))
    for version in range(12):
        storage.keep_backup("event.xlsx", bytes([version]))
    assert [path.read_bytes()[0] for path in sorted(tmp_path.rglob("*.xlsx"))] == [*range(2, 12)]


def test_a_write_is_backed_up_but_does_not_depend_on_it(event, monkeypatch):
    before = event.read_bytes()
    ok("result", event, 1, "1-0")
    assert max(storage.backup_path(str(event.resolve())).parent.iterdir()).read_bytes() == before
    monkeypatch.setenv("SHEETPAIR_DATA", str(event))
    ok("result", event, 2, "1-0")
