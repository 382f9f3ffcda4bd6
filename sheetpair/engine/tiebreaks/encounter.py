"""Tie-breaks on the games among the tied: they order one tied group at a time."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, groupby
from typing import Any

from sheetpair.engine.tiebreaks.field import OPEN, Field
from sheetpair.engine.tiebreaks.rule import Amount, Modifiers, TieBreak
from sheetpair.model.caching import cached_on
from sheetpair.model.records import Game
from sheetpair.model.results import verdict_of
from sheetpair.model.scorecard import ResultKind, RoundResult, games_played

PLAY_OFF = "Play-off"
Parts = list[list[int]]


def parts_by(group: Iterable[int], merit: Callable[[int], Any]) -> Parts:
    """Highest merit first. Equals stay together and keep their order."""
    return [list(part) for _, part in groupby(sorted(group, key=merit, reverse=True), merit)]


def _repeated(step: Callable[[Sequence[int]], Parts], group: Sequence[int]) -> Parts:
    """Apply the step again to each part that is still level, until it separates nobody."""
    parts = step(group) if len(group) > 1 else [list(group)]
    if len(parts) == 1:
        return parts
    return [smaller for part in parts for smaller in _repeated(step, part)]


def is_encounter(field: Field, modifiers: Modifiers, result: RoundResult) -> bool:
    forfeits = modifiers.forfeits or field.fixed
    return result.kind is ResultKind.PLAYED or bool(
        forfeits and result.opponent and result.kind not in OPEN
    )


def direct_encounter(field: Field, modifiers: Modifiers, group: Sequence[int]) -> Parts:
    """C.07 article 6."""
    return _repeated(lambda level: encounter_step(field, modifiers, level), group)


def encounter_step(field: Field, modifiers: Modifiers, group: Sequence[int]) -> Parts:
    """One reading of the table of the group's own games."""
    members = set(group)
    made: dict[int, Amount] = {}
    unmet = {}
    for who in group:
        against = defaultdict(list)
        for result in field.cards[who]:
            if result.opponent in members and is_encounter(field, modifiers, result):
                against[result.opponent].append(result.points)
        made[who] = sum(p[0] if len(p) == 1 else Fraction(sum(p), len(p)) for p in against.values())
        unmet[who] = len(group) - 1 - len(against)
    if field.all_play_all or not any(unmet.values()):
        return parts_by(group, made.__getitem__)
    # 6.3: a place is given only if no outcome of the missing games could take it away.
    order = sorted(group, key=made.__getitem__, reverse=True)
    reach = list(accumulate([made[who] + unmet[who] * field.win for who in order[::-1]], max))[::-1]
    clear = 0
    while clear + 1 < len(order) and made[order[clear]] > reach[clear + 1]:
        clear += 1
    placed = order[:clear]
    return [*([who] for who in placed), [who for who in group if who not in placed]]


def result_between(field: Field, _modifiers: Modifiers, group: Sequence[int]) -> Parts:
    """US Chess 34E5: wins minus losses."""
    members = set(group)

    def plus(who: int) -> int:
        games = games_played(field.cards[who])
        return sum(game.halves - 1 for game in games if game.opponent in members)

    return parts_by(group, plus)


@cached_on
def _play_offs_as_white(field: Field) -> dict[int, list[Game]]:
    games = defaultdict(list)
    for game in field.play_offs:
        games[game.white].append(game)
    return dict(games)


def play_offs_among(field: Field, group: Collection[int]) -> list[Game]:
    as_white, members = _play_offs_as_white(field), set(group)
    return [game for who in group for game in as_white.get(who, ()) if game.black in members]


def play_off(field: Field, _modifiers: Modifiers, group: Sequence[int]) -> Parts:
    return _repeated(lambda level: _play_off_step(play_offs_among(field, level), level), group)


def _play_off_step(games: Sequence[Game], group: Sequence[int]) -> Parts:
    """By points if all who played off have met, else as a knock-out. The others come after."""
    made: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    last_met = {}
    for game in sorted(games, key=lambda game: game.round):
        verdict = verdict_of(game.result)
        if verdict is None:
            return [list(group)]
        shares = verdict[:2]
        if game.winner and verdict.white == verdict.black:
            shares = (2, 0) if game.winner == game.white else (0, 2)
        for (who, other), halves in zip((game.seats, game.seats[::-1]), shares, strict=True):
            made[who][other] += halves
            last_met[who, other] = game.round
    all_met = all(len(against) == len(made) - 1 for against in made.values())

    def merit(who: int) -> tuple[int, ...]:
        if who not in made:
            return (0,)
        if all_met:
            return 1, sum(made[who].values())
        leads = {other: halves - made[other][who] for other, halves in made[who].items()}
        lost_in = [last_met[who, other] for other, lead in leads.items() if lead < 0]
        return 1, -len(lost_in), sum(lead > 0 for lead in leads.values()), max(lost_in, default=0)

    return parts_by(group, merit)


# fmt: off
TIE_BREAKS = (
    TieBreak(
        "DE", "Direct encounter", "FIDE C.07 6",
        "The place among the tied players by their games with each other, 0 if those decide "
        "nothing.",
        split=direct_encounter, scale=1, modifiers="P",
        aliases=("Head-to-head", "H2H", "Direct confrontation", "Direct", "DC"),
    ),
    TieBreak(
        "RBT", "Result between tied players", "US Chess 34E5",
        "The place among the tied players by wins minus losses against each other, 0 if those "
        "decide nothing.",
        split=result_between, scale=1,
    ),
    TieBreak(
        PLAY_OFF, PLAY_OFF, "US Chess 34E12",
        "The place among the tied players in extra games that count for nothing else, 0 if "
        "those decide nothing.",
        split=play_off, scale=1, in_match=lambda _side: (),
        aliases=("Manual", "Blitz", "Blitz play-off", "Speed play-off", "Armageddon"),
    ),
)
# fmt: on
