"""What is wrong with an event, and which sections that blocks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sheetpair.model.event import Event, SectionChoice
from sheetpair.model.messages import Code, Level, Message, SheetPairError, note

_IF_MEANT = "If the change was meant, accept it first with `sheetpair update --force`."
_RULE_CHANGES = (Code.LOCKED_SETTING, Code.DEPARTURE)


@dataclass(frozen=True)
class Problems:
    """Messages by where they were found, warnings included.

    A problem blocks the section that it names, or the whole event if it names none.
    """

    damage: Sequence[Message] = ()
    """Accidents, such as a sorted column or a deleted row, which Undo can repair."""
    cells: Sequence[Message] = ()
    """From reading the cells. Only a person can correct these."""
    changes: Sequence[Message] = ()
    """About what was changed since the last action, such as a locked setting."""
    checks: Sequence[Message] = ()
    """About the event as it stands, from `check_event`."""

    @property
    def messages(self) -> list[Message]:
        return [*self.damage, *self.cells, *self.changes, *self.checks]

    @property
    def errors(self) -> list[Message]:
        """The messages without the warnings and notes."""
        return [message for message in self.messages if message.is_problem]

    @property
    def on_refusal(self) -> list[Message]:
        """The messages without the notes of what was taken in, since nothing is then written."""
        taken_in = {m for m in (*self.cells, *self.changes) if m.level is Level.NOTE}
        return [message for message in self.messages if message not in taken_in]

    @property
    def blocks_event(self) -> bool:
        return any(error.section is None for error in self.errors)

    @property
    def blocked_sections(self) -> frozenset[str]:
        return frozenset(error.section for error in self.errors if error.section is not None)

    def block(self, event: Event) -> Event:
        """The event with exactly these sections blocked, so that actions pass over them."""
        names = self.blocked_sections
        return event if names == event.blocked_sections else replace(event, blocked_sections=names)

    def stop_if_all_blocked(self, event: Event, section: SectionChoice) -> None:
        """Raise SheetPairError if none of the chosen sections is left to work on."""
        blocked, chosen = self.blocked_sections, set(event.chosen_names(section))
        if self.blocks_event or (blocked and blocked >= chosen):
            raise SheetPairError(*self.on_refusal)

    def for_section(self, event: Event, section: SectionChoice) -> "Problems":
        """With the problems of every other section lowered to warnings."""
        if section is None:
            return self
        chosen = (None, *event.chosen_names(section))

        def lowered(m: Message) -> Message:
            is_elsewhere = m.is_problem and m.section not in chosen
            return m._replace(level=Level.WARNING) if is_elsewhere else m

        groups = (self.damage, self.cells, self.changes, self.checks)
        return Problems(*(list(map(lowered, group)) for group in groups))

    def drop_blocked(self, event: Event) -> Event:
        """The event without the players and games of the blocked sections."""
        if not (blocked := self.blocked_sections):
            return event
        players = {p.id: p for p in event.players if p.section not in blocked}
        games = (g for g in event.games if all(seat in players for seat in g.seats))
        return replace(event, players=tuple(players.values()), games=tuple(games))


def unless_forced(messages: Iterable[Message], force: bool) -> list[Message]:
    """The messages, less those that the director has overridden with --force or a Yes."""
    return [message for message in messages if not (force and message.overridable)]


def fit_to_show(
    event: Event, messages: Iterable[Message], section: SectionChoice, *, can_force: bool = False
) -> tuple[Event, list[Message]]:
    """The sections that a reader may show, and what to say. Raises SheetPairError if none.

    Every reader passes through here, and damage stops it as it stops an action. One that has no
    --force of its own is told where to find one, and is only warned of a change of rules.
    """
    chosen = {None, *event.chosen_names(section)}
    told = [message for message in dict.fromkeys(messages) if message.section in chosen]
    if not can_force:
        told = [as_warning(m) if m.code in _RULE_CHANGES else m for m in told]
        hint = [note(_IF_MEANT)] * any(message.overridable for message in told)
        told = [*(message._replace(overridable=False) for message in told), *hint]
    problems = Problems(checks=told)
    problems.stop_if_all_blocked(event, section)
    return problems.drop_blocked(event), problems.messages


def as_warning(message: Message) -> Message:
    return message._replace(level=min(message.level, Level.WARNING), overridable=False)
