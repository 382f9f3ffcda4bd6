"""The text above and below a crosstable: title, section, system, dates and tie-breaks."""

import re
from collections.abc import Sequence
from datetime import date

from sheetpair.formats.dates import first_and_last, possible_dates
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.settings.systems import System
from sheetpair.model.text import fold_name

_BOILERPLATE = re.compile(
    r"from the tournament.database|.*chess.results|last update|letzte aktual|aus der turnier"
    r"|https?:|(final |starting )?(rank|ranking|standings?|cross ?table|wall ?chart)\b|endtabelle"
    r"|(date|location|organi[sz]er|federation|(chief )?arbiter|section|system)\b|game:",
    re.IGNORECASE,
)
_PROGRAM = re.compile(r"^(SwissSys (Standings|Wall Chart|Report)[.:]|Event:?) ", re.IGNORECASE)
_DAY = r"[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}"
_DAY += r"|[0-9]{1,2} [A-Z][a-z]{2,8} [0-9]{4}"
_DATE_LABEL = re.compile(r"(event |section )?(dat(e|um|a)|fecha)\b", re.IGNORECASE)
_ONLY_DATES = re.compile(rf"(.* - (?=.*,))?({_DAY})((,| to| -) ({_DAY}))?")
"""Vega writes the place, then the first and the last day."""
_UPDATE = re.compile(rf"(?:last update|letzte aktual\w+):? ({_DAY})|({_DAY}) [0-9:]{{8}}\b", re.I)
"""In any language, chess-results.com gives it to the second."""
_PLANNED = re.compile(r"(?:^Number of rounds |\bRd\.[0-9]+/)([0-9]{1,3})\b")
_DETAILS = {
    name: re.compile(f"(?:{label}):? (.+)", re.IGNORECASE)
    for name, label in {
        "City": "location",
        "Chief arbiter": "chief arbiter",
        "Time control": "time control",
    }.items()
}
_OWN_HEADING = re.compile(r"(.+): (?:final )?(?:crosstable|grid)\b", re.IGNORECASE)
_LEGEND = re.compile(r"#? ?(?:tie.?break|tb|wtg|desempate) ?\d+ ?[:=] ?(.+)", re.IGNORECASE)
_TIE_BREAKS = {
    "PTS": r"^points|^punkte|^puntos",
    "APRO": r"\bapro\b",
    "APPO": r"\bappo\b",
    "AOB": r"\baob\b|average of opponents.? buchholz",
    "ARO": r"\baro\b|average rating of|rating average of",
    "PTP": r"\bptp\b|perfect",
    "TPR": r"\btpr\b|^(tournament )?performance",
    "DE": r"direct encounter|results of the players in the same",
    "FB": r"fore buchholz",
    "SB": r"sonneborn",
    "BH": r"^buchholz",
    "KS": r"koya",
    "PS": r"progressive|fide.tie.break",
    "BWG": r"\bbwg\b|(wins|won|victories) with black",
    "BPG": r"\bbpg\b|most black|played with black",
    "WON": r"\bwon\b",
    "WIN": r"\bwin\b|number of (wins|victories)",
    "REP": r"\brep\b|elected to play",
}
_EDITIONS = {"2026": "2026", "2024": "2024", "2023": "2024"}


def title_in(banner: Sequence[str]) -> str:
    lines = (_PROGRAM.sub("", line) for line in banner)
    return next((line[:200] for line in lines if not _BOILERPLATE.match(line)), "")


def section_name(banner: Sequence[str]) -> str:
    """From `Section 2 - U1600`, or the end of `Spring Open: U1600`."""
    for line in reversed(banner):
        said = re.match(r"section(?: ?\d+ ?[-:]|:)? (?!date)(.+)", line, re.IGNORECASE)
        if found := said or _OWN_HEADING.match(line):
            return found[1][:40]
    last = title_in(banner[::-1])
    return "" if _LEGEND.match(last) else last.rpartition(": ")[2][:40]


def system_in(banner: Sequence[str]) -> System | None:
    """The system in a `System:` line, as SheetPair writes it."""
    lines = set(map(fold_name, banner))
    return next((each for each in System if fold_name(f"System: {each}") in lines), None)


def is_final_grid(banner: Sequence[str]) -> bool:
    return any(line.lower().endswith("final grid") for line in banner)


def details_in(banner: Sequence[str]) -> dict[str, str]:
    """The settings that the lines above a table give: its dates, place and the like."""
    said = {
        name: found[1][:200]
        for line in reversed(banner)
        for name, label in _DETAILS.items()
        if (found := label.fullmatch(line))
    }
    return said | _dates_in(banner)


def _dates_in(banner: Sequence[str]) -> dict[str, str]:
    for line in banner:
        days = re.findall(_DAY, line[:200])
        if days and (_DATE_LABEL.match(line) or _ONLY_DATES.fullmatch(line[:200])):
            first, last = first_and_last(days[0], days[-1])
            return {"Date": str(first or ""), "End date": str(last or "")}
    return {}


def last_update(lines: Sequence[str]) -> date | None:
    """The earliest such time, as a page also shows when it was fetched."""
    texts = (found[1] or found[2] for line in lines for found in _UPDATE.finditer(line))
    return min((day for text in texts for day in possible_dates(text)[:1]), default=None)


def planned_rounds(banner: Sequence[str]) -> int:
    """As chess-results.com says among an event's details or links, or 0."""
    found = next(filter(None, map(_PLANNED.search, banner)), None)
    return min(int(found[1]), MAX_ROUNDS) if found else 0


def forfeits_are_unplayed(legend: Sequence[str]) -> bool:
    """Swiss-Manager's tie-breaks of 2023 take them so even in a round robin, unless told not to."""
    said = (line.lower() for line in legend)
    return any("berger" in s and "(2023)" in s and "forfeited games count" not in s for s in said)


def tie_breaks_in(legend: Sequence[str]) -> tuple[list[str], str]:
    """The codes, or the legend's words where there is none, and the edition of the rules."""
    codes, editions = [], []
    for found in filter(None, map(_LEGEND.match, legend)):
        words = found[1].lower()
        code = next((c for c, said in _TIE_BREAKS.items() if re.search(said, words)), "")
        if "with parameter" in words:
            code = ""
        cut = re.search(r"\b(c)ut[ -]?([12])|\b(m)edian[ -]?([12])", words)
        modifier = "/" + "".join(filter(None, cut.groups())).upper() if cut else ""
        codes.append(code + modifier if code else found[1][:60])
        editions += [_EDITIONS[year] for year in re.findall(r"\((202[346])\)", words)]
    return codes, next(iter(editions), "")
