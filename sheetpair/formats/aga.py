"""The results file of the American Go Association."""

import re
from collections.abc import Mapping, Sequence
from itertools import count, groupby

from sheetpair.formats import go_report
from sheetpair.formats.federation_section import (
    Export,
    FederationSection,
    objection,
    plain,
)
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Message, note
from sheetpair.model.names import name_of
from sheetpair.model.records import Game, Player
from sheetpair.model.results import Verdict, verdict_of
from sheetpair.model.text import join_words, pluralise

_ID = re.compile(r"0*[1-9][0-9]{0,6}")
FIRST_TEMPORARY_ID = 99_999
_WINNERS = {Verdict(2, 0): "W", Verdict(0, 2): "B"}
_WIDTH = 120


def write_results(event: Event, sections: Sequence[Section]) -> Export:
    sections = go_report.require_go(sections)
    rows = [row for section in sections for row in section.rows if row.black and row.result]
    games = sorted(filter(_winner, rows), key=lambda game: (game.round, game.board, game.white))
    seats = {seat for game in games for seat in game.seats}
    players = [event.by_id[seat] for seat in sorted(seats)]
    ids, messages = _member_ids(players)
    even_komi = {section.name: section.settings.komi for section in sections}
    lines = [*_heading(sections), "", "PLAYERS"]
    for player in players:
        name = ", ".join(filter(None, (plain(part, _WIDTH) for part in name_of(player))))
        lines.append(f"{ids[player.id]} {name or 'Unknown'} {go_report.reported_rank(player)}")
    for number, played in groupby(games, lambda game: game.round):
        lines += ["", f"GAMES {number or ''}".rstrip()]
        lines += [_game_line(game, ids, even_komi[game.section]) for game in played]
    messages += go_report.about_ranks(players) + go_report.about_the_event(sections[0].settings)
    messages += [m for section in sections for m in FederationSection(section).missing_results()]
    messages += _remarks(players, len(rows) - len(games))
    return Export({"": go_report.as_file([*lines, "", "END"])}, messages)


def _winner(game: Game) -> str:
    """Blank for a game that the file cannot hold. It has no code for jigo."""
    verdict = verdict_of(game.result)
    return _WINNERS.get(verdict, "") if verdict and go_report.is_rated_go(game) else ""


def _heading(sections: Sequence[Section]) -> list[str]:
    settings = sections[0].settings
    place = ", ".join(filter(None, (settings.city, settings.state)))
    start, finish = go_report.days(sections)
    fields = {"location": place, "start": start, "finish": finish, "rules": settings.go_rules}
    title = ", ".join(filter(None, (settings.event or "Go tournament", place)))
    return [
        f"TOURNEY {plain(title, _WIDTH)}",
        *(f"    {name}={plain(text, _WIDTH)}" for name, text in fields.items() if text),
    ]


def _member_ids(players: Sequence[Player]) -> tuple[dict[int, int], list[Message]]:
    """Without a usable ID of their own, players count down from 99999, as the AGA expects."""
    owners: dict[int, Player] = {}
    for player in players:
        if _ID.fullmatch(player.national_id):
            owners.setdefault(int(player.national_id), player)
    ids = {player.id: number for number, player in owners.items()}
    temporary = (number for number in count(FIRST_TEMPORARY_ID, -1) if number not in owners)
    messages = []
    for player in players:
        if player.id in ids:
            continue
        ids[player.id] = next(temporary)
        if _ID.fullmatch(player.national_id):
            problem = f"has the same AGA ID as {owners[int(player.national_id)].name}"
        elif player.national_id:
            problem = f"has '{player.national_id}', which is no AGA ID"
        else:
            problem = "has no AGA ID"
        text = f"Type it in National ID, or go ahead with the temporary number {ids[player.id]}."
        messages.append(objection(f"{player.name} {problem}. {text}", player.place("National ID")))
    return ids, messages


def _game_line(game: Game, ids: Mapping[int, int], even_komi: float) -> str:
    """The half point of komi is dropped, and a handicap that places no stone is 0."""
    stones = game.handicap or 0
    komi = game.komi if game.komi is not None else 0 if stones else even_komi
    terms = f"{stones if stones > 1 else 0} {int(komi)}"
    return f"{ids[game.white]} {ids[game.black]} {_winner(game)} {terms}"


def _remarks(players: Sequence[Player], left_out: int) -> list[Message]:
    messages = []
    if pros := [player.name for player in players if re.fullmatch(r"\dp", player.rating)]:
        messages.append(note(f"Professionals are reported as 7d to 9d: {join_words(pros)}."))
    if left_out:
        text = "left out: forfeits, jigo, unrated games and those of over nine stones."
        messages.append(note(f"{pluralise(left_out, 'game is', 'games are')} {text}"))
    return messages
