"""The season in a browser: an index, a page for each long table, and a page for each player."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple
from urllib.parse import quote

from anyascii import anyascii
from markupsafe import Markup

from sheetpair.reports.blocks import HtmlCell, HtmlTable, block_of
from sheetpair.reports.charts import sparkline
from sheetpair.reports.rendering import Templates, long_date
from sheetpair.reports.site import INDEX
from sheetpair.season import tables
from sheetpair.season.frames import Frames
from sheetpair.season.rating_types import RatingType
from sheetpair.season.season import PAGE, PLAYER_PAGES, REPORTS, Season
from sheetpair.season.work import audit_verdict
from sheetpair.storage import distinct_file_names
from sheetpair.tables.table import SIGNED, Chart, Column, Look, Series, Table

_Record = dict[str, Any]
_STYLES = "season.css"
_FIRST_ROWS = 10
"""Of a table on the index."""
_MOST_ROWS = 3000
"""Of a table on its own page. More would make it slow on a phone."""
_LEFT_OUT = {"Player no.", "Event no.", "Rating type", "Files", "Other files"}


class Chapter(NamedTuple):
    name: str
    file: str
    table: HtmlTable
    total: int
    """How many rows the whole table has."""


class SeasonPages:
    """`sheets` are the season's tables, by the name of their sheet."""

    def __init__(
        self, season: Season, frames: Frames, sheets: Mapping[str, Table], templates: Templates
    ) -> None:
        self._season, self._frames, self._sheets = season, frames, sheets
        self._templates = templates
        self._names: list[str] = frames.players["shown"].tolist()
        stems = distinct_file_names(anyascii(name).lower().replace(".", "") for name in self._names)
        self._files = {name: f"{stem}.html" for name, stem in zip(self._names, stems, strict=True)}
        self._events = {event["Event no."]: self._held(event) for event in self._records("Events")}
        days = [event["Date"] for event in self._events.values() if event["Date"]]
        dates = " to ".join(dict.fromkeys([*days[:1], *days[-1:]])).replace(" About", " about")
        self._shared = {
            "event": {"name": season.title, "date": dates},
            "incomplete": season.incomplete,
        }

    def _records(self, sheet: str) -> Iterator[_Record]:
        return _records(self._sheets[sheet])

    def _held(self, event: _Record) -> _Record:
        report = self._season.reports.get(event["File"])
        held = event | {"Date": _day(event), "Folder": "", "Findings": 0, "Audit": ""}
        held["Title"] = ": ".join(filter(None, (event["Event"], event["Section"])))
        if report and not report.problem:
            verdict = audit_verdict(report.findings, report.pairings_unchecked)
            folder = f"{REPORTS}/{report.folder}"
            held |= {"Folder": folder, "Findings": report.findings, "Audit": verdict}
        return held

    def overview(self) -> dict[str, bytes]:
        """The index and the pages of its tables, by file name."""
        chapters = list(self._chapters())
        shared = self._shared | {"chapters": chapters}
        counts = {name: len(self._sheets[name].rows) for name in ("Events", "Players", "Games")}
        links = {name: f"{PLAYER_PAGES}/{file}" for name, file in self._files.items()}
        pages = {
            chapter.file: self._templates.render("season-table.html", chapter=chapter, **shared)
            for chapter in chapters
        }
        pages[PAGE] = self._templates.render(
            PAGE,
            **self._shared,
            chapters=[
                c._replace(table=c.table._replace(rows=c.table.rows[:_FIRST_ROWS]))
                for c in chapters
            ],
            totals={name: f"{count:,}" for name, count in counts.items()},
            about_honours=" ".join(self._sheets["Events"].notes),
            honours=list(self._events.values()),
            players=links,
        )
        return pages

    def _chapters(self) -> Iterator[Chapter]:
        sheets = self._sheets
        ratings = sheets["Club ratings"]
        shown = {"Grand prix": sheets["Grand prix"]}
        for kind in RatingType:
            rows = zip(ratings.rows, _records(ratings), strict=True)
            own = [row for row, record in rows if record["Rating type"] == kind]
            shown[f"{kind} ratings"] = ratings._replace(title=f"{kind} ratings", rows=own)
        shown |= {name: sheets[name] for name in ("Doubtful matches", "Files")}
        histories = _grouped(self._records("Rating history"), "Player no.", "Rating type")
        for name, table in shown.items():
            if not table.rows:
                continue
            block, records = _block(table), list(_records(table))[:_MOST_ROWS]
            if "Rank" in records[0]:
                links = (f"{PLAYER_PAGES}/{self._files[record['Name']]}" for record in records)
                block = _linked(block, "Name", links)
            if "Club rating" in records[0]:
                steps = (
                    histories[record["Player no."], record["Rating type"]] for record in records
                )
                block = _with_trends(block, steps)
            yield Chapter(name, f"{name.lower().replace(' ', '-')}.html", block, len(table.rows))

    def players(self) -> dict[str, bytes]:
        """Each player's page, and the style sheet that they share, by file name."""
        results = _grouped(_records(tables.results(self._frames)), "Player no.")
        opponents = _grouped(_records(tables.opponents(self._frames)), "Player no.")
        ratings = _grouped(self._records("Club ratings"), "Player no.")
        grand_prix = {record["Name"]: record for record in self._records("Grand prix")}
        pages = {_STYLES: self._templates.render(_STYLES)}
        for name, record in zip(self._names, self._records("Players"), strict=True):
            key = (record["Player no."],)
            pages[self._files[name]] = self._templates.render(
                "player.html",
                **self._shared,
                name=name,
                record=record,
                ratings=ratings[key],
                grand_prix=grand_prix.get(name),
                events=self._results(results[key]),
                histories=list(self._histories(results[key])),
                head_to_head=self._head_to_head(opponents[key]),
            )
        return pages

    def _results(self, results: Sequence[_Record]) -> HtmlTable:
        held = [self._events[result["Event no."]] for result in results]
        columns = [
            Column("Event"),
            Column("Date", Look.DETAIL),
            Column("Type", Look.DETAIL),
            Column("Team", Look.DETAIL),
            Column("Place", Look.CENTRE),
            Column("Points"),
            Column("Rating"),
            Column("Change", number_format=SIGNED),
        ]
        rows = [
            (
                *(event["Title"], event["Date"], event["Rating type"], result["Team"]),
                *(_place(result, event), result["Points"], result["After"]),
                None if result["After"] is None else result["After"] - result["Before"],
            )
            for result, event in zip(results, held, strict=True)
        ]
        links = (event["Folder"] and f"../{event['Folder']}/{INDEX}" for event in held)
        return _linked(_block(Table("Events", columns, rows)), "Event", links)

    def _histories(self, results: Sequence[_Record]) -> Iterator[HtmlTable]:
        """A chart for each rating type in which the player has had several events."""
        rated = _grouped(
            (result for result in results if result["After"] is not None), "Rating type"
        )
        for kind in RatingType:
            if len(steps := rated[kind,]) > 1:
                rows = [("Start", steps[0]["Before"])]
                rows += [(self._month(step), step["After"]) for step in steps]
                chart = Chart("When", [Series("Rating", "line")], "After each event", "Club rating")
                columns = [Column("When"), Column("Rating")]
                yield block_of(Table(f"{kind} rating history", columns, rows, chart=chart))

    def _month(self, result: _Record) -> str:
        is_inferred = self._events[result["Event no."]]["Date inferred"]
        return str(result["Date"])[: 4 if is_inferred else 7] or tables.UNDATED

    def _head_to_head(self, opponents: Sequence[_Record]) -> HtmlTable:
        names = [self._names[record["Opponent no."] - 1] for record in opponents]
        headings = ("Games", "Won", "Drawn", "Lost", "Points")
        rows = [(n, *(r[h] for h in headings)) for n, r in zip(names, opponents, strict=True)]
        table = Table("Head to head", [*map(Column, ("Opponent", *headings))], rows)
        return _linked(block_of(table), "Opponent", map(self._files.__getitem__, names))


