"""Making one section of several, such as the schedules of an open that play on together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise

from sheetpair.actions.action import Action, CheckedInputs, Outcome
from sheetpair.actions.problems import unless_forced
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Code, Level, Message, SheetPairError, invalid, note, warning
from sheetpair.model.points import as_text
from sheetpair.model.records import MERGED, Game, ListRow, PairedRound, Status
from sheetpair.model.settings import ALL_SETTINGS, Settings
from sheetpair.model.text import fold_name, join_words, pluralise

_OF_THE_PAST = (Settings.acceleration, Settings.virtual_points, Settings.first_colour)
"""Locked settings in which sections may differ and still be merged."""


def merge_sections_action(names: Sequence[str], into: str = "") -> Action:
    """With no `into` the merged section has the first name."""

    def run(inputs: CheckedInputs) -> Outcome:
        return merge_sections(inputs.event, names, into, force=inputs.force)

    return Action("merge sections", run, has_consequences=False)


def merge_sections(
    event: Event, names: Sequence[str], into: str = "", *, force: bool = False
) -> Outcome:
    into = " ".join(into.split())
    existing = [s.name for s in event.sections if into and fold_name(s.name) == fold_name(into)]
    parts = list(dict.fromkeys(event.section(name) for name in (*existing, *names)))
    if len(parts) < 2:
        raise invalid("Name two or more sections to merge.")
    if any(part.name in event.blocked_sections for part in parts):
        return Outcome(event, done=False)
    if obstacles := unless_forced(_obstacles(parts), force):
        raise SheetPairError(*obstacles)
    name = into if into and not existing else parts[0].name
    gone = {part.name for part in parts}
    renamed = replace(
        event,
        players=tuple(p._replace(section=name) if p.section in gone else p for p in event.players),
        games=tuple(g._replace(section=name) if g.section in gone else g for g in event.games),
    )
    return _as_one(renamed, parts, name)._replace(show="Standings")


def merged_by_hand(before: Event, after: Event) -> Outcome:
    """Follow up the typing of one new name over the Section of several sections' players."""
    known = {section.name for section in before.sections}
    if all(section.name in known for section in after.sections):
        return Outcome(after)
    sources = defaultdict(list)
    for section in before.sections:
        now = {after.by_id[p.id].section for p in section.entries if p.id in after.by_id}
        if len(now) == 1 and not now & known and section.last_round:
            sources[now.pop()].append(section)
    messages: list[Message] = []
    for name, parts in sources.items():
        if len(parts) > 1 and name not in after.blocked_sections:
            merged = _as_one(after, parts, name)
            obstacles = [message._replace(section=name) for message in _obstacles(parts)]
            after, messages = merged.event, [*messages, *obstacles, *merged.messages]
    return Outcome(after, messages)


def _obstacles(parts: Sequence[Section]) -> Iterator[Message]:
    def obstacle(text: str, *, overridable: bool = False) -> Message:
        return Message(Level.REFUSED, text, overridable=overridable)

    started = [part for part in parts if part.last_round]
    if not started:
        return
    if fixed := [part.name for part in parts if not part.features.pairs_by_score]:
        yield obstacle(
            f"Once play has begun only Swiss sections can be merged, which {join_words(fixed)} "
            f"{'are' if fixed[1:] else 'is'} not. Unpair them first."
        )
        return
    for setting in (s for s in ALL_SETTINGS if s.locked is True and s not in _OF_THE_PAST):
        if any(
            getattr(p.settings, setting.attribute) != getattr(parts[0].settings, setting.attribute)
            for p in started
        ):
            values = [f"{setting.text_in(p.settings) or 'blank'} in {p.name}" for p in parts]
            text = (
                f"{setting.name} is {join_words(values)}. Merged, the rounds already played would "
                f"count as in {parts[0].name}."
            )
            yield obstacle(text, overridable=setting is not Settings.games_per_match)
    for part in started if parts[0].settings.re_entry_score == "Better" else ():
        for seat in sorted(_playing(part) & part.event.earlier_entries.keys()):
            text = (
                f"{part.event.names[seat]} has no result yet. Enter it first: the entry with the "
                "better score plays on (28S). Merged now, the re-entry does."
            )
            yield obstacle(text, overridable=True)
    if len({part.last_round for part in started}) > 1:
        rounds = [f"{part.name} has had {pluralise(part.last_round, 'round')}" for part in started]
        text = f"{join_words(rounds)}. Merged now, those who are behind score nothing for the gap."
        yield obstacle(text, overridable=True)


def _playing(section: Section) -> set[int]:
    return {seat for game in section.pending for seat in game.seats}


