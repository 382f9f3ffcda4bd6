"""Who goes on after a level match: the Tie-breaks list, in order."""

from typing import NamedTuple

from sheetpair.engine.tiebreaks.catalogue import ListUse, read_each, read_entry, read_list
from sheetpair.engine.tiebreaks.encounter import PLAY_OFF
from sheetpair.engine.tiebreaks.match_side import MatchSide
from sheetpair.engine.tiebreaks.rule import ListedTieBreak
from sheetpair.model.points import as_text
from sheetpair.model.text import fold_heading, join_words, suggestion

MANUAL = ListedTieBreak(read_entry(PLAY_OFF).tie_break._replace(code="Manual", name="play-off"))
"""A knock-out's name for the play-off, whose winner the director types."""
_OFFERED = "RTNG, TPN, WIN, WON, BWG, TPR, BC, TBR, BBE"
"""In the order that a message suggests them."""
_REVERSED = {"RTNG/R": "lower rating", "TPN/R": "higher pairing number"}
_CODES = {fold_heading(name): code for code in _REVERSED for name in (code, _REVERSED[code])}


class Comparison(NamedTuple):
    name: str
    shown: tuple[str, str]
    winner: int | None
    """The side that it favours."""


def read_tie_breaks(text: str, *, teams: bool) -> list[ListedTieBreak]:
    """Raises ValueError with whole sentences."""

    def is_usable(entry: ListedTieBreak) -> bool:
        return bool(entry.tie_break.in_match) and (teams or entry.tie_break.for_players)

    offered = [*filter(is_usable, read_list(_OFFERED, ListUse.LEVEL_MATCH).entries), MANUAL]

    def read(name: str) -> list[ListedTieBreak]:
        entries = read_list(_CODES.get(fold_heading(name), name), ListUse.LEVEL_MATCH).entries
        if not entries and fold_heading(name) != "none":
            hint = suggestion(name, [word for t in offered for word in (t.code, _name(t))])
            raise ValueError(f"'{name}' is not a tie-break.{hint}")
        found = [MANUAL if entry.code == PLAY_OFF else entry for entry in entries]
        if not all(map(is_usable, found)):
            raise ValueError(
                f"'{name}' cannot separate two {'teams' if teams else 'players'} at the same "
                "stage of a knock-out."
            )
        return found

    entries, problems = read_each(text, read)
    if problems:
        choices = join_words([f"{entry.code} ({_name(entry)})" for entry in offered])
        raise ValueError(f"{' '.join(problems)} For Tie-breaks choose from {choices}.")
    return list(entries)


def compare(entry: ListedTieBreak, first: MatchSide, second: MatchSide) -> Comparison:
    measure = entry.tie_break.in_match
    assert measure
    ours, theirs = measure(first), measure(second)
    separated = ours and theirs and ours != theirs
    winner = int((ours < theirs) != entry.lower_wins) if separated else None
    at = next((n for n, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b), 0)
    word = str if entry.tie_break.for_players else as_text
    shown = [word(figures[at]) if figures else "none" for figures in (ours, theirs)]
    return Comparison(_name(entry), (shown[0], shown[1]), winner)


def _name(entry: ListedTieBreak) -> str:
    """As it reads inside a sentence."""
    return _REVERSED.get(entry.code) or entry.name[0].lower() + entry.name[1:]
