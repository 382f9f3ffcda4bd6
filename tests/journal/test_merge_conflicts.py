"""A conflict is listed with both values, nothing is written, and the director settles it."""

import pytest


@pytest.fixture
def two_results(paired):
    copy = paired.copy("copy")
    paired.ok("result", 1, "1-0")
    copy.ok("result", 1, "0-1")
    copy.ok("result", 2, "draw")
    return copy


def test_two_results_are_listed_at_their_cell(paired, two_results):
    rounds = paired.look().rounds
    cell = rounds.address(rounds.find(Board=1), "Result")
    said = paired.refuses(1, "merge", two_results)
    assert f"{cell}: Round 1, board 1, Ana - Eve: Result is 1-0 here and 0-1 in the copy." in said


def test_typing_the_same_value_settles_it(paired, two_results):
    with two_results.edit() as book:
        book.game(1, 1, Result="1-0")
    paired.ok("merge", two_results)
    assert paired.game(1, 2).result == "½-½"


@pytest.mark.parametrize(("side", "result"), [("ours", "1-0"), ("theirs", "0-1")])
def test_preferring_a_side_settles_it_for_good_and_for_both(paired, two_results, side, result):
    paired.ok("merge", two_results, "--prefer", side)
    assert (paired.game(1, 1).result, paired.game(1, 2).result) == (result, "½-½")
    assert "nothing new" in paired.ok("merge", two_results)
    two_results.ok("merge", paired)
    assert two_results.game(1, 1).result == result


def test_a_result_that_the_copy_itself_corrected_is_still_a_conflict(paired, two_results):
    two_results.ok("result", 1, "1-0")
    two_results.ok("result", 1, "draw")
    assert "1-0 here and ½-½ in the copy" in paired.refuses(1, "merge", two_results)


def test_all_conflicts_are_listed_together(paired):
    copy = paired.copy("copy")
    for file, value in ((paired, 6), (copy, 7)):
        with file.edit() as book:
            book.setting("Rounds", value)
            book.player("Ana", Paid=value, Rating=300 * value)
    said = paired.refuses(1, "merge", copy)
    assert "Setting Rounds: 6 here and 7 in the copy." in said
    assert "Ana (ID 1), Paid: 6 here and 7 in the copy." in said
    assert "Ana (ID 1): Rating is 1800 here and 2100 in the copy." in said


@pytest.mark.parametrize("side", ["ours", "theirs"])
def test_a_round_paired_in_two_ways_is_settled_whole(paired, side):
    paired.finish_round()
    copy = paired.copy("copy")
    with copy.edit() as book:
        book.player("Ana", Byes="2")
    paired.ok("pair")
    copy.ok("pair")
    expected = (paired if side == "ours" else copy).seated(2)
    assert "Round 2 is paired in two ways" in paired.refuses(1, "merge", copy)
    paired.ok("merge", copy, "--prefer", side)
    assert paired.seated(2) == expected
    boards = sorted(game.board for game in paired.event.games if game.round == 2 and game.black)
    assert boards == list(range(1, len(boards) + 1))
    assert "nothing new" in paired.ok("merge", copy)


def test_the_same_pairing_made_twice_is_no_conflict(paired):
    paired.finish_round()
    copy = paired.copy("copy")
    paired.ok("pair")
    copy.ok("pair")
    copy.ok("result", 1, "1-0")
    paired.ok("merge", copy)
    assert paired.inputs == copy.inputs


def test_a_result_in_a_round_that_we_took_back_brings_the_whole_round_or_none(second):
    copy = second.copy("copy")
    copy.ok("result", 1, "1-0")
    second.ok("unpair")
    assert "missing here and 1-0 in the copy" in second.refuses(1, "merge", copy)
    twin = second.copy("twin")
    second.ok("merge", copy, "--prefer", "theirs")
    twin.ok("merge", copy, "--prefer", "ours")
    assert (second.inputs, twin.seated(2)) == (copy.inputs, set())


def test_a_player_deleted_here_and_paired_there_is_kept_with_the_game(entered):
    copy = entered.copy("copy")
    with copy.edit() as book:
        book.rounds.add(Round=1, White="Ana", Black="Bea")
    with entered.edit() as book:
        book.players.delete(book.players.find(Name="Bea"))
    assert "Bea (ID 8) was deleted here" in entered.refuses(1, "merge", copy)
    entered.ok("merge", copy, "--prefer", "ours")
    assert entered.seated(1) == {("Ana", "Bea")}


def test_without_a_journal_every_difference_is_a_conflict(paired):
    copy = paired.copy("copy")
    with copy.edit() as book:
        book.lose_journal()
    assert "nothing new" in paired.ok("merge", copy)
    with copy.edit() as book:
        book.game(1, 1, Result="1-0")
        book.players.add(Name="Yara")
    said = paired.refuses(1, "merge", copy)
    assert "Result is blank here and 1-0 in the copy" in said
    assert "Yara (ID 9): missing here and present in the copy" in said
    assert "no journal in common" in said
    paired.ok("merge", copy, "--prefer", "theirs")
    assert (paired.game(1, 1).result, paired.players["Yara"].id) == ("1-0", 9)
    assert "Round 1 is taken back" in paired.ok("unpair", "--force")
