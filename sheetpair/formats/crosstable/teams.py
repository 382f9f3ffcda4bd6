"""A crosstable of teams, which gives each match's score and names no player.

An event is kept as games, so each team gets a placeholder for each board, and each score is
spread over unrated games between them.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import permutations
from math import ceil
from typing import NamedTuple

from sheetpair.formats.crosstable.blocks import TableBlock, TableRow
from sheetpair.formats.crosstable.notation import is_diagonal
from sheetpair.formats.crosstable.results import grid_columns, numberings, places_in, score_in
from sheetpair.formats.imported import Remarks
from sheetpair.formats.sections import ReadSection
from sheetpair.model.limits import MAX_NAME_LENGTH, MAX_PLAYERS, MAX_ROUNDS
from sheetpair.model.lists import PUBLISHED_PLACE
from sheetpair.model.messages import invalid
from sheetpair.model.points import POINT
from sheetpair.model.records import PLACEHOLDER, TEAM_LIST, Game, GameKind, ListRow, Player, Reason
from sheetpair.model.results import Result, from_halves
from sheetpair.model.settings.knockout import MAX_TEAM_BOARDS
from sheetpair.model.settings.systems import System
from sheetpair.model.text import fold_name

_HALF = POINT // 2
_CELL = re.compile(r"(?P<opponent>[0-9]{0,5}) ?(?P<colour>[wbs:-]) ?(?P<score>[0-9.,½ ]*|[-+])")
_SCORE = re.compile(r"[0-9]{0,3}(?:[.,][0-9]+| ?½| 1/2)?|1/2")
_UNPLAYED = re.compile(r"[-0zw. ]*|spielfrei|not paired")


class _Side(NamedTuple):
    """One team's part in one round."""

    opponent: int = 0
    is_first: bool = False
    halves: int | None = None
    """Its game points, in halves. None before the match is played."""
    is_awarded: bool = False
    """Whether the table has only a + for a match won by forfeit."""


_Rounds = list[dict[int, _Side]]


def team_section(block: TableBlock, remarks: Remarks) -> ReadSection | None:
    """None where the table does not say who met whom."""
    names = [row.cell(block.headings.fields["name"])[: MAX_NAME_LENGTH - 10] for row in block.rows]
    if not all(names) or len(set(map(fold_name, names))) < len(names):
        return None
    if len(block.headings.results) > MAX_ROUNDS:
        raise invalid(f"The table is over the limit of {MAX_ROUNDS} rounds.")
    columns = grid_columns(block)
    rounds = _grid_rounds(block, columns, remarks) if columns else _listed_rounds(block)
    scores = Counter(
        (side.halves or 0) + (sides[side.opponent].halves or 0)
        for sides in rounds
        for side in sides.values()
        if side.opponent
    )
    if not any(scores):
        return None
    boards = ceil(max(scores) / 2)
    if boards > MAX_TEAM_BOARDS or boards * len(names) > MAX_PLAYERS:
        raise invalid(f"The table is over the limit of {MAX_TEAM_BOARDS} boards a team.")
    # Vega gives 2, 1 or 0 for a match, whatever the number of boards, and some give 3, 1 or 0.
    given = {side.halves or 0 for sides in rounds for side in sides.values()}
    in_match_points = (boards == 2 and given <= {0, 2, 4}) or (boards == 3 and given == {0, 2, 6})
    what = "match points" if in_match_points else f"scores, on {boards} boards"
    remarks.note(
        f"The table has only the teams' {what}. Those are as published; the players and single "
        "games are placeholders, and are not rated."
    )
    if any(side.is_awarded for sides in rounds for side in sides.values()):
        remarks.repair(f"A match won by forfeit has no score, and is read as {boards}-0.")
        rounds = [
            {n: s._replace(halves=2 * boards) if s.is_awarded else s for n, s in sides.items()}
            for sides in rounds
        ]
    players = [
        Player(
            _seat(team, board, boards),
            f"{name}, board {board}",
            team=name,
            board_order=board,
            tag=PLACEHOLDER,
        )
        for team, name in enumerate(names, 1)
        for board in range(1, boards + 1)
    ]
    bye = _usual_bye(rounds, remarks)
    games = [game for n, sides in enumerate(rounds, 1) for game in _games(n, sides, boards, bye)]
    paired = max(game.round for game in games if game.black)
    system = System.DOUBLE_ROUND_ROBIN if len(rounds) > len(names) else System.ROUND_ROBIN
    system = system if columns else System.SWISS
    settings = {"System": system.value, "Rounds": str(len(rounds)), "Team boards": str(boards)}
    if bye:
        settings["Team bye"] = f"{2 if bye > boards else 1}; {bye / 2:g}"
    rows = [
        ListRow(TEAM_LIST, {"Team": name, "Number": str(number)} | _published(place))
        for name, number, place in zip(names, numberings(block)[0], places_in(block), strict=True)
    ]
    games = [game for game in games if game.round <= paired]
    return ReadSection("", players, games, paired, settings | {"Check pairings": "No"}, {}, rows)


def _usual_bye(rounds: _Rounds, remarks: Remarks) -> int:
    """The game points of a team's bye, in halves. An event has one such value."""
    alone = (side for sides in rounds for side in sides.values() if not side.opponent)
    byes = Counter(side.halves for side in alone if side.halves)
    if len(byes) > 1:
        remarks.repair("The byes differ in points. The rarer are read as a drawn or a won match.")
    return max(byes, key=byes.__getitem__, default=0)


