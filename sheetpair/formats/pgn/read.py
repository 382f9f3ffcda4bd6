"""An event from the games of PGN files. Each name under Event is a section."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from sheetpair.formats.dates import possible_dates
from sheetpair.formats.imported import Imported, Remarks, not_an_event
from sheetpair.formats.pgn.players import PgnPlayers, is_nobody
from sheetpair.formats.pgn.rounds import in_rounds
from sheetpair.formats.pgn.tags import PgnGame, games_in
from sheetpair.formats.sections import ReadSection, joined, require_within_limits
from sheetpair.formats.source import Source
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.messages import invalid
from sheetpair.model.records import Game
from sheetpair.model.results import (
    AWARDED_BYES,
    Result,
    from_halves,
    read_result,
    verdict_of,
)
from sheetpair.model.settings.systems import System
from sheetpair.model.text import fold_name, pluralise

_FORFEITED = re.compile(r"unplayed|default|no.?show|walkover|^forfeit", re.IGNORECASE)
"""Under Termination. A `time forfeit` was played."""


class _Read(NamedTuple):
    game: Game
    source: PgnGame


def read_pgn(source: Source) -> Imported:
    remarks = Remarks()
    events: dict[str, list[PgnGame]] = defaultdict(list)
    for file in _files(source, remarks):
        name = ""
        for game in file:
            name = fold_name(game.event) or name
            if is_nobody(game.tag("white")) and is_nobody(game.tag("black")):
                remarks.repair_often("A game that names no player is left out", game.address)
            else:
                events[name].append(game)
    require_within_limits(source.name, len(events), 0)
    _join_misnamed(events, remarks)
    sections = [s for games in events.values() if (s := _section(games, remarks))]
    if not sections:
        raise not_an_event(f"{source.name} holds no game that names White and Black.")
    require_within_limits(source.name, len(sections), sum(len(s.players) for s in sections))
    title = _common_start([section.name for section in sections])
    sections = [s._replace(name=s.name.removeprefix(title).strip(" -:,")) for s in sections]
    rounds = {game.round for games in events.values() for game in games}
    if len(rounds) == 1 and max(rounds) > 1:
        remarks.repair(f"This is round {max(rounds)} alone. For a file a round, name the folder.")
    event = joined(sections, {"Event": title.strip(" -:,")}).event
    return Imported(event, remarks.messages, remarks.findings)


def _files(source: Source, remarks: Remarks) -> list[list[PgnGame]]:
    """The games of each file. Of two versions of a round, the one with more results stands."""
    files = [source, *(Source(path, source.encoding) for path in source.others)]
    games = {f.name: games_in(f, f"{f.name}, " if source.others else "") for f in files}
    decided = {name: sum(g.tag("result") != "*" for g in own) for name, own in games.items()}
    taken: dict[int, set[tuple[str, str]]] = defaultdict(set)
    for name in sorted(filter(games.get, games), key=decided.__getitem__, reverse=True):
        pairings = {(game.tag("white"), game.tag("black")) for game in games[name]}
        known = taken[games[name][0].round]
        if pairings & known or (known and not decided[name]):
            remarks.repair_often("Another file has more of this round, and is read instead", name)
            del games[name]
        else:
            known |= pairings
    return list(games.values())


def _join_misnamed(events: dict[str, list[PgnGame]], remarks: Remarks) -> None:
    """Games that only fill gaps in a larger event's rounds are its own, whatever their tag says."""
    seats = {name: _seats(games) for name, games in events.items()}
    for name in sorted(events, key=lambda name: len(events[name])):
        larger = (other for other in events if len(events[other]) > len(events[name]))
        homes = [other for other in larger if _fills_gaps(seats[name], seats[other])]
        if len(homes) == 1:
            stray, home = events.pop(name), events[homes[0]]
            text = (
                f"The games of '{stray[0].event}' fill gaps in the rounds of '{home[0].event}', "
                "and are read as part of it."
            )
            remarks.repair(text, stray[0].address)
            home += stray
            seats[homes[0]] |= seats[name]


def _seats(games: Sequence[PgnGame]) -> set[tuple[int, str]]:
    names = ((game.round, game.tag(side)) for game in games for side in ("white", "black"))
    return {(number, fold_name(name)) for number, name in names if not is_nobody(name)}


def _fills_gaps(own: set[tuple[int, str]], other: set[tuple[int, str]]) -> bool:
    """A play-off's round comes after the last, and another event's games clash."""
    if not own.isdisjoint(other):
        return False
    last, players = max(other)[0], {name for _, name in other}
    return all(0 < number <= last and name in players for number, name in own)


