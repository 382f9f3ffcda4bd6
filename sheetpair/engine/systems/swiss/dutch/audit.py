"""Every round of a FIDE Dutch section paired again, and compared with what was played."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from sheetpair.engine.systems.base import RoundAsPaired
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Level, Message, SheetPairError, finding, note
from sheetpair.model.records import Game, GameKind, Player
from sheetpair.model.results import Result
from sheetpair.model.text import join_words, pluralise

_MOST_SHOWN = 4

Replay = Callable[[Section, int], list[tuple[int, int]]]


def dutch_differences(
    section: Section, replay: Replay, as_paired: Mapping[int, RoundAsPaired]
) -> Iterator[Message]:
    """Each round starts from what was known when it was paired, or else from the event as it is."""
    settings = section.settings
    if any(
        game.kind == GameKind.COLOURS_UNKNOWN and "F" not in game.result for game in section.games
    ):
        yield note("Some colours are unknown, so the rounds cannot be paired again.")
        return
    differing: dict[int, list[Message]] = {}
    compared = []
    for number in range(1, section.last_round + 1):
        then = as_paired.get(number, RoundAsPaired(section))
        if (system := then.section.settings.system) is not settings.system:
            yield note(f"Round {number} was paired as {system.value}, so it is not compared.")
            continue
        compared.append(number)
        if found := list(_differences(section, then, replay, number)):
            differing[number] = found
    if settings.dutch_rules != "2026":
        yield from _under_older_rules(differing)
        return
    yield from (message for found in differing.values() for message in found)
    if differing and not settings.date and "Dutch rules" not in settings.typed:
        yield note(
            "The event has no Date, so the rules of 2026 were applied. If it is older, give "
            "its Date or set Dutch rules to Earlier."
        )
    if same := [n for n in compared if n not in differing]:
        which = f"{'Rounds' if len(same) > 1 else 'Round'} {join_words(same, most=30)}"
        which = which if len(same) < section.last_round else "Every round"
        yield note(f"{which}: paired as the FIDE Dutch rules say.")


def _under_older_rules(differing: dict[int, list[Message]]) -> Iterator[Message]:
    outcome = "These differences are no findings" if differing else "They give the same pairings"
    yield note(
        "Older rules applied to this event; SheetPair pairs by those in force since February "
        f"2026. {outcome}."
    )
    for number, found in differing.items():
        if len(found) > _MOST_SHOWN:
            yield note(f"Round {number}: {pluralise(len(found), 'board')} would differ.")
        else:
            yield from (message._replace(level=Level.NOTE) for message in found)


def _differences(
    section: Section, then: RoundAsPaired, replay: Replay, number: int
) -> Iterator[Message]:
    try:
        pairs = replay(then.section, number)
    except SheetPairError:
        yield finding(
            f"Round {number}: the rules allow no complete pairing of those who played.",
            None,
            Code.OTHER_PAIRING,
            number,
        )
        return
    pairs += [(game.white, game.black) for game in then.patched]
    pair_of = {seat: pair for pair in pairs for seat in pair if seat}
    # A player who was paired may have been deleted since.
    players = then.section.event.by_id | section.event.by_id
    for game in sorted(section.games_by_round.get(number, ()), key=_board_order):
        due = list(dict.fromkeys(pair_of[seat] for seat in game.seats if seat in pair_of))
        played = [(game.white, game.black)]
        if (
            due
            and (game.black or game.result == Result.BYE)
            and due != played
            and not (game.kind == GameKind.COLOURS_UNKNOWN and _swapped(due, game))
        ):
            yield finding(
                _difference(players, game, due),
                game.place("White"),
                Code.OTHER_PAIRING,
                number,
                *game.seats,
            )


def _board_order(game: Game) -> tuple[bool, int]:
    return not game.black, game.board


def _swapped(due: Sequence[tuple[int, int]], game: Game) -> bool:
    return list(due) == [(game.black, game.white)]


def _difference(players: Mapping[int, Player], game: Game, due: Sequence[tuple[int, int]]) -> str:
    def named(seat: int) -> str:
        return f"{players[seat].name} ({seat})" if seat in players else f"ID {seat}"

    def worded(white: int, black: int) -> str:
        return f"{named(white)} - {named(black)}" if black else f"the bye to {named(white)}"

    played = worded(game.white, game.black)
    rules = "the colours the other way round" if _swapped(due, game) else ""
    rules = rules or join_words([worded(*pair) for pair in due])
    return f"Round {game.round} has {played}, where the rules give {rules}."
