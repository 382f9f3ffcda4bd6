"""The sheet for the Northwest Scholastic Rating System: a row a player, rated games only."""

import re

from sheetpair.formats.federation_section import (
    Export,
    FederationSection,
    bad_ids,
    is_rated,
    surname_first,
)
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import note
from sheetpair.model.text import pluralise
from sheetpair.tables.flat import csv_text

_ID = re.compile(r"[A-Z0-9]{3}[A-N](?:[A-Z0-9]{4})?|[A-Z0-9]{4}", re.IGNORECASE)
"""School and grade, then the personal part, which a new player does not have yet."""


def write_sheet(event: Event, section: Section) -> Export:
    numbered = FederationSection(section)
    rows: list[list[str | int]] = [
        ["No.", "Last Name", "First Name", "NWSRS ID", *["Result", "Opp."] * numbered.rounds]
    ]
    unrated = 0
    for player in numbered.players:
        row: list[str | int] = [numbered.numbers[player.id], *surname_first(player.name)]
        row.append(player.national_id.upper())
        for result in numbered.cards[player.id]:
            rated = is_rated(result.game)
            row += ["LDW"[result.halves], numbered.numbers[result.opponent]] if rated else ["", ""]
            unrated += not rated and bool(result.points)
        rows.append(row)
    messages = bad_ids(numbered.players, "National ID", "NWSRS ID", _ID.fullmatch)
    messages += numbered.missing_results()
    if unrated:
        text = (
            f"{pluralise(unrated, 'score is', 'scores are')} from byes, forfeits or unrated games"
        )
        messages.append(note(f"{text}, and left blank."))
    if extra := [row for row in section.rows if not row.counts]:
        text = f"Extra games and play-offs are not on the sheet: {len(extra)} left out."
        messages.append(note(text, extra[0].place("Kind")))
    return Export({"": csv_text(rows).encode("utf-8-sig")}, messages)
