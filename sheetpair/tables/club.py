"""A club's season: the figures by which Keizer and a ladder rank, and how they came about."""

from collections.abc import Sequence
from fractions import Fraction

from sheetpair.engine.systems.ladder import Ladder, Move, ladder_of
from sheetpair.engine.systems.swiss.keizer.ranking import values_of
from sheetpair.engine.systems.swiss.keizer.system import Keizer, keizer_of
from sheetpair.model.cells import Value
from sheetpair.model.event import Section
from sheetpair.model.records import Player
from sheetpair.model.text import pluralise
from sheetpair.tables.table import SIGNED, Column, Look, Table
from sheetpair.tables.view import Filled

_KEIZER = (
    "Keizer: a win earns the opponent's value, a draw half of it, and a night without a game a "
    "share of one's own. Every round is scored again as the values change, so a score can fall. "
    "Equal scores go by rating."
)
_VALUE = "Value: what this place is worth when the next round is scored."


def season_columns(division: Section, players: Sequence[Player]) -> list[Filled]:
    """For the standings, ahead of Points. None in other systems."""
    if keizer := keizer_of(division):
        scores = keizer.ranking.scores
        values = values_of(division.settings, keizer.ranking.order or keizer.order)
        return [
            (
                Column("Keizer", Look.RIGHT | Look.BOLD, "0.0", legend=_KEIZER),
                [_number(scores[p.id]) if p.id in scores else None for p in players],
            ),
            (Column("Value", Look.RIGHT, legend=_VALUE), [values.get(p.id) for p in players]),
            _games(division, players),
        ]
    if ladder := ladder_of(division):
        legend = f"Moved: rungs gained in the last round. {_rule(ladder)}"
        moved = [
            sum(m.before - m.after for m in moves if m.game.round == division.scored_rounds) or None
            for moves in (ladder.rungs.moves.get(player.id, ()) for player in players)
        ]
        column = Column("Moved", Look.RIGHT, SIGNED, legend=legend)
        return [(column, moved), _games(division, players)]
    return []


def season_score(division: Section, player: int) -> str:
    """The figure that decides the place, in words. A ladder has none."""
    keizer = keizer_of(division)
    return f"{float(keizer.ranking.scores.get(player, 0)):.1f}" if keizer else ""


def season_workings(division: Section, player: int) -> Table | None:
    """How the place came about. None in other systems."""
    if keizer := keizer_of(division):
        return _keizer_sum(keizer, player)
    ladder = ladder_of(division)
    return _climb(ladder, player) if ladder else None


def _games(division: Section, players: Sequence[Player]) -> Filled:
    cards = (division.cards.get(player.id, ()) for player in players)
    games = [sum(bool(r.opponent and r.game and r.game.result) for r in card) for card in cards]
    return Column("Games", Look.RIGHT), games


def _number(amount: Fraction) -> int | float:
    return int(amount) if amount.denominator == 1 else round(float(amount), 4)


def _exactly(amount: Fraction) -> str:
    """`9 1/3`."""
    whole, rest = divmod(amount, 1)
    return f"{whole or ''} {rest}".strip() if rest else str(whole)


def _keizer_sum(keizer: Keizer, who: int) -> Table:
    ranking, section = keizer.ranking, keizer.section
    if who not in ranking.scores:
        return Table("Keizer: none yet", [], [], notes=["The score starts with the first night."])
    names, values = section.event.names, ranking.values
    own = [Fraction(values[who])] * section.settings.own_value
    amounts = [term.share * values.get(term.whose, 0) for term in ranking.terms[who]]
    rows: list[list[Value]] = [[None, None, "own value", values[who], "1", values[who]]] * len(own)
    for number, (term, amount) in enumerate(zip(ranking.terms[who], amounts, strict=True), 1):
        opponent = names[term.whose] if term.whose not in (0, who) else None
        value, share = values.get(term.whose), str(term.share) if term.whose else None
        rows.append([number, opponent, term.what, value, share, _number(amount)])
    columns = [
        Column("Round", Look.RIGHT),
        Column("Opponent"),
        Column("Result"),
        Column("Value", Look.RIGHT),
        Column("Share", Look.RIGHT),
        Column("Counts", Look.RIGHT, "0.00"),
    ]
    when = f"before round {section.scored_rounds}"
    if section.settings.revaluations > 1:
        when = "of the last revaluation"
    total, added = _exactly(ranking.scores[who]), [n for n in (*own, *amounts) if n]
    return Table(
        f"Keizer: {total}",
        columns,
        rows,
        notes=[f"The values are those of the ranking {when}: the opponent's, or else one's own."],
        footnotes=[f"{' + '.join(map(_exactly, added))} = {total}"] if added else [],
    )


def _rule(ladder: Ladder) -> str:
    reach = ladder.settings.challenge_range
    within = f" at most {pluralise(reach, 'rung')} up" if reach else ""
    return (
        f"Whoever beats a higher player{within} {ladder.settings.climb.value}. Any other result "
        "moves nobody."
    )


def _climb(ladder: Ladder, who: int) -> Table:
    event, moves = ladder.section.event, ladder.rungs.moves[who]
    now = ladder.rungs.order.index(who) + 1

    def row(move: Move) -> list[Value]:
        game = move.game
        return [game.round, event.matchup(game), game.result or None, move.before, move.after]

    columns = [Column("Round", Look.RIGHT), Column("Game"), Column("Result", Look.CENTRE)]
    return Table(
        f"Rung {now}",
        [*columns, Column("From", Look.RIGHT), Column("To", Look.RIGHT)] if moves else [],
        list(map(row, moves)),
        notes=[f"Started on rung {moves[0].before if moves else now}.", _rule(ladder)],
        looks={(i, 1): Look.MUTED for i, move in enumerate(moves) if who not in move.game.seats},
    )
