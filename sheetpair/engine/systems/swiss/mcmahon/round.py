"""A McMahon round: the score groups, what each player brings to it, and the bye."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, groupby

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.matching.bitset import mask_of
from sheetpair.engine.matching.cardinality import can_be_matched
from sheetpair.engine.systems.handicaps import rank_of, strengths
from sheetpair.engine.systems.swiss.keep_apart import TEAM, KeepApartGroup, keep_apart_groups
from sheetpair.engine.systems.swiss.mcmahon.bar import limits
from sheetpair.engine.systems.swiss.mcmahon.weights import KEPT_APART, REMATCH, Seat, Terms, Weights
from sheetpair.engine.tiebreaks.catalogue import read_list
from sheetpair.engine.tiebreaks.encounter import parts_by
from sheetpair.engine.tiebreaks.field import players_field
from sheetpair.engine.tiebreaks.ranking import rank
from sheetpair.model.event import Section
from sheetpair.model.lots import lot
from sheetpair.model.names import surname_key
from sheetpair.model.records import Colour
from sheetpair.model.scorecard import ResultKind, Scorecard
from sheetpair.model.settings.mcmahon import Seeding
from sheetpair.model.text import fold_name

_ORDERED_BY_RATING_UNTIL = 2
_BALANCE: Mapping[str, int] = {Colour.WHITE: 1, Colour.BLACK: -1, Colour.NONE: 0}


class McMahonRound:
    """`everyone` has the section's entrants with their scores, those who sit out included."""

    def __init__(
        self,
        section: Section,
        number: int,
        everyone: Sequence[Entrant],
        cards: Mapping[int, Scorecard],
    ) -> None:
        self.section, self.number, self.settings = section, number, section.settings
        self._cards, self._win = cards, self.settings.win or 1
        seedings = self.settings.seedings
        self.seeding = seedings[min(number, len(seedings)) - 1]
        apart = keep_apart_groups(section, number)
        self._barred = [group for group in apart if group.kind != TEAM]
        self._clubs = [group.strictly for group in apart if group.kind == TEAM]
        self.order = self._in_order(everyone)
        self.seats = self._seats()

    def weights(self, field: Sequence[Entrant]) -> Weights:
        """For some of `order`, in that order."""
        settings, (floor, bar) = self.settings, limits(self.section)
        terms = Terms(
            max(bar - floor, 0) + self.number + 3,
            self.seeding,
            settings.drawn_down,
            settings.drawn_up,
            settings.club_gap,
            settings.country_gap,
            settings.handicap_reduction,
        )
        return Weights([self.seats[entrant.id] for entrant in field], terms, self._penalties(field))

    def bye(self, field: Sequence[Entrant]) -> Entrant:
        """The lowest by earlier byes, then rank plus twice the MMS, who forces no rematch."""
        floor, _ = limits(self.section)

        def claim(index: int) -> tuple[int, int, int]:
            entrant = field[index]
            own = rank_of(entrant.members[0])
            byes = sum(result.kind is ResultKind.BYE for result in entrant.card)
            return byes, (floor if own is None else own) * self._win + 2 * entrant.score, -index

        everyone, claims = (1 << len(field)) - 1, sorted(map(claim, range(len(field))))
        allowed = {
            index: everyone & ~mask_of((index, *barred))
            for index, barred in enumerate(self._penalties(field))
        }
        due = [-index for byes, _, index in claims if byes == claims[0][0]]
        return field[next((i for i in due if can_be_matched(allowed, everyone ^ 1 << i)), due[0])]

    def barred(self, one: int, other: int) -> KeepApartGroup | None:
        """The family or forbidden pair that these two belong to."""
        return next((g for g in self._barred if one in g.strictly and other in g.strictly), None)

    def _penalties(self, field: Sequence[Entrant]) -> list[dict[int, int]]:
        """In Go a game won by default is a meeting too."""
        index_of = {entrant.id: index for index, entrant in enumerate(field)}
        penalties: list[dict[int, int]] = [{} for _ in field]
        for group in self._barred:
            indexes = [index_of[who] for who in group.strictly if who in index_of]
            for index in indexes:
                penalties[index] |= dict.fromkeys(indexes, KEPT_APART)
        for own, entrant in zip(penalties, field, strict=True):
            for result in entrant.card:
                if result.opponent in index_of:
                    own[index_of[result.opponent]] = REMATCH
        return penalties

    def _in_order(self, everyone: Sequence[Entrant]) -> list[Entrant]:
        """By the standings, then in the first rounds by rating, then by name."""
        by_id = {entrant.id: entrant for entrant in everyone}
        level = parts_by(list(by_id), lambda who: by_id[who].score)
        tie_breaks = read_list(self.settings.tie_breaks).entries if self.number > 1 else ()
        tied, _ = rank(players_field(self.section, self._cards), tie_breaks, level)
        by_rating = self.number <= _ORDERED_BY_RATING_UNTIL

        def merit(who: int) -> tuple[object, ...]:
            return -(by_id[who].rating or 0) * by_rating, surname_key(by_id[who].members[0])

        ordered = (sorted(ids, key=merit) if len(ids) > 1 else ids for ids, _ in tied)
        return [by_id[who] for ids in ordered for who in ids]

    def _seats(self) -> dict[int, Seat]:
        ups, downs = self._draws()
        strength = strengths(self.section, self.number)
        compatriots = defaultdict(list)
        for entrant in self.order:
            if country := entrant.members[0].federation:
                compatriots[fold_name(country)].append(entrant.id)
        clubs, countries = _numbered(self._clubs), _numbered(compatriots.values())
        seats = {}
        for level, members in groupby(self.order, lambda entrant: entrant.score // self._win):
            group = [entrant.id for entrant in members]
            tickets = self._tickets(group)
            for place, who in enumerate(group):
                even = (r for r in self._cards[who] if r.game and not r.game.handicap)
                seats[who] = Seat(
                    level,
                    place,
                    len(group),
                    tickets.get(who, 0),
                    sum([_BALANCE[result.colour] for result in even]),
                    ups[who],
                    downs[who],
                    strength.get(who),
                    clubs.get(who, 0),
                    countries.get(who, 0),
                )
        return seats

    def _tickets(self, group: Sequence[int]) -> dict[int, int]:
        if self.seeding is not Seeding.RANDOM:
            return {}
        seed, middle = self.settings.seed, (len(group) + 1) // 2
        halves = (
            sorted(half, key=lambda who: lot(seed, "seeding", self.number, who))
            for half in (group[:middle], group[middle:])
        )
        return {who: ticket for half in halves for ticket, who in enumerate(half)}

    def _draws(self) -> tuple[Counter[int], Counter[int]]:
        """How often each player has met a higher score group, and a lower one."""
        starts, win = self.section.rules.starting_scores(), self._win
        levels = {
            who: [
                s // win for s in accumulate([r.points for r in card], initial=starts.get(who, 0))
            ]
            for who, card in self._cards.items()
        }
        drawn = [
            (who, result.opponent)
            for who, card in self._cards.items()
            for index, result in enumerate(card)
            if result.opponent and levels[who][index] < levels[result.opponent][index]
        ]
        return Counter(lower for lower, _ in drawn), Counter(upper for _, upper in drawn)


def _numbered(groups: Iterable[Iterable[int]]) -> dict[int, int]:
    return {who: number for number, group in enumerate(groups, 1) for who in group}
