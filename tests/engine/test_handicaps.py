"""Go ranks, and the stones and komi that follow from them."""

from dataclasses import replace

import pytest

from sheetpair.actions.action import applied
from sheetpair.engine.systems import handicaps
from sheetpair.model.strength import read_rating, strength_of
from tests.support.events import make_event
from tests.support.schedules import changed, contests, paired, played

GO = ("Game=Go", "Handicaps=Yes", "System=Round robin")


def terms(game):
    return game.white, game.black, game.handicap, game.komi


def follow(before, event):
    return applied(event, handicaps.follow_ranks(before.sections[0], event.sections[0]))


@pytest.mark.parametrize(
    ("typed", "rank"),
    [
        ("2d", 1), ("1 Dan", 0), ("1K", -1), ("12 kyu", -12), ("50k", -50), ("1p", 6), ("9p", 8),
        ("6.38", 5), ("+1.5", 0), ("-1.5", -1), ("−3,7", -3), ("-30.99", -30), ("2049", -1),
        ("2050", 0), ("15 games", -35), ("0 games", -50), ("1 game", -49), ("200 games", -1),
    ],
)  # fmt: skip
def test_a_rank_is_read_however_it_is_written(typed, rank):
    assert strength_of(read_rating(typed), go=True).rank == rank


@pytest.mark.parametrize("typed", ["51k", "0k", "10d"])
def test_there_is_no_such_rank(typed):
    with pytest.raises(ValueError, match="not a Go rank"):
        read_rating(typed)


def test_ranks_sort_by_strength_with_the_unranked_last():
    ranks = [
        "9p",
        "1p",
        "6d",
        "2.9",
        "2d",
        "1d",
        "1k",
        "-3.2",
        "3k",
        "21k",
        "30k",
        "9 games",
        "50k",
        "",
    ]
    section = make_event(ranks[::-1], *GO).sections[0]
    assert [player.rating for player in section.players] == ranks


@pytest.mark.parametrize(
    ("ranks", "settings", "stones", "komi"),
    [
        (["3k", "3k"], [], 0, 7.5),
        (["1d", "1k"], [], 1, 0.5),
        (["2d", "3k"], [], 4, 0.5),
        (["1.5", "-1.5"], [], 1, 0.5),
        (["2d", "30k"], [], 9, 0.5),
        (["2d", "3k"], ["Handicap reduction=1", "Handicap komi=0"], 3, 0),
        (["2d", "1d"], ["Handicap reduction=2", "Komi=6½"], 0, 6.5),
        (["2d", "20k"], ["Handicap reduction=2", "Handicap ceiling=6"], 6, 0.5),
        (["2d", "3k"], ["Handicaps=No"], 0, 7.5),
        (["2d", ""], [], 0, 7.5),
    ],
)
def test_stones_and_komi(ranks, settings, stones, komi):
    [game] = paired(make_event(ranks, *GO, *settings)).games
    assert (game.handicap, game.komi) == (stones, komi)


@pytest.mark.parametrize(
    "system",
    [
        "Swiss",
        "FIDE Dutch",
        "Double round robin",
        "Quads",
        "Prearranged",
        "Groups of eight",
        "Knock-out",
    ],
)
def test_the_weaker_player_takes_black_in_any_system(system):
    event = paired(make_event([f"{n}k" for n in range(1, 10)], *GO, f"System={system}"))
    assert contests(event)
    for game in contests(event):
        assert game.handicap == game.black - game.white > 0


def test_a_corrected_rank_counts_from_then_on():
    before = played(paired(make_event(["1k", "3k", "5k", "9k"], *GO)), 1)
    event = follow(before, changed(before, 4, rating="1d"))
    games = [terms(game) for game in contests(event) if 4 in game.seats]
    # Round 2 is the one under way.
    assert games == [(1, 4, 8, 0.5), (3, 4, 4, 0.5), (4, 2, 3, 0.5)]
    no_journal = paired(replace(changed(before, 4, rating="1d"), paired_rounds=None))
    assert set(no_journal.games) == set(event.games)


def test_terms_typed_by_the_director_stay():
    first = paired(make_event(["1k", "3k", "5k", "9k"], *GO))
    game = contests(first)[0]
    typed = first.with_games([game._replace(handicap=2)], [game])
    assert follow(first, typed).games == typed.games
    assert terms(contests(follow(typed, changed(typed, 4, rating="8k")))[0]) == (1, 4, 2, 0.5)


def test_a_change_of_player_or_of_setting_brings_new_terms():
    before = paired(make_event(["1k", "3k", "5k", "9k"], *GO, "System=Swiss"))
    one, two = contests(before)
    swapped = before.with_games([one._replace(black=4), two._replace(black=3)], [one, two])
    assert [game.handicap for game in contests(follow(before, swapped))] == [8, 2]
    reduced = follow(before, before.with_settings({"Handicap reduction": "1"}))
    assert [game.handicap for game in contests(reduced)] == [3, 5]


def test_a_player_with_no_rank_is_pointed_out():
    [message] = handicaps.check_ranks(make_event(["1k", ""], *GO).sections[0])
    assert (message.text[:11], message.place.column) == ("Player 0002", "Rating")
