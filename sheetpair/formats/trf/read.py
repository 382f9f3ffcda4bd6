"""Reading a TRF."""

from collections.abc import Sequence

from sheetpair.engine.systems.registry import new_event
from sheetpair.formats.imported import Imported, Remarks, not_an_event
from sheetpair.formats.scorecards import (
    ListedCard,
    allocate_byes,
    by_number,
    byes_ahead,
    games_of,
    paired_rounds,
)
from sheetpair.formats.source import Source
from sheetpair.formats.tabular import decode
from sheetpair.formats.tie_breaks import with_tie_breaks
from sheetpair.formats.totals import restore_byes, scoring_by_totals
from sheetpair.formats.trf import header, restrictions
from sheetpair.formats.trf.departures import with_departures
from sheetpair.formats.trf.players import scorecards, with_national_records
from sheetpair.formats.trf.records import Records
from sheetpair.formats.trf.teams import with_team_byes, with_teams
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.records import PairedRound
from sheetpair.model.settings.systems import System


def read_trf(data: bytes, encoding: str | None = None) -> Imported:
    return _read(decode(data, encoding))


def read_trf_file(source: Source) -> Imported:
    return _read(source.text)


def _read(text: str) -> Imported:
    """Raises SheetPairError, naming the line, for what no repair can make sense of."""
    records, remarks = Records(text), Remarks()
    cards = with_national_records(scorecards(records, remarks), records)
    if not cards:
        raise not_an_event("This TRF has no players: no line starts with 001.")
    cards = _in_pairing_order(cards, records, remarks)
    numbered = by_number(cards)
    settings = header.descriptions(records, remarks) | header.system(records, cards, remarks)
    has_teams = any(record.value for record in records.all("013", "310"))
    if settings["System"] in (System.FIDE_DUTCH.value, System.SWISS.value) and not has_teams:
        _mark_old_byes(cards, records, remarks)
    paired = paired_rounds(cards)
    rounds = header.round_count(records, paired, remarks)
    scoring = header.declared_scoring(records, remarks) or scoring_by_totals(cards, remarks)
    if not has_teams:
        restrictions.mark_announced_byes(records, numbered, paired, remarks)
        restore_byes(cards, paired, scoring, remarks)
        settings["Virtual points"] = restrictions.read_virtual_points(records, numbered, remarks)
        settings["Forbidden pairs"] = restrictions.read_forbidden_pairs(records, numbered, remarks)
    for record in records.all("299"):
        remarks.repair_often("Irregular points (299) are not applied", record.address)
    ahead = byes_ahead(cards, paired, rounds or MAX_ROUNDS)
    settings |= scoring.as_settings()
    settings["First colour"] = header.first_colour(records, cards)
    settings["Rounds"] = str(rounds or (0 if ahead else paired) or "")
    event = new_event(
        tuple(card.player for card in cards),
        (*games_of(numbered, paired, remarks), *ahead),
        lists=header.schedule(records, settings, rounds or paired, remarks),
        paired_rounds=tuple(PairedRound("", number) for number in range(1, paired + 1)),
    ).with_settings(settings)
    totals = {card.player.id: card.total for card in cards if card.total is not None}
    if has_teams:
        event = with_teams(event, records, numbered, remarks)
        totals = with_team_byes(totals, event)
    if tie_breaks := records.last("202", "212"):
        codes = tie_breaks.value.replace(",", " ").split()
        event = with_tie_breaks(event, codes, tie_breaks.address, remarks)
    event = with_departures(header.with_bracket(event, records, remarks), records)
    return Imported(event, remarks.messages, remarks.findings, totals)


def _in_pairing_order(
    cards: list[ListedCard], records: Records, remarks: Remarks
) -> list[ListedCard]:
    """By starting rank; with JaVaFo's `XXC rank`, the order of the lines is the ranking."""
    ordered = sorted(cards, key=lambda card: card.player.id)
    asked = [record for record in records.all("XXC") if "rank" in record.value.lower()]
    if not asked or ordered == cards:
        return ordered
    remarks.note("SNo follows the order of the lines; ID is the file's number.", asked[0].address)
    return [card._replace(player=card.player._replace(sno=n)) for n, card in enumerate(cards, 1)]


def _mark_old_byes(cards: Sequence[ListedCard], records: Records, remarks: Remarks) -> None:
    """Before TRF-16 had U, the pairing's bye was a win with no opponent; at Lichess, F."""
    codes = {"+", "1", "W"} | ({"F"} if records.value("032").lower() == "lichess" else set())
    for card, code in allocate_byes(cards, codes):
        text = f"'{code}' with no opponent is read as the pairing's bye"
        remarks.repair_often(text, card.address)
