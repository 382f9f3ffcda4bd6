"""Finding the players that the names and IDs typed on Rounds stand for."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from sheetpair.actions.edit import home_of
from sheetpair.actions.results import winner_of
from sheetpair.journal.snapshot import GAME, PLAYER, Snapshot
from sheetpair.model.event import Event
from sheetpair.model.names import NameForm, shown_name
from sheetpair.model.records import Game, GameKind, Player
from sheetpair.model.text import fold_name, join_words, suggestion


class SeatError(Exception):
    """Its arguments are the column at fault and what to say."""


class Seats:
    def __init__(self, roster: Event, previous: Snapshot) -> None:
        self._roster, self._previous = roster, previous
        self._sections = {fold_name(section.name): section.name for section in roster.sections}

    def seated(self, game: Game, white: str, black: str, winner: str) -> Game:
        """The game with its section and the IDs for which these names stand."""
        game = game._replace(section=self.section(game))
        game = game._replace(
            white=self._player(game, "White", game.white, white),
            black=self._player(game, "Black", game.black, black),
        )
        if not game.white:
            raise SeatError("White", "The row has no White. A bye has its player under White.")
        if not game.round and game.kind != GameKind.COLOURS_UNKNOWN:
            raise SeatError("Round", "The row has no Round. Type its number.")
        if game.section not in self._sections.values():
            game = game._replace(section=home_of(self._roster, game.seats))
        return game._replace(winner=self._winner(game, winner))

    def section(self, game: Game) -> str:
        return self._sections.get(fold_name(game.section), game.section)

    def _player(self, game: Game, side: str, typed_id: int, name: str) -> int:
        """The ID decides, unless the journal shows that it is the name that was typed over."""
        if typed_id and typed_id not in self._roster.by_id:
            raise SeatError(
                f"{side} ID",
                f"No player has ID {typed_id} ({name or 'no name'}). Put that row back on "
                "Players, or clear this ID and type a player's name.",
            )
        if not name or (typed_id and self._is_called(typed_id, name)):
            return typed_id
        bearers = self._bearers.get(fold_name(name), [])
        if typed_id and not self._previous:
            if bearers:
                raise SeatError(
                    side,
                    f"'{name}' is not the player with ID {typed_id}, "
                    f"{self._roster.names[typed_id]}. Clear whichever of the two is wrong.",
                )
            return typed_id
        named = self._only(bearers, game, side, name)
        if not typed_id:
            return named
        before = self._seated_before.get((game.section, game.round, game.board, side), set())
        return typed_id if named in before and typed_id not in before else named

    def _winner(self, game: Game, typed: str) -> int:
        renamed = (seat for seat in game.seats if typed and self._is_called(seat, typed))
        try:
            return winner_of(self._roster, game, typed) if typed else 0
        except ValueError as error:
            if seat := next(renamed, 0):
                return seat
            raise SeatError("Winner", f"'{typed}' {error}") from None

    def _is_called(self, player: int, name: str) -> bool:
        """Now or at the last action, in any form, with or without what tells namesakes apart."""
        if name == self._roster.names[player]:
            return True
        wanted = fold_name(name.removesuffix(f" (ID {player})"))
        marks = (self._marks_now.get(player), self._marks_before.get(player))
        wanted = next((wanted.removesuffix(m) for m in marks if m and wanted.endswith(m)), wanted)
        now = self._roster.by_id[player]
        earlier = Player(*self._previous.get((PLAYER, player), (0, "")))
        return any(wanted == fold_name(shown_name(p, f)) for p in (now, earlier) for f in NameForm)

    def _only(self, bearers: list[Player], game: Game, side: str, name: str) -> int:
        bearers = [player for player in bearers if player.section == game.section] or bearers
        if not bearers:
            hint = suggestion(name, self._roster.names.values()) or " Add the player first."
            raise SeatError(side, f"There is no player '{name}'.{hint}")
        if len(bearers) > 1:
            options = join_words([self._roster.names[player.id] for player in bearers], "or")
            raise SeatError(side, f"Several players are called '{name}'. Type {options}.")
        return bearers[0].id

    @cached_property
    def _bearers(self) -> dict[str, list[Player]]:
        bearers = defaultdict(list)
        for player in self._roster.players:
            for name in {fold_name(player.name), fold_name(self._roster.plain_names[player.id])}:
                bearers[name].append(player)
                marks = {f" (id {player.id})", self._marks_now.get(player.id, "")} - {""}
                for mark in marks:
                    bearers[name + mark].append(player)
        return bearers

    @cached_property
    def _marks_now(self) -> dict[int, str]:
        return _marks(self._roster)

    @cached_property
    def _marks_before(self) -> dict[int, str]:
        """Correcting a namesake's school must not move their games."""
        players = (Player(*record) for key, record in self._previous.items() if key[0] == PLAYER)
        return _marks(replace(self._roster, players=tuple(players)))

    @cached_property
    def _seated_before(self) -> dict[tuple[str, int, int, str], set[int]]:
        seated = defaultdict(set)
        for key, record in self._previous.items():
            if key[0] == GAME:
                game = Game(*record)
                seated[game.section, game.round, game.board, "White"].add(game.white)
                seated[game.section, game.round, game.board, "Black"].add(game.black)
        return seated


def _marks(event: Event) -> dict[int, str]:
    """What follows each namesake's name, folded."""
    plain = event.plain_names
    return {
        player: " " + fold_name(name.removeprefix(plain[player]))
        for player, name in event.names.items()
        if name != plain[player]
    }
