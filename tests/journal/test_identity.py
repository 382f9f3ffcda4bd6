"""What the journal tells of names, IDs and events, and what is left when it is lost."""

import openpyxl
import pytest

from sheetpair import files
from sheetpair.journal.snapshot import PLAYER, stored_changes
from sheetpair.model.lots import lot
from sheetpair.model.records import Game, Player
from tests.support.by_hand import EventFile


@pytest.mark.parametrize("journal", [True, False])
def test_a_rename_on_players_is_followed_on_rounds(paired, journal):
    with paired.edit() as book:
        book.player("Eve", Name="Eva")
        if not journal:
            book.lose_journal()
    paired.ok("update")
    assert (paired.look().rounds.column("Black")[0], paired.game(1, 1).black) == ("Eva", 5)


def test_a_players_old_name_may_pass_to_a_new_player(paired):
    with paired.edit() as book:
        book.player("Eve", Name="Eva")
        book.players.add(Name="Eve")
    paired.ok("update")
    assert paired.game(1, 1).black == 5


@pytest.mark.parametrize(("heading", "values"), [("Black", ["hugo", "Eve"]), ("Black ID", [2, 5])])
def test_a_name_or_an_id_typed_over_a_game_changes_the_player(paired, heading, values):
    with paired.edit() as book:
        book.rounds.fill(heading, values)
    paired.ok("update")
    rounds = paired.look().rounds
    assert (rounds.column("Black")[:2], rounds.column("Black ID")[:2]) == (["Hugo", "Eve"], [2, 5])


def test_an_unknown_name_typed_over_a_game_is_an_error(paired):
    with paired.edit() as book:
        book.game(1, 1, Black="Hugoo")
    said = paired.refuses(2, "update")
    assert "no player 'Hugoo'. Did you mean" in said
    assert "deleted" not in said


def test_without_a_journal_another_players_name_is_an_error(paired):
    with paired.edit() as book:
        book.rounds.fill("Black", ["Hugo", "Eve"])
        book.lose_journal()
    assert "'Hugo' is not the player with ID 5" in paired.refuses(2, "update")


def test_a_typed_row_needs_a_name_that_is_unique(entered):
    with entered.edit() as book:
        book.players.add(Name="Ana")
        book.rounds.add(Round=1, White="Ana", Black="Bea")
    assert "Ana (ID 1) or Ana (ID 9)" in entered.refuses(2, "pair")
    with entered.edit() as book:
        book.rounds.fill("White", ["Ana (ID 9)"])
    entered.ok("pair")
    assert any(game.seats == (9, 8) for game in entered.event.games)


def test_an_id_is_never_used_again(entered):
    with entered.edit() as book:
        book.players.delete(book.players.find(Name="Bea"))
    entered.ok("add", "-", text="Name\nXavi\n")
    assert entered.players["Xavi"].id == 9
    entered.ok("undo")
    with entered.edit() as book:
        book.players.add(Name="Yara")
    entered.ok("update")
    assert entered.look().players.column("ID") == [*range(1, 8), 10]


def test_cleared_ids_come_back(second):
    before = second.inputs
    with second.edit() as book:
        book.players.fill("ID", [None] * 8)
        book.players.sort_rows("Name")
    second.ok("update")
    assert second.inputs == before


def test_without_a_journal_a_newcomer_does_not_inherit_a_deleted_players_games(paired):
    with paired.edit() as book:
        book.players.delete(book.players.find(Name="Bea"))
        book.players.add(Name="Yara")
        book.lose_journal()
    assert "No player has ID 8 (Bea)" in paired.refuses(2, "update")


def test_a_cleared_copy_with_a_new_date_is_a_new_event(second):
    copy = second.copy("next week")
    with copy.edit() as book:
        book.workbook["Rounds"].delete_rows(book.rounds.header_row + 1, 8)
    assert "change Date on Settings" in copy.refuses(2, "pair")
    with copy.edit() as book:
        book.setting("Date", "2026-06-06")
    assert "new event" in copy.ok("pair")
    old, new = second.event.settings, copy.event.settings
    assert new.seed != old.seed
    assert new.event_id != old.event_id
    assert not any("Round 2" in what for _, what in copy.log())
    assert "different event" in second.refuses(2, "merge", copy)
    copy.ok("undo")
    copy.refuses(1, "undo")


def test_a_new_date_alone_or_a_cleared_seed_makes_no_new_event(second):
    old = second.event.settings
    with second.edit() as book:
        book.setting("Date", "2026-06-06")
        book.setting("Seed", None)
        book.setting("Event ID", None)
    second.ok("update")
    assert (second.event.settings.seed, second.event.settings.event_id) == (old.seed, old.event_id)


def spoil_an_entry(book):
    book.workbook["Journal"]["E3"] = "#oops"


def delete_an_entry(book):
    book.workbook["Journal"].delete_rows(3)


