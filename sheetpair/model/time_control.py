"""Reading a time control as people write it."""

import re

_ROUNDS = re.compile(r"\b(?:rounds?|rds?)\.? ?\d+(?: ?[-–&] ?\d+)?\b(?![/+:]\d)")
_NO_TIME = re.compile(r"\d+ ?(?:mov|mm|z[uü]g|coup|jugad)|move \d+|^2 ?[x×]")
"""A count of moves, or the two clocks of `2x15 min`."""
_HALF_HOUR = re.compile(r"(\d?) ?(?:½|\b1/2|,5)(?= ?(?:h|std))")
_PERIOD_OF_HOURS = re.compile(r"\b[3-5]\d/([12])\b(?!:)")
_PERIOD = re.compile(r"\b[2-5]\d ?/ ?(?=[6-9]\d|\d{3}|[12]:)")
"""`40/2` and `40/90` are 40 moves in that time, but `25/10` is a time with its increment."""
_HOURS = re.compile(r"(?<![\d:])([0-2]):(\d\d)|(\d(?:\.\d)?) ?(?:h|std)[a-z]* ?(\d\d)?")
_IN_SECONDS = re.compile(
    r"(?!\W*g(?:ame)?\W*\d)\D*(?:\d+ ?s|(?:18|2[4-9]|[3-9]\d|\d{3})0 ?(?:\+|$))"
)
"""A server's `180+2` is in seconds, but `G/180` is in minutes."""


def minutes_each(time_control: str) -> float:
    """A player's time for 60 moves, in which a second a move makes a minute. 0 if not stated.

    Where the rounds have different controls, the slowest counts.
    """
    return max(map(_minutes, _ROUNDS.split(time_control.lower())))


def _minutes(control: str) -> float:
    text = _NO_TIME.sub(" ", control)
    text = _HALF_HOUR.sub(lambda m: f" {m[1] or 0}.5", text)
    text = _PERIOD.sub(" ", _PERIOD_OF_HOURS.sub(r"\1h,", text))
    text = _HOURS.sub(lambda m: f"{60 * float(m[1] or m[3]) + int(m[2] or m[4] or 0):.0f}m", text)
    first, *rest = [*map(float, re.findall(r"\d{1,6}(?:\.\d)?", text))] or [0]
    return first / (60 if _IN_SECONDS.match(text) else 1) + sum(rest)
