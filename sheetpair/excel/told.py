"""Telling a warning once. While it stands, it is at the top of Log."""

from collections.abc import Collection, Sequence
from typing import NamedTuple
from zlib import crc32

from sheetpair.model.messages import Level, Message, note
from sheetpair.model.text import pluralise

EVERYONE = ""
"""The buttons share one memory. A command has its own, so that a script hears of it too."""


class Telling(NamedTuple):
    messages: list[Message]
    memory: list[str]
    """A mark for each warning that stands and each listener who has had it."""


def tell_once(
    messages: Sequence[Message],
    alerts: Sequence[Message],
    memory: Collection[str],
    listener: str,
    blocked: Collection[str],
) -> Telling:
    """The messages without the warnings that this listener has had, then the new `alerts`.

    What blocks a section is told every time. A warning that has gone is forgotten.
    """
    marks = {m: _mark(m, listener) for m in messages if m.level is Level.WARNING}
    marks = {message: mark for message, mark in marks.items() if message.section not in blocked}
    repeated = [message for message, mark in marks.items() if mark in memory]
    marks |= {alert: _mark(alert, EVERYONE) for alert in alerts}
    told = [m for m in (*alerts, *messages) if m not in marks or marks[m] not in memory]
    if repeated:
        count = pluralise(len(repeated), "earlier warning")
        text = f"Not repeated here: {count}, at the top of Log. If that is hidden, More shows it."
        told.insert(0, note(text))
    standing = {mark.partition(":")[0] for mark in marks.values()}
    kept = {mark for mark in memory if mark.partition(":")[0] in standing}
    return Telling(told, sorted(kept.union(marks.values())))


def _mark(message: Message, listener: str) -> str:
    return f"{crc32(str(message).encode(errors='replace')):08x}:{listener}"
