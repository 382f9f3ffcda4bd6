"""FIDE's tie-breaks that only teams have (C.07 articles 11 to 13)."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import cast

from sheetpair.engine.tiebreaks import buchholz
from sheetpair.engine.tiebreaks.encounter import Parts, direct_encounter, parts_by
from sheetpair.engine.tiebreaks.field import Field
from sheetpair.engine.tiebreaks.match_side import Figures
from sheetpair.engine.tiebreaks.rule import Modifiers, TieBreak, TieBreakValue
from sheetpair.engine.tiebreaks.team_field import GAME_POINTS, MATCH_POINTS, OTHER_SCORE, TeamField
from sheetpair.model.points import POINT

_BOTH = (MATCH_POINTS, GAME_POINTS)
_BOARD_FIGURES: dict[str, Callable[[Sequence[int]], Figures]] = {
    "BC": lambda points: (sum(number * made for number, made in enumerate(points, 1)),),
    "TBR": tuple,
    "BBE": lambda points: tuple(accumulate(points[:-1]))[::-1],
}
"""From the points made on each board, board 1 first (12.1 to 12.3)."""

_for_teams = partial(TieBreak, meaning="", for_players=False)


def _board_merit(code: str, field: Field, who: int, against: int = 0) -> Figures:
    """Higher is better, so the board count is negated."""
    figures = _BOARD_FIGURES[code](cast(TeamField, field).by_board(who, against))
    return (-figures[0],) if code == "BC" else figures


def _score(code: str, name: str, article: str, *aliases: str) -> TieBreak:
    def measure(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
        return TieBreakValue(field.on(code).scores[who])

    return _for_teams(code, name, f"FIDE C.07 {article}", measure=measure, aliases=aliases)


def _extended_sb(theirs: str, ours: str) -> TieBreak:
    def measure(field: Field, modifiers: Modifiers, who: int) -> TieBreakValue:
        made = field.on(ours).cards[who]
        return buchholz.weighted_opposition(field.on(theirs), modifiers, who, made)

    code, name = f"E{theirs[0]}{ours[0]}SB", f"Sonneborn-Berger, opponents' {theirs} × own {ours}"
    return _for_teams(code, name, "FIDE C.07 13.2", measure=measure, scale=POINT**2, modifiers="CP")


def _by_boards(code: str, name: str, article: str) -> TieBreak:
    def split(field: Field, _modifiers: Modifiers, group: Sequence[int]) -> Parts:
        # 12.1: a board count would favour the team with fewer game points.
        if code == "BC" and len({field.on(GAME_POINTS).scores[who] for who in group}) > 1:
            return [list(group)]
        return parts_by(group, partial(_board_merit, code, field))

    return _for_teams(
        code, name, f"FIDE C.07 {article}", split=split, scale=1, lower_wins=code == "BC",
        in_match=lambda side: _BOARD_FIGURES[code](side.by_board()),
    )  # fmt: skip


def _extended_encounter(code: str, *board_steps: str) -> TieBreak:
    """13.3. Each smaller group that is still level starts again from the primary score."""

    def split(field: Field, modifiers: Modifiers, group: Sequence[int]) -> Parts:
        for score in (field, field.on(OTHER_SCORE)):
            if len(parts := direct_encounter(score, modifiers, group)) > 1:
                return [rest for part in parts for rest in split(field, modifiers, part)]
        totals = {tuple(field.on(score).scores[who] for score in _BOTH) for who in group}
        if len(group) != 2 or len(totals) > 1:
            return [list(group)]
        return parts_by(
            group, lambda who: [_board_merit(s, field, who, sum(group) - who) for s in board_steps]
        )

    name = ", then ".join(("Extended direct encounter", *board_steps))
    return _for_teams(code, name, "FIDE C.07 13.3", split=split, scale=1, modifiers="P")


def _strength_combination(field: Field, modifiers: Modifiers, who: int) -> TieBreakValue:
    other = field.on(OTHER_SCORE)
    strength = buchholz.fore_buchholz if modifiers.fore else buchholz.buchholz
    divisor = modifiers.divisor or max(field.win * field.final_round // max(other.win, 1), 1)
    schedule = strength(field, modifiers, who).value or 0
    return TieBreakValue(other.scores[who] + Fraction(schedule, divisor))


SCORES = (
    _score(OTHER_SCORE, "The other score", "13.1"),
    _score(MATCH_POINTS, "Match points", "11.1"),
    _score(GAME_POINTS, "Game points", "11.1", "Board points"),
)
TIE_BREAKS = (
    *SCORES,
    *(_extended_sb(theirs, ours) for theirs in _BOTH for ours in _BOTH),
    _extended_encounter("EDE"),
    _extended_encounter("EDEBT", "BC", "TBR"),
    _extended_encounter("EDEBB", "BC", "BBE"),
    _extended_encounter("EDET", "TBR"),
    _extended_encounter("EDEB", "BBE"),
    _for_teams(
        "SSSC", "Scores and schedule strength combination", "FIDE C.07 13.4",
        measure=_strength_combination, modifiers="FPK",
    ),
    _by_boards("BC", "Board count", "12.1"),
    _by_boards("TBR", "Top board results", "12.2"),
    _by_boards("BBE", "Bottom board elimination", "12.3"),
)  # fmt: skip
