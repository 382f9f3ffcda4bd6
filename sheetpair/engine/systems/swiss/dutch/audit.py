"""Every round of a section paired again by FIDE's rules, and compared with what was played."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sheetpair.engine.systems.base import RoundAsPaired, not_checked, rounds_in_words
from sheetpair.engine.systems.swiss.dutch.editions import edition_of, why_no_edition
from sheetpair.engine.systems.swiss.system import SwissSystem
from sheetpair.model.messages import Code, Message, SheetPairError, finding, note
from sheetpair.model.records import Game, GameKind
from sheetpair.model.results import is_forfeit
from sheetpair.model.settings import Settings
from sheetpair.model.settings.reporting import DUTCH_2017, DUTCH_2026
from sheetpair.model.text import join_words


def audit_pairings(
    system: SwissSystem, as_paired: Mapping[int, RoundAsPaired]
) -> Iterator[Message]:
    """Each round starts from what was known when it was paired, or else from the event as it is."""
    section = system.section
    edition = edition_of(section)
    if not section.last_round:
        return
    if not edition:
        yield not_checked(why_no_edition(section))
        return
    if any(
        game.kind == GameKind.COLOURS_UNKNOWN and not is_forfeit(game.result)
        for game in section.games
    ):
        yield not_checked("some colours are unknown, so the rounds cannot be paired again")
        return
    differing, same = {}, []
    for number in range(1, section.last_round + 1):
        then = as_paired.get(number, RoundAsPaired(section))
        if number <= section.merged_after:
            yield note(f"Round {number} was paired before the merge, so it is not compared.")
        elif (paired_as := then.section.settings.system) is not section.settings.system:
            yield note(f"Round {number} was paired as {paired_as.value}, so it is not compared.")
        elif found := list(_differences(system, then, number)):
            differing[number] = then
            yield from found
        else:
            same.append(number)
    if differing and not section.features.pairs_teams:
        yield from _other_edition(system, differing)
    if same:
        which = rounds_in_words(same) if len(same) < section.last_round else "Every round"
        rules = "team Swiss rules" if section.features.pairs_teams else "Dutch rules"
        yield note(
            f"{which}: paired as the FIDE {rules}{' of 2017' * (edition == DUTCH_2017)} say."
        )


def _other_edition(
    system: SwissSystem, differing: Mapping[int, RoundAsPaired]
) -> Iterator[Message]:
    """A missing or wrong Date is the likeliest cause of differences."""
    settings, edition = system.settings, edition_of(system.section)
    other = DUTCH_2026 if edition == DUTCH_2017 else DUTCH_2017

    def by_the_other(then: RoundAsPaired) -> RoundAsPaired:
        changed = then.section.settings.replaced({Settings.dutch_rules.name: other})
        return then._replace(section=replace(then.section, settings=changed))

    if not any(any(_differences(system, by_the_other(then), n)) for n, then in differing.items()):
        yield note(
            f"The rounds that differ are as the rules of {other} say. If those applied, set Dutch "
            f"rules to {other}."
        )
    elif not settings.date and Settings.dutch_rules.name not in settings.typed:
        yield note(
            "The event has no Date, so the rules of 2026 were applied. If it is older, give "
            "its Date or set Dutch rules to 2017."
        )


def _differences(system: SwissSystem, then: RoundAsPaired, number: int) -> Iterator[Message]:
    rules = system if then.section is system.section else system.on(then.section)
    try:
        pairs = rules.replay(number)
    except SheetPairError:
        yield finding(
            f"Round {number}: the rules allow no complete pairing of those who played.",
            None,
            Code.OTHER_PAIRING,
            number,
        )
        return
    pairs += system.pairs_in(then.patched)
    pair_of = {seat: pair for pair in pairs for seat in pair if seat}
    for game in sorted(system.meetings(number), key=_board_order):
        due = list(dict.fromkeys(pair_of[seat] for seat in game.seats if seat in pair_of))
        if (
            due
            and due != [(game.white, game.black)]
            and not (game.kind == GameKind.COLOURS_UNKNOWN and _swapped(due, game))
        ):
            yield finding(
                _difference(system, then, game, due),
                game.place("White"),
                Code.OTHER_PAIRING,
                number,
                *game.seats,
            )


def _board_order(game: Game) -> tuple[bool, int]:
    return not game.black, game.board


def _swapped(due: Sequence[tuple[int, int]], game: Game) -> bool:
    return list(due) == [(game.black, game.white)]


def _difference(
    system: SwissSystem, then: RoundAsPaired, game: Game, due: Sequence[tuple[int, int]]
) -> str:
    def named(seat: int) -> str:
        if system.features.pairs_teams:
            teams = (*system.entrants, *system.on(then.section).entrants)
            return next((f"{t.name} ({t.sno})" for t in teams if t.id == seat), f"ID {seat}")
        # A player who was paired may have been deleted since.
        player = system.section.event.by_id.get(seat) or then.section.event.by_id.get(seat)
        return f"{player.name} ({seat})" if player else f"ID {seat}"

    def worded(white: int, black: int) -> str:
        return f"{named(white)} - {named(black)}" if black else f"the bye to {named(white)}"

    played = worded(game.white, game.black)
    rules = "the colours the other way round" if _swapped(due, game) else ""
    rules = rules or join_words([worded(*pair) for pair in due])
    return f"Round {game.round} has {played}, where the rules give {rules}."
