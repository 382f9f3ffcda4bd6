"""An event as a folder of printouts and pages, to print or to upload as it is."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from sheetpair.engine.standings.players import Standing, shown_rank, standings
from sheetpair.engine.standings.teams import ranked_teams
from sheetpair.model.event import Event, Section, SectionChoice
from sheetpair.model.messages import Message, warning
from sheetpair.model.points import as_text
from sheetpair.model.text import join_words, pluralise
from sheetpair.reports.blocks import LARGE, ORDINARY, parts_of
from sheetpair.reports.output import write_folder
from sheetpair.reports.rendering import Templates, long_date, own_templates
from sheetpair.tables.catalogue import build
from sheetpair.tables.club import season_score
from sheetpair.tables.posting import is_scholastic
from sheetpair.tables.table import Table
from sheetpair.tables.view import View

ROUND, RESULTS, DESK = "This round", "Results", "For the desk"
ANALYSIS = ("score-spread", "rating-ranges", "colours", "predictions", "rating-history")
INDEX, PUBLIC_COPY = "index.html", "tournament.xlsx"
REPORT_OWNER = "report"
"""The name under which a folder's record lists these files."""
UNTITLED = "Tournament"
_PLACES, _MOST_SHOWN = 3, 5


class Printout(NamedTuple):
    name: str
    """Of its file and of its template, without `.html`."""
    title: str
    shelf: str
    """The heading under which the index lists it."""
    description: str
    tables: tuple[str, ...]
    least_type: int = ORDINARY
    """In points, on paper."""
    suits: Callable[[Event], bool] | None = None
    """Whether the event has this page, where its tables do not settle that."""

    @property
    def file(self) -> str:
        return f"{self.name}.html"

    def build(self, event: Event, view: View) -> list[Table]:
        """Empty where the printout does not apply or has nothing to show yet."""
        if self.suits and not self.suits(event):
            return []
        tables = [table.posted() for name in self.tables for table in build(name, event, view)]
        return tables if any(table.rows for table in tables) else []


PRINTOUTS = (
    Printout(
        "pairings",
        "Pairings",
        ROUND,
        "Who plays whom, board by board.",
        ("match-pairings", "pairings", "play-now"),
        LARGE,
    ),
    Printout(
        "pairings-by-name",
        "Pairings by name",
        ROUND,
        "Find your name, then your board and colour.",
        ("pairings-by-name",),
        LARGE,
    ),
    Printout(
        "standings", "Standings", RESULTS, "Places, with the tie-breaks explained.", ("standings",)
    ),
    Printout(
        "team-standings",
        "Team standings",
        RESULTS,
        "How the teams stand.",
        ("team-standings", "teams", "matches"),
    ),
    Printout("boards", "Boards", RESULTS, "The best players on each board.", ("boards",)),
    Printout("wall-chart", "Wall chart", RESULTS, "Every result, round by round.", ("crosstable",)),
    Printout("grid", "Grid", RESULTS, "Each player's results against each other.", ("grid",)),
    Printout(
        "bracket",
        "Bracket",
        RESULTS,
        "The tree, who is still in, and the schedule.",
        ("bracket", "still-in", "schedule"),
    ),
    Printout("prizes", "Prizes", RESULTS, "Who wins what.", ("prizes",)),
    Printout("cards", "Player cards", RESULTS, "One player's event at a glance.", ("cards",)),
    Printout("ratings", "Ratings", RESULTS, "What the games say about each player.", ("ratings",)),
    Printout(
        "analysis",
        "Analysis",
        RESULTS,
        "Skill, chance and colour, in charts.",
        ANALYSIS,
        suits=lambda event: event.settings.publish_analysis,
    ),
    Printout(
        "coach-sheets",
        "Coaches' sheets",
        DESK,
        "One for each school, with all its players.",
        ("coach-sheets",),
        suits=lambda event: any(map(is_scholastic, event.sections)),
    ),
    Printout(
        "ceremony",
        "Prize-giving",
        DESK,
        "The winners, in the order of calling them up.",
        ("ceremony",),
        LARGE,
    ),
    Printout("check-in", "Check-in list", DESK, "Names to tick at the door.", ("check-in",)),
    Printout("slips", "Result slips", DESK, "One for each board, to cut out and sign.", ("slips",)),
    Printout(
        "match-cards",
        "Match cards",
        DESK,
        "One for each match, for the captains to sign.",
        ("match-cards",),
    ),
)


