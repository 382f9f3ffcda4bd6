"""Changes to a player, given as `COLUMN=VALUE`."""

from collections.abc import Iterable
from typing import Any

from sheetpair.engine.messages import invalid
from sheetpair.engine.text import key, suggestion
from sheetpair.formats.fields import PLAYER_FIELDS, complaint

_EDITABLE = {key(field.heading): field for field in PLAYER_FIELDS if field.attribute != "id"}


def read_player_edits(assignments: Iterable[str]) -> dict[str, Any]:
    edits = {}
    for assignment in assignments:
        heading, equals, typed = assignment.partition("=")
        field = _EDITABLE.get(key(heading))
        if not equals or field is None:
            hint = suggestion(heading, [field.heading for field in _EDITABLE.values()])
            raise invalid(
                f"'{assignment}' sets no column that can change.{hint} "
                'Write it like "Status=Withdrawn".'
            )
        try:
            edits[field.attribute] = field.read(typed)
        except ValueError as error:
            raise invalid(f"{field.heading}: {complaint(typed, error)}") from None
    return edits
