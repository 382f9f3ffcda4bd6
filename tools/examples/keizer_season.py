"""A club's Keizer season: 40 Tuesdays, with newcomers, absences, a team match and a leaver."""

from pathlib import Path

import sheetpair
from sheetpair.model.lots import lot
from sheetpair.model.records import Game
from tools.examples.club_desk import section_of

MEMBERS = {
    "Maarten Oosterveld": 2105,
    "Ingrid Halvorby": 2010,
    "Tomasz Wielgorski": 1955,
    "Farida Benkacem": 1890,
    "Joost van Aldering": 1840,
    "Helen Prestwick": 1795,
    "Ruben Castellane": 1730,
    "Sanne de Wolder": 1685,
    "Kwame Adjetey": 1640,
    "Pieter Hoogland": 1600,
    "Lucia Ferrandino": 1555,
    "Daan Verbruggen": 1490,
    "Noor el Hamdani": 1430,
    "Gerrit Slootman": 1385,
    "Yuki Morishima": 1310,
    "Bram Tielemans": 1240,
    "Olga Petrenkova": 1175,
    "Wim Kortenaar": None,
}
NEWCOMERS = {
    5: ("Elif Karadeniz", 1760),
    14: ("Sem Rietbergen", None),
    27: ("Anton Lindqvar", 1980),
}
SETTINGS = {
    "Event": "Tuesday Club Championship",
    "Date": "2026-09-01",
    "Seed": "tuesday",
    "Rounds": 40,
    "Top value": 40,
    "Odd player": "In turn",
    "No-notice share": "1/6",
}
_TEAM_MATCH, _LEAVING = 9, 22


def build(path: Path) -> None:
    members = [{"Name": name, "Rating": rating} for name, rating in MEMBERS.items()]
    club = sheetpair.new(path, members, SETTINGS, kind="club-night", force=True)
    club.edit("Helen Prestwick", {"Byes": "16-18"})
    for number in range(1, 41):
        if number in NEWCOMERS:
            club.add([dict(zip(("Name", "Rating"), NEWCOMERS[number], strict=True))])
        if number == _LEAVING:
            club.edit("Gerrit Slootman", {"Status": "Withdrawn"})
        team = list(MEMBERS)[:4] if number == _TEAM_MATCH else []
        for name in team:
            club.game(name, result="full bye")
        club.check_in(
            player.id
            for player in section_of(path).entries
            if not (player.status or player.name in team or number in player.rounds_off)
            if not player.sno or lot("tuesday", "comes", player.id, number) % 10 < 7
        )
        club.pair()
        section = section_of(path)
        ratings = {player.id: section.rating(player) or 1200 for player in section.entries}
        club.results({game.board: _result(game, ratings) for game in section.pending})


def _result(game: Game, ratings: dict[int, int]) -> str:
    luck = lot("tuesday", "result", game.round, *game.seats) % 801 - 400
    lead = ratings[game.white] - ratings[game.black] + luck
    return "1-0" if lead > 70 else "0-1" if lead < -70 else "draw"
