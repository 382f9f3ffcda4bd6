"""Slips on Players that are asked about before they spoil a round."""

import pytest

from sheetpair.actions.entry_warnings import entry_warnings
from sheetpair.engine.systems.registry import new_event
from sheetpair.model.records import Player
from sheetpair.model.spellings import alike
from tests.support.cli import ok
from tests.support.doors import Commands, roster_of


def with_teams(*teams):
    lines = (f"Player {n:03},{2000 - 10 * n},{team}" for n, team in enumerate(teams))
    return "\n".join(["Name,Rating,Team", *lines])


@pytest.mark.parametrize(
    "names",
    [
        ("K-3", "K3"),
        ("U1200", "Under 1200"),
        ("Open", "Opne"),
        ("Open", "Open section"),
        ("Alder Elementary", "Alder Elem."),
        ("Alder Elementary School", "Alder"),
        ("Alder ES", "Alder Elementary"),
        ("St Mary's", "Saint Marys"),
        ("Öresund", "Oresund"),
        ("Lakeside", "Lake Side"),
        ("Washington", "Washingon"),
        ("Birch Academy", "Birch Acadmy"),
        ("Cedar School", "Cedar Sch."),
        ("Team Rooks", "Taem Rooks"),
        ("Oak Chess Club", "Oak Ches Club"),
    ],
)
def test_two_spellings_of_one_name(names):
    assert list(alike(names)) == [names]


def test_names_that_differ_on_purpose():
    names = "K-3, K-5, K-12, K1-2, U1200, U1400, 1400+, 1400, Major, Minor, Open, Open B, A, B"
    teams = "Alder A, Alder B, Alder Middle, Alder Elementary, Alder II, Alder III, T1, T10, Elder"
    assert not list(alike(f"{names}, {teams}".split(", ")))


def test_a_misspelt_school_is_told_of_once_before_the_start(tmp_path):
    roster = with_teams("Birch Academy", "Birch Academy", "Birch Acadmy", "Alder")
    told = ok("new", tmp_path / "event.xlsx", "--players", "-", text=roster).err
    assert told.count("spell them alike") == 1


def test_a_second_spelling_of_a_section_is_asked_about(make):
    door = make(roster_of(8, ("K-3", "K3")))
    assert "'K3' has 4 players. Did you mean K-3?" in door.refused("pair")
    assert not door.games()
    door.do("pair", yes=True)
    door.play()
    assert "Did you mean" not in door.do("pair")


@pytest.mark.parametrize(
    ("field", "names"),
    [
        ("team", ["Alder Elem", "Alder Elem", *["Alder Elementary"] * 3, "Alder"]),
        ("section", [*["Reserve"] * 3, "Resreve", "Resreve"]),
    ],
)
def test_a_misspelling_has_one_warning_which_names_the_usual_spelling(field, names):
    players = [Player(n, f"P{n}", row=n, **{field: name}) for n, name in enumerate(names, 1)]
    told = [message.text for message in entry_warnings(new_event(players), players)]
    assert len(told) == len(set(names)) - 1
    assert all(f"Did you mean {names[2]}?" in text for text in told)


@pytest.mark.parametrize(
    ("cells", "said"),
    [("NWSRS ID=12", "which is no NWSRS ID"), ("Expires=2001-01-31", "expired on 2001-01-31")],
)
def test_a_membership_that_is_typed_after_the_start_is_checked(tmp_path, cells, said):
    door = Commands(tmp_path / "event.xlsx", roster_of(4), "Rounds=3")
    door.do("pair")
    assert said in ok("edit", door.path, "Player 000", cells).err


def test_a_second_spelling_of_a_team_stops_only_a_pairing_that_it_would_change(make):
    door = make(with_teams("Alder Elementary", "Birch", "Alder Elem", "Cedar"))
    assert "Did you mean Alder Elementary?" in door.do("update")
    door.setting("Keep team apart", "Always")
    assert "Players!" in door.refused("pair")
    door.change("Player 002", Team="Alder Elementary")
    door.do("pair")
    assert "Player 002" not in door.game_of("Player 000", 1).values()


@pytest.mark.parametrize("action", ["pair", "patch"])
def test_a_latecomer_is_asked_about_too(make, action):
    door = make(with_teams(*["Alder Elementary", "Birch", "Cedar"] * 2), "Keep team apart=Always")
    door.do("pair")
    if action == "pair":
        door.play()
    door.append("Players", {"Name": "Late", "Team": "Alder Elem"}, {"Name": "Later"})
    assert "Did you mean Alder Elementary?" in door.refused(action)


@pytest.mark.parametrize("heading", ["Waiting list", "RESERVES", "Not yet paid:"])
def test_a_heading_under_the_players_is_not_paired(make, heading):
    door = make(roster_of(8))
    door.append("Players", {"Name": heading}, {"Name": "Zoe", "Rating": 900})
    assert f"Is '{heading}' a player?" in door.refused("pair")
    assert not door.games()


def test_any_words_that_head_a_block_get_a_warning(make):
    door = make(roster_of(8))
    door.append("Players", {}, {"Name": "Warteliste"}, {"Name": "Zoe", "Rating": 900})
    assert "Is 'Warteliste' a player?" in door.do("update")


def test_an_unrated_player_is_no_heading(make):
    door = make(roster_of(8))
    door.append("Players", {"Name": "Zoe List"}, {"Name": "Tom Waits"})
    door.do("pair")
    assert len(door.games(1)) == 5
