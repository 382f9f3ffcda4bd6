"""Events worth printing, and a plain reading of the pages that come out."""

import random
from html.parser import HTMLParser

from sheetpair.actions.pair import pair
from sheetpair.engine.model import Player
from tests.support.events import make_event, random_results, with_results


def played(event, rounds, *, finish=True, decide=None):
    decide = decide or random_results(random.Random(1))
    for number in range(1, rounds + 1):
        event = pair(event).event
        if finish or number < rounds:
            event = with_results(event, decide)
    return event


def two_sections():
    """In round 3 of 4, with an odd field and long names."""
    players = [
        Player(
            n,
            f"Whitfield-Okonkwo, Maximiliana {n}",
            rating=str(2200 - 37 * n),
            section="Open" if n < 10 else "Minor",
            team=f"School {n % 2}",
        )
        for n in range(1, 18)
    ]
    event = make_event(players, "Event=Spring Open", "Date=2026-05-31", "Rounds=4")
    return played(event, 3, finish=False)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.rows, self.text = set(), [], [], ""
        self._cell = False
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("href", "src")]
        self._cell = tag in ("td", "th")
        if tag == "tr":
            self.rows.append([])
        elif self._cell:
            self.rows[-1].append("")

    def handle_endtag(self, tag):
        self._cell = False

    def handle_data(self, data):
        self.text += data
        if self._cell:
            self.rows[-1][-1] += data
