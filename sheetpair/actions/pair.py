"""Pair round."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from sheetpair.actions.action import (
    Action,
    CheckedInputs,
    Outcome,
    applied,
    in_section,
    open_sections,
)
from sheetpair.actions.entry_questions import asked_first
from sheetpair.actions.entry_warnings import warnings_before_the_start
from sheetpair.actions.next_pairs import with_chosen_byes
from sheetpair.actions.overrides import without_published_places
from sheetpair.engine.systems.base import PairingChange, system_of
from sheetpair.engine.systems.boards import (
    first_boards,
    fixed_board_warnings,
    shared_boards,
    with_boards,
)
from sheetpair.engine.systems.handicaps import with_handicaps
from sheetpair.model.event import Event, Section, SectionChoice
from sheetpair.model.messages import (
    Code,
    Level,
    Message,
    Place,
    SheetPairError,
    note,
    refused,
)
from sheetpair.model.records import PLAYERS, Game, PairedRound
from sheetpair.model.results import Result
from sheetpair.model.text import join_words, pluralise


def pair_action(section: SectionChoice = None, byes: Sequence[str] = ()) -> Action:
    def run(inputs: CheckedInputs) -> Outcome:
        paired = pair(with_chosen_byes(inputs.event, byes, section), section)
        return asked_first(inputs.event, paired, inputs.force)

    return Action("pair", run, section, has_consequences=False)


def pair(event: Event, section: SectionChoice = None) -> Outcome:
    """Pair the next round of each section that is ready."""
    if not event.players:
        raise refused("There is nobody to pair. Add the players first.", Place(PLAYERS, 0, "Name"))
    changes, messages = _pair_sections(event, section)
    if not changes:
        return Outcome(event, messages, done=False)
    starts, moved = first_boards(event)
    paired = with_paired_rounds(event)
    moving = {chosen.name for chosen in changes}
    # An imported event that goes on is no longer as it was published.
    paired = without_published_places(paired, list(moving))
    for chosen, change in changes.items():
        removed = set(change.removed)
        rest = replace(chosen, rows=[row for row in chosen.rows if row not in removed])
        games = with_boards(paired, rest, starts[chosen.name], change.games, moving)
        paired = _with_new_rounds(
            paired, chosen, change._replace(games=with_handicaps(chosen, games))
        )
        messages += in_section(
            chosen,
            [
                *change.messages,
                *fixed_board_warnings(event, games),
                *_summary(chosen, change, games),
            ],
        )
    if not event.settings.date:
        paired = paired.with_settings({"Date": date.today().isoformat()})
    closing = note("Post the Pairings sheet, then type the results there or on Rounds.")
    return Outcome(
        paired,
        [*warnings_before_the_start(event, changes), *moved, *messages, *shared_boards(paired)],
        show="Pairings",
        advice=[closing],
    )


def _pair_sections(
    event: Event, name: SectionChoice
) -> tuple[dict[Section, PairingChange], list[Message]]:
    changes, messages = {}, []
    playing = [section for section in event.chosen_sections(name) if not section.is_over]
    for section in open_sections(event, name):
        try:
            changes[section] = system_of(section).pair()
        except SheetPairError as error:
            # A section that has finished is no obstacle while others play on.
            over = playing and section.is_over
            messages += in_section(section, [note("Over.")] if over else _unready(section, error))
    return changes, messages


def _unready(section: Section, error: SheetPairError) -> list[Message]:
    """While games are under way, a refusal to pair only means that it is too early."""
    return [
        m._replace(code=Code.STILL_PLAYING) if section.pending and m.level is Level.REFUSED else m
        for m in error.messages
    ]


def with_paired_rounds(event: Event) -> Event:
    """The event with its paired rounds listed: from its games, if no journal has given them."""
    if event.paired_rounds is not None:
        return event
    rounds = [
        PairedRound(section.name, number)
        for section in event.sections
        for number in range(1, section.last_round + 1)
    ]
    return replace(event, paired_rounds=tuple(rounds))


def _with_new_rounds(event: Event, section: Section, change: PairingChange) -> Event:
    players = {player.id: player for player in (*section.players, *change.players)}
    changed = [player for player in players.values() if player != event.by_id[player.id]]
    stored = [
        field
        for field in ("sno", "group")
        if not all(getattr(player, field) for player in section.entries)
        and any(getattr(player, field) for player in changed)
    ]
    if "group" in stored:
        stored += [f"group:{player.id}" for player in section.entries if player.group]
    filled = dict(change.settings)
    if change.rounds and change.rounds != section.settings.rounds:
        filled["Rounds"] = str(change.rounds)
    for name, text in filled.items():
        is_own = len(section.event.sections) > 1 or name in section.settings.overridden
        stored += [] if name in section.settings.typed else [name]
        event = event.with_settings({name: text}, section.name if is_own else "")
    rounds = [
        PairedRound(
            section.name,
            number,
            tuple(seat for game in section.games_by_round.get(number, ()) for seat in game.seats),
            () if section.last_round or number > 1 else tuple(stored),
        )
        for number in sorted({game.round for game in change.games} - section.paired_rounds.keys())
        if number > section.last_round
    ]
    event = applied(event, change._replace(players=changed))
    return replace(event, paired_rounds=(*(event.paired_rounds or ()), *rounds))


def _summary(section: Section, change: PairingChange, games: Sequence[Game]) -> list[Message]:
    contests = [game for game in games if game.pending]
    if not contests:
        return [] if change.messages else [note("The round is written, with no new game to play.")]
    low, high = min(game.round for game in contests), max(game.round for game in contests)
    rounds = f"Round {low} is" if low == high else f"Rounds {low} to {high} are"
    boards = sorted({game.board for game in contests})
    where = f"boards {boards[0]} to {boards[-1]}" if len(boards) > 1 else f"board {boards[0]}"
    rested = (section.event.by_id[game.white] for game in games if game.result == Result.BYE)
    in_teams, names = section.features.pairs_teams, section.event.names
    byes = list(dict.fromkeys(p.team if in_teams else names[p.id] for p in rested))
    bye = f" Bye: {join_words(byes)}." if byes else ""
    return [note(f"{rounds} paired: {pluralise(len(contests), 'game')} on {where}.{bye}")]
