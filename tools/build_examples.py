"""Plays the example events in workbooks/examples/ again: `python -m tools.build_examples`."""

import subprocess
import sys
from pathlib import Path

from tools.examples import (
    blitz,
    double_knockout,
    go_day,
    keizer_season,
    mcmahon_open,
    quads,
    team_swiss,
)

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "workbooks" / "examples"

if __name__ == "__main__":
    for example in (blitz, double_knockout, go_day, keizer_season, mcmahon_open, quads, team_swiss):
        example.build(EXAMPLES / f"{example.__name__.rpartition('.')[2]}.xlsx")
    day = [sys.executable, "-m", "tests.support.desk_day", str(EXAMPLES / "desk_day.xlsx")]
    subprocess.run(day, cwd=ROOT, check=True)
