"""Files that hold the same event, recognised by their games."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sheetpair.model.results import verdict_of
from sheetpair.model.settings.systems import System
from sheetpair.season.digest import Digest, Meeting, PlayerEntry
from sheetpair.season.names import words_of

_SHARED = 0.6
"""The part of a copy's games that the fuller file must have as well."""
_CORRECTED = 0.1
"""The part that may have another result there."""
_BEYOND_CHANCE = 20
"""So many equal games outweigh a different date."""
_TOO_FEW_TO_TELL = 3
_YEAR = 366


class DuplicateFile(NamedTuple):
    digest: Digest
    of: Digest
    disagreements: Sequence[str]
    """Each of its games that the counted file lacks, or has with another result."""


def without_copies(found: Sequence[Digest]) -> tuple[list[Digest], list[DuplicateFile]]:
    """The fullest file of each event, in date order with the undated last; and the others."""
    kept: list[Digest] = []
    copies = []
    holders: dict[int, list[int]] = defaultdict(list)
    for digest in sorted(found, key=_fullest_first):
        games = _games(digest, _names(digest), rounds=False)
        marks = {hash(game) for game in games}
        hits: Counter[int] = Counter()
        for mark in marks:
            hits.update(holders.get(mark, ()))
        likely = sorted((-count, index) for index, count in hits.items() if 3 * count >= len(marks))
        for _, index in likely:
            if _is_copy(digest, kept[index]):
                kept[index] = _completed(kept[index], digest)
                disagreements = list(_disagreements(digest, kept[index]))
                copies.append(DuplicateFile(digest, kept[index], disagreements))
                break
        else:
            for mark in marks:
                holders[mark].append(len(kept))
            kept.append(digest)
    return sorted(kept, key=lambda d: (d.date is None, d.date, d.file)), copies


def _fullest_first(digest: Digest) -> tuple[int, bool, bool, int, int, int, str]:
    """Of equals, a workbook comes before its export, a file with places or with byes before one
    without, and `final` before `final (2)`."""
    kind = not digest.from_workbook, not digest.has_places
    sizes = -len(digest.entries), -sum(entry.points for entry in digest.entries), len(digest.file)
    return -len(digest.meetings), *kind, *sizes, digest.file


def _completed(fuller: Digest, copy: Digest) -> Digest:
    """A copy may know what the fuller file lacks: the date, the clock, a rating, an ID."""
    names, theirs = _names(fuller), _names(copy)
    bearers = Counter([*names.values(), *theirs.values()])
    twins = {theirs[e.id]: e for e in copy.entries if bearers[theirs[e.id]] == 2}
    return fuller._replace(
        date=fuller.stated_date or copy.stated_date or fuller.date or copy.date,
        date_is_inferred=not (fuller.stated_date or copy.stated_date),
        title=fuller.title or copy.title,
        time_control=fuller.time_control or copy.time_control,
        entries=tuple(_filled(e, twins.get(names[e.id], e)) for e in fuller.entries),
    )


def _filled(entry: PlayerEntry, twin: PlayerEntry) -> PlayerEntry:
    return entry._replace(
        start=twin.start if entry.start is None else entry.start,
        fide_id=entry.fide_id or twin.fide_id,
        national_id=entry.national_id or twin.national_id,
    )


def _names(digest: Digest) -> dict[int, str]:
    return {entry.id: " ".join(sorted(words_of(entry.name))) for entry in digest.entries}


def _games(
    digest: Digest, names: Mapping[int, str], *, rounds: bool
) -> Counter[tuple[int, str, str, int]]:
    """Count the games, ignoring colours, which a crosstable may not know."""
    games: Counter[tuple[int, str, str, int]] = Counter()
    for meeting in digest.meetings:
        verdict = verdict_of(meeting.result)
        lead = verdict.white - verdict.black if verdict else 0
        white, black = names[meeting.white], names[meeting.black]
        game = (white, black, lead) if white <= black else (black, white, -lead)
        games[meeting.round * rounds, *game] += 1
    return games


