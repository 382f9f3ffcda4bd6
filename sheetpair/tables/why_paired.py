"""Why a player has this opponent and this colour, from the engine's own decision."""

from collections.abc import Iterator

from sheetpair.engine.systems.swiss.field import (
    MET,
    NO_COLOUR,
    Entrant,
    Pairing,
    RoundPairing,
    pairing_score,
)
from sheetpair.engine.systems.swiss.keep_apart import keep_apart_groups
from sheetpair.engine.systems.swiss.system import SwissSystem
from sheetpair.model.event import Event
from sheetpair.model.messages import SheetPairError
from sheetpair.model.points import as_text
from sheetpair.model.records import Game
from sheetpair.model.results import BYE
from sheetpair.model.text import join_words
from sheetpair.tables.table import Column, Look, Table

_COLUMNS = (Column("Step"), Column("What happened", Look.WRAPPED))
Reasoning = tuple[str, str]


def why_paired(event: Event, as_paired: Event, game: Game, who: int) -> Table:
    """`as_paired` is the event as the engine saw it; `game` is the row as it is now."""
    names = as_paired.names | event.names
    if game.black:
        colour, opponent = ("White", game.black) if who == game.white else ("Black", game.white)
        what = (
            f"has {colour} against {names[opponent]}{f' on board {game.board}' * bool(game.board)}"
        )
    else:
        what = f"has a {game.result or BYE}" if "F" not in game.result else "has no game"
    lines = [("Note", game.note)] * bool(game.note)
    section = as_paired.section(game.section)
    section = next((group for group in section.divisions if who in group.by_id), section)
    if not isinstance(section.scheduler, SwissSystem):
        system = section.settings.system
        lines.append(("System", f"{system.name}: {system.family.value}."))
        lines += section.scheduler.reasons(game)
    elif game.black or game.result == BYE:
        lines += _lines(section.scheduler, game, who, names)
    return Table(f"Round {game.round}: {names[who]} {what}", _COLUMNS, lines, game.section)


def _lines(
    scheduler: SwissSystem, game: Game, who: int, names: dict[int, str]
) -> Iterator[Reasoning]:
    try:
        decision = scheduler.redecide(game.round)
    except SheetPairError:
        yield "By hand", "The rules allow no pairing of this round, so it was made by hand."
        return
    player = next((entrant for entrant in decision.field if entrant.id == who), None)
    if player is None:
        yield "By hand", "The director chose this, or patched it in after the round was posted."
        return
    board = next((b for b in decision.boards if player in (b.white, b.black)), None)
    decided = (board.white.id, board.black.id) if board else (who, 0)
    if decided != (game.white, game.black):
        had = " - ".join(names[seat] for seat in decided if seat) + " with the bye" * (not board)
        yield (
            "Changed",
            f"The row is not what SheetPair's rules give: {had}. That is explained below.",
        )
    yield "Score group", _score_group(scheduler, decision, player)
    if barred := list(_barred(scheduler, decision, game.round, player, board, names)):
        yield "Could not meet", f"{join_words(barred)}."
    if board is None:
        yield "Bye", f"The field is odd, and {decision.bye_rule}."
        return
    yield "Opponent", _opponent(player, board, names)
    for entrant in (player, board.black if player is board.white else board.white):
        due = scheduler.due_colour(entrant)
        history = " ".join(entrant.colours).replace(NO_COLOUR, "-")
        yield "Due colour", f"{names[entrant.id]}: {f'{due}, after {history}' if due else 'none'}."
    yield "Colour", f"{names[board.white.id]} has White: {board.colour_rule}."


def _score_group(scheduler: SwissSystem, decision: RoundPairing, player: Entrant) -> str:
    group = [entrant for entrant in decision.field if entrant.score == player.score]
    real = pairing_score(player.card, scheduler.settings.draw)
    accelerated = f" (accelerated; the real score is {as_text(real)})" * (real != player.score)
    return (
        f"Number {group.index(player) + 1} of {len(group)} on {as_text(player.score)}{accelerated}."
    )


def _opponent(player: Entrant, board: Pairing, names: dict[int, str]) -> str:
    other = board.black if player is board.white else board.white
    who = f"{names[other.id]} on {as_text(other.score)}"
    if other.score < player.score:
        text = f"Floated down to {who}: the score group was odd or could not be paired whole."
    elif other.score > player.score:
        text = f"Floated up to {who}, who was left over in a higher score group."
    else:
        text = f"{who}, from the same score group."
    return " ".join(filter(None, (text, board.switch and f"Switch: {board.switch}.")))


def _barred(
    scheduler: SwissSystem,
    decision: RoundPairing,
    number: int,
    player: Entrant,
    board: Pairing | None,
    names: dict[int, str],
) -> Iterator[str]:
    """Among those on the player's score and on the opponent's."""
    scores = {player.score, *(e.score for e in (board[:2] if board else ()))}
    met = {turn.opponent: index for index, turn in enumerate(player.card, 1) if turn.kind in MET}
    own_circles = [
        c for c in keep_apart_groups(scheduler.section, number) if player.id in c.loosely
    ]
    clashes = []
    for other in decision.field:
        if other.score not in scores or other is player:
            continue
        if other.id in met:
            yield f"{names[other.id]} (met in round {met[other.id]})"
        elif circle := next((c for c in own_circles if other.id in c.loosely), None):
            yield f"{names[other.id]} ({circle.reason})"
        elif scheduler.colours_bar(number, player, other):
            clashes.append(f"{names[other.id]} (must have the same colour)")
    yield from clashes
