"""Federations' IDs that a report would refuse, named while the players can still be asked."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from operator import attrgetter

from sheetpair.model.event import Event, Section
from sheetpair.model.member_ids import ID_COLUMNS, NWSRS_ID, US_CHESS_ID, member_ids, nwsrs_id
from sheetpair.model.messages import Code, Message, warning
from sheetpair.model.names import join_names, name_key
from sheetpair.model.records import Player, Status
from sheetpair.model.settings.systems import System
from sheetpair.model.text import pluralise

Shape = tuple[str, Callable[[str], object]]
"""What an ID should be, in words and as a test."""
_FIDE: Shape = ("FIDE ID, which has 4 to 10 digits", re.compile(r"[0-9]{4,10}").fullmatch)
_NWSRS: Shape = ("NWSRS ID, such as ABCF1234", NWSRS_ID.fullmatch)
_US_CHESS: Shape = ("US Chess ID, which has 8 digits", US_CHESS_ID.fullmatch)
_EGF: Shape = ("EGF PIN, which has 8 digits", US_CHESS_ID.fullmatch)
_ANY: Shape = ("ID, as it has no digit", re.compile(r"\d").search)
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def faulty_ids(event: Event, ids: Collection[int]) -> Iterator[Message]:
    """The malformed, shared and expired IDs that concern these players."""
    holders = [p for p in event.players if p.fide_id or p.national_id or p.nwsrs_id or p.expires]
    if not holders:
        return
    for section in event.sections:
        players = [p for p in section.entries if p.id in ids and p.status != Status.WITHDRAWN]
        yield from _malformed(section, players)
        yield from _expired(section, players)
    yield from _shared(holders, ids)


def _national_shape(section: Section) -> Shape:
    """By the settings, or else by what most players have."""
    settings = section.settings
    numbers = [player.national_id for player in section.event.players if player.national_id]

    def are_most(test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(number)) for number in numbers) > len(numbers)

    if settings.is_go:
        return _EGF if are_most(US_CHESS_ID.fullmatch) else _ANY
    if are_most(lambda number: NWSRS_ID.fullmatch(number) and number[0].isalpha()):
        return _NWSRS
    is_american = settings.system is System.US_CHESS or settings.affiliate_id
    return _US_CHESS if is_american or are_most(US_CHESS_ID.fullmatch) else _ANY


def _malformed(section: Section, players: Sequence[Player]) -> Iterator[Message]:
    shapes = {"FIDE ID": _FIDE, "National ID": _national_shape(section), "NWSRS ID": _NWSRS}
    for player in players:
        for column, (what, fits) in shapes.items():
            if (typed := getattr(player, ID_COLUMNS[column])) and not fits(typed):
                text = f"{player.name} has '{typed}', which is no {what}. Correct it."
                yield warning(text, player.place(column), Code.MEMBER_ID, typed)


def _expired(section: Section, players: Sequence[Player]) -> Iterator[Message]:
    last_day = (section.settings.end_date or section.settings.date or date.today()).isoformat()
    for player in players:
        is_dated = _ISO_DATE.fullmatch(player.expires)
        if player.expires < last_day if is_dated else player.expires.lower() == "expired":
            when = f"runs only to {player.expires}" if is_dated else "has expired"
            when = f"expired on {player.expires}" if player.expires < str(date.today()) else when
            text = f"{player.name}'s membership {when}. It must be renewed for a rated event."
            yield warning(text, player.place("Expires"), Code.MEMBER_ID, player.expires)


def _shared(players: Sequence[Player], ids: Collection[int]) -> Iterator[Message]:
    """Two of one name may be one person in two sections, and are asked about as namesakes."""
    holders = defaultdict(list)
    for player in players:
        for column, number in member_ids(player).items():
            # A new NWSRS player has only the school and the grade.
            if not (len(number) == len("ABCF") and number[0].isalpha() and column == "National ID"):
                holders[column, number].append(player)
    for (column, number), (one, *others) in holders.items():
        for other in others:
            if one.re_entry_of or other.re_entry_of:
                continue
            if (one.id in ids or other.id in ids) and name_key(one.name) != name_key(other.name):
                text = (
                    f"{one.name} (ID {one.id}) and {other.name} (ID {other.id}) have the same "
                    f"{column}, {getattr(other, ID_COLUMNS[column])}. Correct one, or if that is "
                    "one person entered twice, delete a row."
                )
                yield warning(text, other.place(column), Code.MEMBER_ID, number, one.id)


def missing_ids(section: Section) -> Iterator[Message]:
    """In a section that is to be rated, as its settings or its other players' IDs show."""
    players = [player for player in section.entries if player.status != Status.WITHDRAWN]
    settings = section.settings
    is_asked = {"FIDE ID": settings.fide_rated, "National ID": bool(settings.affiliate_id)}
    for column, field in ID_COLUMNS.items():
        read = nwsrs_id if column == "NWSRS ID" else attrgetter(field)
        holders = sum(bool(getattr(player, field)) for player in players)
        # In a national event, those who happen to have a FIDE ID do not make it FIDE's.
        is_fides = settings.system is System.FIDE_DUTCH or 2 * holders > len(players)
        is_needed = is_asked.get(column) or (holders and (is_fides or column != "FIDE ID"))
        if is_needed and (lacking := [player for player in players if not read(player)]):
            where = f" in {section.name}" if section.name else ""
            text = (
                f"{pluralise(len(lacking), 'player has', 'players have')} no {column}{where}, "
                f"which a rating report needs: {join_names(lacking)}."
            )
            yield warning(text, lacking[0].place(column), Code.MEMBER_ID, len(lacking))
