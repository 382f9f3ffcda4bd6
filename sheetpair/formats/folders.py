"""The folder of one event, such as a file for each round or a club's web pages."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path

from sheetpair.formats.imported import Imported, NotAnEventError, not_an_event
from sheetpair.formats.readers import (
    events_among,
    may_be_event,
    read_event_file,
    read_source,
)
from sheetpair.formats.source import Source
from sheetpair.model.event import Event
from sheetpair.model.messages import Level, Message, SheetPairError, invalid, note
from sheetpair.model.text import fold_name


def read_folder(
    folder: Path, encoding: str | None = None, given: Mapping[str, str] = {}
) -> Imported:
    """The fullest file decides. Raises if another holds a different event."""
    paths = (p for p in folder.iterdir() if p.is_file() and may_be_event(p) and p.name[0] != ".")
    found: dict[tuple[Path, ...], Imported] = {}
    problems: list[Message] = []
    for files in events_among(paths):
        try:
            found[tuple(files)] = read_event_file(files[0], encoding, given, files[1:])
        except NotAnEventError:
            continue
        except SheetPairError as error:
            where = files[0].name
            problems += [
                m._replace(address=f"{where}, {m.address}".rstrip(", ")) for m in error.messages
            ]
    if not found:
        raise SheetPairError(*problems) if problems else not_an_event(f"{folder} holds no event.")
    (path, *others), *rest = sorted(found, key=lambda f: _fullness(found[f].event), reverse=True)
    fullest = found[path, *others]
    if other := next((f for f in rest if not _is_part_of(found[f].event, fullest.event)), None):
        raise invalid(
            f"{folder} holds more than one event, such as {path.name} and {other[0].name}. Name "
            "one file, or use `sheetpair batch`."
        )
    told = [problem._replace(level=Level.WARNING) for problem in problems]
    if rest:
        told.append(note(f"Of the files in the folder, {path.name} is the fullest, and was read."))
        day = next(filter(None, (_stated_date(found[files]) for files in rest)), None)
        if day and not _stated_date(fullest):
            source = Source(path, encoding, given, others, day)
            fullest = read_source(source)
    return fullest._replace(messages=[*told, *fullest.messages])


def _stated_date(imported: Imported) -> date | None:
    return None if imported.date_is_inferred else imported.event.settings.date


def _fullness(event: Event) -> tuple[int, bool, bool, int]:
    decided = sum(bool(game.black and game.result) for game in event.games)
    has_places = any(player.published_place for player in event.players)
    return decided, has_places, all(game.round for game in event.games), len(event.players)


def _is_part_of(part: Event, whole: Event) -> bool:
    own = _pairs(part)
    return 2 * len(own & _pairs(whole)) >= len(own)


def _pairs(event: Event) -> set[frozenset[str]]:
    """Who met whom, as the words of both names."""
    words = {p.id: fold_name(p.name.replace(",", " ")).split() for p in event.players}
    return {frozenset(words[g.white] + words[g.black]) for g in event.games if g.black}
