"""A day at the pairing desk: 140 made-up children in four sections, and all that goes wrong.

`python -m tests.support.desk_day PATH` leaves the workbook behind.
"""

import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

from sheetpair.model.lots import lot
from tests.support.doors import Commands

_FIRST = "Ava Ben Cleo Dev Ella Finn Gia Hugo Iris Jay Kira Leo Mia Noah Opal Pip Rui Sana Tom"
_LAST = "Ash Birch Cedar Dogwood Elm Fir Gum Hazel Ivy Juniper Kapok Larch Maple"
_SCHOOLS = ("Alder", "Brookfield", "Cascade", "Dunmore", "Eastgate", "Fernhill", "Glenwood")
SIZES = {"Open": 30, "U1000": 37, "U600": 40, "K-2": 33}
_TOP_RATINGS = {"Open": 1700, "U1000": 990, "U600": 590, "K-2": 0}
SETTINGS = (
    "Event=Winter Scholastic",
    "Date=2026-12-05",
    "System=US Chess",
    "Rounds=4",
    "First colour=White",
    "Check-in=Yes",
    "Keep team apart=Up to round 3",
    "After a forfeit=Leave out",
)


def name(number):
    first, last = _FIRST.split(), _LAST.split()
    return f"{first[number % len(first)]} {last[number % len(last)]}"


# In the Open the top seed would meet the sixteenth, but they are siblings.
SIBLINGS, WHEELCHAIR = (name(0), name(15)), name(35)
STUCK_IN_TRAFFIC, HOUSE = (name(70), name(71)), "Pat Parent"


def roster():
    lines = ["Name,Rating,Section,School,Avoid,Checked in,Fixed board,Status"]
    for section, size in SIZES.items():
        for rank in range(size):
            n = len(lines) - 1
            who, rating = name(n), _TOP_RATINGS[section] and _TOP_RATINGS[section] - 12 * rank
            marks = [
                "Ash" * (who in SIBLINGS),
                "x" * (who not in STUCK_IN_TRAFFIC),
                "99" * (who == WHEELCHAIR),
            ]
            lines.append(",".join([who, str(rating), section, _SCHOOLS[n % 7], *marks, ""]))
    return "\n".join([*lines, f"{HOUSE},,K-2,,,,,House"])


def by_lot(game):
    return ("1-0", "1-0", "0-1", "0-1", "½-½")[lot("day", game["White"], game["Black"]) % 5]


def players_of(game):
    return game["White"], game["Black"]


def boards(door, number):
    return {g["Board"]: (*players_of(g), g["Result"]) for g in door.games(number) if g["Board"]}


def run_the_day(door):
    for step in (_round_one, _round_two, _round_three, _round_four, _the_end):
        step(door)


def _round_one(door):
    """Check-in, a chosen bye, a house player, latecomers, a no-show and an extra game."""
    door.append(
        "Prize list",
        {"Prize": "1st", "Amount": "50", "Award": "Trophy"},
        {"Prize": "2nd", "Amount": "20"},
    )
    door.append("Rounds", {"Section": "U1000", "Round": 1, "White": name(60), "Result": "bye"})
    said = door.do("pair")
    assert f"Not checked in, so not paired: {' and '.join(STUCK_IN_TRAFFIC)}" in said
    assert door.game_of(HOUSE, 1)["Black"]
    assert [g["White"] for g in door.games(1) if g["Result"] == "bye"] == [name(60)]

    posted = boards(door, 1)
    for who in STUCK_IN_TRAFFIC:
        door.change(who, Checked_in="x")
    no_show = door.game_of(name(40), 1)
    door.change(name(40), Status="Absent")
    door.do("patch")
    patched = boards(door, 1)
    (stranded,) = set(players_of(no_show)) - {name(40)}
    assert set(patched.pop(no_show["Board"])[:2]) == {stranded, name(60)}
    next_free = max(g["Board"] or 0 for g in door.games(1, "U600"))
    assert set(patched.pop(next_free)[:2]) == set(STUCK_IN_TRAFFIC)
    assert patched == {board: game for board, game in posted.items() if board != no_show["Board"]}

    door.append(
        "Rounds",
        {"Section": "Open", "Round": 1, "White": name(3), "Black": HOUSE, "Kind": "extra game"},
    )
    forfeit = door.game_of(name(100), 1)
    door.enter(
        "Rounds", {forfeit["row"]: {"Result": "-/+" if forfeit["White"] == name(100) else "+/-"}}
    )
    door.play(by_lot)


