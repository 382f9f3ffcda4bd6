"""What follows from a change to the inputs, whether by hand or by an action."""

from collections.abc import Iterator

from sheetpair.actions.checks import doubts
from sheetpair.actions.corrections import corrections
from sheetpair.actions.hand_pairings import noted_hand_pairings
from sheetpair.actions.outcome import Outcome, applied, in_section
from sheetpair.actions.snapshot import GAME, PLAYER, SETTING, Changes, keyed_games
from sheetpair.engine.event import Event
from sheetpair.engine.messages import Level, Message, note
from sheetpair.engine.model import Player
from sheetpair.engine.pairing.scheduler import Draw
from sheetpair.engine.section import Section
from sheetpair.engine.settings import ALL_SETTINGS


def consequences(before: Event, after: Event, changed: Changes) -> Outcome:
    tables = {key[0] for key in changed}
    players = [after.by_id[key[1]] for key, new in changed.items() if key[0] == PLAYER and new]
    messages = doubts(after, [p for p in players if _is_news(before.by_id.get(p.id), p)])
    after, moves = _renumbered_movers(before, after, players)
    messages += moves
    earlier = {section.name: section for section in before.sections}
    for name in [section.name for section in after.sections if section.name in earlier]:
        if name in after.held_up or not earlier[name].rows:
            continue
        if SETTING in tables:
            messages += in_section(earlier[name], _locked(earlier[name], after.section(name)))
        for follow in (_system_follows, _handicaps_follow):
            draw = follow(earlier[name], after.section(name))
            after = applied(after, draw)
            messages += in_section(earlier[name], draw.messages)
    if GAME in tables:
        known = keyed_games(before)
        typed = {key for key, new in changed.items() if key[0] == GAME and new and key not in known}
        after, remarks = noted_hand_pairings(after, typed)[:2]
        messages += [*remarks, *corrections(after, known, changed)]
    return Outcome(after, messages)


def _is_news(old: Player | None, new: Player) -> bool:
    facts = ("name", "rating", "fide_rating", "section", "byes", "fide_id", "national_id")
    return old is None or any(getattr(old, fact) != getattr(new, fact) for fact in facts)


def _system_follows(before: Section, after: Section) -> Draw:
    return after.scheduler.follow(before)


def _handicaps_follow(before: Section, after: Section) -> Draw:
    if not after.settings.is_go:
        return Draw()
    from sheetpair.engine.handicaps import follow_ranks

    return follow_ranks(before, after)


def _renumbered_movers(
    before: Event, after: Event, changed: list[Player]
) -> tuple[Event, list[Message]]:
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
    return after.with_players(
        p._replace(sno=0, group="") for p in movers
    ) if movers else after, told


def _locked(before: Section, after: Section) -> Iterator[Message]:
    if not (before.last_round and after.last_round):
        return
    for setting in ALL_SETTINGS:
        if before.settings.typed.get(setting.name) == after.settings.typed.get(setting.name):
            continue
        locked = setting.locked(before.settings) if callable(setting.locked) else setting.locked
        if locked and getattr(before.settings, setting.attribute) != getattr(
            after.settings, setting.attribute
        ):
            was = setting.text_in(before.settings) or "blank"
            text = (
                f"{setting.name} is locked, because changing it would alter pairings or scores "
                f"already made. Keep it at {was}, or unpair every round."
            )
            yield Message(Level.REFUSED, text, setting.place_in(after.settings), overridable=True)
