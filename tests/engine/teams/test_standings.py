"""Team standings against a published table and against FIDE's own checker."""

import csv
import random
from fractions import Fraction

import pytest
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from sheetpair.engine.standings.teams import ranked_teams
from sheetpair.engine.tiebreaks.catalogue import team_tie_breaks
from sheetpair.formats.readers import read_event_file
from sheetpair.model.records import Game
from tests.support.events import with_results
from tests.support.matches import findings, team_event
from tests.support.outside import shared
from tests.support.schedules import finished, paired
from tests.support.tables import records

BOARDS = 4
LISTS = (
    "MPvGP EMMSB EMGSB EGMSB EGGSB EMMSB/C1 EMGSB/C1 EGMSB/C1 EGGSB/C2 SB:MP SB:GP WIN:MP PS:GP",
    "EDE",
    "DE:GP",
    "MPvGP BC",
    "MPvGP TBR",
    "MPvGP BBE",
    "MPvGP EDEBT",
    "MPvGP EDEB",
)
SWISS_LISTS = ("BH:MP BH:GP BH:MP/C1 BH:GP/M1 FB:MP", "SSSC")


def test_crete_2024_gives_its_published_table():
    event = read_event_file(shared("real/trf/swissmanager-crete-teams-2024.trf")).event
    event = event.with_settings({"Tie-breaks": "MPvGP, EGGSB, BH:MP"})
    text = shared("real/tables/crete-teams-2024-standings.csv").read_text("utf-8")
    published = list(csv.reader(text.splitlines(), delimiter=";"))[1:]
    headings = ("Rank", "Team", "Matches", "Won", "Drawn", "Lost", "MP", "GP", "EGGSB", "BH:MP")
    assert [[str(row[h]) for h in headings] for row in records("team-standings", event)] == [
        [cell.replace("½", ".5").replace(",", ".") for cell in row] for row in published
    ]


def decide(rng):
    return lambda _game: rng.choice(["1-0", "0-1", "½-½"])


def round_robin(rng, *settings):
    event = team_event(rng.randint(4, 7), BOARDS, "System=Round robin", *settings)
    return with_results(paired(event), decide(rng))


def swiss(rng, *settings):
    """The first five rounds of a round robin of ten."""
    whole = team_event(10, BOARDS, "System=Round robin", *settings)
    games = [game for game in with_results(paired(whole), decide(rng)).games if game.round <= 5]
    return whole.with_games(games).with_settings({"System": "Swiss", "Rounds": "5"})


def as_trf(section):
    """Written here, so that the comparison rests on nothing else of ours."""
    numbers = {player.id: number for number, player in enumerate(sorted(section.entries), 1)}
    lines = [
        "012 Test",
        "042 2026-05-01",
        f"142 {section.last_round}",
        f"352 {'WB' * (BOARDS // 2)}",
    ]
    for who, number in numbers.items():
        score = section.scores[who] / 100
        line = f"001 {number:4}      {who:<33} 2000{'':28}{score:4.1f}    1"
        for turn in section.cards[who]:
            cell = f"{numbers.get(turn.opponent, 0):4} {turn.colour.lower()} {'0=1'[turn.halves]}"
            line += f"  {cell if turn.opponent else '0000 - Z'}"
        lines.append(line)
    for row in sorted(ranked_teams(section), key=lambda row: row.team.sno):
        members = " ".join(f"{numbers[player.id]:4}" for player in row.team.members)
        totals = f"{row.match_points / 100:6.1f} {row.game_points / 100:6.1f}"
        lines.append(f"310 {row.team.sno:3} {row.team.name:32} {'':12} {totals}   1  {members}")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("primary", ["MP", "GP"])
@pytest.mark.parametrize("make", [round_robin, swiss])
@pytest.mark.parametrize("seed", range(8))
def test_values_and_places_agree_with_fides_checker(seed, make, primary):
    event = make(random.Random(seed), f"Team boards={BOARDS}", f"Rank teams by={primary}")
    event = event.with_settings({"Date": "2026-05-01"})
    reader = trf2json()
    reader.parse_file(as_trf(event.sections[0]), 0)
    tournament = reader.get_tournament(1)
    for codes in LISTS + SWISS_LISTS * (make is swiss):
        options = {"tiebreak": [f"{primary}TS", *codes.split()], "check": False}
        options |= {"swiss": make is swiss, "pre_determined": make is round_robin}
        theirs = tiebreak(tournament, -1, options).compute_tiebreaks(tournament, options)
        section = event.with_settings({"Tie-breaks": codes}).sections[0]
        ours = {row.team.sno: row for row in ranked_teams(section)}
        entries = team_tie_breaks(section).entries
        assert len(theirs["competitors"]) == len(ours)
        for competitor in theirs["competitors"]:
            row, expected = ours[competitor["cid"]], competitor["tiebreakScore"][1:]
            assert row.first == competitor["rank"], (codes, row.team.name)
            for entry, value, figure in zip(entries, row.tie_breaks, expected, strict=True):
                if entry.tie_break.measure:
                    # The checker rounds SSSC to two decimals; the rule does not.
                    slack = Fraction(entry.code == "SSSC", 200)
                    difference = Fraction(value, entry.tie_break.scale) - Fraction(figure)
                    assert abs(difference) <= slack, (entry.code, row.team.name)


@pytest.mark.parametrize(
    ("bye", "points"), [("Draw", (1, 1)), ("Win", (3, 2)), ("Nothing", (0, 0))]
)
def test_the_team_left_over_in_a_swiss_scores_the_team_bye(bye, points):
    event = team_event(3, 2, "Team boards=2", f"Team bye={bye}", "Match points=3-1-0")
    event = event.with_games([Game("", 1, 11, 21, "1-0", 1), Game("", 1, 22, 12, "½-½", 2)])
    scores = {row["Team"]: (row["MP"], row["GP"]) for row in records("team-standings", event)}
    assert scores == {"A": (3, 1.5), "B": (0, 0.5), "C": points}


def test_a_team_knock_out_is_ranked_by_the_round_reached():
    event = finished(team_event(3, 2, "System=Knock-out", "Team boards=2"))
    assert [(r["Team"], r["GP"], r["Status"]) for r in records("team-standings", event)] == [
        ("A", 2, "Winner"), ("B", 2, "Runner-up"), ("C", 0, "Out in round 1"),
    ]  # fmt: skip


@pytest.mark.parametrize("typed", ["EDX", "EDE/C1", "BH:XP", "SSSC/K0"])
def test_an_unknown_team_tie_break_is_bad_input(typed):
    (message,) = findings(team_event(2, 2, "Team boards=2", f"Tie-breaks=MPvGP, {typed}"))
    assert message.is_problem
    assert f"'{typed}'" in message.text
