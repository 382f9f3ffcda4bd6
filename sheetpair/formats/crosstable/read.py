"""Reading a crosstable from CSV, text or a spreadsheet."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sheetpair.engine import systems
from sheetpair.engine.event import Event
from sheetpair.engine.limits import MAX_PLAYERS, MAX_SECTIONS
from sheetpair.engine.messages import invalid
from sheetpair.engine.model import Game, Player, Posting
from sheetpair.engine.text import same_text
from sheetpair.formats.crosstable import surroundings
from sheetpair.formats.crosstable.blocks import Block
from sheetpair.formats.crosstable.cutting import blocks_in
from sheetpair.formats.crosstable.results import grid_games, round_cards
from sheetpair.formats.imported import Imported, Remarks, not_an_event
from sheetpair.formats.scorecards import (
    Scorecard,
    by_number,
    follows_berger,
    games_of,
    paired_rounds,
)
from sheetpair.formats.tabular import read_bytes
from sheetpair.formats.tie_breaks import with_tie_breaks
from sheetpair.formats.totals import restore_byes, scoring_by_totals
from sheetpair.formats.unopposed import allocate_byes, byes_ahead

_NO_SWISS = (
    systems.KNOCK_OUT,
    systems.DOUBLE_KNOCK_OUT,
    systems.GROUPS_OF_EIGHT,
    systems.PREARRANGED,
)


class _Table(NamedTuple):
    block: Block
    cards: list[Scorecard]
    games: list[Game]
    paired: int
    settings: dict[str, str]


def read_crosstable(path: Path) -> Imported:
    """Several tables, or several sheets with one each, are the sections of one event."""
    remarks = Remarks()
    blocks = blocks_in(read_bytes(path), path)
    if len(blocks) > MAX_SECTIONS or sum(len(block.rows) for block in blocks) > MAX_PLAYERS:
        limits = f"{MAX_SECTIONS} sections or {MAX_PLAYERS:,} players"
        raise invalid(f"{path.name} is over the limit of {limits}. Split it up.")
    tables: dict[tuple[str, ...], _Table] = {}
    for block in blocks:
        if table := _table(block, remarks):
            who = tuple(sorted(f"{card.player.name} {card.total}" for card in table.cards))
            if tables.setdefault(who, table) is not table:
                remarks.note("This table repeats another and is left out.", block.rows[0].address)
    if not tables:
        raise not_an_event(
            f"{path.name} holds no event. A crosstable needs a column of names, and a column "
            "for each round or opponent, headed like Rd 1 or 1, that says who met whom."
        )
    return _imported(list(tables.values()), remarks)


def _table(block: Block, remarks: Remarks) -> _Table | None:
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
        settings = {"System": _system(block, cards).name, "Rounds": str(rounds)}
        return _Table(block, cards, games, paired, settings | scoring.as_settings())
    if grid := grid_games(block, remarks):
        cards, games = grid
        single = 2 * len(games) <= len(cards) * (len(cards) - 1)
        system = systems.ROUND_ROBIN if single else systems.DOUBLE_ROUND_ROBIN
        settings = {"System": system.name} | scoring_by_totals(cards, remarks).as_settings()
        if surroundings.forfeits_are_unplayed(block.legend):
            settings["Round-robin forfeits"] = "Unplayed"
        return _Table(block, cards, games, 0, settings)
    return None


def _system(block: Block, cards: Sequence[Scorecard]) -> systems.System:
    """Never FIDE Dutch: a table does not say by which rules it was paired."""
    named = surroundings.system(block.banner)
    if named and named in (systems.ROUND_ROBIN, systems.DOUBLE_ROUND_ROBIN, systems.US_CHESS):
        return named
    if follows_berger(cards):
        single = all(len(card.opponents) < len(cards) for card in cards)
        return systems.ROUND_ROBIN if single else systems.DOUBLE_ROUND_ROBIN
    american = any("USCF ID" in line.upper() for line in block.legend)
    return systems.US_CHESS if american else systems.SWISS


def _section_names(tables: Sequence[_Table]) -> list[str]:
    if len(tables) == 1:
        block = tables[0].block
        return [block.name if "section" in block.headings.fields else ""]
    names = [t.block.name or surroundings.section_name(t.block.banner) for t in tables]
    if all(names) and len(set(map(same_text, names))) == len(names):
        return names
    return [f"Section {number}" for number in range(1, len(names) + 1)]


def _imported(tables: Sequence[_Table], remarks: Remarks) -> Imported:
    """The numbers of each later section go on from those before it, as IDs."""
    players: list[Player] = []
    games: list[Game] = []
    postings: list[Posting] = []
    totals: dict[int, int] = {}
    names = _section_names(tables)
    for name, table in zip(names, tables, strict=True):
        shift = players[-1].id if players else 0
        players += [c.player._replace(id=c.player.id + shift, section=name) for c in table.cards]
        games += [
            g._replace(section=name, white=g.white + shift, black=g.black and g.black + shift)
            for g in table.games
        ]
        postings += [Posting(name, number) for number in range(1, table.paired + 1)]
        totals |= {c.player.id + shift: c.total for c in table.cards if c.total is not None}
    banner = tables[0].block.banner
    title = surroundings.title(banner).removesuffix(f": {names[0]}")
    event = Event(tuple(players), tuple(games), postings=tuple(postings))
    event = event.with_settings({"Event": title} | surroundings.dates(banner))
    for name, table in zip(names, tables, strict=True):
        column = name if len(tables) > 1 else ""
        codes, edition = surroundings.tie_breaks(table.block.legend)
        event = event.with_settings(table.settings | {"Tie-break rules": edition}, column)
        event = with_tie_breaks(event, codes, "", remarks, column)
        event = _by_other_rules(event, name, column, table.block)
    return Imported(event, remarks.messages, remarks.findings, totals)


def _by_other_rules(event: Event, name: str, column: str, block: Block) -> Event:
    """The games of these systems are not held to the rules of a Swiss."""
    named = surroundings.system(block.banner)
    if not named or named not in _NO_SWISS:
        return event
    event = event.with_settings({"Check pairings": "No"}, column)
    if named.family != systems.Family.KNOCK_OUT:
        return event
    from sheetpair.formats.knock_outs import as_knock_out

    double = named is systems.DOUBLE_KNOCK_OUT
    return as_knock_out(event, name, block.legend, double=double) or event
