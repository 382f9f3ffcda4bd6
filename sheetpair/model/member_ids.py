"""The IDs that federations give their members, and which of a player's columns holds each."""

import re

from sheetpair.model.records import Player

ID_COLUMNS = {"FIDE ID": "fide_id", "National ID": "national_id", "NWSRS ID": "nwsrs_id"}
"""Each with its field."""
US_CHESS_ID = re.compile(r"(?!0{8})[0-9]{8}")
NWSRS_ID = re.compile(r"[A-Z0-9]{3}[A-N](?:[A-Z0-9]{4})?|[A-Z0-9]{4}", re.IGNORECASE)
"""School and grade, then the personal part, which a new player does not have yet."""


def plain_id(typed: str) -> str:
    """Programs pad IDs with noughts, save them as `77.0`, and write 0 or a word for none."""
    text = "".join(typed.upper().split()).removesuffix(".0").lstrip("0")
    return text if any(digit in text for digit in "123456789") else ""


def member_ids(player: Player) -> dict[str, str]:
    """What identifies the player, by column. Of an NWSRS ID, that is the personal part."""
    ids = {
        "FIDE ID": plain_id(player.fide_id),
        "National ID": plain_id(player.national_id),
        "NWSRS ID": player.nwsrs_id[4:].upper(),
    }
    return {column: number for column, number in ids.items() if number}


def nwsrs_id(player: Player) -> str:
    """An event that only NWSRS rates may keep its IDs under National ID."""
    is_national = not US_CHESS_ID.fullmatch(player.national_id)
    return (player.nwsrs_id or (player.national_id if is_national else "")).upper()
