"""A change to a FIDE event's announced rules asks first, is logged, and is exported by round."""

import random

import pytest

import sheetpair
from sheetpair.actions.audit import audit
from sheetpair.actions.departures import with_departures
from sheetpair.formats.trf.read import read_trf
from sheetpair.formats.trf.write import write_trf26
from sheetpair.journal.history import History
from sheetpair.model.departures import departures_of
from sheetpair.model.messages import Code
from sheetpair.model.records import Player
from tests.support.cli import ok, run
from tests.support.club import boards, paired
from tests.support.doors import Buttons, Commands, roster_of
from tests.support.events import favourite, make_event, random_results, with_results

FIDE = ("System=FIDE Dutch", "Rounds=7", "Date=2026-05-30")


def played(event, rounds, decide=favourite):
    for _ in range(rounds):
        event = with_results(paired(event), decide)
    return event


def tagged(event, *ids, tag="Lee"):
    return event.with_players(event.by_id[who]._replace(avoid=tag) for who in ids)


def accepted(before, after):
    return with_departures(before, after, History(), force=True).event


def questions(before, after):
    outcome = with_departures(before, after, History(), force=False)
    return [m for m in outcome.messages if m.is_problem and m.overridable]


def trf(event):
    return write_trf26(event, event.sections[0]).files[""]


def asks_off(event, byes):
    return event.with_players([event.by_id[3]._replace(byes=byes)])


CHANGES = {
    "Avoid for Player 0001 is 'Lee'": lambda e: tagged(e, 1),
    "Tie-breaks is 'SB' instead of 'BH/C1, BH, SB, DE'": lambda e: e.with_settings(
        {"Tie-breaks": "SB"}
    ),
    "Rounds is '6' instead of '7' from round 2": lambda e: e.with_settings({"Rounds": "6"}),
    "Forbidden pairs is '1 2'": lambda e: e.with_settings({"Forbidden pairs": "1 2"}),
    "half-point bye for Player 0003 in round 3": lambda e: asks_off(e, "2, 3"),
}


@pytest.mark.parametrize(("words", "change"), CHANGES.items())
def test_it_asks_in_a_fide_event_under_way_and_nowhere_else(words, change):
    fresh = make_event(12, *FIDE)
    event = played(fresh, 1)
    (question,) = questions(event, change(event))
    assert words in question.text
    assert question.place
    assert len(departures_of(accepted(event, change(event)))) == 1
    assert questions(fresh, change(fresh)) == []
    swiss = played(make_event(12, "Rounds=7"), 1)
    assert questions(swiss, change(swiss)) == []
    rated = swiss.with_settings({"FIDE rated": "Yes"})
    assert len(questions(rated, change(rated))) == 1


def test_what_changes_no_rule_does_not_ask():
    event = played(tagged(make_event(12, *FIDE), 1, 2), 1)
    for same in (
        event.with_settings({"Tie-breaks": "Buchholz cut 1, BH, SB, DE", "City": "Oslo"}),
        tagged(event, 1, tag=" lee"),
        asks_off(event, "2, 7"),
        event.with_players([Player(13, "Late", avoid="Other")]),
    ):
        assert questions(event, same) == []
    assert questions(event, event.with_players([Player(13, "Late", avoid="Lee")]))


def test_a_change_that_is_taken_back_before_it_held_leaves_no_row():
    event = played(make_event(12, *FIDE), 1)
    for change, back in (
        (tagged(event, 1), lambda e: tagged(e, 1, tag="")),
        (asks_off(event, "2, 3"), lambda e: asks_off(e, "2")),
    ):
        changed = accepted(event, change)
        outcome = with_departures(changed, back(changed), History(), force=False)
        assert not any(message.is_problem for message in outcome.messages)
        assert outcome.event.lists == ()


def test_a_tag_is_exported_for_the_rounds_in_which_it_held():
    event = played(make_event(16, *FIDE), 2)
    event = played(accepted(event, tagged(event, 1, 2)), 2)
    event = played(accepted(event, tagged(event, 1, 2, tag="")), 1)
    lines = trf(event).decode().splitlines()
    assert [line for line in lines if line[:3] == "260"] == ["260   3   4    1    2"]
    assert "### Departure: Avoid for player 1 is 'Lee' instead of '' from round 3" in lines


