"""Reading EGF tables, AGA results, and OpenGotha's and pairgoth's files."""

import json
import random
from datetime import date

import pytest

from sheetpair.actions.audit import audit
from sheetpair.actions.pair import pair
from sheetpair.engine.standings.players import standings
from sheetpair.formats.export import export
from sheetpair.formats.readers import read_event_file
from sheetpair.model.messages import SheetPairError
from sheetpair.model.records import Player
from sheetpair.model.strength import rank_name
from tests.formats.test_event_file_fuzzing import damaged
from tests.support.events import make_event, with_results
from tests.support.go_files import AGA, EGF, GAMES, OPENGOTHA, PAIRGOTH, SAMPLES
from tests.support.outside import shared
from tests.support.schedules import contests

MMS = [32, 31, 30, 29, 27, 20]


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "event.txt").write_text(text, "utf-8")
        return read_event_file(tmp_path / "event.txt")

    return read_text


def scores(imported):
    return [row.points / 100 for row in standings(imported.event.sections[0])]


def places(imported):
    return {row.player.id: row.first for row in standings(imported.event.sections[0])}


def said(imported):
    return " ".join(message.text for message in imported.messages)


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_is_known_by_its_content_and_gives_the_same_games(read, name):
    imported = read(SAMPLES[name])
    event, settings = imported.event, imported.event.sections[0].settings
    games = [(g.round, g.white, g.black, g.result[0].lower(), g.handicap) for g in contests(event)]
    assert sorted(game[1:] for game in games) == sorted(game[1:] for game in GAMES)
    assert (settings.event, settings.date) == ("Winter Open", date(2026, 3, 7))
    assert [p.rating for p in event.players] == ["3d", "1d", "1k", "3k", "6k", "15k"]
    assert not imported.findings
    if name == "AGA":
        assert (settings.city, settings.state) == ("Salem", "OR")
    else:
        assert sorted(games) == sorted(GAMES)
        assert (scores(imported), settings.bar, settings.floor) == (MMS, 0, -10)


@pytest.mark.parametrize(
    ("name", "players", "rounds", "decided"),
    [
        ("egd-polish-students-2006.h9", 25, 6, 66),
        ("opengotha-chinois-2020.h9", 24, 1, 11),
        ("pairgoth-frioul-2018.tour", 58, 4, 99),
        ("pairgoth-bogazici-2024.tour", 71, 2, 38),
        ("aga-cherry-blossom-2026.txt", 31, 4, 54),
    ],
)
def test_real_files_open_with_their_totals_and_places(name, players, rounds, decided):
    imported = read_event_file(shared(f"others/{name}"))
    event, section = imported.event, imported.event.sections[0]
    games = [game for game in contests(event) if game.result]
    assert (len(event.players), section.last_round, len(games)) == (players, rounds, decided)
    assert not imported.findings
    if name.endswith(".h9"):
        assert section.scores == imported.totals
        assert places(imported) == {p.id: p.published_place for p in event.players}


@pytest.mark.parametrize(
    "text",
    [
        EGF.partition(";\n")[2],
        EGF.replace("  ", "\t"),
        EGF.replace("Nice", "St D"),
        EGF.replace("xxxx", ""),
        EGF.replace(" 3D ", " 3 dan ").replace("15K", "15"),
        EGF.replace("0+", "free").replace("0=", "0=0"),
    ],
    ids=["no tags", "tabs", "club of two words", "no club", "ranks", "byes"],
)
def test_tables_as_other_programs_write_them(read, text):
    imported = read(text)
    assert (scores(imported), len(contests(imported.event)), imported.findings) == (MMS, 8, [])


def test_scores_that_nothing_explains_are_not_dropped_silently(read):
    assert "the wins are the points" in said(
        read(LEVEL.replace("Lyon 1", "Lyon").format(1, 5, 9, 70))
    )


def test_an_aga_file_with_a_temporary_id_and_a_comment(read):
    event = read(AGA.replace("106 ", "TMP1 ").replace("15k", "15k # new")).event
    assert (event.by_id[6].national_id, event.by_id[6].rating, len(event.games)) == ("", "15k", 8)


LEVEL = """\
; EV[Level]
1 Alder Ana  1d FR Lyon 1 {} 3+/w 2-/b
2 Birch Ben  1d FR Lyon 1 {} 4-/w 1+/w
3 Cedar Cy   1d FR Lyon 1 {} 1-/b 4+/w
4 Dogwood Di 1d FR Lyon 1 {} 2+/b 3-/b
"""


def test_the_places_of_a_table_stand_where_our_tie_breaks_would_share_them(read):
    assert places(read(LEVEL.format(*[""] * 4))) == {1: 1, 2: 2, 3: 3, 4: 4}


def test_frozen_standings_of_pairgoth_stand(read):
    event = json.loads(PAIRGOTH) | {"games": [[{"w": 1, "b": 2, "r": "="}]], "rounds": 1}
    event["frozen"] = [{"id": who, "place": n} for n, who in enumerate([2, 1, 3, 4, 5, 6], 1)]
    assert list(places(read(json.dumps(event)))) == [2, 1, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("figures", "codes"),
    [(["2 1"] * 4, "SOS, SODOS"), (["2 4"] * 4, "SOS, SOSOS"), (["7 2", "9 2"] * 2, "SOS")],
)
def test_unnamed_columns_are_known_by_their_figures(read, figures, codes):
    assert read(LEVEL.format(*figures)).event.typed_settings["", "Tie-breaks"] == codes