@pytest.mark.parametrize(
    "lose", [lambda book: book.lose_journal(), spoil_an_entry, delete_an_entry]
)
def test_losing_the_journal_loses_no_part_of_the_event(odd, lose):
    twin = odd.copy("twin")
    with odd.edit() as book:
        lose(book)
    odd.ok("pair")
    twin.ok("pair")
    assert (odd.event.players, odd.event.games) == (twin.event.players, twin.event.games)
    assert "damaged" not in odd.ok("undo")
    assert [len(odd.seated(number)) for number in (2, 3)] == [6, 0]
    assert "nothing to undo" in odd.refuses(1, "undo")


def test_a_round_stays_posted_when_the_journal_starts_again(second):
    with second.edit() as book:
        book.lose_journal()
    second.ok("update")
    assert "Round 2 is taken back" in second.ok("unpair")


def test_a_workbook_made_by_hand_works_and_keeps_its_own_journal_and_log(tmp_path):
    workbook, file = openpyxl.Workbook(), EventFile(tmp_path / "mine.xlsx")
    sheets = {
        "Players": [["Name"], ["Ana"], ["Bea"], ["Cleo"], ["Dov"]],
        "Rounds": [["Round", "White", "Result", "Black"]],
        "Settings": [["Setting", "Value"]],
        "Journal": [["Dear diary"]],
        "Log": [["Bought clocks"]],
    }
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(file.path)
    file.ok("pair")
    assert "Undid Pair" in file.ok("undo")
    workbook = file.look().workbook
    assert list(workbook["Journal"].values) == [("Dear diary",)]
    assert list(workbook["Log"].values) == [("Bought clocks",)]


def test_the_journal_is_hidden_chained_and_only_added_to(paired):
    before = list(paired.look().workbook["Journal"].values)
    paired.ok("undo")
    journal = paired.look().workbook["Journal"]
    _, *rows = after = list(journal.values)
    assert (journal.sheet_state, after[:-1]) == ("hidden", before)
    assert [row[3] for row in rows] == ["new", "pair", "undo"]
    assert [row[1] for row in rows[1:]] == [row[0] for row in rows[:-1]]


@pytest.mark.parametrize("stored", [[7, "Ana"], [*Player(7, "Ana")[:-2], "from a later release"]])
def test_records_of_another_release_are_read(stored):
    assert stored_changes([[[PLAYER, 7], stored]]) == {(PLAYER, 7): Player(7, "Ana")[:-2]}


def test_the_log_tells_what_actions_and_people_did_latest_first(paired):
    with paired.edit() as book:
        book.game(1, 1, Result="=")
        book.player("Eve", Rating=1810, Checked_in="x")
        book.players.add(Name="Yara")
    paired.ok("result", 2, "0-1")
    log = paired.log()
    assert log[0] == ("Result", "Round 1, board 2: Finn - Hugo, 0-1.")
    assert [what for who, what in log if who == "By hand"] == [
        "Eve (ID 5): Rating 1800 changed to 1810, checked in.",
        "Yara (ID 9): added.",
        "Round 1, board 1, Ana - Eve: Result ½-½.",
    ]
    assert ("Pair", "Round 1 is paired: 4 games on boards 1 to 4.") in log


def test_a_long_entry_spans_cells_and_its_log_puts_the_unusual_first(entered):
    rows = (f"Guest {lot('', 'name', number):x}\n" for number in range(400))
    entered.ok("add", "-", text="Name\n" + "".join(rows))
    with entered.edit() as book:
        assert [row[3] for row in book.workbook["Journal"].values].count("add") > 1
        book.players.fill("Checked in", ["x"] * 100)
        book.setting("Rounds", 6)
    entered.ok("update")
    by_hand = [what for who, what in entered.log() if who == "By hand"]
    assert by_hand[:2] == ["Setting Rounds: 5 changed to 6.", "Ana (ID 1): checked in."]
    assert by_hand[40:] == ["And 61 more changes."]
    entered.ok("undo", "--force")
    assert len(entered.event.players) == 8


def test_an_action_tells_how_things_stand_after_it(tmp_path):
    file = EventFile.new(tmp_path / "event.xlsx", 5, settings=["System=Round robin", "Rounds="])
    file.ok("pair")
    assert "will join" in file.ok("add", "-", text="Name\nYara\n")
    assert "will join" not in file.ok("pair")


def test_an_imported_events_games_are_not_taken_for_hand_pairings(paired, tmp_path):
    games = [Game("", number, 1, 2, "1-0", 1) for number in (1, 2, 3)]
    event = paired.event.with_games(games, paired.event.games)
    outcome = files.create(tmp_path / "imported.xlsx", event)
    assert not any("Rematch" in message.text for message in outcome.messages)
    assert not any(game.note for game in EventFile(tmp_path / "imported.xlsx").event.games)


def test_a_record_with_no_row_yet_is_given_no_address(entered, tmp_path):
    event = entered.event.with_players([Player(9, "Yara", rating="12OO")])
    messages = files.create(tmp_path / "imported.xlsx", event).messages
    assert [message.address for message in messages if "12OO" in message.text] == [""]
