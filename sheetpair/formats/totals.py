"""What a file's totals say that its results do not: the scoring, and byes that were left blank."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sheetpair.formats.imported import Remarks
from sheetpair.formats.scorecards import LONE_FORFEIT, NO_MARK, ListedCard
from sheetpair.model.points import POINT, as_text
from sheetpair.model.settings import Settings
from sheetpair.model.text import join_words


class Scoring(NamedTuple):
    win: int = POINT
    draw: int = POINT // 2
    loss: int = 0
    bye: int = POINT
    forfeit: int = 0
    zero_bye: int = 0

    @classmethod
    def of(cls, settings: Settings) -> "Scoring":
        return cls(*(getattr(settings, name) for name in cls._fields))

    def worth(self) -> dict[str, int]:
        """By result code."""
        return (
            dict.fromkeys("1W+F", self.win)
            | dict.fromkeys("=DH", self.draw)
            | dict.fromkeys("0L", self.loss)
            | dict.fromkeys(("-", LONE_FORFEIT), self.forfeit)
            | {"U": self.bye, "Z": self.zero_bye, "": self.zero_bye}
        )

    def as_settings(self) -> dict[str, str]:
        """Those that differ from the default."""
        names = [getattr(Settings, name).name for name in self._fields]
        usual = Scoring(bye=self.win)
        return {n: as_text(v) for n, v, u in zip(names, self, usual, strict=True) if v != u}


_USUAL_SCORINGS = [
    Scoring(win, draw, loss, bye)
    for win, draw, loss in ((100, 50, 0), (300, 100, 0), (200, 100, 0), (300, 200, 100))
    for bye in (win, draw, 0)
]


def shortfalls(cards: Sequence[ListedCard], scoring: Scoring) -> list[tuple[ListedCard, int]]:
    """The cards whose total is not the sum of their marks, with what the marks lack."""
    worth = scoring.worth()
    gaps = (
        (card, card.total - sum([worth[mark[2]] for mark in card.marks]))
        for card in cards
        if card.total is not None
    )
    return [(card, gap) for card, gap in gaps if gap]


def scoring_by_totals(cards: Sequence[ListedCard], remarks: Remarks) -> Scoring:
    """For a file that names no scoring: 1, ½, 0 unless another fits clearly better."""
    usual = Scoring()
    misfits = len(shortfalls(cards, usual))
    if misfits < 2:
        return usual
    best = min(_USUAL_SCORINGS, key=lambda scoring: len(shortfalls(cards, scoring)))
    if 2 * len(shortfalls(cards, best)) >= misfits:
        return usual
    win, draw, loss, bye = map(as_text, best[:4])
    remarks.repair(
        f"The file names no scoring. By its totals a win is {win}, a draw {draw}, a loss {loss} "
        f"and the pairing's bye {bye}."
    )
    return best


def restore_byes(
    cards: Sequence[ListedCard], rounds: int, scoring: Scoring, remarks: Remarks
) -> None:
    """Mark the byes that show only in a total, in rounds that have neither game nor result."""
    short = [(card, gap) for card, gap in shortfalls(cards, scoring) if gap > 0]
    if not short or not scoring.draw or scoring.win != 2 * scoring.draw:
        return
    given = Counter(i for card in cards for i, mark in enumerate(card.marks) if mark[2] == "U")
    for card, gap in short:
        card.marks.extend([NO_MARK] * (rounds - len(card.marks)))
        blank = [index for index in range(rounds) if card.marks[index] == NO_MARK]
        halves, rest = divmod(gap, scoring.draw)
        if rest or halves > 2 * len(blank):
            continue
        # Blanks after the last game are more likely a withdrawal than byes.
        last = max((index for index, mark in enumerate(card.marks) if mark[0]), default=-1)
        inner = [index for index in blank if index < last]
        chosen = (inner if 2 * len(inner) >= halves else blank)[:halves]
        byes = []
        for order, index in enumerate(chosen):
            full = order >= 2 * len(chosen) - halves
            allocated = full and not given[index] and scoring.bye == scoring.win
            given[index] += allocated
            card.marks[index] = (0, "", "U" if allocated else "F" if full else "H")
            byes.append(f"a {'full' if full else 'half'}-point bye in round {index + 1}")
        guess = " The file does not say which round." if len(blank) > len(chosen) else ""
        remarks.repair(
            f"The total of {card.player.name} ({card.player.id}) is {as_text(gap)} more than the "
            f"results: read as {join_words(byes)}.{guess}",
            card.address,
        )
