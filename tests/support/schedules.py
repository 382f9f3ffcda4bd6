"""Pairing without a workbook, and playing and inspecting round robins and groups."""

from collections import Counter, defaultdict
from dataclasses import replace

from sheetpair.actions.action import applied
from sheetpair.actions.pair import pair
from sheetpair.engine.systems.base import system_of
from sheetpair.model.records import Player
from tests.support.events import favourite, with_results


def paired(event):
    outcome = pair(event)
    assert not [message for message in outcome.messages if message.is_problem]
    return outcome.event


def finished(event, decide=favourite):
    """Played and paired in turn until the first section is over."""
    while not (event := with_results(event, decide)).sections[0].is_over:
        event = paired(event)
    return event


def refusal(event):
    outcome = pair(event)
    assert outcome.event is event
    [problem] = [message for message in outcome.messages if message.is_problem]
    return problem


def contests(event, number=None):
    games = [game for game in event.games if game.black and number in (None, game.round)]
    return sorted(games, key=lambda game: (game.round, game.board))


def written(event):
    """Like `1-4 2-3, 4-3 1-2`: IDs, White first, in board order."""
    rounds = sorted({game.round for game in contests(event)})
    return ", ".join(" ".join(f"{g.white}-{g.black}" for g in contests(event, n)) for n in rounds)


def played(event, *rounds, result="1-0"):
    """With results in these rounds, or in all."""
    games = [
        game._replace(result=result)
        if game.pending and game.round in (rounds or [game.round])
        else game
        for game in event.games
    ]
    return replace(event, games=tuple(games))


def changed(event, *players, **fields):
    return event.with_players([event.by_id[player]._replace(**fields) for player in players])


def joined(event, *ratings):
    late = enumerate(ratings, event.next_id)
    return event.with_players([Player(n, f"Late {n}", rating=str(rating)) for n, rating in late])


def followed(before, event):
    return applied(event, system_of(event.sections[0]).follow(before.sections[0]))


def groups(event):
    return [[player.id for player in group.players] for group in event.sections[0].divisions]


def colours(event):
    letters = defaultdict(str)
    for game in contests(event):
        letters[game.white] += "W"
        letters[game.black] += "B"
    return letters


def assert_sound(event, meetings=1):
    """No repeat, nobody twice in a round, and no board shared in a round or between groups."""
    games = contests(event)
    assert max(Counter(frozenset(game.seats) for game in games).values()) <= meetings
    seats = Counter((row.round, seat) for row in event.games for seat in row.seats)
    assert max(seats.values()) == 1
    assert all(game.board for game in games)
    assert len({(game.round, game.board) for game in games}) == len(games)
    users = {(game.board, event.by_id[seat].group) for game in games for seat in game.seats}
    assert len(users) == len({game.board for game in games})


def assert_fair_colours(event):
    for letters in colours(event).values():
        assert abs(letters.count("W") - letters.count("B")) <= 1
        assert "WWW" not in letters
        assert "BBB" not in letters
