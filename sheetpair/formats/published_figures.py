"""Finding the tie-breaks, and the edition of the rules, that give the figures in a table."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product
from typing import NamedTuple

from sheetpair.engine.standings.teams import field_of_teams
from sheetpair.engine.tiebreaks.catalogue import ListUse, read_list
from sheetpair.engine.tiebreaks.field import Field, players_field
from sheetpair.engine.tiebreaks.rule import ListedTieBreak
from sheetpair.formats.imported import Remarks
from sheetpair.model.event import Section
from sheetpair.model.points import POINT
from sheetpair.model.settings import Settings
from sheetpair.model.settings.standings import RULES_2024, RULES_2026, VIRTUAL_OPPONENT
from sheetpair.model.text import join_words

POINTS, DIRECT_ENCOUNTER = "PTS", "DE"
_FOR_PLAYERS = (
    "BH, BH/C1, BH/M1, BH/C2, BH/M2, SB, SB/C1, PS, PS/C1, WIN, WON, BWG, BPG, KS, REP, ARO, "
    "ARO/C1, ARO/C2, ARO/M1, TPR, APRO, PTP, APPO, AOB, FB, FB/C1, MMED, SOLK, CUM, OCUM, USSB"
)
"""The commoner first, as the first of several that fit is taken."""
_FOR_TEAMS = "MPvGP, EMGSB, EMGSB/C1, EMMSB, EMMSB/C1, EGGSB, EGMSB, BH, BH/C1, BH/M1, BH:GP, WIN"
_STAND_IN_RATINGS = ("1400", "1000")
"""FIDE's rating floors, which Swiss-Manager gives the unrated."""
_FIT = Fraction(9, 10)
"""The part of a column that must come out the same. Arbiters do correct a few by hand."""
_SAMPLE = 12
_RULES = Settings.tie_break_rules.name


class Figures(NamedTuple):
    """A table's column of tie-break values."""

    heading: str
    code: str
    """Blank where the table does not say which tie-break it is."""
    values: Mapping[int, float]
    """By entrant."""
    said: str = ""
    """The legend's words for it."""


class _Fit(NamedTuple):
    code: str
    matches: int


class Reproduced(NamedTuple):
    codes: list[str]
    """One for each column; blank where none fits."""
    settings: dict[str, str]


def reproduced(
    section: Section, columns: Sequence[Figures], given: Mapping[str, str], remarks: Remarks
) -> Reproduced:
    """Try each way of counting, the section's own first, and keep the one that fits best."""
    if not section.scored_rounds or not any(column.values for column in columns):
        return Reproduced([column.code for column in columns], {})
    section = replace(section, settings=section.settings.replaced(given))
    best: tuple[int, dict[str, str], list[_Fit]] = (-1, {}, [])
    for settings in _conventions(section, given):
        trial = replace(section, settings=section.settings.replaced(settings))
        fits = list(_fits(trial, columns))
        found = (sum(fit.matches for fit in fits), settings, fits)
        best = found if found[0] > best[0] else best
        if all(fit.matches == len(c.values) for fit, c in zip(fits, columns, strict=True)):
            break
    _, settings, fits = best
    rules = section.settings.replaced(settings).tie_break_rules
    _tell(section, columns, fits, settings, rules, remarks)
    return Reproduced([c.code or fit.code for c, fit in zip(columns, fits, strict=True)], settings)


def _conventions(section: Section, given: Mapping[str, str]) -> Iterator[dict[str, str]]:
    """Only the settings that differ from the section's, and none that the caller gives."""
    settings = section.settings
    editions = [
        e for e in (RULES_2026, RULES_2024, VIRTUAL_OPPONENT) if e != settings.tie_break_rules
    ]
    rated = [section.rating(player) is not None for player in section.entries]
    options = {
        Settings.unrated_in_tie_breaks.name: _STAND_IN_RATINGS if any(rated) > all(rated) else (),
        Settings.forfeits_unplayed.name: (
            ("Unplayed",) if section.features.writes_whole_schedule else ()
        ),
        _RULES: () if Settings.date.name in given else editions,
    }
    open_ones = {name: ("", *texts) for name, texts in options.items() if name not in given}
    for texts in product(*open_ones.values()):
        yield {name: text for name, text in zip(open_ones, texts, strict=True) if text}


