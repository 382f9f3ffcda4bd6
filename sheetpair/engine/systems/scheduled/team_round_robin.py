"""A single or double round robin of teams."""

from collections.abc import Sequence
from itertools import count

from sheetpair.engine.entrants import Entrant, absence, numbered_by_team
from sheetpair.engine.systems.base import PairingChange, PairingSystem, Reasoning
from sheetpair.engine.systems.scheduled.berger import Rounds, chosen_rounds, cycles_of, rounds_of
from sheetpair.engine.systems.seating import follow_line_ups, seat_match, unopposed
from sheetpair.engine.teams.line_ups import line_up
from sheetpair.model.event import Section
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.messages import Code, Message, SheetPairError, refused, warning
from sheetpair.model.records import Game, Player
from sheetpair.model.results import Result
from sheetpair.model.text import join_words


class TeamRoundRobin(PairingSystem):
    def pair(self) -> PairingChange:
        if problems := [message for message in self.check() if message.is_problem]:
            raise SheetPairError(*problems)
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
