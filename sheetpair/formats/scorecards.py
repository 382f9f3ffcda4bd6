"""A file that lists each player's results, as a TRF and a crosstable do, turned into games.

Every game stands on two lines there. Where those contradict each other, that is a finding.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sheetpair.formats.imported import Remarks
from sheetpair.model.limits import MAX_PLAYERS
from sheetpair.model.messages import invalid
from sheetpair.model.records import COLOUR_NAMES, OPPOSITE, Colour, Game, GameKind, Player
from sheetpair.model.results import AWARDED_BYES, Result, from_halves

Mark = tuple[int, str, str]
"""One player's one round: the opponent or 0, the colour or "", and a TRF result code or ""."""

NO_MARK: Mark = (0, "", "")
LONE_FORFEIT = "f"
"""A loss by forfeit that names no opponent. In a TRF, `-` alone is only an absence."""
HALVES = dict.fromkeys("1W+UF", 2) | dict.fromkeys("=DH", 1) | dict.fromkeys(("", *"0L-Zf"), 0)
"""What each result code is worth whatever the scoring: 2 for a win."""
SEX_LETTERS = {"m": "M", "w": "F", "f": "F"}

_NOT_YET = ("", "Z")
_MIRROR = {"1": "0", "=": "=", "0": "1", "W": "L", "D": "D", "L": "W", "+": "-", "-": "+"}
_LONE_MIRRORS = {"+": [(0, "", "-"), (0, "", LONE_FORFEIT)], "-": [(0, "", "+")]}
_WORDS = (
    dict.fromkeys("1W", "a win")
    | dict.fromkeys("=D", "a draw")
    | dict.fromkeys("0L", "a loss")
    | dict.fromkeys("UFH", "a bye")
    | dict.fromkeys(_NOT_YET, "no result")
    | {"+": "a forfeit win", "-": "a forfeit loss"}
)
_RESULTS = (
    {
        (white, black): from_halves(HALVES[white], HALVES[black])
        for white in "1=0WDL"
        for black in "1=0WDL"
        if HALVES[white] + HALVES[black] <= 2
    }
    | {(white, black): Result.NONE for white in _NOT_YET for black in _NOT_YET}
    | {
        ("+", "-"): Result.WHITE_BY_FORFEIT,
        ("-", "+"): Result.BLACK_BY_FORFEIT,
        ("-", "-"): Result.DOUBLE_FORFEIT,
    }
)
_UNPLAYED = {code: AWARDED_BYES[halves] for code, halves in HALVES.items()} | {
    "U": Result.BYE,
    "+": Result.WHITE_BY_FORFEIT,
    LONE_FORFEIT: Result.BLACK_BY_FORFEIT,
}


class ListedCard(NamedTuple):
    player: Player
    marks: list[Mark]
    total: int | None
    """The score that the file states."""
    address: str

    @property
    def opponents(self) -> list[int]:
        return [mark[0] for mark in self.marks if mark[0]]


def by_number(cards: Sequence[ListedCard]) -> dict[int, ListedCard]:
    if len(cards) > MAX_PLAYERS:
        raise invalid(f"The file is over the limit of {MAX_PLAYERS:,} players. Split it up.")
    found: dict[int, ListedCard] = {}
    for card in cards:
        if (other := found.setdefault(card.player.id, card)) is not card:
            raise invalid(
                f"Number {card.player.id} is also on {other.address}. Give each player a number "
                "of their own, and each event a file of its own.",
                address=card.address,
            )
    return found


def paired_rounds(cards: Sequence[ListedCard]) -> int:
    """Up to the last round with a game. The pairing's bye alone may have been typed ahead."""
    last = 0
    for card in cards:
        for index in range(len(card.marks) - 1, last - 1, -1):
            opponent, _, code = card.marks[index]
            if opponent or (code == "U" and _all_marked(cards, index)):
                last = index + 1
                break
    return last


def _all_marked(cards: Sequence[ListedCard], index: int) -> bool:
    return all(index < len(card.marks) and card.marks[index] != NO_MARK for card in cards)


def follows_berger(cards: Sequence[ListedCard]) -> bool:
    """Whether all met all, starting with the first against the last as no Swiss does."""
    if len(cards) < 4 or any(len(set(card.opponents)) < len(cards) - 1 for card in cards):
        return False
    return len({card.player.id + card.marks[0][0] for card in cards if card.marks[0][0]}) == 1


def games_of(cards: Mapping[int, ListedCard], rounds: int, remarks: Remarks) -> list[Game]:
    """The rows of the paired rounds, boards in FIDE's order (C.04.2 article 3.6)."""
    games: list[Game] = []
    scores = dict.fromkeys(cards, 0)
    for index in range(rounds):
        marks = {
            player: card.marks[index] if index < len(card.marks) else NO_MARK
            for player, card in cards.items()
        }
        games += ListedRound(cards, marks, index + 1, remarks).games(scores)
        for player, mark in marks.items():
            scores[player] += HALVES[mark[2]]
    return games


