"""The prize-giving, in the order in which the winners are called up."""

from collections.abc import Mapping

from sheetpair.engine.prizes.awards import (
    Awards,
    Contender,
    board_awards,
    player_awards,
    team_awards,
)
from sheetpair.engine.prizes.category import Category
from sheetpair.model.cells import Value
from sheetpair.model.event import Event, Section
from sheetpair.model.money import as_money
from sheetpair.model.points import as_number
from sheetpair.model.records import PRIZE_LIST
from sheetpair.model.settings.posting import Detail
from sheetpair.tables.posting import shows, team_heading
from sheetpair.tables.prizes import provisional
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import View, titled


def ceremony(event: Event, view: View) -> list[Table]:
    """A section's players, then its boards, then its teams."""
    tables = []
    for section in view.sections(event) if event.list_rows(PRIZE_LIST) else ():
        tables += [_table(d, player_awards(d)) for d in section.divisions]
        tables.append(_table(section, board_awards(section), " for boards"))
        tables.append(_table(section, team_awards(section), " for teams", for_teams=True))
    return [table for table in tables if table.rows]


def _table(section: Section, awards: Awards, whom: str = "", *, for_teams: bool = False) -> Table:
    by_id, cash = section.event.by_id, awards.cash
    calls = _calls(awards)
    paid_at = {winner.who: at for at, (_, winner) in enumerate(calls)}
    sharers = {who for pool in awards.pools if len(pool.shares) > 1 for who in pool.shares}
    rows: list[list[Value]] = []
    for at, (index, winner) in enumerate(calls):
        prize, who = awards.prizes[index], winner.who
        is_held = index in (awards.trophies.get(who), *awards.bonuses.get(who, ()))
        is_paid = who in cash and paid_at[who] == at
        rows.append(
            [
                at + 1,
                prize.name if is_held or who not in sharers else f"{prize.name} (shared)",
                winner.name,
                None if for_teams else by_id[who].team or None,
                as_number(winner.points),
                (is_held and prize.award) or None,
                as_money(cash[who], awards.currency) if is_paid else None,
            ]
        )
    has_teams = shows(section, Detail.SCHOOL) and any(row[3] for row in rows)
    columns = [
        Column("No", Look.RIGHT | Look.MUTED),
        Column("Prize"),
        Column("Name", Look.BOLD),
        Column("Team", Look.DETAIL, label=team_heading(section), posted=has_teams),
        Column("Points", Look.RIGHT, label=section.features.score_name),
        Column("Award", for_people=any(row[5] for row in rows)),
        Column("Cash", Look.RIGHT, for_people=bool(cash)),
    ]
    title = titled(section, f"prize-giving{whom}")
    return Table(title, columns, rows, section.name, provisional(section))


def _calls(awards: Awards) -> list[tuple[int, Contender]]:
    """Each prize with a winner. The special prizes come first and the champion last."""
    shares = _cash_prizes(awards)
    calls = [
        (index, winner)
        for winner in awards.contenders
        for main in [awards.trophies.get(winner.who, shares.get(winner.who))]
        for index in (*awards.bonuses.get(winner.who, ()), main)
        if index is not None
    ]
    categories: dict[Category, int] = {}
    for prize in awards.prizes:
        categories.setdefault(prize.category, len(categories))

    def importance(call: tuple[int, Contender]) -> tuple[bool, int, int, int]:
        prize = awards.prizes[call[0]]
        return prize.category.is_extra, categories[prize.category], prize.place, call[1].first

    return sorted(calls, key=importance, reverse=True)


def _cash_prizes(awards: Awards) -> Mapping[int, int]:
    """For each sharer of a pool, the prize in it that they are called up for: the best that is
    open to them and not yet called, as the tie-breaks have them."""
    called = {}
    for pool in awards.pools:
        left = [cash.prize for cash in pool.prizes]
        for winner in (c for c in awards.contenders if c.who in pool.shares):
            open_to = [c.prize for c in pool.prizes]
            open_to = [i for i in open_to if awards.prizes[i].category.admits(winner.traits)]
            open_to = open_to or [pool.prizes[-1].prize]
            called[winner.who] = next((i for i in open_to if i in left), open_to[-1])
            left = [index for index in left if index != called[winner.who]]
    return called
