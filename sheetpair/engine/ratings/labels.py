"""The Labels sheet: what the director knows about ratings such as `A`."""

from typing import NamedTuple

from sheetpair.model.event import Event
from sheetpair.model.messages import Code, Message, SheetPairError, fault, invalid, warning
from sheetpair.model.records import LABELS, ListRow, Player
from sheetpair.model.strength import read_rating, strength_of
from sheetpair.model.text import fold_name, suggestion


class Anchor(NamedTuple):
    """A rating for a label's average or, with `player`, for the one member who pins it."""

    rating: int
    player: int = 0


def label_of(player: Player) -> str:
    """The player's label, folded for comparing; blank if they have none."""
    label = strength_of(player.rating, go=True).label
    return label and fold_name(label)


def anchors(event: Event) -> dict[str, Anchor]:
    """By folded label. Rows that `check_labels` reports are left out."""
    return _read(event)[0]


def check_labels(event: Event) -> list[Message]:
    return _read(event)[1]


def _read(event: Event) -> tuple[dict[str, Anchor], list[Message]]:
    found: dict[str, Anchor] = {}
    messages: list[Message] = []
    rows = event.list_rows(LABELS)
    in_use = {label_of(player): player.rating for player in event.players} if rows else {}
    in_use.pop("", None)
    for row in rows:
        typed, place = row.get("Label"), row.place("Label")
        label = fold_name(typed)
        if not (row.get("Value") or row.get("Player")):
            continue
        if not label:
            messages.append(fault("This row has no Label. Type one.", place, Code.BLANK_CELL))
        elif label not in in_use:
            hint = suggestion(typed, in_use.values())
            messages.append(
                warning(f"No player has the label '{typed}'.{hint}", place, Code.UNKNOWN_NAME)
            )
        elif label in found:
            text = f"The label '{typed}' is listed twice. Keep one row."
            messages.append(fault(text, place, Code.LISTED_TWICE))
        else:
            try:
                found[label] = _anchor(event, row, label)
            except SheetPairError as error:
                messages += (m._replace(code=Code.LABEL_VALUE) for m in error.messages)
    return found, messages


def _anchor(event: Event, row: ListRow, label: str) -> Anchor:
    if not row.get("Player"):
        return Anchor(_value(event, row))
    try:
        player = event.find_player(row.get("Player"))
    except SheetPairError as error:
        raise invalid(str(error), row.place("Player")) from None
    if label_of(player) != label:
        raise invalid(
            f"{player.name} does not have the label '{row.get('Label')}'. Name a player who does.",
            row.place("Player"),
        )
    if row.get("Value"):
        return Anchor(_value(event, row), player.id)
    if not player.fide_rating:
        raise invalid(
            f"{player.name} has no FIDE rating to pin the label from. Type their rating here.",
            row.place("Value"),
        )
    return Anchor(player.fide_rating, player.id)


def _value(event: Event, row: ListRow) -> int:
    typed = row.get("Value")
    try:
        rating = strength_of(read_rating(typed), go=event.settings.is_go).rating
    except ValueError:
        rating = None
    if rating is None:
        raise invalid(f"'{typed}' is not a rating. Type one, such as 1500.", row.place("Value"))
    return rating
