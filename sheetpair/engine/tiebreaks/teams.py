"""FIDE's tie-breaks for teams (C.07 articles 11 to 13), and the individual ones on either score.

Each takes the points made on each board, from board 1 down.
"""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import cast

from sheetpair.engine.tiebreaks import buchholz
from sheetpair.engine.tiebreaks.encounter import Parts, direct_encounter, parts_by
from sheetpair.engine.tiebreaks.field import Field
from sheetpair.engine.tiebreaks.names import TieBreakList, read_each, read_entry
from sheetpair.engine.tiebreaks.rule import (
    ListedTieBreak,
    Modifiers,
    Split,
    TieBreak,
    TieBreakValue,
)
from sheetpair.engine.tiebreaks.team_field import GAME_POINTS, MATCH_POINTS, TeamField
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Message, fault
from sheetpair.model.points import POINT
from sheetpair.model.settings import Settings
from sheetpair.model.text import fold_heading, join_words


def board_count(points: Sequence[int]) -> int:
    """12.1. The lower count is the better."""
    return sum(number * made for number, made in enumerate(points, 1))


def top_board_results(points: Sequence[int]) -> tuple[int, ...]:
    """12.2: board 1, then board 2, and so on."""
    return tuple(points)


def bottom_board_elimination(points: Sequence[int]) -> tuple[int, ...]:
    """12.3: without the last board, then without the last two, and so on."""
    return tuple(accumulate(points[:-1]))[::-1]


USUAL = "MPvGP, EDE, EMGSB"
_PRESETS = {"fide": USUAL, "none": ""}

_Merit = Callable[[Sequence[int]], object]
_BOARD_MERITS: dict[str, _Merit] = {
    "BC": lambda points: -board_count(points),
    "TBR": top_board_results,
    "BBE": bottom_board_elimination,
}


def _teams(field: Field) -> TeamField:
    return cast(TeamField, field)


def _score(code: str, name: str, article: str, pick: Callable[[TeamField], Field]) -> TieBreak:
    def measure(field: Field, _modifiers: Modifiers, who: int) -> TieBreakValue:
        return TieBreakValue(pick(_teams(field)).scores[who])

    return TieBreak(code, name, f"FIDE C.07 {article}", "", measure)


def _extended_sb(theirs: str, ours: str) -> TieBreak:
    def measure(field: Field, modifiers: Modifiers, who: int) -> TieBreakValue:
        on = _teams(field).on
        return buchholz.weighted_opposition(on[theirs], modifiers, who, on[ours].cards[who])

    name = f"Sonneborn-Berger, opponents' {theirs} × own {ours}"
    code = f"E{theirs[0]}{ours[0]}SB"
    return TieBreak(code, name, "FIDE C.07 13.2", "", measure, scale=POINT * POINT, modifiers="CP")


def _by_boards(code: str, name: str, article: str) -> TieBreak:
    def split(field: Field, _modifiers: Modifiers, group: Sequence[int]) -> Parts:
        teams = _teams(field)
        # 12.1: a board count would favour the team with fewer game points.
        if code == "BC" and len({teams.on[GAME_POINTS].scores[who] for who in group}) > 1:
            return [list(group)]
        return parts_by(group, lambda who: _BOARD_MERITS[code](teams.by_board(who)))

    return TieBreak(code, name, f"FIDE C.07 {article}", "", split=split, scale=1)


def _encounters(*board_steps: str) -> Split:
    """13.3. Each smaller group that is still level starts again from the primary score."""

    def split(field: Field, modifiers: Modifiers, group: Sequence[int]) -> Parts:
        teams = _teams(field)
        for score in (teams.primary, teams.secondary):
            if len(parts := direct_encounter(score, modifiers, group)) > 1:
                return [rest for part in parts for rest in split(field, modifiers, part)]
        totals = {tuple(on.scores[who] for on in teams.on.values()) for who in group}
        if len(group) == 2 and len(totals) == 1:
            boards = {who: teams.by_board(who, against=sum(group) - who) for who in group}
            merits = {who: [_BOARD_MERITS[s](boards[who]) for s in board_steps] for who in group}
            return parts_by(group, merits.__getitem__)
        return [list(group)]

    return split


def _extended_encounter(code: str, *board_steps: str) -> TieBreak:
    name = ", then ".join(("Extended direct encounter", *board_steps))
    split = _encounters(*board_steps)
    return TieBreak(code, name, "FIDE C.07 13.3", "", split=split, scale=1, modifiers="P")