def _round_two(door):
    """A return, a withdrawal, a game typed ahead, swaps and an unfinished game."""
    door.change(name(40), Status=None)
    door.change(name(120), Status="Withdrawn")
    door.append("Rounds", {"Section": "Open", "Round": 2, "White": name(1), "Black": name(28)})
    assert f"Left out after a forfeit, so not paired: {name(100)}" in door.do("pair")
    assert players_of(door.game_of(name(1), 2)) == (name(1), name(28))
    assert door.game_of(name(40), 2)["Result"] != "zero bye"
    assert not door.game_of(HOUSE, 2)["Black"]

    old = door.game_of(name(5), 1)
    one, other = (door.game_of(who, 2) for who in players_of(old))
    seat = "Black" if one["White"] == old["White"] else "White"
    door.enter("Rounds", {one["row"]: {seat: old["Black"]}})
    assert f"{old['Black']} is also on board" in door.refused("update")
    door.enter(
        "Rounds",
        {other["row"]: {"White" if other["White"] == old["Black"] else "Black": one[seat]}},
    )
    assert "Rematch of round 1" in door.do("update")
    assert "Rematch of round 1." in door.game_of(name(5), 2)["Note"]

    door.enter("Rounds", {door.game_of(name(80), 2)["row"]: {"Result": "adj"}})
    door.play(by_lot)


def _round_three(door):
    """Corrections of every kind, a locked setting, and a third colour."""
    door.do("pair")
    assert "is unfinished. Type its result" in door.text_of("Log")
    assert "nfinished" not in door.text_of("Pairings")
    posted, wrong = boards(door, 3), door.game_of(name(0), 1)
    door.enter("Rounds", {wrong["row"]: {"Result": "0-1" if wrong["Result"] == "1-0" else "1-0"}})
    said = door.do("update")
    assert f"{name(0)}: points" in said
    assert "place" in said
    assert boards(door, 3) == posted

    door.setting("Win points", "3")
    assert "Win points is locked" in door.refused("update")
    door.setting("Win points", None)
    door.setting("Requested byes", "½")
    door.change(name(10), Name="Kira O'Kapok")
    door.change(name(45), Rating=1040)
    door.change(name(120), Status=None)
    door.change(name(90), Byes="4")
    door.append("Players", {"Name": name(110), "Section": "K-2", "Checked in": "x"})
    said = door.do("update")
    assert "is rated 1040, but U1000 is for players under 1000" in said
    assert "one person is entered twice" in said
    assert sum("Kira O'Kapok" in players_of(game) for game in door.games()) == 3
    assert f"{name(110)} ({_SCHOOLS[110 % 7]})" in door.text_of("Standings")

    whites = Counter(
        g["White"]
        for g in door.games()
        if g["Round"] < 3 and "F" not in g["Result"] and g["Black"] and not g["Kind"]
    )
    game = next(g for g in door.games(3) if whites[g["Black"]] == 2)
    door.enter("Rounds", {game["row"]: {"White": game["Black"], "Black": game["White"]}})
    assert "Third White in a row" in door.do("update")
    door.play(by_lot)


def _round_four(door):
    """A change of section, and the adjourned game finished."""
    door.change(name(45), Section="Open")
    door.enter("Rounds", {door.game_of(name(80), 2)["row"]: {"Result": "½-½"}})
    assert f"{name(45)} moves to Open and keeps the games played" in door.do("pair")
    assert door.game_of(name(45), 4)["Section"] == "Open"
    assert door.game_of(name(90), 4)["Result"] == "half bye"
    assert door.game_of(name(120), 4)["Result"] != "zero bye"
    door.play(by_lot)
    assert door.do("update").count("the standings are final") == len(SIZES)


def _the_end(door):
    games = [game for game in door.games() if game["Board"]]
    assert not any(set(players_of(game)) == set(SIBLINGS) for game in games)
    school = {row["ID"]: row["Team"] for row in door.table("Players")}
    same_school = [
        g for g in games if school[g["White ID"]] and school[g["White ID"]] == school[g["Black ID"]]
    ]
    assert all(game["Round"] == 4 or game["Note"] for game in same_school)
    assert {g["Board"] for g in games if WHEELCHAIR in players_of(g)} == {99}
    for number in range(1, 5):
        ranges = [
            [
                g["Board"]
                for g in games
                if (g["Round"], g["Section"]) == (number, s) and g["Board"] != 99
            ]
            for s in SIZES
        ]
        assert all(max(upper) < min(lower) for upper, lower in pairwise(ranges))

    worth = {"1-0": (1, 0), "0-1": (0, 1), "½-½": (0.5, 0.5), "bye": (1, 0), "zero bye": (0, 0)}
    points = {row["Name"]: row["Points"] for row in door.table("Standings", "Rank")}
    for who in (name(3), name(45)):
        own = (door.game_of(who, number) for number in range(1, 5))
        assert points[who] == sum(worth[game["Result"]][game["Black"] == who] for game in own)
    assert HOUSE not in door.text_of("Prizes")


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.unlink(missing_ok=True)
    run_the_day(Commands(path, roster(), *SETTINGS))
