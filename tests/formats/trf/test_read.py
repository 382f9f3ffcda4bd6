"""Reading TRFs: the standard's records, the engines' extensions, and files as they are met."""

import csv

import pytest

from sheetpair.formats.imported import NotAnEventError
from sheetpair.formats.readers import read_event_file
from sheetpair.formats.trf.read import read_trf
from sheetpair.model.messages import SheetPairError
from sheetpair.model.records import SCHEDULE, GameKind
from tests.support.outside import shared
from tests.support.trf_text import FOUR, player_line, read, rows, said, trf

ANNA = (
    "001    7 wWFM Example, Anna                     2105 NOR     1500001 2001/04/17  0.5    3"
    "  0000 - H"
)


def test_a_player_record_fills_every_field():
    player = read(ANNA).event.players[0]
    assert (player.id, player.sno, player.name, player.title) == (7, 7, "Example, Anna", "WFM")
    assert (player.rating, player.fide_rating, player.federation) == ("2105", 2105, "NOR")
    assert (player.fide_id, player.born, player.sex) == ("1500001", "2001-04-17", "F")


@pytest.mark.parametrize(
    ("typed", "born"),
    [
        ("17.04.2001", "2001-04-17"),
        ("1987/00/00", "1987"),
        ("1978      ", "1978"),
        ("    .  .  ", ""),
    ],
)
def test_birth_dates_keep_what_is_known(typed, born):
    assert read(ANNA.replace("2001/04/17", typed)).event.players[0].born == born


def test_a_clean_file_needs_no_repair_and_is_fide_dutch():
    imported = read(*FOUR, records=["142 5"])
    event = imported.event
    assert rows(event) == [(1, 1, 3, "1-0"), (1, 4, 2, "0-1"), (2, 2, 1, "½-½"), (2, 3, 4, "1-0")]
    assert [game.board for game in event.games] == [1, 2, 1, 2]
    assert (event.settings.system.value, event.settings.rounds) == ("FIDE Dutch", 5)
    assert [posting.round for posting in event.paired_rounds] == [1, 2]
    assert event.settings.date is None
    assert not imported.messages
    assert not imported.findings
    assert imported.totals == {1: 150, 2: 150, 3: 100, 4: 0}


@pytest.mark.parametrize(
    ("white", "black", "result", "kind"),
    [
        ("2 w W", "1 b L", "1-0", GameKind.UNRATED),
        ("2 w d", "1 b d", "½-½", GameKind.UNRATED),
        ("2 w -", "1 b +", "0F-1F", ""),
        ("2 w -", "1 b -", "0F-0F", ""),
        ("2 w 0", "1 b 0", "0-0", ""),
        ("2 - +", "1 - -", "1F-0F", GameKind.COLOURS_UNKNOWN),
        ("2 w Z", "1 b Z", "", ""),
        ("2 w", "1 b", "", ""),
    ],
)
def test_result_codes(white, black, result, kind):
    imported = read(white, black)
    assert [(game.result, game.kind) for game in imported.event.games] == [(result, kind)]
    assert not imported.findings


def test_every_round_missed_gets_a_row():
    event = read("2 w 1, 3 b 1", "1 b 0", ", 1 w 0").event
    assert {(1, 3, 0, "zero bye"), (2, 2, 0, "zero bye")} < set(rows(event))


def test_byes_announced_in_any_of_three_ways_are_rows_ahead():
    players = (FOUR[0] + ", 0000 - H", *FOUR[1:])
    event = read(*players, records=["XXR 5", "XXZ 2", "240 F 004    3"]).event
    assert rows(event)[4:] == [(3, 1, 0, "half bye"), (3, 2, 0, "zero bye"), (4, 3, 0, "full bye")]
    assert event.sections[0].last_round == 2


def test_a_block_after_the_last_round_is_dropped():
    assert len(read(FOUR[0] + ", 0000   -", *FOUR[1:], records=["XXR 2"]).event.games) == 4


@pytest.mark.parametrize(
    ("players", "records", "colour"),
    [
        (FOUR, [], "White"),
        (FOUR, ["152 B"], "Black"),
        (FOUR, ["XXC white1", "XXC rank black1"], "Black"),
        (("0000 - H", "4 b 1", "5 w 1", "2 w 0", "3 b 0"), [], "Black"),
        (("3 - +", "4 b 1", "1 - -", "2 w 0"), [], "White"),
        (("", ""), [], "Lot"),
    ],
)
def test_first_colour(players, records, colour):
    assert read(*players, records=records).event.settings.first_colour == colour


def test_xxc_rank_ranks_by_the_order_of_the_lines():
    event = read(player_line(2, ""), player_line(1, ""), records=["XXC rank"]).event
    assert [(player.id, player.sno) for player in event.players] == [(2, 1), (1, 2)]


@pytest.mark.parametrize(
    ("record", "system"),
    [
        ("092 Individual: Swiss-System", "FIDE Dutch"),
        ("092 Swiss league", "FIDE Dutch"),
        ("092 Individual: Round-Robin", "Round robin"),
        ("192 BERGER_ROUNDROBIN_G2", "Double round robin"),
        ("192 FIDE_DUBOV", "Swiss"),
        ("192 CUSTOM_KNOCKOUT", "Swiss"),
        ("092 Swiss (USCF rules)", "US Chess"),
    ],
)
def test_system(record, system):
    assert read(*FOUR, records=[record]).event.settings.system.value == system