def _fits(section: Section, columns: Sequence[Figures]) -> Iterator[_Fit]:
    of_teams = section.features.pairs_teams
    field = field_of_teams(section) if of_teams else players_field(section, section.cards)
    use, usual = (ListUse.TEAMS, _FOR_TEAMS) if of_teams else (ListUse.PLAYERS, _FOR_PLAYERS)
    taken = {column.code for column in columns}
    for index, column in enumerate(columns):
        values = {who: value for who, value in column.values.items() if who in field.cards}
        entries = [
            entry
            for entry in read_list(column.code or usual, use).entries
            if entry.tie_break.measure and (column.code or entry.code not in taken)
        ]
        if column.code and not entries:
            # The points, and a tie-break that only splits a group, have no figures to compare.
            yield _Fit(column.code, len(column.values))
            continue
        fits = [_Fit(entry.code, _matches(field, entry, values)) for entry in entries]
        if not column.code:
            plain = [f for f in _plain_fits(field, values, columns[:index]) if f.code not in taken]
            # A column of zeros would fit anything that has not begun to count.
            fits = plain + fits if any(values.values()) else plain
        fit = max(fits, key=lambda fit: fit.matches, default=_Fit("", 0))
        fit = fit if fit.matches and fit.matches >= _FIT * len(values) else _Fit("", 0)
        taken.add(fit.code)
        yield fit


def _matches(field: Field, entry: ListedTieBreak, values: Mapping[int, float]) -> int:
    measure, scored = entry.tie_break.measure, field.on(entry.modifiers.score)
    if not measure or entry.lacks(scored):
        return 0

    def agrees(who: int) -> bool:
        ours = (measure(scored, entry.modifiers, who).value or 0) / entry.tie_break.scale
        # A table may round to one decimal, or a rating the other way.
        return abs(ours - values[who]) <= (1 if values[who] > 999 else 0.051)

    sample = list(islice(values, _SAMPLE))
    return sum(map(agrees, values)) if 2 * sum(map(agrees, sample)) >= len(sample) else 0


def _plain_fits(
    field: Field, values: Mapping[int, float], earlier: Sequence[Figures]
) -> list[_Fit]:
    """The points; and direct encounter, which is 0 but for those who are still tied and met."""
    fits = [_Fit(POINTS, sum(value * POINT == field.scores[who] for who, value in values.items()))]
    level = {who: (field.scores[who], *(c.values.get(who) for c in earlier)) for who in values}
    sizes = Counter(level.values())
    met = {
        who: sum(level.get(result.opponent) == level[who] for result in field.cards[who])
        for who in values
    }
    if all(met[who] or sizes[level[who]] > 2 for who, value in values.items() if value) and all(
        0 <= value <= sizes[level[who]] * max(met[who], 1) for who, value in values.items()
    ):
        fits.append(_Fit(DIRECT_ENCOUNTER, len(values)))
    return fits


def _tell(
    section: Section,
    columns: Sequence[Figures],
    fits: Sequence[_Fit],
    settings: Mapping[str, str],
    rules: str,
    remarks: Remarks,
) -> None:
    found = [
        f"{column.heading} is {'the points' if fit.code == POINTS else fit.code}"
        + (f" ({fit.matches} of {len(column.values)} agree)" * (fit.matches < len(column.values)))
        for column, fit in zip(columns, fits, strict=True)
        if fit.code and not column.code
    ]
    where = f"{section.name}: " if section.name else ""
    how = join_words([f"{name} at {text}" for name, text in {_RULES: rules, **settings}.items()])
    if found:
        remarks.note(f"{where}By the table's figures, {join_words(found)}, with {how}.")
    elif settings:
        remarks.note(f"{where}The table's tie-break figures come out with {how}.")
    if missed := [
        c.heading for c, fit in zip(columns, fits, strict=True) if c.code and not fit.code
    ]:
        remarks.note(
            f"{where}No edition of the rules gives the table's figures under "
            f"{join_words(missed)} from its results. Those shown are SheetPair's."
        )
