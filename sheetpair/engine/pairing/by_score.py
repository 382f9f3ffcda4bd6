"""What every Swiss system does around its engine."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sheetpair.engine.cards import Card
from sheetpair.engine.limits import MAX_ROUNDS
from sheetpair.engine.messages import Message, refused, warning
from sheetpair.engine.model import Game
from sheetpair.engine.pairing import acceleration
from sheetpair.engine.pairing.attendance import attendance
from sheetpair.engine.pairing.departures import natural_opponents
from sheetpair.engine.pairing.field import MET, Decision, Entrant
from sheetpair.engine.pairing.keep_apart import Circle, circles
from sheetpair.engine.pairing.scheduler import Draw, Scheduler
from sheetpair.engine.results import BYE
from sheetpair.engine.settings import Settings
from sheetpair.engine.text import counted, listed

_SPARE_OPPONENTS = 2
_FOR_THE_GROUP = "the other boards or the floats needed a change"


class ByScore(Scheduler):
    @abstractmethod
    def decide(self, number: int, ids: Iterable[int], cards: dict[int, Card]) -> Decision:
        """Pair these players in that round, given everyone's cards up to it."""

    @abstractmethod
    def due_colour(self, entrant: Entrant) -> str:
        """In words, for an explanation."""

    @abstractmethod
    def colours_bar(self, number: int, one: Entrant, other: Entrant) -> bool:
        """Whether their colour histories keep these two from meeting."""

    def first_candidate(self, decision: Decision) -> dict[int, Entrant]:
        """By ID, each player's opponent in the natural pairing."""
        return natural_opponents(decision.field, decision.boards)

    def objection(self, number: int, one: Entrant, other: Entrant) -> str:
        """What the system holds against a legal game of these two, if anything."""
        return ""

    def draw(self) -> Draw:
        section, number = self.section, self.section.last_round + 1
        self.require_results()
        if self.is_complete() or number > MAX_ROUNDS:
            raise refused(
                f"The last round, {section.last_round}, is over. To play on, raise Rounds.",
                Settings.rounds.place_in(self.settings),
            )
        cards = section.cards_for(section.last_round)
        present = attendance(section, number, cards)
        typed_games = any(game.black for game in section.games_by_round.get(number, ()))
        if len(present.playing) < 2 and not typed_games:
            reasons = " ".join(message.text for message in present.messages)
            raise refused(
                f"Round {number} needs at least two players; it has {len(present.playing)}. "
                f"{reasons or 'Add players, or clear their Status or Byes.'}"
            )
        if missed := [row for row in present.rows if row.round < number]:
            # A late entry is paired on the points that it is now given for the rounds missed.
            cards = replace(section, rows=[*section.rows, *missed]).cards_for(number - 1)
        decision = self.decide(number, [player.id for player in present.playing], cards)
        games = [
            Game(section.name, number, board.white.id, board.black.id, note=board.note)
            for board in decision.boards
        ]
        if decision.bye:
            games.append(Game(section.name, number, decision.bye.id, result=BYE))
        typed = section.games_by_round.get(number, [])
        unfinished = [row for row in typed if not (row.board if row.black else row.result)]
        games += [row if row.black else row._replace(result=BYE) for row in unfinished]
        messages = [*present.messages, *self._too_many_rounds(), *self._concessions(decision)]
        return Draw([*games, *present.rows], unfinished, messages=messages)

    def check(self) -> list[Message]:
        return acceleration.check(self.settings)

    def replay(self, number: int) -> list[tuple[int, int]]:
        """A past round paired afresh: (White, Black) in board order, then (ID, 0) for the bye."""
        decision = self._decide_again(number)
        pairs = [(board.white.id, board.black.id) for board in decision.boards]
        return [*pairs, (decision.bye.id, 0)] if decision.bye else pairs

    def redecide(self, number: int) -> Decision:
        """A past round decided again, with a reason on each board that is not the natural one."""
        decision = self._decide_again(number)
        natural, apart = self.first_candidate(decision), circles(self.section, number)
        rank = {entrant.id: index for index, entrant in enumerate(decision.field)}
        boards = []
        for board in decision.boards:
            higher, lower = sorted(board[:2], key=lambda entrant: rank[entrant.id])
            if not board.switch and natural.get(higher.id) is not lower:
                switch = self._departure(number, apart, higher, natural.get(higher.id))
                board = board._replace(switch=switch)
            boards.append(board)
        return decision._replace(boards=boards)

    def _departure(
        self, number: int, apart: Sequence[Circle], player: Entrant, natural: Entrant | None
    ) -> str:
        names = self.section.event.names
        if natural is None:
            return f"the natural pairing leaves {names[player.id]} over, but {_FOR_THE_GROUP}"
        if any(turn.opponent == natural.id and turn.kind in MET for turn in player.card):
            why = "they have met"
        elif circle := next((c for c in apart if {player.id, natural.id} <= c.loosely), None):
            why = f"they are kept apart: {circle.reason}"
        elif self.colours_bar(number, player, natural):
            why = "they must have the same colour"
        else:
            why = self.objection(number, player, natural) or _FOR_THE_GROUP
        return f"the natural pairing is {names[player.id]} against {names[natural.id]}, but {why}"

    def _decide_again(self, number: int) -> Decision:
        """For the players whom the engine had to pair."""
        section = self.section
        posting = section.postings.get(number)
        by_hand = set(posting.typed_seats if posting else ())
        ids = [
            seat
            for game in section.games_by_round.get(number, ())
            if game.black or game.result == BYE
            for seat in game.seats
            if seat in section.by_id and seat not in by_hand
        ]
        return self.decide(number, dict.fromkeys(ids), section.cards_for(number - 1))

    def _too_many_rounds(self) -> list[Message]:
        size, rounds = len(self.section.entries), self.settings.rounds
        if self.section.last_round or self.section.group or size - 1 - rounds >= _SPARE_OPPONENTS:
            return []
        text = (
            f"{counted(rounds, 'round')} are many for a Swiss of {size}: it may run out of new "
            "opponents. A round robin would suit better: Unpair and set System to Round robin."
        )
        return [warning(text, Settings.system.place_in(self.settings))] if rounds > 1 else []

    def _concessions(self, decision: Decision) -> list[Message]:
        """One warning for all the boards that have the same note."""
        names = self.section.event.names
        noted: dict[str, list[str]] = defaultdict(list)
        for board in decision.boards:
            if board.note:
                noted[board.note].append(f"{names[board.white.id]} - {names[board.black.id]}")
        return [warning(f"{listed(games)}. {text}") for text, games in noted.items()]
