"""Last week's workbook, with Rounds cleared and a new Date, starts a new event."""


def start_next_week(door, date="2026-06-06"):
    cleared = {
        game["row"]: {h: None for h in game if h not in (None, "row")} for game in door.games()
    }
    door.enter("Rounds", cleared)
    door.setting("Date", date)


def test_a_copy_mailed_before_the_first_action_merges(door):
    door.do("pair")
    other_week = door.mailed("other")
    start_next_week(door)
    start_next_week(other_week, "2026-06-13")
    copy = door.mailed()
    copy.append("Players", {"Name": "Walk In", "Rating": 1200})
    copy.change("Player 001", Team="Oak")
    door.change("Player 002", Rating=1500)
    door.do("update")
    door.do("merge", answer=copy.path)
    players = [(row["Name"], row["Rating"], row["Team"]) for row in door.table("Players")]
    assert players[1:] == [
        ("Player 001", 1990, "Oak"),
        ("Player 002", 1500, None),
        ("Player 003", 1970, None),
        ("Walk In", 1200, None),
    ]
    assert "different event" in door.click("merge", answer=other_week.path).text


def test_what_is_carried_over_is_named(door):
    door.change("Player 000", Status="Withdrawn")
    door.change("Player 001", Byes="2", Checked_in="x")
    door.do("pair")
    start_next_week(door)
    door.change("Player 002", Checked_in="x")
    said = door.do("pair")
    for what, who in (("Withdrawn", "000"), ("Byes", "001"), ("Checked in", "001")):
        assert f"{what} is carried over from the last event for Player {who}." in said
