"""Asking for sections or a round, until the answer is one that the event has."""

import re

from sheetpair.buttons.host import Host
from sheetpair.model.event import Event
from sheetpair.model.text import fold_name


def ask_sections(host: Host, event: Event) -> list[str]:
    """Empty if cancelled."""
    known = {fold_name(section.name): section.name for section in event.sections}
    question, again = f"Which sections? Put commas between them.\n\n{', '.join(known.values())}", ""
    while typed := host.ask_text(again + question):
        # A name may hold a comma itself.
        for separator in ("\n", ";", "[,;]"):
            names = [fold_name(name) for name in re.split(separator, typed) if name.strip()]
            if all(name in known for name in names):
                return [known[name] for name in names]
        again = f"'{typed[:30]}' is not among the sections. "
    return []


def ask_round(host: Host, event: Event) -> int | None:
    last = max((section.last_round for section in event.sections), default=0)
    question, again = f"As of which round? The last one paired is {last or 'none'}.", ""
    while typed := host.ask_text(again + question):
        if typed in map(str, range(1, last + 1)):
            return int(typed)
        again = f"'{typed[:30]}' is not a round that is paired. "
    return None
