"""Reading a crosstable from CSV, text or a spreadsheet."""

from collections.abc import Sequence

from sheetpair.engine.systems.registry import SYSTEMS
from sheetpair.formats.crosstable.banner import (
    details_in,
    forfeits_are_unplayed,
    is_final_grid,
    last_update,
    planned_rounds,
    section_name,
    system_in,
    title_in,
)
from sheetpair.formats.crosstable.blocks import TableBlock, shows_meeting
from sheetpair.formats.crosstable.cutting import blocks_in
from sheetpair.formats.crosstable.figures import with_published_tie_breaks
from sheetpair.formats.crosstable.footers import without_footers
from sheetpair.formats.crosstable.players import is_of_go
from sheetpair.formats.crosstable.results import (
    grid_games,
    numberings,
    round_cards,
    unordered_games,
)
from sheetpair.formats.crosstable.team_scoring import scored_as_published
from sheetpair.formats.crosstable.teams import team_section
from sheetpair.formats.dating import dated
from sheetpair.formats.imported import Imported, Remarks, not_an_event
from sheetpair.formats.knock_outs import as_knock_out
from sheetpair.formats.scorecards import (
    ListedCard,
    allocate_byes,
    by_number,
    byes_ahead,
    follows_berger,
    games_of,
    paired_rounds,
)
from sheetpair.formats.sections import ReadSection, joined, require_within_limits
from sheetpair.formats.source import Source
from sheetpair.formats.totals import restore_byes, scoring_by_totals
from sheetpair.formats.two_games import two_a_round
from sheetpair.model.event import Event
from sheetpair.model.messages import invalid
from sheetpair.model.records import Game
from sheetpair.model.settings.systems import System

_NO_SWISS = (
    System.KEIZER,
    System.LADDER,
    System.KNOCK_OUT,
    System.DOUBLE_KNOCK_OUT,
    System.GROUPS_OF_EIGHT,
    System.PREARRANGED,
)


def read_crosstable(source: Source) -> Imported:
    if imported := read_blocks(blocks_in(source), source):
        return imported
    if not source.data.strip():
        raise not_an_event(f"{source.name} is empty. Save or export it again.")
    raise not_an_event(
        f"{source.name} holds no event. A crosstable needs a column of names, and a column "
        "for each round or opponent, headed like Rd 1 or 1, that says who met whom."
    )


def read_blocks(blocks: Sequence[TableBlock], source: Source, title: str = "") -> Imported | None:
    """Several tables, or several sheets with one each, are the sections of one event."""
    remarks = Remarks()
    require_within_limits(source.name, len(blocks), sum(len(block.rows) for block in blocks))
    tables: dict[tuple[str, ...], tuple[TableBlock, ReadSection]] = {}
    for block in (without_footers(block, remarks) for block in blocks):
        _require_numbered_once(block)
        if section := (team_section if block.of_teams else players_section)(block, remarks):
            who = tuple(sorted(f"{p.name} {section.totals.get(p.id)}" for p in section.players))
            if tables.setdefault(who, (block, section))[0] is not block:
                remarks.note("This table repeats another and is left out.", block.rows[0].address)
    return _imported(list(tables.values()), source, title, remarks) if tables else None


def _require_numbered_once(block: TableBlock) -> None:
    """Results under a number that starts again, as for a second cycle, would be passed over."""
    first = next(span for span in block.headings.results if span)
    heading = block.labels[first.start]
    for column in block.headings.unknown:
        if block.labels[column] == heading and any(
            shows_meeting(r.cell(column)) for r in block.rows
        ):
            raise invalid(
                f"Two columns of results are headed {heading}. Number the second cycle's rounds on "
                "from the first's; in a grid, put both results into one cell.",
                address=block.rows[0].address,
            )


def players_section(block: TableBlock, remarks: Remarks) -> ReadSection | None:
    """None where the table does not say who met whom."""
    cards = round_cards(block, remarks)
    if cards and not any(label.startswith("Game ") for label in block.labels):
        return _by_round(block, cards, remarks)
    grid = unordered_games(block, cards, remarks) if cards else grid_games(block, remarks)
    if not grid:
        return None
    cards, games = grid
    single = 2 * sum(bool(game.black) for game in games) <= len(cards) * (len(cards) - 1)
    system = System.ROUND_ROBIN if single else System.DOUBLE_ROUND_ROBIN
    settings = {"System": system.value} | scoring_by_totals(cards, remarks).as_settings()
    if forfeits_are_unplayed(block.legend):
        settings["Round-robin forfeits"] = "Unplayed"
    if is_final_grid(block.banner) and any(game.pending for game in games):
        # SheetPair also prints the grid of a Swiss, where most never meet.
        games = [game for game in games if not game.pending]
        settings["Check pairings"] = "No"
    return _section(cards, games, 0, settings)


