"""A card for each player: every round's opponent and result, and the running score."""

from sheetpair.engine.standings.players import standings
from sheetpair.model.cells import Value
from sheetpair.model.event import Event, Section
from sheetpair.model.points import as_number
from sheetpair.model.records import Player
from sheetpair.model.scorecard import ResultKind, RoundResult, Scorecard
from sheetpair.model.text import alphabetical
from sheetpair.tables.players import shown_rating
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import View

_PLAYED = ("Lost", "Drew", "Won")
_UNPLAYED = {
    ResultKind.FORFEIT_WIN: "Won by forfeit",
    ResultKind.FORFEIT_LOSS: "Forfeit",
    ResultKind.BYE: "Bye",
    ResultKind.FULL_BYE: "Full bye",
    ResultKind.HALF_BYE: "Half bye",
    ResultKind.ZERO_BYE: "–",
    ResultKind.ADJOURNED: "Unfinished",
    ResultKind.PENDING: "",
}


def cards(event: Event, view: View) -> list[Table]:
    """In alphabetical order within each section, once it has started."""
    tables = []
    for division in view.divisions(event):
        if not division.last_round:
            continue
        scorecards = division.cards_for(division.last_round)
        starts = division.rules.starting_scores()
        ranks = {s.player.id: s.rank for s in standings(division)} if division.scored_rounds else {}
        for player in sorted(division.players, key=lambda player: alphabetical(player.name)):
            card, start = scorecards[player.id], starts.get(player.id, 0)
            tables.append(_card(division, player, card, start, ranks.get(player.id)))
    return tables


def _card(
    division: Section, player: Player, card: Scorecard, total: int, rank: int | str | None
) -> Table:
    """A row for each game. `total` is the score that the player starts on."""
    event, name = division.event, division.event.names[player.id]
    rows: list[list[Value]] = []
    for number, result in [(n, game) for n, r in enumerate(card, 1) for game in r.games or [r]]:
        total += result.points
        opponent = event.by_id.get(result.opponent)
        rows.append(
            [
                player.id,
                name,
                number if division.rounds_known else None,
                result.colour,
                event.names[opponent.id] if opponent else "",
                shown_rating(division, opponent) if opponent else None,
                _result(result),
                None if result.kind == ResultKind.PENDING else as_number(total),
            ]
        )
    columns = [
        Column("ID", for_people=False),
        Column("Name", for_people=False),
        Column("Round", Look.MUTED | Look.CENTRE, for_people=division.rounds_known),
        Column("Colour", Look.CENTRE, for_people=any(result.colour for result in card)),
        Column("Opponent"),
        Column("Rating", Look.MUTED | Look.RIGHT, for_people=any(row[5] for row in rows)),
        Column("Result"),
        Column("Score", Look.BOLD | Look.RIGHT),
    ]
    rating = shown_rating(division, player)
    facts = [
        f"Place {rank}" if rank else "",
        f"No. {player.sno}",
        "Unrated" if rating is None else f"Rated {rating}",
        player.title,
        player.team,
        player.status,
    ]
    return Table(name, columns, rows, division.title, [" · ".join(filter(None, facts))])


def _result(result: RoundResult) -> str:
    return _PLAYED[result.halves] if result.kind == ResultKind.PLAYED else _UNPLAYED[result.kind]
