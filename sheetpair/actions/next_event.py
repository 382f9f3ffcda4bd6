"""One event after another: a fresh workbook, or a copy with Rounds cleared and another Date."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from sheetpair.engine.systems.registry import new_event
from sheetpair.journal.history import History, JournalEntry
from sheetpair.journal.snapshot import GAME, SETTING, restored, snapshot
from sheetpair.model.event import Event
from sheetpair.model.lots import lot
from sheetpair.model.messages import Message, note, warning
from sheetpair.model.records import SCHEDULE, TEAM_LIST, ListRow, Player, Status
from sheetpair.model.text import join_words, pluralise

_STARTED = "Rounds is empty and Date is new, so this copy is a new event."
_OF_ONE_EVENT = (
    ("Status", "status", Status.WITHDRAWN),
    ("Status", "status", Status.ABSENT),
    ("Checked in", "checked_in", None),
    ("Byes", "byes", None),
)
"""A column, its field, and the value that belongs to one event; None for any."""
_SETTINGS_OF_ONE_EVENT = ("Date", "End date", "Age on", "Seed", "Event ID", "Virtual points")


def following(last: Event) -> tuple[Event, list[Message]]:
    """The players, settings and lists without what held for the last event alone, and what to say.

    A re-entry is no further player, so it stays behind.
    """
    players = tuple(_afresh(player) for player in last.players if not player.re_entry_of)
    filled_in = {p.section for p in last.paired_rounds or () if "Rounds" in p.stored}
    own = {s.name for s in last.sections if "Rounds" in s.settings.overridden}
    settings = {
        (section, name): text
        for (section, name), text in last.typed_settings.items()
        if name not in _SETTINGS_OF_ONE_EVENT
        if name != "Rounds" or not (section in filled_in if section else filled_in - own)
    }
    rows = tuple(_undated(row) for row in last.lists if not row.get("Line-up"))
    text = (
        f"The next event has {pluralise(len(players), 'player')}, with their ratings as they were. "
        "Games, byes, check-in marks, withdrawals and dates stayed behind."
    )
    return new_event(players, (), settings, rows), [note(text)]


def _afresh(player: Player) -> Player:
    blank = Player(player.id, player.name)
    for _, field, value in _OF_ONE_EVENT:
        if value in (None, getattr(player, field)):
            player = player._replace(**{field: getattr(blank, field)})
    return player._replace(sno=0, group="", published_place=0)


def _undated(row: ListRow) -> ListRow:
    if row.sheet != SCHEDULE:
        return row
    return row._replace(cells={name: text for name, text in row.cells.items() if name != "Date"})


def is_next_event(event: Event, history: History) -> bool:
    if event.games or not history:
        return False
    (date,) = history.state.get((SETTING, "", "Date"), ("",))
    changed = (key for entry in history.entries for key in (*entry.by_hand, *entry.own))
    return event.typed_settings.get(("", "Date"), "") != date and any(k[0] == GAME for k in changed)


def started_afresh(event: Event, history: History) -> tuple[Event, History, list[Message]]:
    """The new event, the start of its journal, and what to say.

    Its identity and first entry follow from the old journal and the new Date alone. So copies that
    were mailed before the first action are of one event, and have a state in common to merge from.
    """
    last = restored(history.state, new_event())
    date = event.typed_settings.get(("", "Date"), "")
    identity = {
        name: f"s{lot(last.settings.event_id, name, date):016x}"[:13]
        for name in ("Seed", "Event ID")
    }

    def afresh(old: Event) -> Event:
        old = old.with_players(player._replace(sno=0, group="") for player in old.players)
        return replace(old, games=(), paired_rounds=()).with_settings(identity | {"Date": date})

    entry_id = f"a{lot(history.entries[-1].id, 'next event', date):016x}"[:13]
    when = datetime.now().isoformat(" ", "seconds")
    first = JournalEntry(entry_id, "", when, "new", {**snapshot(afresh(last))}, {}, [], {})
    return afresh(event), History([first]), [note(_STARTED), *_carried_over(last, event)]


def _carried_over(last: Event, event: Event) -> Iterator[Message]:
    """What was typed for the last event and still stands. It may be meant, so it is kept."""
    for heading, field, value in _OF_ONE_EVENT:
        players = [
            player
            for player in event.players
            if (now := getattr(player, field)) and value in (None, now)
            if player.id in last.by_id and getattr(last.by_id[player.id], field) == now
        ]
        if players:
            names = join_words([player.name for player in players])
            text = (
                f"{value or heading} is carried over from the last event for {names}. Clear "
                f"{heading} where it no longer holds."
            )
            yield warning(text, players[0].place(heading))
    for sheet, heading, what in ((SCHEDULE, "Date", "Dates"), (TEAM_LIST, "Line-up", "Line-ups")):
        old = [row.cells for row in last.list_rows(sheet)]
        if rows := [row for row in event.list_rows(sheet) if row.get(heading) and row.cells in old]:
            text = f"{what} on {sheet} are carried over from the last event. Check them."
            yield warning(text, rows[0].place(heading))