def _day(event: _Record) -> str:
    """A date from a file's name or last update may be months out, so only its year is shown."""
    if not event["Date"]:
        return ""
    day = date.fromisoformat(event["Date"])
    return f"About {day.year}" if event["Date inferred"] else long_date(day)


def _place(result: _Record, event: _Record) -> str:
    if result["Team place"]:
        return f"team {result['Team place']} of {event['Teams']}"
    so_far = " so far" if event["Leader"] else ""
    return f"{result['Place']} of {event['Players']}{so_far}" if result["Place"] else ""


def _records(table: Table) -> Iterator[_Record]:
    headings = [column.heading for column in table.columns]
    return (dict(zip(headings, row, strict=True)) for row in table.rows)


def _grouped(records: Iterable[_Record], *headings: str) -> dict[tuple[Any, ...], list[_Record]]:
    groups = defaultdict(list)
    for record in records:
        groups[tuple(record[heading] for heading in headings)].append(record)
    return groups


def _block(table: Table) -> HtmlTable:
    """Without the columns that are empty, or only for scripts."""
    rows = table.rows[:_MOST_ROWS]
    columns = [
        column._replace(
            for_people=column.heading not in _LEFT_OUT
            and any(row[index] not in (None, "") for row in rows)
        )
        for index, column in enumerate(table.columns)
    ]
    looks = {cell: look for cell, look in table.looks.items() if cell[0] < _MOST_ROWS}
    return block_of(table._replace(columns=columns, rows=rows, looks=looks, alerts=()))


def _linked(block: HtmlTable, heading: str, links: Iterable[str]) -> HtmlTable:
    """With a link on each text of this column. A blank link leaves its text plain."""
    rows = []
    for row, link in zip(block.rows, links, strict=True):
        at = [cell.text for cell in block.headings].index(heading)
        text = Markup('<a href="%s">%s</a>') % (quote(link), row[at].text) if link else row[at].text
        rows.append((*row[:at], HtmlCell(text, row[at].classes), *row[at + 1 :]))
    return block._replace(rows=rows)


def _with_trends(block: HtmlTable, histories: Iterable[Sequence[_Record]]) -> HtmlTable:
    rows = [
        (*row, HtmlCell(sparkline([steps[0]["Before"], *(step["After"] for step in steps)]), ""))
        for row, steps in zip(block.rows, histories, strict=True)
    ]
    return block._replace(
        headings=[*block.headings, HtmlCell("Trend", "")], rows=rows, ems=block.ems + 6
    )
