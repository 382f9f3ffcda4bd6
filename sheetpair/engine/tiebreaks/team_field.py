"""Teams as the tie-breaks see them: one card in match points and one in game points."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.matches import Match, by_board
from sheetpair.engine.tiebreaks.field import Field
from sheetpair.model.event import Section
from sheetpair.model.records import Colour
from sheetpair.model.results import Result
from sheetpair.model.scorecard import NO_ROW, ResultKind, RoundResult, Scorecard
from sheetpair.model.settings import Settings

MATCH_POINTS, GAME_POINTS = "MP", "GP"


class _Round(NamedTuple):
    turn: RoundResult
    """In match points."""
    game_points: int = 0


_NO_MATCH = _Round(NO_ROW)


class TeamField(Field):
    """The field on the primary score, with the rest of what team tie-breaks need."""

    def __init__(
        self, section: Section, teams: Sequence[Entrant], matches: Mapping[int, Sequence[Match]]
    ) -> None:
        settings = section.settings
        rounds = _rounds(section, teams, matches, section.scored_rounds)
        self.on = {
            score: _field(section, teams, rounds, score) for score in (MATCH_POINTS, GAME_POINTS)
        }
        scores = (MATCH_POINTS, GAME_POINTS)
        self.primary, self.secondary = (
            self.on[score] for score in (scores[::-1] if settings.by_game_points else scores)
        )
        super().__init__(self.primary.cards)
        self._settings, self._matches = settings, matches
        self._teams = {team.id: team for team in teams}

    def by_board(self, who: int, against: int = 0) -> list[int]:
        """In the whole event, where a bye is a win on every board (12), or against one team."""
        own = [
            match
            for number, result in enumerate(self.cards[who], 1)
            if against in (0, result.opponent)
            for match in self._matches.get(number, ())
            if match.decided and _sides(match) in ({who}, {who, result.opponent})
        ]
        made = by_board(self._teams[who], own, self._settings.team_boards)
        byes = (
            0
            if against
            else sum(t.kind in (ResultKind.BYE, ResultKind.FULL_BYE) for t in self.cards[who])
        )
        return [points + byes * self._settings.win for points in made]


def _sides(match: Match) -> set[int]:
    return {team.id for team in (match.first, match.second) if team}


def _field(
    section: Section, teams: Sequence[Entrant], rounds: Mapping[int, Sequence[_Round]], score: str
) -> Field:
    settings, boards = section.settings, section.settings.team_boards
    _, draw, win = settings.match_points
    cards: dict[int, Scorecard] = {who: [r.turn for r in own] for who, own in rounds.items()}
    if score == GAME_POINTS:
        draw, win = boards * settings.draw, boards * settings.win
        cards = {
            who: [result._replace(points=points) for result, points in own]
            for who, own in rounds.items()
        }
    return Field(
        cards,
        win=win,
        draw=draw,
        edition=settings.tie_break_rules,
        fixed=section.features.writes_whole_schedule,
        final_round=max(settings.rounds, section.last_round),
        rating_of={team.id: team.rating for team in teams}.get,
        start_numbers={team.id: team.sno for team in teams},
        unrated_as=settings.unrated_in_tie_breaks,
        seed=settings.seed,
    )


def team_scorecards(
    section: Section, teams: Sequence[Entrant], matches: Mapping[int, Sequence[Match]], last: int
) -> dict[int, Scorecard]:
    """Up to that round, on the score that ranks the teams."""
    score = GAME_POINTS if section.settings.by_game_points else MATCH_POINTS
    return dict(_field(section, teams, _rounds(section, teams, matches, last), score).cards)


def _rounds(
    section: Section, teams: Sequence[Entrant], matches: Mapping[int, Sequence[Match]], last: int
) -> dict[int, list[_Round]]:
    """Matches with a team that is not among these are left out."""
    settings = section.settings
    rounds: dict[int, list[_Round]] = {team.id: [] for team in teams}
    for number in range(1, last + 1):
        found = {}
        for match in matches.get(number, ()):
            if match.second is None:
                found[match.first.id] = _alone(match, section)
            elif match.first.id in rounds and match.second.id in rounds:
                found[match.first.id] = _against(match, 0, match.second, settings)
                found[match.second.id] = _against(match, 1, match.first, settings)
        idle = [team.id for team in teams if team.id not in found and not team.has_withdrawn]
        if len(idle) == 1 and section.features.pairs_by_score:
            found[idle[0]] = _bye(ResultKind.BYE, settings.team_bye, settings)
        for who, own in rounds.items():
            own.append(found.get(who, _NO_MATCH))
    return rounds


def _against(match: Match, side: int, opponent: Entrant, settings: Settings) -> _Round:
    colour = (Colour.WHITE, Colour.BLACK)[side]
    if not match.decided:
        return _Round(RoundResult(ResultKind.PENDING, 0, 0, opponent.id, colour))
    ours, theirs = match.points(side), match.points(1 - side)
    halves = (ours >= theirs) + (ours > theirs) if ours or match.played else 0
    kind = (
        ResultKind.PLAYED
        if match.played
        else ResultKind.FORFEIT_WIN
        if halves
        else ResultKind.FORFEIT_LOSS
    )
    points = 0 if kind is ResultKind.FORFEIT_LOSS else settings.match_points[halves]
    return _Round(RoundResult(kind, points, halves, opponent.id, colour, match.games[0]), ours)


def _alone(match: Match, section: Section) -> _Round:
    settings, written = section.settings, {game.result for game in match.games}
    if Result.WHITE_BY_FORFEIT in written:
        return _Round(
            RoundResult(ResultKind.FORFEIT_WIN, settings.match_points[2], 2), match.points(0)
        )
    if Result.BYE in written:
        in_bracket = section.features.has_bracket
        return _bye(ResultKind.BYE, 0 if in_bracket else settings.team_bye, settings)
    if Result.FULL_BYE in written:
        return _bye(ResultKind.FULL_BYE, 2, settings)
    if Result.HALF_BYE in written:
        return _bye(ResultKind.HALF_BYE, 1, settings)
    return (
        _Round(RoundResult(ResultKind.FORFEIT_LOSS))
        if Result.BLACK_BY_FORFEIT in written
        else _NO_MATCH
    )


def _bye(kind: ResultKind, halves: int, settings: Settings) -> _Round:
    each_board = (0, settings.draw, settings.win)[halves]
    result = RoundResult(kind, halves and settings.match_points[halves], halves)
    return _Round(result, each_board * settings.team_boards)
