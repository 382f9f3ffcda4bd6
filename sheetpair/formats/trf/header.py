"""The records about the whole event, as settings."""

import re
from collections.abc import Mapping, Sequence

from sheetpair.formats.dates import first_and_last, possible_dates
from sheetpair.formats.imported import Remarks
from sheetpair.formats.knock_outs import as_knock_out
from sheetpair.formats.scorecards import ListedCard, follows_berger
from sheetpair.formats.totals import Scoring
from sheetpair.formats.trf.records import Records, TrfRecord
from sheetpair.model.event import Event
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.records import COLOUR_NAMES, SCHEDULE, Colour, ListRow
from sheetpair.model.settings.reporting import DUTCH_2017, DUTCH_2026
from sheetpair.model.settings.systems import System
from sheetpair.model.text import join_words

_TEXT_RECORDS = {
    "012": "Event",
    "022": "City",
    "032": "Federation",
    "102": "Chief arbiter",
    "122": "Time control",
}
_ALL_PLAY_ALL = re.compile(
    r"ROUND.?ROBIN|ALL.PLAY.ALL|BERGER|RUNDEN ?TURNIER|TOUTES.RONDES|LIGA\b|LEAGUE|GIRONE|\bD?RR\b"
)
_NOT_DUTCH = re.compile(
    r"DUBOV|BURSTEIN|\bLIM\b|DOUBLE.?SWISS|CUSTOM|SCHILLER|SCHEVENINGEN|KEIZER|AMALFI|MONRAD"
    r"|\bMATCH\b"
)
_NO_SWISS = re.compile(r"SCHILLER|SCHEVENINGEN|KEIZER|LADDER|\bMATCH\b|GROUPS OF EIGHT|PREARRANGED")
_KNOCK_OUT = re.compile(r"KNOCK|ELIMINAT")
_LARGEST_ROUND_ROBIN = 24
_POINT_CODES = {
    "win": ("W", "WW", "BW"),
    "draw": ("D", "WD", "BD"),
    "loss": ("L", "WL", "BL"),
    "bye": ("P", "U", "PAB"),
    "forfeit": ("A", "F", "FL"),
    "zero_bye": ("A", "Z", "ZPB"),
}


def descriptions(records: Records, remarks: Remarks) -> dict[str, str]:
    """The settings for the event's name, place, arbiters and dates."""
    texts = {name: records.value(code) for code, name in _TEXT_RECORDS.items()}
    texts["Deputy arbiters"] = "; ".join(r.value for r in records.all("112") if r.value)
    first, last = first_and_last(records.value("042"), records.value("052"))
    for record, day in ((records.last("042"), first), (records.last("052"), last)):
        if record and (not day or len(possible_dates(record.value)) != 1):
            outcome = f"is read as {day}" if day else "is no date for this event, and is left out"
            remarks.repair(f"'{record.value[:40]}' {outcome}.", record.address)
    if not first and (record := records.last("132")):
        first = next(iter(possible_dates(record.value.split()[0])), None)
    return texts | {"Date": str(first or ""), "End date": str(last or "")}


def schedule(
    records: Records, settings: Mapping[str, str], rounds: int, remarks: Remarks
) -> tuple[ListRow, ...]:
    """The days of the rounds, if all fall within the event."""
    record = records.last("132")
    if not record or not settings["Date"]:
        return ()
    first, last = settings["Date"], settings["End date"] or "9999"
    rows = []
    for number in range(1, rounds + 1):
        if text := record.field(81 + 10 * number, 90 + 10 * number):
            days = [day for day in map(str, possible_dates(text)) if first <= day <= last]
            if not days:
                text = f"Round {number}'s date, '{text}', is not within the event."
                remarks.repair(f"{text} The rounds' dates are left out.", record.address)
                return ()
            rows.append(ListRow(SCHEDULE, {"Round": str(number), "Date": days[0]}))
    return tuple(rows)


def system(records: Records, cards: Sequence[ListedCard], remarks: Remarks) -> dict[str, str]:
    """The settings for the pairing system: FIDE Dutch unless the file says otherwise."""
    record = records.last("192") or records.last("092")
    said = record.value.upper() if record else ""
    if "TEAM" in said and not records.all("013", "310"):
        remarks.note("The file names no teams, so only its players and games are read.")
        return {"System": System.SWISS.value}
    if re.search("USCF|US CHESS", records.value("092").upper()):
        return {"System": System.US_CHESS.value}
    swiss = re.search("SWISS|DUTCH|SUI[SZ]|SCHWEIZ|KEIZER|LADDER", said)
    all_play_all = not swiss and (_ALL_PLAY_ALL.search(said) or follows_berger(cards))
    if all_play_all and (records.all("013", "310") or _has_room_for_all(records, cards)):
        return {"System": _round_robin(said, cards).value}
    other_rules = _NO_SWISS.search(f"{said} {records.value('092').upper()}")
    if _KNOCK_OUT.search(said):
        return {"System": System.SWISS.value, "Check pairings": "No"}
    if record and (all_play_all or _NOT_DUTCH.search(said)):
        if not (swiss and "CUSTOM" in said):
            text = f"'{record.value[:40]}' is read as Swiss, with its games as they stand."
            remarks.note(text, record.address)
        return {"System": System.SWISS.value, "Check pairings": "No" if other_rules else ""}
    edition = re.search(r"DUTCH_(\d{4})", said)
    return {
        "System": System.FIDE_DUTCH.value,
        "Dutch rules": (DUTCH_2017 if edition[1] < "2025" else DUTCH_2026) if edition else "",
        "Acceleration": "Baku" if "BAKU" in said and not records.all("250", "XXA") else "",
    }


