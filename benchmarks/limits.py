"""Time and memory for files past the limits, or with a huge used range. Needs POSIX.

Run `python -m benchmarks.limits`. Each case is one whole command. Its time is given beside that of
an ordinary `pair`.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from itertools import repeat
from pathlib import Path

from sheetpair.excel.closed import ClosedWorkbook
from sheetpair.xlsx.reader import Spreadsheet

OWN = "Notes"
LAST_ROW = 1_048_576


def measure(*arguments: object) -> tuple[float, float, str]:
    """CPU seconds, peak megabytes and the first line told."""
    command = [sys.executable, "-m", "sheetpair", *map(str, arguments)]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    assert process.stderr is not None
    told = process.stderr.read().partition("\n")[0]
    usage = os.wait4(process.pid, 0)[2]
    per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / per_megabyte, told


def with_rows(event: Path, sheet: str, rows: Iterable[str]) -> Path:
    part = Spreadsheet(event.read_bytes(), "").sheet_parts[sheet]
    target = event.with_name("case.xlsx")
    with (
        zipfile.ZipFile(event) as old,
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            xml = old.read(name).replace(b"<sheetData/>", b"<sheetData></sheetData>")
            head, closing, tail = xml.partition(b"</sheetData>")
            with new.open(name, "w") as out:
                out.write(head)
                out.writelines(map(str.encode, rows if name == part else ()))
                out.write(closing + tail)
    return target


def rows_of(cells: str) -> Iterator[str]:
    """A million rows, a thousand at a time. `#` stands for the row's number."""
    row = f'<row r="#">{cells}</row>'
    for start in range(1000, 1_001_000, 1000):
        yield "".join(row.replace("#", str(number)) for number in range(start, start + 1000))


def cases(event: Path) -> Iterator[tuple[str, list[object]]]:
    formatted = "".join(f'<c r="{letter}#" s="1"/>' for letter in "ABCDEFGHIJ")
    far = [f'<row r="{LAST_ROW}"><c r="XFD{LAST_ROW}"><v>1</v></c></row>']
    yield "An ordinary pair", ["pair", shutil.copy(event, event.with_name("case.xlsx"))]
    for sheet in ("Players", "Standings", OWN):
        yield (
            f"A million empty rows, {sheet}",
            ["pair", with_rows(event, sheet, rows_of(formatted))],
        )
        yield f"One far-off value, {sheet}", ["pair", with_rows(event, sheet, far)]
    name = '<c r="C#" t="inlineStr"><is><t>P#</t></is></c>'
    yield "A million players, Players", ["pair", with_rows(event, "Players", rows_of(name))]
    yield "501 MB unpacked", ["pair", with_rows(event, OWN, repeat(" " * 2**20, 501))]
    roster = event.with_name("roster.csv")
    for title, lines in (
        ("A roster of 20,001", (f"P{n},1500\n" for n in range(20_001))),
        ("A roster of 201 sections", (f"P,,,,S{n}\n" for n in range(201))),
        ("A roster of a million lines", repeat("Ann Lee,1500,,,Open\n", 10**6)),
        ("A roster of 21 MB", repeat("x" * 2**20, 21)),
    ):
        # Line by line, since a child's peak memory counts from its parent's.
        with roster.open("w") as out:
            out.writelines(lines)
        yield title, ["add", event, roster]
    yield "101 rounds", ["set", event, "Rounds=101"]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SHEETPAIR_DATA"] = folder
        event, roster = Path(folder, "event.xlsx"), Path(folder, "roster.csv")
        roster.write_text("".join(f"Player {n},{1000 + n}\n" for n in range(40)))
        measure("new", event, "--players", roster, "--set", "Rounds=5")
        grid = ClosedWorkbook(event.read_bytes(), event.name)
        grid.add_sheet(OWN)
        event.write_bytes(grid.saved() or b"")
        ordinary = 0.0
        for title, arguments in cases(event):
            seconds, megabytes, told = measure(*arguments)
            ordinary = ordinary or seconds
            figures = f"{seconds:5.2f} s {seconds / ordinary:5.1f}x {megabytes:4.0f} MB"
            print(f"{title:33} {figures}  {told[:70]}")


if __name__ == "__main__":
    main()
