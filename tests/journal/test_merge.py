"""Merge takes every change of the copy, keeps ours, and remembers what it has seen."""

import random

import pytest

from tests.support.by_hand import NAMES, EventFile


def merges_nothing_more(event, copy):
    before = event.path.read_bytes()
    assert "nothing new" in event.ok("merge", copy)
    assert event.path.read_bytes() == before


def test_copies_edited_with_and_without_sheetpair_both_come_in(paired):
    desk, hall = paired.copy("desk"), paired.copy("hall")
    with desk.edit() as book:
        book.player("Ana", Checked_in="x")
        book.game(1, 1, Result="=")
    hall.ok("result", 2, "0-1")
    hall.ok("set", "Rounds=6")
    with paired.edit() as book:
        book.player("Ana", Team="Rooks")
        book.game(1, 3, Result="1-0")
    mailed = desk.path.read_bytes()
    assert "Merged 2 changes" in paired.ok("merge", desk)
    paired.ok("merge", hall)
    assert [paired.game(1, board).result for board in (1, 2, 3, 4)] == ["½-½", "0-1", "1-0", ""]
    ana = paired.players["Ana"]
    assert (ana.checked_in, ana.team, paired.event.settings.rounds) == (True, "Rooks", 6)
    assert desk.path.read_bytes() == mailed
    merges_nothing_more(paired, desk)
    merges_nothing_more(paired, hall)


def test_yesterdays_copy_brings_its_change_and_takes_nothing_back(paired):
    old = paired.copy("old")
    paired.finish_round()
    paired.ok("pair")
    expected = paired.seated(2)
    with old.edit() as book:
        book.player("Eve", Name="Eva")
    paired.ok("merge", old)
    assert paired.game(1, 1).result == "1-0"
    assert paired.seated(2) == {tuple(n.replace("Eve", "Eva") for n in pair) for pair in expected}
    rounds = paired.look().rounds
    assert (rounds.column("White") + rounds.column("Black")).count("Eva") == 2


def test_a_round_paired_in_the_copy_arrives_posted(paired):
    copy = paired.copy("copy")
    copy.finish_round()
    copy.ok("pair")
    paired.ok("merge", copy)
    assert paired.inputs == copy.inputs
    assert "Round 2 is taken back" in paired.ok("unpair")


def test_a_hand_re_pairing_in_the_copy_stays_in_its_rows(paired):
    copy = paired.copy("copy")
    with copy.edit() as book:
        book.game(1, 1, Black="Hugo")
        book.game(1, 2, Black="Eve")
    paired.ok("merge", copy)
    assert paired.look().rounds.column("Black") == ["Hugo", "Eve", "Gus", "Jon"]


def test_our_correction_of_a_merged_result_survives_another_merge(paired):
    copy = paired.copy("copy")
    with copy.edit() as book:
        book.game(1, 1, Result="1-0")
    paired.ok("merge", copy)
    paired.ok("result", 1, "0-1")
    with copy.edit() as book:
        book.game(1, 2, Result="1-0")
    paired.ok("merge", copy)
    assert [paired.game(1, board).result for board in (1, 2)] == ["0-1", "1-0"]


def test_a_copy_that_changes_its_mind_is_followed_each_time(paired):
    copy = paired.copy("copy")
    for result in ("1-0", "0-1", "", "1-0"):
        copy.ok("result", 1, result)
        paired.ok("merge", copy)
        assert paired.game(1, 1).result == result


def test_what_was_typed_before_the_copy_was_made_is_not_the_copys_change(paired):
    with paired.edit() as book:
        book.game(1, 1, Result="1-0")
        book.players.add(Name="Zed")
    copy = paired.copy("copy")
    paired.ok("update")
    with paired.edit() as book:
        book.game(1, 1, Result="0-1")
        book.player("Zed", Name="Zeb")
    paired.ok("merge", copy)
    assert paired.game(1, 1).result == "0-1"
    assert list(paired.players)[8:] == ["Zeb"]