def with_bracket(event: Event, records: Records, remarks: Remarks) -> Event:
    """A knock-out stays a Swiss unless its games follow SheetPair's bracket."""
    record = records.last("192") or records.last("092")
    if not record or not _KNOCK_OUT.search(record.value.upper()):
        return event
    comments = [comment.value for comment in records.all("###")]
    double = "DOUBLE" in records.value("092").upper()
    if found := as_knock_out(event, "", comments, double=double):
        return found
    text = "This knock-out does not follow SheetPair's bracket, so it is ranked as a Swiss."
    remarks.note(text, record.address)
    return event


def _has_room_for_all(records: Records, cards: Sequence[ListedCard]) -> bool:
    """Several all-play-all groups in one file have too few rounds to be one."""
    stated = records.last("142", "XXR")
    rounds = max(stated.wholes(4)[:1], default=0) if stated else 0
    return max(rounds, *(len(card.marks) for card in cards)) >= len(cards) - 1 or (
        not rounds and len(cards) <= _LARGEST_ROUND_ROBIN
    )


def _round_robin(said: str, cards: Sequence[ListedCard]) -> System:
    again = any(len(set(card.opponents)) < len(card.opponents) for card in cards)
    double = again or re.search(r"DOUBLE|_G2|\bDRR", said)
    return System.DOUBLE_ROUND_ROBIN if double else System.ROUND_ROBIN


def round_count(records: Records, paired: int, remarks: Remarks) -> int:
    """The number of rounds, or 0 where the file does not say."""
    record = records.last("142", "XXR")
    stated = next(iter(record.wholes(4)), 0) if record else 0
    if record and stated > MAX_ROUNDS:
        raise record.unreadable(record.value, f"a number of rounds up to {MAX_ROUNDS}")
    if record and 0 < stated < paired:
        text = f"The file announces {stated} rounds and holds {paired}, so Rounds is {paired}."
        remarks.repair(text, record.address)
    return stated and max(stated, paired)


def first_colour(records: Records, cards: Sequence[ListedCard]) -> str:
    """As declared, or else that of the first player in round 1's pairing (C.04.3 article 5.2.5)."""
    words = " ".join(record.value for record in records.all("XXC")).lower()
    declared = records.value("152") or "".join(re.findall("(white|black)1", words)[-1:])
    colour = declared[:1].upper()
    if colour not in (Colour.WHITE, Colour.BLACK):
        opening = [(card.player.sno, card.marks[0]) for card in cards if card.marks]
        present = [mark for _, mark in sorted(opening) if mark[0] or mark[2] == "U"]
        colour = next(
            (
                (Colour.WHITE, Colour.BLACK)[(place + (mark[1] == Colour.BLACK)) % 2]
                for place, mark in enumerate(present)
                if mark[0] and mark[1]
            ),
            "",
        )
    return COLOUR_NAMES.get(colour, "")


def declared_scoring(records: Records, remarks: Remarks) -> Scoring | None:
    lines = records.all("162", "XXS", "BBW", "BBD", "BBL", "BBU", "BBZ", "BBF")
    said = {code: (points, record) for record in lines for code, points in _point_values(record)}
    if not said:
        return None
    values = {
        name: said[code][0] for code in said for name in _POINT_CODES if code in _POINT_CODES[name]
    }
    if "W" in said and said["W"][1].text[:3].upper() == "XXS":
        # JaVaFo's W leaves the pairing's bye at 1.
        values.setdefault("bye", Scoring().bye)
    scoring = Scoring(**{"bye": values.get("win", Scoring().win)} | values)
    applied = {code: getattr(scoring, name) for name in _POINT_CODES for code in _POINT_CODES[name]}
    applied |= {"FW": scoring.win, "FPB": scoring.win, "HPB": scoring.draw}
    if lost := [c for c, (points, _) in said.items() if points != applied.get(c, 0) and c != "X"]:
        remarks.repair(
            f"SheetPair has no separate score for {join_words(lost)}, so the totals may differ.",
            said[lost[0]][1].address,
        )
    return scoring


def _point_values(record: TrfRecord) -> list[tuple[str, int]]:
    text = record.text.upper()
    found = re.findall(r"([A-Z]{1,3}) *=? *([-\d.,]+)", text[2 if text[0] == "B" else 3 :][:500])
    return [(code, record.points(value.rstrip(","))) for code, value in found]
