"""Which edition of FIDE's pairing rules holds for a section, and what to say of it."""

from sheetpair.model.event import Section
from sheetpair.model.messages import Message, note, warning
from sheetpair.model.settings import Settings
from sheetpair.model.settings.reporting import DUTCH_2017, DUTCH_2026, DUTCH_FROM, EARLIER
from sheetpair.model.settings.systems import System


def edition_of(section: Section) -> str:
    """Blank where SheetPair does not have the rules of that time."""
    settings = section.settings
    if settings.dutch_rules == DUTCH_2026:
        return DUTCH_2026
    is_older = settings.date and settings.date < DUTCH_FROM[DUTCH_2017]
    if section.features.pairs_teams or (settings.dutch_rules == EARLIER and is_older):
        return ""
    return DUTCH_2017


def oldest_edition(section: Section) -> str:
    return DUTCH_2026 if section.features.pairs_teams else DUTCH_2017


def why_no_edition(section: Section) -> str:
    system = "team Swiss" if section.features.pairs_teams else "Dutch rules"
    since = DUTCH_FROM[oldest_edition(section)]
    return f"the event is older than FIDE's {system} of {since:%B %Y}, the oldest in SheetPair"


def edition_remarks(section: Section) -> list[Message]:
    """For a round that is paired by other rules than today's, or than those of its time."""
    settings, edition = section.settings, edition_of(section)
    if settings.system is not System.FIDE_DUTCH:
        return []
    is_typed = Settings.dutch_rules.name in settings.typed
    place = (Settings.dutch_rules if is_typed else Settings.date).place_in(settings)
    if not edition:
        text = f"Paired by the rules of {oldest_edition(section)}: {why_no_edition(section)}."
        return [warning(text, place)]
    if edition == DUTCH_2017 and not is_typed:
        text = (
            f"Paired by the Dutch rules of 2017, which were in force on {settings.date}. For "
            "today's, correct Date or set Dutch rules to 2026."
        )
        return [note(text, place)]
    return []
