"""The marks that name no opponent."""

from collections.abc import Collection, Sequence

from sheetpair.engine.model import Game
from sheetpair.engine.results import AWARDED_BYES
from sheetpair.formats.scorecards import HALVES, Scorecard


def allocate_byes(
    cards: Sequence[Scorecard], codes: Collection[str]
) -> list[tuple[Scorecard, str]]:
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


def byes_ahead(cards: Sequence[Scorecard], paired: int, rounds: int) -> list[Game]:
    """Rows for the byes announced in rounds that are not yet paired."""
    return sorted(
        Game("", number, card.player.id, 0, AWARDED_BYES[HALVES[code]])
        for card in cards
        for number, (_, _, code) in enumerate(card.marks[paired:rounds], paired + 1)
        if code
    )
