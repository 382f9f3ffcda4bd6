"""The season as DataFrames: a row for each event, each game, and each player in each event."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import PurePosixPath
from statistics import fmean
from typing import NamedTuple

import pandas as pd

from sheetpair.engine.ratings.elo import DEFAULT_RATING, elo_step
from sheetpair.model.results import verdict_of
from sheetpair.season.digest import Digest, Division
from sheetpair.season.people import Person, Seat, shown_names
from sheetpair.season.rating_types import RatingType

EventNumbers = Mapping[tuple[int, str | None], int]
"""The number of each event, by the index of its section and by its group."""
_FEWEST_GAMES = 3
"""A shorter event counts as if it had this many games, so that two wins are no perfect score."""


class Frames(NamedTuple):
    """`event` and `player` are numbers from 1: in date order, and in alphabetical order."""

    events: pd.DataFrame
    players: pd.DataFrame
    entries: pd.DataFrame
    games: pd.DataFrame
    sides: pd.DataFrame
    """Each game that was played, twice: as each of its players saw it."""
    ratings: pd.DataFrame
    teams: pd.DataFrame


def frames_of(digests: Sequence[Digest], people: Sequence[Person], k: int) -> Frames:
    who = {s.seat: number for number, person in enumerate(people, 1) for s in person.appearances}
    groups = [(index, part.group) for index, d in enumerate(digests) for part in d.divisions]
    numbers: dict[tuple[int, str | None], int] = {g: n for n, g in enumerate(groups, 1)}
    for index, group in reversed(groups):
        numbers[index, None] = numbers[index, group]
    names = shown_names(people)
    games = _games(digests, numbers, who)
    return Frames(
        _events(digests, numbers, {seat: names[number - 1] for seat, number in who.items()}),
        _players(people, names),
        _entries(digests, numbers, who),
        games,
        _sides(games[games["played"]]),
        _ratings(digests, numbers, who, k),
        _teams(digests, numbers),
    )


def titles(digests: Sequence[Digest]) -> list[str]:
    """The file's name stands in for a missing title. Its own words tell equal titles apart."""
    bearers = defaultdict(list)
    for digest in digests:
        bearers[digest.title, digest.section, digest.date].append(_words(digest.file))
    common = {key: set(first).intersection(*rest) for key, (first, *rest) in bearers.items()}
    shown = []
    for digest in digests:
        shared = common[digest.title, digest.section, digest.date]
        own = " ".join(word for word in _words(digest.file) if word not in shared)
        title = f"{digest.title} ({own})" if own else digest.title
        shown.append(title if digest.title else PurePosixPath(digest.file).stem)
    return shown


def _words(file: str) -> list[str]:
    return re.findall(r"[^\s/_()-]+", str(PurePosixPath(file).with_suffix("")))


def _frame(rows: Sequence[Sequence[object]], **types: type) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=list(types), dtype=object).astype(types)


def _events(
    digests: Sequence[Digest], numbers: EventNumbers, names: Mapping[Seat, str]
) -> pd.DataFrame:
    rows = [
        (
            numbers[index, part.group],
            digest.date.isoformat() if digest.date else "",
            title,
            part.title,
            digest.system,
            part.rounds,
            "; ".join(names.get((digest.file, w.player), w.name) for w in part.winners),
            part.winners[0].score if part.winners else "",
            part.on_tie_break,
            part.is_over,
            part.progress,
            digest.file,
            *(digest.rating_type.value, part.score_name, part.is_fragment),
            *(_full_score(part), part.ranks_by_points),
            bool(digest.date and digest.date_is_inferred),
        )
        for index, (digest, title) in enumerate(zip(digests, titles(digests), strict=True))
        for part in digest.divisions
    ]
    return _frame(
        rows, event=int, date=object, title=object, section=object, system=object, rounds=int,
        winners=object, score=object, on_tie_break=bool, over=bool, progress=object, file=object,
        rating_type=object, score_name=object, fragment=bool, full_score=int, by_points=bool,
        inferred=bool,
    ).set_index("event")  # fmt: skip


