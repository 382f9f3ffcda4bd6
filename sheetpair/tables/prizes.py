"""The prize winners, with the arithmetic."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from sheetpair.engine.prizes.awards import Awards, board_awards, player_awards, team_awards
from sheetpair.engine.prizes.category import grade_of
from sheetpair.engine.prizes.prize_list import check_prizes
from sheetpair.engine.prizes.sharing import Cash, Pool
from sheetpair.engine.standings.players import shown_rank
from sheetpair.model.event import Event, Section
from sheetpair.model.money import CENTS, as_money
from sheetpair.model.points import as_number
from sheetpair.model.records import PRIZE_LIST, Player
from sheetpair.model.settings.posting import Detail
from sheetpair.model.text import join_words, pluralise
from sheetpair.tables.posting import detail_columns, place_column, shows, strength
from sheetpair.tables.standings import group_column, number_column
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.team_boards import BOARD_ORDER
from sheetpair.tables.view import Filled, View, table_of

_NESTED = re.compile(r" \((\w+)\)\)")
"""The end of `Medal (Overall (6th))`."""
_METHODS = {
    "US Chess": "Those on one score pool their cash prizes and share them equally.",
    "Equally": "Those on one score share each kind of cash prize equally.",
    "Hort": "Those on one score get half their prize by tie-breaks and half an equal share.",
    "By tie-breaks": "Cash follows the tie-breaks.",
}


def prizes(event: Event, view: View) -> list[Table]:
    if not event.list_rows(PRIZE_LIST):
        return []
    unread = [f"Prize list: {message.text}" for message in check_prizes(event)]
    tables = []
    for section in view.sections(event):
        for division in section.divisions:
            if (awards := player_awards(division)).prizes:
                table = _prizes(division, awards, "prizes")
                alerts = [*table.alerts, *_missing_details(division, awards)]
                notes = [*unread, *table.director_notes]
                tables.append(table._replace(alerts=alerts, director_notes=notes))
        if (awards := team_awards(section)).prizes:
            tables.append(_prizes(section, awards, "team prizes", for_teams=True))
        if (awards := board_awards(section)).prizes:
            table = _prizes(section, awards, "board prizes")
            tables.append(table._replace(footnotes=[BOARD_ORDER, *table.footnotes]))
    return tables or ([Table("Prizes", [], [], director_notes=unread)] if unread else [])


def _prizes(section: Section, awards: Awards, what: str, *, for_teams: bool = False) -> Table:
    cash = awards.cash
    limits = {contender.who: contender.limit for contender in awards.contenders}
    shares = {who: s for pool in awards.pools for who, s in _shares(awards, pool, limits).items()}
    won = [c for c in awards.contenders if c.who in cash or awards.objects(c.who)]
    objects = [", ".join(awards.objects(c.who)) for c in won]
    awarded = Column(
        "Award",
        for_people=any(prize.award for prize in awards.prizes),
        shown_as=[_NESTED.sub(r", \1)", text) or None for text in objects],
    )
    paid = Column("Cash", Look.RIGHT | Look.BOLD, "0.00", for_people=bool(awards.fund))
    sums = Column("Arithmetic", Look.MUTED | Look.WRAPPED, for_people=bool(awards.fund))
    filled: list[Filled] = [
        (place_column(section), [shown_rank(c.first, c.last) for c in won]),
        (Column("ID", for_people=False), [None if for_teams else c.who for c in won]),
        (Column("Name"), [c.name for c in won]),
        *([] if for_teams else detail_columns(section, [section.by_id[c.who] for c in won])),
        number_column(section.features.score_name or "Points", [as_number(c.points) for c in won]),
        (awarded, [text or None for text in objects]),
        (paid, [as_number(cash[c.who], CENTS) if c.who in cash else None for c in won]),
        (sums, [_arithmetic(awards, shares.get(c.who, ""), c.who) or None for c in won]),
        *group_column(section, len(won)),
    ]
    duplicates, spare = _stock_notes(awards)
    return table_of(section, what, filled)._replace(
        notes=provisional(section),
        alerts=duplicates if section.is_over else (),
        footnotes=[*_upset_notes(section, awards), *_account(section, awards), *_one_each(awards)],
        director_notes=spare if section.is_over else [*duplicates, *spare],
    )


def provisional(section: Section) -> list[str]:
    if not section.scored_rounds:
        return ["No results yet."]
    return [] if section.is_over else ["Provisional: as if the event ended now."]


def _upset_notes(section: Section, awards: Awards) -> list[str]:
    def rated(who: int) -> str:
        name, rating = section.event.names[who], strength(section, section.event.by_id[who])
        return f"{name} ({rating})" if shows(section, Detail.RATING) else name

    return [
        f"{prize.name}: {rated(who)} beat {rated(upset.loser)}"
        + (f" in round {upset.round}." if upset.round else ".")
        for who, indexes in awards.bonuses.items()
        for prize in (awards.prizes[index] for index in indexes)
        if prize.category.asks("upset") and (upset := awards.upsets[who])
    ]


def _named(awards: Awards, cash: Cash) -> str:
    prize = awards.prizes[cash.prize]
    text = f"{prize.name} {as_money(cash.cents, awards.currency)}"
    if cash.cents != prize.cents:
        return f"{text} (with what a limit passed down)"
    return f"{text} ({float(prize.fees):g} × the entry fee)" if prize.fees else text


def _arithmetic(awards: Awards, share: str, who: int) -> str:
    bonuses = [
        _named(awards, Cash(index, 0, awards.prizes[index].cents))
        for index in awards.bonuses.get(who, ())
        if awards.prizes[index].cents
    ]
    return ", plus ".join(filter(None, (share, *bonuses)))


def _shares(awards: Awards, pool: Pool, limits: Mapping[int, int | None]) -> dict[int, str]:
    """How each share of a pool came about."""

    def money(cents: int) -> str:
        return as_money(cents, awards.currency)

    sum_of, total = " + ".join([_named(awards, cash) for cash in pool.prizes]), money(pool.total)
    if len(pool.prizes) > 1:
        sum_of += f" = {total}"
    held = sum(pool.shares[who] for who in pool.capped)
    equal = f"{sum_of}, less {money(held)} in capped shares" if held else sum_of
    if (sharers := len(pool.shares) - len(pool.capped)) > 1:
        equal += f", shared by {sharers:,}"
    words = dict.fromkeys(pool.shares, equal)
    for who, own in pool.own.items():
        halves = f"half of {money(round(own))} by tie-breaks + half of {total} ÷ {len(pool.own)}"
        words[who] = f"{sum_of}; {halves}"
    for who in pool.capped:
        share = pool.shares[who]
        why = "the limit for the unrated" if share == limits[who] else "the most open to them alone"
        words[who] = f"{sum_of}; held to {money(share)}, {why}"
    return words


def _account(section: Section, awards: Awards) -> list[str]:
    if not awards.fund:
        return []
    paid, unawarded = sum(awards.cash.values()), sum(cash.cents for cash in awards.unclaimed)
    figures = [as_money(cents, awards.currency) for cents in (paid, unawarded, awards.fund)]
    lines = ["Paid {} + unawarded {} = fund {}.".format(*figures)]
    if awards.unclaimed:
        lines.append(
            f"Unawarded: {join_words([_named(awards, cash) for cash in awards.unclaimed])}."
        )
    if awards.proportion < 1:
        lines.append(
            f"Based on {section.settings.based_on} entries: amounts that are not guaranteed are "
            f"{float(100 * awards.proportion):.4g}% of those listed."
        )
    paying = {(prize.category, prize.place) for prize in awards.prizes if prize.cents}
    if any(place > 1 and (category, place - 1) not in paying for category, place in paying):
        lines.append("Cash goes to the best placed without any, even if its place is a lower one.")
    lines.append(_METHODS[section.settings.prize_sharing])
    if any(max(p.shares.values()) - min(p.shares.values()) == 1 for p in awards.pools):
        lines.append("An odd cent goes to the higher placed.")
    return lines


def _one_each(awards: Awards) -> list[str]:
    offered = any(prize.award and not prize.category.is_extra for prize in awards.prizes)
    return ["Awards follow the tie-breaks, one for each winner."] if offered else []


def _stock_notes(awards: Awards) -> tuple[list[str], list[str]]:
    """Which awards there are too few of, and which are left over."""
    holders = Counter(awards.trophies.values())
    held = {*holders, *(index for won in awards.bonuses.values() for index in won)}
    offered = {
        index: f"{prize.award} ({prize.name})"
        for index, prize in enumerate(awards.prizes)
        if prize.award and not prize.category.asks("score")
    }
    doubled = [f"{count} of {offered[index]}" for index, count in holders.items() if count > 1]
    spare = [name for index, name in offered.items() if index not in held]
    return (
        [f"Shared places need duplicates: {join_words(doubled)}."] if doubled else [],
        [f"Not awarded: {join_words(spare)}."] if spare else [],
    )


def _of_unknown_sex(players: Sequence[Player]) -> list[Player]:
    """Where only the girls are marked, or only the boys, a blank is the other."""
    return [] if len({p.sex for p in players} - {""}) == 1 else [p for p in players if not p.sex]


def _missing_details(division: Section, awards: Awards) -> Sequence[str]:
    """An alert for each blank column that keeps players from a prize."""
    players, names = division.contenders, division.event.names
    blanks = {
        ("age", "Born"): [p for p in players if not p.born],
        ("grade", "Grade"): [p for p in players if grade_of(p.grade) is None],
        ("sex", "Sex"): _of_unknown_sex(players),
    }
    return [
        f"No prize by {trait} can go to {pluralise(len(lacking), 'player')} whose {column} is not "
        f"known: {join_words([names[player.id] for player in lacking], most=5)}."
        for (trait, column), lacking in blanks.items()
        if lacking and any(prize.category.asks(trait) for prize in awards.prizes)
    ]
