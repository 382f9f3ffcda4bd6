import pytest

from sheetpair.engine.systems.knockout.draw import (
    BracketPart,
    Via,
    double_tree,
    lay_out,
    single_tree,
)


def run(slots, wins):
    """Each match as (slot, winner, loser)."""
    decided = []

    def arrival(source):
        if source.via == Via.DRAW:
            return source.number
        return decided[source.number - 1][1 if source.via == Via.WIN else 2]

    for slot in slots:
        decided.append((slot, *wins([arrival(slot.top), arrival(slot.bottom)])))
    return decided


def seeds(count):
    return lay_out([range(1, count + 1)])


@pytest.mark.parametrize("count", [2, 5, 13, 32, 70])
def test_when_favourites_win_each_round_pairs_best_against_worst(count):
    layout = seeds(count)
    for slot, winner, loser in run(single_tree(layout, third_place=False), sorted):
        assert winner + loser == (layout.size >> (slot.stage - 1)) + 1


def test_stages_have_their_usual_names():
    names = dict.fromkeys(slot.name for slot in single_tree(seeds(17), third_place=True))
    assert list(names) == [
        "Round of 32", "Round of 16", "Quarterfinals", "Semifinals", "Final", "Third-place match",
    ]  # fmt: skip
    stages = dict.fromkeys((slot.stage, slot.name) for slot in double_tree(seeds(8), reset=True))
    assert list(stages) == [
        (1, "Upper round 1"), (2, "Upper round 2"), (2, "Lower round 1"), (3, "Upper final"),
        (3, "Lower round 2"), (4, "Lower round 3"), (5, "Lower final"), (6, "Grand Final"),
        (7, "Grand Final reset"),
    ]  # fmt: skip


@pytest.mark.parametrize("depth", [3, 4, 5, 6, 7])
def test_whatever_the_results_the_first_lower_rounds_have_no_rematch(depth):
    """A rematch needs the winner of some match on one side and its loser on the other."""
    slots, pasts, rematches = double_tree(seeds(2**depth), reset=False), {}, []
    for slot in slots:
        top, bottom = (
            set() if source.via == Via.DRAW else {source} | pasts[source.number]
            for source in (slot.top, slot.bottom)
        )
        pasts[slot.number] = top | bottom
        if any(a.number == b.number and a.via != b.via for a in top for b in bottom):
            rematches.append(slot)
    assert rematches[0].part == BracketPart.LOWER
    assert int(rematches[0].name.removeprefix("Lower round ")) >= depth


def test_each_group_has_a_sub_bracket_and_the_two_strongest_meet_in_the_final():
    layout = lay_out([[1, 5, 6], [2, 7], [3, 4, 8, 9]])
    assert layout.size == 16
    matches = run(single_tree(layout, third_place=False), sorted)
    assert [(slot.stage, winner, loser) for slot, winner, loser in matches] == [
        (1, 5, 6), (1, 3, 9), (1, 4, 8), (2, 1, 5), (2, 2, 7), (2, 3, 4), (3, 2, 3), (4, 1, 2),
    ]  # fmt: skip
