"""What follows from a change to the inputs, whether by hand or by an action."""

from collections.abc import Iterator

from sheetpair.actions.action import Outcome, applied, in_section, open_sections
from sheetpair.actions.changed_games import judged_games
from sheetpair.actions.check_in import without_latecomers_marks
from sheetpair.actions.cross_games import with_byes_replaced
from sheetpair.actions.departures import with_departures
from sheetpair.actions.entry_warnings import entry_warnings
from sheetpair.actions.merge_sections import merged_by_hand
from sheetpair.actions.re_entries import with_re_entries
from sheetpair.actions.rulings import without_visitors_absences
from sheetpair.actions.two_games import with_both_games
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.boards import late_fixed_boards
from sheetpair.engine.systems.handicaps import follow_ranks
from sheetpair.journal.history import History
from sheetpair.journal.snapshot import PLAYER, Changes, Snapshot, snapshot
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Code, Level, Message, note
from sheetpair.model.records import Game, Player
from sheetpair.model.results import Result
from sheetpair.model.settings import ALL_SETTINGS

_WARNED_OF = (
    *("name", "rating", "fide_rating", "section", "team", "byes"),
    *("fide_id", "national_id", "nwsrs_id", "expires"),
)


def consequences(
    before: Event, after: Event, state: Snapshot, changed: Changes, history: History, force: bool
) -> tuple[Event, Snapshot, list[Message]]:
    """`after` and its snapshot `state`, with all that follows from the changes; and what to say."""
    players = [after.by_id[key[1]] for key, new in changed.items() if key[0] == PLAYER and new]
    news = [player for player in players if _has_new_details(before.by_id.get(player.id), player)]
    merged = merged_by_hand(before, after)
    moved = _renumbered_movers(before, merged.event, players)
    entered = with_re_entries(before, without_visitors_absences(moved.event), players)
    tied = with_byes_replaced(with_both_games(before, entered.event))
    followed = _systems_follow(before, tied.event)
    judged = judged_games(before, followed.event, changed)
    steps = (merged, moved, entered, tied, followed, judged)
    messages = [*entry_warnings(after, news), *(m for step in steps for m in step.messages)]
    event, departures, *_ = with_departures(before, judged.event, history, force)
    # Usually nothing follows, and a large event's snapshot is slow to make.
    return event, state if event is after else snapshot(event), [*messages, *departures]


def _systems_follow(before: Event, after: Event) -> Outcome:
    messages: list[Message] = []
    present = {section.name for section in open_sections(after, None)}
    for earlier in before.sections:
        if earlier.name not in present or not (earlier.rows or earlier.features.players_choose):
            continue
        messages += in_section(earlier, _locked(earlier, after.section(earlier.name)))
        for follow in (lambda old, new: system_of(new).follow(old), follow_ranks):
            change = follow(earlier, after.section(earlier.name))
            after = applied(after, change)
            messages += in_section(earlier, change.messages)
        after = without_latecomers_marks(earlier, after)
        for remarks in (_struck_out, late_fixed_boards):
            messages += in_section(earlier, remarks(earlier, after.section(earlier.name)))
    return Outcome(after, messages)


def _struck_out(before: Section, after: Section) -> list[Message]:
    """Who has just left the standings, and by what rule."""
    if not after.features.writes_whole_schedule:
        return []
    then, now = (
        {who: why for part in s.divisions for who, why in system_of(part).struck_out().items()}
        for s in (before, after)
    )
    return [note(why) for who, why in now.items() if who not in then and who in before.by_id]


def _has_new_details(old: Player | None, new: Player) -> bool:
    return old is None or any(getattr(old, field) != getattr(new, field) for field in _WARNED_OF)


def _renumbered_movers(before: Event, after: Event, changed: list[Player]) -> Outcome:
    """Someone who changes section enters the new one as a latecomer, games and all."""
    present = {section.name for section in after.sections}
    known = {section.name for section in before.sections}
    movers = [
        player
        for player in changed
        if (old := before.by_id.get(player.id))
        and old.section != player.section
        and (old.section in present or player.section in known)
        and old.sno
        and old.sno == player.sno
    ]
    told = [note(f"{p.name} moves to {p.section} and keeps the games played.") for p in movers]
    renumbered = [player._replace(sno=0, group="") for player in movers]
    if not movers:
        return Outcome(after)
    unplayed = [row for player in movers for row in _rows_for_nothing(before, after, player)]
    return Outcome(after.with_players(renumbered).with_games(removed=unplayed), told)


def _rows_for_nothing(before: Event, after: Event, mover: Player) -> list[Game]:
    """The absences of someone who never started, which would bar a move in a fixed schedule."""
    homes = (before.section(before.by_id[mover.id].section), after.section(mover.section))
    rows = [game for game in after.games if mover.id in game.seats and game.counts]
    never_started = all(row.result == Result.ZERO_BYE and row.reason for row in rows)
    return rows if never_started and any(s.features.writes_whole_schedule for s in homes) else []


def _locked(before: Section, after: Section) -> Iterator[Message]:
    if not (before.last_round and after.last_round):
        return
    for setting in ALL_SETTINGS:
        if before.settings.typed.get(setting.name) == after.settings.typed.get(setting.name):
            continue
        old, new = (getattr(section.settings, setting.attribute) for section in (before, after))
        if setting.is_locked_in(before.settings) and old != new:
            was = setting.text_in(before.settings) or "blank"
            text = (
                f"{setting.name} is locked, because changing it would alter pairings or scores "
                f"already made. Keep it at {was}, or unpair every round."
            )
            place = setting.place_in(after.settings)
            yield Message(Level.REFUSED, text, place, overridable=True, code=Code.LOCKED_SETTING)