def _common_start(names: Sequence[str]) -> str:
    columns = zip(*(name.split(" ") for name in names), strict=False)
    first = next(groupby(columns, lambda words: len(set(words)) == 1), (False, iter(())))
    return " ".join(words[0] for words in first[1]) if first[0] else ""


def _section(found: Sequence[PgnGame], remarks: Remarks) -> ReadSection | None:
    players = PgnPlayers(found)
    games = in_rounds(_once([_game(each, players, remarks) for each in found], remarks), remarks)
    contests = [game for game in games if game.black]
    if not contests:
        return None
    rounds = max(game.round for game in contests)
    if rounds > MAX_ROUNDS:
        raise invalid(f"The games are over the limit of {MAX_ROUNDS} rounds. Split them up.")
    if unknown := sum(game.pending and game.round < rounds for game in contests):
        remarks.repair(
            f"{pluralise(unknown, 'game has', 'games have')} no result, which is how PGN often "
            "shows a forfeit. The event's crosstable will have the full scores."
        )
    settings = {"System": _system(contests, len(players.listed)).value, "Rounds": str(rounds)}
    if unknown:
        # A forfeit allows a rematch and gives no colour, so the audit would accuse falsely.
        settings["Check pairings"] = "No"
    name = next((game.event for game in found if game.event), "")
    return ReadSection(name, players.listed, games, rounds, settings | _details(found))


def _game(found: PgnGame, players: PgnPlayers, remarks: Remarks) -> _Read:
    white, black = (players.number(found, side) for side in ("white", "black"))
    result = _result(found, remarks)
    if white == black:
        raise invalid("White and Black are the same player. Correct one.", address=found.address)
    if white and black:
        return _Read(Game("", found.round, white, black, result, found.board), found)
    if not (verdict := verdict_of(result)):
        remarks.repair_often("A bye with no result is read as a zero bye", found.address)
    halves = (verdict.white if white else verdict.black) if verdict else 0
    bye = Result.BYE if halves == 2 else AWARDED_BYES[halves]
    return _Read(Game("", found.round, white or black, 0, bye), found)


def _result(found: PgnGame, remarks: Remarks) -> Result:
    text = found.tag("result").strip("*?") or found.ending.strip("*")
    try:
        verdict = verdict_of(read_result("" if text == "-" else text))
    except ValueError:
        raise invalid(
            f"'{text[:40]}' is no result. Type 1-0, 0-1, 1/2-1/2 or *.", address=found.address
        ) from None
    if not verdict:
        return Result.NONE
    result = from_halves(verdict.white, verdict.black, played=verdict.played)
    if found.ending.strip("*") and read_result(found.ending) != from_halves(*verdict[:2]):
        remarks.repair_often(
            "The moves end in another result, and the tag's is read", found.address
        )
    if _FORFEITED.search(found.tag("termination")) and 1 not in verdict[:2]:
        return from_halves(verdict.white, verdict.black, played=False)
    return result


def _once(games: Sequence[_Read], remarks: Remarks) -> list[Game]:
    """Of two entries for one game, the later stands if it has a result."""
    kept: dict[object, _Read] = {}
    for index, read in enumerate(games):
        game = read.game
        key = (read.source.tag("round"), *game.seats) if game.round else index
        if key in kept:
            remarks.repair_often("A game that is there twice counts once", read.source.address)
        if key not in kept or game.result:
            kept[key] = read
    return [read.game for read in kept.values()]


def _system(games: Sequence[Game], players: int) -> System:
    meetings = Counter(frozenset(game.seats) for game in games)
    if players < 3 or 2 * len(meetings) < players * (players - 1) or max(meetings.values()) > 2:
        return System.SWISS
    return System.DOUBLE_ROUND_ROBIN if 2 in meetings.values() else System.ROUND_ROBIN


def _details(games: Sequence[PgnGame]) -> dict[str, str]:
    texts = {game.tag(name) for game in games for name in ("eventdate", "date", "utcdate")}
    days = sorted(day for text in texts for day in possible_dates(text)[:1])
    site, control = (games[0].tag(name) for name in ("site", "timecontrol"))
    return {
        "Date": str(days[0]) if days else "",
        "End date": str(days[-1]) if days else "",
        "City": "" if "://" in site else site,
        "Time control": _in_minutes(control),
    }


def _in_minutes(control: str) -> str:
    """PGN counts seconds: `5400+30` is 90 minutes and 30 seconds a move."""
    found = re.fullmatch(r"([0-9]{1,5})(\+[0-9]{1,3})?", control)
    if not found or int(found[1]) % 60 or int(found[1]) < 180:
        return control
    return f"{int(found[1]) // 60}{found[2] or '+0'}"
