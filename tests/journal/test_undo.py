"""Undo and Unpair go back, and never drop what was typed without saying so."""

from tests.support.by_hand import EventFile


def test_undo_goes_back_step_by_step_to_the_start(entered):
    states = []
    for step in [("pair",), ("result", 1, "1-0"), ("set", "Rounds=7"), ("unpair", "--force")]:
        states.append(entered.inputs)
        entered.ok(*step)
    for state in reversed(states):
        entered.ok("undo")
        assert entered.inputs == state
    assert "nothing to undo" in entered.refuses(1, "undo")


def test_undo_says_what_it_undid_and_passes_over_updates(second):
    with second.edit() as book:
        book.player("Ana", Team="Rooks")
    second.ok("update")
    said = second.ok("undo")
    assert "Undid Pair" in said
    assert "Round 2 is paired" in said
    assert (second.seated(2), second.players["Ana"].team) == (set(), "Rooks")


def test_results_typed_since_stop_a_later_step_of_undo_too(paired):
    with paired.edit() as book:
        book.rounds.fill("Result", ["1-0"] * 4)
    paired.ok("pair")
    paired.ok("undo")
    assert [game.result for game in paired.event.games] == ["1-0"] * 4
    assert "Ana - Eve: Result 1-0" in paired.refuses(1, "undo")
    assert "Discarded: Round 1, board 1" in paired.ok("undo", "--force")
    assert not paired.event.games


def test_a_result_corrected_by_hand_survives_undoing_its_entry(paired):
    paired.finish_round()
    with paired.edit() as book:
        book.game(1, 1, Result="0-1")
    paired.ok("undo")
    assert [game.result for game in paired.event.games] == ["0-1", "", "", ""]


def test_undoing_a_pairing_leaves_no_re_paired_board_behind(paired):
    with paired.edit() as book:
        book.game(1, 1, Black="Hugo", Result="1-0")
        book.game(1, 2, Black="Eve")
    assert "Ana - Hugo" in paired.refuses(1, "undo")
    paired.ok("undo", "--force")
    assert not paired.event.games


def test_undoing_an_entry_asks_before_dropping_that_players_game(paired):
    paired.ok("add", "-", text="Name\nYara\nZed\n")
    with paired.edit() as book:
        book.rounds.add(Round=1, White="Yara", Black="Zed", Result="0-1")
    assert "Yara - Zed" in paired.refuses(1, "undo")


def test_a_round_that_comes_back_brings_a_player_deleted_meanwhile(paired):
    before = paired.inputs
    paired.ok("unpair")
    with paired.edit() as book:
        book.players.delete(book.players.find(Name="Eve"))
    paired.ok("undo")
    assert paired.inputs == before


def test_a_round_does_not_come_back_over_rows_typed_since(paired):
    paired.ok("unpair")
    with paired.edit() as book:
        book.rounds.add(Round=1, White="Ana", Black="Hugo")
    assert "would clash" in paired.refuses(2, "undo")


def test_undo_leaves_a_section_with_an_unreadable_result_alone(sections):
    with sections.edit() as book:
        book.game(1, 1, Result="won")
    assert "while Open has a problem" in sections.refuses(2, "undo", "--force")


def test_an_action_can_be_undone_one_section_at_a_time(sections):
    sections.finish_round()
    sections.ok("pair")
    for section, rounds in (("Junior", [2, 1]), ("Junior", [2, 1]), (None, [1, 1])):
        sections.ok("undo", *(["--section", section] if section else []))
        assert [section.last_round for section in sections.event.sections] == rounds
    assert [game.pending for game in sections.event.games] == [False] * 3 + [True] * 3


def test_unpair_discards_results_only_when_forced(second):
    second.ok("result", 1, "1-0")
    assert "1 result" in second.refuses(1, "unpair")
    second.ok("unpair", "--force")
    assert (len(second.seated(1)), second.seated(2)) == (4, set())


def test_unpair_leaves_typed_rows_and_the_users_cells(entered):
    with entered.edit() as book:
        book.rounds.add(Round=1, White="Ana", Black="Hugo")
    entered.ok("pair")
    with entered.edit() as book:
        book.game(1, 3, Clock="spare")
    assert "1 row typed by hand stayed" in entered.ok("unpair")
    assert entered.seated(1) == {("Ana", "Hugo")}
    assert "spare" in entered.look().rounds.column("Clock")
    assert not any(player.sno for player in entered.event.players)
    assert "nothing to take back" in entered.refuses(1, "unpair")


def test_results_in_one_section_do_not_stop_unpairing_another(sections):
    sections.ok("result", 1, "1-0")
    assert sections.run("unpair").status == 1
    assert [section.last_round for section in sections.event.sections] == [1, 0]


def test_unpair_keeps_the_groups_that_were_typed(tmp_path):
    file = EventFile.new(tmp_path / "event.xlsx", settings=["System=Quads", "Rounds="])
    with file.edit() as book:
        book.players.fill("Group", ["Top"] * 4)
    file.ok("pair")
    assert all(player.group for player in file.event.players)
    file.ok("unpair")
    assert file.look().players.column("Group") == ["Top"] * 4 + [None] * 4


def test_a_fixed_schedule_is_taken_back_whole(tmp_path):
    file = EventFile.new(tmp_path / "event.xlsx", 4, settings=["System=Round robin", "Rounds="])
    before = file.inputs
    file.ok("pair")
    assert "schedule of 3 rounds" in file.ok("unpair")
    assert file.inputs == before


def test_undoing_one_section_quotes_what_was_logged_about_it(sections):
    assert '("Junior: ' in sections.ok("undo", "--section", "Junior")
