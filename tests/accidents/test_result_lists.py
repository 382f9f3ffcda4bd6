"""The names and IDs in a list of results agree with the board, or decide it."""

import pytest

import sheetpair
from tests.support.by_hand import EventFile
from tests.support.cli import ok

HEADER = "Board,White,Result,Black\n"


@pytest.fixture(scope="module")
def paired(tmp_path_factory):
    event = EventFile.new(tmp_path_factory.mktemp("lists") / "event.xlsx")
    event.ok("edit", "Ana", "Name=Ana María Ruiz")
    event.ok("pair")
    return event


@pytest.fixture
def event(paired, tmp_path):
    """Round 1 is Ana María Ruiz - Eve, Finn - Hugo, Cleo - Gus and Bea - Jon."""
    return paired.copy("event", tmp_path)


def listed(event, text):
    path = event.path.with_suffix(".csv")
    path.write_text(text, encoding="utf-8")
    return path


def exported(event):
    """The pairings, with a win for White on every board."""
    rows = ok("show", event, "pairings", "--format", "csv").rows
    lines = (",".join((row | {"Result": "1-0"}).values()) for row in rows)
    return listed(event, "\n".join([",".join(rows[0]), *lines]))


def winners(event):
    now = event.event
    return {player for section in now.sections for player, score in section.scores.items() if score}


def whites(event):
    return {game.white for game in event.event.games}


def test_a_swapped_colour_leaves_the_point_with_the_winner(event):
    path, meant = exported(event), whites(event)
    event.ok("swap", "Finn")
    said = event.ok("result", "--from", path)
    assert "line 3: The list has the colours the other way round" in said
    assert "Hugo - Finn, 0-1 on board 2" in said
    assert winners(event) == meant


def test_the_api_follows_renumbered_boards(event):
    path = listed(event, HEADER + "1,Ana María Ruiz,1-0,Eve\n2,Finn,0-1,Hugo")
    with event.edit() as book:
        book.rounds.fill("Board", [2, 1])
    said = sheetpair.open(event.path).results(path)
    assert sum("this game on board" in message.text for message in said) == 2
    assert winners(event) == {1, 2}


def test_a_list_of_a_round_that_was_paired_again_is_refused(event):
    path = exported(event)
    event.ok("swap", "Eve", "Hugo")
    said = event.refuses(2, "result", "--from", path)
    assert "line 3: Board 2 of round 1 is Finn - Eve, not Finn - Hugo" in said


def test_last_rounds_list_is_refused_until_it_names_its_round(event):
    event.finish_round()
    event.ok("pair")
    path = listed(event, HEADER + "2,Finn,1-0,Hugo")
    assert "That game is in round 1" in event.refuses(2, "result", "--from", path)
    event.ok("result", "--from", path, "--round", 1)
    assert event.game(1, 2).result == "1-0"


def test_the_first_games_list_is_not_taken_for_the_return_game(tmp_path):
    event = EventFile.new(
        tmp_path / "event.xlsx", 2, settings=["System=Double round robin", "Rounds=2"]
    )
    event.ok("pair")
    ((white, black),) = event.seated(1)
    path = listed(event, f"{HEADER}1,{white},1-0,{black}")
    event.ok("result", "--from", path)
    assert "That game is in round 1" in event.refuses(2, "result", "--from", path)


def test_another_sections_list_is_refused(tmp_path):
    event = EventFile.new(tmp_path / "event.xlsx", 4, ("Open", "Junior"))
    event.ok("pair")
    path = listed(event, HEADER + "1,Cleo,1-0,Jon")
    said = event.refuses(2, "result", "--from", path, "--section", "Open")
    assert "That game is in round 1 of Junior" in said
    path = listed(event, f"Section,{HEADER}Junior,,Cleo,1-0,Jon")
    assert "has results of Junior" in event.ok("result", "--from", path, "--section", "Open")


def test_a_list_that_names_an_earlier_round_is_said_to_go_there(event):
    path = exported(event)
    event.finish_round()
    event.ok("pair")
    assert "Entered 4 results in round 1." in event.ok("result", "--from", path, "--round", 2)


@pytest.mark.parametrize(
    "text",
    [
        HEADER + '1,"RUIZ, Ana Maria",1-0,Eve',
        HEADER + "1,A. Ruiz (2000),1-0,Eve 1800",
        HEADER + "1,Eve,0F-1F,Ana",
        "White,Black,Result\nEve,Ruiz,0-1",
        "Board,White ID,Black ID,Result\n1,5,1,0-1",
        "Board,White,Result\n1,Eve,0-1",
    ],
)
def test_players_are_recognised_as_people_write_them(event, text):
    event.ok("result", "--from", listed(event, text))
    assert winners(event) == {1}


def test_a_name_corrected_since_is_still_known(event):
    path, meant = exported(event), whites(event)
    event.ok("edit", "Finn", "Name=Phineas")
    event.ok("result", "--from", path)
    assert winners(event) == meant


def test_a_winner_given_by_colour_is_the_lists(event):
    event.ok("result", "--from", listed(event, "White,Black,Result,Winner\nHugo,Finn,draw,White"))
    assert event.game(1, 2).winner == event.players["Hugo"].id


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEADER + "2,Fynn,1-0,Hugo", "no player 'Fynn'. Did you mean Finn?"),
        ("Board,White ID,White,Result\n2,3,Finn,1-0", "ID 3 is Cleo, not Finn"),
        ("Board,White ID,Result\n2,44,1-0", "No player has ID 44"),
        ("Board,White,Result\n3,Finn,1-0", "is Cleo - Gus, not Finn"),
        (HEADER + "2,Finn,1-0,Hugo\n2,Hugo,1-0,Finn", "two different results"),
        ("Board,Result,Winner\n2,,Finn", "a Winner but no Result"),
    ],
)
def test_a_line_that_disagrees_is_named_and_nothing_is_entered(event, text, words):
    assert words in event.refuses(2, "result", "--from", listed(event, text))
