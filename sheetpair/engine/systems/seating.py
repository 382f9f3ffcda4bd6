"""Seating: the rows of Rounds for a match, and keeping them in step with the line-ups."""

from collections.abc import Iterator, Sequence
from itertools import count

from sheetpair.engine.entrants import Entrant, teams_of
from sheetpair.engine.matches import Match, Matches, match_label, read_label
from sheetpair.engine.systems.base import PairingChange, rounds_in_words
from sheetpair.engine.team_list import LineUp, line_up
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Message, SheetPairError, note, refused
from sheetpair.model.records import Game, Reason
from sheetpair.model.results import Result, from_halves
from sheetpair.model.text import fold_name
from sheetpair.model.two_games import both_games

_UNSEATED = Reason.NO_TEAM | Reason.EMPTY_BOARD


def board_rows(
    section: Section, number: int, match: int, white: LineUp, black: LineUp
) -> list[Game]:
    """`white` has White on the odd boards. A player who faces an empty board wins by forfeit."""
    teams = section.features.pairs_teams
    games = []
    for board, seats in enumerate(zip(white, black, strict=True), 1):
        first, second = seats if board % 2 else seats[::-1]
        label = match_label(match, board * teams)
        game = Game(section.name, number, first or second, match=label)
        if first and second:
            games.append(game._replace(black=second))
        elif game.white:
            games.append(game._replace(result=Result.WHITE_BY_FORFEIT).because(Reason.EMPTY_BOARD))
    if not any(game.black for game in games):
        raise refused(
            f"No board of match {match_label(match)} in round {number} has a player on both "
            "sides. Correct the line-ups in the Team list."
        )
    return games


def unopposed(game: Game, seats: LineUp) -> list[Game]:
    """A copy of a row with no opponent for each of these players."""
    return [game._replace(white=seat) for seat in seats if seat]


Side = tuple[Entrant, LineUp]


def seat_match(
    section: Section, number: int, match: int, white: Entrant, black: Entrant
) -> list[Game]:
    """The rows for a match of two entrants."""
    if section.features.pairs_teams:
        sides = ((team, line_up(section, team, number)) for team in (white, black))
        return match_rows(section, number, match, *sides)
    return meeting_rows(section, Game(section.name, number, white.id, black.id))


def meeting_rows(section: Section, game: Game) -> list[Game]:
    """A row, followed by its return game where a round has two."""
    return both_games(game) if game.black and section.features.games_per_round > 1 else [game]


def match_rows(section: Section, number: int, match: int, white: Side, black: Side) -> list[Game]:
    """A team with nobody to field forfeits in the names of its top boards, so that the rows still
    say who was to meet whom."""
    boards = section.settings.team_boards
    missing = {p.id for team, seats in (white, black) if not any(seats) for p in team.members}
    first, second = (
        seats if any(seats) else ([player.id for player in team.members] + seats)[:boards]
        for team, seats in (white, black)
    )
    games = board_rows(section, number, match, first, second)
    if not missing:
        return games

    def forfeited(game: Game) -> Game:
        halves = (2 * (seat not in missing) for seat in game.seats)
        return game._replace(result=from_halves(*halves, played=False)).because(Reason.NO_TEAM)

    return [forfeited(g) if g.black else g for g in games if g.black or g.white not in missing]


def follow_line_ups(before: Section, section: Section, matches: Matches) -> PairingChange:
    """Only a team whose line-up has changed is seated again: the other keeps what was typed."""
    earlier = {fold_name(team.name): team for team in teams_of(before)}
    old: list[Game] = []
    new: list[Game] = []
    rounds: dict[str, list[int]] = {}
    for number, found in matches.by_round.items():
        spare = count(max(game.board for game in section.games_by_round[number]) + 1)
        for index, match in enumerate(found, 1):
            if not match.second or not is_open(section, match):
                continue
            changed = [
                team
                for team in (match.first, match.second)
                if _readable_line_up(section, team, number)
                not in (None, _readable_line_up(before, earlier.get(fold_name(team.name)), number))
            ]
            if not changed:
                continue
            try:
                games = reseated(section, match, changed, spare, index)
            except SheetPairError as error:
                return PairingChange(messages=error.messages)
            old += [game for game in match.games if game not in games]
            new += [game for game in games if game not in match.games]
            for team in changed if games != match.games else ():
                rounds.setdefault(team.name, []).append(number)
    return PairingChange(new, old, messages=[announcement(*item) for item in rounds.items()])


def reseated(
    section: Section, match: Match, changed: Sequence[Entrant], spare: Iterator[int], index: int = 0
) -> list[Game]:
    """The match's rows with these teams' line-ups as they are now. `index` numbers a match that
    has no label."""
    sides = [_side(section, match, team, team in changed) for team in match.sides]
    label = read_label(match.games[0].match)[0] or index
    return _in_place(match, match_rows(section, match.round, label, *sides), spare)


def is_open(section: Section, match: Match) -> bool:
    """Whether its seats may still change."""
    defaulted = all(game.reason == Reason.NO_TEAM for game in match.games if game.black)
    ahead = match.round >= section.current_round
    return not match.begun or (defaulted and ahead and not match.played)


def _readable_line_up(section: Section, team: Entrant | None, number: int) -> LineUp | None:
    """The Team list's own check names a cell that cannot be read."""
    try:
        return line_up(section, team, number) if team else None
    except SheetPairError:
        return None


def _side(section: Section, match: Match, team: Entrant, changed: bool) -> Side:
    seats = line_up(section, team, match.round)
    if changed or not any(seats):
        return team, seats
    typed = {board.number: board.seats[match.side_of(team)] for board in match.boards}
    return team, [typed.get(number, 0) for number in range(1, len(seats) + 1)]


def _in_place(match: Match, games: Sequence[Game], spare: Iterator[int]) -> list[Game]:
    """The new games on the rows and boards of the old ones, with the director's own cells."""
    old = {board.number: board.game for board in match.boards}
    placed = []
    for game in games:
        row = old.get(read_label(game.match)[1], game)
        board = row.board or (game.black and next(spare))
        row = row._replace(white=game.white, black=game.black, result=game.result, board=board)
        placed.append(row.because(game.reason) if game.reason or row.reason in _UNSEATED else row)
    return placed


def announcement(team: str, rounds: Sequence[int]) -> Message:
    which = rounds_in_words(rounds).lower()
    text = f"The line-up of {team} has changed in {which}. Post the Pairings sheet again."
    return note(text, None, Code.NEW_LINE_UP, team)
