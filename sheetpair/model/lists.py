"""The optional input sheets and their columns."""

from collections.abc import Mapping
from typing import NamedTuple

from sheetpair.model.records import LABELS, PRIZE_LIST, RULE_CHANGES, SCHEDULE, TEAM_LIST

PUBLISHED_PLACE = "Published place"
"""A column of Players, and of Team list, that an imported event brings."""


class ListSheet(NamedTuple):
    """The declaration of an optional input sheet."""

    name: str
    hint: str
    """A line above the headings on how to fill it in."""
    columns: Mapping[str, str]
    """Each heading with its help."""
    key: tuple[str, ...]
    """The columns that tell one row from another when copies merge. The first is required."""
    choices: Mapping[str, tuple[str, ...]] = {}
    is_typed: bool = True
    """False for a sheet that SheetPair adds when it has a first row to write."""


_PRIZE_LIST = ListSheet(
    PRIZE_LIST,
    "One row a prize. A name such as 1st, 2nd U1600 or Best girl needs no For or Place.",
    {
        "Prize": "Its name.",
        "Section": "Blank gives this prize in every section and group.",
        "For": "All, U1600, 1400-1599, Class B, Unrated, Grade K-3, Age under 12, Girls, "
        "Tag Local, Upset or Team. Join conditions with commas.",
        "Place": "1, 2, or 4 to 10 for the same prize to each of those places.",
        "Amount": "Cash, such as 150, or a multiple of the Entry fee setting, such as 3x.",
        "Award": "What cannot be shared: Trophy, Medal, Book.",
        "Priority": "Whoever could take several awards gets the one with the lowest number "
        "here, such as 1 for trophies and 2 for medals.",
        "Guaranteed": "Yes keeps the amount whole despite the setting Prizes based on.",
    },
    key=("Prize", "Section", "For", "Place"),
    choices={"Guaranteed": ("Yes", "No")},
)
_TEAM_LIST = ListSheet(
    TEAM_LIST,
    "Optional. One row a team, for its number and affiliation. For a line-up, add a row with "
    "Team, Round and Line-up.",
    {
        "Team": "As in the Team column of Players.",
        "Number": "The seed, or the number in a round robin. Blank: by average rating.",
        "Club": "For Group by in a knock-out, as is any column that you add.",
        "Federation": "For Group by in a knock-out.",
        "Section": "Only where two sections have teams of the same name.",
        "Round": "The rounds of this line-up, like 3 or 3-5. Blank: every other round.",
        "Line-up": "Names or IDs from board 1 down, with ; between them.",
    },
    key=("Team", "Section", "Round"),
)
_SCHEDULE = ListSheet(
    SCHEDULE,
    "Optional. One row a round. A row with a Section overrides the row without one.",
    {
        "Round": "The round's number.",
        "Date": "Like 2026-05-31.",
        "Time": "Like 14:30 or 2:30 pm.",
        "Section": "Blank for all sections.",
    },
    key=("Round", "Section"),
)
_LABELS = ListSheet(
    LABELS,
    "Optional. Give a label its Value, or name one Player of that label whose rating you know.",
    {
        "Label": "As in the Rating column of Players, such as A.",
        "Value": "The label's average rating. With a Player, that player's rating instead.",
        "Player": "A name or ID. The label gets the value that puts this player at their rating.",
    },
    key=("Label",),
)
_RULE_CHANGES = ListSheet(
    RULE_CHANGES,
    "Filled in by SheetPair: where a FIDE event departed from its announced rules.",
    {
        "From round": "The first round in which the change held.",
        "Rule": "A setting, the column Avoid or Team, or a further half-point bye.",
        "Was": "What held in the earlier rounds.",
        "Now": "What it was changed to.",
        "Player": "Blank for a setting.",
        "ID": "That player's.",
        "Section": "Blank in an event with one section.",
    },
    key=("Rule", "Section", "Player", "Was", "Now"),
    is_typed=False,
)
_ALL = (_PRIZE_LIST, _TEAM_LIST, _SCHEDULE, _LABELS, _RULE_CHANGES)
LIST_SHEETS = {sheet.name: sheet for sheet in _ALL}
