"""Adding players, to a new event or to one under way."""

from collections.abc import Iterable, Sequence

from sheetpair.actions.action import Action, Corrects, Outcome
from sheetpair.actions.settings import change_settings
from sheetpair.model.event import Event
from sheetpair.model.limits import MAX_PLAYERS, MAX_SECTIONS
from sheetpair.model.messages import invalid, note
from sheetpair.model.records import PLAYERS, Player
from sheetpair.model.text import fold_name, join_words, pluralise


def add_action(players: Sequence[Player], section: str | None = None) -> Action:
    return Action(
        "add", lambda inputs: add_players(inputs.event, players, section), corrects=Corrects.CHECKS
    )


def add_players(event: Event, newcomers: Sequence[Player], section: str | None = None) -> Outcome:
    """Add the players under new IDs. `section` is for those who name none."""
    if len(event.players) + len(newcomers) > MAX_PLAYERS:
        raise invalid(
            f"That makes more than {MAX_PLAYERS:,} players. Split the event into workbooks."
        )
    spelling = {fold_name(s.name): s.name for s in event.sections if s.name}
    names = [player.section or section or "" for player in newcomers]
    names = [name and spelling.setdefault(fold_name(name), name) for name in names]
    if len(spelling) > MAX_SECTIONS:
        raise invalid(f"That makes more than {MAX_SECTIONS} sections. Check the Section column.")
    nowhere = [player.name for player, name in zip(newcomers, names, strict=True) if not name]
    nowhere += [player.name for player in event.players if not player.section]
    if nowhere and len(spelling) > 1:
        raise invalid(
            f"No section is given for {join_words(nowhere)}. Give one in a Section column or with "
            f"--section: {join_words(list(spelling.values()), 'or')}."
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
    told = note(f"Added {pluralise(len(added), 'player')}; the event now has {total:,}.")
    return Outcome(event.with_players(added), [told], show=PLAYERS)


def start(
    blank: Event, players: Sequence[Player], assignments: Iterable[str], section: str | None = None
) -> Outcome:
    """A new event with these settings and players."""
    event = change_settings(blank, assignments).event
    return add_players(event, players, section) if players else Outcome(event)
