"""What is wrong or doubtful in an event as it stands. Problems come before every action."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from sheetpair.actions.outcome import in_section
from sheetpair.engine import standings
from sheetpair.engine.event import Event
from sheetpair.engine.lazy import load
from sheetpair.engine.messages import Level, Message, warning
from sheetpair.engine.model import LABELS, PRIZE_LIST, SCHEDULE, Game, Player
from sheetpair.engine.section import Section
from sheetpair.engine.strength import looks_mistyped
from sheetpair.engine.text import alphabetical, counted, nearest

_LIST_CHECKS = {
    PRIZE_LIST: "engine.prizes.sheet:check",
    LABELS: "engine.ratings.labels:check",
    SCHEDULE: "engine.timetable:check",
}
_UNDER = re.compile(r"(?i)\b(?:u|under)[ -]?([1-9]\d{2,3})\b")


def check_event(event: Event) -> list[Message]:
    """A section's own system looks at it only once its rows make sense."""
    messages = list(seated_twice(event))
    unsound = event.held_up | {message.section for message in messages}
    for section in event.sections:
        if section.name not in unsound:
            found = [*_shared_numbers(section)] or [
                *section.scheduler.check(),
                *standings.check(section),
            ]
            if section.settings.is_go:
                found += load("engine.handicaps:check")(section)
            messages += in_section(section, found)
    for sheet, check in _LIST_CHECKS.items():
        if event.list_rows(sheet):
            messages += load(check)(event)
    return messages


def seated_twice(event: Event) -> Iterator[Message]:
    seats = [(g.round, seat) for g in event.games if g.round and g.counts for seat in g.seats]
    if len(set(seats)) == len(seats):
        return
    first: dict[tuple[int, int], Game] = {}
    for game in event.games:
        for side, seat in zip(("White", "Black"), game.seats, strict=False):
            earlier = first.get((game.round, seat))
            if game.counts and game.round and earlier:
                where = "on both sides of this game"
                if earlier is not game:
                    where = f"also {_row_name(earlier)} in round {game.round}"
                text = (
                    f"{event.names[seat]} is {where}. Change one of the two, or set Kind to "
                    "extra game."
                )
                yield Message(Level.INVALID, text, game.place(side), game.section)
            elif game.counts:
                first[game.round, seat] = game


def _row_name(game: Game) -> str:
    row = f" (row {game.row})" if game.row else ""
    if not game.black:
        return f"down for a {game.result or 'bye'}{row}"
    return f"on board {game.board}{row}" if game.board else f"in another game{row}"


def _shared_numbers(section: Section) -> Iterator[Message]:
    holders: dict[tuple[str, int], Player] = {}
    for player in section.entries:
        other = holders.setdefault((player.group, player.sno), player)
        if player.sno and other is not player:
            text = f"{player.name} and {other.name} both have SNo {player.sno}. Clear one of them."
            yield Message(Level.INVALID, text, player.place("SNo"))


def doubts(event: Event, changed: Sequence[Player]) -> list[Message]:
    """Likely slips among new and changed players. They are said once and hold nothing up."""
    if not changed:
        return []
    ids = {player.id for player in changed}
    messages = [*_entered_twice(event, ids), *_mistyped_sections(event, changed)]
    for section in event.sections:
        named = _UNDER.search(section.name)
        limit = section.settings.rating_limit or (named and int(named[1]))
        for player in (player for player in section.entries if player.id in ids):
            if player.rating and not player.rating.isdecimal() and looks_mistyped(player.rating):
                text = f"{player.name}'s rating '{player.rating}' is read as a label. Is it a typo?"
                messages.append(warning(text, player.place("Rating")))
            if limit and (section.rating(player) or 0) >= limit:
                text = (
                    f"{player.name} is rated {section.rating(player)}, but "
                    f"{section.name or 'the event'} is for players under {limit}."
                )
                messages.append(warning(text, player.place("Rating")))
            if 0 < section.settings.rounds < max(player.rounds_off, default=0):
                text = (
                    f"{player.name} asks for a bye after the last round, {section.settings.rounds}."
                )
                messages.append(warning(text, player.place("Byes")))
    return messages


def _entered_twice(event: Event, ids: set[int]) -> Iterator[Message]:
    alike: dict[tuple[str, str], list[Player]] = defaultdict(list)
    for player in event.players:
        words = alphabetical(player.name).replace(",", " ").split()
        alike["name", " ".join(sorted(words))].append(player)
        for what, number in (("FIDE ID", player.fide_id), ("National ID", player.national_id)):
            if len(number.strip("0")) > 4:
                alike[what, number].append(player)
    told = set()
    for (what, _), (one, *others) in alike.items():
        for other in others:
            if ids & {one.id, other.id} and other.id not in told and not _told_apart(one, other):
                told.add(other.id)
                yield warning(
                    f"{one.name} (ID {one.id}) and {other.name} (ID {other.id}) have the same "
                    f"{what}. If that is one person entered twice, delete a row.",
                    other.place(),
                )


def _told_apart(one: Player, other: Player) -> bool:
    facts = zip(*((p.fide_id, p.national_id, p.born) for p in (one, other)), strict=True)
    return any(mine and theirs and mine != theirs for mine, theirs in facts)


def _mistyped_sections(event: Event, changed: Sequence[Player]) -> Iterator[Message]:
    sizes = Counter(player.section for player in event.players)
    for name, player in {player.section: player for player in changed}.items():
        if sizes[name] > 2:
            continue
        digits = re.findall(r"\d+", name)
        larger = [other for other in sizes if sizes[other] > sizes[name]]
        if sizes[name] > 1:
            larger = [other for other in larger if re.findall(r"\d+", other) == digits]
        if close := nearest(name, larger, most=1, likeness=0.7):
            text = (
                f"Section '{name}' has {counted(sizes[name], 'player')}. Did you mean {close[0]}?"
            )
            yield warning(text, player.place("Section"))
