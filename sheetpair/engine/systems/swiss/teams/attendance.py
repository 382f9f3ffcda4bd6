"""Which teams are to be paired in a round, and rows for those that are not."""

from collections.abc import Iterator, Mapping, Sequence

from sheetpair.engine.entrants import Entrant, absence
from sheetpair.engine.matches import Match, Matches
from sheetpair.engine.systems.attendance import (
    Attendance,
    absence_row,
    missed_rounds,
    round_absence,
)
from sheetpair.engine.systems.seating import seat_match, unopposed
from sheetpair.engine.team_list import line_up
from sheetpair.model.event import Section
from sheetpair.model.messages import Message, warning
from sheetpair.model.records import REMARKS, Game, Reason
from sheetpair.model.results import Result
from sheetpair.model.scorecard import ResultKind, Scorecard
from sheetpair.model.text import join_words

_GRAVEST_LAST = (Reason.NOT_CHECKED_IN, Reason.ABSENT, Reason.ASKED_OFF, Reason.WITHDRAWN)


def team_attendance(
    section: Section,
    teams: Sequence[Entrant],
    matches: Matches,
    number: int,
    cards: Mapping[int, Scorecard],
) -> Attendance:
    """A team with a game or a bye typed for this round keeps it, on all its boards."""
    typed = [match for match in matches.by_round.get(number, ()) if _is_for_the_team(match)]
    rows = [row for match in typed for row in _other_boards(section, match)]
    seated = {team.id for match in typed for team in match.sides}
    rows += rows_for_missed_rounds(section, teams, matches, cards)
    playing, away = [], {}
    for team in (team for team in teams if team.id not in seated):
        if reason := team_absence(section, team, number, cards[team.id]):
            away[team.name] = reason
            rows += absence_rows(section, team, number, reason)
        else:
            playing.append(team)
    return Attendance(playing, rows, list(_roll_call(section, number, playing, away, cards)))


def team_absence(section: Section, team: Entrant, number: int, card: Scorecard) -> Reason:
    """Why a team sits a round out. It has asked off only if all who are left in it have."""
    reasons = {round_absence(section.settings, p, number, card) for p in team.members}
    if Reason.LEFT_OUT in reasons:
        return Reason.LEFT_OUT
    if any(line_up(section, team, number)):
        return Reason.NONE
    if Reason.NONE in reasons:
        return Reason.ABSENT
    return next((reason for reason in _GRAVEST_LAST if reason in reasons), Reason.ABSENT)


def absence_rows(section: Section, team: Entrant, number: int, reason: Reason) -> list[Game]:
    """One for each board, unless some are typed."""
    typed = {seat for game in section.games_by_round.get(number, ()) for seat in game.seats}
    if number > section.last_round and any(player.id in typed for player in team.members):
        return []
    return unopposed(absence_row(section, number, 0, reason), _top_boards(section, team))


def rows_for_missed_rounds(
    section: Section, teams: Sequence[Entrant], matches: Matches, cards: Mapping[int, Scorecard]
) -> list[Game]:
    """A late entry has rows even for no points, since a team with none is taken to have the bye."""
    rows = []
    for team in teams:
        card = cards[team.id]
        if team.has_withdrawn or not card or any(r.kind is not ResultKind.ZERO_BYE for r in card):
            continue
        rounds = range(1, len(card) + 1)
        if any(team in match.sides for n in rounds for match in matches.by_round.get(n, ())):
            continue
        worth = {row.round: row.result for row in missed_rounds(section, team.members[0], card)}
        for number in rounds:
            row = Game(section.name, number, 0, result=worth.get(number, Result.ZERO_BYE))
            rows += unopposed(row.because(Reason.LATE_ENTRY), _top_boards(section, team))
    return rows


def _top_boards(section: Section, team: Entrant) -> list[int]:
    staying = [p for p in team.members if absence(section.settings, p) != Reason.WITHDRAWN]
    return [player.id for player in staying or team.members][: section.settings.team_boards]


def _is_for_the_team(match: Match) -> bool:
    """A zero bye takes only its own player out."""
    return any(game.result != Result.ZERO_BYE for game in match.games)


def _other_boards(section: Section, match: Match) -> list[Game]:
    """What the line-ups add to the rows that were typed."""
    taken = {seat for game in match.games for seat in game.seats}
    room = section.settings.team_boards - len(match.games)
    if match.second is None:
        result = next(game.result for game in match.games if game.result != Result.ZERO_BYE)
        bye = Game(section.name, match.round, 0, result=result or Result.BYE)
        rows = unopposed(bye, line_up(section, match.first, match.round))
    else:
        rows = seat_match(section, match.round, 0, match.first, match.second) if room > 0 else []
    free = [row._replace(match="") for row in rows if taken.isdisjoint(row.seats)]
    return free[: max(room, 0)]


def _roll_call(
    section: Section,
    number: int,
    playing: Sequence[Entrant],
    away: Mapping[str, Reason],
    cards: Mapping[int, Scorecard],
) -> Iterator[Message]:
    for reason in (Reason.NOT_CHECKED_IN, Reason.LEFT_OUT):
        if names := [name for name, why in away.items() if why == reason]:
            yield warning(
                f"{REMARKS[reason]}, so not paired: {join_words(names, most=40)}. Patch round "
                "takes in a team that comes late."
            )
    if short := [team for team in playing if not all(line_up(section, team, number))]:
        text = (
            f"With an empty board: {join_words([team.name for team in short], most=40)}. Patch "
            "round seats a player who comes late."
        )
        yield warning(text, short[0].members[0].place("Team"))
    last = {team.id: result.kind for team in playing for result in cards[team.id][-1:]}
    if no_shows := [team for team in playing if last.get(team.id) is ResultKind.FORFEIT_LOSS]:
        text = (
            f"Paired again after a forfeited match: {join_words([t.name for t in no_shows])}. If "
            "a team has left, set its players' Status to Withdrawn, and use Patch round."
        )
        yield warning(text, no_shows[0].members[0].place("Status"))
