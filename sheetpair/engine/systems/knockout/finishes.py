"""How far each entrant has come."""

from typing import NamedTuple

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.systems.knockout.bracket import Bracket, Tie, TieState
from sheetpair.engine.systems.knockout.draw import LOWER_FINAL, BracketPart

STILL_IN, NOT_DRAWN = "Still in", "Not in the draw"
_WINNER, _CONTENDER, _RUNNER_UP, _THIRD, _FOURTH, _OUT = range(6)
_PODIUM = {
    _WINNER: "Winner",
    _RUNNER_UP: "Runner-up",
    _THIRD: "Third place",
    _FOURTH: "Fourth place",
}


class Finish(NamedTuple):
    entrant: Entrant
    order: int
    """Lower is better; equal orders share their places."""
    words: str
    tie: Tie | None = None
    """The next match of someone who is still in, else the last one."""
    is_still_in: bool = False

    @property
    def reached(self) -> str:
        """`Winner`, or the stage: `Quarterfinals`, `Final (still in)`."""
        if self.tie and self.is_still_in:
            return f"{self.tie.slot.name} ({STILL_IN.lower()})"
        is_out = self.tie and self.order >= _OUT and self.tie.slot.part != BracketPart.THIRD_PLACE
        return self.tie.slot.name if self.tie and is_out else self.words


def finishes(bracket: Bracket) -> list[Finish]:
    """Best first."""
    latest = {entrant.id: tie for tie in bracket.ties for entrant in tie.entrants}
    podium = _podium(bracket) if bracket.ties else {}
    found = []
    for entrant in bracket.entrants:
        tie = latest.get(entrant.id)
        if tie is None:
            found.append(Finish(entrant, _OUT + bracket.rounds, NOT_DRAWN))
        elif not tie.settled and (tie.legs or not entrant.has_withdrawn):
            order = _THIRD if tie.slot.part == BracketPart.THIRD_PLACE else _CONTENDER
            found.append(Finish(entrant, order, STILL_IN, tie, is_still_in=True))
        elif (place := podium.get((tie.slot.number, entrant is tie.winner))) is not None:
            found.append(Finish(entrant, place, _PODIUM[place], tie))
        else:
            # Whoever is left of a third-place match went out of the running a stage earlier.
            last = tie.rounds[0] - 1 if tie.slot.part == BracketPart.THIRD_PLACE else tie.rounds[-1]
            found.append(Finish(entrant, _OUT + bracket.rounds - last, f"Out in round {last}", tie))
    return sorted(found, key=lambda finish: finish.order)


def _podium(bracket: Bracket) -> dict[tuple[int, bool], int]:
    """The place that goes with a match's number and whether one won it."""
    final = bracket.final
    places = {(final.slot.number, True): _WINNER, (final.slot.number, False): _RUNNER_UP}
    last = bracket.ties[-1].slot
    if last.part == BracketPart.THIRD_PLACE:
        places |= {(last.number, True): _THIRD, (last.number, False): _FOURTH}
    elif bracket.is_double:
        lower = [tie.slot for tie in bracket.ties if tie.slot.part == BracketPart.LOWER][::-1]
        if lower and lower[0].name == LOWER_FINAL:
            places[lower[0].number, False] = _THIRD
            if len(lower) == 2 or (len(lower) > 2 and lower[1].stage > lower[2].stage):
                places[lower[1].number, False] = _FOURTH
    elif bracket.settings.third_place:
        # With one semifinal there is nobody to play for third place against.
        semifinals = [tie.slot for tie in bracket.ties if tie.slot.stage == last.stage - 1]
        places |= {(slot.number, False): _THIRD for slot in semifinals}
    decided = (TieState.WON, TieState.WALKOVER)
    return {at: place for at, place in places.items() if bracket.ties[at[0] - 1].state in decided}
