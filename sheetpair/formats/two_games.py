"""Files that give a round's two games in one cell, such as SwissSys's `$12` and `#12`."""

import re
from collections.abc import Iterable, Sequence

from sheetpair.formats.scorecards import HALVES, ListedCard, Mark
from sheetpair.model.records import OPPOSITE, Game, GameKind
from sheetpair.model.results import Result, reversed_result, verdict_of
from sheetpair.model.two_games import FIRST_GAME, SECOND_GAME, by_meeting

SWISS_SYS_CODES = {"$": "11", "#": "1=", "W": "10", "%": "==", "D": "=0", "L": "00"}
"""For each of SwissSys's signs, two results in no particular order."""

_SIGNED = re.compile(r"([$#%WDL])-?([0-9]{1,5})([WB]?)")
_TWO_LETTERS = re.compile(r"([WDLXF])([0-9]{0,5})([WDLXF])([0-9]{1,5})")
_EACH_GAME = re.compile(r"([0-9]{1,5})([WB·])([10½=+*-]?) +\1?([WB·])([10½=+*-]?)")
_TOTAL = re.compile(r"([0-9]{1,5})\((2-0|1½-½|1-1|½-1½|0-2)\)")
_OF_TOTALS = {"2-0": "11", "1½-½": "1=", "1-1": "10", "½-1½": "=0", "0-2": "00"}
_TOTAL_OF = {
    (3, 1): Result.TOTAL_WHITE_AHEAD,
    (2, 2): Result.TOTAL_LEVEL,
    (1, 3): Result.TOTAL_BLACK_AHEAD,
}
"""By each side's half points."""
_CODES = str.maketrans("WDLXF½", "1=0+-=", "*")


def gives_two_games(cell: str) -> bool:
    """Whether a cell can only be from such a file. `W12` alone is also one game's win."""
    return bool(two_marks(cell)) and not re.fullmatch(r"[WDL]-?[0-9]+[WB]?", _bare(cell))


def two_marks(cell: str) -> list[Mark]:
    """Empty for any other cell, such as a bye. Games that cannot be told apart get no colours."""
    bare = _bare(cell)
    if found := _EACH_GAME.fullmatch(cell.strip().upper()):
        games = (found.group(2, 3), found.group(4, 5))
        return [(int(found[1]), c.strip("·"), code.translate(_CODES)) for c, code in games]
    if found := _SIGNED.fullmatch(bare):
        codes, opponent = SWISS_SYS_CODES[found[1]], int(found[2])
        first = found[3] if codes[0] == codes[1] else ""
        marks = [(opponent, first, codes[0]), (opponent, str(OPPOSITE[first]), codes[1])]
    elif (found := _TWO_LETTERS.fullmatch(bare)) and found[2] in ("", found[4]):
        marks = [(int(found[4]), "", code.translate(_CODES)) for code in found.group(1, 3)]
    elif found := _TOTAL.fullmatch(bare):
        marks = [(int(found[1]), "", code) for code in _OF_TOTALS[found[2]]]
    else:
        return []
    return marks if marks[0][0] else []


def _bare(cell: str) -> str:
    return re.sub(r"\s+|\((?=[WB]\))|(?<=[WB])\)", "", cell.upper())


def in_matching_order(cards: list[ListedCard]) -> list[ListedCard]:
    """Where both opponents' cells give the better result first, one of the two is turned round."""
    marks = {card.player.id: card.marks for card in cards}
    for player, own in marks.items():
        for index in range(0, len(own), 2):
            first, second = own[index : index + 2]
            theirs = marks.get(first[0], [])[index : index + 1]
            is_unordered = theirs and first[0] < player and not first[1]
            if is_unordered and HALVES[theirs[0][2]] + HALVES[second[2]] == 2:
                own[index : index + 2] = second, first
    return cards


def two_a_round(games: Iterable[Game]) -> list[Game]:
    """Games that were read with a round each, as the rows of half as many rounds.

    Where the colours are not known and the two results differ, only their total is kept.
    """
    games = sorted(games, key=lambda game: game.round)
    rows = [
        game._replace(round=(game.round + 1) // 2, match=(SECOND_GAME, FIRST_GAME)[game.round % 2])
        for game in games
        if game.black
    ]
    byes = [g._replace(round=(g.round + 1) // 2) for g in games if not g.black and g.round % 2]
    meetings = [row for meeting in by_meeting(rows) for row in _as_a_pair(meeting)]
    return sorted([*meetings, *byes], key=lambda game: game.round)


def _as_a_pair(games: Sequence[Game]) -> Sequence[Game]:
    if len(games) != 2:
        return games
    first, second = games[0], games[1]._replace(board=games[0].board)
    if second.kind != GameKind.COLOURS_UNKNOWN:
        return first, second
    if second.white == first.white:
        result = reversed_result(second.result)
        second = second._replace(white=second.black, black=second.white, result=result)
    one, other = verdict_of(first.result), verdict_of(second.result)
    if not (one and other and one.played and other.played) or one.white == other.black:
        return first, second
    total = _TOTAL_OF.get((one.white + other.black, one.black + other.white))
    if total is None:
        return first, second
    return first._replace(result=total), second._replace(result=reversed_result(total))
