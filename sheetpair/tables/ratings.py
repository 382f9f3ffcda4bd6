"""The Ratings sheet, and the rating columns beside the standings."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import inf

from sheetpair.engine.ratings.estimates import fide_estimates, us_chess_estimates
from sheetpair.engine.ratings.section_ratings import SectionRatings, ratings_of
from sheetpair.engine.ratings.shown import ShownRating
from sheetpair.engine.ratings.starts import UNRATED, average
from sheetpair.model.cells import Value
from sheetpair.model.event import Event, Section
from sheetpair.model.settings.posting import Detail
from sheetpair.model.strength import nearest_rank, rank_name
from sheetpair.model.text import join_words
from sheetpair.tables.posting import shows, strength
from sheetpair.tables.table import SIGNED, Column, Look, Table
from sheetpair.tables.view import Filled, View, table_of

_ByPlayer = tuple[Column, Mapping[int, Value]]
"""A column with its cells by player ID."""

_SIGNED_TENTHS = "+0.0;-0.0;0.0"
_STRENGTHS = ("Start", "Performance", "Fitted")
_PERFORMANCE = "Performance: the strength at which these results were to be expected."
_FITTED = "Fitted: the strength that best explains all the games of the section together."


def ratings(event: Event, view: View) -> list[Table]:
    return [_table(section) for section in view.sections(event)]


def beside_standings(division: Section, players: Sequence[int]) -> list[Filled]:
    """Performance, Change and, once the section is over, Fitted. The change that people see is
    the federation's."""
    section = _section_of(division)
    rated = ratings_of(section)
    known = [player for player in players if player in rated.players]
    change, changes = _change(rated, known)
    filled = [
        _performance(division, rated, known),
        (change._replace(for_people=False), changes),
        *(_official_change(rated) if shows(division, Detail.RATING_CHANGE) else []),
    ]
    if section.is_over:
        fitted = Column("Fitted", Look.RIGHT, posted=shows(division, Detail.FITTED), legend=_FITTED)
        filled.append((fitted, _shown(rated, rated.fitted, known)))
    return _in_rows(section, filled, players)


def _official_change(rated: SectionRatings) -> list[_ByPlayer]:
    changes: Mapping[int, Value]
    if (fide := fide_estimates(rated)) and fide.changes:
        federation, number_format, changes = "FIDE", _SIGNED_TENTHS, fide.changes
    elif after := us_chess_estimates(rated):
        federation, number_format = "US Chess", SIGNED
        before = {p: rated.players[p].rating for p in after if p in rated.opponents}
        changes = {p: round(after[p]) - int(old) for p, old in before.items() if old.isdecimal()}
    else:
        return []
    heading = f"{federation} change"
    legend = f"{heading}: an estimate of what the rating gains or loses, not the official figure."
    return [(Column(heading, Look.RIGHT, number_format, for_scripts=False, legend=legend), changes)]


def _in_rows(section: Section, filled: Sequence[_ByPlayer], players: Sequence[int]) -> list[Filled]:
    """The columns in the order of these players. In Go, people see a strength as a rank."""
    columns: list[Filled] = []
    for column, by_player in filled:
        cells = list(map(by_player.get, players))
        if section.settings.is_go and column.heading in _STRENGTHS:
            ranks = [rank_name(nearest_rank(c)) if isinstance(c, int) else c for c in cells]
            if column.heading == "Start":
                ranks = [strength(section, section.event.by_id[player]) for player in players]
            columns.append((column._replace(shown_as=ranks), cells))
        else:
            columns.append((column, cells))
    return columns


def _section_of(division: Section) -> Section:
    """A group is rated with the rest of its section, so that a label has one average."""
    if not division.group:
        return division
    whole = division.event.section(division.name)
    return whole if division in whole.divisions else _as_it_stood(whole, division.last_round)


@lru_cache(maxsize=4)
def _as_it_stood(section: Section, number: int) -> Section:
    return section.after_round(number)


