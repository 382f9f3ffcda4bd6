"""Departures from the announced rules, as a TRF's comments. No record has a field for them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sheetpair.formats.federation_section import FederationSection, one_line
from sheetpair.formats.trf.records import Records
from sheetpair.model.departures import HALF_BYE, Departure, departures_in
from sheetpair.model.event import Event
from sheetpair.model.settings import Settings

_COMMENT = re.compile(
    r"Departure: (?P<rule>.+?)(?: for player (?P<player>\d{1,4}))? "
    r"(?:is '(?P<now>.*)' instead of '(?P<was>.*)' from|in) round (?P<round>\d{1,3})"
)
_IN_RECORDS = (Settings.forbidden_pairs, Settings.virtual_points, Settings.acceleration)
"""Records 250 and 260 give these round by round, under the file's own numbers."""


def departure_lines(numbered: FederationSection) -> Iterator[str]:
    for each in departures_in(numbered.section):
        if not each.player or each.player in numbered.numbers:
            who = f"player {numbered.numbers.get(each.player)}"
            yield f"### Departure: {one_line(each.in_words(who))}"


def with_departures(event: Event, records: Records) -> Event:
    """So that Check pairs each round again by the rules that held for it."""
    rows = []
    for found in filter(None, (_COMMENT.fullmatch(r.value) for r in records.all("###"))):
        rule, player, number = found["rule"], int(found["player"] or 0), int(found["round"])
        now = f"round {number}" if rule == HALF_BYE else found["now"] or ""
        if all(rule != setting.name for setting in _IN_RECORDS) and player in (0, *event.by_id):
            rows.append(Departure(number, rule, "", player, found["was"] or "", now).listed(event))
    return replace(event, lists=(*event.lists, *rows)) if rows else event
