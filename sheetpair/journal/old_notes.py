"""The reasons of rows that the journal has none for, read once from their Notes.

The first release kept a row's reason only as a sentence. Rows that were typed, or whose journal is
lost, have no more than that either. Nothing else reads a Note.
"""

import re

from sheetpair.model.records import REMARKS, Reason

_WHOLE_NOTE = (Reason.ABSENT, Reason.WITHDRAWN)
"""A director's own note may well begin with these words."""
_BREACH = re.compile(
    r"(?:(?:Rematch|Third (?:colour|White|Black)|Team-mates|Kept.apart)\b[^.]*\. ?)+"
)


def reason_in(note: str) -> tuple[Reason, str]:
    """The reason, and the part of the Note that gives it."""
    if not note:
        return Reason.NONE, ""
    if note.startswith("Level at"):
        return Reason.LEVEL, note
    if breaches := _BREACH.search(note):
        remark = breaches[0].strip()
        reason = Reason.REMATCH if "Rematch" in remark else Reason.OTHER_BREACH
        return reason | (Reason.UNAVOIDABLE if "no pairing" in remark else Reason.NONE), remark
    parts = note.split("; ")
    found = [
        reason
        for reason, words in REMARKS.items()
        if (note == words if reason in _WHOLE_NOTE else any(p.startswith(words) for p in parts))
    ]
    return Reason(sum(found)), "; ".join(REMARKS[reason] for reason in found)
