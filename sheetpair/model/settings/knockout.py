"""The settings of knock-outs and team matches."""

import re
from typing import NamedTuple

from sheetpair.model.settings.declare import Choice, Setting, Topic, points, switch, whole

MAX_TEAM_BOARDS = 100
ALTERNATE, HIGHER_SEED_WHITE, BY_LOT = "Alternate", "Higher seed White", "Lot"
TYPE_A, TYPE_B, NO_PREFERENCES = "Type A", "Type B", "None"


def _amounts(text: str) -> list[int]:
    return [points(part) for part in re.split(r"[;/\s-]+|,(?!5)", text) if part]


def _match_points(text: str) -> tuple[int, int, int]:
    """As (loss, draw, win), so that a result in halves is the index."""
    amounts = _amounts(text)
    if len(amounts) != 3 or not amounts[0] > amounts[1] >= amounts[2]:
        raise ValueError("does not fit here. Give a win, a draw and a loss, such as 2, 1, 0.")
    return amounts[2], amounts[1], amounts[0]


class ByeScores(NamedTuple):
    match_points: int
    game_points: int


class _TeamBye(Choice[int | ByeScores]):
    """A result in halves, or both scores as they are typed."""

    def __call__(self, text: str) -> int | ByeScores:
        try:
            if not re.search(r"[\d½]", text):
                return super().__call__(text)
            match_points, game_points = _amounts(text)
        except ValueError:
            raise ValueError(
                "does not fit here. Choose Draw, Win or Nothing, or give the match points and the "
                "game points, such as 2; 1.5."
            ) from None
        return ByeScores(match_points, game_points)


class KnockOutSettings(Topic, heading="Knock-outs and team matches"):
    games_per_match = Setting(
        "Games per match",
        Choice({"1": 1, "2": 2, "One": 1, "Two": 2}, shown=2),
        "1",
        "With 2, opponents play a game with each colour: in every round of a Swiss or a round "
        "robin, or in a knock-out, where the higher seed has White first.",
        locked=True,
    )
    match_colours = Setting(
        "Knock-out colours",
        Choice(
            {name: name for name in (ALTERNATE, HIGHER_SEED_WHITE, BY_LOT)}
            | {"By lot": BY_LOT, "Random": BY_LOT},
            shown=3,
        ),
        ALTERNATE,
        "Who has White in a one-game match. Alternate gives the opposite of one's last round.",
        locked=True,
        aliases=("Colours", "Match colours"),
    )
    third_place = Setting(
        "Third-place match",
        switch,
        "No",
        "In a single knock-out the losing semifinalists meet, in the final's round.",
        locked=True,
        aliases=("Third place", "3rd place match", "Third-place play-off", "Bronze match"),
    )
    grand_final_reset = Setting(
        "Grand final reset",
        switch,
        "No",
        "In a double knock-out the unbeaten finalist must lose twice.",
        locked=True,
    )
    group_by = Setting(
        "Group by",
        str,
        "",
        "Club, Federation or any column of Players: each group plays its own part of the "
        "knock-out first.",
        locked=True,
    )
    team_boards = Setting(
        "Team boards",
        whole(0, MAX_TEAM_BOARDS),
        "",
        "Teams play matches on this many boards, in a Swiss, a round robin or a knock-out. "
        "Blank for an event of individuals.",
        locked=True,
        aliases=("Boards", "Boards per match"),
    )
    match_points = Setting(
        "Match points",
        _match_points,
        "2, 1, 0",
        "For a team match won, drawn and lost.",
        locked=True,
    )
    by_game_points = Setting(
        "Rank teams by",
        Choice({"Match points": False, "Game points": True, "MP": False, "GP": True}, shown=2),
        "Match points",
        "The primary score of team matches outside a knock-out.",
    )
    team_bye = Setting(
        "Team bye",
        _TeamBye({"Draw": 1, "Win": 2, "Nothing": 0}),
        "Draw",
        "What the team left over in a Swiss round scores; or match and game points, like 2; 1.5.",
    )
    team_colours = Setting(
        "Team colours",
        Choice(
            {name: name for name in (TYPE_A, TYPE_B, NO_PREFERENCES)} | {"A": TYPE_A, "B": TYPE_B},
            shown=3,
        ),
        TYPE_A,
        "In FIDE's team Swiss. Type A heeds a colour that is two behind or was missed twice "
        "running; Type B also one that is merely due.",
        locked=True,
        aliases=("Colour preferences", "Colour preference", "Team colour preferences"),
    )
    secondary_score = Setting(
        "Secondary score",
        switch,
        "Yes",
        "In FIDE's team Swiss: whether the other score says which of two level teams ranks "
        "higher for colours.",
        locked=True,
    )
