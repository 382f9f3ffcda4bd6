"""Damage is noticed before anything is written, with a way back. Honest edits raise no alarm."""

from datetime import datetime

import pytest


def noticed_and_mended(file, before, words):
    assert words in file.refuses(2, "pair")
    assert "Nothing else was undone" in file.ok("undo")
    assert file.inputs == before
    assert "Warning" not in file.ok("update")


@pytest.fixture
def annotated(odd):
    with odd.edit() as book:
        book.players.fill("Paid", range(1, 12))
        book.players.fill("Team", ["Rooks", "Kings", "Pawns"] * 4)
        book.rounds.fill("Clock", range(1, 13))
    odd.ok("update")
    return odd


def test_a_deleted_player_comes_back_with_the_users_cells(annotated):
    before = annotated.inputs
    with annotated.edit() as book:
        book.players.delete(book.players.find(Name="Eve"))
    assert "Eve (ID 5) has rows on Rounds" in annotated.refuses(2, "update", "--force")
    noticed_and_mended(annotated, before, "deleted from Players")
    assert annotated.look().players.column("Name").count("Eve") == 1


@pytest.mark.parametrize("which", [{"Round": 1, "Board": 2}, {"Round": 2, "Result": "bye"}])
def test_a_deleted_game_or_bye_comes_back(annotated, which):
    before = annotated.inputs
    with annotated.edit() as book:
        book.rounds.delete(book.rounds.find(**which))
    noticed_and_mended(annotated, before, "A row was deleted from Rounds")


def test_a_deleted_player_and_a_deleted_game_are_mended_together(odd):
    before = odd.inputs
    with odd.edit() as book:
        book.players.delete(book.players.find(Name="Eve"))
        book.rounds.delete(book.rounds.find(Round=1, Board=1))
    noticed_and_mended(odd, before, "A row was deleted")


def test_a_deletion_that_was_meant_can_be_forced_once_and_for_all(second):
    with second.edit() as book:
        book.rounds.delete(book.rounds.find(Round=2, Board=4))
    assert "--force" in second.refuses(2, "update")
    second.ok("update", "--force")
    second.ok("update")
    assert len(second.seated(2)) == 3


@pytest.mark.parametrize(
    ("sheet", "heading", "reverse"),
    [
        ("players", "Name", False),
        ("players", "Rating", False),
        ("players", "Team", True),
        ("players", "ID", True),
        ("players", "SNo", True),
        ("rounds", "Result", False),
        ("rounds", "White", False),
        ("rounds", "Black", True),
        ("rounds", "White ID", False),
        ("rounds", "Black ID", False),
        ("rounds", "Round", True),
        ("rounds", "Board", True),
    ],
)
def test_a_column_sorted_alone_is_put_back(annotated, sheet, heading, reverse):
    before = annotated.inputs
    with annotated.edit() as book:
        getattr(book, sheet).sort_alone(heading, reverse)
    noticed_and_mended(annotated, before, "sorted without the others")


def test_mending_a_sort_keeps_the_results_typed_since(second):
    with second.edit() as book:
        book.game(2, 1, Result="0-1")
    expected = second.inputs
    with second.edit() as book:
        book.rounds.sort_alone("White")
    noticed_and_mended(second, expected, "White has changed places")


def test_results_that_were_typed_and_then_sorted_are_asked_for_again(second):
    before = second.inputs
    with second.edit() as book:
        book.rounds.fill("Result", [*book.rounds.column("Result")[:4], "0-1", "½-½"])
        book.rounds.sort_alone("Result", reverse=True)
    noticed_and_mended(second, before, "2 values typed in it since the last action")


def test_one_round_of_results_sorted_alone_is_noticed(odd):
    before = odd.inputs
    with odd.edit() as book:
        results = book.rounds.column("Result")
        book.rounds.fill("Result", sorted(results[:5], reverse=True))
    noticed_and_mended(odd, before, "Result has changed places")


def test_a_new_player_with_a_taken_id_gets_a_free_one(second):
    with second.edit() as book:
        book.players.add(ID=3, SNo=3, Name="Abe")
        book.players.sort_rows("Name")
    assert "Abe has ID 3, as Cleo does" in second.refuses(2, "update")
    assert "Abe is ID 9" in second.ok("undo")
    assert second.players["Cleo"].id == 3


@pytest.mark.parametrize(("typed", "words"), [(3, "as Cleo does"), (77, "An ID is permanent")])
def test_an_id_typed_over_is_put_back(second, typed, words):
    before = second.inputs
    with second.edit() as book:
        book.player("Eve", ID=typed)
    noticed_and_mended(second, before, words)
    assert second.look().players.column("ID") == list(range(1, 9))