@pytest.mark.parametrize("seed", range(8))
def test_every_round_checks_by_the_rules_that_held_for_it(seed):
    """With no journal, and again from the TRF. Each tag joins two who have met already."""
    rng = random.Random(seed)
    event, decide, barred = make_event(rng.randint(14, 24), *FIDE), random_results(rng), []
    for number in range(1, 6):
        event = played(event, 1, decide)
        assert not any(ids >= set(game) for ids in barred for game in boards(event))
        free = [who for who in event.by_id if not event.by_id[who].avoid]
        ids = {*rng.choice(boards(event)), rng.choice(free)}.intersection(free)
        barred.append(ids)
        event = accepted(event, tagged(event, *ids, tag=f"tag {number}"))
    event = accepted(event, event.with_settings({"Rounds": "5", "Tie-breaks": "SB"}))
    back = read_trf(trf(event)).event
    for each in (event, back):
        assert [m.text for m in audit(each) if m.is_problem] == []
    assert [d[:4] for d in departures_of(back)] == [d[:4] for d in departures_of(event)]
    forgotten = type(event)(
        event.players, event.games, event.typed_settings, rules_for=event.rules_for
    )
    assert any(message.code is Code.OTHER_PAIRING for message in audit(forgotten))


@pytest.fixture
def door(request, tmp_path):
    kind = getattr(request, "param", Commands)
    door = kind(tmp_path / "open.xlsx", roster_of(12), *FIDE).hurried()
    door.do("pair")
    door.play()
    return door


def changes(door):
    return [
        (row["From round"], row["Rule"], row["Player"])
        for row in door.table("Rule changes", "Rule")
    ]


@pytest.mark.parametrize("door", [Buttons, Commands], indirect=True)
def test_a_typed_tag_asks_is_logged_and_follows_unpair(door):
    door.do("pair")
    door.change("Player 000", Avoid="Lee")
    assert "departs from the announced rules" in door.click("update").text
    door.do("update", yes=True)
    assert changes(door) == [("3", "Avoid", "Player 000")]
    assert "Departure from the announced rules" in door.text_of("Log")
    assert "from round 3" in door.do("check")
    door.do("unpair")
    assert changes(door) == [("2", "Avoid", "Player 000")]
    door.do("unpair", yes=True)
    assert changes(door) == []


def test_a_command_needs_force_and_undo_takes_the_row_back(door):
    before = door.path.read_bytes()
    assert run("set", door.path, "Rounds=5").status == 1
    assert door.path.read_bytes() == before
    ok("set", door.path, "Rounds=5", "--force")
    assert changes(door) == [("2", "Rounds", None)]
    door.do("undo")
    assert changes(door) == []
    door.do("pair")


def test_entering_results_does_not_let_a_typed_change_slip_through(door):
    door.do("pair")
    door.setting("Tie-breaks", "SB")
    run("result", door.path, 1, "1-0")
    assert "Tie-breaks is 'SB'" in ok("show", door.path, "standings").err
    assert "departs" in door.refused("update")


def test_a_merged_change_holds_from_the_first_round_still_to_be_paired(door):
    copy = door.mailed()
    sheetpair.open(copy.path).edit("Player 000", {"Avoid": "Lee"}, force=True)
    door.do("pair")
    for _ in range(2):
        door.do("merge", answer=copy.path)
        assert changes(door) == [("3", "Avoid", "Player 000")]


def test_a_change_made_in_a_copy_before_the_start_asks_when_it_is_merged(tmp_path):
    door = Commands(tmp_path / "open.xlsx", roster_of(12), *FIDE)
    copy = door.mailed()
    ok("set", copy.path, "Rounds=5")
    door.do("pair")
    assert "departs" in door.click("merge", answer=copy.path).text
    door.do("merge", answer=copy.path, yes=True)
    assert changes(door) == [("2", "Rounds", None)]