def test_a_copy_of_a_copy_clears_nothing_that_it_never_had(paired):
    first = paired.copy("first")
    first.ok("result", 1, "1-0")
    later = first.copy("later")
    with first.edit() as book:
        book.game(1, 2, Result="1-0")
    paired.ok("merge", first)
    later.ok("result", 3, "1-0")
    paired.ok("merge", later)
    assert [paired.game(1, board).result for board in (1, 2, 3)] == ["1-0"] * 3


def test_two_workbooks_can_keep_merging_each_other(paired):
    other = paired.copy("other")
    paired.ok("result", 1, "1-0")
    other.ok("result", 2, "0-1")
    for change in [(), ("result", 1, "draw"), ("result", 2, "1-0"), ("result", 1, "")]:
        if change:
            other.ok(*change)
        expected = other.game(1, change[1]).result if change else ""
        paired.ok("merge", other)
        other.ok("merge", paired)
        assert paired.inputs == other.inputs
        assert paired.game(1, change[1] if change else 3).result == expected


def test_a_dry_run_shows_the_changes_and_writes_nothing(paired):
    copy = paired.copy("copy")
    copy.ok("result", 1, "1-0")
    said = paired.refuses(0, "merge", copy, "--dry-run")
    assert "Round 1, board 1, Ana - Eve: Result 1-0." in said
    assert "nothing was written" in said


def test_one_section_can_be_merged_now_and_the_rest_later(sections):
    copy = sections.copy("copy")
    with copy.edit() as book:
        book.game(1, 1, Result="1-0")
        book.game(1, 11, Result="0-1")
        book.players.add(Name="Yara", Section="Open")
    sections.ok("merge", copy, "--section", "junior")
    assert (sections.game(1, 1).result, sections.game(1, 11).result) == ("", "0-1")
    sections.ok("add", "-", text="Name,Section\nXavi,Open\n")
    sections.ok("merge", copy)
    assert sections.game(1, 1).result == "1-0"
    assert (sections.players["Xavi"].id, sections.players["Yara"].id) == (13, 14)


def test_a_problem_in_one_of_our_sections_holds_up_only_that_one(sections):
    copy = sections.copy("copy")
    copy.finish_round(["1-0"])
    with sections.edit() as book:
        book.game(1, 1, Result="won")
    assert sections.run("merge", copy).status == 1
    assert sections.look().rounds.column("Result") == ["won", None, None, "1-0", "1-0", "1-0"]
    with sections.edit() as book:
        book.game(1, 1, Result=None)
    sections.ok("merge", copy)
    assert sections.inputs == copy.inputs


def test_a_problem_in_one_section_of_the_copy_holds_up_only_that_one(sections):
    copy = sections.copy("copy")
    with copy.edit() as book:
        book.rounds.fill("Result", ["won", "1-0", "1-0", "0-1"])
    assert "'won'" in sections.refuses(2, "merge", copy, "--section", "Open")
    assert sections.run("merge", copy).status == 1
    assert (sections.game(1, 2).result, sections.game(1, 11).result) == ("", "0-1")
    sections.ok("merge", copy, "--section", "Junior")


def test_a_bad_cell_in_the_copy_is_named_with_the_file(paired):
    copy = paired.copy("copy")
    with copy.edit() as book:
        book.game(1, 1, Result="won")
    assert "copy.xlsx, Rounds!" in paired.refuses(2, "merge", copy)


def test_additions_follow_a_section_that_the_other_side_renamed(sections):
    copy = sections.copy("copy")
    copy.finish_round()
    copy.ok("add", "-", text="Name,Section\nYara,Junior\n")
    copy.ok("pair")
    with sections.edit() as book:
        book.players.fill("Section", ["Open"] * 6 + ["Under 12"] * 6)
    sections.ok("merge", copy)
    event = sections.event
    assert {row.section for row in (*event.players, *event.games)} == {"Open", "Under 12"}
    assert event.section("Under 12").last_round == 2
    merges_nothing_more(sections, copy)


def test_the_users_own_columns_merge_cell_by_cell(paired):
    copy = paired.copy("copy")
    with copy.edit() as book:
        book.player("Ana", Paid=12.5, Phone="007")
        book.game(1, 2, Clock="spare")
    with paired.edit() as book:
        book.player("Eve", Paid=10)
    paired.ok("merge", copy)
    assert dict(paired.players["Ana"].own) == {"Paid": 12.5, "Phone": "007"}
    assert dict(paired.players["Eve"].own) == {"Paid": 10}
    assert dict(paired.game(1, 2).own) == {"Clock": "spare"}
    merges_nothing_more(paired, copy)