def _table(section: Section) -> Table:
    rated, over = ratings_of(section), section.is_over
    latest = rated.fitted if over else rated.running
    players = best_first(section, latest)
    estimates, advice = _estimates(rated)
    # Beside a federation's figures or a Go rank, our own Elo would be taken for the real thing.
    posts_elo = not (estimates or section.settings.is_go)
    running = Column(
        "Running",
        Look.RIGHT if over else Look.RIGHT | Look.BOLD,
        posted=posts_elo,
        legend=_running_legend(rated),
    )
    fitted = Column("Fitted", Look.RIGHT | Look.BOLD, for_people=over, legend=_FITTED)
    change, changes = _change(rated, players)
    filled: list[_ByPlayer] = [
        (Column("ID", Look.RIGHT | Look.MUTED, posted=False), {p: p for p in players}),
        (Column("Name"), section.event.names),
        (Column("Start", Look.RIGHT), {player: _start(rated, player) for player in players}),
        (Column("Games", Look.RIGHT), {p: len(rated.opponents.get(p, ())) for p in players}),
        (running, _shown(rated, rated.running, players)),
        _performance(section, rated, players),
        (fitted, _shown(rated, latest, players) if over else {}),
        *_as_number(rated, latest, players),
        (change._replace(for_people=posts_elo, posted=False), changes),
        *estimates,
    ]
    filled += [
        (Column(f"R{n}", Look.RIGHT | Look.MUTED, posted=posts_elo), _shown(rated, then, players))
        for n, then in rated.history.items()
        if section.rounds_known
    ]
    what = "final ratings" if over else f"ratings {as_of(section)}"
    scale = about_the_scale(rated, latest)
    table = table_of(section, what, _in_rows(section, filled, players))._replace(
        notes=[] if estimates else scale,
        footnotes=_about_the_games(rated, over=over),
        director_notes=[*(scale if estimates else ()), *_how_to_tie(rated, latest), *advice],
    )
    if posts_elo or over:
        return table
    starts = [rated.starts.known.get(player, -inf) for player in players]
    return table._replace(posted_order=sorted(range(len(players)), key=lambda at: -starts[at]))


def as_of(section: Section) -> str:
    """`after round 3`, for a title."""
    if not section.scored_rounds:
        return "at the start"
    number = max(section.rounds_begun, 1)
    unfinished = any(game.round <= number for game in section.pending)
    return f"{'during' if unfinished else 'after'} round {number}"


def best_first(section: Section, current: ShownRating) -> list[int]:
    """The section's players by rating, with those of whom nothing is known last."""
    rated = ratings_of(section)
    unlisted = section.event.visitors.union(section.event.latest_entry)
    players = [player.id for player in section.players if player.id not in unlisted]
    return sorted(players, key=lambda player: (rated.is_blank(player), -current.number(player)))


def _start(rated: SectionRatings, player: int) -> Value:
    return rated.starts.known.get(player, rated.players[player].rating or None)


def _shown(rated: SectionRatings, current: ShownRating, players: Sequence[int]) -> dict[int, Value]:
    if not rated.starts.members:
        return {player: round(current.ratings[player]) for player in players}
    return {player: current.shown(player) for player in players if not rated.is_blank(player)}


def _performance(section: Section, rated: SectionRatings, players: Sequence[int]) -> _ByPlayer:
    figures, shown = rated.performances, rated.running.shown
    cells = {player: shown(player, figures[player]) for player in players if player in figures}
    is_posted = bool(rated.games) and shows(section, Detail.PERFORMANCE)
    return Column("Performance", Look.RIGHT, posted=is_posted, legend=_PERFORMANCE), cells


def _change(rated: SectionRatings, players: Sequence[int]) -> _ByPlayer:
    now, start = rated.running, rated.starts.ratings
    cells = {p: now.change(p, start[p]) for p in players if p in rated.opponents}
    return Column("Change", Look.RIGHT, SIGNED), cells