def write_report(
    event: Event,
    folder: Path,
    *,
    section: SectionChoice = None,
    round: int | None = None,
    templates: Path | None = None,
    workbook: bytes | None = None,
    force: bool = False,
) -> Path:
    """Write or refresh the pages, and give the path of the index, which also links `workbook`."""
    downloads = {PUBLIC_COPY: workbook} if workbook else {}
    pages = report_files(event, View(section, round), Templates(templates), downloads)
    write_folder(folder, pages, REPORT_OWNER, force=force)
    return folder / INDEX


def template_warnings(club: Path | None) -> list[Message]:
    """A warning if the club's folder changes no page, as when an editor saved club.css.txt."""
    if club is None:
        return []
    own = (path.name for path in own_templates().iterdir())
    if any((club / name).is_file() for name in ("club.css", *own, *(p.file for p in PRINTOUTS))):
        return []
    found = sorted(path.name for path in club.glob("[!.]*"))
    text = (
        f"The pages look as usual, because {club} holds no template. It needs a file with an exact "
        f"name such as club.css or base.html, and has {join_words(found, most=5) or 'none'}."
    )
    return [warning(text)]


def report_files(
    event: Event, view: View, templates: Templates, downloads: Mapping[str, bytes]
) -> dict[str, bytes]:
    built = {page: tables for page in PRINTOUTS if (tables := page.build(event, view))}
    shared = {"event": event_facts(event), "pages": list(built)}
    files = {
        page.file: templates.render(
            page.file,
            "tables.html",
            page=page,
            sections=parts_of(tables, page.least_type),
            **shared,
        )
        for page, tables in built.items()
    }
    files[INDEX] = templates.render(
        INDEX,
        sections=[_overview(division) for division in view.divisions(event)],
        downloads=list(downloads),
        **shared,
    )
    return files | dict(downloads)


def event_facts(event: Event) -> dict[str, str]:
    return {"name": event.settings.event or UNTITLED, "date": long_date(event.settings.date)}


def progress(division: Section) -> str:
    """How far it has come, such as `Round 3 of 5 in play`."""
    if not division.last_round:
        return "Not started"
    if division.is_over:
        return f"Final, after {pluralise(division.last_round, 'round')}"
    planned = f" of {division.settings.rounds}" if division.settings.rounds else ""
    if division.pending:
        return f"Round {division.current_round}{planned} in play"
    return f"After round {division.last_round}{planned}"


def _overview(division: Section) -> dict[str, object]:
    return {
        "name": division.title,
        "facts": f"{division.settings.system.value}, {pluralise(len(division.entries), 'player')}",
        "progress": progress(division),
        "leaders": podium(division),
    }


class Leader(NamedTuple):
    first: int
    rank: str
    name: str
    score: str
    """Blank in a knock-out, where points do not decide."""
    player: int = 0


def leaders(division: Section, places: int) -> list[Leader]:
    """Everyone in the first places. Nobody before the first result."""
    if not division.scored_rounds:
        return []
    if division.features.pairs_teams:
        found = _teams(division, places)
    else:
        names = division.event.names

        def score(row: Standing) -> str:
            is_season = division.features.is_season
            return season_score(division, row.player.id) if is_season else as_text(row.points)

        found = [
            Leader(s.first, str(s.rank), names[s.player.id], score(s), s.player.id)
            for s in standings(division)
            if 0 < s.first <= places
        ]
    if division.features.has_bracket:
        return [leader._replace(score="") for leader in found]
    return found


def podium(division: Section) -> list[Leader]:
    """The first three places, less any that a crowd shares."""
    found = leaders(division, _PLACES)
    crowded = found[_MOST_SHOWN].first if len(found) > _MOST_SHOWN else None
    return [leader for leader in found if leader.first != crowded]


def _teams(division: Section, places: int) -> list[Leader]:
    by_matches = not division.settings.by_game_points
    return [
        Leader(
            s.first,
            str(shown_rank(s.first, s.last)),
            s.team.name,
            as_text(s.match_points if by_matches else s.game_points),
        )
        for s in ranked_teams(division)
        if s.first <= places
    ]
