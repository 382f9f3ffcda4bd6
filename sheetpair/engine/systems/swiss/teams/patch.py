"""Late teams, missing teams and missing players in a posted round. No other match moves."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from sheetpair.engine.entrants import Entrant, absence
from sheetpair.engine.matches import Match, read_label
from sheetpair.engine.systems.base import PairingChange
from sheetpair.engine.systems.boards import next_free_board, with_boards
from sheetpair.engine.systems.seating import announcement, is_open, reseated, unopposed
from sheetpair.engine.systems.swiss.field import Pairing
from sheetpair.engine.systems.swiss.patch import MAY_END, unmarked_players
from sheetpair.engine.systems.swiss.system import SwissSystem
from sheetpair.engine.systems.swiss.teams.attendance import (
    absence_rows,
    rows_for_missed_rounds,
    team_absence,
)
from sheetpair.engine.team_list import line_up
from sheetpair.model.messages import Message, SheetPairError, note, warning
from sheetpair.model.records import Game
from sheetpair.model.results import Result

_NOTHING_TO_DO = (
    "There is nothing to patch. Add or check in a late team, or set the Status of those who are "
    "missing to Absent, first. A match that has a result stays as it is."
)


class TeamPatch:
    def __init__(self, system: SwissSystem) -> None:
        self.system, self.section = system, system.section
        self.number = number = self.section.last_round
        self.matches = system.matches.by_round[number]
        self.match_of = {team.id: match for match in self.matches for team in match.sides}
        self.cards = system.scorecards(number - 1)
        self.away = {
            team.id: team_absence(self.section, team, number, self.cards[team.id])
            for team in system.entrants
        }
        self.spare_boards = count(next_free_board(self.section, number))
        self.old: list[Game] = []
        self.new: list[Game] = []
        self.messages: list[Message] = []

    def change(self) -> PairingChange:
        section = self.section
        absences = {p.id: absence(section.settings, p, self.number) for p in section.players}
        if doubts := unmarked_players(section, absences)[1]:
            return PairingChange(messages=doubts)
        unplayed = [match for match in self.matches if match.second and is_open(section, match)]
        broken = [m for m in unplayed if any(self.away[team.id] for team in m.sides)]
        for match in unplayed:
            if match not in broken:
                self._reseat(match, [team for team in match.sides if self._is_misseated(team)])
        arrived = list(self._arrived())
        self._pair(broken, arrived)
        if not (self.new or self.old):
            return PairingChange(messages=[note(_NOTHING_TO_DO)])
        rest = replace(section, rows=[row for row in section.rows if row not in self.old])
        games = with_boards(section.event, rest, next(self.spare_boards), self.new)
        late = [section.by_id[p.id] for team in arrived for p in team.members if not p.sno]
        return PairingChange(games, self.old, late, messages=self.messages)

    def _is_misseated(self, team: Entrant) -> bool:
        """Someone at a board is missing, or an empty board can be filled."""
        match, due = self.match_of[team.id], line_up(self.section, team, self.number)
        seated = {board.seats[match.side_of(team)] for board in match.boards} - {0}
        missing = (p.id for p in team.members if absence(self.section.settings, p, self.number))
        return match.begun or not seated.isdisjoint(missing) or len(seated) < len({*due} - {0})

    def _reseat(self, match: Match, teams: Sequence[Entrant]) -> None:
        if teams and self._replace(match, reseated(self.section, match, teams, self.spare_boards)):
            self.messages += [announcement(team.name, [self.number]) for team in teams]

    def _replace(self, match: Match, games: Sequence[Game]) -> bool:
        self.old += [game for game in match.games if game not in games]
        self.new += [game for game in games if game not in match.games]
        return games != match.games

    def _arrived(self) -> Iterator[Entrant]:
        for team in self.system.entrants:
            match = self.match_of.get(team.id)
            is_free = not match or all(not g.black and g.reason in MAY_END for g in match.games)
            if is_free and not self.away[team.id]:
                yield team

    def _pair(self, broken: list[Match], arrived: Sequence[Entrant]) -> None:
        """Those left without an opponent meet those who have come, and the team with the bye."""
        section, number, system = self.section, self.number, self.system
        stranded = {t.id: match for match in broken for t in match.sides if not self.away[t.id]}
        pool = [*stranded, *(team.id for team in arrived)]
        resting = (m.first.id for m in self.matches if m.games[0].result == Result.BYE)
        pool += [who for who in resting if not self.away[who]][: len(pool) % 2]
        missed = rows_for_missed_rounds(section, arrived, system.matches, self.cards)
        self.new += missed
        boards: Sequence[Pairing] = ()
        left_over = [team for team in system.entrants if team.id in pool]
        if len(pool) > 1:
            late = system.on(replace(section, rows=[*section.rows, *missed]))
            try:
                decision = system.decide(number, pool, late.scorecards(number - 1))
                boards, left_over = decision.boards, [decision.bye] if decision.bye else []
            except SheetPairError:
                # Teams that may not meet each other are no worse off than before the patch.
                if arrived:
                    raise
        labels = count(max(read_label(match.games[0].match)[0] for match in self.matches) + 1)
        for board in boards:
            self._seat(board, stranded, labels)
        for team in left_over:
            if team.id in stranded:
                broken.remove(stranded[team.id])
                self._forfeit(stranded[team.id], team)
            else:
                self._give_bye(team)
        for match in broken:
            for team in (team for team in match.sides if self.away[team.id]):
                self.new += absence_rows(section, team, number, self.away[team.id])
                self.messages.append(note(f"{team.name} is out of round {number}."))
            self.old += [game for game in match.games if game not in self.old]

    def _seat(self, board: Pairing, stranded: Mapping[int, Match], labels: Iterator[int]) -> None:
        """A team that lost its opponent keeps its match's number and boards."""
        teams = board.white, board.black
        kept = next((stranded[team.id].games for team in teams if team.id in stranded), [])
        label = (kept and read_label(kept[0].match)[0]) or next(labels)
        tables = iter([game.board for game in kept if game.board])
        games = board.rows(self.section, self.number, label)
        self.new += [game._replace(board=next(tables, 0)) if game.black else game for game in games]
        self.old += [g for t in teams if t.id in self.match_of for g in self.match_of[t.id].games]
        text = f"Match {label}: {board.white.name} - {board.black.name}."
        self.messages.append(warning(f"{text} {board.note}") if board.note else note(text))

    def _forfeit(self, match: Match, winner: Entrant) -> None:
        if self._replace(match, reseated(self.section, match, (), self.spare_boards)):
            text = f"No team is free to play {winner.name}, which wins the match by forfeit."
            self.messages.append(warning(text, match.games[0].place()))

    def _give_bye(self, team: Entrant) -> None:
        match = self.match_of.get(team.id)
        if match and match.games[0].result == Result.BYE:
            return
        self.old += match.games if match else []
        bye = Game(self.section.name, self.number, 0, result=Result.BYE)
        self.new += unopposed(bye, line_up(self.section, team, self.number))
        self.messages.append(note(f"{team.name}: bye."))
