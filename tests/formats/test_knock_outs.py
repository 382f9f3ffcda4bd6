"""A knock-out written to a file comes back with its bracket, or at least with a fair audit."""

import random

import pytest

from sheetpair.actions.audit import audit
from sheetpair.engine.standings.players import standings
from sheetpair.formats.export import export
from sheetpair.formats.readers import read_event_file
from sheetpair.model.records import Status
from tests.support.events import make_event, random_results, with_results
from tests.support.matches import knock_out, team_event
from tests.support.schedules import paired
from tests.support.trf_text import read, said

DOUBLE = "System=Double knock-out"


def played(event, stages=99):
    decide = random_results(random.Random(1))
    while stages and not event.sections[0].is_over:
        event, stages = with_results(paired(event), decide), stages - 1
    return event


def read_back(event, tmp_path, to="trf"):
    export(event, to, path := tmp_path / "cup.txt")
    return read_event_file(path).event


def places(event):
    return [(standing.player.name, standing.rank) for standing in standings(event.sections[0])]


def findings(event):
    return [message.text for message in audit(event) if message.is_problem]


@pytest.mark.parametrize("to", ["trf", "trf16", "crosstable"])
@pytest.mark.parametrize(
    "settings",
    [
        (),
        ("Third-place match=Yes",),
        ("Games per match=2",),
        (DOUBLE,),
        (DOUBLE, "Grand final reset=Yes"),
    ],
    ids=str,
)
def test_the_places_come_back(tmp_path, settings, to):
    event = played(knock_out(11, "Tie-breaks=TPN/R", *settings))
    again = read_back(event, tmp_path, to)
    assert again.settings.system is event.settings.system
    assert places(again) == places(event)
    assert again.sections[0].is_over
    assert findings(again) == []


def test_an_unfinished_one_can_go_on_without_whoever_missed_the_draw(tmp_path):
    event = knock_out(9, DOUBLE, "Tie-breaks=TPN")
    event = played(event.with_players([event.players[-1]._replace(status=Status.ABSENT)]), stages=2)

    def third_round(event):
        return [(g.white, g.black) for g in paired(event).games if g.round == 3 and g.black]

    assert third_round(read_back(event, tmp_path)) == third_round(event)


def test_teams_come_back(tmp_path):
    event = played(team_event(5, 2, DOUBLE, "Team boards=2", "Tie-breaks=TPN/R"))
    assert places(read_back(event, tmp_path)) == places(event)


def test_another_bracket_is_ranked_as_a_swiss_and_its_rematches_are_no_findings():
    players = ("2 w 1, 3 w 1, 3 w 1", "1 b 0", "4 w 1, 1 b 0, 1 b 0", "3 b 0")
    imported = read(*players, records=["192 CUSTOM_KNOCKOUT"])
    assert imported.event.settings.system.value == "Swiss"
    assert "does not follow SheetPair's bracket" in said(imported.messages)
    assert findings(imported.event) == []
    assert "Rematch" in findings(imported.event.with_settings({"Check pairings": "Yes"}))[0]


@pytest.mark.parametrize("to", ["trf", "crosstable"])
def test_groups_of_eight_are_not_held_to_swiss_colours(tmp_path, to):
    event = played(make_event(8, "System=Groups of eight"), stages=1)
    assert not read_back(event, tmp_path, to).settings.check_pairings
