"""With Check-in set to Every round, a mark is used up when its player is seated."""

from sheetpair.engine.systems.attendance import checks_in_nightly, seated_in, used_marks
from sheetpair.model.event import Event, Section


def without_latecomers_marks(before: Section, event: Event) -> Event:
    """For those whom Patch round or a typed row has just seated in the round being played."""
    section = event.section(before.name)
    if not (checks_in_nightly(section) and section.pending):
        return event
    number = section.last_round
    seated = seated_in(section, number) - seated_in(before, number)
    unmarked = used_marks(section, (player for player in section.entries if player.id in seated))
    return event.with_players(unmarked) if unmarked else event


def with_marks_back(event: Event, section: Section) -> Event:
    """For Unpair: those who were here for the last round are marked again."""
    if not checks_in_nightly(section):
        return event
    here = seated_in(section, section.last_round) & section.by_id.keys()
    return event.with_players(event.by_id[who]._replace(checked_in=True) for who in here)
