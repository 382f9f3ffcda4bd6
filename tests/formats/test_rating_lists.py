"""Each federation's list, in its own layout and with invented members."""

import io
from zipfile import ZipFile

import pytest
import shapefile

from sheetpair import opening
from sheetpair.formats.roster import read_pasted
from sheetpair.model.limits import MAX_PLAYERS
from sheetpair.model.messages import SheetPairError
from tests.support.cli import ok

FIDE_STARTS = (1, 16, 77, 81, 85, 90, 95, 110, 114, 120, 124, 127, 133, 137, 140, 146, 150)
FIDE_HEADINGS = "ID Number|Name|Fed|Sex|Tit|WTit|OTit|FOA|SRtng|SGm|SK|RRtng|RGm|Rk|BRtng|BGm|BK"


def in_columns(starts, cells):
    line = ""
    for start, cell in zip(starts, cells, strict=False):
        line = line.ljust(start - 1) + cell
    return line + "\r\n"


def fide_text():
    rows = (
        f"{FIDE_HEADINGS}|B-day|Flag",
        "7654321|Other, Bo|SWE|M|||||1800|0|20|||||||1970",
        "12345678|Lee, Ann|NOR|F|WFM|WFM|||2105|0|20|2011|0|20|1999|0|20|1994|w",
    )
    return "".join(in_columns((*FIDE_STARTS, 153, 159), row.split("|")) for row in rows).encode()


def fide_xml():
    tags = {"fideid": 12345678, "name": "Lee, Ann", "country": "NOR", "sex": "F", "title": "WFM"}
    tags |= {"rating": 2105, "rapid_rating": 2011, "birthday": 1994}
    player = "".join(f"<{tag}>{value}</{tag}>\n" for tag, value in tags.items())
    return f"<playerslist>\n<player>\n{player}</player>\n</playerslist>\n".encode()


def us_chess_text():
    online = "|900|9" * 3
    rows = (
        "id|name|state|country|expires|status|fideid|fidefed|rtglistdate|rtgreg",
        f"12345678|LEE, ANN|WA|USA|2099-12-31|A|||2026-12-01|1611|40|1500|30|1400|20{online}",
    )
    return "\r\n".join([*rows, ""]).replace("|", "\t").encode()


def us_chess_dbase():
    packed = io.BytesIO()
    with shapefile.Writer(dbf=packed) as table:
        for name in ("MEM_ID", "MEM_NAME", "EXPIRED", "STATE", "R_LPB_RAT", "Q_LPB_RAT"):
            table.field(name, "C", 20)
        table.record("12345678", "LEE, ANN", "2099-12-31", "WA", "1611*", "1500/12")
    return packed.getvalue()


def egf():
    cells = ("12345678", "Lee Ann", "NO", "Oslo", "3k", "--", "1811", "12", "T260101A")
    line = in_columns((2, 12, 50, 54, 61, 66, 72, 79, 84), cells)
    return f"<html><pre>\n(Dec 20, 2026)\n{line}</pre></html>\n".encode()


def aga():
    return b"Lee, Ann\t12345678\tFull\t-3.71\t12/31/2099\tSEAG\tWA\t0.4\t1/5/2026\r\n"


FIDE = {"fide_id": "12345678", "fide_rating": 2105, "title": "WFM", "federation": "NOR"}
US_CHESS = {"national_id": "12345678", "rating": "1611", "state": "WA", "expires": "2099-12-31"}
LISTS = {
    "players_list.txt": (fide_text, "fide", FIDE | {"born": "1994"}),
    "players_list.xml": (fide_xml, "fide", FIDE | {"born": "1994"}),
    "rtglist.txt": (us_chess_text, "us-open", US_CHESS),
    "golden.dbf": (us_chess_dbase, "us-open", US_CHESS),
    "allworld_lp.html": (egf, "go", {"national_id": "12345678", "rating": "1811"}),
    "TDListA.txt": (aga, "go", US_CHESS | {"rating": "-3.71"}),
}


def looked_up(folder, name, number="", *options, zipped=False):
    content, kind, _ = LISTS[name]
    event, listed = folder / "event.xlsx", folder / ("list.zip" if zipped else name)
    if zipped:
        with ZipFile(listed, "w") as archive:
            archive.writestr(name, content())
    else:
        listed.write_bytes(content())
    roster = f"Name,{'FIDE' if kind == 'fide' else 'National'} ID\nAnn Lee,{number}\n"
    ok("new", event, "--kind", kind, "--players", "-", text=roster)
    ok("lookup", event, listed, *options)
    return opening.open_event(event).event.players[0]


@pytest.mark.parametrize("name", LISTS)
@pytest.mark.parametrize(("number", "zipped"), [("12345678", False), ("", True)])
def test_a_member_is_found_by_id_and_by_name(tmp_path, name, number, zipped):
    player, expected = looked_up(tmp_path, name, number, zipped=zipped), LISTS[name][2]
    assert {field: getattr(player, field) for field in expected} == expected


@pytest.mark.parametrize(
    ("name", "field", "rating"),
    [("players_list.txt", "fide_rating", 2011), ("rtglist.txt", "rating", "1500")],
)
def test_the_rapid_rating_is_taken_when_asked(tmp_path, name, field, rating):
    assert getattr(looked_up(tmp_path, name, "12345678", "--rating", "rapid"), field) == rating


@pytest.mark.parametrize(
    ("lines", "issuer", "facts"),
    [
        (fide_text, "FIDE", {"fide_id": "12345678", "fide_rating": 2105}),
        (egf, "EGF", {"federation": "NO"}),
        (aga, "AGA", {"rating": "3k"}),
    ],
)
def test_lines_copied_from_a_list_serve_as_entries(lines, issuer, facts):
    roster = read_pasted(lines().decode())
    assert f"Read as lines of the {issuer} rating list." in map(str, roster.messages)
    assert facts.items() <= roster.players[-1]._asdict().items()


def test_a_whole_list_is_not_taken_for_the_entries():
    with pytest.raises(SheetPairError, match="This is the whole AGA list"):
        read_pasted(aga().decode() * (MAX_PLAYERS + 1))
