"""The AGA's and the EGF's files, read back by their published grammars."""

import random
import re

import pytest

from sheetpair.formats.egf import time_and_class
from sheetpair.formats.export import export
from sheetpair.model.messages import SheetPairError
from sheetpair.model.records import Game, Player
from tests.support.events import make_event, with_results
from tests.support.schedules import changed, contests, paired

SETTINGS = (
    "Game=Go", "System=Prearranged", "Handicaps=Yes", "Event=Winter Day", "Date=2026-12-05",
    "City=Lyon", "Federation=FRA", "Time control=30+3x20",
)  # fmt: skip
PEOPLE = [
    ("Ana Alder", "3d"), ("Birch, Ben", "1d"), ("Zoë van der Straße", "1k"), ("李昌", "-3.4"),
    ("Eve; [Elm] |x", "6k"), ("Flo", "6k"), ("Gus " + "Long" * 20, "42k"),
]  # fmt: skip


def go_day():
    players = [
        Player(n, name, rating=rank, national_id=str(100 + n), team="Go Club", row=n + 1)
        for n, (name, rank) in enumerate(PEOPLE, 1)
    ]
    rng = random.Random(1)
    event = paired(make_event(players, *SETTINGS))
    return with_results(event, lambda _: rng.choice(["B+R", "W+6.5", "1-0", "B+T"]))


def with_first_result(event, result):
    game = contests(event)[0]
    return event.with_games([game._replace(result=result)], [game])


def exported(event, name, tmp_path, **options):
    export(event, name, tmp_path / "out", **options)
    return (tmp_path / "out").read_bytes().decode("ascii")


def read_aga(text):
    head, players, *rounds = text.removesuffix("\nEND\n").split("\n\n")
    ranks = dict(
        re.fullmatch(r"(\d+) \S.* (\d+[KD])", line).groups() for line in players.splitlines()[1:]
    )
    games = [
        (int(lines[0].removeprefix("GAMES ")), *line.split())
        for lines in map(str.splitlines, rounds)
        for line in lines[1:]
    ]
    return dict(re.findall(r"(?m)^ +(\w+)=(.*)", head)), ranks, games


def read_egf(text):
    rows = [line.partition(";")[0].partition("|")[0].split() for line in text.splitlines()]
    return dict(re.findall(r"(?m)^; (\w\w)\[([^\]]*)\]$", text)), [row for row in rows if row]


def test_the_aga_file_holds_every_game(tmp_path):
    event = go_day()
    text = exported(event, "aga", tmp_path)
    head, ranks, games = read_aga(text)
    assert text.startswith("TOURNEY Winter Day, Lyon\n")
    assert head == {
        "location": "Lyon",
        "start": "2026-12-05",
        "finish": "2026-12-05",
        "rules": "AGA",
    }
    assert list(ranks.values()) == ["3D", "1D", "1K", "3K", "6K", "6K", "30K"]
    assert "103 van der Strasse, Zoe 1K" in text
    assert [game[:4] for game in games] == [
        (g.round, str(100 + g.white), str(100 + g.black), "WB"[g.result[0] == "B"])
        for g in contests(event)
    ]
    terms = {frozenset(game[1:3]): game[4:] for game in games}
    assert terms[frozenset(("101", "102"))] == ("2", "0")
    assert terms[frozenset(("102", "103"))] == ("0", "0")
    assert terms[frozenset(("105", "106"))] == ("0", "7")


@pytest.mark.parametrize("result", ["jigo", "W+F", "1F-0F", "0-0"])
def test_the_aga_file_leaves_out_what_is_not_rated(tmp_path, result):
    assert len(read_aga(exported(with_first_result(go_day(), result), "aga", tmp_path))[2]) == 13


def test_an_extra_game_is_rated_by_the_aga(tmp_path):
    event = go_day().with_games([Game("", 5, 1, 2, "B+R", kind="extra game")])
    assert (5, "101", "102", "B", "0", "7") in read_aga(exported(event, "aga", tmp_path))[2]


def test_missing_ids_are_listed_by_cell_before_anything_is_written(tmp_path):
    event = changed(changed(go_day(), 2, national_id=""), 3, national_id="101")
    event = changed(changed(event, 4, national_id="new"), 5, national_id="99999", rating="")
    with pytest.raises(SheetPairError) as error:
        exported(event, "aga", tmp_path)
    assert [message.place[1:] for message in error.value.messages] == [
        (3, "National ID"), (4, "National ID"), (5, "National ID"), (6, "Rating")
    ]  # fmt: skip
    assert not list(tmp_path.iterdir())
    ranks = read_aga(exported(event, "aga", tmp_path, force=True))[1]
    assert list(ranks) == ["101", "99998", "99997", "99996", "99999", "106", "107"]


def test_the_egf_table_holds_every_game_from_both_sides(tmp_path):
    event = changed(
        with_first_result(go_day(), "jigo"), 1, federation="GER", national_id="12345678"
    )
    text = exported(event, "egf", tmp_path)
    tags, rows = read_egf(text)
    assert tags == {
        "CL": "C", "EV": "Winter Day", "PC": "FR,Lyon", "DT": "2026-12-05,2026-12-05",
        "HA": "h0", "KM": "7.5", "TM": "45", "CM": "30+3x20",
    }  # fmt: skip
    assert re.search(r"Alder Ana +3D DE GoCl .* \|12345678\n", text)
    assert {len(row) for row in rows} == {14}
    assert [float(row[6]) for row in rows] == sorted((float(row[6]) for row in rows), reverse=True)
    games = []
    for place, row in enumerate(rows, 1):
        assert int(row[0]) == place
        for number, token in enumerate(row[9:], 1):
            if token == "0-":
                continue
            other, sign, colour, stones = re.fullmatch(r"(\d)([-+=])/([wb])(\d)", token).groups()
            mirror = f"{place}{sign}/{colour}{stones}".translate(str.maketrans("+-wb", "-+bw"))
            assert rows[int(other) - 1][8 + number] == mirror
            games += [(number, row[3], sign, int(stones))] if colour == "w" else []
    ranks = dict(enumerate(["3D", "1D", "1K", "3K", "6K", "6K", "30K"], 1))
    signs = {"W": "+", "1": "+", "B": "-", "j": "="}
    assert sorted(games) == sorted(
        (g.round, ranks[g.white], signs[g.result[0]], g.handicap) for g in contests(event)
    )


def test_a_forfeit_keeps_its_score_in_the_egf_table_but_names_no_opponent(tmp_path):
    rows = read_egf(exported(with_first_result(go_day(), "B+F"), "egf", tmp_path))[1]
    assert {row[1]: row[9] for row in rows if row[3][-1] == "D"} == {"Alder": "0-", "Birch": "0+"}


@pytest.mark.parametrize(
    ("clock", "expected"),
    [
        ("60 min + 1x30 sec", (82, "A")), ("30+10", (50, "B")), ("45", (45, "C")),
        ("40+20/5", (55, "B")), ("10+5", (20, "X")), ("brisk", (0, "")),
    ],
)  # fmt: skip
def test_the_egf_class_follows_from_the_clock(clock, expected):
    assert time_and_class(clock) == expected


@pytest.mark.parametrize("name", ["aga", "egf"])
def test_chess_and_unfinished_events_are_not_exported(tmp_path, name):
    with pytest.raises(SheetPairError, match="is for Go"):
        exported(make_event(4), name, tmp_path)
    with pytest.raises(SheetPairError, match="1 game has no result"):
        exported(with_first_result(go_day(), ""), name, tmp_path)
