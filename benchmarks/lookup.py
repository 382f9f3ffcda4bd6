"""What Look up ratings costs, beside a bare Python loop over the lines of the same list.

Run `python -m benchmarks.lookup [LINES]`. The lists are generated, with invented names of which
the common ones recur as real ones do. Times are the least CPU time of several runs.
"""

import io
import random
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, product
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from zipfile import ZIP_DEFLATED, ZipFile

from sheetpair import files
from sheetpair.actions.lookup import look_up
from sheetpair.engine.systems.registry import new_event
from sheetpair.formats.rating_lists.read import read_rating_list
from sheetpair.model.records import Player

PLAYERS, RUNS, FIRST_ID = 300, 3, 30_000_000
SYLLABLES = [a + b for a, b in product("bcdfghjklmnprstvwz", ("a", "e", "i", "o", "u", "an"))]
FIDE = (
    f"{'ID Number':15}{'Name':61}Fed Sex Tit  WTit OTit           FOA SRtng SGm SK RRtng RGm Rk "
    "BRtng BGm BK B-day Flag\n",
    "{id:<15}{name:61}NOR M" + " " * 32 + "{rating}  0   20 1800  0   20 1800  0   20 1990      \n",
)
XML = (
    "<playerslist>\n",
    "<player>\n<fideid>{id}</fideid>\n<name>{name}</name>\n<country>NOR</country>\n<sex>M</sex>\n"
    "<title></title>\n<w_title></w_title>\n<o_title></o_title>\n<rating>{rating}</rating>\n"
    "<games>0</games>\n<k>20</k>\n<birthday>1990</birthday>\n<flag></flag>\n</player>\n",
)
US_CHESS = (
    "id\tname\tstate\tcountry\texpires\tstatus\tfideid\tfidefed\trtglistdate\trtgreg\n",
    "{id}\t{name}\tWA\tUSA\t2027-01-31\tA\t\t\t2026-10-01\t{rating}" + "\t25\t1200" * 5 + "\t25\n",
)
TABLE = "ID,Name,Rating,State\n", '{id},"{name}",{rating},WA\n'
LISTS = {"fide.txt": FIDE, "fide.xml": XML, "rtglist.txt": US_CHESS, "table.csv": TABLE}


def names(count: int) -> Iterator[str]:
    rng = random.Random(1)

    def drawn(kinds: int) -> list[str]:
        words = ["".join(rng.choices(SYLLABLES, k=rng.randint(2, 4))).title() for _ in range(kinds)]
        weights = list(accumulate(1 / (rank + 20) for rank in range(kinds)))
        return rng.choices(words, cum_weights=weights, k=count)

    return map(", ".join, zip(drawn(200_000), drawn(20_000), strict=True))


def seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        re.purge()
        start = process_time()
        work()
        times.append(process_time() - start)
    return min(times)


def bare_loop(path: Path) -> None:
    with ZipFile(path).open("fide.txt") if path.suffix == ".zip" else path.open("rb") as stream:
        for _ in io.TextIOWrapper(stream, "utf-8"):
            pass


def peak_megabytes(event: Path, path: Path) -> int:
    """Of the whole command, in a process of its own."""
    code = (
        "import atexit, sys; from sheetpair.cli.main import main; "
        "atexit.register(lambda: print(open('/proc/self/status').read())); main(sys.argv[1:])"
    )
    command = [sys.executable, "-c", code, "lookup", str(event), str(path), "--dry-run"]
    status = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return int(status.partition("VmHWM:")[2].split()[0]) // 1024


def measure(path: Path, wanted: dict[int, str]) -> str:
    field = "fide_id" if path.name.startswith("fide") else "national_id"
    bare, figures = seconds(partial(bare_loop, path)), []
    for has_ids in (True, False):
        players = [
            Player(n, name)._replace(**{field: str(number) * has_ids})  # type: ignore[arg-type]
            for n, (number, name) in enumerate(wanted.items(), 1)
        ]
        event = new_event(tuple(players))
        search = partial(look_up, event, partial(read_rating_list, path))
        found = sum(bool(p.rating or p.fide_rating) for p in search().event.players)
        figures.append(f"{seconds(search) / bare:.1f} ({found} found)")
    files.create(workbook := path.with_name("event.xlsx"), event, force=True)
    memory = peak_megabytes(workbook, path)
    return f"| {path.name} | {bare:.2f} s | {' | '.join(figures)} | {memory} MB |"


def main(lines: int) -> None:
    everyone = dict(enumerate(names(lines), FIRST_ID))
    wanted = {number: everyone[number] for number in random.Random(2).sample([*everyone], PLAYERS)}
    print("| List | Bare loop | By ID | By name | Peak memory |")
    for name, (top, record) in LISTS.items():
        with TemporaryDirectory() as folder:
            with (path := Path(folder, name)).open("w", encoding="utf-8") as file:
                file.write(top)
                file.writelines(
                    record.format(id=number, name=who, rating=1400 + number % 999)
                    for number, who in everyone.items()
                )
            print(measure(path, wanted), flush=True)
            if name == "fide.txt":
                with ZipFile(
                    path.with_suffix(".zip"), "w", ZIP_DEFLATED, compresslevel=1
                ) as zipped:
                    zipped.write(path, name)
                print(measure(path.with_suffix(".zip"), wanted), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_500_000)