def test_a_berger_table_is_a_round_robin_even_unannounced():
    players = (
        "4 w 1, 2 w 1, 3 b 1",
        "3 w 1, 1 b 0, 4 w 1",
        "2 b 0, 4 b 1, 1 w 0",
        "1 b 0, 3 w 0, 2 b 0",
    )
    assert read(*players).event.settings.system.value == "Round robin"


@pytest.mark.parametrize(
    ("records", "setting", "text"),
    [
        (["192 FIDE_DUTCH_2026_BAKU"], "Acceleration", "Baku"),
        (["192 FIDE_DUTCH_BAKU", "250       1.0   1   2    1    2"], "Acceleration", None),
        (["250       1.0   1   2    1    2"], "Virtual points", "1-2 get 1 in rounds 1-2"),
        (
            ["XXA    1  1.0  1.0  0.5", "XXA    3  1.0  1.0  0.0"],
            "Virtual points",
            "1 3 get 1 in rounds 1-2; 1 get 0.5 in round 3",
        ),
        (["XXP 1 4", "260   1   3    2    3    4"], "Forbidden pairs", "1 4; 2 3 4 in rounds 1-3"),
        (["192 FIDE_DUTCH_2017"], "Dutch rules", "2017"),
        (["212 PTS,BH/C1,SB"], "Tie-breaks", "BH/C1, SB"),
        (["012 Spring Open", "0123456789" * 9], "Event", "Spring Open"),
        (["112 One", "112", "112 Two"], "Deputy arbiters", "One; Two"),
    ],
)
def test_records_become_settings(records, setting, text):
    assert read(*FOUR, records=records).event.typed_settings.get(("", setting)) == text


@pytest.mark.parametrize(
    ("records", "scoring"),
    [
        (["162  W 3.0    D 1.0"], (300, 100, 0, 300)),
        (["162  W 3.0    D 1.0    P 1.0"], (300, 100, 0, 100)),
        (["XXS W=3 D=1"], (300, 100, 0, 100)),
        (["XXS WW=2 BW=2 WD=1 BD=1", "XXS PAB=.5"], (200, 100, 0, 50)),
        (["BBW  3.0", "BBD  2.0", "BBL  1.0"], (300, 200, 100, 300)),
    ],
)
def test_scoring(records, scoring):
    settings = read(*FOUR, records=records).event.settings
    assert (settings.win, settings.draw, settings.loss, settings.bye) == scoring


def test_scoring_that_shows_only_in_the_totals():
    imported = read(*(player_line(n, FOUR[n - 1], t) for n, t in enumerate((4, 4, 3, 0), 1)))
    assert (imported.event.settings.win, imported.event.settings.draw) == (300, 100)
    assert "a win is 3, a draw 1" in said(imported.messages)


@pytest.mark.parametrize(
    ("record", "words"),
    [
        ("XXS WW=1 BW=1.5", "no separate score for WW"),
        ("299 F        1.0", "Irregular points"),
        ("202 BH,OTHER_COIN_SIZE", "'OTHER_COIN_SIZE'"),
        ("XXP 1 2 99", "no player has"),
        ("142 1", "Rounds is 2"),
        ("042 soon", "'soon' is no date"),
    ],
)
def test_nothing_is_dropped_silently(record, words):
    message = next(m for m in read(*FOUR, records=[record]).messages if words in m.text)
    assert message.address == "line 5"


@pytest.mark.parametrize(
    ("first", "last", "days"),
    [
        ("28. 07. 2005", "31. 07. 2005", ("2005-07-28", "2005-07-31")),
        ("May 10, 2020", "", ("2020-05-10", "None")),
        ("01/02/2020", "01/03/2020", ("2020-02-01", "2020-03-01")),
        ("07/11/2020", "07/13/2020", ("2020-07-11", "2020-07-13")),
        ("10.09.13", "11.03.13", ("2010-09-13", "2011-03-13")),
        ("25.02.11", "27.02.11", ("2011-02-25", "2011-02-27")),
    ],
)
def test_dates(first, last, days):
    settings = read(*FOUR, records=[f"042 {first}", f"052 {last}"]).event.settings
    assert (str(settings.date), str(settings.end_date)) == days


def test_round_dates_fill_the_schedule():
    event = read(*FOUR, records=[f"{'132':91}26/05/30  26/05/31"]).event
    assert [row.get("Date") for row in event.list_rows(SCHEDULE)] == ["2026-05-30", "2026-05-31"]
    assert str(event.settings.date) == "2026-05-30"


def test_national_records_give_the_id_and_the_rating_in_use():
    national = f"NOR    2{'':40}2222{'':5}{'N-17':>11}"
    players = read(*FOUR, records=["172 NOR NIDOF", national]).event.players
    assert [(p.rating, p.fide_rating, p.national_id) for p in players[:2]] == [
        ("1999", 1999, ""),
        ("2222", 1998, "N-17"),
    ]


