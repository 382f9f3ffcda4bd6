"""The words that go with standings: why this order, and what the columns mean."""

from collections.abc import Sequence

from sheetpair.engine.standings.players import Order
from sheetpair.engine.tiebreaks.rule import Amount, ListedTieBreak
from sheetpair.model.event import Section
from sheetpair.model.results import Result
from sheetpair.model.settings.standings import VIRTUAL_OPPONENT
from sheetpair.model.text import pluralise
from sheetpair.tables.ratings import as_of
from sheetpair.tables.table import Column

_LONGEST_LABEL = 22


def comparison(entry: ListedTieBreak, own: Amount | None, other: Amount | None) -> str:
    """`on Buchholz, 13 to 12.5`."""
    if entry.tie_break.split:
        return f"on {entry.name.lower()}"
    theirs = "none" if other is None else entry.shown(other)
    label = entry.code if len(entry.name) > _LONGEST_LABEL else entry.name
    return f"on {label}, {entry.shown(own)} to {theirs}"


def sharing(first: int, last: int, entries: Sequence[ListedTieBreak]) -> str:
    others = pluralise(last - first, "other")
    return f"Shared with {others}{': level on every tie-break' if entries else ''}"


def reasons(division: Section, order: Order) -> list[str]:
    """For each standing, what separates it from the next place on the same score."""
    rows, names = order.standings, division.event.names
    said = []
    for row in rows:
        words = []
        if row.first != row.last:
            by_system = (row.placing and row.placing.shared) or row.player.id in order.overruled
            words.append(sharing(row.first, row.last, () if by_system else order.entries))
        following = rows[row.last] if row.last < len(rows) else None
        if following and row.ahead_by is not None:
            values, rival = order.values[row.ahead_by], following.player.id
            how = comparison(order.entries[row.ahead_by], values[row.player.id], values[rival])
            words.append(f"Ahead of {names[rival]} {how}")
        elif following and following.points == row.points and row.placing and row.placing.words:
            how = "by the bracket" if row.placing.shared else f"as {row.placing.words.lower()}"
            words.append(f"Ahead of {names[following.player.id]} {how}")
        elif following and following.points == row.points and order.overruled:
            words.append(f"Ahead of {names[following.player.id]} as published")
        said.append(". ".join(words))
    return said


def brief_reasons(division: Section, order: Order, full: Sequence[str]) -> list[str]:
    """Only the tie-break: the figures and any shared place stand beside it on the wall."""
    names = [entry.code if division.settings.is_go else entry.name for entry in order.entries]
    return [
        names[row.ahead_by] if row.ahead_by is not None else whole * (row.first == row.last)
        for row, whole in zip(order.standings, full, strict=True)
    ]


def stage(division: Section, what: str) -> str:
    """`final standings` or `standings after round 3`."""
    if division.is_over:
        return f"final {what}"
    return f"{what} {as_of(division)}" if division.scored_rounds and division.rounds_known else what


def progress_notes(division: Section) -> list[str]:
    """A note on missing results and unfinished games, if there are any."""
    if not division.scored_rounds:
        return ["No results yet."]
    rounds = max(division.rounds_begun, 1)
    missing = sum(game.round <= rounds for game in division.pending)
    adjourned = sum(game.result == Result.ADJOURNED for game in division.games)
    counts = {("result", "missing"): missing, ("game", "unfinished"): adjourned}
    open_games = [
        f"{pluralise(count, noun)} {'is' if count == 1 else 'are'} {state}"
        for (noun, state), count in counts.items()
        if count
    ]
    return [f"{' and '.join(open_games)}, so places may still change."] if open_games else []


def unusable_notes(order: Order) -> list[str]:
    lacking = {entry.name: entry.lacks(order.field) for entry in order.entries}
    return [f"{name} is not applied: {why}." for name, why in lacking.items() if why]


def explained(section: Section, column: Column, entry: ListedTieBreak) -> Column:
    """A tie-break's column, with its name and what it means. Go players know the letters."""
    title = entry.code if entry.code == entry.name else f"{entry.code} ({entry.name})"
    label = "" if section.settings.is_go else entry.name
    return column._replace(label=label, legend=f"{title}: {entry.meaning}")


def rules_note(order: Order) -> list[str]:
    field = order.field
    if field.fixed or not any(e.tie_break.uses_stand_ins for e in order.entries):
        return []
    if field.edition == VIRTUAL_OPPONENT:
        return ["A bye or forfeit counts as a game against a virtual opponent (FIDE before 2023)."]
    return [f"A bye or forfeit counts as a game against a stand-in (FIDE's {field.edition} rules)."]
