"""Writing TRFs, read back by SheetPair and by gacrux."""

import random
from collections import Counter

import pytest
from gacrux.trf2json import trf2json

from sheetpair.actions.pair import pair
from sheetpair.formats.readers import read_event_file
from sheetpair.formats.trf.read import read_trf
from sheetpair.formats.trf.write import write_trf16, write_trf26
from sheetpair.model.messages import Level
from sheetpair.model.records import Game, Player
from tests.support.events import games_of, make_event, random_results, with_results
from tests.support.outside import shared
from tests.support.trf_text import rows, said

both = pytest.mark.parametrize("write", [write_trf26, write_trf16])


def written(write, event, section=0):
    return write(event, event.sections[section]).files[""]


def gacrux_results(data):
    """(Round, player, opponent, letter, played) as gacrux reads the file by default."""
    reader = trf2json()
    reader.parse_file(data.decode("latin-1"), 0)
    assert reader.chessjson["status"]["code"] == 0, reader.chessjson["status"]
    return Counter(
        (game["round"], own["cid"], other["cid"] if other else 0, own["result"], game["played"])
        for game in reader.get_tournament(1)["gameList"]
        for own, other in ((game["white"], game["black"]), (game["black"], game["white"]))
        if own and own.get("result")
    )


def our_results(section):
    letters = {"PLAYED": "LDW", "BYE": "PPP"}
    return Counter(
        (n, player, t.opponent, letters.get(t.kind.name, "ZDW")[t.halves], t.kind.name in letters)
        for player, card in section.cards.items()
        for n, t in enumerate(card, 1)
        if t.game
    )


def comparable(results, section):
    """gacrux omits absences, and finds opponents for a team's empty boards by itself."""
    teams = section.settings.team_boards
    found = {(n, who, 0 if teams and not otb else met, r, otb) for n, who, met, r, otb in results}
    return {key for key in found if key[2] or key[3] != "Z"}


def played(size, rounds, *settings, seed=1):
    rng = random.Random(seed)
    event = make_event(size, "System=FIDE Dutch", "Date=2026-05-31", *settings)
    event = event.with_players([event.by_id[2]._replace(byes="2, 4, 5")])
    for _ in range(rounds):
        event = with_results(pair(event).event, random_results(rng, forfeits=0.1))
    return event


@both
def test_gacrux_reads_every_real_event_with_the_same_results(write):
    for path in [
        *shared("real/trf").glob("*.trf"),
        shared("real/tables/swissperfect-gonzaga-2010.txt"),
    ]:
        event = read_event_file(path).event
        section = event.sections[0]
        theirs = {k for k in gacrux_results(written(write, event)) if k[0] <= section.last_round}
        assert comparable(theirs, section) == comparable(our_results(section), section), path.name


@both
@pytest.mark.parametrize(
    "setting",
    [
        "Event=Spring",
        "Acceleration=Baku",
        "Forbidden pairs=1 2 3; 5 9",
        "Bye points=0.5",
        "Win points=3",
    ],
)
def test_the_file_pairs_the_next_round_as_the_event_does(write, setting):
    event = played(15, 3, "Rounds=7", setting)
    event = event.with_players([event.by_id[7]._replace(status="Withdrawn")])
    imported = read_trf(written(write, event))
    assert not imported.messages
    assert not imported.findings
    assert [r for r in rows(pair(imported.event).event) if r[0] < 5] == rows(pair(event).event)


def test_byes_of_later_rounds_and_tie_breaks_are_in_trf_2026():
    text = written(write_trf26, played(8, 1, "Rounds=6", "Tie-breaks=BH/C1, Solkoff")).decode()
    assert "240 Z 004    2\r\n" in text
    assert "202 BH/C1,OTHER_SOLK\r\n" in text
    assert read_trf(text.encode()).event.settings.tie_breaks == "BH/C1, SOLK"


@both
@pytest.mark.parametrize("system", ["Swiss", "US Chess", "Round robin", "Double round robin"])
def test_another_system_is_not_read_back_as_fide_dutch(write, system):
    event = pair(make_event(6, f"System={system}")).event
    assert read_trf(written(write, event)).event.settings.system.value == system


@both
def test_names_cannot_break_the_columns(write):
    names = ["Müller,\tZoë", "Иванов, Иван", "x" * 100, "Line\r\n001    9 break"]
    players = [Player(n, name, n, federation="Norway") for n, name in enumerate(names, 1)]
    event = make_event(players, "Event=Two\nlines", games=games_of("1 3 1-0; 4 2 0-1"))
    data = written(write, event)
    again = read_trf(data).event
    assert [p.name for p in again.players] == [
        "Muller, Zoe",
        "Ivanov, Ivan",
        "x" * 33,
        "Line 001 9 break",
    ]
    assert again.settings.event == "Two lines"
    assert gacrux_results(data) == our_results(event.sections[0])
    assert "4 names are cut or spelt" in said(write(event, event.sections[0]).messages)


def test_missing_fide_ids_are_listed_by_cell_but_stop_nothing():
    players = [Player(1, "A", fide_id="1500001", row=5), Player(2, "B", row=6)]
    event = make_event(players, games=games_of("1 2 1-0"))
    messages = write_trf26(event, event.sections[0]).messages
    assert [m.place for m in messages if "FIDE ID" in m.text] == [("Players", 6, "FIDE ID")]
    assert max(message.level for message in messages) == Level.WARNING


def test_a_player_who_changed_section_keeps_the_score_as_a_bye():
    players = [Player(n, f"P{n}", n, section="A" if n < 4 else "B") for n in range(1, 6)]
    games = [
        Game("A", 1, 1, 2, "1-0", 1),
        Game("B", 1, 3, 4, "1-0", 2),
        Game("A", 2, 3, 1, "½-½", 1),
        Game("B", 2, 4, 5, "1-0", 2),
    ]
    event = make_event(players, games=games)
    here, there = (read_trf(written(write_trf26, event, index)) for index in (0, 1))
    assert (1, 3, 0, "full bye") in rows(here.event)
    assert [player.name for player in there.event.players] == ["P4", "P5", "P3"]
    assert not there.findings


def test_a_score_of_a_hundred_keeps_the_rounds_in_their_columns():
    event = make_event(2, "Win points=50", games=games_of("1 2 1-0", "2 1 0-1", "1 2 ½-½"))
    imported = read_trf(written(write_trf26, event))
    assert rows(imported.event) == rows(event)
    assert imported.totals[1] == 10050


@both
def test_gacrux_reads_a_knock_out_with_its_remarks(write):
    event = make_event(4, "System=Knock-out", "Tie-breaks=TPN")
    event = with_results(pair(event).event, lambda game: "½-½")
    data = written(write, event)
    assert b"### Won a level match: number 1 in round 1" in data
    assert gacrux_results(data) == our_results(event.sections[0])