def test_a_bye_that_shows_only_in_the_total_is_restored_and_listed():
    imported = read("2 w 1, 3 b 1", "1 b 0", player_line(3, ", 1 w 0", 0.5))
    assert (1, 3, 0, "half bye") in rows(imported.event)
    assert "line 3: The total of Player 3 (3) is ½ more" in said(imported.messages)


def test_a_declared_zero_bye_is_never_upgraded():
    imported = read("2 w 1", "1 b 0", player_line(3, "0000 - Z", 0.5))
    assert (1, 3, 0, "zero bye") in rows(imported.event)


def test_the_old_way_to_write_the_bye():
    imported = read("2 w 1", "1 b 0", "0000 - +")
    assert (1, 3, 0, "bye") in rows(imported.event)
    assert said(imported.messages) == "line 3: '+' with no opponent is read as the pairing's bye."


@pytest.mark.parametrize(
    ("players", "words", "games"),
    [
        (("2 w 1", "1 b 1"), "disagree", [(1, 1, 2, "1-0")]),
        ((player_line(1, "2 w 1", 0), "1 b 1"), "read as on line 2", [(1, 1, 2, "0-1")]),
        (("2 w 1", "1 b -"), "a forfeit loss", [(1, 1, 2, "1-0")]),
        (("2 w 1", "1 w 0"), "both have White", [(1, 1, 2, "1-0")]),
        (("2 b 1", ""), "blank there", [(1, 2, 1, "0-1")]),
        (("9 w =",), "not in the file", [(1, 1, 0, "half bye")]),
        (("1 w 0",), "against themselves", [(1, 1, 0, "zero bye")]),
        (("2 w 1", "3 b 0", "2 w 1"), "meets Player 3", [(1, 1, 0, "full bye"), (1, 3, 2, "1-0")]),
    ],
)
def test_sides_that_disagree_are_findings(players, words, games):
    imported = read(*players)
    assert len(imported.findings) == 1
    assert words in said(imported.findings)
    assert rows(imported.event) == games


@pytest.mark.parametrize("ending", ["\r", "\n", "\r\n", "\r\r\n", " \t\n\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_line_endings_and_encodings_change_nothing(ending, encoding):
    text = trf(player_line(1, FOUR[0], name="Müller, Zoë"), *FOUR[1:]).replace("\r\n", ending)
    imported = read_trf(text.encode(encoding))
    assert imported.event.players[0].name == "Müller, Zoë"
    assert rows(imported.event) == rows(read(*FOUR).event)
    assert not imported.messages


@pytest.mark.parametrize(
    "name", ["Müller, Zoë", "Παπαδόπουλος", "A name that is far too long for its field"]
)
def test_columns_padded_by_bytes_or_pushed_aside_are_realigned(name):
    padded = name + " " * (33 - len(name.encode()))
    line = player_line(1, FOUR[0], name="@").replace("@" + " " * 32, padded)
    imported = read(line, *FOUR[1:])
    assert (imported.event.players[0].name, imported.event.players[0].rating) == (name, "1999")
    assert rows(imported.event) == rows(read(*FOUR).event)
    assert "shifted" in said(imported.messages)


@pytest.mark.parametrize(
    ("players", "records", "words"),
    [
        ((FOUR[0], "4 b 1, 1 w 7"), [], "line 2: .*'1 w 7'.*round 2"),
        ((player_line(1, ""), player_line(1, "")), [], "line 2: Number 1 is also on line 1"),
        ((player_line(1, "0000 - Z," * 120),), [], "line 1: .*limit of 100 rounds"),
        (FOUR, ["XXR many"], "line 5: .*'many'"),
        (FOUR, ["240 Q 003    1"], "line 5: .*F, H or Z"),
    ],
)
def test_what_cannot_be_read_names_its_line(players, records, words):
    with pytest.raises(SheetPairError, match=words):
        read(*players, records=records)


def test_a_file_without_players_is_no_event():
    with pytest.raises(NotAnEventError):
        read(records=["012 Nothing yet"])


def test_a_trf_is_known_by_its_content(tmp_path):
    (path := tmp_path / "report.txt").write_text(trf(*FOUR))
    assert len(read_event_file(path).event.games) == 4


def test_every_real_file_opens_with_its_players_rounds_and_totals():
    with shared("real/index.tsv").open(encoding="utf-8") as index:
        files = [row for row in csv.DictReader(index, delimiter="\t") if row["file"][:3] == "trf"]
    wrong_totals = []
    for file in files:
        imported = read_event_file(shared("real") / file["file"])
        section = imported.event.sections[0]
        rounds = max(section.games_by_round)
        assert (len(section.players), rounds) == (int(file["players"]), int(file["rounds"])), file
        assert not imported.findings, file
        ahead = {row.white for row in section.rows if row.round > section.last_round}
        wrong_totals += [
            (file["file"], player)
            for player, total in imported.totals.items()
            if section.scores[player] != total and player not in ahead
        ]
    assert len(files) >= 18
    assert wrong_totals == []
