"""Divisions of eight in which winners play winners and losers play losers."""

from collections.abc import Mapping

from sheetpair.engine.messages import Level, Message, SheetPairError, warning
from sheetpair.engine.model import WHITE, Game
from sheetpair.engine.pairing.attendance import attendance
from sheetpair.engine.pairing.berger import rounds_of
from sheetpair.engine.pairing.scheduler import Draw, Placing
from sheetpair.engine.pairing.small.grouped import Grouped
from sheetpair.engine.pairing.small.ladder import FINAL, WON, Ladder, is_level, path_of
from sheetpair.engine.results import BYE
from sheetpair.engine.section import Section
from sheetpair.engine.settings.small_events import FOURTH_ROUND

_EIGHT = 8


class GroupsOfEight(Grouped):
    usual_size = _EIGHT

    def sizes(self, players: int) -> list[int]:
        """Up to three left over join the lowest eight; more make a group of their own."""
        eights = max((players - _EIGHT // 2) // _EIGHT, 0)
        return [_EIGHT] * eights + [players - _EIGHT * eights]

    def rounds_for(self, size: int) -> int:
        return min(FINAL + (self.settings.second_place == FOURTH_ROUND), rounds_of(size))

    def texts_for(self, size: int) -> Mapping[str, str]:
        return {**super().texts_for(size), "Second place": self.settings.second_place}

    def draw(self) -> Draw:
        if not self.moves.crossing:
            self.require_results()
        playing = [group for group in self.section.divisions if not group.scheduler.is_complete()]
        if problems := [m for group in playing for m in _unsettled(group, Level.REFUSED)]:
            raise SheetPairError(*problems)
        return super().draw()

    def draw_group(self, group: Section) -> Draw:
        if group.scheduler.is_complete():
            return Draw()
        number = group.last_round + 1
        cards = group.cards_for(group.last_round)
        present = attendance(group, number, cards)
        ladder = Ladder([player.id for player in present.playing], cards, number)
        pairs = ladder.pairs(more_to_come=number < group.settings.rounds)
        games, messages = [], list(present.messages)
        for board, pair in enumerate(pairs):
            top_white = (self.first_colour() == WHITE) == (board % 2 == 0)
            game = Game(group.name, number, *ladder.coloured(pair, top_white=top_white))
            if ladder.have_met(*pair):
                game = game._replace(note="A rematch: no other pairing is left.")
                names = " and ".join(group.event.names[seat] for seat in pair)
                messages.append(warning(f"{names} meet again: no other pairing is left."))
            games.append(game)
        paired = {seat for pair in pairs for seat in pair}
        odd = [player.id for player in present.playing if player.id not in paired]
        games += [Game(group.name, number, player, result=BYE) for player in odd]
        unnumbered = [g for g in group.games_by_round.get(number, ()) if g.black and not g.board]
        return Draw([*games, *unnumbered, *present.rows], unnumbered, messages=messages)

    def reasons(self, game: Game) -> list[tuple[str, str]]:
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
        last = self.section.last_round
        final = _unsettled(self.section, Level.WARNING) if last >= FINAL else []
        return super().check() + final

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


def _unsettled(section: Section, level: Level) -> list[Message]:
    names = section.event.names
    return [
        Message(
            level,
            f"{names[game.white]} and {names[game.black]} are level in round {game.round}. Under "
            "Winner, name the one who goes on as the winner.",
            game.place("Winner"),
        )
        for game in section.games
        if game.round <= FINAL and is_level(game) and game.winner not in game.seats
    ]