def _full_score(division: Division) -> int:
    games = max(division.most_games, 1)
    return max(division.most_points // games * max(games, _FEWEST_GAMES), 1)


def _teams(digests: Sequence[Digest], numbers: EventNumbers) -> pd.DataFrame:
    rows = [
        (numbers[index, part.group], *team)
        for index, digest in enumerate(digests)
        for part in digest.divisions
        for team in part.teams
    ]
    return _frame(
        rows, event=int, team=object, place=int, last_place=int, match_points=int, game_points=int
    )


def _players(people: Sequence[Person], names: Sequence[str]) -> pd.DataFrame:
    rows = [
        (number, p.name, shown, p.fide_id, p.national_id, "; ".join(p.other_names))
        for number, (p, shown) in enumerate(zip(people, names, strict=True), 1)
    ]
    return _frame(
        rows, player=int, name=object, shown=object, fide_id=object, national_id=object,
        other_names=object,
    ).set_index("player")  # fmt: skip


def _entries(
    digests: Sequence[Digest], numbers: EventNumbers, who: Mapping[Seat, int]
) -> pd.DataFrame:
    rows = []
    for index, digest in enumerate(digests):
        winners = {w.player for part in digest.divisions if part.is_over for w in part.winners}
        rows += [
            (
                numbers[index, e.group],
                who[digest.file, e.id],
                *(e.place, e.last_place, e.points, e.id in winners, e.team),
            )
            for e in digest.entries
            if e.group is not None
        ]
    return _frame(
        rows, event=int, player=int, place=int, last_place=int, points=int, winner=bool, team=object
    )


def _games(
    digests: Sequence[Digest], numbers: EventNumbers, who: Mapping[Seat, int]
) -> pd.DataFrame:
    rows = [
        (
            numbers[index, m.group],
            m.round,
            who[digest.file, m.white],
            who[digest.file, m.black],
            *(m.result, m.kind, m.head_start is not None, *verdict),
        )
        for index, digest in enumerate(digests)
        for m in digest.meetings
        if (verdict := verdict_of(m.result))
    ]
    return _frame(
        rows, event=int, round=int, white=int, black=int, result=object, kind=object, rated=bool,
        white_halves=int, black_halves=int, played=bool,
    ).sort_values("event", kind="stable")  # fmt: skip


def _sides(games: pd.DataFrame) -> pd.DataFrame:
    def side(own: str, other: str) -> pd.DataFrame:
        names = {own: "player", other: "opponent", f"{own}_halves": "halves"}
        return games[["event", *names]].rename(columns=names)

    both = pd.concat([side("white", "black"), side("black", "white")], ignore_index=True)
    halves = both["halves"]
    return both.assign(games=1, won=halves == 2, drawn=halves == 1, lost=halves == 0)


def _ratings(
    digests: Sequence[Digest], numbers: EventNumbers, who: Mapping[Seat, int], k: int
) -> pd.DataFrame:
    groups = [{entry.id: entry.group for entry in digest.entries} for digest in digests]
    rows = [
        (
            numbers[step.event, groups[step.event][step.id]],
            who[digests[step.event].file, step.id],
            *(round(step.before), round(step.after), step.rating_type.value, step.games),
        )
        for step in carry_ratings(digests, who, k)
    ]
    return _frame(rows, event=int, player=int, before=int, after=int, rating_type=object, games=int)


class RatingChange(NamedTuple):
    """One player's rated games in one section."""

    event: int
    """The index of the section."""
    id: int
    """The player's ID there."""
    before: float
    after: float
    rating_type: RatingType
    games: int


def carry_ratings(events: Sequence[Digest], who: Mapping[Seat, int], k: int) -> list[RatingChange]:
    """A newcomer brings the event's own rating, or else starts at the average of the field.

    Each rating type has ratings of its own, and whoever has none of that type is a newcomer.
    """
    ratings: dict[tuple[str, int], float] = {}
    steps = []
    for index, event in enumerate(events):
        kind = event.rating_type
        keys = {entry.id: (kind, who[event.file, entry.id]) for entry in event.entries}
        brought = {entry.id: ratings.get(keys[entry.id], entry.start) for entry in event.entries}
        known = [rating for rating in brought.values() if rating is not None]
        average = fmean(known) if known else DEFAULT_RATING
        before = {n: average if rating is None else rating for n, rating in brought.items()}
        after, played = before, Counter[int]()
        for _, meetings in groupby(event.meetings, key=lambda meeting: meeting.round):
            games = [
                (m.white, m.black, verdict.white / 2, verdict.black / 2, m.head_start)
                for m in meetings
                if m.head_start is not None and (verdict := verdict_of(m.rated_as or m.result))
            ]
            after = elo_step(after, games, k)
            played.update(seat for game in games for seat in game[:2])
        for player in sorted(played):
            ratings[keys[player]] = after[player]
            steps.append(
                RatingChange(index, player, before[player], after[player], kind, played[player])
            )
    return steps
