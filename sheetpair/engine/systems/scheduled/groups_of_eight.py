"""Divisions of eight in which winners play winners and losers play losers."""

from collections.abc import Collection, Mapping, Sequence

from sheetpair.engine.systems.attendance import attendance
from sheetpair.engine.systems.base import PairingChange, Placing, Reasoning, system_of
from sheetpair.engine.systems.scheduled.berger import rounds_of
from sheetpair.engine.systems.scheduled.extra_rounds import Pair, best_pairs
from sheetpair.engine.systems.scheduled.groups import GroupSystem
from sheetpair.model.event import Features, Section
from sheetpair.model.messages import Code, Level, Message, SheetPairError, warning
from sheetpair.model.records import Colour, Game, Reason
from sheetpair.model.results import Result, verdict_of
from sheetpair.model.scorecard import ResultKind, RoundResult, Scorecard
from sheetpair.model.settings.small_events import FOURTH_ROUND

_EIGHT = 8
FINAL = 3
"""The round that settles first place."""
WON, _LOST = "W", "L"
_PHANTOM = 0
_CRITERIA = 7


class GroupsOfEight(GroupSystem):
    features = Features(
        "paired round by round, winners against winners",
        names_winners=True,
        effect_on_scores="Winners meet winners here, which pulls scores together as a Swiss does.",
    )
    usual_size = _EIGHT

    def sizes(self, players: int) -> list[int]:
        """Up to three left over join the lowest eight; more make a group of their own."""
        eights = max((players - _EIGHT // 2) // _EIGHT, 0)
        return [_EIGHT] * eights + [players - _EIGHT * eights]

    def rounds_for(self, size: int) -> int:
        return min(FINAL + (self.settings.second_place == FOURTH_ROUND), rounds_of(size))

    def texts_for(self, size: int) -> Mapping[str, str]:
        return {**super().texts_for(size), "Second place": self.settings.second_place}

    def pair(self) -> PairingChange:
        if not self.moves.crossing:
            self.require_results()
        if undecided := self._undecided():
            raise SheetPairError(*(self._needs_winner(game, Level.REFUSED) for game in undecided))
        return super().pair()

    def undecided_matches(self) -> list[str]:
        return [self.section.event.matchup(game) for game in self._undecided()]

    def pair_group(self, group: Section) -> PairingChange:
        if system_of(group).is_complete():
            return PairingChange()
        number = group.last_round + 1
        cards = group.cards_for(group.last_round)
        present = attendance(group, system_of(group).entrants, number, cards)
        this = WinnersRound([player.id for player in present.playing], cards, number)
        pairs = this.pairs(more_to_come=number < group.settings.rounds)
        games, messages = [], list(present.messages)
        for board, pair in enumerate(pairs):
            top_white = (self.first_colour() == Colour.WHITE) == (board % 2 == 0)
            game = Game(group.name, number, *this.coloured(pair, top_white=top_white))
            if this.have_met(*pair):
                remark = "A rematch: no other pairing is left."
                game = game.because(Reason.REMATCH | Reason.UNAVOIDABLE, remark)
                names = " and ".join(group.event.names[seat] for seat in pair)
                messages.append(warning(f"{names} meet again: no other pairing is left."))
            games.append(game)
        paired = {seat for pair in pairs for seat in pair}
        odd = [player.id for player in present.playing if player.id not in paired]
        games += [Game(group.name, number, player, result=Result.BYE) for player in odd]
        unnumbered = [g for g in group.games_by_round.get(number, ()) if g.black and not g.board]
        return PairingChange([*games, *unnumbered, *present.rows], unnumbered, messages=messages)

    def reasons(self, game: Game) -> list[Reasoning]:
        section = self.section
        if not game.black or not section.by_id.keys() >= set(game.seats):
            return []
        if game.round == 1:
            return [("Opponent", "In round 1 neighbours in strength meet.")]
        cards, names = section.cards_for(game.round - 1), section.event.names
        one, other = (f"{names[s]} had {' '.join(path_of(s, cards[s]))}" for s in game.seats)
        rule = "Equal records meet where they can, without a rematch."
        return [("Opponent", f"In wins and losses {one} and {other}. {rule}")]

    def check(self) -> list[Message]:
        level = _without_winner(self.section) if self.section.last_round >= FINAL else []
        return super().check() + [self._needs_winner(game, Level.WARNING) for game in level]

    def placings(self) -> Mapping[int, Placing] | None:
        """Round 3 settles first place, whatever a fourth round brings."""
        section = self.section
        if section.scored_rounds < FINAL:
            return None
        paths = {
            player.id: path_of(player.id, section.cards[player.id]) for player in section.entries
        }
        unbeaten = [who for who, path in paths.items() if path.startswith(WON * FINAL)]
        if len(unbeaten) != 1:
            return None
        winner = unbeaten[0]
        placings = {winner: Placing(0, "Winner")}
        if self.settings.second_place == FOURTH_ROUND:
            through = [
                who
                for who, path in paths.items()
                if who != winner and path[FINAL:] == WON and path.count(WON) == FINAL
            ]
            return placings | dict.fromkeys(through, Placing(1))
        loser = section.cards[winner][FINAL - 1].opponent
        if paths.get(loser, "").startswith(WON * (FINAL - 1)):
            placings[loser] = Placing(1, "Runner-up")
        return placings

    def _undecided(self) -> list[Game]:
        """The level games that hold up the next round."""
        playing = (group for group in self.section.divisions if not system_of(group).is_complete())
        return [game for group in playing for game in _without_winner(group)]

    def _needs_winner(self, game: Game, level: Level) -> Message:
        names = self.section.event.names
        return Message(
            level,
            f"{names[game.white]} and {names[game.black]} are level in round {game.round}. Under "
            "Winner, name the one who goes on as the winner.",
            game.place("Winner"),
            code=Code.LEVEL_MATCH,
        )


def _without_winner(section: Section) -> list[Game]:
    return [
        game
        for game in section.games
        if game.round <= FINAL and is_level(game) and game.winner not in game.seats
    ]


def _goes_on(player: int, result: RoundResult) -> bool:
    if result.game and result.opponent and is_level(result.game):
        return result.game.winner == player
    return result.halves == 2


def path_of(player: int, card: Scorecard) -> str:
    return "".join(WON if _goes_on(player, result) else _LOST for result in card)


def is_level(game: Game) -> bool:
    verdict = verdict_of(game.result)
    return game.result == Result.ADJOURNED or bool(verdict and verdict.white == verdict.black == 1)


class WinnersRound:
    """Players are in starting order."""

    def __init__(self, ids: Sequence[int], cards: Mapping[int, Scorecard], number: int) -> None:
        self._ids, self._cards, self._number = ids, cards, number
        self._rank = {player: rank for rank, player in enumerate(ids)}
        self._paths = {player: path_of(player, cards[player]) for player in ids}
        self._wins = {player: path.count(WON) for player, path in self._paths.items()}
        steps = {Colour.WHITE: 1, Colour.BLACK: -1}
        self._colours = {
            player: [steps.get(t.colour, 0) for t in cards[player] if t.kind is ResultKind.PLAYED]
            for player in ids
        }

    def have_met(self, one: int, other: int) -> bool:
        return any(result.opponent == other for result in self._cards[one])

    def pairs(self, *, more_to_come: bool) -> list[Pair]:
        """Leaders first. Five or six players can strand themselves, so look a round ahead."""
        pairs = self._cheapest(())
        if more_to_come and not self._leaves_a_round(pairs):
            others = (self._cheapest((pair,)) for pair in pairs)
            pairs = next(filter(self._leaves_a_round, others), pairs)
        return sorted(pairs, key=lambda pair: -self._wins[pair[0]] - self._wins[pair[1]])

    def coloured(self, pair: Pair, *, top_white: bool) -> Pair:
        top, other = ((sum(self._colours[seat]), self._colours[seat][::-1]) for seat in pair)
        return pair if (top_white if top == other else top < other) else (pair[1], pair[0])

    def _cheapest(self, barred: Collection[Pair]) -> list[Pair]:
        return best_pairs(
            self._ids, lambda *pair: _by_rank(pair in barred) + self._cost(*pair), self._bye_cost
        )

    def _cost(self, one: int, other: int) -> int:
        wins = self._wins
        gap = (wins[one] - wins[other]) ** 2
        last_two = {tuple(self._colours[seat][-2:]) for seat in (one, other)}
        run = last_two in ({(1, 1)}, {(-1, -1)})
        distance = abs(self._rank[one] - self._rank[other])
        if self._number <= FINAL:
            paths_differ = self._paths[one] != self._paths[other]
            return _by_rank(self.have_met(one, other), 0, gap, paths_differ, run, distance**2)
        # Second place is at stake, so those on two wins meet where they can.
        contender_apart = wins[one] != wins[other] and FINAL - 1 in (wins[one], wins[other])
        same_due = sum(self._colours[one]) * sum(self._colours[other]) > 0
        return _by_rank(self.have_met(one, other), 0, contender_apart, run, gap, same_due, distance)

    def _bye_cost(self, player: int) -> int:
        again = any(result.kind is ResultKind.BYE for result in self._cards[player])
        low = self._wins[player] * len(self._ids) + len(self._ids) - self._rank[player]
        return _by_rank(again, low)

    def _leaves_a_round(self, pairs: Sequence[Pair]) -> bool:
        """Whether this round and the next can do without a rematch or a second bye."""
        if any(self.have_met(*pair) for pair in pairs):
            return False
        paired = {seat for pair in pairs for seat in pair}
        had_bye = {
            player
            for player in self._ids
            if player not in paired
            or any(result.kind is ResultKind.BYE for result in self._cards[player])
        }

        def cost(one: int, other: int) -> int | None:
            if other == _PHANTOM:
                return None if one in had_bye else 0
            return None if (one, other) in pairs or self.have_met(one, other) else 0

        field = [*self._ids, *[_PHANTOM] * (len(self._ids) % 2)]
        return 2 * len(best_pairs(field, cost, lambda _: 1)) == len(field)


def _by_rank(*criteria: int) -> int:
    """One cost in which each criterion outweighs all those after it."""
    return sum(value << 20 * (_CRITERIA - rank) for rank, value in enumerate(criteria, 1))