def _by_round(block: TableBlock, cards: list[ListedCard], remarks: Remarks) -> ReadSection:
    allocate_byes(cards, "1")
    paired = paired_rounds(cards)
    scoring = scoring_by_totals(cards, remarks)
    restore_byes(cards, paired, scoring, remarks)
    rounds, marked = len(block.headings.results), len(cards[0].marks)
    games = games_of(by_number(cards), paired, remarks) + byes_ahead(cards, paired, marked)
    settings = scoring.as_settings()
    if marked == 2 * rounds:
        games, paired = two_a_round(games), (paired + 1) // 2
        cards = [card._replace(marks=card.marks[::2]) for card in cards]
        settings["Games per match"] = "2"
    # Sections that share their headings need not share their number of rounds.
    rounds = paired if "section" in block.headings.fields else rounds
    rounds = max(rounds, planned_rounds(block.banner))
    settings |= {"System": _system(block, cards).value, "Rounds": str(rounds)}
    return _section(cards, games, paired, settings)


def _section(
    cards: Sequence[ListedCard], games: list[Game], paired: int, settings: dict[str, str]
) -> ReadSection:
    totals = {card.player.id: card.total for card in cards if card.total is not None}
    return ReadSection("", [card.player for card in cards], games, paired, settings, totals)


def _system(block: TableBlock, cards: Sequence[ListedCard]) -> System:
    """Never FIDE Dutch: a table does not say by which rules it was paired."""
    named = system_in(block.banner)
    if named in (System.ROUND_ROBIN, System.DOUBLE_ROUND_ROBIN, System.US_CHESS):
        return named
    if follows_berger(cards):
        single = all(len(card.opponents) < len(cards) for card in cards)
        return System.ROUND_ROBIN if single else System.DOUBLE_ROUND_ROBIN
    american = any("USCF ID" in line.upper() for line in block.legend)
    return System.US_CHESS if american else System.SWISS


def _of_its_game(block: TableBlock, section: ReadSection) -> ReadSection:
    if not is_of_go(block):
        return section
    settings = {**section.settings, "Game": "Go"}
    if section.paired and (system_in(block.banner) is System.MCMAHON or "MMS" in block.labels):
        # The totals are wins, and a McMahon's scores are not.
        return section._replace(settings=settings | {"System": System.MCMAHON.value}, totals={})
    return section._replace(settings=settings)


def _name(block: TableBlock, *, is_alone: bool) -> str:
    if is_alone:
        return block.name if "section" in block.headings.fields else ""
    return block.name or section_name(block.banner)


def _imported(
    tables: Sequence[tuple[TableBlock, ReadSection]], source: Source, title: str, remarks: Remarks
) -> Imported:
    sections = [
        _of_its_game(block, section)._replace(name=_name(block, is_alone=len(tables) == 1))
        for block, section in tables
    ]
    first = tables[0][0]
    title = title or title_in(first.banner).removesuffix(f": {sections[0].name}")
    event, totals, shifts = joined(sections, {"Event": title} | details_in(first.banner))
    # The date comes first, as it picks the rules by which the tie-breaks are tried.
    imported = Imported(event, updated=last_update([*first.banner, *first.legend]))
    imported = dated(imported, source)
    event = imported.event
    for section, (block, _), shift in zip(event.sections, tables, shifts, strict=True):
        name, column = section.name, section.name if len(tables) > 1 else ""
        if block.of_teams:
            event = scored_as_published(event, name, column, block, remarks)
            entrants = [player.id for player in section.entries if player.board_order == 1]
        else:
            entrants = [number + shift for number in numberings(block)[0]]
        event = with_published_tie_breaks(event, name, block, entrants, source.given, remarks)
        event = _by_other_rules(event, name, column, block)
    return imported._replace(
        event=event,
        messages=[*remarks.messages, *imported.messages],
        findings=remarks.findings,
        totals=totals,
    )


def _by_other_rules(event: Event, name: str, column: str, block: TableBlock) -> Event:
    """The games of these systems are not held to the rules of a Swiss."""
    named = system_in(block.banner)
    if not named or named not in _NO_SWISS:
        return event
    event = event.with_settings({"Check pairings": "No"}, column)
    if not SYSTEMS[named].features.has_bracket:
        return event
    double = named is System.DOUBLE_KNOCK_OUT
    return as_knock_out(event, name, block.legend, double=double) or event
