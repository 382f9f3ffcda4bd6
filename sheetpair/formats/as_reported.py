"""An event as other programs take it: one game a round, and one result a game."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from sheetpair.engine.timetable import start_of
from sheetpair.formats.federation_section import objection
from sheetpair.model.cross_games import cross_result, in_place_of
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Message, note
from sheetpair.model.records import CROSS_KINDS, SCHEDULE, Game, GameKind, ListRow, Reason, Status
from sheetpair.model.results import AWARDED_BYES, OPEN_TOTALS, TOTALS, Result
from sheetpair.model.settings import Settings
from sheetpair.model.text import pluralise
from sheetpair.model.two_games import by_meeting


def after_rulings(
    event: Event, sections: Sequence[Section], *, rated: bool
) -> tuple[Event, list[Message]]:
    """With the results that are to be `rated`, and with no visitor in any section.

    A game across rounds or sections becomes an extra game, and its players' points become byes.
    """
    rows = [row for section in sections for row in section.rows]
    ruled = [row for row in rows if rated and row.rated_as not in (Result.NONE, row.result)]
    across = [row for row in rows if row.kind in CROSS_KINDS]
    if not (ruled or event.cross_games or event.visitors):
        return event, []
    games = [
        _ruled(event, game, rated=rated)
        for game in event.games
        if game.white not in event.visitors or game.result != Result.ZERO_BYE
    ]
    visitors = [event.by_id[who]._replace(status=Status.VISITOR) for who in event.visitors]
    messages = []
    if ruled:
        count = pluralise(len(ruled), "game is", "games are")
        messages.append(note(f"{count} reported as in Rated as, so totals differ from Standings."))
    if across:
        text = (
            f"Across rounds or sections: {pluralise(len(across), 'game')}. In a player's own round "
            "such a game stands as a bye of the same points."
        )
        messages.append(note(text))
    for game in (game for game in across if game.pending):
        messages.append(objection(f"{event.matchup(game)} has no result. Enter it.", game.place()))
    return replace(event, games=tuple(games)).with_players(visitors), messages


def _ruled(event: Event, game: Game, *, rated: bool) -> Game:
    if games := in_place_of(game, event.cross_games):
        result = cross_result(game.white, games, event.settings)
        return game._replace(result=AWARDED_BYES[result.halves], match="").because(Reason.NONE)
    if game.kind in CROSS_KINDS:
        game = game._replace(kind=GameKind.EXTRA_GAME, match="")
    return game._replace(result=game.rated_as) if rated and game.rated_as else game


def open_totals(section: Section) -> list[Game]:
    """The first row of each pair of games of which only the sum is known."""
    rows = (row for row in section.rows if row.result in OPEN_TOTALS)
    return [games[0] for games in by_meeting(rows)]


def game_by_game(event: Event, names: Collection[str]) -> Event:
    """With each round of two games as two rounds, in those of these sections that have them.

    The games of an open total get no colours, and their order means nothing.
    """
    for name in names:
        section = event.section(name)
        if section.features.games_per_round == 1:
            continue
        paired = event.paired_rounds and tuple(
            each
            for p in event.paired_rounds
            for each in (
                [p._replace(round=n) for n in _both(p.round)] if p.section == name else [p]
            )
        )
        players = (
            p._replace(byes=", ".join(str(n) for off in p.rounds_off for n in _both(off)))
            for p in section.entries
        )
        texts = {
            Settings.games_per_match.name: "1",
            Settings.rounds.name: str(2 * section.settings.rounds or ""),
        }
        lists = (*event.lists, *_doubled_schedule(section))
        event = replace(event, paired_rounds=paired, lists=lists).with_players(players)
        event = event.with_games(_one_a_round(section), section.rows).with_settings(texts, name)
    return event


def _doubled_schedule(section: Section) -> Iterator[ListRow]:
    """Rows that come last and name the section, so that they overrule those typed."""
    for number in range(1, section.last_round + 1):
        day = start_of(section, number).day
        for each in _both(number) if day else ():
            cells = {"Section": section.name, "Round": str(each), "Date": str(day)}
            yield ListRow(SCHEDULE, cells)


def _both(number: int) -> tuple[int, int]:
    return 2 * number - 1, 2 * number


def _one_a_round(section: Section) -> Iterator[Game]:
    rows = [row for row in section.rows if row.counts]
    yield from (row._replace(round=2 * row.round) for row in section.rows if not row.counts)
    yield from (row._replace(round=n) for row in rows if not row.black for n in _both(row.round))
    for games in by_meeting(rows):
        for game, number in zip(games, _both(games[0].round), strict=False):
            if game.result in OPEN_TOTALS:
                kind = game.kind or GameKind.COLOURS_UNKNOWN
                game = game._replace(result=TOTALS[game.result], kind=kind)
            yield game._replace(round=number, match="")


def unknown_games(sections: Sequence[Section]) -> list[Message]:
    """For a format that must give each game's colour and result."""
    totals = [game for section in sections for game in open_totals(section)]
    if not totals:
        return []
    text = (
        f"{pluralise(len(totals), 'pair of games has', 'pairs of games have')} only a total, and "
        "this report gives each game. Type their results. Otherwise the points are right, but the "
        "colours are left open and a 1-1 goes as two draws."
    )
    return [objection(text, totals[0].place())]
