"""A summary of each section for the season, so that no workbook stays in memory."""

from datetime import date
from typing import NamedTuple

from sheetpair.engine.ratings.games import as_rated, under_one_id
from sheetpair.engine.ratings.starts import UNRATED, Starts
from sheetpair.engine.standings.players import standings
from sheetpair.model.event import Event, Section
from sheetpair.model.records import Game
from sheetpair.model.results import verdict_of
from sheetpair.reports.site import Leader, leaders, progress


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


class Division(NamedTuple):
    group: str
    title: str
    rounds: int
    progress: str
    is_over: bool
    winners: tuple[Leader, ...]
    on_tie_break: bool


class Digest(NamedTuple):
    """One section of one file."""

    file: str
    section: str
    title: str
    date: date | None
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

    @property
    def stated_date(self) -> "date | None":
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
        )
        for section in event.sections
        if (meetings := _meetings(section))
    ]


def _division(division: Section) -> Division:
    top = leaders(division, 2)
    return Division(
        division.group,
        division.title,
        division.scored_rounds,
        progress(division),
        division.is_over,
        tuple(leader for leader in top if leader.first == 1),
        any(next_.first == 2 and next_.score and next_.score == top[0].score for next_ in top),
    )


def _meetings(section: Section) -> tuple[Meeting, ...]:
    groups = {player.id: part.group for part in section.divisions for player in part.entries}
    fallback, go = section.divisions[0].group if section.divisions else "", section.settings.is_go

    def meeting(game: Game) -> Meeting:
        rated = as_rated(game, go=go)
        group = groups.get(game.white, groups.get(game.black, fallback))
        head_start = rated.head_start if rated else None
        result, kind = str(game.result), str(game.kind)
        return Meeting(game.round, *game.seats, result, kind, group, head_start, str(game.rated_as))

    rows = [*section.games, *(game for game in section.rows if not game.counts)]
    rows = under_one_id(section.event, rows)
    rows.sort(key=lambda game: (game.round, game.board, game.white, game.black, game.result))
    return tuple(meeting(game) for game in rows if game.black and verdict_of(game.result))


def _entries(section: Section, meetings: tuple[Meeting, ...]) -> tuple[PlayerEntry, ...]:
    results: dict[int, tuple[str | None, int, int, int]] = {}
    for division in section.divisions:
        group = division.group
        results |= {p.id: (group, 0, 0, division.scores[p.id]) for p in division.entries}
        results |= {s.player.id: (group, s.first, s.last, s.points) for s in standings(division)}
    for who in (*section.event.latest_entry, *section.event.visitors):
        results.pop(who, None)
    seated = {seat for meeting in meetings for seat in (meeting.white, meeting.black)}
    players = [section.event.by_id[player] for player in sorted(seated | results.keys())]
    known = _known_ratings(Starts(section, players), section.settings.starting_rating)
    visitor = (None, 0, 0, 0)
    return tuple(
        PlayerEntry(
            p.id, p.name, p.fide_id, p.national_id, known.get(p.id), *results.get(p.id, visitor)
        )
        for p in players
    )


def _known_ratings(starts: Starts, starting_rating: int) -> dict[int, float]:
    """The ratings that were given. Estimates are left to the season, which has more games."""
    chosen = [*starts.anchors, *([UNRATED] if starting_rating else [])]
    members = [player for label in chosen for player in starts.members.get(label, ())]
    return {player: starts.ratings[player] for player in (*starts.known, *members)}
