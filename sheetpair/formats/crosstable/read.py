"""Reading a crosstable from CSV, text or a spreadsheet."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetpair.engine.systems.registry import SYSTEMS, new_event
from sheetpair.formats.crosstable.banner import (
    dates_in,
    forfeits_are_unplayed,
    section_name,
    system_in,
    tie_breaks_in,
    title_in,
)
from sheetpair.formats.crosstable.blocks import TableBlock
from sheetpair.formats.crosstable.cutting import blocks_in
from sheetpair.formats.crosstable.results import grid_games, round_cards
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
from sheetpair.formats.source import Source
from sheetpair.formats.tie_breaks import with_tie_breaks
from sheetpair.formats.totals import restore_byes, scoring_by_totals
from sheetpair.model.event import Event
from sheetpair.model.limits import MAX_PLAYERS, MAX_SECTIONS
from sheetpair.model.messages import invalid
from sheetpair.model.records import Game, PairedRound, Player
from sheetpair.model.settings.systems import System
from sheetpair.model.text import fold_name

_NO_SWISS = (
    System.KEIZER,
    System.LADDER,
    System.KNOCK_OUT,
    System.DOUBLE_KNOCK_OUT,
    System.GROUPS_OF_EIGHT,
    System.PREARRANGED,
)


class _ReadSection(NamedTuple):
    block: TableBlock
    cards: list[ListedCard]
    games: list[Game]
    paired: int
    settings: dict[str, str]


def read_crosstable(source: Source) -> Imported:
    """Several tables, or several sheets with one each, are the sections of one event."""
    remarks = Remarks()
    blocks = blocks_in(source)
    if len(blocks) > MAX_SECTIONS or sum(len(block.rows) for block in blocks) > MAX_PLAYERS:
        limits = f"{MAX_SECTIONS} sections or {MAX_PLAYERS:,} players"
        raise invalid(f"{source.name} is over the limit of {limits}. Split it up.")
    tables: dict[tuple[str, ...], _ReadSection] = {}
    for block in blocks:
        if table := _table(block, remarks):
            who = tuple(sorted(f"{card.player.name} {card.total}" for card in table.cards))
            if tables.setdefault(who, table) is not table:
                remarks.note("This table repeats another and is left out.", block.rows[0].address)
    if not tables:
        raise not_an_event(
            f"{source.name} holds no event. A crosstable needs a column of names, and a column "
            "for each round or opponent, headed like Rd 1 or 1, that says who met whom."
        )
    return _imported(list(tables.values()), remarks)


def _table(block: TableBlock, remarks: Remarks) -> _ReadSection | None:
    if "team" in block.headings.fields and not {"name", "last"} & block.headings.fields.keys():
        return None
    if cards := round_cards(block, remarks):
        allocate_byes(cards, "1")
        paired = paired_rounds(cards)
        scoring = scoring_by_totals(cards, remarks)
        restore_byes(cards, paired, scoring, remarks)
        rounds = len(block.headings.results)
        games = games_of(by_number(cards), paired, remarks) + byes_ahead(cards, paired, rounds)
        # Sections that share their headings need not share their number of rounds.
        rounds = paired if "section" in block.headings.fields else rounds
        settings = {"System": _system(block, cards).value, "Rounds": str(rounds)}
        return _ReadSection(block, cards, games, paired, settings | scoring.as_settings())
    if grid := grid_games(block, remarks):
        cards, games = grid
        single = 2 * len(games) <= len(cards) * (len(cards) - 1)
        system = System.ROUND_ROBIN if single else System.DOUBLE_ROUND_ROBIN
        settings = {"System": system.value} | scoring_by_totals(cards, remarks).as_settings()
        if forfeits_are_unplayed(block.legend):
            settings["Round-robin forfeits"] = "Unplayed"
        return _ReadSection(block, cards, games, 0, settings)
    return None


def _system(block: TableBlock, cards: Sequence[ListedCard]) -> System:
    """Never FIDE Dutch: a table does not say by which rules it was paired."""
    named = system_in(block.banner)
    if named and named in (System.ROUND_ROBIN, System.DOUBLE_ROUND_ROBIN, System.US_CHESS):
        return named
    if follows_berger(cards):
        single = all(len(card.opponents) < len(cards) for card in cards)
        return System.ROUND_ROBIN if single else System.DOUBLE_ROUND_ROBIN
    american = any("USCF ID" in line.upper() for line in block.legend)
    return System.US_CHESS if american else System.SWISS


def _section_names(tables: Sequence[_ReadSection]) -> list[str]:
    if len(tables) == 1:
        block = tables[0].block
        return [block.name if "section" in block.headings.fields else ""]
    names = [t.block.name or section_name(t.block.banner) for t in tables]
    if all(names) and len(set(map(fold_name, names))) == len(names):
        return names
    return [f"Section {number}" for number in range(1, len(names) + 1)]


def _imported(tables: Sequence[_ReadSection], remarks: Remarks) -> Imported:
    """The numbers of each later section go on from those before it, as IDs."""
    players: list[Player] = []
    games: list[Game] = []
    paired_rounds: list[PairedRound] = []
    totals: dict[int, int] = {}
    names = _section_names(tables)
    for name, table in zip(names, tables, strict=True):
        shift = players[-1].id if players else 0
        players += [c.player._replace(id=c.player.id + shift, section=name) for c in table.cards]
        games += [
            g._replace(section=name, white=g.white + shift, black=g.black and g.black + shift)
            for g in table.games
        ]
        paired_rounds += [PairedRound(name, number) for number in range(1, table.paired + 1)]
        totals |= {c.player.id + shift: c.total for c in table.cards if c.total is not None}
    banner = tables[0].block.banner
    title = title_in(banner).removesuffix(f": {names[0]}")
    event = new_event(tuple(players), tuple(games), paired_rounds=tuple(paired_rounds))
    event = event.with_settings({"Event": title} | dates_in(banner))
    for name, table in zip(names, tables, strict=True):
        column = name if len(tables) > 1 else ""
        codes, edition = tie_breaks_in(table.block.legend)
        event = event.with_settings(table.settings | {"Tie-break rules": edition}, column)
        event = with_tie_breaks(event, codes, "", remarks, column)
        event = _by_other_rules(event, name, column, table.block)
    return Imported(event, remarks.messages, remarks.findings, totals)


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
