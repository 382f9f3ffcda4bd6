"""The Dutch system read literally: every candidate in the rules' order, and the best one kept.

It shares nothing with the engine, and is good for about ten players.
"""

from functools import cache
from itertools import combinations, permutations

from sheetpair.model.scorecard import ResultKind

OTHER = {"W": "B", "B": "W"}
MILD, STRONG, ABSOLUTE = 1, 2, 3


class Literal:
    """`bonus(player, round)` gives virtual points; `forbidden(one, other)` keeps two apart."""

    def __init__(self, section, number, playing, bonus, forbidden):
        self.settings, self.number = section.settings, number
        self.bonus, self.forbidden = bonus, forbidden
        self.cards = section.cards_for(number - 1)
        self.tpn = {player.id: player.sno for player in section.players}
        self.score = {who: self.score_before(who, number) for who in playing}
        self.field = tuple(sorted(playing, key=self.rank))
        played = {
            who: [t for t in self.cards[who] if t.kind is ResultKind.PLAYED] for who in playing
        }
        self.colours = {who: "".join(t.colour for t in turns) for who, turns in played.items()}
        self.met = {who: {t.opponent for t in turns} for who, turns in played.items()}
        self.bye_score = None
        for method in ("wish", "may_meet", "completable", "floated", "fewest_floaters", "give"):
            setattr(self, method, cache(getattr(self, method)))

    def rank(self, who):
        return -self.score[who], self.tpn[who]

    def score_before(self, who, number):
        return sum(turn.points for turn in self.cards[who][: number - 1]) + self.bonus(who, number)

    def floated(self, who, back):
        number = self.number - back
        if number < 1:
            return ""
        turn = self.cards[who][number - 1]
        if turn.kind is not ResultKind.PLAYED:
            return "down" if turn.kind is ResultKind.BYE or turn.points > self.settings.loss else ""
        own, theirs = self.score_before(who, number), self.score_before(turn.opponent, number)
        return "down" if own > theirs else "up" if own < theirs else ""

    def difference(self, who, extra=""):
        return (self.colours[who] + extra).count("W") - (self.colours[who] + extra).count("B")

    def wish(self, who):
        history, difference = self.colours[who], self.difference(who)
        if not history:
            return None, 0
        if abs(difference) >= 2:
            return "B" if difference > 0 else "W", ABSOLUTE
        if history[-2:] in ("WW", "BB"):
            return OTHER[history[-1]], ABSOLUTE
        return (
            ("B" if difference > 0 else "W", STRONG) if difference else (OTHER[history[-1]], MILD)
        )

    def topscorer(self, who):
        last = self.number == self.settings.rounds
        return last and self.score[who] > self.settings.win * (self.number - 1) / 2

    def may_meet(self, one, other):
        clash = self.wish(one) == self.wish(other) and self.wish(one)[1] == ABSOLUTE
        clash = clash and not self.topscorer(one) and not self.topscorer(other)
        return not (other in self.met[one] or clash or self.forbidden(one, other))

    def may_take_bye(self, who):
        return not any(
            turn.kind is ResultKind.BYE
            or (turn.kind is not ResultKind.PLAYED and turn.points == self.settings.win)
            for turn in self.cards[who]
        )

    def completable(self, players, bye_score):
        if not players:
            return True
        one, *rest = players
        takes_bye = len(players) % 2 and self.score[one] == bye_score and self.may_take_bye(one)
        return (takes_bye and self.completable(tuple(rest), bye_score)) or any(
            self.may_meet(one, other)
            and self.completable(tuple(who for who in rest if who != other), bye_score)
            for other in rest
        )

    def give(self, higher, lower):
        """The higher-ranked player's colour."""
        (own, own_strength), (theirs, their_strength) = self.wish(higher), self.wish(lower)
        if own != theirs:
            return own or OTHER[theirs]
        if own is None:
            arrived = [
                who
                for who, card in self.cards.items()
                if who in self.field or any(t.opponent or t.kind is ResultKind.BYE for t in card)
            ]
            odd = sum(self.tpn[who] <= self.tpn[higher] for who in arrived) % 2
            return self.settings.first_colour[0] if odd else OTHER[self.settings.first_colour[0]]
        if own_strength != their_strength:
            return own if own_strength > their_strength else OTHER[own]
        wider = abs(self.difference(higher)) - abs(self.difference(lower))
        if own_strength == ABSOLUTE and wider:
            return own if wider > 0 else OTHER[own]
        histories = zip(self.colours[higher][::-1], self.colours[lower][::-1], strict=False)
        return next((other for mine, other in histories if mine != other), own)

    def halves(self, players, count):
        """Articles 4.3 and 4.2: each exchange, and within it each transposition."""
        top, bottom = range(count), range(count, len(players))
        exchanges = [
            (size, sum(entering) - sum(leaving), [-n for n in leaving[::-1]], entering, leaving)
            for size in range(count + 1)
            for leaving in combinations(top, size)
            for entering in combinations(bottom, size)
        ]
        for *_, entering, leaving in sorted(exchanges):
            s1 = sorted({*top, *entering} - {*leaving})
            s2 = sorted({*bottom, *leaving} - {*entering})
            for order in permutations(s2, count):
                pairs = [(players[min(p)], players[max(p)]) for p in zip(s1, order, strict=True)]
                if all(self.may_meet(*pair) for pair in pairs):
                    yield pairs

    def candidates(self, moved_down, residents, count):
        for paired in range(min(len(moved_down), count), -1, -1):
            for s1 in combinations(moved_down, paired):
                for order in permutations(residents, paired):
                    remainder = [who for who in residents if who not in order]
                    if all(map(self.may_meet, s1, order)):
                        for pairs in self.halves(remainder, count - paired):
                            yield [*zip(s1, order, strict=True), *pairs]

    def largest_candidates(self, moved_down, below):
        """Those with the most pairs (C6) that leave the round completable (C4, C5)."""
        residents = [who for who in below if self.score[who] == self.score[below[0]]]
        lower, players = below[len(residents) :], (*moved_down, *residents)
        for count in range(len(players) // 2, -1, -1):
            found = [
                (pairs, floaters, lower)
                for pairs in self.candidates(moved_down, residents, count)
                for floaters in [tuple(w for w in players if not any(w in p for p in pairs))]
                if self.completable(floaters + lower, self.bye_score)
            ]
            if found:
                return found
        return []

    def fewest_floaters(self, moved_down, below):
        if not below:
            return ()
        options = self.largest_candidates(moved_down, below)
        return min(((len(f), self.scores(f)) for _, f, _ in options), default=(99, []))

    def scores(self, players):
        return sorted((self.score[who] for who in players), reverse=True)

    def quality(self, pairs, floaters, lower, score):
        """C7 to C21."""
        colours = [(a, self.give(a, b)) for a, b in pairs]
        colours += [(b, OTHER[self.give(a, b)]) for a, b in pairs]
        at_top = [w for pair in pairs if any(map(self.topscorer, pair)) for w in pair]
        denied = [self.wish(w)[1] for w, got in colours if self.wish(w)[0] not in (None, got)]
        takes_bye = len(self.field) % 2 and len(floaters) == 1 and score <= self.bye_score
        counts, lists = [], []
        for back in (1, 2):
            down = [who for who in floaters if self.floated(who, back) == "down"]
            up = [a for a, b in pairs if self.score[a] > score and self.floated(b, back) == "up"]
            counts += [sum(self.score[who] == score for who in down), len(up)]
            lists += [self.scores(w for w in down if self.score[w] > score), self.scores(up)]
        return (
            self.scores(floaters),
            self.fewest_floaters(floaters, lower),
            self.number - 1 - len(self.colours[floaters[0]]) if takes_bye else 0,
            sum(abs(self.difference(w, got)) > 2 for w, got in colours if w in at_top),
            sum(self.colours[w][-2:] == got * 2 for w, got in colours if w in at_top),
            len(denied),
            sum(strength >= STRONG for strength in denied),
            counts,
            lists,
        )

    def pairing(self):
        """(White, Black) and (player, 0) for the bye; None if the round cannot be paired."""
        options = sorted(set(self.score.values()))
        self.bye_score = next((s for s in options if self.completable(self.field, s)), None)
        if self.bye_score is None:
            return None
        boards, floaters, below = set(), (), self.field
        while below:
            score = self.score[below[0]]
            pairs, floaters, below = min(
                self.largest_candidates(floaters, below),
                key=lambda candidate, score=score: self.quality(*candidate, score),
            )
            boards |= {(a, b) if self.give(a, b) == "W" else (b, a) for a, b in pairs}
        return boards | {(who, 0) for who in floaters}
