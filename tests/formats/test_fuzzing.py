"""Whatever is read, the answer is a result or a SheetPairError."""

import random
import re
from collections import Counter

from sheetpair.actions.pair import pair_action
from sheetpair.excel import session
from sheetpair.excel.closed import ClosedWorkbook
from sheetpair.formats.result_list import results_in_text
from sheetpair.formats.roster import read_pasted
from sheetpair.formats.tabular import decode
from sheetpair.model.messages import SheetPairError
from sheetpair.xlsx.archive import pack, zipped
from tests.support.cli import ok
from tests.support.workbooks import hand_made, part_of, parts_of

SEED, ROUNDS = 1, 300
ROSTERS = [
    'Name,Rating,FIDE,Byes,Born,Status,Fixed board\n"Lee, Ann",1500,1600,1-2,25/12/2010,WD,3\nB,3k',
    "First name;Last name;Rank;;Sex\nAnn;Lee;2d;GM;f\nBo;So;-3,5;;m",
    "1. Lee, Ann 1500\n2. So, Bo (900)\nCy,A,1500,x,Open,3",
]
RESULTS = "Section,Round,Board,Result,Winner\nOpen,1,1,1-0,Ann\nOpen,1,2,½-½,\n,,,bye,\nA,2,3,B+R,"
TEXT_PIECES = [
    *"\"',;|\t\r\n \0=-+/.:()½²٣१\ufeff\u2028😀",
    *("9" * 5000, "1e999", "9.9E+99", "nan", "sep=", "Name", "Board", "0000-00-00", "1/0", ""),
]
XML_PIECES = [
    *"<>/\"'&= \0",
    *("", "0", "-1", "99999999999", "A0", "ZZZZ1", "1e999", "NaN", "&#0;", "<!--", "<![CDATA[x]]>"),
    *("<row>", "</row>", "<c>", "</c>", "<f/>", "<v>", ' t="e"', ' t="s"', ' t="d"', ' t="b"'),
    *(' s="999"', "<sheetData/>", "<cols><col/></cols>", '<mergeCells><mergeCell ref=""/>'),
]


def mutated(lots, text, pieces):
    tokens = re.findall(r"\w+|\W", text)
    for _ in range(lots.randint(1, 3)):
        at = lots.randrange(len(tokens) + 1)
        tokens[at : at + lots.choice([0, 1, 1, 5])] = [lots.choice(lots.choice([pieces, tokens]))]
    return "".join(tokens)


def outcomes(read, samples):
    counts = Counter()
    for sample in samples:
        try:
            read(sample)
            counts["read"] += 1
        except SheetPairError as error:
            counts["refused"] += str(error).endswith((".", "?"))
    assert counts.total() == len(samples)
    assert min(counts["read"], counts["refused"]) > len(samples) // 20


def texts(seed, sources, number):
    lots = random.Random(seed)
    encodings = ["utf-8", "utf-8", "utf-16", "cp1252"]
    return [
        mutated(lots, lots.choice(sources), TEXT_PIECES).encode(lots.choice(encodings), "replace")
        for _ in range(number)
    ]


def test_rosters():
    outcomes(lambda data: read_pasted(decode(data)), texts(SEED, ROSTERS, 6 * ROUNDS))


def test_lists_of_results():
    def read(data):
        return results_in_text(decode(data), "input")

    outcomes(read, texts(SEED, [RESULTS], 6 * ROUNDS))


def test_workbooks(tmp_path):
    hand_made().save(path := tmp_path / "event.xlsx")
    ok("pair", path)
    ok("result", path, "--from", "-", text="Board,Result\n1,1\n2,0")
    parts, lots = parts_of(path), random.Random(SEED)
    packed = {name: pack(data) for name, data in parts.items()}
    sheets = ["Players", "Rounds", "Rounds", "Settings", "Standings", "Journal"]
    targets = [part_of(parts, sheet) for sheet in sheets] * 2
    targets += ["xl/workbook.xml", "xl/styles.xml", "xl/_rels/workbook.xml.rels"]

    def spoilt():
        if lots.random() < 0.1:
            data = bytearray(path.read_bytes())
            data[-lots.randrange(1, 2000)] = lots.randrange(256)
            return bytes(data)
        part = lots.choice(targets)
        return zipped(
            packed | {part: pack(mutated(lots, parts[part].decode(), XML_PIECES).encode())}
        )

    def pair(data):
        grid = ClosedWorkbook(data, "event.xlsx")
        session.perform(grid, pair_action(), force=True)
        grid.saved()

    outcomes(pair, [spoilt() for _ in range(ROUNDS)])
