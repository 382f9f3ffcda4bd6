"""The tags of each game in a PGN file. The moves are not read."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pgn_read.core.tagpair_parser import GameCount, PGNTagPair

from sheetpair.formats.source import Source
from sheetpair.model.cells import cell_text
from sheetpair.model.messages import SheetPairError
from sheetpair.model.text import fold_name

_UNKNOWN = re.compile(r"[?\-. ]*")
_ROUND = re.compile(r"([0-9]{1,4})(?:[.\-]([0-9]{1,5}))?")
_ROUND_IN_WORDS = re.compile(r"\b(?:round|rd|game)\.? ?([0-9]{1,3})\b", re.IGNORECASE)
_OF_ONE_ROUND = re.compile(r"(?i)[-,:|( ]*\b(?:round|rd|game)\.? ?[0-9]+\b.*")
"""Broadcasts add the round, and even the players, to the event's name."""


class PgnGame(NamedTuple):
    tags: Mapping[str, str]
    """Those with a known value, by their names in lower case."""
    ending: str
    """The result after the moves."""
    address: str

    def tag(self, name: str) -> str:
        return self.tags.get(name, "")

    @property
    def event(self) -> str:
        return self.tag("broadcastname") or _OF_ONE_ROUND.sub("", self.tag("event"))

    @property
    def round(self) -> int:
        found = _ROUND.match(self.tag("round")) or _ROUND_IN_WORDS.search(self.tag("event"))
        return int(found[1]) if found else 0

    @property
    def board(self) -> int:
        found = _ROUND.match(self.tag("round"))
        text = (found and found[2]) or self.tag("board")
        return int(text) if text.isdecimal() and len(text) < 6 else 0


def games_in(source: Source, prefix: str = "") -> list[PgnGame]:
    """A game starts at the first tag after moves, or at a tag that the game before has already."""
    games: list[PgnGame] = []
    tags: dict[str, str] = {}
    line, counted = 1, 0
    for token in _tokens(source.text):
        if not token.name:
            if tags:
                games[-1] = games[-1]._replace(ending=token.value)
            tags = {}
            continue
        if not tags or token.name in tags:
            line, counted = line + source.text.count("\n", counted, token.start), token.start
            games.append(PgnGame(tags := {}, "", f"{prefix}line {line}"))
        text = cell_text(re.sub(r'\\(["\\])', r"\1", token.value[:300]))
        tags[token.name] = "" if _UNKNOWN.fullmatch(text) and token.name != "result" else text
    return games


class _Token(NamedTuple):
    name: str
    """Of a tag; blank for the result that ends the moves."""
    value: str
    start: int


def _tokens(text: str) -> list[_Token]:
    """The library's own grouping loses games that have tags and no moves, so it only scans."""
    found: list[_Token] = []

    class Listener(GameCount):  # type: ignore[misc]
        def append_start_tag(self, match: re.Match[str]) -> None:
            found.append(_Token(match[1].lower(), match[2], match.start(1)))

        def append_bad_tag_and_set_error(self, match: re.Match[str]) -> None:
            name, _, rest = match[0].strip().strip("[]").partition('"')
            found.append(_Token(name.strip().lower(), rest.rpartition('"')[0], match.end()))

        def append_game_termination(self, match: re.Match[str]) -> None:
            found.append(_Token("", match[0].strip(), match.start()))

        def append_token_and_set_error(self, match: re.Match[str]) -> None:
            """Moves, which are not checked."""

    for _ in PGNTagPair(game_class=Listener).read_games(text):
        pass
    return found


def rounds_among(paths: Sequence[Path]) -> list[list[Path]]:
    """The files, with those that each hold a round of one event together."""
    alone: list[list[Path]] = []
    events: dict[tuple[str, str], list[tuple[Path, int]]] = defaultdict(list)
    for path in paths:
        games: list[PgnGame] = []
        with suppress(SheetPairError):  # It is read again, and then reported.
            games = games_in(Source(path))
        if len(rounds := {game.round for game in games}) == 1 and games[0].round:
            events[fold_name(games[0].event), games[0].tag("eventdate")].append((path, max(rounds)))
        else:
            alone.append([path])
    return alone + [files for found in events.values() for files in _by_name(found)]


def _by_name(files: Sequence[tuple[Path, int]]) -> Iterator[list[Path]]:
    """Where a round has several files, their names tell sections, years or copies apart."""
    series = defaultdict(list)
    repeats = len({number for _, number in files}) < len(files)
    for path, number in sorted(files, key=lambda file: file[::-1]):
        before, found, after = path.stem.rpartition(str(number))
        name = f"{before.rstrip('0')}|{after}" if found else ""
        series[re.sub(r" ?\([0-9]*\)?", "", name) if repeats else ""].append(path)
    yield from series.values()
