"""The rows of one stage: games with their colours, walkovers, and the byes of round 1."""

from collections.abc import Sequence

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.systems.knockout.bracket import Bracket, Tie
from sheetpair.engine.systems.knockout.finishes import NOT_DRAWN
from sheetpair.engine.systems.knockout.tree import Via
from sheetpair.engine.systems.seating import board_rows, unopposed
from sheetpair.engine.teams.line_ups import LineUp, line_up
from sheetpair.model.lots import lot
from sheetpair.model.messages import refused
from sheetpair.model.records import COLOUR_NAMES, OPPOSITE, Colour, Game, Reason, Status
from sheetpair.model.results import Result
from sheetpair.model.settings.knockout import BY_LOT, HIGHER_SEED_WHITE


def stage_rows(bracket: Bracket, ties: Sequence[Tie], first_colour: Colour) -> list[Game]:
    games = []
    for index, tie in enumerate(ties):
        present = [entrant for entrant in tie.entrants if not entrant.has_withdrawn]
        if len(present) < 2:
            games += _walkover(bracket, tie, present)
            continue
        higher, lower = sorted(present, key=lambda entrant: entrant.sno)
        by_turns = OPPOSITE[first_colour] if index % 2 else first_colour
        is_white = (colour_of(bracket, tie, higher, lower)[0] or by_turns) == Colour.WHITE
        white, black = (higher, lower) if is_white else (lower, higher)
        for number in tie.rounds:
            seats = _fielded(bracket, white, number), _fielded(bracket, black, number)
            games += board_rows(bracket.section, number, tie.slot.number, *seats)
            white, black = black, white
    if ties[0].slot.stage == 1:
        games += _outside_round_one(bracket)
    return sorted(games, key=lambda game: (game.round, not game.black))


def colour_of(bracket: Bracket, tie: Tie, higher: Entrant, lower: Entrant) -> tuple[Colour, str]:
    """The higher seed's in the first game, and why. Blank where the board decides."""
    settings, number = bracket.settings, tie.rounds[0]
    if len(tie.rounds) > 1:
        return Colour.WHITE, "The higher seed has White in the first game and Black in the second."
    if settings.match_colours == HIGHER_SEED_WHITE:
        return Colour.WHITE, "The higher seed has White."
    if settings.match_colours == BY_LOT:
        drawn = lot(settings.seed, "match colour", number, higher.id, lower.id)
        return (Colour.WHITE, Colour.BLACK)[drawn % 2], "Drawn by lot."
    for entrant, who in ((higher, "the higher seed"), (lower, "the only one to have played")):
        if last := _last_colour(bracket, entrant, number):
            why = f"{entrant.name}, {who}, had {COLOUR_NAMES[last]} last and changes colour."
            return OPPOSITE[last] if entrant is higher else last, why
    return Colour.NONE, "Neither has played, so the higher seeds alternate down the boards."


def _last_colour(bracket: Bracket, entrant: Entrant, before: int) -> Colour:
    """A forfeit gives no colour, as in a Swiss."""
    played = [m for m in bracket.history[entrant.id].values() if m.played and m.round < before]
    return (Colour.WHITE, Colour.BLACK)[played[-1].side_of(entrant)] if played else Colour.NONE


def _fielded(bracket: Bracket, entrant: Entrant, number: int) -> LineUp:
    seats = line_up(bracket.section, entrant, number)
    first = entrant.members[0]
    if not bracket.features.pairs_teams and first.status == Status.ABSENT:
        raise refused(
            f"{entrant.name} is Absent, but a knock-out has no byes. Clear Status, or set it to "
            "Withdrawn to give the opponent a walkover.",
            first.place("Status"),
        )
    if not any(seats):
        raise refused(
            f"{entrant.name} has nobody for round {number}, and a knock-out has no byes. Clear "
            "its players' Byes or Status, or set them all to Withdrawn to give a walkover.",
            first.place("Byes" if first.byes else "Status"),
        )
    return seats


def _walkover(bracket: Bracket, tie: Tie, present: Sequence[Entrant]) -> list[Game]:
    gone = [entrant for entrant in tie.entrants if entrant.has_withdrawn]
    reason = f"{gone[0].name} has withdrawn" if gone else "no opponent came through"
    games = []
    for number in tie.rounds:
        row = Game(bracket.section.name, number, 0, match=tie.label)
        for entrant in present:
            won = row._replace(result=Result.WHITE_BY_FORFEIT, note=f"Walkover: {reason}")
            games += unopposed(won, _credited(bracket, entrant, number))
        left = row._replace(result=Result.ZERO_BYE).because(Reason.WITHDRAWN)
        games += unopposed(left, [entrant.members[0].id for entrant in gone])
    return games


def _outside_round_one(bracket: Bracket) -> list[Game]:
    """These rows are what fixes the field."""
    name, games = bracket.section.name, []
    later = (tie for tie in bracket.ties if tie.slot.stage > 1)
    entries = [(s, tie) for tie in later for s in (tie.slot.top, tie.slot.bottom)]
    seeds = [
        (bracket.by_id[source.number], tie) for source, tie in entries if source.via == Via.DRAW
    ]
    for entrant, tie in sorted(seeds, key=lambda found: found[0].sno):
        for number in bracket.rounds_of(1):
            bye = Game(name, number, 0, result=Result.BYE, note=f"Starts in round {tie.rounds[0]}")
            games += unopposed(bye, _credited(bracket, entrant, number))
    typed = {game.white for game in bracket.section.games_by_round.get(1, ())}
    missing = [e.members[0].id for e in bracket.entrants if e.id not in bracket.by_id]
    absent = Game(name, 1, 0, result=Result.ZERO_BYE, note=NOT_DRAWN)
    return games + unopposed(absent, [seat for seat in missing if seat not in typed])


def _credited(bracket: Bracket, entrant: Entrant, number: int) -> LineUp:
    """Who gets the row of a round without play, for which nobody has to be there."""
    seats = line_up(bracket.section, entrant, number)
    return seats if any(seats) else [entrant.members[0].id]