def _is_copy(copy: Digest, fuller: Digest) -> bool:
    same_id = bool(copy.event_id) and copy.event_id == fuller.event_id
    days = copy.stated_date, fuller.stated_date
    # An inferred date may be months out, but not years.
    years_apart = copy.date and fuller.date and abs(copy.date - fuller.date).days > _YEAR
    other_day = bool((all(days) and days[0] != days[1]) or years_apart)
    is_new = other_day and copy.event_id and fuller.event_id and not same_id
    if is_new or copy.file == fuller.file:
        return False
    theirs, rounds = _names(fuller), _have_rounds(copy, fuller)
    own, full = (
        _games(copy, _renamed(copy, theirs), rounds=rounds),
        _games(fuller, theirs, rounds=rounds),
    )
    total, shared = own.total(), (own & full).total()
    unmatched = {game[:3] for game in full - own}
    corrected = sum(count for game, count in (own - full).items() if game[:3] in unmatched)
    if other_day:
        fewest = _BEYOND_CHANCE
    elif same_id or all(days):
        fewest = 1
    else:
        fewest = min(_TOO_FEW_TO_TELL, full.total())
    # One Event ID on one day is good evidence, though a cleared copy may hold a second event.
    is_kin = same_id and not other_day
    agrees = corrected <= (1 + is_kin) * (_CORRECTED * total + 0.5)
    enough = shared + corrected * is_kin >= max(fewest, _SHARED * total)
    return agrees and enough


def _have_rounds(*digests: Digest) -> bool:
    """A grid has no rounds, or made-up ones."""
    return all(d.meetings[0].round and d.system != System.ROUND_ROBIN.value for d in digests)


def _disagreements(copy: Digest, fuller: Digest) -> Iterator[str]:
    """Such as `round 3, Ann v Bo (1-0 here, 0-1 there)`. A forfeit and a game disagree."""
    theirs, rounds = _names(fuller), _have_rounds(copy, fuller)
    names, shown = _renamed(copy, theirs), {entry.id: entry.name for entry in copy.entries}
    counted: dict[tuple[int, str, str], list[str]] = defaultdict(list)
    for game in fuller.meetings:
        number, white, black = game.round * rounds, theirs[game.white], theirs[game.black]
        counted[number, white, black].append(_result(game))
        counted[number, black, white].append(_result(game, reverse=True))
    differing = []
    for game in copy.meetings:
        number, white, black = game.round * rounds, names[game.white], names[game.black]
        if _result(game) in counted[number, white, black]:
            counted[number, white, black].remove(_result(game))
            counted[number, black, white].remove(_result(game, reverse=True))
        else:
            differing.append((game, counted[number, white, black]))
    for game, left in differing:
        when = f"round {game.round}, " if rounds else ""
        results = f"{_result(game)} here, {left.pop(0) if left else 'no result'} there"
        yield f"{when}{shown[game.white]} v {shown[game.black]} ({results})"


def _result(game: Meeting, *, reverse: bool = False) -> str:
    """In one notation, since only some files give the margin of a win at Go."""
    verdict = verdict_of(game.result)
    mark = "" if verdict and verdict.played else "F"
    sides = ["0½1"[halves] + mark for halves in (verdict[:2] if verdict else ())]
    return "-".join(reversed(sides) if reverse else sides)


def _renamed(copy: Digest, theirs: Mapping[int, str]) -> dict[int, str]:
    """The copy's names, with a spelling that was corrected since taken from the other file."""
    names = _names(copy)
    known, new = set(theirs.values()), set(theirs.values()) - set(names.values())
    changed = {
        n: theirs[n] for n, name in names.items() if name not in known and theirs.get(n) in new
    }
    return names | changed if 4 * len(changed) <= len(names) else names
