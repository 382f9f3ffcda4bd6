"""What every Swiss system does around its engine."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sheetpair.engine.systems.attendance import attendance
from sheetpair.engine.systems.base import PairingChange, PairingSystem
from sheetpair.engine.systems.swiss import acceleration
from sheetpair.engine.systems.swiss.field import MET, Entrant, Pairing, RoundPairing
from sheetpair.engine.systems.swiss.keep_apart import KeepApartGroup, keep_apart_groups
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.messages import Message, refused, warning
from sheetpair.model.records import Game
from sheetpair.model.results import BYE
from sheetpair.model.scorecard import Scorecard
from sheetpair.model.settings import Settings
from sheetpair.model.text import join_words, pluralise

_SPARE_OPPONENTS = 2
_FOR_THE_GROUP = "the other boards or the floats needed a change"


class SwissSystem(PairingSystem):
    @abstractmethod
    def decide(self, number: int, ids: Iterable[int], cards: dict[int, Scorecard]) -> RoundPairing:
        """Pair these players in that round, given everyone's cards up to it."""

    @abstractmethod
    def due_colour(self, entrant: Entrant) -> str:
        """In words, for an explanation."""

    @abstractmethod
    def colours_bar(self, number: int, one: Entrant, other: Entrant) -> bool:
        """Whether their colour histories keep these two from meeting."""

    def first_candidate(self, decision: RoundPairing) -> dict[int, Entrant]:
        """By ID, each player's opponent in the natural pairing."""
        return natural_opponents(decision.field, decision.boards)

    def objection(self, number: int, one: Entrant, other: Entrant) -> str:
        """What the system holds against a legal game of these two, if anything."""
        return ""

    def draw(self) -> PairingChange:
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
        return PairingChange([*games, *present.rows], unfinished, messages=messages)

    def check(self) -> list[Message]:
        return acceleration.check_acceleration(self.settings)

    def replay(self, number: int) -> list[tuple[int, int]]:
        """A past round paired afresh: (White, Black) in board order, then (ID, 0) for the bye."""
        decision = self._decide_again(number)
        pairs = [(board.white.id, board.black.id) for board in decision.boards]
        return [*pairs, (decision.bye.id, 0)] if decision.bye else pairs

    def redecide(self, number: int) -> RoundPairing:
        """A past round decided again, with a reason on each board that is not the natural one."""
        decision = self._decide_again(number)
        natural, apart = self.first_candidate(decision), keep_apart_groups(self.section, number)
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
        self, number: int, apart: Sequence[KeepApartGroup], player: Entrant, natural: Entrant | None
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

    def _decide_again(self, number: int) -> RoundPairing:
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
            f"{pluralise(rounds, 'round')} are many for a Swiss of {size}: it may run out of new "
            "opponents. A round robin would suit better: Unpair and set System to Round robin."
        )
        return [warning(text, Settings.system.place_in(self.settings))] if rounds > 1 else []

    def _concessions(self, decision: RoundPairing) -> list[Message]:
        """One warning for all the boards that have the same note."""
        names = self.section.event.names
        noted: dict[str, list[str]] = defaultdict(list)
        for board in decision.boards:
            if board.note:
                noted[board.note].append(f"{names[board.white.id]} - {names[board.black.id]}")
        return [warning(f"{join_words(games)}. {text}") for text, games in noted.items()]


def natural_opponents(
    field: Sequence[Entrant],
    boards: Sequence[Pairing],
    *,
    unrated_stay: bool = False,
    neighbours: bool = False,
) -> dict[int, Entrant]:
    """By ID, in each group's first candidate (C.04.3 article 3.3; US Chess 29C1, 29D1a).

    A group is taken as the engine met it: with those who came down to it, and as many games.
    A player whom that candidate leaves over has no entry.
    """
    groups: dict[int, list[Entrant]] = defaultdict(list)
    for entrant in field:
        groups[entrant.score].append(entrant)
    rank = {entrant.id: index for index, entrant in enumerate(field)}
    games: dict[int, list[Entrant]] = defaultdict(list)
    for board in boards:
        higher, lower = sorted(board[:2], key=lambda entrant: rank[entrant.id])
        games[lower.score].append(higher)
    pairs: list[tuple[Entrant, Entrant]] = []
    for score, leaders in games.items():
        moved_down = sorted((e for e in leaders if e.score != score), key=lambda e: rank[e.id])
        pairs += zip(moved_down, groups[score], strict=False)
        rest, half = groups[score][len(moved_down) :], len(leaders) - len(moved_down)
        if unrated_stay:
            rest = sorted(rest, key=lambda entrant: entrant.rating is not None)
        rest = sorted(rest[: 2 * half], key=lambda entrant: rank[entrant.id])
        top, bottom = (rest[::2], rest[1::2]) if neighbours else (rest[:half], rest[half:])
        pairs += zip(top, bottom, strict=True)
    # Someone who went down from a group has the opponent of the group below.
    arrived = {leader.id for score in games for leader in games[score] if leader.score != score}
    return {
        one.id: other
        for pair in pairs
        for one, other in (pair, pair[::-1])
        if one.id not in arrived or other.score < one.score
    }
