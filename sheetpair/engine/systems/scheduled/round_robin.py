"""Everyone plays everyone, once or twice: players, or teams."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, count

from sheetpair.engine.entrants import Entrant, absence, numbered_by_team
from sheetpair.engine.systems.base import (
    WHOLE_SCHEDULE,
    PairingChange,
    PairingSystem,
    Reasoning,
    renumbered,
)
from sheetpair.engine.systems.scheduled import schedule, seats
from sheetpair.engine.systems.scheduled.berger import Rounds, chosen_rounds, cycles_of, rounds_of
from sheetpair.engine.systems.scheduled.extra_rounds import (
    as_return_games,
    best_pairs,
    with_fair_colours,
)
from sheetpair.engine.systems.seating import follow_line_ups, meeting_rows, seat_match, unopposed
from sheetpair.engine.team_list import line_up
from sheetpair.model.event import Section
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.lots import lot
from sheetpair.model.messages import Code, Message, note, refused, warning
from sheetpair.model.records import Game, Player, Reason, Status
from sheetpair.model.results import Result, verdict_of
from sheetpair.model.settings import Settings
from sheetpair.model.settings.small_events import STRIKE_OUT
from sheetpair.model.text import join_words, pluralise
from sheetpair.model.two_games import SECOND_GAME

_NO_GAMES = "has no games in the schedule, and so is not placed."
_LEFT_EARLY = (
    "withdrew before playing half of the games, and so is not placed, and those games count for "
    "nobody."
)


class RoundRobin(PairingSystem):
    features = WHOLE_SCHEDULE

    @property
    def cycles(self) -> int:
        return cycles_of(self.settings)

    def pair(self) -> PairingChange:
        change = self.additions()
        if not change.games and not change.removed:
            raise schedule.nothing_to_pair(self.section)
        return schedule.in_sheet_order(self.section, change)

    def additions(self) -> PairingChange:
        """The whole schedule at first. Later, what latecomers and withdrawals change, if any."""
        section = self.section
        if section.is_over or not section.rounds_known:
            return schedule.follow_withdrawals(section)
        if self.is_complete() and not seats.latecomers(section):
            return schedule.change_to(section, schedule.counting_rows(section))
        players = seats.members(section)
        self._require_a_field(len(players))
        ids = [player.id for player in players]
        messages = seats.left_out(section, ids) + schedule.requested_bye_warnings(section, players)
        kept = schedule.rows_to_keep(section)
        rows = schedule.table_around(kept, self._table(ids))
        if rows is None:
            rows = self._rebuilt(kept, ids)
            text = (
                f"The games already there do not fit the table for {len(players)} players. They "
                "stay, and the other games are arranged around them."
            )
            messages.append(note(text))
        rounds = max(row.round for row in rows)
        self._require_rounds(len(players), rounds)
        rows += seats.absences(section, section.players, range(1, rounds + 1), rows)
        return schedule.change_to(section, rows, messages)._replace(rounds=rounds)

    def is_complete(self) -> bool:
        section = self.section
        size = len(seats.seated(section))
        needed = self.cycles * (rounds_of(size) if section.rounds_known else size - 1)
        return 0 < needed <= section.last_round

    def numbered(self) -> list[Player]:
        section = self.section
        if section.last_round or all(player.sno for player in section.entries):
            return super().numbered()
        order = sorted(section.entries, key=section.seeding)
        if self.settings.numbering == "Lot":
            order.sort(key=lambda player: lot(self.settings.seed, "number", player.id))
        playing = {player.id for player in seats.starters(section, order)}
        order.sort(key=lambda player: player.id not in playing)
        return renumbered(order)

    def struck_out(self) -> dict[int, str]:
        """Those who never started, or left before half their games (C.05 6.6, 30B)."""
        section = self.section
        away = [player for player in section.entries if not seats.is_in_field(section, player)]
        if not away or not section.last_round:
            return {}
        # The event's games, for this may be the section as it stood after an early round.
        games = [
            g for g in section.event.games if g.white in section.by_id and g.black and g.counts
        ]
        scheduled = {seat for game in games for seat in game.seats}
        due = self.cycles * (len(scheduled) - 1) * section.features.games_per_round
        names = section.event.names
        return {
            player.id: f"{names[player.id]} {_LEFT_EARLY if player.id in scheduled else _NO_GAMES}"
            for player in away
            if player.id not in scheduled or self._left_early(player, games, due)
        }

    def check(self) -> list[Message]:
        late = seats.latecomers(self.section) if self.section.pending else []
        return schedule.section_move_problems(self.section) or [
            *schedule.rematch_warnings(self.section, self.cycles),
            *schedule.latecomer_notes(self.section, late),
        ]

    def reasons(self, game: Game) -> list[Reasoning]:
        ids = [player.id for player in seats.members(self.section)]
        if not game.black:
            return []
        if not schedule.has_place(game, self._table(ids)):
            return [("Opponent", schedule.OFF_THE_TABLE)]
        names = self.section.event.names
        one, other = (f"{names[seat]} is number {ids.index(seat) + 1}" for seat in game.seats)
        table = f"The {self.settings.table} table for {len(ids)} has them meet in this round."
        return [("Opponent", f"{one} and {other}. {table}")]

    def follow(self, before: Section) -> PairingChange:
        return schedule.follow_withdrawals(self.section)

    def _left_early(self, player: Player, games: Sequence[Game], due: int) -> bool:
        if player.status != Status.WITHDRAWN or self.settings.early_withdrawal != STRIKE_OUT:
            return False
        own = [game for game in games if player.id in game.seats and schedule.is_decided(game)]
        return 2 * sum(_turned_up(player, game) for game in own) < due

    def _require_a_field(self, size: int) -> None:
        if size < 2:
            raise refused(
                f"A round robin needs two players, and {size or 'none'} is present. Add players, "
                "or look at Status and Checked in."
            )
        self._require_rounds(size, self.cycles * rounds_of(size))

    def _require_rounds(self, size: int, rounds: int) -> None:
        if rounds > MAX_ROUNDS:
            raise refused(
                f"{pluralise(size, 'player')} need {rounds:,} rounds, and the limit is "
                f"{MAX_ROUNDS}. Split them into sections, or choose Quads or Swiss.",
                Settings.system.place_in(self.settings),
            )

    def _table(self, ids: Sequence[int]) -> list[Game]:
        section, settings = self.section, self.settings
        tossed = len(ids) == 4 and self.cycles == 1 and settings.quad_colours == "Toss"
        rows = []
        for number, pairs in enumerate(chosen_rounds(settings, len(ids)), 1):
            for pair in pairs:
                sides = [ids[seat - 1] for seat in pair if seat <= len(ids)]
                if tossed and number == 3 and lot(settings.seed, "toss", *sides) % 2:
                    sides.reverse()
                rows.append(
                    Game(section.name, number, sides[0], sides[1])
                    if len(sides) == 2
                    else seats.sitting_out(section, number, sides[0], Reason.REST)
                )
        return [game for row in rows for game in meeting_rows(section, row)]

    def _rebuilt(self, kept: list[Game], ids: Sequence[int]) -> list[Game]:
        """The missing games, round by round, those with most still to play going first."""
        section = self.section
        missing = Counter({frozenset(pair): self.cycles for pair in combinations(ids, 2)})
        firsts = [row for row in kept if row.match != SECOND_GAME]
        missing -= Counter(frozenset(row.seats) for row in firsts)
        busy = {(row.round, seat) for row in kept for seat in row.seats}
        to_play = Counter(seat for pair in missing.elements() for seat in pair)
        games = []
        for number in count(max(section.current_round, 1)):
            if not any(missing.values()):
                break
            for pair in best_pairs(
                [player for player in ids if (number, player) not in busy],
                lambda *two: self.cycles - left if (left := missing[frozenset(two)]) else None,
                lambda player: len(ids) * to_play[player] ** 2,
            ):
                games.append(Game(section.name, number, *pair))
                missing[frozenset(pair)] -= 1
                to_play.subtract(pair)
                busy.update((number, seat) for seat in pair)
        fair = (as_return_games if self.cycles == 2 else with_fair_colours)(firsts, games)
        rests = [
            seats.sitting_out(section, number, player, Reason.REST)
            for number in range(1, max(number for number, _ in busy) + 1)
            for player in ids
            if (number, player) not in busy
        ]
        return [*kept, *(game for row in fair for game in meeting_rows(section, row)), *rests]


def _turned_up(player: Player, game: Game) -> bool:
    verdict = verdict_of(game.result)
    if not verdict or verdict.played:
        return True
    return bool(verdict.white if game.white == player.id else verdict.black)


class TeamRoundRobin(PairingSystem):
    def pair(self) -> PairingChange:
        self.require_sound_inputs()
        if self.section.last_round:
            raise refused(
                "The round robin is over."
                if self.section.is_over
                else "Every round of the round robin is paired. Enter the results on Rounds."
            )
        if typed := next((game for game in self.section.rows if game.counts), None):
            raise refused(
                "A team round robin writes all its rows itself. Delete this one; a player's "
                "rounds off go in Byes.",
                typed.place("White"),
            )
        field = [team for team in self.entrants if self._has_come(team)]
        table = self._table(len(field))
        missing = [team for team in self.entrants if not self._has_come(team)]
        return PairingChange(
            self._rows(field, table), rounds=len(table), messages=_left_out(missing)
        )

    def is_complete(self) -> bool:
        return bool(self.section.last_round)

    def numbered(self) -> list[Player]:
        return super().numbered() if self.section.last_round else numbered_by_team(self.section)

    def check(self) -> list[Message]:
        messages = super().check()
        if self.section.last_round:
            rounds = self.matches.by_round.values()
            met = {t.id for found in rounds for m in found for t in (m.first, m.second) if t}
            messages += _left_out(
                [t for t in self.entrants if t.id not in met and self._has_come(t)]
            )
        return messages

    def reasons(self, game: Game) -> list[Reasoning]:
        matches = self.matches.by_round.get(game.round, ())
        match = next((m for m in matches if any(g.board == game.board for g in m.games)), None)
        if not (game.black and match and match.second):
            return []
        one, other = (f"{team.name} is team {team.sno}" for team in (match.first, match.second))
        return [
            ("Match", f"{one} and {other}, and the schedule has them meet in this round."),
            ("Colour", f"{match.first.name} has White on board 1, and the colours alternate."),
        ]

    def follow(self, before: Section) -> PairingChange:
        return follow_line_ups(before, self.section, self.matches)

    def _has_come(self, team: Entrant) -> bool:
        return not all(absence(self.settings, player) for player in team.members)

    def _table(self, teams: int) -> Rounds:
        if teams < 2:
            raise refused("A team round robin needs at least two teams. Fill in Team on Players.")
        rounds = cycles_of(self.settings) * rounds_of(teams)
        if rounds > MAX_ROUNDS:
            raise refused(
                f"{teams} teams would take {rounds} rounds, and {MAX_ROUNDS} is the most. Divide "
                "them into sections."
            )
        return chosen_rounds(self.settings, teams)

    def _rows(self, field: Sequence[Entrant], table: Rounds) -> list[Game]:
        section, labels = self.section, count(1)
        games: list[Game] = []
        for number, meetings in enumerate(table, 1):
            rest: list[Game] = []
            for meeting in meetings:
                teams = [field[place - 1] for place in meeting if place <= len(field)]
                if len(teams) == 2:
                    games += seat_match(section, number, next(labels), *teams)
                else:
                    row = Game(
                        section.name, number, 0, result=Result.ZERO_BYE, note="The team rests"
                    )
                    rest = unopposed(row, line_up(section, teams[0], number))
            games += rest
        return games


def _left_out(teams: Sequence[Entrant]) -> list[Message]:
    if not (teams := [team for team in teams if not team.has_withdrawn]):
        return []
    text = (
        f"Not in the schedule: {join_words([team.name for team in teams])}. To bring a team in, "
        "unpair and pair again with its players present."
    )
    return [warning(text, teams[0].members[0].place("Team"), Code.LATECOMER, len(teams))]
