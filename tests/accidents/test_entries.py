"""Slips on Players that are asked about before they spoil a round."""

import pytest

from sheetpair.model.spellings import alike
from tests.support.doors import Buttons, Commands, roster_of


@pytest.fixture(params=[Commands, Buttons])
def make(request, tmp_path):
    return lambda roster, *settings: request.param(tmp_path / "event.xlsx", roster, *settings)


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
    ],
)
def test_two_spellings_of_one_name(names):
    assert list(alike(names)) == [names]


def test_names_that_differ_on_purpose():
    names = "K-3, K-5, K-12, K1-2, U1200, U1400, 1400+, 1400, Major, Minor, Open, Open B, A, B"
    teams = "Alder A, Alder B, Alder Middle, Alder Elementary, Alder II, Alder III, T1, T10, Elder"
    assert not list(alike(f"{names}, {teams}".split(", ")))


def test_a_second_spelling_of_a_section_is_asked_about(make):
    door = make(roster_of(8, ("K-3", "K3")))
    assert "'K3' has 4 players. Did you mean K-3?" in door.refused("pair")
    assert not door.games()
    door.do("pair", yes=True)
    door.play()
    assert "Did you mean" not in door.do("pair")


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