def _as_number(
    rated: SectionRatings, current: ShownRating, players: Sequence[int]
) -> list[_ByPlayer]:
    if not any(player in rated.tied for player in current.labels):
        return []
    cells = {player: current.number(player) for player in players if player in rated.tied}
    return [(Column("As a number", Look.RIGHT), cells)]


def _estimates(rated: SectionRatings) -> tuple[list[_ByPlayer], list[str]]:
    """The columns, and how the director can improve them."""
    filled: list[_ByPlayer] = []
    advice = []
    if (fide := fide_estimates(rated)) and (fide.changes or fide.first_ratings):
        legend = "The FIDE figures are estimates: FIDE rates a whole month at once."
        change = Column("FIDE change (est.)", Look.RIGHT, _SIGNED_TENTHS, legend=legend)
        filled += [(Column("FIDE K", Look.RIGHT | Look.MUTED), fide.k), (change, fide.changes)]
        if fide.first_ratings:
            filled.append((Column("First FIDE rating (est.)", Look.RIGHT), fide.first_ratings))
        advice.append("Where K is wrong, type it in the FIDE K column of Players.")
    if after := us_chess_estimates(rated):
        legend = "The US Chess figure is an estimate: US Chess knows each player's whole history."
        cells = {player: round(rating) for player, rating in after.items()}
        filled.append((Column("US Chess rating (est.)", Look.RIGHT, legend=legend), cells))
        advice.append("For a provisional rating, fill in the Rated games column of Players.")
    return filled, advice


def about_the_scale(rated: SectionRatings, current: ShownRating) -> list[str]:
    """What each label is worth, and where the numbers of the unrated come from."""
    starts, notes = rated.starts, []
    labels = sorted(current.values, key=lambda label: (-round(current.values[label]), label))
    tied = [label for label in labels if starts.members[label][0] in rated.tied]
    loose = [label for label in labels if starts.members[label][0] not in rated.tied]
    if labels:
        example = starts.spellings[labels[0]]
        notes.append(f"{example}+37 means 37 points above the average of the label {example}.")
    if tied:
        values = [f"{starts.spellings[label]} is {current.values[label]:.0f}" for label in tied]
        notes.append(f"On the rating scale, {join_words(values)}.")
    if len(loose) > 1 and rated.games:
        middle = average([current.values[label] for label in loose])
        gaps = [f"{starts.spellings[n]} {round(current.values[n] - middle):+d}" for n in loose]
        notes.append(f"Against each other the labels stand at {join_words(gaps)}.")
    if loose:
        names = join_words([starts.spellings[label] for label in loose], "or")
        notes.append(f"Nothing ties {names} to the rating scale.")
    if UNRATED in starts.members and not rated.settings.is_go:
        own_scale = "" if starts.has_scale else " The numbers compare players of this section only."
        notes.append(f"Unrated players start at {starts.unrated:.0f}.{own_scale}")
    return notes


def _how_to_tie(rated: SectionRatings, current: ShownRating) -> list[str]:
    is_loose = any(rated.starts.members[label][0] not in rated.tied for label in current.values)
    advice = "Games against rated players tie a label to the scale, as does a value on Labels."
    return [advice] * is_loose


def _running_legend(rated: SectionRatings) -> str:
    return (
        f"Running: this event's own Elo, with K = {rated.settings.k_factor}, and no federation's "
        "rating. R1, R2... show it after each round."
    )


def _about_the_games(rated: SectionRatings, *, over: bool) -> list[str]:
    if not rated.games:
        return []
    handicaps = " Handicaps are allowed for." if any(g.head_start for g in rated.games) else ""
    later = [] if over else ["Fitted ratings follow when the section is over."]
    return [*later, f"Forfeits, byes and play-offs are not rated.{handicaps}"]
