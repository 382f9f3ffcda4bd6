"""Who goes on after a level match: the Tie-breaks list, in order."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sheetpair.engine.entrants import Entrant, average_rating
from sheetpair.engine.matches import Match, by_board
from sheetpair.engine.ratings.fide import performance
from sheetpair.engine.tiebreaks.names import read_each, read_list
from sheetpair.engine.tiebreaks.teams import (
    board_count,
    bottom_board_elimination,
    top_board_results,
)
from sheetpair.model.event import Section
from sheetpair.model.points import as_text
from sheetpair.model.results import Result
from sheetpair.model.text import fold_heading, join_words, suggestion


class MatchSide(NamedTuple):
    """One side of a level match."""

    section: Section
    entrant: Entrant
    legs: Sequence[Match]
    history: Sequence[Match]
    """All its rounds so far, those of this match included."""

    @property
    def by_board(self) -> list[int]:
        return by_board(self.entrant, self.legs, self.section.settings.team_boards)


class MatchTieBreak(NamedTuple):
    code: str
    name: str
    measure: Callable[[MatchSide], tuple[int, ...]]
    """Compared figure by figure; empty for a side that has no value."""
    lower_wins: bool = False
    of_boards: bool = False


class Comparison(NamedTuple):
    name: str
    shown: tuple[str, str]
    winner: int | None
    """The side that it favours."""


def _rating(record: MatchSide) -> tuple[int, ...]:
    entrant = record.entrant
    seats = {board.seats[leg.side_of(entrant)] for leg in record.legs for board in leg.boards}
    players = [player for player in entrant.members if player.id in seats]
    return (average_rating(record.section, players) or 0,)


def _won(record: MatchSide, match: Match) -> bool:
    if match.second is None:
        return match.games[0].result in (Result.BYE, Result.WHITE_BY_FORFEIT)
    side = match.side_of(record.entrant)
    return match.points(side) > match.points(1 - side)


def _wins(record: MatchSide) -> tuple[int, ...]:
    """C.07 7.1: rounds won, with or without playing."""
    return (sum(_won(record, match) for match in record.history),)


def _played_wins(record: MatchSide) -> list[Match]:
    return [match for match in record.history if match.played and _won(record, match)]


def _wins_with_black(record: MatchSide) -> tuple[int, ...]:
    return (sum(match.side_of(record.entrant) for match in _played_wins(record)),)


def _performance(record: MatchSide) -> tuple[int, ...]:
    section, ratings, halves = record.section, [], 0
    for match in record.history:
        side = match.side_of(record.entrant)
        for board in match.boards:
            opponent = section.event.by_id[board.seats[1 - side]] if board.played else None
            if opponent and (rating := section.rating(opponent)) is not None:
                ratings.append(rating)
                halves += board.halves[side]
    return (performance(ratings, halves),) if ratings else ()


MANUAL = MatchTieBreak("Manual", "play-off", lambda record: ())
_TIE_BREAKS = (
    MatchTieBreak("RTNG", "rating", _rating),
    MatchTieBreak("TPN", "pairing number", lambda record: (record.entrant.sno,), lower_wins=True),
    MatchTieBreak("WIN", "wins", _wins),
    MatchTieBreak("WON", "games won", lambda record: (len(_played_wins(record)),)),
    MatchTieBreak("BWG", "wins with Black", _wins_with_black),
    MatchTieBreak("TPR", "performance rating", _performance),
    MatchTieBreak(
        "BC",
        "board count",
        lambda record: (board_count(record.by_board),),
        lower_wins=True,
        of_boards=True,
    ),
    MatchTieBreak(
        "TBR",
        "top board results",
        lambda record: top_board_results(record.by_board),
        of_boards=True,
    ),
    MatchTieBreak(
        "BBE",
        "bottom board elimination",
        lambda record: bottom_board_elimination(record.by_board),
        of_boards=True,
    ),
    MANUAL,
)
_REVERSED = [
    tie_break._replace(code=f"{tie_break.code}/R", name=name, lower_wins=not tie_break.lower_wins)
    for tie_break, name in zip(_TIE_BREAKS, ("lower rating", "higher pairing number"), strict=False)
]
_BY_KEY = {fold_heading(name): t for t in (*_TIE_BREAKS, *_REVERSED) for name in (t.code, t.name)}


def read_tie_breaks(text: str, *, teams: bool) -> list[MatchTieBreak]:
    """Raises ValueError with whole sentences."""
    usable = [tie_break for tie_break in _TIE_BREAKS if teams or not tie_break.of_boards]
    choices = join_words([f"{tie_break.code} ({tie_break.name})" for tie_break in usable])

    def read(name: str) -> list[MatchTieBreak]:
        if fold_heading(name) == "none":
            return []
        known = (
            [name] if fold_heading(name) in _BY_KEY else [e.code for e in read_list(name).entries]
        )
        found = [_BY_KEY[fold_heading(code)] for code in known if fold_heading(code) in _BY_KEY]
        if not known:
            hint = suggestion(name, [n for t in usable for n in (t.code, t.name)])
            raise ValueError(f"'{name}' is not a tie-break.{hint}")
        if len(found) < len(known) or (not teams and any(t.of_boards for t in found)):
            raise ValueError(
                f"'{name}' cannot separate two {'teams' if teams else 'players'} at the same "
                "stage of a knock-out."
            )
        return found

    tie_breaks, problems = read_each(text, read)
    if problems:
        raise ValueError(f"{' '.join(problems)} For Tie-breaks choose from {choices}.")
    return list(tie_breaks)


def compare(tie_break: MatchTieBreak, first: MatchSide, second: MatchSide) -> Comparison:
    ours, theirs = tie_break.measure(first), tie_break.measure(second)
    separated = ours and theirs and ours != theirs
    winner = int((ours < theirs) != tie_break.lower_wins) if separated else None
    at = next((n for n, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b), 0)
    word = as_text if tie_break.of_boards else lambda figure: str(figure)
    shown = [word(figures[at]) if figures else "none" for figures in (ours, theirs)]
    return Comparison(tie_break.name, (shown[0], shown[1]), winner)
