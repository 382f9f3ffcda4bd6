"""Why a McMahon game is as it is."""

from collections.abc import Iterator, Mapping

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.systems.base import Reasoning
from sheetpair.engine.systems.handicaps import rank_of, stones_between
from sheetpair.engine.systems.swiss.field import RoundPairing
from sheetpair.engine.systems.swiss.mcmahon.bar import limits
from sheetpair.engine.systems.swiss.mcmahon.round import McMahonRound
from sheetpair.model.points import as_text
from sheetpair.model.settings import Settings
from sheetpair.model.settings.mcmahon import Seeding
from sheetpair.model.strength import rank_name
from sheetpair.model.text import join_words, pluralise

BYE_RULE = (
    "it goes to the lowest by rank and MMS among those with the fewest byes, unless that would "
    "force a rematch"
)
_AIMS = {
    Seeding.FOLD: "the first against the last, the second against the last but one",
    Seeding.SLIP: "the top half against the bottom half, in order",
    Seeding.RANDOM: "the top half against the bottom half, by lot",
}


def absence(settings: Settings) -> str:
    rounding = " Only whole points count: two such rounds make 1." * settings.round_down
    return f"A round missed adds ½ to the MMS, and is no win.{rounding}"


def steps(
    this: McMahonRound, decision: RoundPairing, entrant: Entrant, names: Mapping[int, str]
) -> Iterator[Reasoning]:
    seat = this.seats[entrant.id]
    yield "MMS", _score(this, entrant)
    yield "Score group", f"Number {seat.place + 1} of {seat.group_size} on {seat.level}."
    board = decision.board_of(entrant)
    if board is None:
        yield "Bye", f"The field is odd, and {decision.bye_rule}."
        return
    other = board.opponent_of(entrant)
    if avoided := list(_avoided(this, decision, entrant, other, names)):
        yield "Kept from", f"{join_words(avoided)}."
    yield "Opponent", _opponent(this, entrant, other, names)
    yield "Colour", f"{names[board.white.id]} has White: {board.colour_rule}."
    if this.settings.handicaps:
        yield "Handicap", _handicap(this, board.white, board.black)


def _score(this: McMahonRound, entrant: Entrant) -> str:
    player, (floor, bar) = entrant.members[0], limits(this.section)
    own, start = rank_of(player), this.section.rules.starting_scores()[entrant.id]
    if own is None or own < floor:
        why = f"the floor, {rank_name(floor)}"
    else:
        why = f"the bar, {rank_name(bar)}" if own > bar else f"the rank {rank_name(own)}"
    if player.mms_correction:
        why += f", corrected by {player.mms_correction:+}"
    return f"{as_text(entrant.score)} before this round, from a start on {as_text(start)} ({why})."


def _avoided(
    this: McMahonRound,
    decision: RoundPairing,
    entrant: Entrant,
    opponent: Entrant,
    names: Mapping[int, str],
) -> Iterator[str]:
    """Those on the player's score and on the opponent's whom the weights count against."""
    seat = this.seats[entrant.id]
    met = {result.opponent: number for number, result in enumerate(entrant.card, 1)}
    for other in decision.field:
        theirs = this.seats[other.id]
        is_near = theirs.level in (seat.level, this.seats[opponent.id].level)
        if not is_near or other.id in (entrant.id, opponent.id):
            continue
        if other.id in met:
            yield f"{names[other.id]} (met in round {met[other.id]})"
        elif group := this.barred(entrant.id, other.id):
            yield f"{names[other.id]} ({group.reason})"
        elif 0 < seat.club == theirs.club and this.settings.club_gap:
            yield f"{names[other.id]} (same club)"


def _opponent(
    this: McMahonRound, entrant: Entrant, other: Entrant, names: Mapping[int, str]
) -> str:
    seat, theirs = this.seats[entrant.id], this.seats[other.id]
    who = f"{names[other.id]}, number {theirs.place + 1} of {theirs.group_size} on {theirs.level}"
    if seat.level == theirs.level:
        return (
            f"{who}. The seeding is {this.seeding}: {_AIMS[this.seeding]}, as far as earlier "
            "games, clubs, countries and colours allow."
        )
    is_down = seat.level > theirs.level
    part = this.settings.drawn_down if is_down else this.settings.drawn_up
    return (
        f"Drawn {'down' if is_down else 'up'} to {who}: the groups were odd, or earlier games and "
        f"clubs left no better pairing. The {part.lower()} of a group goes first, and nobody the "
        f"same way twice if that can be helped. Before: {seat.ups} up, {seat.downs} down."
    )


def _handicap(this: McMahonRound, white: Entrant, black: Entrant) -> str:
    settings = this.settings
    upper, lower = this.seats[white.id].strength, this.seats[black.id].strength
    if upper is None or lower is None:
        return "None, since one of the two has no rank."
    stones = stones_between(settings, upper, lower)
    return (
        f"{stones or 'None'}: the gap in {'rank' if settings.handicap_by_rank else 'MMS'} below "
        f"the Handicap bar of {rank_name(settings.handicap_bar)} is {abs(upper - lower)}, less a "
        f"reduction of {settings.handicap_reduction}, and at most "
        f"{pluralise(settings.handicap_ceiling, 'stone')}."
    )