def test_the_optional_lists_merge_row_by_row(paired):
    headings = ("Prize", "Amount")
    with paired.edit() as book:
        book.new_list("Prize list", headings, ("1st", 100), ("2nd", 50), ("3rd", 20))
    paired.ok("update")
    copy = paired.copy("copy")
    with copy.edit() as book:
        book.new_list("Prize list", headings, ("2nd", 60), ("1st", 100), ("4th", 10))
        book.new_list("Schedule", ("Round", "Date"), (2, "2026-05-31"))
    with paired.edit() as book:
        book.workbook["Prize list"]["B2"] = 120
    assert "Prize list, 2nd, Amount: 50 changed to 60." in paired.ok("merge", copy)
    prizes = [tuple(row.cells.values()) for row in paired.event.list_rows("Prize list")]
    assert prizes == [("1st", "120"), ("2nd", "60"), ("4th", "10")]
    assert paired.event.list_rows("Schedule")[0].get("Date") == "2026-05-31"
    merges_nothing_more(paired, copy)


def test_an_undone_merge_can_be_made_again(paired):
    copy, before = paired.copy("copy"), paired.inputs
    with copy.edit() as book:
        book.game(1, 1, Result="1-0")
        book.players.add(Name="Yara", Paid=5)
    paired.ok("merge", copy)
    paired.ok("undo")
    assert paired.inputs == before
    paired.ok("merge", copy)
    assert (paired.game(1, 1).result, paired.players["Yara"].id) == ("1-0", 10)


def test_a_different_event_or_no_workbook_is_refused(paired, tmp_path):
    stranger = EventFile.new(tmp_path / "stranger.xlsx")
    assert "different event" in paired.refuses(2, "merge", stranger)
    assert "no file" in paired.refuses(2, "merge", tmp_path / "missing.xlsx")
    assert "no section 'B'" in paired.refuses(2, "merge", paired, "--section", "B")


def by_name(file):
    """The event without the IDs of walk-ins."""
    event = file.event
    games = {(g.round, g.board, event.names[g.white], g.result, g.own) for g in event.games}
    return {player._replace(id=0, row=0) for player in event.players}, games


def edit_at_random(file, lots, who, free):
    """`free` are the cells that nobody has changed yet, so that no two edits conflict."""
    with file.edit() as book:
        for _ in range(lots.randrange(1, 6)):
            what, heading, value = free.pop()
            if heading == "Result":
                book.game(*what, Result=lots.choice(["1-0", "0-1", "1F-0F"]))
            else:
                book.player(what, **{heading: value})
        for number in range(lots.randrange(3)):
            book.players.add(Name=f"Guest {who} {number}", Rating=lots.randrange(900, 1500))
        book.players.sort_rows(lots.choice(["Name", "Rating", "ID"]))
    if lots.random() < 0.5:
        file.ok("update")


@pytest.mark.parametrize("seed", range(4))
def test_merging_twice_changes_nothing_and_order_does_not_matter(second, seed):
    lots = random.Random(seed)
    cells = {"Team": "Rooks", "Checked in": "x", "Byes": "4", "Paid": 5, "Status": "Absent"}
    free = [(name, *cell) for name in NAMES[:8] for cell in cells.items()]
    free += [((number, board), "Result", "") for number in (1, 2) for board in (2, 3, 4)]
    lots.shuffle(free)
    copies = [second.copy(name) for name in "abc"]
    for file in (second, *copies):
        edit_at_random(file, lots, file.path.stem, free)
    everyone = {name for file in (second, *copies) for name in file.players}
    twin = second.copy("twin")
    for file, order in ((second, copies), (twin, copies[::-1])):
        for copy in order:
            file.ok("merge", copy)
    assert by_name(second) == by_name(twin)
    assert second.players.keys() == everyone
    for copy in copies:
        merges_nothing_more(second, copy)
