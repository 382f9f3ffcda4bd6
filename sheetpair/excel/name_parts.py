"""Names that Players holds in two columns, such as First name and Last name."""

from collections.abc import Sequence

from sheetpair.excel.input_sheet import InputSheet
from sheetpair.model.cells import cell_text
from sheetpair.model.messages import Code, Message, warning
from sheetpair.model.names import find_words, name_of, with_surname
from sheetpair.model.records import Player


def with_whole_names(
    sheet: InputSheet, players: Sequence[Player], problems: list[Message]
) -> Sequence[Player]:
    """Beside a part of the name, Name holds the whole, the other part or nothing."""
    column = sheet.first_names
    if column is None and sheet.column("Surname") is None:
        return players
    firsts = [cell_text(sheet.raw(player.row, column)) for player in players]
    lacking = [_lacks(p.name, first or p.surname) for p, first in zip(players, firsts, strict=True)]
    if sheet.has_given_names:
        # Someone may be called Lee Lee.
        lacking = [lacks or p.name == p.surname for p, lacks in zip(players, lacking, strict=True)]
    is_a_part = sheet.has_given_names or 2 * sum(lacking) > max(
        2, sum(bool(p.name) for p in players)
    )
    whole = []
    for player, first, lacks in zip(players, firsts, lacking, strict=True):
        name, surname = player.name, player.surname
        if not name:
            name = f"{first} {surname}".strip()
        elif lacks and not (first and surname) and (is_a_part or " " not in name):
            name, surname = (f"{first} {name}", name) if first else (f"{name} {surname}", surname)
        elif _lacks(name, surname):
            text = f"'{surname}' is no part of the name {name}. Correct or clear it."
            problems.append(warning(text, player.place("Surname"), Code.NO_EFFECT))
        joined = player._replace(name=name)
        whole.append(joined if _lacks(name, surname) else with_surname(joined, surname))
    return whole


def _lacks(name: str, part: str) -> bool:
    return bool(name and part) and not find_words(part, name)


def in_parts(player: Player) -> Player:
    """With the fields as a sheet has them that keeps given names where Name would be."""
    surname, given = name_of(player)
    return player._replace(name=given or surname, surname=surname if given else "")
