"""The pairing systems. A new one is a line here and a Scheduler."""

from enum import Enum
from typing import NamedTuple


class Family(Enum):
    SWISS = "paired round by round, from the scores"
    FIXED = "every round written at the start"
    LADDER = "paired round by round, winners against winners"
    KNOCK_OUT = "paired stage by stage, from a bracket"


class System(NamedTuple):
    name: str
    family: Family
    scheduler: str
    tie_breaks: str
    """The default list for individual chess events."""
    aliases: tuple[str, ...] = ()
    team_scheduler: str = "engine.systems.swiss.teams:UnpairedTeams"


_SWISS_TIE_BREAKS = "BH/C1, BH, SB, DE"
_ALL_PLAY_ALL_TIE_BREAKS = "DE, SB, WIN"
_KNOCK_OUT = "engine.systems.knockout.system:KnockOut"

SWISS = System(
    "Swiss", Family.SWISS, "engine.systems.swiss.uschess.system:Swiss", _SWISS_TIE_BREAKS
)
US_CHESS = SWISS._replace(name="US Chess", tie_breaks="US Chess", aliases=("USCF",))
FIDE_DUTCH = System(
    "FIDE Dutch",
    Family.SWISS,
    "engine.systems.swiss.dutch.system:Dutch",
    _SWISS_TIE_BREAKS,
    ("Dutch", "FIDE"),
)
ROUND_ROBIN = System(
    "Round robin",
    Family.FIXED,
    "engine.systems.scheduled.round_robin:RoundRobin",
    _ALL_PLAY_ALL_TIE_BREAKS,
    ("Single round robin", "All-play-all", "RR"),
    "engine.systems.scheduled.team_round_robin:TeamRoundRobin",
)
DOUBLE_ROUND_ROBIN = ROUND_ROBIN._replace(name="Double round robin", aliases=("Double RR", "DRR"))
QUADS = System(
    "Quads",
    Family.FIXED,
    "engine.systems.scheduled.quads:Quads",
    _ALL_PLAY_ALL_TIE_BREAKS,
    ("Quad",),
)
PREARRANGED = System(
    "Prearranged", Family.FIXED, "engine.systems.scheduled.prearranged:Prearranged", "SOS, SODOS"
)
GROUPS_OF_EIGHT = System(
    "Groups of eight",
    Family.LADDER,
    "engine.systems.scheduled.groups_of_eight:GroupsOfEight",
    "SOS, SODOS",
    ("Groups of 8",),
)
KNOCK_OUT = System(
    "Knock-out",
    Family.KNOCK_OUT,
    _KNOCK_OUT,
    "Manual",
    ("Single knock-out", "Single elimination", "KO"),
    _KNOCK_OUT,
)
DOUBLE_KNOCK_OUT = KNOCK_OUT._replace(
    name="Double knock-out", aliases=("Double elimination", "Double KO")
)

SYSTEMS = (
    SWISS,
    US_CHESS,
    FIDE_DUTCH,
    ROUND_ROBIN,
    DOUBLE_ROUND_ROBIN,
    QUADS,
    PREARRANGED,
    GROUPS_OF_EIGHT,
    KNOCK_OUT,
    DOUBLE_KNOCK_OUT,
)
