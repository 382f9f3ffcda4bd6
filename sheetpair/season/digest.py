"""A summary of each section for the season, so that no workbook stays in memory."""

import datetime
from collections import Counter
from pathlib import PurePosixPath
from statistics import median_high
from typing import NamedTuple

from sheetpair.engine.ratings.games import as_rated, under_one_id
from sheetpair.engine.ratings.starts import UNRATED, Starts
from sheetpair.engine.standings.players import standings
from sheetpair.engine.standings.teams import ranked_teams
from sheetpair.engine.systems.swiss.keizer.system import keizer_of
from sheetpair.model.event import Event, Section
from sheetpair.model.records import PLACEHOLDER, Game
from sheetpair.model.results import verdict_of
from sheetpair.reports.site import Leader, leaders, progress
from sheetpair.season.rating_types import RatingType, rating_type


class PlayerEntry(NamedTuple):
    id: int
    name: str
    fide_id: str
    national_id: str
    start: float | None
    """The player's rating at this event, or what the director chose in its place."""
    group: str | None
    """None for someone who played here but belongs to another section."""
    place: int
    """0 for a player who is not placed."""
    last_place: int
    points: int
    """Won in this event. Of a McMahon score that is only the wins."""
    team: str = ""
    """In an event of team matches, where only teams are placed."""
    is_placeholder: bool = False


class Meeting(NamedTuple):
    """A game or a forfeit that has its result."""

    round: int
    white: int
    black: int
    result: str
    kind: str
    group: str
    head_start: float | None
    """What a handicap is worth to Black. None for a game that is not rated."""
    rated_as: str = ""


class TeamResult(NamedTuple):
    name: str
    place: int
    last_place: int
    match_points: int
    game_points: int


class Division(NamedTuple):
    group: str
    title: str
    rounds: int
    progress: str
    is_over: bool
    winners: tuple[Leader, ...]
    on_tie_break: bool
    score_name: str
    """What the winners' score is in, where that is not plain points."""
    most_points: int
    """For winning every game of the whole event."""
    most_games: int
    ranks_by_points: bool
    is_fragment: bool
    """Too little was played to place anyone."""
    teams: tuple[TeamResult, ...]


class Digest(NamedTuple):
    """One section of one file."""

    file: str
    section: str
    title: str
    date: datetime.date | None
    event_id: str
    game: str
    system: str
    from_workbook: bool
    divisions: tuple[Division, ...]
    entries: tuple[PlayerEntry, ...]
    meetings: tuple[Meeting, ...]
    date_is_inferred: bool = False
    """From the file's name or last update, so that a copy's may differ."""
    has_places: bool = False
    """Whether the file published its own."""
    time_control: str = ""

    @property
    def rating_type(self) -> RatingType:
        names = self.section, self.title, *reversed(PurePosixPath(self.file).parts)
        return rating_type(self.time_control, names, go=self.game == "Go")

    @property
    def stated_date(self) -> datetime.date | None:
        return None if self.date_is_inferred else self.date

    @property
    def source(self) -> str:
        return f"{self.file} ({self.section})" if self.section else self.file


def digests(
    event: Event, file: str, *, from_workbook: bool, date_is_inferred: bool = False
) -> list[Digest]:
    """A digest of each section in which a game has been decided."""
    return [
        Digest(
            file,
            section.name,
            event.settings.event,
            section.settings.date,
            event.settings.event_id,
            section.settings.game,
            section.settings.system.value,
            from_workbook,
            tuple(map(_division, section.divisions)),
            _entries(section, meetings),
            meetings,
            date_is_inferred,
            any(player.published_place for player in section.entries),
            section.settings.time_control,
        )
        for section in event.sections
        if (meetings := _meetings(section))
    ]


def without_placeholders(digest: Digest) -> Digest:
    """A table of teams' scores names no player and no game."""
    entries = tuple(entry for entry in digest.entries if not entry.is_placeholder)
    if len(entries) == len(digest.entries):
        return digest
    real = {entry.id for entry in entries}
    meetings = tuple(m for m in digest.meetings if m.white in real and m.black in real)
    return digest._replace(entries=entries, meetings=meetings)


