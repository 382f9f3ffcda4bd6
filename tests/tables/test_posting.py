"""What is posted, and what stays with the director or goes to scripts."""

import io
import re
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from sheetpair.actions.pair import pair
from sheetpair.excel.computed_sheets import page_tables
from sheetpair.model.messages import SheetPairError
from sheetpair.model.records import Player
from sheetpair.model.results import Result
from sheetpair.reports.rendering import Templates
from sheetpair.reports.site import ANALYSIS, report_files
from sheetpair.reports.workbook import public_copy
from sheetpair.tables.catalogue import TABLES, build
from sheetpair.tables.flat import flatten
from sheetpair.tables.plain_text import plain_text
from sheetpair.tables.view import View
from tests.support.events import games_of, make_event
from tests.support.matches import team_event
from tests.support.wall import NOTE, fide_open, go_day, name, played, saturday, small_event

FOR_THE_DIRECTOR = re.compile(
    r"\b[23]\d[A-Z]\d?[a-z]?\b|\bC\.0\d|\barticle\b|\brule \d"
    r"|\b(?:on|of) (?:Players|Rounds|Settings|Labels)\b|\b(?:[Tt]ype|[Cc]lick|[Ff]ill in|spell) "
    r"|\bSex\b|\bSNo\b|\bMMED\b|\(ID \d|Team-mates|Third colour|Rematch"
)
MCMAHON = ("Game=Go", "System=McMahon", "Rounds=3")
TEAM_SWISS = ("System=FIDE Dutch", "Team boards=2", "Rounds=3")
POSTED = [table for table in TABLES if table not in ("players", "analysis", *ANALYSIS)]


def one_school():
    """Team-mates must meet, and in the end meet again."""
    players = [Player(n, name(n), rating="A" * (n % 2), team="Oak Hill") for n in range(1, 5)]
    return played(make_event(players, "System=US Chess", "Rounds=5", "Keep team apart=Always"), 4)


EVENTS = {
    "saturday": lambda: saturday(44, 5, finished=True),
    "one school": one_school,
    "fide": lambda: fide_open(17),
    "go": go_day,
    "quads": lambda: small_event(8, 3, "System=Quads"),
    "knock-out": lambda: small_event(9, 2, "System=Knock-out"),
    "teams": lambda: small_event(16, 2, "System=Round robin", "Team boards=4"),
}


@pytest.fixture(scope="module")
def school_day():
    return saturday(44, 3)


def records(table_name, event, section=None):
    """The posted rows, by heading."""
    tables = [table.posted() for table in build(table_name, event, View(section))]
    return [
        dict(zip((column.heading for column in table.columns), row, strict=True))
        for table in tables
        for row in table.rows
    ]


@pytest.mark.parametrize("kind", EVENTS)
def test_no_table_posts_what_is_for_the_director(kind):
    event = EVENTS[kind]()
    for table_name in POSTED:
        for table in build(table_name, event):
            text = " ".join(plain_text([table.posted()]).split())
            assert not FOR_THE_DIRECTOR.findall(text), table.title
            assert not any(note in text for note in (*table.alerts, *table.director_notes))


def test_the_director_still_has_those_notes_and_no_page_does(school_day):
    own = plain_text([t for table in ("teams", "prizes") for t in build(table, school_day)])
    assert "spell them alike" in " ".join(own.split())
    assert "whose Sex is not known" in " ".join(own.split())
    assert any("Rematch" in str(row) for row in flatten(build("pairings", one_school())).rows)
    for page, html in report_files(school_day, View(), Templates(), {}).items():
        text = html.decode().partition("</style>")[2].partition("<script>")[0]
        assert not FOR_THE_DIRECTOR.findall(re.sub("<.*?>", " ", text)), page


