"""McMahon for a section: the scores, the round, its colours and the reasons for them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.systems.attendance import missed_rounds
from sheetpair.engine.systems.base import PairingChange, Reasoning, RoundAsPaired, rounds_in_words
from sheetpair.engine.systems.handicaps import rank_of, stones_between
from sheetpair.engine.systems.swiss.field import Pairing, RoundPairing, in_board_order
from sheetpair.engine.systems.swiss.mcmahon import bar, wording
from sheetpair.engine.systems.swiss.mcmahon.round import McMahonRound
from sheetpair.engine.systems.swiss.system import SwissSystem
from sheetpair.model.lots import lot
from sheetpair.model.messages import Code, Message, fault, note
from sheetpair.model.records import Game, Reason
from sheetpair.model.results import Result
from sheetpair.model.scorecard import Scorecard, total_scores
from sheetpair.model.settings import Settings
from sheetpair.model.strength import rank_name


class McMahon(SwissSystem):
    features = SwissSystem.features._replace(
        summary="paired round by round, from scores that start by rank",
        score_name="MMS",
        effect_on_scores="McMahon pairs players of like rank, so most of them win about half of "
        "their games whatever their skill.",
    )

    def starting_scores(self) -> Mapping[int, int]:
        return self._starting_scores

    @cached_property
    def _starting_scores(self) -> dict[int, int]:
        """Also of those who have left for another section, and still count as opponents."""
        limits, win, zero = bar.limits(self.section), self.settings.win, self.settings.mms_zero
        players = self.section.event.players
        return {p.id: win * (bar.starting_level(p, *limits) - zero) for p in players}

    def handicap_strengths(self, number: int) -> Mapping[int, int]:
        settings = self.settings
        if settings.handicap_by_rank:
            levels = super().handicap_strengths(number)
        else:
            scores = total_scores(self._cards_before(number), self.starting_scores())
            players, win = self.section.event.by_id, settings.win or 1
            levels = {
                who: score // win + settings.mms_zero
                for who, score in scores.items()
                if rank_of(players[who]) is not None
            }
        return {who: min(level, settings.handicap_bar) for who, level in levels.items()}

    def pair(self) -> PairingChange:
        change, section = super().pair(), self.section
        if section.last_round:
            return change
        chosen = {Settings.bar.name: rank_name(bar.limits(section)[1])}
        return change._replace(
            settings=chosen if self.settings.bar is None else {},
            messages=[bar.about_the_top_group(section), *change.messages],
        )

    def decide(
        self, number: int, ids: Iterable[int], cards: Mapping[int, Scorecard]
    ) -> RoundPairing:
        playing, this = set(ids), self._round(number, cards)
        field = [entrant for entrant in this.order if entrant.id in playing]
        bye = this.bye(field) if len(field) % 2 else None
        seated = [entrant for entrant in field if entrant is not bye]
        pairs = in_board_order(seated, this.weights(seated).best_pairs())
        boards = [self._board(this, seated[higher], seated[lower]) for higher, lower in pairs]
        return RoundPairing(field, boards, bye, wording.BYE_RULE)

    def check(self) -> list[Message]:
        messages = [*super().check(), *bar.check_limits(self.section)]
        if not self.settings.is_go:
            text = "McMahon starts from Go ranks. Set Game to Go, or choose another System."
            return [fault(text, Settings.game.place_in(self.settings), Code.BAD_CELL)]
        return messages

    def audit(self, as_paired: Callable[[], Mapping[int, RoundAsPaired]]) -> Iterable[Message]:
        """No rule prescribes one McMahon pairing, so a lighter one is noted and is no finding."""
        known = as_paired()
        best: list[int] = []
        lighter: list[int] = []
        for number in range(1, self.section.last_round + 1):
            then = known.get(number, RoundAsPaired(self.section))
            system = then.section.rules
            if isinstance(system, McMahon):
                games = self.section.games_by_round.get(number, ())
                (best if system.is_heaviest(number, games) else lighter).append(number)
        if best:
            yield note(f"{rounds_in_words(best)}: no McMahon pairing has a greater weight.")
        if lighter:
            yield note(
                f"{rounds_in_words(lighter)}: SheetPair's McMahon weights prefer other games. That "
                "is no finding: a lot, a change by hand or another program's settings explain it."
            )

    def is_heaviest(self, number: int, games: Iterable[Game]) -> bool:
        """Whether these games, less those typed ahead, are a best pairing of their players."""
        paired = self.section.paired_rounds.get(number)
        free = self.section.by_id.keys() - set(paired.typed_seats if paired else ())
        pairs = [game.seats for game in games if game.black and free.issuperset(game.seats)]
        this, playing = self._round(number), {seat for pair in pairs for seat in pair}
        field = [entrant for entrant in this.order if entrant.id in playing]
        index_of, weights = {e.id: index for index, e in enumerate(field)}, this.weights(field)
        played = weights.shortfall((index_of[one], index_of[other]) for one, other in pairs)
        return played == weights.shortfall(weights.best_pairs())

    def explain(self, game: Game, player: int, names: Mapping[int, str]) -> list[Reasoning]:
        if not game.black and game.result != Result.BYE:
            return [("MMS", wording.absence(self.settings))] * (game.result == Result.HALF_BYE)
        return super().explain(game, player, names)

    def redecide(self, number: int) -> RoundPairing:
        return self._decide_again(number)

    def _reasoning(
        self, decision: RoundPairing, game: Game, entrant: Entrant, names: Mapping[int, str]
    ) -> Iterator[Reasoning]:
        return wording.steps(self._round(game.round), decision, entrant, names)

    def _cards_before(self, number: int) -> Mapping[int, Scorecard]:
        """With the points that a late entry is about to be given for the rounds missed."""
        section = self.section
        cards = section.cards_for(number - 1)
        missed = [row for p in section.entries for row in missed_rounds(section, p, cards[p.id])]
        late = replace(section, rows=[*section.rows, *missed])
        return late.cards_for(number - 1) if missed else cards

    def _round(self, number: int, cards: Mapping[int, Scorecard] | None = None) -> McMahonRound:
        cards = cards or self._cards_before(number)
        scores = total_scores(cards, self.starting_scores())
        everyone = [e._replace(card=cards[e.id], score=scores[e.id]) for e in self.entrants]
        return McMahonRound(self.section, number, everyone, cards)

    def _board(self, this: McMahonRound, higher: Entrant, lower: Entrant) -> Pairing:
        top, bottom = this.seats[higher.id], this.seats[lower.id]
        if stones := stones_between(self.settings, top.strength, bottom.strength):
            is_white, rule = stones > 0, "the stronger player gives the handicap"
        elif top.balance != bottom.balance:
            is_white, rule = top.balance < bottom.balance, "fewer Whites so far, against Blacks"
        else:
            is_white = lot(self.settings.seed, "colour", this.number, higher.id, lower.id) % 2 == 1
            rule = "their colours so far are level, so a lot decided"
        board = Pairing(higher, lower, rule) if is_white else Pairing(lower, higher, rule)
        if any(result.opponent == lower.id for result in higher.card):
            text = "A rematch: no pairing of the round does without one."
            return board._replace(note=text, reason=Reason.REMATCH | Reason.UNAVOIDABLE)
        if group := this.barred(higher.id, lower.id):
            text = f"Not kept apart, {group.reason}: only a rematch would avoid it."
            return board._replace(note=text, reason=Reason.OTHER_BREACH)
        return board
