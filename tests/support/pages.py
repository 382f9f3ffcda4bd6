"""Events worth printing, and a plain reading of the pages that come out."""

import os
import random
import subprocess
from html.parser import HTMLParser

from sheetpair.actions.pair import pair
from sheetpair.model.records import Player
from tests.support.events import make_event, random_results, with_results
from tests.support.outside import program


def during_round(event, number):
    """With that round paired, and random results in the rounds before it."""
    decide = random_results(random.Random(1))
    for _ in range(number):
        event = pair(with_results(event, decide)).event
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
    return during_round(event, 3)


def chromium(profile, page, *options):
    command = [
        program("chromium", "chromium-browser", "google-chrome"),
        *("--headless", f"--user-data-dir={profile}", "--disable-gpu", "--disable-quic"),
        *("--no-first-run", "--disable-background-networking", "--disable-component-update"),
        "--disable-sync",
        *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
        *options,
        page.as_uri(),
    ]
    return subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()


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
