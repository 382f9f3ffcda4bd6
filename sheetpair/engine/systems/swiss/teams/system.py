"""What a Swiss of teams does differently from one of players, whatever its rules."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache, cached_property, partial

from sheetpair.engine.entrants import numbered_by_team
from sheetpair.engine.matches import Matches, matches_of
from sheetpair.engine.systems.attendance import Attendance
from sheetpair.engine.systems.base import PairingChange, Reasoning, renumbered
from sheetpair.engine.systems.seating import follow_line_ups
from sheetpair.engine.systems.swiss.system import SwissSystem
from sheetpair.engine.systems.swiss.teams.attendance import team_attendance
from sheetpair.engine.systems.swiss.teams.patch import TeamPatch
from sheetpair.engine.systems.swiss.uschess.system import UsChessSwiss
from sheetpair.engine.tiebreaks.team_field import TeamField, team_field
from sheetpair.model.event import Section
from sheetpair.model.records import Game, Player
from sheetpair.model.results import Result
from sheetpair.model.scorecard import ResultKind, Scorecard


class TeamSwiss(SwissSystem):
    def scorecards(self, rounds: int, *, secondary: bool = False) -> dict[int, Scorecard]:
        """In the primary score unless asked."""
        field = self._scored(rounds)
        return dict((field.other if secondary else field).cards)

    @cached_property
    def _scored(self) -> Callable[[int], TeamField]:
        """After so many rounds. An adjourned game is a draw (C.04.2 article 3.1)."""
        section = self.section
        if any(row.result == Result.ADJOURNED for row in section.rows):
            drawn = {Result.ADJOURNED: Result.DRAW}
            rows = [row._replace(result=drawn.get(row.result, row.result)) for row in section.rows]
            return self.on(replace(section, rows=rows))._scored
        return cache(partial(team_field, section, self.entrants, self.matches.by_round))

    def attendance(self, number: int, cards: Mapping[int, Scorecard]) -> Attendance:
        return team_attendance(self.section, self.entrants, self.matches, number, cards)

    def pair(self) -> PairingChange:
        self.require_sound_inputs()
        return super().pair()

    def patch(self) -> PairingChange:
        return TeamPatch(self).change() if self.section.pending else PairingChange()

    def numbered(self) -> list[Player]:
        """Late entries follow team by team too, so that the teams keep the numbers they met on."""
        section = self.section
        if not section.last_round:
            return numbered_by_team(section)
        stored = sorted((p for p in section.entries if p.sno), key=lambda player: player.sno)
        if len(stored) == len(section.entries):
            return stored
        known = {player.id for player in stored}
        late = (player for player in numbered_by_team(section) if player.id not in known)
        return stored + renumbered(late, after=stored[-1].sno if stored else 0)

    def follow(self, before: Section) -> PairingChange:
        """Only the Team list reaches a posted match. An absence may be for the next round."""
        section = self.section
        if not section.pending or before.event.lists == section.event.lists:
            return PairingChange()
        listed_then = replace(section.event, lists=before.event.lists).section(section.name)
        posted = {section.last_round: self.matches.by_round[section.last_round]}
        return follow_line_ups(listed_then, section, Matches(posted, []))

    def meetings(self, number: int) -> list[Game]:
        found = [
            next(game for game in match.games if game.black)._replace(
                white=match.first.id, black=match.second.id
            )
            for match in self.matches.by_round.get(number, ())
            if match.second
        ]
        alone = {m.first.id: m.games[0] for m in self.matches.by_round.get(number, ())}
        blank = Game(self.section.name, number, 0)
        return found + [
            alone.get(who, blank)._replace(white=who, result=Result.BYE)
            for who, card in self.scorecards(number).items()
            if card[-1].kind is ResultKind.BYE
        ]

    def pairs_in(self, games: Iterable[Game]) -> list[tuple[int, int]]:
        section = replace(self.section, rows=list(games))
        written = matches_of(section, self.entrants).by_round.values()
        return [(m.first.id, m.second.id if m.second else 0) for found in written for m in found]

    def paired_in(self, number: int) -> list[int]:
        paired = self.section.paired_rounds.get(number)
        typed = set(paired.typed_seats if paired else ())
        by_hand = {
            team.id
            for match in self.matches.by_round.get(number, ())
            if any(game.white in typed for game in match.games)
            for team in match.sides
        }
        return [who for game in self.meetings(number) for who in game.seats if who not in by_hand]

    def explain(self, game: Game, player: int, names: Mapping[int, str]) -> list[Reasoning]:
        """The match is explained as a game of its two teams."""
        team = next((t for t in self.entrants if player in (p.id for p in t.members)), None)
        own = (row for row in self.meetings(game.round) if team and team.id in row.seats)
        if not team or (meeting := next(own, None)) is None:
            return []
        teams = {each.id: each.name for each in self.entrants}
        what = f"{teams[meeting.white]} has the bye"
        if meeting.black:
            what = (
                f"{teams[meeting.white]} - {teams[meeting.black]}. The team named first has White "
                "on board 1, and the colours alternate"
            )
        lines = super().explain(meeting, player, teams)
        return [("Match", f"{names[player]} plays for {team.name}. {what}."), *lines]


class UsChessTeamSwiss(TeamSwiss, UsChessSwiss):
    """The rules for players, with a team's average rating as its rating (31C)."""