def _division(division: Section) -> Division:
    features, is_fragment = division.features, _is_fragment(division)
    top = [] if is_fragment and division.is_over else leaders(division, 2)
    games = _most_games(division)
    return Division(
        division.group,
        division.title,
        division.scored_rounds,
        progress(division),
        division.is_over,
        tuple(leader for leader in top if leader.first == 1),
        any(next_.first == 2 and next_.score and next_.score == top[0].score for next_ in top),
        _score_name(division),
        games * division.settings.win,
        games,
        not (features.has_bracket or features.is_season),
        is_fragment,
        _teams(division),
    )


def _is_fragment(division: Section) -> bool:
    """Most players have had one game at most, as in one round or in one player's own games."""
    features = division.features
    games = [game for game in division.games if game.black and game.result]
    if features.pairs_teams and division.is_over and len(games) > 1:
        return False  # Two teams' one match may be a whole event.
    counts = Counter(seat for game in games for seat in game.seats).values() or [0]
    # Half of a knock-out goes home after one game, and a bye takes the place of a game.
    is_uneven = features.has_bracket or features.is_season or features.pairs_teams
    has_byes = any(not game.black for game in division.games)
    return (max(counts) if is_uneven or has_byes else median_high(counts)) < 2


def _most_games(division: Section) -> int:
    features = division.features
    if features.writes_whole_schedule or not division.rounds_known:
        # Not the rounds, as in an odd field everyone rests for one.
        seats = Counter(seat for game in division.games if game.black for seat in game.seats)
        return max(seats.values(), default=0)
    return max(division.settings.rounds, division.last_round) * features.games_per_round


def _score_name(division: Section) -> str:
    if division.features.pairs_teams:
        return "game points" if division.settings.by_game_points else "match points"
    return "Keizer points" if keizer_of(division) else division.features.score_name


def _teams(division: Section) -> tuple[TeamResult, ...]:
    return tuple(
        TeamResult(row.team.name, row.first, row.last, row.match_points, row.game_points)
        for row in (ranked_teams(division) if division.features.pairs_teams else ())
    )


def _meetings(section: Section) -> tuple[Meeting, ...]:
    groups = {player.id: part.group for part in section.divisions for player in part.entries}
    fallback, go = section.divisions[0].group if section.divisions else "", section.settings.is_go

    def meeting(game: Game) -> Meeting:
        rated = as_rated(game, go=go)
        group = groups.get(game.white, groups.get(game.black, fallback))
        head_start = rated.head_start if rated else None
        result, kind, rated_as = str(game.result), str(game.kind), str(game.rated_as)
        return Meeting(
            game.round, game.white, game.black, result, kind, group, head_start, rated_as
        )

    rows = [*section.games, *(game for game in section.rows if not game.counts)]
    rows = under_one_id(section.event, rows)
    rows.sort(key=lambda game: (game.round, game.board, game.white, game.black, game.result))
    return tuple(meeting(game) for game in rows if game.black and verdict_of(game.result))


def _entries(section: Section, meetings: tuple[Meeting, ...]) -> tuple[PlayerEntry, ...]:
    results: dict[int, tuple[str | None, int, int, int]] = {}
    for division in section.divisions:
        is_placed = not (division.features.pairs_teams or _is_fragment(division))
        rows = standings(division) if is_placed else []
        places = {row.player.id: (row.first, row.last) for row in rows}
        for player in division.entries:
            first, last = places.get(player.id, (0, 0))
            results[player.id] = (division.group, first, last, division.points_made(player.id))
    for who in (*section.event.latest_entry, *section.event.visitors):
        results.pop(who, None)
    seated = {seat for meeting in meetings for seat in (meeting.white, meeting.black)}
    players = [section.event.by_id[player] for player in sorted(seated | results.keys())]
    known = _known_ratings(Starts(section, players), section.settings.starting_rating)
    visitor = (None, 0, 0, 0)
    return tuple(
        PlayerEntry(
            p.id,
            p.name,
            p.fide_id,
            p.national_id,
            known.get(p.id),
            *results.get(p.id, visitor),
            team=p.team if section.features.pairs_teams else "",
            is_placeholder=p.tag == PLACEHOLDER,
        )
        for p in players
    )


def _known_ratings(starts: Starts, starting_rating: int) -> dict[int, float]:
    """The ratings that were given. Estimates are left to the season, which has more games."""
    chosen = [*starts.anchors, *([UNRATED] if starting_rating else [])]
    members = [player for label in chosen for player in starts.members.get(label, ())]
    return {player: starts.ratings[player] for player in (*starts.known, *members)}
