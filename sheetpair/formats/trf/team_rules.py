"""The records that say how teams are scored and paired, as settings."""

import re
from collections.abc import Collection, Iterable

from sheetpair.engine.matches import Match
from sheetpair.engine.tiebreaks.team_field import bye_scores
from sheetpair.formats.imported import Remarks
from sheetpair.formats.trf.records import Records
from sheetpair.formats.trf.restrictions import read_forbidden_pairs, read_virtual_points
from sheetpair.model.points import as_number
from sheetpair.model.settings import Settings
from sheetpair.model.settings.knockout import NO_PREFERENCES, TYPE_A, TYPE_B, ByeScores
from sheetpair.model.settings.systems import System

_FIDE_SWISS = re.compile(r"FIDE_TEAM(?:_TYPE([AB]))?(?:_([MG]P))?(?:_([MG]P))?(_BAKU)?")
_TYPES = {"A": TYPE_A, "B": TYPE_B}


def is_fide_swiss(records: Records) -> bool:
    code = records.value("192").upper()
    return bool(
        _FIDE_SWISS.fullmatch(code) if code else "FIDE DUTCH" in records.value("092").upper()
    )


def fide_swiss_code(settings: Settings) -> str:
    """For record 192."""
    kind = [f"TYPE{letter}" for letter, name in _TYPES.items() if name == settings.team_colours]
    scores = ["MP", "GP"][:: -1 if settings.by_game_points else 1][: 1 + settings.secondary_score]
    return "_".join(["FIDE_TEAM", *kind, *scores, *["BAKU"] * (settings.acceleration == "Baku")])


def match_scoring(records: Records, settings: Settings) -> dict[str, str]:
    """`settings` have the boards and the points of a game."""
    texts = {}
    worth = {"W": 200, "D": 100, "L": 0}
    if record := records.last("362"):
        found = re.findall(r"T([WDL]) *([\d.]+)", record.text.upper())
        stated = worth | {code: record.points(value) for code, value in found}
        if stated != worth and stated["W"] > stated["D"] >= stated["L"]:
            texts["Match points"] = _listed(stated.values())
    if record := records.last("320"):
        scores = ByeScores(record.points(record.field(5, 8)), record.points(record.field(10, 13)))
        bye, scored = Settings.team_bye, settings.replaced(texts)
        named = {bye_scores(bye.read(name), scored): name for name in bye.choices}
        if not record.field(10, 13):
            scores = next((s for s in named if s.match_points == scores.match_points), scores)
        text = named.get(scores) or _listed(scores)
        texts[bye.name] = "" if text == bye.default else text
    if _is_by_game_points(records):
        texts["Rank teams by"] = "Game points"
    return texts


def swiss_rules(
    records: Records, stated: System, numbers: Collection[int], remarks: Remarks
) -> dict[str, str]:
    """`stated` is the system that the header gives, and `numbers` are those of the teams."""
    if is_fide_swiss(records):
        stated = System.FIDE_DUTCH
    elif stated is System.FIDE_DUTCH and records.value("192"):
        stated = System.SWISS
    score_columns = (9, 13) if _is_by_game_points(records) else (4, 8)
    texts = {
        "System": stated.value,
        "Virtual points": read_virtual_points(records, numbers, remarks, score_columns),
        "Forbidden pairs": read_forbidden_pairs(records, numbers, remarks),
    }
    if code := _FIDE_SWISS.fullmatch(records.value("192").upper()):
        letter, primary, secondary, baku = code.groups()
        # With no score named, the code stands for TYPEA_MP_GP.
        kind = _TYPES.get(letter, NO_PREFERENCES if primary else TYPE_A)
        texts["Team colours"] = "" if kind == TYPE_A else kind
        texts["Secondary score"] = "No" if primary and not secondary else ""
        texts["Acceleration"] = "Baku" if baku and not records.all("250") else ""
    return texts


def first_colour(opening: Iterable[Match]) -> dict[str, str]:
    """The one that round 1 shows (C.04.6 article 4.3.1)."""
    matches = [match for match in opening if match.second]
    if not matches:
        return {}
    white, black = min(([team.sno for team in match.sides] for match in matches), key=min)
    return {"First colour": "White" if (white < black) == min(white, black) % 2 else "Black"}


def _is_by_game_points(records: Records) -> bool:
    return bool(re.search(r"(?<!_MP)_GP", records.value("192").upper()))


def _listed(amounts: Iterable[int]) -> str:
    return "; ".join(str(as_number(amount)) for amount in amounts)
