"""Finding the game of a reported result: by its players if it names them, or else by board."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from sheetpair.journal.history import History
from sheetpair.journal.snapshot import PLAYER
from sheetpair.model.event import Event, Section, SectionChoice
from sheetpair.model.messages import invalid
from sheetpair.model.records import Game
from sheetpair.model.text import alphabetical, join_words, suggestion
from sheetpair.model.two_games import SECOND_GAME, same_meeting

_WITH_ID = re.compile(r"(.*)\(ID (\d{1,9})\)")
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]|\b\d{3,4}$")
"""A rating or a score beside a name."""


class ListedPlayer(NamedTuple):
    """One side of a game as a list gives it. Either part may be blank."""

    name: str = ""
    id: str = ""


class ReportedResult(NamedTuple):
    """One result as it was reported. Round 0 is the current round; a blank result clears."""

    board: int
    result: str
    round: int = 0
    section: SectionChoice = None
    winner: str = ""
    address: str = ""
    white: ListedPlayer = ListedPlayer()
    black: ListedPlayer = ListedPlayer()
    game: int = 0
    """Which of a round's two games, or 0 for the first that has no result."""
    rating_only: bool = False


class FoundGame(NamedTuple):
    game: Game
    is_reversed: bool = False
    """Whether the report has the colours the other way round."""


class ListedGames:
    def __init__(self, event: Event, history: History) -> None:
        self._event, self._history = event, history
        self._on_board: dict[tuple[int, int], list[Game]] = defaultdict(list)
        self._of_player: dict[int, list[Game]] = defaultdict(list)
        for game in sorted(event.games, key=lambda game: game.match == SECOND_GAME):
            if game.board:
                self._on_board[game.round, game.board].append(game)
            for seat in game.seats:
                self._of_player[seat].append(game)

    def find(self, report: ReportedResult) -> FoundGame:
        """Raises SheetPairError unless all that the report says fits one game."""
        sections = self._event.chosen_sections(report.section)
        rounds = {section.name: report.round or section.current_round for section in sections}
        on_board = [
            game
            for name, number in rounds.items()
            for game in self._on_board.get((number, report.board), ())
            if game.section == name
        ]
        whites, blacks = self._players(report.white), self._players(report.black)
        if not (whites or blacks):
            return FoundGame(_by_board(on_board, sections, report))
        theirs = self._games_of(whites, blacks)
        fitting = [found for found in theirs if rounds.get(found.game.section) == found.game.round]
        # One name alone cannot show that the opponent is still the same.
        here = [found for found in fitting if found.game in on_board]
        if not (fitting := here or (fitting if whites and blacks else [])):
            raise invalid(self._mismatch(report, on_board, theirs))
        fitting = [found for found in fitting if not found.is_reversed] or fitting
        if len({frozenset(found.game.seats) for found in fitting}) > 1:
            raise invalid(
                f"{_as_listed(report)} fits several games. Give the names in full, or IDs."
            )
        found = _likeliest(fitting, report)
        if found.is_reversed and not report.round and not all(f.is_reversed for f in theirs):
            # The same two meet again with the other colours, so this may be an old list.
            raise invalid(
                self._mismatch(report, on_board, [f for f in theirs if not f.is_reversed])
            )
        return found

    def meeting_of(self, game: Game) -> list[Game]:
        """The game alone, or both games where its round has two."""
        if self._event.section(game.section).features.games_per_round == 1:
            return [game]
        games = same_meeting(game, self._of_player[game.white])
        return games if len(games) == 2 else [game]

    def _games_of(self, whites: set[int], blacks: set[int]) -> list[FoundGame]:
        """In any round. A side that is not named fits anyone."""
        return [
            FoundGame(game, is_reversed)
            for game in dict.fromkeys(
                g for p in sorted(whites or blacks) for g in self._of_player[p]
            )
            for is_reversed, (white, black) in (
                (False, (game.white, game.black)),
                (True, (game.black, game.white)),
            )
            if white and (white in whites or not whites) and (black in blacks or not blacks)
        ]

    def _mismatch(
        self, report: ReportedResult, on_board: Sequence[Game], theirs: Sequence[FoundGame]
    ) -> str:
        listed = _as_listed(report)
        there = join_words([self._event.matchup(game) for game in on_board], "or")
        which = f"round {report.round}" if report.round else "the current round"
        text = f"{listed} is no game of {which}."
        if there:
            text = f"Board {report.board} of {which} is {there}, not {listed}."
        if theirs and any(report.white) and any(report.black):
            game = theirs[-1].game
            where = f"round {game.round}{f' of {game.section}' * bool(game.section)}"
            return (
                f"{text} That game is in {where}. If it is meant, say so under Round and Section."
            )
        return f"{text} Correct this line, or the pairing on Rounds."

    def _players(self, listed: ListedPlayer) -> set[int]:
        """Whom it may stand for. Empty only if it is blank."""
        name, number = listed
        if shown := _WITH_ID.fullmatch(name):
            name, number = shown[1].strip(), number or shown[2]
        elif name.isdecimal() and not number and _words(name) not in self._by_name:
            name, number = "", name
        numbered = self._by_number.get(number, set())
        if number and not numbered:
            raise invalid(f"No player has ID {number}. Is this another event's list?")
        if not name:
            return numbered
        if not (named := self._called(name)):
            hint = suggestion(name, self._event.names.values()) or " Is this another event's list?"
            raise invalid(f"There is no player '{name}'.{hint}")
        if number and not named & numbered:
            holder = self._event.names[min(numbered)]
            raise invalid(f"ID {number} is {holder}, not {name}. Correct one of the two.")
        return named & numbered or named

    def _called(self, name: str) -> set[int]:
        """By the whole name in any order, by an earlier spelling, or by parts and initials."""
        for words in (_words(name), _words(_ASIDE.sub("", name))):
            found = self._by_name.get(words) or self._by_former_name.get(words)
            found = found or {
                player
                for word in words
                for player in self._by_word.get(word, ())
                if _abbreviates(words, _words(self._event.by_id[player].name))
            }
            if found:
                return found
        return set()

    @cached_property
    def _by_name(self) -> dict[tuple[str, ...], set[int]]:
        found = defaultdict(set)
        for player in self._event.players:
            found[_words(player.name)].add(player.id)
            found[_words(self._event.names[player.id])].add(player.id)
        return found

    @cached_property
    def _by_former_name(self) -> dict[tuple[str, ...], set[int]]:
        found = defaultdict(set)
        for entry in self._history.entries:
            for key, record in (*entry.by_hand.items(), *entry.own.items()):
                if key[0] == PLAYER and record and key[1] in self._event.by_id:
                    found[_words(record[1])].add(key[1])
        return found

    @cached_property
    def _by_word(self) -> dict[str, set[int]]:
        found: dict[str, set[int]] = defaultdict(set)
        for words, players in self._by_name.items():
            for word in words:
                found[word] |= players
        return found

    @cached_property
    def _by_number(self) -> dict[str, set[int]]:
        """By ID, or else by a federation's."""
        found = defaultdict(set)
        for player in self._event.players:
            for number in filter(None, (player.national_id, player.fide_id)):
                found[number].add(player.id)
        return {**found, **{str(player): {player} for player in self._event.by_id}}


