"""What every Swiss system does before and after it decides who meets whom."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Self

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.systems.attendance import Attendance, attendance, used_marks
from sheetpair.engine.systems.base import PairingChange, PairingSystem, Reasoning
from sheetpair.engine.systems.movers import can_patch
from sheetpair.engine.systems.seating import unopposed
from sheetpair.engine.systems.swiss.acceleration import check_acceleration, virtual_points
from sheetpair.engine.systems.swiss.explanation import (
    natural_opponents,
    opponent_in_words,
    score_group_in_words,
)
from sheetpair.engine.systems.swiss.field import (
    MET,
    NO_COLOUR,
    Pairing,
    RoundPairing,
    pairing_score,
    with_record,
)
from sheetpair.engine.systems.swiss.keep_apart import (
    KeepApartGroup,
    first_place_warnings,
    keep_apart_groups,
)
from sheetpair.engine.systems.swiss.patch import patched_round
from sheetpair.engine.team_list import line_up
from sheetpair.model.departures import as_announced_for
from sheetpair.model.event import Features, Section
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.messages import Message, SheetPairError, refused, warning
from sheetpair.model.records import Game
from sheetpair.model.results import Result
from sheetpair.model.scorecard import Scorecard
from sheetpair.model.settings import Settings
from sheetpair.model.text import join_words, pluralise
from sheetpair.model.two_games import by_meeting

_SPARE_OPPONENTS = 2
_FOR_THE_GROUP = "the other boards or the floats needed a change"


class SwissSystem(PairingSystem):
    features = Features(
        "paired round by round, from the scores",
        pairs_by_score=True,
        effect_on_scores="A Swiss pulls scores together, since winners meet winners, so the "
        "bars can match the line whatever the players' skill.",
    )
    floats_in_words = (
        "Floated down to {}: the score group was odd or could not be paired whole.",
        "Floated up to {}, who was left over in a higher score group.",
    )

    @abstractmethod
    def decide(
        self, number: int, ids: Iterable[int], cards: Mapping[int, Scorecard]
    ) -> RoundPairing:
        """Pair these entrants in that round, given everyone's cards up to it."""

    def due_colour(self, entrant: Entrant) -> str:
        """In words, for an explanation."""
        return ""

    def colours_bar(self, number: int, one: Entrant, other: Entrant) -> bool:
        """Whether their colour histories keep these two from meeting."""
        return False

    def first_candidate(self, decision: RoundPairing) -> dict[int, Entrant]:
        """By ID, each player's opponent in the natural pairing."""
        return natural_opponents(decision.field, decision.boards)

    def objection(self, number: int, one: Entrant, other: Entrant) -> str:
        """What the system holds against a legal game of these two, if anything."""
        return ""

    def scorecards(self, rounds: int) -> dict[int, Scorecard]:
        return self.section.cards_for(rounds)

    def attendance(self, number: int, cards: Mapping[int, Scorecard]) -> Attendance:
        return attendance(self.section, self.entrants, number, cards)

    def on(self, section: Section) -> Self:
        """These rules for the section as it was, or as it would be."""
        return type(self)(section, self.features)

    def meetings(self, number: int) -> list[Game]:
        """A round's games and the pairing's bye, with entrants in their seats."""
        games = self.section.games_by_round.get(number, ())
        return [game for game in games if game.black or game.result == Result.BYE]

    def pairs_in(self, games: Iterable[Game]) -> list[tuple[int, int]]:
        """The entrants that these rows seat, as `replay` gives them."""
        return [(game.white, game.black) for game in games]

    def paired_in(self, number: int) -> list[int]:
        """The entrants whom the engine had to pair."""
        paired = self.section.paired_rounds.get(number)
        known = {entrant.id for entrant in self.entrants}.difference(
            paired.typed_seats if paired else ()
        )
        return [seat for game in self.meetings(number) for seat in game.seats if seat in known]

    def field(
        self, number: int, ids: Iterable[int], cards: Mapping[int, Scorecard]
    ) -> list[Entrant]:
        """These entrants with their pairing scores and colours before that round."""
        by_id, draw = {entrant.id: entrant for entrant in self.entrants}, self.settings.draw
        starting, virtual = self.starting_scores(), virtual_points(self.section, number)
        return [
            with_record(by_id[who], cards[who], draw, starting.get(who, 0) + virtual.get(who, 0))
            for who in ids
        ]

    def pair(self) -> PairingChange:
        section, number = self.section, self.section.last_round + 1
        self.require_results()
        if self.is_complete() or number > MAX_ROUNDS:
            raise refused(
                f"The last round, {section.last_round}, is over. To play on, raise Rounds.",
                Settings.rounds.place_in(self.settings),
            )
        cards = self.scorecards(section.last_round)
        present = self.attendance(number, cards)
        typed_games = any(game.black for game in section.games_by_round.get(number, ()))
        if len(present.playing) < 2 and not typed_games:
            reasons = " ".join(message.text for message in present.messages)
            who = "teams" if self.features.pairs_teams else "players"
            raise refused(
                f"Round {number} needs at least two {who}; it has {len(present.playing)}. "
                f"{reasons or 'Add players, or clear their Status or Byes.'}"
            )
        if missed := [row for row in present.rows if row.round < number]:
            # A late entry is paired on the points that it is now given for the rounds missed.
            late = replace(section, rows=[*section.rows, *missed])
            cards = self.on(late).scorecards(number - 1)
        decision = self.decide(number, [entrant.id for entrant in present.playing], cards)
        boards = enumerate(decision.boards, 1)
        games = [game for match, board in boards for game in board.rows(section, number, match)]
        if decision.bye:
            bye = Game(section.name, number, 0, result=Result.BYE)
            games += unopposed(bye, line_up(section, decision.bye, number))
        typed = section.games_by_round.get(number, [])
        unfinished = [row for row in typed if not (row.board if row.black else row.result)]
        if self.features.games_per_round > 1:
            byes = [row for row in unfinished if not row.black]
            unfinished = [*(row for rows in by_meeting(unfinished) for row in rows), *byes]
        games += [row if row.black else row._replace(result=Result.BYE) for row in unfinished]
        messages = [*present.messages, *self._too_many_rounds(), *self._concessions(decision)]
        if not self.features.is_season:
            messages += first_place_warnings(section, number, decision)
        unmarked = used_marks(section, section.players)
        return PairingChange([*games, *present.rows], unfinished, unmarked, messages=messages)

    def patch(self) -> PairingChange:
        section = self.section
        return patched_round(section, self.decide) if can_patch(section) else PairingChange()

    def check(self) -> list[Message]:
        return [*super().check(), *check_acceleration(self.section)]

    def explain(self, game: Game, player: int, names: Mapping[int, str]) -> list[Reasoning]:
        if not game.black and game.result != Result.BYE:
            return []
        try:
            decision = self.redecide(game.round)
        except SheetPairError:
            text = "The rules allow no pairing of this round, so it was made by hand."
            return [("By hand", text)]
        own = (entrant for entrant in decision.field if player in (p.id for p in entrant.members))
        if (entrant := next(own, None)) is None:
            return [
                ("By hand", "The director chose this, or patched it in after the round was posted.")
            ]
        changed = self._changed(decision, game, entrant, names)
        return [*changed, *self._reasoning(decision, game, entrant, names)]

    def _reasoning(
        self, decision: RoundPairing, game: Game, entrant: Entrant, names: Mapping[int, str]
    ) -> Iterator[Reasoning]:
        board = decision.board_of(entrant)
        real = pairing_score(entrant.card, self.settings.draw)
        real += self.starting_scores().get(entrant.id, 0)
        yield "Score group", score_group_in_words(decision, entrant, real)
        if barred := list(self._barred(decision, game, entrant, board, names)):
            yield "Could not meet", f"{join_words(barred)}."
        if board is None:
            yield "Bye", f"The field is odd, and {decision.bye_rule}."
            return
        yield "Opponent", opponent_in_words(entrant, board, names, self.floats_in_words)
        for side in (entrant, board.opponent_of(entrant)):
            due = self.due_colour(side)
            history = " ".join(side.colours).replace(NO_COLOUR, "-")
            yield "Due colour", f"{names[side.id]}: {f'{due}, after {history}' if due else 'none'}."
        yield "Colour", f"{names[board.white.id]} has White: {board.colour_rule}."

    def _changed(
        self, decision: RoundPairing, game: Game, entrant: Entrant, names: Mapping[int, str]
    ) -> Iterator[Reasoning]:
        board = decision.board_of(entrant)
        decided = (board.white.id, board.black.id) if board else (entrant.id, 0)
        if decided != (game.white, game.black):
            had = " - ".join(names[seat] for seat in decided if seat)
            had += "" if board else " with the bye"
            text = f"The row is not what SheetPair's rules give: {had}. That is explained below."
            yield "Changed", text

    def _barred(
        self,
        decision: RoundPairing,
        game: Game,
        entrant: Entrant,
        board: Pairing | None,
        names: Mapping[int, str],
    ) -> Iterator[str]:
        """Those on the entrant's score and on the opponent's whom it could not meet.

        Where a rule gave way, the opponent is not among them: the Note tells of that.
        """
        number, seated = game.round, {*game.seats, *(e.id for e in (board[:2] if board else ()))}
        scores = {entrant.score, *(e.score for e in (board[:2] if board else ()))}
        met = {r.opponent: index for index, r in enumerate(entrant.card, 1) if r.kind in MET}
        apart = [g for g in keep_apart_groups(self.section, number) if entrant.id in g.loosely]
        clashes = []
        for other in decision.field:
            if other.score not in scores or other is entrant or other.id in seated:
                continue
            if other.id in met:
                yield f"{names[other.id]} (met in round {met[other.id]})"
            elif group := next((g for g in apart if other.id in g.loosely), None):
                yield f"{names[other.id]} ({group.reason})"
            elif self.colours_bar(number, entrant, other):
                clashes.append(f"{names[other.id]} (must have the same colour)")
        yield from clashes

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
        if natural is None:
            return f"the natural pairing leaves {player.name} over, but {_FOR_THE_GROUP}"
        if any(result.opponent == natural.id and result.kind in MET for result in player.card):
            why = "they have met"
        elif group := next((c for c in apart if {player.id, natural.id} <= c.loosely), None):
            why = f"they are kept apart: {group.reason}"
        elif self.colours_bar(number, player, natural):
            why = "they must have the same colour"
        else:
            why = self.objection(number, player, natural) or _FOR_THE_GROUP
        return f"the natural pairing is {player.name} against {natural.name}, but {why}"

    def _decide_again(self, number: int) -> RoundPairing:
        ids = dict.fromkeys(self.paired_in(number))
        then = as_announced_for(self.section, number)
        system = self if then is self.section else self.on(then)
        return system.decide(number, ids, self.scorecards(number - 1))

    def _too_many_rounds(self) -> list[Message]:
        section, size, rounds = self.section, len(self.entrants), self.settings.rounds
        has_room = self.features.is_season or size - 1 - rounds >= _SPARE_OPPONENTS
        if section.last_round or section.group or has_room:
            return []
        text = (
            f"{pluralise(rounds, 'round')} are many for a Swiss of {size}: it may run out of new "
            "opponents. A round robin would suit better: Unpair and set System to Round robin."
        )
        return [warning(text, Settings.system.place_in(self.settings))] if rounds > 1 else []

    def _concessions(self, decision: RoundPairing) -> list[Message]:
        """One warning for all the boards that have the same note."""
        noted: dict[str, list[str]] = defaultdict(list)
        for board in decision.boards:
            if board.note:
                noted[board.note].append(f"{board.white.name} - {board.black.name}")
        return [warning(f"{join_words(games)}. {text}") for text, games in noted.items()]
