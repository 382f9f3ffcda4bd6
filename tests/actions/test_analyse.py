from dataclasses import replace

from sheetpair.actions.analyse import analyse
from sheetpair.engine.systems.registry import new_event
from sheetpair.model.messages import Level, Place
from sheetpair.model.records import Player
from tests.support.simulated import played_out


def with_sections(sizes, rounds=3):
    names = [name for name, size in sizes.items() for _ in range(size)]
    players = [Player(n, f"Player {n:03}", section=name) for n, name in enumerate(names, 1)]
    return played_out(players, rounds)


def test_progress_runs_to_its_end_and_the_event_is_unchanged():
    event, steps = with_sections({"Open": 8, "Minor": 6}), []
    outcome = analyse(event, progress=lambda done, total: steps.append((done, total)))
    assert outcome.event is event
    assert steps == sorted(steps)
    assert steps[-1] == (800, 800)
    assert [table.section for table in outcome.sheets["Analysis"]] == ["Open"] * 5 + ["Minor"] * 5


def test_a_section_gets_the_same_figures_alone_as_among_others():
    event = with_sections({"Open": 8, "Minor": 6})
    assert analyse(event, "minor").sheets["Analysis"] == analyse(event).sheets["Analysis"][5:]


def test_long_tables_go_last():
    tables = analyse(with_sections({"Open": 102, "Minor": 6})).sheets["Analysis"]
    assert [len(table.rows) > 100 for table in tables] == [False] * 9 + [True]


def test_a_section_with_a_problem_is_left_out():
    event = replace(with_sections({"Open": 8, "Minor": 6}), blocked_sections=frozenset({"Open"}))
    assert {table.section for table in analyse(event).sheets["Analysis"]} == {"Minor"}


def test_an_empty_event_gets_a_sentence():
    [message] = analyse(new_event()).messages
    assert (message.level, "no players" in message.text) == (Level.NOTE, True)


def test_a_followed_player_need_be_in_one_section_only():
    event = with_sections({"Open": 8, "Minor": 6})

    def warnings(who):
        messages = analyse(event.with_settings({"Follow player": who})).messages
        return [message.place for message in messages if message.level == Level.WARNING]

    assert warnings("Player 002") == []
    assert warnings("Zed") == [Place("Settings", "Follow player", "Value")]