def _strength_combination(divisor: int = 0) -> TieBreak:
    def measure(field: Field, modifiers: Modifiers, who: int) -> TieBreakValue:
        primary, secondary = _teams(field).primary, _teams(field).secondary
        strength = buchholz.fore_buchholz if modifiers.fore else buchholz.buchholz
        by = divisor or max(primary.win * primary.final_round // max(secondary.win, 1), 1)
        schedule = strength(primary, modifiers, who).value or 0
        return TieBreakValue(secondary.scores[who] + Fraction(schedule, by))

    code = f"SSSC/K{divisor}" if divisor else "SSSC"
    name = "Scores and schedule strength combination"
    return TieBreak(code, name, "FIDE C.07 13.4", "", measure, modifiers="FP")


SCORES = (
    _score("MPvGP", "The other score", "13.1", lambda field: field.secondary),
    _score(MATCH_POINTS, "Match points", "11.1", lambda field: field.on[MATCH_POINTS]),
    _score(GAME_POINTS, "Game points", "11.1", lambda field: field.on[GAME_POINTS]),
)
_FOR_TEAMS = (
    *SCORES,
    *(_extended_sb(a, b) for a in (MATCH_POINTS, GAME_POINTS) for b in (MATCH_POINTS, GAME_POINTS)),
    _extended_encounter("EDE"),
    _extended_encounter("EDEBT", "BC", "TBR"),
    _extended_encounter("EDEBB", "BC", "BBE"),
    _extended_encounter("EDET", "TBR"),
    _extended_encounter("EDEB", "BBE"),
    _strength_combination(),
    _by_boards("BC", "Board count", "12.1"),
    _by_boards("TBR", "Top board results", "12.2"),
    _by_boards("BBE", "Bottom board elimination", "12.3"),
)
_BY_KEY = {fold_heading(name): t for t in _FOR_TEAMS for name in (t.code, t.name)}
_BY_KEY[fold_heading("Board points")] = _BY_KEY[fold_heading(GAME_POINTS)]


def team_tie_breaks(section: Section) -> TieBreakList:
    if section.features.has_bracket:
        return TieBreakList(())
    text = section.settings.typed.get(Settings.tie_breaks.name) or USUAL
    entries, problems = read_each(
        _PRESETS.get(fold_heading(text), text), lambda name: [_entry(name)]
    )
    return TieBreakList(entries, problems)


def check_tie_breaks(section: Section) -> list[Message]:
    place = Settings.tie_breaks.place_in(section.settings)
    problems = team_tie_breaks(section).problems
    return [fault(f"Tie-breaks: {text}", place, Code.BAD_TIE_BREAK, text) for text in problems]


def _entry(text: str) -> ListedTieBreak:
    name, *endings = (word.strip() for word in re.sub(r"-(?=[cC]\d$)", "/", text).split("/"))
    if tie_break := _BY_KEY.get(fold_heading(name)):
        return _modified(text, tie_break, [ending.upper() for ending in endings])
    score = re.search(r"(?i):\s*(MP|GP)", text)
    try:
        entry = read_entry(text.replace(score[0], "") if score else text)
    except ValueError as error:
        codes = join_words([tie_break.code for tie_break in _FOR_TEAMS], most=len(_FOR_TEAMS))
        raise ValueError(f"{error} Teams also have {codes}.") from None
    return entry._replace(tie_break=_on_score(entry.tie_break, score[1].upper() if score else ""))


def _modified(text: str, tie_break: TieBreak, endings: Sequence[str]) -> ListedTieBreak:
    modifiers = Modifiers()
    for ending in endings:
        if tie_break.code == "SSSC" and re.fullmatch(r"K[1-9]\d{0,2}", ending):
            tie_break = _strength_combination(int(ending[1:]))
        elif re.fullmatch(r"C[1-9]|P|F", ending) and ending[0] in tie_break.modifiers:
            modifiers = Modifiers(
                low=int(ending[1:] or modifiers.low),
                forfeits=modifiers.forfeits or ending == "P",
                fore=modifiers.fore or ending == "F",
            )
        else:
            raise ValueError(f"'{text}' is not a form of {tie_break.code}. Take /{ending} out.")
    return ListedTieBreak(tie_break, modifiers)


def _on_score(tie_break: TieBreak, score: str) -> TieBreak:
    """An individual tie-break on match or game points; with no suffix, on the primary score."""
    measure, split, lacks = tie_break.measure, tie_break.split, tie_break.lacks

    def of(field: Field) -> Field:
        return _teams(field).on[score] if score else _teams(field).primary

    return tie_break._replace(
        code=f"{tie_break.code}:{score}" if score else tie_break.code,
        name=f"{tie_break.name} on {score}" if score else tie_break.name,
        measure=measure and (lambda field, modifiers, who: measure(of(field), modifiers, who)),
        split=split and (lambda field, modifiers, group: split(of(field), modifiers, group)),
        lacks=lacks and (lambda field: lacks(of(field))),
    )