@pytest.mark.parametrize(
    ("sheet", "heading", "value", "words"),
    [
        ("rounds", "Result", datetime(2026, 1, 2), "as Text"),
        ("players", "Byes", 3.1, "3,10"),
        ("players", "Rating", "#N/A", "the error #N/A"),
        ("rounds", "Result", '=IF(1,"1-0")', "formula with no stored value"),
    ],
)
def test_a_spoilt_cell_is_named_and_left_for_retyping(second, sheet, heading, value, words):
    with second.edit() as book:
        cells = getattr(book, sheet)
        cells.put(cells.header_row + 2, **{heading: value})
    for command in ("update", "undo"):
        said = second.refuses(2, command)
        assert f"{cells.address(cells.header_row + 2, heading)}: " in said
        assert words in said


def test_mending_leaves_an_unreadable_result_for_its_owner(second):
    with second.edit() as book:
        book.players.add(ID=3, Name="Abe")
        book.game(2, 1, Result="won")
    second.ok("undo")
    assert "'won'" in second.refuses(2, "update")


@pytest.mark.parametrize(("sheet", "heading"), [("players", "Name"), ("rounds", "White")])
def test_damage_in_one_section_holds_up_no_other_and_can_still_be_mended(sections, sheet, heading):
    sections.finish_round()
    open_section = sections.seated(1)
    with sections.edit() as book:
        cells = getattr(book, sheet)
        cells.delete(cells.find(**{heading: "Ana"}))
    assert sections.run("pair").status == 1
    assert sections.run("update").status == 1
    assert "Put " in sections.ok("undo")
    assert sections.seated(1) == open_section
    assert [section.last_round for section in sections.event.sections] == [1, 2]


def test_a_locked_setting_stays_refused_until_it_is_put_back(second):
    with second.edit() as book:
        book.setting("System", "US Chess")
    assert "System is locked" in second.refuses(1, "update")
    assert second.run("result", 1, "1-0").status == 1
    assert "System is locked" in second.refuses(1, "update")
    second.ok("set", "System=Swiss")
    second.ok("update")
    assert second.game(2, 1).result == "1-0"


def swap_two_results(book):
    book.game(1, 2, Result="1-0")
    book.game(1, 4, Result="0-1")


def re_pair_two_boards(book):
    one, other = (book.rounds.records()[book.rounds.find(Round=2, Board=b)] for b in (1, 2))
    book.game(2, 1, Black=other["Black"])
    book.game(2, 2, Black=one["Black"])


def re_pair_a_round_in_order(book):
    for board in (1, 2, 3, 4):
        book.game(2, board, White_ID=board, White=None, Black_ID=board + 4, Black=None)


def reverse_played_colours(book):
    for row, game in list(book.rounds.records().items())[:4]:
        book.rounds.put(row, White=game["Black"], Black=game["White"])


def clear_the_unplayed_round(book):
    for _ in range(4):
        book.rounds.delete(book.rounds.find(Round=2))


def trade_two_ratings(book):
    book.players.fill("Rating", [1950, 2000])


def move_everyone_up_a_rating(book):
    book.players.fill("Rating", [rating + 50 for rating in book.players.column("Rating")])


@pytest.mark.parametrize(
    "edit",
    [
        swap_two_results,
        re_pair_two_boards,
        re_pair_a_round_in_order,
        reverse_played_colours,
        clear_the_unplayed_round,
        trade_two_ratings,
        move_everyone_up_a_rating,
    ],
)
def test_an_honest_edit_raises_no_alarm(second, edit):
    before = second.inputs
    with second.edit() as book:
        edit(book)
    second.ok("update")
    assert second.inputs != before


def test_check_ins_may_come_and_go(entered):
    for marks in ("x.x..x..", "xxx.....", "....xx.x", ".xx....x", "xxxxxxxx", "........"):
        with entered.edit() as book:
            book.players.fill("Checked in", [mark.strip(".") or None for mark in marks])
        entered.ok("update")
        assert sum(p.checked_in for p in entered.event.players) == marks.count("x")


def test_a_renamed_section_keeps_its_round(sections):
    with sections.edit() as book:
        book.players.fill("Section", ["Open"] * 6 + ["Under 12"] * 6)
    sections.ok("update")
    assert sections.look().rounds.column("Section") == ["Open"] * 3 + ["Under 12"] * 3
    sections.ok("unpair", "--section", "Under 12")
    assert sections.look().rounds.column("Section") == ["Open"] * 3