def test_scripts_get_the_same_columns_and_rows_whatever_is_posted(school_day):
    choices = {"Posted columns": "None", "Wall chart": "International", "Post withdrawn": "Yes"}
    other = school_day.with_settings(choices)
    for table in POSTED:
        assert flatten(build(table, school_day)) == flatten(build(table, other)), table
    assert flatten(build("standings", school_day)).headings == [
        *("Section", "Rank", "SNo", "ID", "Name", "Rating", "Points", "MMED", "SOLK", "CUM"),
        *("OCUM", "Performance", "Change", "Team", "Status", "Reason"),
    ]
    assert flatten(build("pairings", school_day)).headings == [
        *("Section", "Round", "Board", "White ID", "White", "Result", "Black", "Black ID"),
        *("Ratings", "Points", "Note"),
    ]


def test_the_usual_columns_suit_the_event(school_day):
    assert list(records("standings", school_day)[0])[:7] == [
        *("Rank", "Name", "School", "Grade", "Rating", "Points", "Modified Median"),
    ]
    assert ", grade " in records("pairings", school_day)[0]["School, Grade"]
    assert NOTE in [row["Note"] for row in records("pairings", school_day)]
    fide = records("standings", fide_open(17))[0]
    assert list(fide)[:5] == ["Rank", "Name", "Title", "Federation", "Rating"]
    assert "Team" not in fide


@pytest.mark.parametrize(
    ("choice", "headings"),
    [
        ("None", "Rank Name Points"),
        ("grade; Club", "Rank Name School Grade Points"),
        ("no tie breaks, no Reason and no school", "Rank Name Grade Rating Points"),
        (
            "Usual, Performance, not Tie-breaks, -Reason, -Grade",
            "Rank Name School Rating Points Performance",
        ),
    ],
)
def test_the_director_chooses_the_columns(school_day, choice, headings):
    chosen = school_day.with_settings({"Posted columns": choice}, "Open")
    assert " ".join(records("standings", chosen, "Open")[0]) == headings
    assert "Solkoff" in records("standings", chosen, "K-1")[0]


@pytest.mark.parametrize(
    ("table", "heading", "choice"),
    [
        ("team-standings", "EMGSB", "no Tie-breaks"),
        ("boards", "Performance", "no Performance"),
        ("check-in", "Team", "no Team"),
    ],
)
def test_the_choice_holds_in_a_team_event_too(table, heading, choice):
    event = played(team_event(4, 2, *TEAM_SWISS), 2, finished=True)
    assert heading in records(table, event)[0]
    assert heading not in records(table, event.with_settings({"Posted columns": choice}))[0]


def test_the_prize_giving_names_schools_only_where_they_are_posted(school_day):
    assert "School" in records("ceremony", school_day)[0]
    hidden = school_day.with_settings({"Posted columns": "no School"})
    assert not any("School" in row for row in records("ceremony", hidden))


@pytest.mark.parametrize("table", ["match-pairings", "matches"])
def test_the_note_of_a_team_without_a_match_is_posted_only_if_notes_are(table):
    event = pair(team_event(3, 2, *TEAM_SWISS)).event
    unpaid = {"result": Result.ZERO_BYE, "note": "Fee unpaid"}
    event = replace(event, games=tuple(g if g.black else g._replace(**unpaid) for g in event.games))
    assert records(table, event)[-1]["Opponent"] == "Fee unpaid"
    hidden = event.with_settings({"Posted columns": "no Note"})
    assert records(table, hidden)[-1]["Opponent"] == "zero bye"
    assert flatten(build(table, hidden)) == flatten(build(table, event))


@pytest.mark.parametrize("table", ["team-standings", "boards"])
def test_go_teams_have_a_place_since_a_rank_is_a_strength(table):
    event = played(team_event(4, 2, *TEAM_SWISS, "Game=Go"), 1, finished=True)
    assert build(table, event)[0].posted().columns[0].heading == "Place"


def test_the_published_analysis_does_not_say_what_to_type():
    event = played(make_event(8, "Rounds=3"), 3)
    for follow in ("", "Nobody"):
        [table] = build("rating-history", event.with_settings({"Follow player": follow}))
        assert "Follow player" in " ".join(table.for_people().footnotes)
        assert "Follow player" not in " ".join(plain_text([table.posted()]).split())


