"""The director's printouts: check-in list, pairings by name, result slips and players' cards."""

from sheetpair.engine.standings.players import standings
from sheetpair.model.cells import Value
from sheetpair.model.event import Event, Section
from sheetpair.model.names import surname_key
from sheetpair.model.points import as_number, as_text
from sheetpair.model.records import COLOUR_NAMES, Game, GameKind, Player, Status
from sheetpair.model.results import Result
from sheetpair.model.scorecard import ResultKind, RoundResult, Scorecard
from sheetpair.model.settings.posting import Detail
from sheetpair.model.text import pluralise
from sheetpair.model.two_games import FIRST_GAME, SECOND_GAME
from sheetpair.tables.players import shown_rating
from sheetpair.tables.posting import (
    detail_columns,
    details_in_one,
    is_off_the_posting,
    rating_column,
    shows,
    strength,
    team_heading,
)
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import Filled, View, table_of, titled

_BYES = {Result.BYE: "Bye", Result.FULL_BYE: "Full-point bye", Result.HALF_BYE: "Half-point bye"}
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


def check_in(event: Event, view: View) -> list[Table]:
    """For each section that is not over."""
    sections = event.chosen_sections(view.section)
    return [_check_in(section) for section in sections if not section.is_over]


def pairings_by_name(event: Event, view: View) -> list[Table]:
    return [_by_name(section, number) for section, number in _rounds(event, view)]


def slips(event: Event, view: View) -> list[Table]:
    """For the games that still lack a result, or for all games of a round that is asked for."""
    columns = [Column(heading) for heading in ("Round", "Board", "White", "Black", "Terms")]
    tables = []
    for section, number in _rounds(event, view):
        games = [g for g in _games(section, number) if g.pending or (g.black and view.round)]
        rows = [
            [number, g.board or None, event.names[g.white], event.names[g.black], _terms(g)]
            for g in sorted(games, key=lambda g: (not g.board, g.board, g.match, g.white))
        ]
        title = titled(section, f"result slips for round {number}")
        tables += [Table(title, columns, rows, section.name)] if rows else []
    return tables


def _rounds(event: Event, view: View) -> list[tuple[Section, int]]:
    return [
        (section, number)
        for section in event.chosen_sections(view.section)
        for number in range(1, section.last_round + 1)
        if section.rounds_known and view.has_round(section, number)
    ]


def _games(section: Section, number: int) -> list[Game]:
    return [game for game in section.rows if game.round == number]


def _check_in(section: Section) -> Table:
    names = section.event.names
    expected = [player for player in section.entries if player.status != Status.WITHDRAWN]
    expected.sort(key=surname_key)
    columns = [
        Column("Here", Look.CENTRE),
        Column("Name", Look.BOLD),
        rating_column(section, expected)[0],
        Column(
            "Team",
            Look.DETAIL,
            for_people=any(player.team for player in expected),
            posted=shows(section, Detail.SCHOOL),
            label=team_heading(section),
        ),
        Column("Byes", for_people=any(player.byes for player in expected)),
        Column("ID", Look.MUTED, posted=False),
    ]
    rows = [
        ["✓" * p.checked_in, names[p.id], shown_rating(section, p), p.team, p.byes, p.id]
        for p in expected
    ]
    here = sum(player.checked_in for player in expected)
    tally = pluralise(len(expected), "player") + (f", {here:,} checked in." if here else ".")
    return Table(titled(section, "check-in list"), columns, rows, section.name, [tally])


def _by_name(section: Section, number: int) -> Table:
    names, games = section.event.names, _games(section, number)
    gone = {names[game.white] for game in games if is_off_the_posting(section, game)}
    rows: list[list[Value]] = []
    for game in (game for game in games if game.match != SECOND_GAME):
        if not game.black:
            rows.append(
                [number, names[game.white], None, "", _BYES.get(game.result, "Not playing"), ""]
            )
            continue
        colours = ("", "") if game.kind == GameKind.COLOURS_UNKNOWN else COLOUR_NAMES.values()
        terms = _terms(game)
        if game.match == FIRST_GAME:
            terms = terms.replace(FIRST_GAME, "two games, this colour first")
        for player, opponent, colour in zip(game.seats, game.seats[::-1], colours, strict=True):
            rows.append([number, names[player], game.board or None, colour, names[opponent], terms])
    seated = {names[seat]: section.event.by_id[seat] for game in games for seat in game.seats}
    rows.sort(key=lambda row: (surname_key(seated[str(row[1])]), row[2] or 0))
    columns = [
        Column("Round", for_people=False),
        Column("Name", Look.BOLD),
        Column("Board", Look.BOLD | Look.CENTRE, for_people=any(game.board for game in games)),
        Column("Colour", for_people=any(row[3] for row in rows)),
        Column("Opponent"),
        Column("Terms", Look.DETAIL, for_people=any(row[5] for row in rows)),
    ]
    filled: list[Filled] = [(c, [row[at] for row in rows]) for at, c in enumerate(columns)]
    filled[2:2] = detail_columns(section, [seated[str(row[1])] for row in rows])
    return table_of(section, f"round {number} by name", filled)._replace(
        director_rows=[at for at, row in enumerate(rows) if row[1] in gone]
    )


