"""Unpair: taking the last round back."""

from dataclasses import replace

from sheetpair.actions.action import Action, CheckedInputs, Corrects, Outcome, each_section
from sheetpair.actions.check_in import with_marks_back
from sheetpair.engine.systems.base import system_of
from sheetpair.model.event import Event, Section, SectionChoice
from sheetpair.model.messages import note, refused
from sheetpair.model.records import ROUNDS, Game, PairedRound, Player, Reason
from sheetpair.model.text import pluralise


def unpair_action(section: SectionChoice = None) -> Action:
    def run(inputs: CheckedInputs) -> Outcome:
        return unpair(inputs.event, section, force=inputs.force)

    return Action("unpair", run, section, Corrects.CHECKS, has_consequences=False)


def unpair(event: Event, section: SectionChoice = None, *, force: bool = False) -> Outcome:
    """Remove the last round. Rows typed by hand stay; results go only when forced."""
    if not any(chosen.last_round for chosen in event.chosen_sections(section)):
        raise refused("No round is paired, so there is nothing to take back.")
    outcome = each_section(event, section, lambda now, chosen: _unpair(now, chosen, force=force))
    return outcome._replace(show=ROUNDS) if outcome.done else outcome


def _unpair(event: Event, section: Section, *, force: bool) -> Outcome:
    if not section.last_round:
        return Outcome(event, done=False)
    rounds = system_of(section).rounds_to_unpair()
    taken = [section.paired_rounds.get(n, PairedRound(section.name, n)) for n in rounds]
    removed: list[Game] = []
    by_hand: list[Game] = []
    for paired in taken:
        for game in section.games_by_round.get(paired.round, ()):
            is_typed = set(game.seats) <= set(paired.typed_seats)
            (by_hand if is_typed or game.reason == Reason.CROSS_GAME else removed).append(game)
    which = f"Round {rounds[0]}" if len(rounds) == 1 else f"The schedule of {len(rounds)} rounds"
    if len(rounds) > 1 and section.features.has_bracket:
        which = f"The stage of rounds {rounds[0]} and {rounds[-1]}"
    if (played := [game for game in removed if game.black and game.result]) and not force:
        raise refused(
            f"{which} has {pluralise(len(played), 'result')}, which Unpair would discard.",
            played[0].place(),
            overridable=True,
        )
    # Without their boards the kept rows are a draft again.
    event = event.with_games([game._replace(board=0) for game in by_hand], removed + by_hand)
    if 1 in rounds:
        stored = taken[0].stored if 1 in section.paired_rounds else ("sno",)
        event = _before_the_start(event, section, stored)
    event = with_marks_back(event, section)
    if event.paired_rounds is not None:
        event = replace(
            event, paired_rounds=tuple(p for p in event.paired_rounds if p not in taken)
        )
    kept = f" {pluralise(len(by_hand), 'row')} typed by hand stayed." if by_hand else ""
    return Outcome(event, [note(f"{which} is taken back.{kept} Make your changes and pair again.")])


def _before_the_start(event: Event, section: Section, stored: tuple[str, ...]) -> Event:
    for name in section.settings.typed.keys() & stored:
        column = section.name if name in section.settings.overridden else ""
        event = event.with_settings({name: ""}, column)

    def keeps_group(player: Player) -> bool:
        return "group" not in stored or f"group:{player.id}" in stored

    return event.with_players(
        player._replace(
            sno=0 if "sno" in stored else player.sno,
            group=player.group if keeps_group(player) else "",
        )
        for player in section.entries
    )