def test_a_table_with_no_colours_takes_its_handicaps_from_the_ranks(read):
    [game] = read("; HA[h2]\n1 Fir Flo 9k FR Lyon 2+\n2 Elm Eve 3k FR Lyon 1-\n").event.games
    assert (game.white, game.black, game.result, game.handicap) == (2, 1, "B+", 4)


def test_opengotha_on_a_turkish_computer_loses_no_game(read):
    imported = read(OPENGOTHA.replace("BIRCHBEN", "BİRCHBEN"))
    assert (scores(imported), imported.findings) == (MMS, [])


@pytest.mark.parametrize("count", [1, 3])
def test_categories_are_mentioned_only_where_there_are_several(read, count):
    text = OPENGOTHA.replace(
        "<PlacementCriteria>", '<PlacementCriteria><PlacementCriterion name="CAT"/>'
    )
    text = text.replace("genMMBar", f'numberOfCategories="{count}" genMMBar')
    assert ("categories" in said(read(text))) == (count > 1)


@pytest.mark.parametrize(("day", "rank"), [("2026-03-07", "6k"), ("2026-09-05", "8k")])
def test_later_versions_of_pairgoth_take_the_rank_from_the_rating(read, day, rank):
    text = PAIRGOTH.replace("2026-03-07", day).replace('"rating": 1500', '"rating": 1300')
    assert read(text).event.by_id[5].rating == rank


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (EGF.replace("4+/w1  ", ""), "Birch Ben does not have 3 results"),
        (EGF.replace(" 1K ", " "), "has no rank"),
        (EGF + EGF, "A second event starts"),
        (AGA.replace("101 102", "101 109"), "109 is not under PLAYERS"),
        (AGA.replace("102 Birch", "101 Birch"), "listed twice"),
        (OPENGOTHA[:400], "damaged or cut short"),
        (OPENGOTHA.replace("<Tournament ", "<!DOCTYPE a><Tournament "), "document type"),
        (OPENGOTHA.replace('roundNumber="3"', 'roundNumber="9999"'), "'9999' as its roundNumber"),
        (PAIRGOTH[:400], "damaged or cut short"),
        (PAIRGOTH.replace('"rounds"', '"type": "PAIRGO", "rounds"'), "teams or pairs"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_the_cause(read, text, cause):
    with pytest.raises(SheetPairError, match=cause):
        read(text)


def played(seed, *settings):
    rng = random.Random(seed)
    players = [
        Player(n, f"Player No{n}", rating=rank_name(rng.randint(-22, 5)), national_id=str(n))
        for n in range(1, 16)
    ]
    players[3], players[9] = players[3]._replace(byes="2"), players[9]._replace(byes="1, 3")
    event = make_event(players, "Game=Go", "Event=Open", "Date=2026-03-07", "Rounds=4", *settings)
    for _ in range(4):
        event = with_results(pair(event).event, lambda _: rng.choice(["W+", "B+"]))
    return event


@pytest.mark.parametrize("name", ["egf", "aga"])
@pytest.mark.parametrize(
    "settings",
    [
        ("System=McMahon", "Handicaps=Yes"),
        ("System=McMahon", "MMS zero=1d", "Round absences down=No"),
        ("System=McMahon", "Absence points=0", "Bye points=½"),
        ("System=Swiss", "Handicaps=Yes"),
        ("System=Swiss", "Bye points=0"),
    ],
    ids=str,
)
def test_what_sheetpair_writes_reads_back(tmp_path, name, settings):
    def games(event):
        rank = {player.id: player.rating for player in event.players}
        return sorted(
            (g.round, rank[g.white], rank[g.black], g.result, g.handicap, g.komi)
            for g in contests(event)
        )

    event = played(str(settings), *settings)
    export(event, name, tmp_path / "out.txt")
    back = read_event_file(tmp_path / "out.txt")
    assert (games(back.event), back.findings) == (games(event), [])
    if name == "egf":
        assert scores(back) == [row.points / 100 for row in standings(event.sections[0])]
        assert "correction" not in said(back)


@pytest.mark.parametrize("name", SAMPLES)
def test_damage_gives_an_error_or_a_sound_event(read, tmp_path, name):
    rng, opened, runs = random.Random(name), 0, 100
    for _ in range(runs):
        try:
            imported = read(damaged(SAMPLES[name], rng))
        except SheetPairError as error:
            assert str(error).endswith(".")  # noqa: PT017
            continue
        event, opened = imported.event, opened + 1
        seats = [(game.round, seat) for game in event.games if game.counts for seat in game.seats]
        assert len(seats) == len(set(seats))
        assert {seat for _, seat in seats} <= event.by_id.keys()
        audit(event, None, imported.totals)
        assert standings(event.sections[0])
        export(event, "crosstable", tmp_path / "out.csv", force=True)
    assert runs // 10 < opened < runs