class ListedRound:
    """Everyone's mark for one round; for a grid, round 0, the two marks of one game."""

    def __init__(
        self, cards: Mapping[int, ListedCard], marks: dict[int, Mark], number: int, remarks: Remarks
    ) -> None:
        self.cards, self.marks, self.number, self.remarks = cards, marks, number, remarks
        self._notes: dict[int, str] = {}

    def games(self, scores: Mapping[int, int]) -> list[Game]:
        marks, number = self.marks, self.number
        for player, mark in list(marks.items()):
            if mark[0] and (mark[0] == player or marks.get(mark[0], NO_MARK)[0] != player):
                self._mend_one_sided(player)
        pairs = []
        for player, (opponent, _, _) in marks.items():
            if opponent > player:
                own, other = scores[player], scores[opponent]
                higher = player if own >= other else opponent
                pairs.append((-scores[higher], -own - other, higher, player, opponent))
        pairs.sort()
        games = [self._game(pair[3], pair[4], board) for board, pair in enumerate(pairs, 1)]
        byes = [
            Game("", number, player, 0, _UNPLAYED[code], 0, self._notes.get(player, ""))
            for player, (opponent, _, code) in marks.items()
            if not opponent
        ]
        return games + sorted(byes, key=lambda game: (game.result != Result.BYE, game.white))

    def _game(self, white: int, black: int, board: int) -> Game:
        _, colour, first = self.marks[white]
        _, other_colour, second = self.marks[black]
        kind = GameKind.UNRATED if first in ("W", "D", "L") else GameKind.ORDINARY
        if colour == other_colour:
            kind = GameKind.COLOURS_UNKNOWN
            if colour:
                self._find(white, f"and {self._name(black)} both have {COLOUR_NAMES[colour]}.")
        elif colour == Colour.BLACK or other_colour == Colour.WHITE:
            white, black, first, second = black, white, second, first
        result = _RESULTS.get((first, second))
        if result is None:
            result = self._disputed(white, black)
        return Game("", self.number, white, black, result, board, "", kind)

    def _disputed(self, white: int, black: int) -> Result:
        """The result on the line that adds up; where that does not decide, on White's."""
        codes = {player: self.marks[player][2] for player in (white, black)}
        believed = max(codes, key=lambda player: (codes[player] in _MIRROR, self._adds_up(player)))
        code = codes[believed]
        pair = (code, _MIRROR[code]) if code in _MIRROR else ("", "")
        result = _RESULTS[pair if believed == white else pair[::-1]]
        self._find(
            black if believed == white else white,
            f"and {self._name(believed)} disagree on their game: {self._name(white)} has "
            f"{_WORDS[codes[white]]}, {self._name(black)} {_WORDS[codes[black]]}. "
            + (f"It is read as on {self.cards[believed].address}." if result else "It stays open."),
        )
        return result

    def _adds_up(self, player: int) -> bool:
        card = self.cards[player]
        return card.total == 50 * sum(HALVES[mark[2]] for mark in card.marks)

    def _mend_one_sided(self, player: int) -> None:
        opponent, colour, code = self.marks[player]
        theirs = self.marks.get(opponent)
        if theirs == NO_MARK or (theirs in _LONE_MIRRORS.get(code, ())):
            self.marks[opponent] = (player, OPPOSITE[colour], _MIRROR.get(code, ""))
            if theirs == NO_MARK:
                text = f"meets {self._name(opponent)}, whose line is blank there."
                self._find(player, f"{text} The game is read from this line.")
            else:
                text = "A forfeit names its opponent on one line only, and is read from that one"
                self.remarks.repair_often(text, self.cards[player].address)
            return
        if theirs is None or opponent == player:
            who = "is paired against themselves"
            who = who if theirs else f"meets number {opponent}, who is not in the file"
        else:
            other = self._name(theirs[0]) if theirs[0] else "nobody"
            who = (
                f"meets {self._name(opponent)}, who by {self.cards[opponent].address} meets {other}"
            )
        self._find(player, f"{who}. The score is kept, with no opponent.")
        self.marks[player] = (0, "", code)
        self._notes[player] = f"The file names number {opponent} as the opponent."

    def _name(self, player: int) -> str:
        card = self.cards.get(player)
        return f"{card.player.name} ({player})" if card else f"number {player}"

    def _find(self, player: int, rest: str) -> None:
        when = f"Round {self.number}: " if self.number else ""
        self.remarks.find(f"{when}{self._name(player)} {rest}", self.cards[player].address)


def allocate_byes(
    cards: Sequence[ListedCard], codes: Collection[str]
) -> list[tuple[ListedCard, str]]:
    """In each round that lacks the pairing's bye, take one of these free wins for it.

    Of several, the last in the ranking is likeliest to have been left over. Gives those changed.
    """
    wanted = {"U", *codes}
    free_wins = [
        (card, index, code)
        for card in cards
        for index, (opponent, _, code) in enumerate(card.marks)
        if not opponent and code in wanted
    ]
    if all(code == "U" for _, _, code in free_wins):
        return []
    with_games = {index for card in cards for index, mark in enumerate(card.marks) if mark[0]}
    lacking = with_games - {index for _, index, code in free_wins if code == "U"}
    changed = []
    for card, index, code in reversed(free_wins):
        if index in lacking:
            lacking.remove(index)
            card.marks[index] = (0, "", "U")
            changed.append((card, code))
    return changed[::-1]


def byes_ahead(cards: Sequence[ListedCard], paired: int, rounds: int) -> list[Game]:
    """Rows for the byes announced in rounds that are not yet paired."""
    return sorted(
        Game(
            "", number, card.player.id, 0, Result.BYE if code == "U" else AWARDED_BYES[HALVES[code]]
        )
        for card in cards
        for number, (_, _, code) in enumerate(card.marks[paired:rounds], paired + 1)
        if code
    )
