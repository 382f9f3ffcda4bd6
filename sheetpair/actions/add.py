"""Adding players."""

from collections.abc import Sequence

from sheetpair.actions.outcome import Outcome
from sheetpair.engine.event import Event
from sheetpair.engine.limits import MAX_PLAYERS, MAX_SECTIONS
from sheetpair.engine.messages import invalid, note
from sheetpair.engine.model import PLAYERS, Player
from sheetpair.engine.text import counted, listed, same_text


def add_players(event: Event, newcomers: Sequence[Player], section: str | None = None) -> Outcome:
    """`section` is for those who name none."""
    if len(event.players) + len(newcomers) > MAX_PLAYERS:
        raise invalid(
            f"That makes more than {MAX_PLAYERS:,} players. Split the event into workbooks."
        )
    spelling = {same_text(s.name): s.name for s in event.sections if s.name}
    names = [player.section or section or "" for player in newcomers]
    names = [name and spelling.setdefault(same_text(name), name) for name in names]
    if len(spelling) > MAX_SECTIONS:
        raise invalid(f"That makes more than {MAX_SECTIONS} sections. Check the Section column.")
    nowhere = [player.name for player, name in zip(newcomers, names, strict=True) if not name]
    nowhere += [player.name for player in event.players if not player.section]
    if nowhere and len(spelling) > 1:
        raise invalid(
            f"No section is given for {listed(nowhere)}. Give one in a Section column or with "
            f"--section: {listed(list(spelling.values()), 'or')}."
        )
    only = next(iter(spelling.values()), "")
    if only and any(not player.section for player in event.players):
        raise invalid(
            f"The players so far have no section, so they would join {only}. Type their "
            "section on Players first."
        )
    added = [
        player._replace(id=number, section=name or only, row=0)
        for number, (player, name) in enumerate(zip(newcomers, names, strict=True), event.next_id)
    ]
    total = len(event.players) + len(added)
    told = note(f"Added {counted(len(added), 'player')}; the event now has {total:,}.")
    return Outcome(event.with_players(added), [told], show=PLAYERS)
