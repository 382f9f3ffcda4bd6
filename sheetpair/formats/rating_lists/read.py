"""Opening a rating list, zipped or not, and finding an event's players in it."""

import codecs
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import date
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from sheetpair.actions.lookup import RatingList, Speed
from sheetpair.formats.rating_lists import us_chess
from sheetpair.formats.rating_lists.layout import ListLayout
from sheetpair.formats.rating_lists.official import official_layout
from sheetpair.formats.rating_lists.sieve import sifted
from sheetpair.formats.rating_lists.table import member_table
from sheetpair.formats.roster_columns import is_heading
from sheetpair.formats.tabular import (
    SPREADSHEET_SUFFIXES,
    decode,
    file_listings,
    is_text,
    text_listing,
    unreadable,
)
from sheetpair.model.limits import MAX_UNPACKED_BYTES
from sheetpair.model.messages import SheetPairError, invalid
from sheetpair.model.records import Player

_HEAD_BYTES = 2**15
_BLOCK_BYTES = 2**19
_MONTH_IN_NAME = re.compile(r"(?i)ALLRTG(\d\d)(0[1-9]|1[0-2])|(?<!\d)20(\d\d)[-_.]?(0[1-9]|1[0-2])")


class _File(NamedTuple):
    stream: IO[bytes]
    name: str
    saved: str
    """The day on which it was last written."""


def read_rating_list(
    path: Path,
    players: Sequence[Player],
    speed: Speed = Speed.STANDARD,
    encoding: str | None = None,
) -> RatingList:
    """The list with those of its entries that may be these players. With none, only its top is
    read."""
    only_fide = any(p.fide_id for p in players) and not any(p.national_id for p in players)
    usual_id = "FIDE ID" if only_fide else "National ID"
    with _opened(path) as file:
        head = file.stream.read(_HEAD_BYTES)
        if is_text(Path(file.name), head):
            layout, entries = _from_text(file, head, players, speed, encoding, usual_id)
        else:
            layout, entries = _from_spreadsheet(file, head, speed, usual_id)
    named = _MONTH_IN_NAME.search(f"{path.parent.name}/{path.name}/{file.name}")
    month = "20{}-{}".format(*filter(None, named.groups())) if named else ""
    dated = layout.dated or month or f"saved {file.saved}"
    title = f"{layout.issuer} list" if layout.issuer else path.name
    return RatingList(title, dated, (*layout.before_ids,), layout.speeds, entries)


@contextmanager
def _opened(path: Path) -> Iterator[_File]:
    """The file itself, or the largest one in a zip."""
    try:
        with ExitStack() as stack:
            stream = stack.enter_context(path.open("rb"))
            if stream.peek(4)[:4] != b"PK\x03\x04" or path.suffix.lower() in SPREADSHEET_SUFFIXES:
                yield _File(stream, path.name, date.fromtimestamp(path.stat().st_mtime).isoformat())
                return
            archive = stack.enter_context(ZipFile(stream))
            member = max(archive.infolist(), key=lambda member: member.file_size, default=None)
            if member is None or member.flag_bits & 1:
                raise invalid(f"{path.name} is empty or has a password. Unzip it, and give that.")
            saved = "{}-{:02}-{:02}".format(*member.date_time)
            yield _File(stack.enter_context(archive.open(member)), member.filename, saved)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError):
        raise invalid(f"{path.name} is damaged or only partly there. Download it again.") from None
    except OSError as error:
        raise unreadable(path, error) from None


def _from_text(
    file: _File,
    head: bytes,
    players: Sequence[Player],
    speed: Speed,
    encoding: str | None,
    usual_id: str,
) -> tuple[ListLayout, list[Player]]:
    blocks: Iterator[bytes] = chain([head], iter(partial(file.stream.read, _BLOCK_BYTES), b""))
    if sizes := us_chess.dbase_sizes(head):
        layout, encoding = us_chess.dbase_layout(head[: sizes[0]]), encoding or "latin-1"
        blocks = _as_lines(blocks, *sizes)
    else:
        if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            blocks, encoding = map(str.encode, codecs.iterdecode(blocks, "utf-16", "replace")), None
        elif b"\n" not in head:
            blocks = (block.replace(b"\r", b"\n") for block in blocks)
        is_whole, head = len(head) < _HEAD_BYTES, next(blocks, b"")
        blocks = chain([head], blocks)
        top = decode(head if is_whole else head[: head.rfind(b"\n") + 1] or head, encoding)
        layout = official_layout(top)
        if not layout and (table := member_table(text_listing(top, is_heading), usual_id)):
            layout = table.layout()
            if layout and is_whole:
                return layout, [table.player(row, speed) for row in table.rows]
    if not layout:
        raise _no_list(file.name)
    if not players:
        return layout, []
    # Decoded together, since one name alone may not show its code page.
    records = decode(b"\n\f\n".join(sifted(blocks, layout, players)), encoding).split("\n\f\n")
    return layout, [player for record in records if (player := layout.read(record, speed))]


def _as_lines(blocks: Iterator[bytes], header: int, size: int) -> Iterator[bytes]:
    """dBase's records have one size and no ends."""
    rest, whole = b"", re.compile(b"(?s).{%d}" % size)
    for block in chain([next(blocks)[header:]], blocks):
        data = rest + block
        rest = data[len(data) - len(data) % size :]
        yield b"\n".join([b"", *whole.findall(data), b""])


def _from_spreadsheet(
    file: _File, head: bytes, speed: Speed, usual_id: str
) -> tuple[ListLayout, list[Player]]:
    with TemporaryDirectory() as folder:
        copy = Path(folder, Path(file.name).name)
        copy.write_bytes(head + file.stream.read(MAX_UNPACKED_BYTES))
        for listing in file_listings(copy, is_heading):
            if (table := member_table(listing, usual_id)) and (layout := table.layout()):
                return layout, [table.player(row, speed) for row in table.rows]
    raise _no_list(file.name)


def _no_list(name: str) -> SheetPairError:
    return invalid(
        f"{name} is no rating list that SheetPair knows. Give that of FIDE, US Chess, the EGF or "
        "the AGA, or a table with headings such as ID, Name and Rating."
    )
