"""Lists of tie-breaks, from other programs and for them."""

from collections.abc import Sequence

from sheetpair.engine.standings.players import listed_in
from sheetpair.engine.tiebreaks.catalogue import TieBreakList, team_tie_breaks
from sheetpair.formats.imported import Remarks
from sheetpair.model.event import Event, Section
from sheetpair.model.settings import Settings
from sheetpair.model.text import join_words

_LONGEST_LIST = 30
_NOT_FIDE = "OTHER_"


def with_tie_breaks(
    event: Event, codes: Sequence[str], address: str, remarks: Remarks, section: str = ""
) -> Event:
    """Store those that SheetPair knows, and name the others."""
    known, unknown = [], []
    for code in (code for code in codes[:_LONGEST_LIST] if code.upper() != "PTS"):
        text = code.removeprefix(_NOT_FIDE)
        parsed = _tie_breaks(
            Section(
                event, section, event.settings.replaced({Settings.tie_breaks.name: text}), (), ()
            )
        )
        if text and len(parsed.entries) == 1 and not parsed.problems:
            known.append(parsed.entries[0].code)
        else:
            unknown.append(f"'{code[:60]}'")
    if unknown:
        remarks.repair(
            "Tie-breaks that are left out, as SheetPair cannot tell how to work them out: "
            f"{join_words(list(dict.fromkeys(unknown)))}. Places may differ from the file's.",
            address,
        )
    return event.with_settings({"Tie-breaks": ", ".join(known)}, section) if known else event


def fide_codes(section: Section) -> list[str]:
    """For record 202, where a tie-break that is not FIDE's is marked so."""
    return [
        entry.code if entry.tie_break.rule.startswith("FIDE") else _NOT_FIDE + entry.code.upper()
        for entry in _tie_breaks(section).entries
    ]


def _tie_breaks(section: Section) -> TieBreakList:
    return team_tie_breaks(section) if section.features.pairs_teams else listed_in(section)
