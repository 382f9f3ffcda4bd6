"""Starting the next event from the season's club ratings."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sheetpair.actions.action import Outcome
from sheetpair.formats.tabular import file_lines
from sheetpair.model.cells import Line, cell_text
from sheetpair.model.columns import SUMMARY
from sheetpair.model.event import Event
from sheetpair.model.member_ids import plain_id
from sheetpair.model.messages import Message, invalid, note, warning
from sheetpair.model.parsing import read_whole
from sheetpair.model.records import Player
from sheetpair.model.text import fold_heading, join_words, pluralise
from sheetpair.season.names import Words, name_keys, share_a_word
from sheetpair.season.rating_types import RatingType, rating_type
from sheetpair.season.season import PLAYERS_CSV
from sheetpair.tables.flat import unguarded

_HIGHEST = 9999
_THOUSANDS = re.compile(r"(?<=^\d)[,. ](?=\d{3}$)")


class _Member(NamedTuple):
    name: str
    other_names: tuple[str, ...]
    fide_id: str
    national_id: str
    rating: int


def with_club_ratings(event: Event, source: Path) -> Outcome:
    """`source` is the folder that a batch wrote, its season.xlsx or its players.csv.

    An event with no players yet gets everyone who has a club rating.
    """
    settings = event.settings
    wanted = rating_type(settings.time_control, [settings.event], go=settings.is_go)
    members, kind = _read_members(source / PLAYERS_CSV if source.is_dir() else source, wanted)
    if not event.players:
        players = [
            Player(n, m.name, rating=str(m.rating), fide_id=m.fide_id, national_id=m.national_id)
            for n, m in enumerate(members, event.next_id)
        ]
        text = (
            f"Entered the season's {pluralise(len(players), 'player')} with their {kind} ratings."
        )
        return Outcome(event.with_players(players), [note(text)])
    found = _candidates(event.players, members)
    claims = defaultdict(list)
    for player, candidates in found.items():
        if len(candidates) == 1:
            claims[candidates[0]].append(player)
    rated = {players[0]: member for member, players in claims.items() if len(players) == 1}
    changed = [player._replace(rating=str(member.rating)) for player, member in rated.items()]
    messages: list[Message] = [
        note(f"{kind.capitalize()} ratings were filled in for {pluralise(len(rated), 'player')}.")
    ]
    if new := [player.name for player in event.players if not found[player]]:
        messages.append(note(f"With no {kind} rating, and so left as entered: {join_words(new)}."))
    if unsure := [p.name for p in event.players if found[p] and p not in rated]:
        text = f"Namesakes were left as entered: {join_words(unsure)}."
        messages.append(warning(f"{text} Type their ratings, or give IDs."))
    return Outcome(event.with_players(changed), messages)


def _candidates(
    players: Sequence[Player], members: Sequence[_Member]
) -> dict[Player, list[_Member]]:
    spellings = [(name, m) for m in members for name in (m.name, *m.other_names)]
    keys = name_keys([*(name for name, _ in spellings), *(player.name for player in players)])
    by_name: dict[Words, dict[_Member, None]] = defaultdict(dict)
    for name, member in spellings:
        by_name[keys[name]][member] = None
    by_id = defaultdict(list)
    for member in members:
        for number in {member.fide_id, member.national_id} - {""}:
            by_id[number].append(member)

    def candidates(player: Player) -> list[_Member]:
        fide, national = plain_id(player.fide_id), plain_id(player.national_id)
        holders = dict.fromkeys(m for number in (fide, national) for m in by_id.get(number, ()))
        certain = [
            m
            for m in holders
            if (fide and m.fide_id == fide)
            or (national and m.national_id == national)
            or share_a_word(keys[m.name], keys[player.name])
        ]
        return certain or [
            m
            for m in by_name.get(keys[player.name], ())
            if not (fide and m.fide_id) and not (national and m.national_id)
        ]

    return {player: candidates(player) for player in players}


def _read_members(path: Path, wanted: RatingType) -> tuple[list[_Member], str]:
    """Those with a rating of this type, or with any if nobody has; and what to call it."""
    for lines in sorted(file_lines(path), key=lambda lines: not _has_ids(lines)):
        for index, line in enumerate(lines[:20]):
            headings = [fold_heading(cell_text(cell)) for cell in line.cells]
            if {"name", "clubrating"} <= set(headings):
                rows = lines[index + 1 :]
                if members := _members(path, headings, rows, wanted):
                    return members, wanted if wanted == RatingType.GO else wanted.lower()
                return _members(path, headings, rows, "Club rating"), "club"
    raise invalid(
        f"{path.name} has no columns Name and Club rating. Choose season.xlsx, in the folder "
        "that Season made (in a command: that of sheetpair batch)."
    )


def _has_ids(lines: Sequence[Line]) -> bool:
    return any("FIDE ID" in line.cells for line in lines[:20])


def _members(
    path: Path, headings: Sequence[str], lines: Sequence[Line], column: str
) -> list[_Member]:
    return [m for line in lines if (m := _member(path, headings, line, fold_heading(column)))]


def _member(path: Path, headings: Sequence[str], line: Line, column: str) -> _Member | None:
    cells = defaultdict(
        str, zip(headings, (unguarded(cell_text(c)) for c in line.cells), strict=False)
    )
    if not cells["name"] or not cells[column] or SUMMARY.fullmatch(cells["name"]):
        return None
    try:
        rating = read_whole(_THOUSANDS.sub("", cells[column]), -_HIGHEST, _HIGHEST)
    except ValueError:
        problem = f"'{cells[column]}' is not a club rating. Type a whole number."
        raise invalid(problem, address=f"{path.name}, line {line.number}") from None
    others = tuple(filter(None, cells["othernames"].split("; ")))
    ids = plain_id(cells["fideid"]), plain_id(cells["nationalid"])
    # Rating holds 1 to 9 for Go only, and nothing below.
    return _Member(cells["name"], others, *ids, max(rating, 10))