@pytest.mark.parametrize("table", ["slips", "pairings-by-name", "match-pairings", "match-cards"])
def test_round_0_is_not_taken_for_the_current_round(table):
    event = pair(team_event(4, 2, *TEAM_SWISS)).event
    assert build(table, event)
    assert not build(table, event, View(round=0))


def test_a_column_that_cannot_be_posted_is_named():
    with pytest.raises(SheetPairError, match=r"names 'Born', which is no choice.*Grade"):
        make_event(2, "Posted columns=School, Born")


def test_the_withdrawn_leave_the_posting_but_their_games_stay(school_day):
    def is_on(table, event=school_day):
        return any(name(12) in row.values() for row in records(table, event))

    assert not any(map(is_on, ("pairings", "pairings-by-name", "standings", "check-in")))
    assert is_on("wall-chart")
    assert is_on("standings", school_day.with_settings({"Post withdrawn": "Yes"}))
    (table,) = build("standings", school_day, View("K-1"))
    assert "Left out: 1 player who withdrew. See the crosstable." in table.posted().footnotes


def test_a_withdrawn_player_s_half_points_in_mcmahon_are_not_posted():
    event = played(make_event(["2d", "1d", "1k", "2k", "3k"], *MCMAHON), 2, leavers=[5])
    assert any(game.white == 5 and game.result == "half bye" for game in event.games)
    for table in ("pairings", "pairings-by-name"):
        assert not any("Player 0005" in row.values() for row in records(table, event))


def test_the_norms_sheet_keeps_its_notes_and_is_in_no_public_copy():
    event = fide_open(17)
    assert "Fill in the setting Federation" in plain_text(page_tables(event, View())["Norms"])
    done = fide_open(20, 9, finished=True)
    assert any(table.rows for table in build("norms", done))
    assert "Norms" not in load_workbook(io.BytesIO(public_copy(done, View()))).sheetnames


def test_posted_ratings_are_in_the_order_of_a_posted_column():
    starts = [row["Start"] for row in records("ratings", fide_open(17))]
    assert starts == sorted(starts, reverse=True)


def test_a_card_ends_with_the_player_s_last_game():
    cards = [table.posted() for table in build("cards", small_event(8, 3, "System=Knock-out"))]
    assert sorted(len(card.rows) for card in cards) == [1, 1, 1, 1, 2, 2, 3, 3]


def test_the_us_wall_chart():
    games = games_of("1 2 1-0; 3 4 ½-½; 5 0 bye", "1 3 1F-0F; 5 4 0-1; 2 0 half bye", "4 1 1-0")
    event = make_event(5, "System=US Chess", "Tie-breaks=TPN", games=games[:-1])
    chart = {row["Name"][-1]: f"{row['R1']} {row['R2']}" for row in records("wall-chart", event)}
    assert chart == {"1": "W4 X5", "4": "D5 W3", "5": "B L2", "2": "L1 H", "3": "D2 F1"}
    assert flatten(build("wall-chart", event)).rows[0][-2:] == ["4w1", "5w+"]
    assert flatten(build("us-wall-chart", event)).rows[0][-2:] == ["W4", "X5"]


def test_a_coach_has_each_player_s_board_and_results(school_day):
    (sheet,) = (t for t in build("coach-sheets", school_day) if t.title == "Oak Hill")
    headings = [column.heading for column in sheet.columns]
    rows = {row[1]: dict(zip(headings, row, strict=True)) for row in sheet.rows}
    assert rows.keys() == {p.id for p in school_day.players if p.team == "Oak Hill"}
    assert rows[13]["Place"] == "Withdrawn"
    for game in (g for g in school_day.games if g.round == 3 and g.black in rows):
        seat = [rows[game.black][heading] for heading in ("Board", "Colour", "Opponent")]
        assert seat == [game.board, "Black", school_day.names[game.white]]
    byes = [game.white for game in school_day.games if game.round == 3 and game.result == "bye"]
    told = {row["Name"] for row in records("coach-sheets", school_day) if row["Opponent"] == "Bye"}
    assert told == {school_day.names[player] for player in byes} != set()
    for row in rows.values():
        score = school_day.section(row["Section"]).scores[row["ID"]]
        assert row["Points"] == score / 100
    assert sheet.footnotes[0].startswith("Team place in Grades 2-3: ")


