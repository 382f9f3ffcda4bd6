"""Two walk-ins who got one ID are both kept, and later merges know who is who."""

import pytest


def add(file, name, *, with_sheetpair=True):
    with file.edit() as book:
        book.players.add(Name=name, Rating=1200)
    if with_sheetpair:
        file.ok("update")


@pytest.mark.parametrize("with_sheetpair", [True, False])
def test_the_incoming_walk_in_gets_a_new_id_and_later_edits_find_her(paired, with_sheetpair):
    copy = paired.copy("copy")
    add(paired, "Xavi")
    add(copy, "Yara", with_sheetpair=with_sheetpair)
    assert "Yara, ID 9 in the copy, is ID 10 here." in paired.ok("merge", copy)
    with copy.edit() as book:
        book.player("Yara", Rating=1250, Team="Rooks")
        book.players.add(Name="Abe")
        book.players.sort_rows("Name")
    paired.ok("merge", copy)
    late = {p.name: (p.id, p.rating, p.team) for p in paired.event.players if p.id > 8}
    assert late == {"Xavi": (9, "1200", ""), "Yara": (10, "1250", "Rooks"), "Abe": (11, "", "")}


def test_a_walk_in_may_be_renamed_on_either_side(paired):
    copy = paired.copy("copy")
    add(paired, "Xavi")
    add(copy, "Yara")
    add(copy, "Zed")
    paired.ok("merge", copy)
    ids = {name: player.id for name, player in paired.players.items()}
    with copy.edit() as book:
        book.player("Yara", Name="Yara Diaz")
    with paired.edit() as book:
        book.player("Zed", Name="Zed Ali")
    paired.ok("merge", copy)
    late = {p.name: p.id for p in paired.event.players if p.id > 8}
    assert late == {"Xavi": 9, "Yara Diaz": ids["Yara"], "Zed Ali": ids["Zed"]}


def test_her_games_come_with_her(paired):
    paired.finish_round()
    copy = paired.copy("copy")
    add(paired, "Xavi")
    add(copy, "Yara")
    add(copy, "Zed")
    copy.ok("pair")
    paired.ok("merge", copy)
    assert paired.seated(2) == copy.seated(2)
    copy.finish_round(["0-1"])
    paired.ok("merge", copy)
    assert [g.result for g in paired.event.games if g.round == 2] == ["0-1"] * 5
    assert not any(9 in game.seats for game in paired.event.games)


def test_latecomers_of_both_sides_share_no_board_and_no_starting_rank(paired):
    copy = paired.copy("copy")
    for file, names in ((paired, ("Wes", "Xavi")), (copy, ("Yara", "Zed"))):
        with file.edit() as book:
            for sno, name in enumerate(names, 9):
                book.players.add(Name=name, SNo=sno)
            book.rounds.add(Round=1, Board=5, White=names[0], Black=names[1])
        file.ok("update")
    paired.ok("merge", copy)
    assert sorted(game.board for game in paired.event.games) == [1, 2, 3, 4, 5, 6]
    copy.ok("result", 5, "0-1")
    paired.ok("merge", copy)
    assert (paired.game(1, 5).result, paired.game(1, 6).result) == ("", "0-1")


def test_someone_entered_at_two_desks_is_one_player(paired):
    one, other = paired.copy("one"), paired.copy("other")
    with one.edit() as book:
        book.players.add(Name="Yara")
        book.game(1, 1, Result="1-0")
    with other.edit() as book:
        book.players.add(Name="Yara", Team="Rooks")
    paired.ok("merge", one)
    paired.ok("merge", other)
    assert (len(paired.event.players), paired.players["Yara"].team) == (9, "Rooks")
    assert paired.game(1, 1).result == "1-0"


def test_a_walk_in_whom_we_deleted_stays_deleted(paired):
    copy = paired.copy("copy")
    add(copy, "Yara", with_sheetpair=False)
    paired.ok("merge", copy)
    with paired.edit() as book:
        book.players.delete(book.players.find(Name="Yara"))
    paired.ok("merge", copy)
    assert "Yara" not in paired.players


def test_mutual_merges_keep_each_sides_ids_and_double_nobody(paired):
    other = paired.copy("other")
    add(paired, "Xavi")
    add(other, "Yara")
    paired.ok("merge", other)
    with paired.edit() as book:
        book.player("Yara", Name="Yara Diaz")
    other.ok("merge", paired)
    paired.ok("merge", other)
    assert paired.players.keys() == other.players.keys()
    assert (paired.players["Xavi"].id, other.players["Yara Diaz"].id) == (9, 9)
    assert len(paired.players) == 10
