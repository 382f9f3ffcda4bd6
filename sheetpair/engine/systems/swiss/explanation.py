"""The parts of an explanation that every Swiss system shares."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.systems.swiss.field import Pairing, RoundPairing
from sheetpair.model.points import as_text


def natural_opponents(
    field: Sequence[Entrant],
    boards: Sequence[Pairing],
    *,
    unrated_stay: bool = False,
    neighbours: bool = False,
) -> dict[int, Entrant]:
    """By ID, in each group's first candidate (C.04.3 article 3.3; US Chess 29C1, 29D1a).

    A group is taken as the engine met it: with those who came down to it, and as many games.
    A player whom that candidate leaves over has no entry.
    """
    groups: dict[int, list[Entrant]] = defaultdict(list)
    for entrant in field:
        groups[entrant.score].append(entrant)
    rank = {entrant.id: index for index, entrant in enumerate(field)}
    games: dict[int, list[Entrant]] = defaultdict(list)
    for board in boards:
        higher, lower = sorted(board[:2], key=lambda entrant: rank[entrant.id])
        games[lower.score].append(higher)
    pairs: list[tuple[Entrant, Entrant]] = []
    for score, leaders in games.items():
        moved_down = sorted((e for e in leaders if e.score != score), key=lambda e: rank[e.id])
        pairs += zip(moved_down, groups[score], strict=False)
        rest, half = groups[score][len(moved_down) :], len(leaders) - len(moved_down)
        if unrated_stay:
            rest = sorted(rest, key=lambda entrant: entrant.rating is not None)
        rest = sorted(rest[: 2 * half], key=lambda entrant: rank[entrant.id])
        top, bottom = (rest[::2], rest[1::2]) if neighbours else (rest[:half], rest[half:])
        pairs += zip(top, bottom, strict=True)
    # Someone who went down from a group has the opponent of the group below.
    arrived = {leader.id for score in games for leader in games[score] if leader.score != score}
    return {
        one.id: other
        for pair in pairs
        for one, other in (pair, pair[::-1])
        if one.id not in arrived or other.score < one.score
    }


def score_group_in_words(decision: RoundPairing, player: Entrant, real: int) -> str:
    group = [entrant for entrant in decision.field if entrant.score == player.score]
    accelerated = f" (accelerated; the real score is {as_text(real)})" * (real != player.score)
    return (
        f"Number {group.index(player) + 1} of {len(group)} on {as_text(player.score)}{accelerated}."
    )


def opponent_in_words(
    player: Entrant, board: Pairing, names: Mapping[int, str], floats: tuple[str, str]
) -> str:
    """`floats` are the sentences for a lower and a higher opponent."""
    other = board.opponent_of(player)
    who = f"{names[other.id]} on {as_text(other.score)}"
    if other.score == player.score:
        text = f"{who}, from the same score group."
    else:
        text = floats[other.score > player.score].format(who)
    return " ".join(filter(None, (text, board.switch and f"Switch: {board.switch}.")))
