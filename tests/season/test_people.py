import random

import pytest

from sheetpair.model.messages import SheetPairError
from sheetpair.season.aliases import Alias, Aliases, read_aliases
from sheetpair.season.people import doubts, match_people, shown_names
from tests.support.seasons import past


def fide(name, number):
    return name, {"fide_id": str(number)}


def national(name, number):
    return name, {"national_id": str(number)}


def matched(*players, aliases=()):
    """Each player is in an event of their own: a.trf, b.trf and so on."""
    events = [
        past(f"{file}.trf", [player, "X"]) for file, player in zip("abcd", players, strict=False)
    ]
    people = match_people(events, Aliases([Alias(*row) for row in aliases]))
    files = ["".join(sorted(f[0] for f in p.files)) for p in people if p.name != "X"]
    return sorted(files), [doubt.why for doubt in doubts(people)]


@pytest.mark.parametrize(
    "players",
    [
        ("Núñez, José", "jose  NUNEZ"),
        ("Nunez,Jose", "Nunez Jose"),
        ("O’Neill, Mary-Ann", "Mary Ann O'Neill"),
        ("Sørensen, Łukasz", "Lukasz Sorensen"),
        ("Weiß, J.", "J Weiss"),
        (fide("Lee, Ann", 77), fide("Lee, Ann M.", "0077")),
        (fide("Lee, Ann", 77), "Ann Lee"),
        (fide("Lee, Ann", 77), national("Ann Lee", 12)),
        (fide("Lee, Ann M.", 77), national("Lee, Ann", 77)),
    ],
)
def test_one_person(players):
    assert matched(*players) == (["ab"], [])


@pytest.mark.parametrize(
    ("players", "why"),
    [
        ((fide("Ann Lee", 1), fide("Ann Lee", 2)), ["One name, two IDs"]),
        ((national("Ann Lee", 1), national("Ann Lee", 2)), ["One name, two IDs"]),
        (("Lee, Ann", "Lee, Ann M."), ["Similar names"]),
        (("Lee, A.", "Ann Lee"), ["Similar names"]),
        (("Thomas, James", "James, Thomas"), ["Similar names"]),
        (("Jon Smithson", "John Smithson"), ["Similar names"]),
        (("Mc Coy, Al", "McCoy, Al"), ["Similar names"]),
        ((fide("Lee, Ann", 1), fide("Lee, Ann M.", 2)), []),
        ((fide("Ann Lee", 0), fide("Bo Wu", 0)), []),
        ((fide("Ann Lee", 7), national("Bo Wu", 7)), []),
        (("Player 0001", "Player 0002"), []),
        (("王伟", "王芳"), []),
    ],
)
def test_two_people(players, why):
    assert matched(*players) == (["a", "b"], why)


def test_a_new_name_follows_its_id_and_is_pointed_out():
    players = fide("Ann Lee", 7), fide("Bo Wu", 7), "Wu, Bo"
    assert matched(*players) == (["abc"], ["One ID, two names"])


def test_a_name_without_an_id_joins_neither_of_two_with_one():
    players = fide("Ann Lee", 1), "Ann Lee", fide("Ann Lee", 2), "Lee, Ann"
    assert matched(*players)[0] == ["a", "bd", "c"]
    assert matched(*players, aliases=[("Ann Lee", "", "b.trf", "2")])[0] == ["a", "bc", "d"]


@pytest.mark.parametrize("twin", ["Ann Lee", fide("Ann Lee", 7)])
def test_opponents_are_never_one_person(twin):
    people = match_people([past("a.trf", [twin, twin])], Aliases())
    assert shown_names(people) == ["Ann Lee (no. 1)", "Ann Lee (no. 2)"]


def test_aliases_join_part_and_confirm():
    assert matched("Bob Wu", "Wu, Robert", aliases=[("Bob Wu", "Robert Wu")]) == (["ab"], [])
    assert matched("A", "B", "C", aliases=[("A", "B"), ("B", "C")])[0] == ["abc"]
    assert matched("Al Wu", "Al Wu", aliases=[("Al Wu", "Al Wu junior", "b")])[0] == ["a", "b"]
    confirmed = [("Lee, A.", "Lee, A."), ("Ann Lee", "Ann Lee")]
    assert matched("Lee, A.", "Ann Lee", aliases=confirmed) == (["a", "b"], [])


def test_only_a_corrected_id_joins_two_ids():
    players = fide("Bob Wu", 1), fide("Robert Wu", 2)
    assert matched(*players, aliases=[("Bob Wu", "Robert Wu")]) == (
        ["a", "b"],
        ["One name, two IDs"],
    )
    assert matched(*players, aliases=[("Bob Wu", "Robert Wu", "", "2")]) == (["ab"], [])


def test_nobody_ever_has_two_ids_or_two_seats_in_an_event():
    rng = random.Random(1)

    def anybody():
        ids = {field: rng.choice(["", "", "1", "2", "3"]) for field in ("fide_id", "national_id")}
        return rng.choice(["Ann Lee", "Lee, Ann", "Bo Wu", "Ann Wu"]), ids

    for _ in range(150):
        events = [past(f"{n}.trf", [anybody(), anybody()]) for n in range(4)]
        people = match_people(events, Aliases())
        assert sum(len(person.appearances) for person in people) == 8
        for person in people:
            assert len({s.seat[0] for s in person.appearances}) == len(person.appearances)
            assert len({s.fide_id for s in person.appearances} - {""}) <= 1
            assert len({s.national_id for s in person.appearances} - {""}) <= 1


@pytest.mark.parametrize(
    "data",
    [
        'Name,Same as\n"Wu, Bob",Róbert Wu\n'.encode(),
        "Our aliases\r\n\r\nSAME AS;Note;name\r\nRóbert Wu;asked;Wu, Bob\r\n".encode("cp1252"),
        "Wu, Bob\tRóbert Wu\n".encode("utf-16"),
        "Name,Alias\nRóbert Wu,Bob Wu\n".encode("utf-8-sig"),
    ],
)
def test_alias_files_as_people_save_them(tmp_path, data):
    (tmp_path / "aliases.csv").write_bytes(data)
    assert read_aliases(tmp_path / "aliases.csv").find("bob wu", "a.trf").same_as == "Róbert Wu"


@pytest.mark.parametrize("line", ["Bob Wu", "Wu, Bob,Wu, Robert", "Al,Alan"])
def test_a_bad_alias_names_its_line(tmp_path, line):
    (tmp_path / "aliases.csv").write_text(f"Name,Same as\nAl,Albert\n{line}\n")
    with pytest.raises(SheetPairError, match=r"^aliases\.csv, line 3: "):
        read_aliases(tmp_path / "aliases.csv")
