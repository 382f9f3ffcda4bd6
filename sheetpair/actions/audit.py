"""Check: what is wrong with an event as it was played."""

from collections.abc import Iterator, Mapping

from sheetpair.actions.audit_dutch import dutch_differences
from sheetpair.actions.audit_rules import breaches, finding, seated_twice, who
from sheetpair.actions.outcome import Outcome, in_section
from sheetpair.engine.cards import deal_cards
from sheetpair.engine.event import Event
from sheetpair.engine.messages import Level, Message, note
from sheetpair.engine.points import as_text
from sheetpair.engine.section import Section
from sheetpair.engine.systems import FIDE_DUTCH
from sheetpair.engine.text import counted


def audit(
    event: Event, section: str | None = None, totals: Mapping[int, int] | None = None
) -> list[Message]:
    """A finding has Level.REFUSED. `totals` are the scores that an imported file states."""
    messages = []
    for chosen in event.chosen_sections(section):
        messages += in_section(chosen, _audit(chosen, totals or {}))
    return messages


def audit_event(event: Event, section: str | None = None) -> Outcome:
    """The audit as an action, which changes nothing."""
    messages = audit(event, section)
    found = sum(message.is_problem for message in messages)
    if not found and event.held_up:
        return Outcome(event, messages)
    verdict = (
        f"The check has {counted(found, 'finding')}." if found else "The check found no fault."
    )
    return Outcome(event, [*messages, note(verdict)])


def _audit(section: Section, totals: Mapping[int, int]) -> Iterator[Message]:
    settings = section.settings
    if section.name in section.event.held_up:
        yield note("The rounds can be checked once the faults in the cells are put right.")
        return
    # Every other check reads the players' cards, which hold one turn a round.
    if twice := list(seated_twice(section)):
        yield from twice
        return
    yield from (m._replace(level=min(m.level, Level.REFUSED)) for m in section.scheduler.check())
    yield from breaches(section)
    yield from wrong_totals(section, totals)
    if section.pending:
        count = counted(len(section.pending), "game has", "games have")
        yield note(f"{count} no result yet.", section.pending[0].place())
    is_dutch = settings.system is FIDE_DUTCH and not settings.team_boards
    if is_dutch and section.rounds_known and settings.check_pairings:
        yield from dutch_differences(section)


def wrong_totals(section: Section, totals: Mapping[int, int]) -> Iterator[Message]:
    """Programs differ on whether a total includes the byes of a round that is not yet played."""
    if not totals:
        return
    last = max([section.last_round, *section.games_by_round])
    counting = (row for row in section.rows if row.counts)
    cards = deal_cards(section.by_id, counting, last, section.settings)
    for player in section.players:
        points = [turn.points for turn in cards[player.id]]
        sums = {sum(points[:rounds]) for rounds in range(section.scored_rounds, last + 1)}
        if player.id in totals and totals[player.id] not in sums:
            yield finding(
                f"The file gives {who(section, player.id)} a total of "
                f"{as_text(totals[player.id])}, but the results add up to "
                f"{as_text(sum(points[: section.last_round]))}.",
                player.place(),
            )
