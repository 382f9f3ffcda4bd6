"""Teams as the tie-breaks see them: one card in match points and one in game points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.matches import Match, by_board
from sheetpair.engine.tiebreaks.field import Field
from sheetpair.model.event import Section
from sheetpair.model.records import Colour
from sheetpair.model.results import Result
from sheetpair.model.scorecard import NO_ROW, ResultKind, RoundResult
from sheetpair.model.settings import Settings
from sheetpair.model.settings.knockout import ByeScores

MATCH_POINTS, GAME_POINTS, OTHER_SCORE = "MP", "GP", "MPvGP"
_FULL_BYES = (ResultKind.BYE, ResultKind.FULL_BYE)

_Round = tuple[RoundResult, int]
"""A team's result in match points, and its game points."""
_Matches = Mapping[int, Sequence[Match]]
_NO_MATCH = (NO_ROW, 0)


@dataclass(eq=False, kw_only=True)
class TeamField(Field):
    """The field on the score that ranks the teams, with the other score and the boards."""

    score: str
    other: Field
    teams: Mapping[int, Entrant]
    matches: _Matches

    def on(self, score: str) -> Field:
        return self if score in ("", self.score) else self.other

    def by_board(self, who: int, against: int = 0) -> list[int]:
        """In the whole event, where a bye is a win on every board (12), or against one team."""
        settings, card = self.section.settings, self.cards[who]
        own = [
            match
            for number, result in enumerate(card, 1)
            if against in (0, result.opponent)
            for match in self.matches.get(number, ())
            if match.decided and _sides(match) in ({who}, {who, result.opponent})
        ]
        made = by_board(self.teams[who], own, settings.team_boards)
        byes = 0 if against else sum(result.kind in _FULL_BYES for result in card)
        return [points + byes * settings.win for points in made]


def _sides(match: Match) -> set[int]:
    return {team.id for team in (match.first, match.second) if team}


def team_field(
    section: Section, teams: Sequence[Entrant], matches: _Matches, last: int
) -> TeamField:
    """Up to that round."""
    settings, boards = section.settings, section.settings.team_boards
    rounds = _rounds(section, teams, matches, last).items()
    in_matches = {who: [result for result, _ in own] for who, own in rounds}
    in_games = {who: [r._replace(points=points) for r, points in own] for who, own in rounds}
    scoring = {
        MATCH_POINTS: (in_matches, settings.match_points[2], settings.match_points[1]),
        GAME_POINTS: (in_games, boards * settings.win, boards * settings.draw),
    }
    score, other = reversed(scoring) if settings.by_game_points else scoring
    seeds = {team.id: team.rating for team in teams}.get, {team.id: team.sno for team in teams}
    return TeamField(
        section, *scoring[score], *seeds, section.rules.starting_scores(),
        score=score, other=Field(section, *scoring[other], *seeds, {}),
        teams={team.id: team for team in teams}, matches=matches,
    )  # fmt: skip


def _rounds(
    section: Section, teams: Sequence[Entrant], matches: _Matches, last: int
) -> dict[int, list[_Round]]:
    """Matches with a team that is not among these are left out."""
    settings = section.settings
    rounds: dict[int, list[_Round]] = {team.id: [] for team in teams}
    numbered = [team for team in teams if any(player.sno for player in team.members)]
    swiss = section.features.pairs_by_score
    entered = [team.id for team in numbered or teams if swiss and not team.has_withdrawn]
    for number in range(1, last + 1):
        found = {}
        for match in matches.get(number, ()):
            if match.second is None:
                found[match.first.id] = _alone(match, section)
            elif match.first.id in rounds and match.second.id in rounds:
                found[match.first.id] = _against(match, 0, match.second, settings)
                found[match.second.id] = _against(match, 1, match.first, settings)
        # An imported round may show its bye only by one team having no row.
        idle = [who for who in entered if who not in found]
        if len(idle) == 1 and all(
            result.kind is not ResultKind.BYE for result, _ in found.values()
        ):
            found[idle[0]] = _bye(ResultKind.BYE, settings.team_bye, settings)
        for who, own in rounds.items():
            own.append(found.get(who, _NO_MATCH))
    return rounds


def _against(match: Match, side: int, opponent: Entrant, settings: Settings) -> _Round:
    colour = (Colour.WHITE, Colour.BLACK)[side]
    if not match.decided:
        return RoundResult(ResultKind.PENDING, 0, 0, opponent.id, colour), 0
    ours, theirs = match.points(side), match.points(1 - side)
    halves = (ours >= theirs) + (ours > theirs) if ours or match.played else 0
    forfeit = ResultKind.FORFEIT_WIN if halves else ResultKind.FORFEIT_LOSS
    kind = ResultKind.PLAYED if match.played else forfeit
    points = 0 if kind is ResultKind.FORFEIT_LOSS else settings.match_points[halves]
    return RoundResult(kind, points, halves, opponent.id, colour, match.games[0]), ours


def _alone(match: Match, section: Section) -> _Round:
    settings, written = section.settings, {game.result for game in match.games}
    if Result.WHITE_BY_FORFEIT in written:
        return RoundResult(ResultKind.FORFEIT_WIN, settings.match_points[2], 2), match.points(0)
    if Result.BYE in written:
        in_bracket = section.features.has_bracket
        return _bye(ResultKind.BYE, 0 if in_bracket else settings.team_bye, settings)
    if Result.FULL_BYE in written:
        return _bye(ResultKind.FULL_BYE, 2, settings)
    if Result.HALF_BYE in written:
        return _bye(ResultKind.HALF_BYE, 1, settings)
    if Result.BLACK_BY_FORFEIT in written:
        return RoundResult(ResultKind.FORFEIT_LOSS), 0
    return _NO_MATCH


def _bye(kind: ResultKind, worth: int | ByeScores, settings: Settings) -> _Round:
    match_points, game_points = bye_scores(worth, settings)
    halves = (match_points > 0) + (match_points >= settings.match_points[2])
    return RoundResult(kind, match_points, worth if isinstance(worth, int) else halves), game_points


def bye_scores(worth: int | ByeScores, settings: Settings) -> ByeScores:
    """For a bye that is worth a result in halves, or that states its scores."""
    if isinstance(worth, ByeScores):
        return worth
    each_board = (0, settings.draw, settings.win)[worth]
    return ByeScores(worth and settings.match_points[worth], each_board * settings.team_boards)
