"""Questions that several buttons ask. One is asked again if its answer does not fit the event."""

import re
from collections.abc import Sequence
from pathlib import Path

from sheetpair.buttons.host import Host
from sheetpair.model.event import Event
from sheetpair.model.messages import SheetPairError, refused
from sheetpair.model.records import Player
from sheetpair.model.text import fold_name

_MOST_OPTIONS = 12


def choose_by_page(host: Host, question: str, options: Sequence[str]) -> int | None:
    """For a list that may be long, since Excel's question box has little room."""
    start, more = 0, ["More…"] * (len(options) > _MOST_OPTIONS)
    while True:
        page = options[start : start + _MOST_OPTIONS]
        if (index := host.choose(question, [*page, *more])) is None:
            return None
        if index < len(page):
            return start + index
        start = start + _MOST_OPTIONS if start + _MOST_OPTIONS < len(options) else 0


def ask_player(host: Host, event: Event, question: str, suggested: str = "") -> Player | None:
    again = ""
    while typed := host.ask_text(again + question, suggested):
        try:
            return event.find_player(typed)
        except SheetPairError as error:
            again, suggested = f"{error.messages[0].text}\n\n", ""
    return None


def ask_sections(host: Host, event: Event, fewest: int = 1) -> list[str]:
    """Empty if cancelled."""
    known = {fold_name(section.name): section.name for section in event.sections}
    question, again = f"Which sections? Put commas between them.\n\n{', '.join(known.values())}", ""
    while typed := host.ask_text(again + question):
        again = f"'{typed[:30]}' is not among the sections. "
        # A name may hold a comma itself.
        for separator in ("\n", ";", "[,;]"):
            names = [fold_name(name) for name in re.split(separator, typed) if name.strip()]
            if all(name in known for name in names):
                if len(set(names)) >= fewest:
                    return [known[name] for name in names]
                again = f"Name at least {fewest}. "
    return []


def ask_round(host: Host, event: Event) -> int | None:
    last = max((section.last_round for section in event.sections), default=0)
    question, again = f"As of which round? The last one paired is {last or 'none'}.", ""
    while typed := host.ask_text(again + question):
        if typed in map(str, range(1, last + 1)):
            return int(typed)
        again = f"'{typed[:30]}' is not a round that is paired. "
    return None


def ask_list(host: Host, of_what: str) -> Path | str | None:
    """A file, or the clipboard's text."""
    index = host.choose(f"Where is the list of {of_what}?", ["A file", "The clipboard"])
    if index is None:
        return None
    if index == 0:
        return host.ask_file(f"Choose the list of {of_what}")
    if text := host.clipboard_text():
        return text
    raise refused("The clipboard holds no text. Copy the list with its headings, then click again.")