def _published(place: int) -> dict[str, str]:
    return {PUBLISHED_PLACE: str(place)} if place else {}


def _seat(team: int, board: int, boards: int) -> int:
    return (team - 1) * boards + board


def _scored(opponent: int, text: str, row: TableRow, *, is_first: bool) -> _Side:
    if text in ("", "+", "-"):
        return _Side(opponent, is_first, None, text == "+")
    score = score_in(text) if _SCORE.fullmatch(text) else None
    if score is None or score % _HALF:
        text = f"'{text[:40]}' is no score of a match. Type it like 2½."
        raise invalid(text, address=row.address)
    return _Side(opponent, is_first, score // _HALF)


def _side(row: TableRow, number: int, span: range) -> _Side:
    text = row.joined(span).lower()
    if found := _CELL.fullmatch(text):
        opponent = int(found["opponent"] or 0)
        return _scored(opponent, found["score"].strip(), row, is_first=found["colour"] == "w")
    if _UNPLAYED.fullmatch(text):
        return _Side()
    text = f"'{text[:40]}' in round {number} is no result of a match. Type it like 12w2½."
    raise invalid(text, address=row.address)


def _listed_rounds(block: TableBlock) -> _Rounds:
    """Teams are numbered by their rows, whichever number the cells name them by."""
    spans = list(enumerate(block.headings.results, 1))
    listed = [[_side(row, number, span) for row in block.rows] for number, span in spans]

    def numbered(numbers: list[int]) -> _Rounds:
        rows = {0: 0} | {number: row for row, number in enumerate(numbers, 1)}
        return [
            {n: s._replace(opponent=rows.get(s.opponent, -1)) for n, s in enumerate(sides, 1)}
            for sides in listed
        ]

    rounds = min(map(numbered, numberings(block)), key=lambda found: len(_one_sided(found)))
    for number, team in _one_sided(rounds)[:1]:
        raise invalid(
            f"In round {number} this team's opponent does not meet it. Correct the cell.",
            address=block.rows[team - 1].address,
        )
    return rounds


def _one_sided(rounds: _Rounds) -> list[tuple[int, int]]:
    return [
        (number, team)
        for number, sides in enumerate(rounds, 1)
        for team, (other, *_) in sides.items()
        if other and (other == team or sides.get(other, _Side()).opponent != team)
    ]


def _grid_rounds(block: TableBlock, columns: list[int], remarks: Remarks) -> _Rounds:
    """A grid has no rounds, so its matches are put into those of an all-play-all."""
    remarks.note("The grid does not say in which round a match was played, so that is made up.")
    spans = [block.headings.results[column] for column in columns]
    texts = (row.joined(span) for row in block.rows for span in spans)
    is_double = any(" " in t and not (_SCORE.fullmatch(t) or is_diagonal(t)) for t in texts)
    count = len(columns) - 1 + len(columns) % 2
    rounds: _Rounds = [{} for _ in range(count * (1 + is_double))]
    if len(rounds) > MAX_ROUNDS:
        raise invalid(f"The table is over the limit of {MAX_ROUNDS} rounds.")
    for one, other in permutations(range(len(columns)), 2):
        row, span = block.rows[one], spans[other]
        total = 2 * min(one, other) if count in (one, other) else one + other
        for leg, text in enumerate(_two_legs(row, span) if is_double else [row.joined(span)]):
            score = "" if is_diagonal(text) else text
            side = _scored(other + 1, score, row, is_first=(one < other) != leg)
            rounds[leg * count + total % count][one + 1] = side
    return rounds


def _two_legs(row: TableRow, span: range) -> list[str]:
    """They stand in two columns, or in one cell with a blank between them."""
    if len(span) == 2:
        return [row.cell(column) for column in span]
    first, _, second = row.joined(span).partition(" ")
    return [first, second]


def _games(number: int, sides: Mapping[int, _Side], boards: int, bye: int) -> Iterator[Game]:
    table = 0
    for team, side in sides.items():
        other = sides.get(side.opponent)
        if other is None:
            yield from _unopposed(number, team, side.halves or 0, boards, bye)
        elif (side.is_first, side.opponent) > (other.is_first, team):
            for board, halves in enumerate(_spread(side.halves, other.halves, boards), 1):
                # The first team has White on the odd boards.
                order = 1 if board % 2 else -1
                white, black = (_seat(t, board, boards) for t in (team, side.opponent)[::order])
                result = (
                    from_halves(*halves[::order], played=any(halves)) if halves else Result.NONE
                )
                table += 1
                yield Game("", number, white, black, result, table, kind=GameKind.UNRATED)


def _spread(own: int | None, other: int | None, boards: int) -> Iterator[tuple[int, ...]]:
    """The halves on each board: the winner's margin, then draws, whichever team is first."""
    if own is None and other is None:
        yield from [()] * boards
        return
    own, other = own or 0, other or 0
    for _ in range(boards):
        lead = own - other
        halves = (2, 0) if lead > 1 else (0, 2) if lead < -1 else (min(own, 1), min(other, 1))
        own, other = own - halves[0], other - halves[1]
        yield halves


def _unopposed(number: int, team: int, halves: int, boards: int, bye: int) -> Iterator[Game]:
    result = Result.FULL_BYE if halves > boards else Result.HALF_BYE if halves else Result.ZERO_BYE
    result = Result.BYE if halves and halves == bye else result
    for board in range(1, boards + 1):
        game = Game("", number, _seat(team, board, boards), 0, result)
        yield game.because(Reason.TEAM_BYE) if halves else game
