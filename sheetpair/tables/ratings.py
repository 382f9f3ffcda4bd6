"""The Ratings sheet, and the rating columns beside the standings."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from sheetpair.engine.ratings.estimates import fide_estimates, us_chess_estimates
from sheetpair.engine.ratings.section_ratings import SectionRatings, ratings_of
from sheetpair.engine.ratings.shown import ShownRating
from sheetpair.engine.ratings.starts import UNRATED, average
from sheetpair.model.cells import Value
from sheetpair.model.event import Event, Section
from sheetpair.model.text import join_words
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import View, titled

_ByPlayer = tuple[Column, Mapping[int, Value]]
"""A column with its cells by player ID."""

SIGNED = "+0;-0;0"


def ratings(event: Event, view: View) -> list[Table]:
    return [_table(section) for section in view.sections(event)]


def beside_standings(division: Section) -> tuple[list[Column], Mapping[int, Sequence[Value]]]:
    """Performance, Change and, once the section is over, Fitted."""
    section = _section_of(division)
    rated = ratings_of(section)
    players = [player.id for player in division.entries if player.id in rated.players]
    filled = [_performance(rated, players), _change(rated, players)]
    if section.is_over:
        filled.append((Column("Fitted", Look.RIGHT), _shown(rated, rated.fitted, players)))
    return [column for column, _ in filled], dict(zip(players, _rows(filled, players), strict=True))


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
    running = Column("Running", Look.RIGHT if over else Look.RIGHT | Look.BOLD)
    fitted = Column("Fitted", Look.RIGHT | Look.BOLD, for_people=over)
    filled: list[_ByPlayer] = [
        (Column("ID", Look.RIGHT | Look.MUTED), {player: player for player in players}),
        (Column("Name"), section.event.names),
        (Column("Start", Look.RIGHT), {player: _start(rated, player) for player in players}),
        (Column("Games", Look.RIGHT), {p: len(rated.opponents.get(p, ())) for p in players}),
        (running, _shown(rated, rated.running, players)),
        _performance(rated, players),
        (fitted, _shown(rated, latest, players) if over else {}),
        *_as_number(rated, latest, players),
        _change(rated, players),
    ]
    estimates, about_estimates = _estimates(rated)
    filled += estimates
    filled += [
        (Column(f"R{number}", Look.RIGHT | Look.MUTED), _shown(rated, current, players))
        for number, current in rated.history.items()
        if section.rounds_known
    ]
    return Table(
        titled(section, "final ratings" if over else f"ratings {as_of(section)}"),
        [column for column, _ in filled],
        _rows(filled, players),
        section.name,
        notes=about_the_scale(rated, latest),
        footnotes=[*_about_the_columns(rated, over=over), *about_estimates],
    )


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
    players = [player.id for player in section.players]
    return sorted(players, key=lambda player: (rated.is_blank(player), -current.number(player)))


def _rows(filled: Sequence[_ByPlayer], players: Sequence[int]) -> list[tuple[Value, ...]]:
    return list(zip(*(map(cells.get, players) for _, cells in filled), strict=True))


def _start(rated: SectionRatings, player: int) -> Value:
    return rated.starts.known.get(player, rated.players[player].rating or None)


def _shown(rated: SectionRatings, current: ShownRating, players: Sequence[int]) -> dict[int, Value]:
    if not rated.starts.members:
        return {player: round(current.ratings[player]) for player in players}
    return {player: current.shown(player) for player in players if not rated.is_blank(player)}


def _performance(rated: SectionRatings, players: Sequence[int]) -> _ByPlayer:
    figures, shown = rated.performances, rated.running.shown
    cells = {player: shown(player, figures[player]) for player in players if player in figures}
    return Column("Performance", Look.RIGHT), cells


def _change(rated: SectionRatings, players: Sequence[int]) -> _ByPlayer:
    now, start = rated.running.ratings, rated.starts.ratings
    cells = {p: round(now[p]) - round(start[p]) for p in players if p in rated.opponents}
    return Column("Change", Look.RIGHT, SIGNED), cells


def _as_number(
    rated: SectionRatings, current: ShownRating, players: Sequence[int]
) -> list[_ByPlayer]:
    if not any(player in rated.tied for player in current.labels):
        return []
    cells = {player: current.number(player) for player in players if player in rated.tied}
    return [(Column("As a number", Look.RIGHT), cells)]


def _estimates(rated: SectionRatings) -> tuple[list[_ByPlayer], list[str]]:
    filled: list[_ByPlayer] = []
    notes = []
    if (fide := fide_estimates(rated)) and (fide.changes or fide.first_ratings):
        filled.append((Column("FIDE K", Look.RIGHT | Look.MUTED), fide.k))
        filled.append((Column("FIDE change (est.)", Look.RIGHT, "+0.0;-0.0;0.0"), fide.changes))
        if fide.first_ratings:
            filled.append((Column("First FIDE rating (est.)", Look.RIGHT), fide.first_ratings))
        notes.append(
            "The FIDE figures are estimates: FIDE rates a whole month at once. Where K is wrong, "
            "type it in the FIDE K column of Players."
        )
    if after := us_chess_estimates(rated):
        cells = {player: round(rating) for player, rating in after.items()}
        filled.append((Column("US Chess rating (est.)", Look.RIGHT), cells))
        notes.append(
            "The US Chess figure is an estimate: US Chess knows each player's whole history. For "
            "a provisional rating, fill in the Rated games column of Players."
        )
    return filled, notes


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
        notes.append(
            f"Nothing ties {names} to the rating scale. Games against rated players would, or a "
            "value on the Labels sheet."
        )
    if UNRATED in starts.members:
        own_scale = "" if starts.has_scale else " The numbers compare players of this section only."
        notes.append(f"Unrated players start at {starts.unrated:.0f}.{own_scale}")
    return notes


def _about_the_columns(rated: SectionRatings, *, over: bool) -> list[str]:
    if not rated.games:
        return []
    notes = [
        f"Running is Elo with K = {rated.settings.k_factor}, and R1, R2... show it after each "
        "round. Performance is the rating that this score against these opponents suggests.",
        "Fitted weighs every game at once, and is usually the better estimate."
        if over
        else "Fitted ratings follow when the section is over.",
    ]
    handicaps = " Handicaps are allowed for." if any(g.head_start for g in rated.games) else ""
    return [*notes, f"Forfeits, byes and play-offs are not rated.{handicaps}"]
