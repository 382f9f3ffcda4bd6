"""A match of the bracket in words."""

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.matches import match_label
from sheetpair.engine.systems.knockout.bracket import Bracket, Tie, TieState
from sheetpair.engine.systems.knockout.draw import BracketPart, Origin, Via
from sheetpair.engine.systems.knockout.level import MANUAL
from sheetpair.model.points import as_text
from sheetpair.model.text import join_words


def side_name(bracket: Bracket, tie: Tie, side: int) -> str:
    """The entrant's name, or where the entrant will come from."""
    if entrant := tie.sides[side]:
        return entrant.name
    source = tie.slot.bottom if side else tie.slot.top
    earlier = bracket.tie_at(source)
    if earlier and not earlier.settled:
        return origin(source)
    return "" if tie.state == TieState.NOT_NEEDED else "Nobody"


def origin(source: Origin) -> str:
    return f"{'Winner' if source.via == Via.WIN else 'Loser'} of {match_label(source.number)}"


def way_here(bracket: Bracket, entrant: Entrant, source: Origin) -> str:
    earlier = bracket.tie_at(source)
    if earlier is None:
        return f"{entrant.name} is seed {entrant.sno} and starts in this match."
    did = "won" if source.via == Via.WIN else "lost"
    return f"{entrant.name} {did} {earlier.label} ({earlier.slot.name})."


def score(tie: Tie, first: int = 0) -> str:
    """From the side given first; blank until a game has a result."""
    if not any(leg.begun for leg in tie.legs):
        return ""
    return f"{as_text(tie.score[first])}-{as_text(tie.score[1 - first])}"


def verdict(tie: Tie) -> str:
    """How the match stands, where the score does not say it."""
    if tie.state == TieState.WON:
        if tie.comparisons:
            name = tie.comparisons[-1].name
            return "after a play-off" if name == MANUAL.name else f"on {name}"
        return "" if any(leg.played for leg in tie.legs) else "by forfeit"
    if tie.slot.part == BracketPart.RESET and tie.state == TieState.WAITING:
        return "if needed"
    if tie.state == TieState.PLAYING:
        return "so far" if score(tie) else ""
    if tie.state == TieState.LEVEL:
        return "level, not yet decided"
    return tie.state.value if tie.settled else ""


def tie_break_values(tie: Tie, first: int = 0) -> str:
    """`wins 2-2, rating 1850-1790 (decides)`, from the side given first."""
    parts = []
    for name, shown, winner in tie.comparisons:
        if shown[0]:
            decides = "" if winner is None else " (decides)"
            parts.append(f"{name} {shown[first]}-{shown[1 - first]}{decides}")
        else:
            parts.append(f"{name} won by {tie.winner.name}" if tie.winner else f"{name} needed")
    return ", ".join(parts)


def level_note(tie: Tie, first: int) -> str:
    """For the match's row on Rounds."""
    if not tie.comparisons:
        return ""
    outcome = f"{tie.winner.name} goes on." if tie.winner else "Name its winner in Winner."
    return f"Level at {score(tie, first)}: {tie_break_values(tie, first)}. {outcome}"


def round_name(bracket: Bracket, number: int) -> str:
    """`Quarterfinals`, or `Upper round 2 and Lower round 1, game 2`."""
    ties = [tie for tie in bracket.ties if number in tie.rounds]
    if not ties:
        return ""
    name = join_words(list(dict.fromkeys(tie.slot.name for tie in ties)))
    rounds = ties[0].rounds
    return f"{name}, game {rounds.index(number) + 1}" if len(rounds) > 1 else name