def _words(name: str) -> tuple[str, ...]:
    return tuple(sorted(re.findall(r"[^\s,.]+", alphabetical(name))))


def _abbreviates(typed: Sequence[str], whole: Sequence[str]) -> bool:
    return all(
        word in whole or (word.isalpha() and any(other.startswith(word) for other in whole))
        for word in typed
    )


def _as_listed(report: ReportedResult) -> str:
    sides = (report.white, report.black)
    return " - ".join(side.name or f"ID {side.id}" for side in sides if any(side))


def _likeliest(fitting: Sequence[FoundGame], report: ReportedResult) -> FoundGame:
    """Of the same players' games in one round: an extra game, or those of a match."""
    return min(fitting, key=lambda f: (f.game.board != report.board, not f.game.pending))


def _by_board(found: Sequence[Game], sections: Sequence[Section], report: ReportedResult) -> Game:
    if len(found) > 1:
        found = [game for game in found if game.pending] or found
    if len({game.section for game in found}) > 1:
        names = join_words(sorted({game.section for game in found}))
        raise invalid(f"{names} each have a board {report.board}. Say which section.")
    if not found:
        raise invalid(_no_board(sections, report))
    return found[0]


def _no_board(sections: Sequence[Section], report: ReportedResult) -> str:
    which = f"Round {report.round}" if report.round else "The current round"
    ranges = []
    for section in sections:
        games = section.games_by_round.get(report.round or section.current_round, ())
        if boards := sorted({game.board for game in games if game.board}):
            ranges.append(f"{boards[0]} to {boards[-1]}" if boards[1:] else str(boards[0]))
    if not ranges:
        return f"{which} is not paired, so it has no board {report.board}. Pair it first."
    return f"{which} has no board {report.board}. Its boards are {join_words(ranges)}."
