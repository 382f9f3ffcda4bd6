"""The player records: 001, and the national records of TRF-2026."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from sheetpair.formats.imported import Remarks
from sheetpair.formats.scorecards import SEX_LETTERS, ListedCard, Mark
from sheetpair.formats.trf.records import Records, TrfRecord
from sheetpair.model.limits import MAX_NAME_LENGTH, MAX_ROUNDS
from sheetpair.model.messages import invalid
from sheetpair.model.points import POINT
from sheetpair.model.records import Colour, Player

_NAME_START, _NAME_END, _ROUNDS_START, _BLOCK = 14, 47, 89, 10
_DETAILS = re.compile(r" ([ \d]{4}) (.{3}) (.{11}) (.{10})([ \d][ \d.,]{4}) ([ \d=]{4})", re.ASCII)
_ROUND = re.compile(
    r"  (?!\d ? \d| \d \d|\d\d \d)([ \d]{4}) ([-WB ]) ([-10=½WDL+UFHZ*?X ])", re.ASCII
)
_COLOURS: dict[str, str] = {
    "W": Colour.WHITE,
    "B": Colour.BLACK,
    "-": Colour.NONE,
    " ": Colour.NONE,
}
_CODES = {code: code for code in "10=WDL+-UFHZ"} | dict.fromkeys(" *?X", "") | {"½": "="}
_OLD_TITLES = {"G": "GM", "M": "IM", "I": "IM", "F": "FM", "C": "CM"}
_TITLES = _OLD_TITLES | {f"W{old}": f"W{new}" for old, new in _OLD_TITLES.items()}
_FURTHEST_SHIFT = 40
_TOTAL_END = 84
_START = re.compile(r"001 {1,6}([0-9]{1,4})(?= )")
_RANK_AND_ROUNDS = re.compile(r" {1,6}([0-9]{1,4})( .*)")


def scorecards(records: Records, remarks: Remarks) -> list[ListedCard]:
    return [_scorecard(record, remarks) for record in records.by_code["001"]]


def _scorecard(record: TrfRecord, remarks: Remarks) -> ListedCard:
    text, address = record.text, record.address
    if len(text) > _ROUNDS_START + _BLOCK * (MAX_ROUNDS + 1):
        raise invalid(f"This line is over the limit of {MAX_ROUNDS} rounds.", address=address)
    name_end = _NAME_END
    read = _after_name(text[name_end:])
    if not read or not _has_total(text[name_end:]):
        record = _moved_into_line(record, remarks)
        text = record.text
        read = _after_name(text[name_end:])
    if not (number := record.whole(4, 8)):
        raise record.unreadable(record.field(5, 8), "a starting rank")
    if not read or not (text.isascii() or _has_total(text[name_end:])):
        name_end, read = _realigned(record, read)
        if name_end != _NAME_END:
            remarks.repair_often("The columns after the name are shifted, and were moved", address)
    (rating, federation, fide_id, born, total, rank), marks = read
    name = " ".join(text[_NAME_START:name_end].split())[:MAX_NAME_LENGTH]
    if not name:
        remarks.repair_often("A player with no name is named by number", address)
    title, fide_id = text[10:13].strip().upper(), fide_id.strip()
    points = int(rating.replace(" ", "") or 0)
    player = Player(
        number,
        name or f"Player {number}",
        number,
        rating=str(points or ""),
        fide_rating=points,
        title=_TITLES.get(title, title),
        federation=federation.strip(),
        fide_id=fide_id if fide_id.strip("0-") else "",
        born=_born(born),
        sex=SEX_LETTERS.get(text[9:10].lower(), ""),
        published_place=int(re.sub("[ =]", "", rank) or 0),
    )
    return ListedCard(player, marks, _total(total), address)


def _moved_into_line(record: TrfRecord, remarks: Remarks) -> TrfRecord:
    """Some writers start the fields, or the rounds, a column or two early or late."""
    text = record.text
    if start := _START.match(text):
        moved = f"001 {start[1]:>4}{text[start.end() :]}"
        text = moved if _has_total(moved[_NAME_END:]) else text
    tail = _RANK_AND_ROUNDS.fullmatch(text, _TOTAL_END) if _has_total(text[_NAME_END:]) else None
    if tail and not _after_name(text[_NAME_END:]):
        rounds = (tail[2].removeprefix(" " * -n).rjust(len(tail[2]) + n) for n in (0, -1, 1, -2, 2))
        lines = (f"{text[:_TOTAL_END]} {tail[1]:>4}{blocks}" for blocks in rounds)
        text = next((line for line in lines if _after_name(line[_NAME_END:])), text)
    if text != record.text:
        remarks.repair_often("The columns are out of line, and were moved", record.address)
    return record._replace(text=text)


_Read = tuple[tuple[str, ...], list[Mark]]


def _after_name(text: str) -> _Read | None:
    """The fields and the marks, if all stand in their columns."""
    width = _ROUNDS_START - _NAME_END
    details = _DETAILS.match(text.ljust(width))
    tail = text[width:].upper()
    rounds = -(-len(tail) // _BLOCK)
    blocks = _ROUND.findall(tail.ljust(rounds * _BLOCK))
    if not details or len(blocks) != rounds:
        return None
    marks = [
        (0 if opponent == "    " else int(opponent), _COLOURS[colour], _CODES[code])
        for opponent, colour, code in blocks
    ]
    return details.groups(), marks


def _has_total(text: str) -> bool:
    return bool(re.match(r".{34}\d[.,]\d", text))


def _realigned(record: TrfRecord, in_place: _Read | None) -> tuple[int, _Read]:
    """A writer that pads by bytes, or a name too long for its field, moves all that follows."""
    for end in _name_ends():
        rest = record.text[end:]
        if _has_total(rest) and (read := _after_name(rest)):
            return end, read
    if in_place:
        return _NAME_END, in_place
    tail = record.text[_ROUNDS_START:]
    if _DETAILS.match(record.text[_NAME_END:].ljust(_ROUNDS_START)):
        for index in range(0, len(tail), _BLOCK):
            block = tail[index : index + _BLOCK]
            if not _ROUND.fullmatch(block.upper().ljust(_BLOCK)):
                wanted = f"a result like '12 w 1' for round {index // _BLOCK + 1}"
                raise record.unreadable(block.strip(), wanted)
    raise record.unreadable(
        record.field(48, 89), "the rating, federation, ID, birth date and score"
    )


def _name_ends() -> Iterator[int]:
    for shift in range(1, _FURTHEST_SHIFT):
        yield max(_NAME_END - shift, _NAME_START)
        yield _NAME_END + shift


@lru_cache(maxsize=512)
def _total(text: str) -> int | None:
    try:
        return round(float(text.replace(",", ".")) * POINT)
    except ValueError:
        return None


def _born(text: str) -> str:
    """The whole date where it is one, else the year."""
    if text.isspace():
        return ""
    numbers = [int(digits) for digits in re.findall(r"[0-9]{1,4}", text)]
    year = next((number for number in numbers if number > 999), 0)
    if year and len(numbers) == 3:
        try:
            return date(*(numbers if numbers[0] == year else numbers[::-1])).isoformat()
        except ValueError:
            pass
    return str(year or "")


def with_national_records(cards: list[ListedCard], records: Records) -> list[ListedCard]:
    """National IDs, and the rating by which record 172 says that the field was ranked."""
    declared = records.last("172")
    if not declared or not declared.field(5, 7).isalpha():
        return cards
    national = {r.whole(5, 8): r for r in records.all(declared.field(5, 7).upper())}
    method = declared.field(9, 13).upper()
    changed = []
    for card in cards:
        record = national.get(card.player.id)
        fide, own = card.player.fide_rating, record.whole(49, 52) if record else 0
        rating = {
            "NRO": own,
            "FIDON": fide or own,
            "NIDOF": own or fide,
            "HBFN": max(fide, own),
            "LBFN": min(fide or own, own or fide),
        }.get(method, fide)
        national_id = record.field(58, 68) if record else ""
        player = card.player._replace(rating=str(rating or ""), national_id=national_id)
        changed.append(card._replace(player=player))
    return changed