def _terms(game: Game) -> str:
    """The kind of game, which of two it is, the handicap and the komi, where there are any."""
    terms = [
        "" if game.counts else game.kind,
        game.match if game.match in (FIRST_GAME, SECOND_GAME) else "",
        pluralise(game.handicap, "stone") if game.handicap else "",
        "" if game.komi is None else f"komi {game.komi:g}",
    ]
    return ", ".join(filter(None, terms))


def cards(event: Event, view: View) -> list[Table]:
    """Each player's games and running score, by name within each section that has started."""
    tables = []
    for division in view.divisions(event):
        if not division.last_round:
            continue
        scorecards = division.cards_for(division.last_round)
        starts = division.rules.starting_scores()
        ranks = {s.player.id: s.rank for s in standings(division)} if division.scored_rounds else {}
        entered = (player for player in division.players if player.id not in event.visitors)
        for player in sorted(entered, key=surname_key):
            card, start = scorecards[player.id], starts.get(player.id, 0)
            tables.append(_card(division, player, card, start, ranks.get(player.id)))
    return tables


def _card(
    division: Section, player: Player, card: Scorecard, total: int, rank: int | str | None
) -> Table:
    """A row for each game. `total` is the score that the player starts on."""
    event, name = division.event, division.event.names[player.id]
    rows: list[list[Value]] = []
    scores: list[Value] = []
    last_game = 0
    for number, result in [(n, game) for n, r in enumerate(card, 1) for game in r.known_parts]:
        total += result.points
        opponent = event.by_id.get(result.opponent)
        rows.append(
            [
                player.id,
                name,
                number if division.cards_by_round else None,
                "" if result.is_total else result.colour,
                event.names[opponent.id] if opponent else "",
                shown_rating(division, opponent) if opponent else None,
                result_words(result),
                None if result.kind == ResultKind.PENDING else as_number(total),
            ]
        )
        scores.append(None if result.kind == ResultKind.PENDING else as_text(total))
        if result.kind != ResultKind.ZERO_BYE:
            last_game = len(rows)
    met = [event.by_id.get(game.opponent) for result in card for game in result.known_parts]
    rating, _ = rating_column(division, met)
    columns = [
        Column("ID", for_people=False),
        Column("Name", for_people=False),
        Column("Round", Look.MUTED | Look.CENTRE, for_people=division.cards_by_round),
        Column("Colour", Look.CENTRE, for_people=any(result.colour for result in card)),
        Column("Opponent"),
        rating._replace(look=Look.MUTED | Look.RIGHT, for_people=any(row[5] for row in rows)),
        Column("Result"),
        Column("Score", Look.BOLD | Look.RIGHT, shown_as=scores),
    ]
    own = strength(division, player)
    rated = "Unrated" if own is None else f"{'Rank' if division.settings.is_go else 'Rated'} {own}"
    facts = [
        f"Place {rank}" if rank else "",
        f"No. {player.sno}" if shows(division, Detail.START_NUMBER) else "",
        rated if shows(division, Detail.RATING) else "",
        *(str(cells[0] or "") for _, cells in details_in_one(division, [player])),
        player.status,
    ]
    notes = [" · ".join(filter(None, facts))]
    after_leaving = range(last_game, len(rows))
    return Table(name, columns, rows, division.title, notes, director_rows=after_leaving)


def result_words(result: RoundResult) -> str:
    if result.is_total:
        return f"{result.total} in two games"
    if result.games:
        return ", ".join(filter(None, map(result_words, result.games)))
    return _PLAYED[result.halves] if result.kind == ResultKind.PLAYED else _UNPLAYED[result.kind]
