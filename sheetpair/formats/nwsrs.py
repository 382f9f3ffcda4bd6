"""The sheet for the Northwest Scholastic Rating System: a row a player, rated games only."""

from sheetpair.formats.federation_section import (
    Export,
    FederationSection,
    bad_ids,
    is_rated,
)
from sheetpair.model.event import Event, Section
from sheetpair.model.member_ids import NWSRS_ID, nwsrs_id
from sheetpair.model.messages import note
from sheetpair.model.names import name_of
from sheetpair.model.text import pluralise
from sheetpair.tables.flat import csv_text


def write_sheet(event: Event, section: Section) -> Export:
    numbered = FederationSection(section)
    rows: list[list[str | int]] = [
        ["No.", "Last Name", "First Name", "NWSRS ID", *["Result", "Opp."] * numbered.rounds]
    ]
    unrated = 0
    for player in numbered.players:
        row: list[str | int] = [numbered.numbers[player.id], *name_of(player)]
        row.append(nwsrs_id(player))
        for result in numbered.cards[player.id]:
            rated = is_rated(result.game)
            row += ["LDW"[result.halves], numbered.numbers[result.opponent]] if rated else ["", ""]
            unrated += not rated and bool(result.points)
        rows.append(row)
    is_national = not any(p.nwsrs_id for p in event.players) and any(map(nwsrs_id, event.players))
    column = "National ID" if is_national else "NWSRS ID"
    messages = bad_ids(numbered.players, column, "NWSRS ID", NWSRS_ID.fullmatch)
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
