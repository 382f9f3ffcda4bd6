"""The rows of Rounds read as matches. Who meets whom decides, so the Match column may be blank."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sheetpair.engine.entrants import Entrant
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Message, finding
from sheetpair.model.records import Game
from sheetpair.model.results import BYES, verdict_of


class MatchBoard(NamedTuple):
    """Pairs are in the order of the match's sides."""

    number: int
    game: Game
    seats: tuple[int, int]
    halves: tuple[int, int] = (0, 0)
    points: tuple[int, int] = (0, 0)
    played: bool = False
    decided: bool = True


class Match(NamedTuple):
    """One entrant's or two entrants' games in one round."""

    round: int
    first: Entrant
    """Has White on board 1."""
    second: Entrant | None
    """None for a bye, a walkover or an absence."""
    boards: Sequence[MatchBoard]

    @property
    def decided(self) -> bool:
        return all(board.decided for board in self.boards)

    @property
    def played(self) -> bool:
        """A match is forfeited only if no board was played, and one side won none by forfeit."""
        came = (any(board.halves[side] for board in self.boards) for side in (0, 1))
        return any(board.played for board in self.boards) or all(came)

    @property
    def begun(self) -> bool:
        return any(board.game.black and board.game.result for board in self.boards)

    @property
    def games(self) -> list[Game]:
        return [board.game for board in self.boards]

    @property
    def sides(self) -> tuple[Entrant, ...]:
        return (self.first, self.second) if self.second else (self.first,)

    def side_of(self, entrant: Entrant) -> int:
        return int(entrant.id != self.first.id)

    def points(self, side: int) -> int:
        return sum([board.points[side] for board in self.boards])


class Matches(NamedTuple):
    by_round: dict[int, list[Match]]
    problems: list[Message]
    """About the rows that fit no match, which are left out."""


def matches_of(section: Section, entrants: Sequence[Entrant]) -> Matches:
    reader = _Reader(section, entrants)
    rounds = sorted(section.games_by_round.items())
    return Matches({n: reader.matches(n, games) for n, games in rounds}, reader.problems)


class _Reader:
    def __init__(self, section: Section, entrants: Sequence[Entrant]) -> None:
        self.section = section
        self.entrants = {entrant.id: entrant for entrant in entrants}
        self.owner = {p.id: entrant.id for entrant in entrants for p in entrant.members}
        self.order = {p.id: n for entrant in entrants for n, p in enumerate(entrant.members)}
        self.problems: list[Message] = []

    def matches(self, number: int, games: Sequence[Game]) -> list[Match]:
        meetings, alone = self._sorted_out(games)
        found, busy = [], set[int]()
        # The meeting with most games is the match, so a stray row is the one pointed out.
        for sides, rows in sorted(meetings.items(), key=lambda item: -len(item[1])):
            if not busy.isdisjoint(sides):
                name = self.entrants[min(busy.intersection(sides))].name
                self._object(rows[0], f"{name} has two opponents in round {number}.")
                continue
            busy.update(sides)
            for side in sides:
                rows += [game for game in alone.pop(side, ()) if game.result not in BYES]
            found.append(self._match(number, rows, sides))
        found.sort(key=lambda match: min(game.board for game in match.games if game.black))
        return found + [self._match(number, rows, (side, 0)) for side, rows in alone.items()]

    def _sorted_out(
        self, games: Sequence[Game]
    ) -> tuple[dict[tuple[int, int], list[Game]], dict[int, list[Game]]]:
        meetings, alone = defaultdict(list), defaultdict(list)
        names = self.section.event.names
        for game in games:
            white, black = self.owner.get(game.white, 0), self.owner.get(game.black, 0)
            if not game.black:
                if white:
                    alone[white].append(game)
            elif not white or not black:
                lacks = "Team" if self.section.features.pairs_teams else "place"
                who = names[game.black if white else game.white]
                self._object(game, f"{who} has a game but no {lacks} in this section.")
            elif white == black:
                self._object(game, f"{names[game.white]} and {names[game.black]} are team-mates.")
            else:
                meetings[(white, black) if white < black else (black, white)].append(game)
        return meetings, alone

    def _match(self, number: int, games: list[Game], sides: tuple[int, int]) -> Match:
        boards = self._numbered(games) if len(games) > 1 or "." in games[0].match else {1: games[0]}
        first, second = sides
        if second:
            top, game = next(item for item in boards.items() if item[1].black)
            if (self.owner[game.white] == first) != bool(top % 2):
                first, second = second, first
        rows = [self._board(board, game, first) for board, game in boards.items()]
        return Match(number, self.entrants[first], self.entrants.get(second), rows)

    def _numbered(self, games: list[Game]) -> Mapping[int, Game]:
        """By the Match column, else by the Board column, else by the fuller team's board order."""
        labelled = {read_label(game.match)[1]: game for game in games if game.match}
        if len(labelled) == len(games) and 0 not in labelled:
            return dict(sorted(labelled.items()))
        if all(game.board for game in games):
            return dict(enumerate(sorted(games, key=lambda game: game.board), 1))
        owners = [self.owner[seat] for game in games for seat in game.seats]
        fuller = max(sorted(set(owners)), key=owners.count)

        def place(game: Game) -> int:
            return self.order[game.black if self.owner.get(game.black) == fuller else game.white]

        return dict(enumerate(sorted(games, key=place), 1))

    def _board(self, number: int, game: Game, first: int) -> MatchBoard:
        in_order = self.owner[game.white] == first
        seats = (game.white, game.black) if in_order else (game.black, game.white)
        verdict = verdict_of(game.result)
        if verdict is None:
            return MatchBoard(number, game, seats, decided=not game.black)
        white, black = verdict.white, verdict.black if game.black else 0
        halves = (white, black) if in_order else (black, white)
        settings = self.section.settings
        worth = (settings.loss if verdict.played else settings.forfeit, settings.draw, settings.win)
        points = worth[halves[0]], worth[halves[1]]
        return MatchBoard(number, game, seats, halves, points, verdict.played)

    def _object(self, game: Game, what: str) -> None:
        text = f"{what} Correct this row or Players, or set the row's Kind to extra game."
        self.problems.append(finding(text, game.place("White"), Code.NOT_IN_A_MATCH, *game.seats))


def match_label(match: int, board: int = 0) -> str:
    """For the Match column: `M5`, or `M5.2` on board 2 of a team match."""
    return f"M{match}.{board}" if board else f"M{match}"


def read_label(label: str) -> tuple[int, int]:
    """The numbers of the match and of its board; 0 for one that the label does not give."""
    match, _, board = label.upper().removeprefix("M").partition(".")
    return _digits(match), _digits(board)


def _digits(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 9 else 0


def by_board(team: Entrant, matches: Iterable[Match], boards: int) -> list[int]:
    totals = [0] * boards
    for match in matches:
        side = match.side_of(team)
        for board in match.boards:
            totals[min(board.number, boards) - 1] += board.points[side]
    return totals
