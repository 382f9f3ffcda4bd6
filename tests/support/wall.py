"""Events as they really come, with long names, namesakes, Notes, withdrawals and prizes."""

import random
from dataclasses import replace

from sheetpair.actions.pair import pair
from sheetpair.model.records import PRIZE_LIST, ListRow, Player, Status
from tests.support.events import make_event, random_results, with_results

GIVEN = (
    *("Maximiliana", "Li", "Oluwaseun", "Ava", "Christopher", "Noah", "Anastasia", "Wei", "Mia"),
    *("Venkataraman", "José", "Emma", "Muhammad", "Zoë", "Alexander", "Sofia", "Ben"),
)
SURNAMES = (
    *("Whitfield-Okonkwo", "Nguyen", "Subramaniam", "Kim", "García Hernández", "O'Brien", "Patel"),
    *("Vanderhoeven", "Chen", "Krishnamurthy", "Smith", "Kowalczyk", "Johnson"),
)
SCHOOLS = (
    *("Martin Luther King Jr. Elementary", "Oak Hill", "St. Catherine of Siena School"),
    *("Lakeview Elementary", "Cedar Park Montessori", "Riverside", "Lakeveiw Elementary"),
)
NOTE = "Wheelchair table, by the door next to the library"
TITLE = "Event=Greater Lakeview Winter Scholastic Championship 2026"


def name(number):
    return f"{GIVEN[number % len(GIVEN)]} {SURNAMES[number % len(SURNAMES)]}"


def prize_list(*rows):
    """Each row is a Prize, or its cells by heading."""
    cells = ({"Prize": row} if isinstance(row, str) else row for row in rows)
    return tuple(ListRow(PRIZE_LIST, row, number) for number, row in enumerate(cells, 6))


def played(event, rounds, *, finished=False, leavers=()):
    """With that round paired, a Note on its first board, and the leavers gone after round 1."""
    decide = random_results(random.Random(2), forfeits=0.02)
    for number in range(1, rounds + 1):
        event = pair(with_results(event, decide)).event
        if number == 1:
            event = event.with_players(
                event.by_id[who]._replace(status=Status.WITHDRAWN) for who in leavers
            )
    first = next(game for game in event.games if game.round == rounds and game.black)
    event = event.with_games([first._replace(note=f"{NOTE} {first.note}".strip())], [first])
    return with_results(event, decide) if finished else event


def saturday(children=140, rounds=4, *settings, finished=False):
    """Players 4 and 8 are namesakes, and 12 and 13 withdraw."""
    rng = random.Random(1)
    sections = (("K-1", "K1"), ("Grades 2-3", "23"), ("Grades 4-6 U900", "456"), ("Open", "5678"))
    players = [
        Player(
            n,
            name(0 if n in (4, 8) else n),
            rating=str(rng.randrange(100, 890)) if n % 5 else "",
            section=sections[n % 4][0],
            grade=rng.choice(sections[n % 4][1]),
            team=SCHOOLS[n % 6 if n != 9 else 6],
            sex=("F", "M", "M", "F", "M", "F", "")[n % 7],
        )
        for n in range(1, children + 1)
    ]
    usual = (TITLE, "Date=2026-02-07", "System=US Chess", "Rounds=5")
    prizes = prize_list(
        {"Prize": "Overall", "Place": "1 to 5", "Award": "Trophy"},
        {"Prize": "Overall", "Place": "6 to 15", "Award": "Medal"},
        *("Best U400", "Best unrated", "Best girl", "Biggest upset"),
        {"Prize": "Team", "Place": "1 to 3"},
    )
    event = replace(make_event(players, *usual, *settings), lists=prizes)
    return played(event, rounds, finished=finished, leavers=(12, 13))


def fide_open(size=41, rounds=4, *settings, finished=False):
    players = [
        Player(
            n,
            ", ".join(name(n).split(maxsplit=1)[::-1]),
            rating=str(2610 - 20 * n),
            title=("GM", "GM", "IM", "WGM", "FM")[n // 2] if n < 10 else "",
            federation=("NOR", "IND", "ESP", "USA")[n % 4],
            team=f"SK {SURNAMES[n % 5]}",
        )
        for n in range(1, size + 1)
    ]
    usual = ("Event=Fjord Open", "Date=2026-05-31", "System=FIDE Dutch", "Rounds=9")
    cash = ({"Prize": prize, "Amount": str(1000 // n)} for n, prize in enumerate(_CASH, 1))
    event = replace(make_event(players, *usual, *settings), lists=prize_list(*cash))
    return played(event, rounds, finished=finished, leavers=(12,))


_CASH = ("1st", "2nd", "3rd", "1st U2200", "Biggest upset")


def go_day(*settings):
    ranks = ("4d", "2250", "1d", "-1.4", "2k", "1790", "5k", "6k", "8k", "9k", "12k", "15k", "20k")
    players = [Player(n, name(n), rating=r, team="Tengen") for n, r in enumerate(ranks, 1)]
    usual = ("Event=Go day", "Game=Go", "Handicaps=Yes", "Rounds=4")
    return played(make_event(players, *usual, *settings), 4, finished=True)


def small_event(size, rounds, *settings):
    players = [
        Player(n, name(n), rating=str(2100 - 31 * n), team=SCHOOLS[(n - 1) // 4 % 6])
        for n in range(1, size + 1)
    ]
    event = make_event(players, "Event=Club day", *settings)
    for _ in range(rounds):
        event = pair(with_results(event, _decisive)).event
        if event.sections[0].features.writes_whole_schedule:
            return with_results(event, lambda game: _decisive(game) * (game.round < rounds))
    return event


def _decisive(game):
    return "1-0" if (game.white + game.black) % 3 else "0-1"
