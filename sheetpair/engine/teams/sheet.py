"""The Team list: numbers, affiliations and line-ups."""

from sheetpair.engine.model import TEAM_LIST, ListSheet

SHEET = ListSheet(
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