def test_namesakes_are_told_apart_by_what_differs():
    facts = [("Oak", "3"), ("Elm", "3"), ("oak", "K"), ("Ash", "1"), ("Ash", "1"), ("", "5")]
    players = [Player(n, "Ana", team=t, grade=g) for n, (t, g) in enumerate(facts, 1)]
    assert list(make_event(players).names.values()) == [
        *("Ana (Oak, grade 3)", "Ana (Elm)", "Ana (Oak, grade K)", "Ana (ID 4)", "Ana (ID 5)"),
        "Ana (grade 5)",
    ]
    clash = make_event([*players[:2], Player(3, "Ana (Elm)")]).names
    assert list(clash.values()) == ["Ana (Oak)", "Ana (ID 2)", "Ana (Elm)"]


def test_a_posted_rating_change_is_the_federation_s_or_absent():
    def changes(table, *settings):
        event = make_event([2590, 2590], *settings, games=games_of("1 2 1-0"))
        row = records(table, event)[0]
        return {h: cell for h, cell in row.items() if re.search("(?i)change|Running|^R1", h)}

    assert changes("standings", "System=FIDE Dutch") == {"FIDE change": 5}
    assert changes("ratings", "System=FIDE Dutch") == {"FIDE change (est.)": 5}
    assert changes("standings", "System=US Chess") == {"US Chess change": 8}
    assert changes("standings") == {}
    assert changes("ratings") == {"Running": 2606, "R1": 2606}


def test_a_labelled_player_s_start_running_and_change_agree():
    event = make_event(["A", "A", "B", "B"], games=games_of("1 3 1-0; 2 4 1-0", "1 2 1-0; 3 4 ½-½"))
    headings, rows = flatten(build("ratings", event))
    for row in (dict(zip(headings, row, strict=True)) for row in rows):
        assert row["Running"] == f"{row['Start']}{row['Change']:+d}"


def test_go_speaks_in_ranks():
    event = go_day()
    rows = {row["Name"]: row for row in records("standings", event)}
    assert [rows[name(n)]["Rank"] for n in (1, 2, 4, 6)] == ["4d", "3d", "1k", "3k"]
    assert rows[name(1)]["Place"]
    strengths = [row["Performance"] for row in rows.values()]
    strengths += [row[h] for row in records("ratings", event) for h in ("Start", "Fitted")]
    assert all(re.fullmatch(r"\d+[kd]", strength) for strength in strengths)


def test_knock_out_standings_lead_with_the_round_reached():
    rows = records("standings", small_event(8, 3, "System=Knock-out"))
    assert list(rows[0])[:3] == ["Rank", "Name", "Round reached"]
    assert "Points" not in rows[0]
    reached = [row["Round reached"] for row in rows]
    assert reached == ["Final (still in)"] * 2 + ["Semifinals"] * 2 + ["Quarterfinals"] * 4


def test_the_analysis_is_published_only_if_asked():
    event = played(make_event(8, "Rounds=3", "Replays=100"), 3)
    assert "analysis.html" not in report_files(event, View(), Templates(), {})
    asked = event.with_settings({"Publish analysis": "Yes"})
    assert "analysis.html" in report_files(asked, View(), Templates(), {})


def test_a_page_has_the_rounds_ahead_of_the_totals():
    event = pair(make_event(4)).event
    page = report_files(event, View(), Templates(), {})["wall-chart.html"].decode()
    assert re.findall(r"<th .*?>(.*?)</th>", page) == [
        "No",
        "Name",
        "Rating",
        "R1",
        "Points",
        "Rank",
    ]
