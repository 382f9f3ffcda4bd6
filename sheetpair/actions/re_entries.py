"""A person's second entry (US Chess 28S): what follows from it, and what can be wrong with it."""

from collections.abc import Hashable, Iterator, Sequence

from sheetpair.actions.action import Action, CheckedInputs, Outcome
from sheetpair.model.event import Event
from sheetpair.model.member_ids import member_ids
from sheetpair.model.messages import Code, Message, fault, note, refused, warning
from sheetpair.model.names import name_key
from sheetpair.model.records import PLAYERS, Player, Status

_OF_THE_PERSON = (
    *("rating", "fide_rating", "team", "avoid", "title", "federation", "fide_id", "national_id"),
    *("born", "sex", "grade", "tag", "fide_k", "rated_games", "nwsrs_id", "state", "expires"),
)
_COLUMN = "Re-entry of"


def re_enter_action(who: str, into: str = "") -> Action:
    """With no `into` the new entry is in the same section."""

    def run(inputs: CheckedInputs) -> Outcome:
        event = inputs.event
        earlier = event.find_player(who)
        earlier = event.by_id[event.latest_entry.get(earlier.id, earlier.id)]
        section = event.section(into or earlier.section)
        if not any(game.black and earlier.id in game.seats for game in event.games):
            raise refused(
                f"{earlier.name} has had no game, and needs no re-entry. Change the Section or the "
                "Status on Players instead."
            )
        entry = Player(event.next_id, earlier.name, section=section.name, surname=earlier.surname)
        entry = entry._replace(re_entry_of=earlier.id, checked_in=bool(section.settings.check_in))
        return Outcome(event.with_players([entry]), show=PLAYERS)

    return Action("re-enter", run)


def with_re_entries(before: Event, after: Event, changed: Sequence[Player]) -> Outcome:
    """A new re-entry withdraws the earlier entry, and takes from it the details left blank."""
    messages = []
    for player in [after.by_id[player.id] for player in changed if player.re_entry_of]:
        player, old = after.by_id[player.id], before.by_id.get(player.id)
        if (old and old.re_entry_of == player.re_entry_of) or _objection(after, player):
            continue
        earlier = after.by_id[player.re_entry_of]
        blank = Player(0, "")
        details = {
            field: getattr(earlier, field)
            for field in _OF_THE_PERSON
            if getattr(player, field) == getattr(blank, field)
        }
        withdrawn = earlier._replace(status=Status.WITHDRAWN)
        after = after.with_players([player._replace(**details), withdrawn])
        text = (
            f"{player.name} re-enters as ID {player.id}. The earlier entry, ID {earlier.id}, is "
            "withdrawn and keeps its games."
        )
        home = next((s for s in after.sections if player.id in s.by_id), None)
        if home and home.last_round and not player.byes:
            text += " For byes in the rounds before, type their numbers under Byes."
        messages.append(note(text))
    return Outcome(after, messages)


def second_entries(event: Event) -> dict[int, int]:
    """By ID, the rows that look like a re-entry and do not say so, each with the earlier entry.

    That one has the same name or federation ID, and has played; this one has not been paired.
    """
    seated = {seat for game in event.games if game.counts for seat in game.seats}
    fresh = [p for p in event.players if p.id not in seated and not p.re_entry_of]
    played = {seat for game in event.games if game.black and fresh for seat in game.seats} & seated
    earlier = [event.by_id[who] for who in sorted(played) if who not in event.latest_entry]
    holders = {mark: player for player in earlier for mark in _marks(player)}
    return {
        player.id: holders[mark].id
        for player in fresh
        for mark in _marks(player)
        if mark in holders and _is_one_person(player, holders[mark])
    }


def _marks(player: Player) -> list[Hashable]:
    """The surest last."""
    return [name_key(player.name), *member_ids(player).items()]


def offer_of_re_entry(event: Event, entry: int, earlier: int) -> Message:
    player, old = event.by_id[entry], event.by_id[earlier]
    shared = [column for column, _ in member_ids(player).items() & member_ids(old).items()]
    text = (
        f"{old.name} (ID {earlier}) and {player.name} (ID {entry}) have the same "
        f"{min(shared, default='name')}. Is this a re-entry? Then type {earlier} under {_COLUMN}, "
        f"in the row of ID {entry}. If one person is entered twice by mistake, delete that row."
    )
    return warning(text, player.place(), Code.RE_ENTRY, earlier)


def check_re_entries(event: Event) -> Iterator[Message]:
    for player in [player for player in event.players if player.re_entry_of]:
        place, earlier = player.place(_COLUMN), event.by_id.get(player.re_entry_of)
        if objection := _objection(event, player):
            told = fault(objection, place, Code.RE_ENTRY, player.id)
            yield told._replace(section=player.section)
        elif earlier and earlier.status != Status.WITHDRAWN:
            text = (
                f"{player.name} has re-entered as ID {player.id}, so ID {earlier.id} cannot play "
                f"on. Set its Status to Withdrawn, or clear {_COLUMN}."
            )
            told = fault(text, earlier.place("Status"), Code.RE_ENTRY, earlier.id)
            yield told._replace(section=earlier.section)
        elif any(
            s.name == player.section and not s.features.pairs_by_score for s in event.sections
        ):
            text = f"{player.name} may meet earlier opponents again: only a Swiss keeps them apart."
            yield warning(text, place, Code.NO_EFFECT)


def _objection(event: Event, player: Player) -> str:
    earlier = event.by_id.get(player.re_entry_of)
    if earlier is None:
        return (
            f"No player has ID {player.re_entry_of}. Type the ID of {player.name}'s earlier entry."
        )
    if earlier.id == player.id:
        return f"That is {player.name}'s own ID. Type the earlier entry's."
    if player.id in event.earlier_entries.get(earlier.id, ()):
        return f"ID {earlier.id} is itself a re-entry of ID {player.id}. Clear one of the two."
    if not _is_one_person(player, earlier):
        return (
            f"ID {earlier.id} is {earlier.name}, who does not seem to be {player.name}. Correct "
            "the ID, or give both entries the same name and federation ID."
        )
    rivals = (p for p in event.players if p.re_entry_of == earlier.id and p.id < player.id)
    if rival := next(rivals, None):
        return f"ID {earlier.id} has re-entered already, as ID {rival.id}. Type {rival.id} instead."
    return ""


def _is_one_person(one: Player, other: Player) -> bool:
    if member_ids(one).keys() & member_ids(other).keys():
        return bool(member_ids(one).items() & member_ids(other).items())
    # A desk often adds a word, as in "Ann Lee (re-entry)".
    mine, theirs = set(name_key(one.name)), set(name_key(other.name))
    return mine <= theirs or theirs <= mine
