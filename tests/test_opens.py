"""Whole opens and blitz events: barred meetings, totals, and exports that read back."""

import random
from collections import Counter

import pytest

from sheetpair import opening
from sheetpair.actions.add import add_action
from sheetpair.actions.edit import edit_action, game_action
from sheetpair.actions.explain import explanation
from sheetpair.actions.merge_sections import merge_sections_action
from sheetpair.actions.patch import patch_action
from sheetpair.actions.re_entries import re_enter_action
from sheetpair.actions.undo import undo_action
from sheetpair.formats.export import export
from sheetpair.model.messages import Code
from sheetpair.model.points import as_number
from sheetpair.model.records import Player, Status
from sheetpair.model.results import verdict_of
from sheetpair.reports.site import write_report
from sheetpair.season.digest import digests
from tests.support.director import Director
from tests.support.events import make_event, random_results

FILES = {"crosstable": "event.csv", "uschess": "report", "trf": "event.trf"}


def entries(count, sections=("",)):
    return [
        Player(n, f"Name{n:02} Family", rating=str(2300 - 30 * n), national_id=f"120000{n:02}")
        ._replace(section=sections[n % len(sections)])
        for n in range(1, count + 1)
    ]  # fmt: skip


def read_back(event, form, folder):
    export(event, form, folder / FILES[form], force=True)
    opened = opening.open_event(folder / FILES[form])
    # US Chess has one code for the pairing's bye and for a full point that was awarded.
    unknowable = Code.SECOND_BYE if form == "uschess" else Code.NOT_CHECKED
    assert not [m.text for m in opened.checked() if m.is_problem and m.code != unknowable], form
    return opened.event


def scores(event):
    """Those of the first section, by pairing number."""
    section = event.sections[0]
    return [as_number(section.scores[player.id]) for player in section.players]


def rated_halves(event):
    """By member ID, the games that are rated and the half points from them."""
    tally = Counter()
    for game in event.games:
        verdict = verdict_of(game.rated_as or game.result)
        for seat, halves in zip(game.seats, verdict[:2]) if verdict and verdict.played else ():  # noqa: B905
            tally[event.by_id[seat].national_id, "games"] += 1
            tally[event.by_id[seat].national_id, "halves"] += halves
    return tally


def explain_and_print(director, folder):
    for player in director.event.players:
        assert explanation(director.event, director.history, player, 1)
    assert write_report(director.event, folder / "pages").exists()


@pytest.mark.parametrize("seed", range(9))
def test_a_whole_blitz(seed, tmp_path):
    rng = random.Random(seed)
    system = ("Swiss", "US Chess", "Round robin")[seed % 3]
    size, is_swiss = rng.randint(9, 12), system != "Round robin"
    settings = ("Games per match=2", f"System={system}", *["Rounds=4"] * is_swiss)
    director = Director(make_event(entries(size if is_swiss else size - 5), *settings))
    one_game = random_results(rng, forfeits=0.1 * (seed % 2))
    totals = ["2-0", "1.5-0.5", "1-1", "0.5-1.5", "0-2", "2F-0F"]
    for _ in range(4 if is_swiss else 1):
        director.pair()
        for game in director.rows():
            if game.pending and game.match == "game 1" and seed > 2 and rng.random() < 0.4:
                director.result(game.board, rng.choice(totals), round=game.round)
        director.type(lambda game: game.pending and one_game(game))
    event, games = director.event, [game for game in director.event.games if game.black]
    assert set(Counter(game.seats for game in games if "F" not in game.result).values()) == {1}
    byes = sum(game.result == "bye" for game in event.games)
    unclaimed = sum(game.result == "0F-0F" for game in games)
    assert sum(director.points().values()) == len(games) - unclaimed + 2 * byes
    assert not director.findings()
    for form in FILES:
        back = read_back(event, form, tmp_path)
        assert scores(back) == scores(event), form
        assert form != "uschess" or rated_halves(back) == rated_halves(event)
    assert len(digests(event, "blitz", from_workbook=True)[0].meetings) == len(games)
    if seed > 5:
        explain_and_print(director, tmp_path)


@pytest.mark.parametrize("seed", range(9))
def test_a_whole_open_with_two_schedules_and_re_entries(seed, tmp_path):
    rng = random.Random(seed)
    system = ("Swiss", "US Chess", "FIDE Dutch")[seed % 3]
    players = entries(rng.randint(19, 24), ("2-day", "3-day"))
    director = Director(make_event(players, f"System={system}", "Rounds=5"))
    decide = random_results(rng, forfeits=0.05)

    def re_enter(section, into):
        event = director.event
        rows = (g for g in event.games if g.black and g.section == section)
        seats = sorted({seat for game in rows for seat in game.seats} - event.latest_entry.keys())
        for who in rng.sample([s for s in seats if not event.by_id[s].status], 2):
            director.do(re_enter_action(str(who), into))

    for _ in range(2):
        director.play(decide, "3-day")
    re_enter("3-day", "2-day")
    for _ in range(2):
        director.play(decide, "2-day")
    apart, points = director.event, director.points()
    director.do(merge_sections_action(["3-day", "2-day"], "Open"))
    director.do(undo_action())
    assert sorted(director.event.players) == sorted(apart.players)
    assert sorted(director.event.games) == sorted(apart.games)
    director.do(merge_sections_action(["3-day", "2-day"], "Open"))
    assert director.points() == points
    director.play(decide)
    re_enter("Open", "")
    director.pair()
    leaver = next(game.white for game in director.rows(4) if game.black)
    director.do(edit_action(str(leaver), {"status": Status.WITHDRAWN}))
    players.append(entries(50, ["Open"])[-1])
    director.do(add_action(players[-1:]))
    director.do(patch_action())
    director.type(lambda game: game.pending and decide(game))
    director.play(decide)
    ruled = next(game for game in director.rows(5) if game.result in ("1-0", "0-1"))
    director.result(ruled.board, "draw", rating_only=True)
    director.do(game_action(str(ruled.black), str(leaver), "1-0", "extra game", None))

    event = director.event
    played = [g for g in event.games if g.black and g.counts and "F" not in g.result]
    for game in (game for game in played if game.round > 2):
        before = [{*other.seats} for other in played if other.round < game.round]
        for own, opponent in (game.seats, game.seats[::-1]):
            assert all(
                {e, opponent} not in before for e in (own, *event.earlier_entries.get(own, ()))
            )
    for number in range(3, 6):
        seated = [event.by_id[s].national_id for g in played if g.round == number for s in g.seats]
        assert len(seated) == len(set(seated)), "one entry a person"
    assert not director.findings()
    assert scores(read_back(event, "crosstable", tmp_path)) == scores(event)
    assert sum(scores(read_back(event, "trf", tmp_path))) == sum(scores(event))
    tally = rated_halves(event)
    assert rated_halves(read_back(event, "uschess", tmp_path)) == tally
    rated = director.column("ratings", "Games")
    assert {event.by_id[who].national_id: games for who, games in rated.items()} == {
        player.national_id: tally[player.national_id, "games"] for player in players
    }
    assert len(digests(event, "open", from_workbook=True)[0].entries) == len(players)
    if seed > 5:
        explain_and_print(director, tmp_path)