def _as_one(event: Event, parts: Sequence[Section], name: str) -> Outcome:
    """`event` has the players and games of the parts under that name already."""
    gone = {part.name for part in parts}
    event, differences = _with_one_column(event, parts, name)
    event = replace(
        event,
        games=tuple(_on_boards_of_their_own(event.games, name)),
        lists=tuple(_renamed_lists(event.lists, parts, name)),
        paired_rounds=(
            *(p for p in event.paired_rounds or () if p.section not in (*gone, name)),
            *_paired_rounds(parts, name),
        ),
    )
    section = event.section(name)
    event = event.with_players(
        player._replace(sno=number if section.last_round else 0, group="")
        for number, player in enumerate(sorted(section.entries, key=section.seeding), 1)
    )
    text = (
        f"{join_words([part.name for part in parts])} are now one section, {name}, of "
        f"{pluralise(len(section.entries), 'player')}."
    )
    text += " Games and scores stay, and SNo follows the ratings afresh." * bool(section.last_round)
    event, carried, *_ = _with_better_entries(event.section(name))
    return Outcome(event, [note(text), *differences, *carried])


def _with_one_column(
    event: Event, parts: Sequence[Section], name: str
) -> tuple[Event, list[Message]]:
    """The first part's own settings go to the merged section, and the others' are dropped."""
    first, gone = parts[0].settings, {fold_name(part.name) for part in parts}
    typed = {key: t for key, t in event.typed_settings.items() if fold_name(key[0]) not in gone}
    own = {setting: first.typed[setting] for setting in first.overridden}
    event = replace(event, typed_settings={(name, s): text for s, text in own.items()} | typed)
    now = event.section(name).settings
    return event, [
        warning(
            f"{setting} was {part.settings.typed[setting]} in {part.name}. In {name} it is "
            f"{now.typed.get(setting) or 'the default'}."
        )
        for part in parts[1:]
        for setting in sorted(part.settings.overridden)
        if part.settings.typed[setting] != now.typed.get(setting)
    ]


def _renamed_lists(
    rows: Sequence[ListRow], parts: Sequence[Section], name: str
) -> Iterator[ListRow]:
    gone = {fold_name(part.name) for part in parts}
    for row in rows:
        is_theirs = fold_name(row.get("Section")) in gone
        yield row._replace(cells={**row.cells, "Section": name}) if is_theirs else row


def _paired_rounds(parts: Sequence[Section], name: str) -> Iterator[PairedRound]:
    for number in sorted({number for part in parts for number in part.paired_rounds}):
        each = [part.paired_rounds[number] for part in parts if number in part.paired_rounds]
        seats = tuple(seat for paired in each for seat in paired.typed_seats)
        stored = dict.fromkeys([*(what for paired in each for what in paired.stored), MERGED])
        yield PairedRound(name, number, seats, tuple(stored))


def _on_boards_of_their_own(games: Sequence[Game], name: str) -> Iterator[Game]:
    """Schedules that played at different times may have used the same boards."""
    last = max((game.board for game in games), default=0)
    spare: dict[int, Iterator[int]] = defaultdict(lambda: count(last + 1))
    holders: dict[tuple[int, int], frozenset[int]] = {}
    moved: dict[tuple[int, frozenset[int]], int] = {}
    for game in games:
        seats = frozenset(game.seats)
        is_seated = game.section == name and game.board and game.counts
        if is_seated and holders.setdefault((game.round, game.board), seats) != seats:
            if (game.round, seats) not in moved:
                moved[game.round, seats] = next(spare[game.round])
            game = game._replace(board=moved[game.round, seats])
        yield game


def _with_better_entries(section: Section) -> Outcome:
    """Where an earlier entry has the better score, the person plays on with that one (28S)."""
    event, messages = section.event, []
    if section.settings.re_entry_score != "Better":
        return Outcome(event)
    for player in section.entries:
        if not player.re_entry_of or player.status == Status.WITHDRAWN:
            continue
        chain = [player.id, *event.earlier_entries.get(player.id, ())]
        best = max((who for who in chain if who in section.by_id), key=section.scores.__getitem__)
        if best == player.id or player.id in _playing(section):
            continue
        order = [*(who for who in reversed(chain) if who != best), best]
        relinked = [
            event.by_id[who]._replace(re_entry_of=earlier, status=Status.WITHDRAWN)
            for earlier, who in pairwise([0, *order])
        ]
        byes = ", ".join(str(n) for n in sorted(player.rounds_off) if n > section.last_round)
        relinked[-1] = relinked[-1]._replace(
            status=player.status, checked_in=player.checked_in, byes=byes
        )
        event = event.with_players(relinked)
        text = (
            f"{player.name} plays on as ID {best}, the entry with the better score: "
            f"{as_text(section.scores[best])} against {as_text(section.scores[player.id])} (28S). "
            "If you announced otherwise, Undo and set Re-entry score to New entry."
        )
        messages.append(warning(text, player.place("Re-entry of"), Code.RE_ENTRY, player.id))
    return Outcome(event, messages)
