"""A Friday blitz: five rounds of two games, with a latecomer, a re-entry and a ruling."""

from pathlib import Path

import sheetpair
from sheetpair.model.lots import lot
from sheetpair.model.records import Game
from sheetpair.model.two_games import by_meeting
from tools.examples.club_desk import section_of

PLAYERS = {
    "Marcus Oyelaran": 2215,
    "Vera Lindenmuth": 2090,
    "Dmitri Kalashov": 2020,
    "Priya Ramanujan": 1945,
    "Calvin Brightwater": 1880,
    "Rosa Quintanar": 1810,
    "Theo Marchbanks": 1745,
    "Mei-Lin Harcourt": 1660,
    "Walter Szymborn": 1575,
    "Imani Thackeray": 1490,
    "Felix Dunmore": 1380,
    "Nadia Estevane": 1265,
}
SETTINGS = {
    "Event": "Friday Night Blitz",
    "Date": "2026-10-02",
    "Seed": "friday",
    "System": "US Chess",
    "Rounds": 5,
    "Time control": "G/5;d0",
}
_LATE, _RE_ENTRY, _RULING = 2, 3, 4
_ONE_GAME = ("0-1", "draw", "1-0")
_BOTH_GAMES = ("0-2", "0.5-1.5", "1-1", "1.5-0.5", "2-0")


def build(path: Path) -> None:
    entries = [{"Name": name, "Rating": str(rating)} for name, rating in PLAYERS.items()]
    blitz = sheetpair.new(path, entries, SETTINGS, kind="blitz", force=True)
    for number in range(1, 6):
        if number == _LATE:
            blitz.add([{"Name": "Gordon Achterberg", "Rating": 1700, "Byes": "1"}])
        if number == _RE_ENTRY:
            section = section_of(path)
            last = min(section.entries, key=lambda player: section.scores[player.id])
            blitz.re_enter(last.id)
            blitz.edit(last.name, {"Byes": "1, 2"})
        blitz.pair()
        section = section_of(path)
        ratings = {player.id: section.rating(player) or 0 for player in section.entries}
        for first, second in by_meeting(section.pending):
            halves = _halves(first, ratings), _halves(second, ratings)
            # The top boards report each game, and the others only their score.
            if first.board <= 3:
                for each in halves:
                    blitz.result(first.board, _ONE_GAME[each])
            else:
                blitz.result(first.board, _BOTH_GAMES[halves[0] + 2 - halves[1]])
            if (number, first.board) == (_RULING, 2):
                other = "1-0" if halves[1] == 1 else "draw"
                blitz.result(first.board, other, game=2, rating_only=True)


def _halves(game: Game, ratings: dict[int, int]) -> int:
    """White's half points."""
    luck = lot("friday", "result", game.round, *game.seats) % 901 - 450
    lead = ratings[game.white] - ratings[game.black] + luck
    return 2 if lead > 60 else 0 if lead < -60 else 1
