"""What a club can choose about its season."""

from pathlib import Path
from typing import NamedTuple


class Options(NamedTuple):
    title: str = ""
    best: int = 5
    """How many of a player's events count for the grand prix."""
    place_points: tuple[int, ...] = ()
    """Grand-prix points for first place, second and so on, in hundredths. Else scores count."""
    k: int = 32
    aliases: Path | None = None
    templates: Path | None = None
    assignments: tuple[str, ...] = ()
    """Settings, as `NAME=VALUE`, that override each event's own for this run."""
    encoding: str | None = None
    season_only: bool = False
    update: bool = False
    force: bool = False
    jobs: int = 0
    """How many processes; 0 for one on each core."""
