"""The two figures of the analysis that show players: replay ranges, and ratings by round."""

from collections.abc import Callable, Sequence
from math import ceil, floor

from sheetpair.engine.messages import SheetPairError
from sheetpair.engine.ratings.section_ratings import ratings_of
from sheetpair.engine.section import Section
from sheetpair.engine.standings import standings
from sheetpair.tables.ratings import best_first
from sheetpair.tables.table import Chart, Column, Look, Series, Table, Value, titled

MOST_NAMES = 40
"""That fit along a chart's axis."""
MOST_LINES = 24


def ranges_of(section: Section, advance: Callable[[int], None] = lambda _: None) -> Table:
    from sheetpair.engine.analysis.replays import replayed

    rated, names = ratings_of(section), section.event.names
    fitted, found = rated.fitted, replayed(rated, advance)
    players = [player for player in best_first(section, fitted) if player in rated.opponents]
    numbers = [fitted.number(player) for player in players]
    lows, highs = ([round(found.ranges[player][end]) for player in players] for end in (0, 1))
    filled: list[tuple[Column, Sequence[Value]]] = [
        (Column("ID", Look.RIGHT, for_people=False), players),
        (Column("Name"), [names[player] for player in players]),
        (Column("No.", Look.RIGHT | Look.MUTED), range(1, len(players) + 1)),
        (Column("Fitted", Look.RIGHT | Look.BOLD), numbers),
        (Column("Low", Look.RIGHT), lows),
        (Column("High", Look.RIGHT), highs),
        (Column("Width", Look.RIGHT), [high - low for low, high in zip(lows, highs, strict=True)]),
    ]
    if fitted.labels:
        offsets = [fitted.shown(player) if player in fitted.labels else None for player in players]
        filled.append((Column("By label", Look.RIGHT), offsets))
    named = len(players) <= MOST_NAMES
    return Table(
        titled(section, "how firm is each rating?"),
        [column for column, _ in filled],
        list(zip(*(cells for _, cells in filled), strict=True)),
        section.name,
        notes=[
            f"The same games were replayed {section.settings.replays} times from the fitted "
            "ratings and fitted again: 95 in 100 land between Low and High. Players whose ranges "
            "overlap have not been told apart.",
            "A short event exaggerates gaps: had these players all been equal, luck alone would "
            f"have put about {found.equal_gap:.0f} points between first and last. Here it is "
            f"{numbers[0] - numbers[-1]}.",
        ],
        footnotes=[
            "A range shows the luck of these games only, so true strength lies outside it more "
            "often than 5 times in 100, and a narrow one may only mean one-sided games. The fit "
            "is cautious: the range of someone who did unusually well lies mostly or wholly below "
            "their rating, and the other way round.",
            *_about_numbers(section, players),
        ],
        chart=Chart(
            "Name" if named else "No.",
            [Series("Low", "range"), Series("High", "range"), Series("Fitted", "dots")],
            "" if named else "Players, from the highest rating down",
            "Rating",
            _limits([*numbers, *lows, *highs]),
        ),
    )


def history_of(section: Section) -> Table:
    title = titled(section, "ratings round by round")
    if not section.rounds_known:
        return Table(title, [], [], section.name, ["The rounds of these games are not known."])
    rated = ratings_of(section)
    placed = (row.player.id for division in section.divisions for row in standings(division))
    everyone = dict.fromkeys([*placed, *(player.id for player in section.players)])
    chosen, choosing = _followed(section, next(p for p in everyone if p in rated.opponents))
    field = [player for player in everyone if player in rated.opponents or player == chosen]
    top = max(min(field.index(chosen) - MOST_LINES // 2, len(field) - MOST_LINES), 0)
    others = [player for player in field[top : top + MOST_LINES] if player != chosen]
    names, players = section.event.names, [chosen, *others]
    stages = {"Start": rated.starts.ratings} | {
        f"R{number}": reading.ratings for number, reading in rated.history.items()
    }
    lines = {player: [round(then[player]) for then in stages.values()] for player in players}
    rest = (
        "the faint ones are the other players"
        if len(field) <= MOST_LINES
        else f"the faint ones are the {len(others)} nearest in the standings (the Ratings sheet "
        "has everyone)"
    )
    columns = [
        Column("ID", Look.RIGHT, for_people=False),
        Column("Name"),
        *(Column(stage, Look.RIGHT) for stage in stages),
    ]
    faint = [Series(names[player], "faint line") for player in others]
    return Table(
        title,
        columns,
        [(player, names[player], *line) for player, line in lines.items()],
        section.name,
        notes=[f"The strong line is the running rating of {names[chosen]}; {rest}.", choosing],
        footnotes=_about_numbers(section, players),
        looks={(0, column): Look.BOLD for column in range(len(columns))},
        chart=Chart(
            "Name",
            [*faint, Series(names[chosen], "strong line")],
            "After round",
            "Running rating",
            _limits([rating for line in lines.values() for rating in line]),
            by_rows=True,
        ),
    )


def _followed(section: Section, leader: int) -> tuple[int, str]:
    """The player whose line stands out, and a sentence on choosing another."""
    way = "To follow someone else, type their name or ID in the setting Follow player."
    if who := section.settings.follow_player:
        try:
            return section.event.find_player(who, section.name).id, way
        except SheetPairError:
            way = f"This is the leader, as Follow player ('{who}') names no one player here."
    return leader, way


def _about_numbers(section: Section, players: Sequence[int]) -> list[str]:
    rated = ratings_of(section)
    if not rated.starts.members or rated.tied.issuperset(players):
        return []
    return [
        "Players whom nothing ties to a known rating are drawn around "
        f"{rated.starts.centre:.0f}. Only the gaps between them mean anything."
    ]


def _limits(ratings: Sequence[int]) -> tuple[int, int]:
    """Round figures just outside the ratings, since an axis from 0 would flatten them."""
    low, high = min(ratings), max(ratings)
    step = next((step for step in (10, 20, 50, 100, 200) if high - low <= 8 * step), 500)
    return step * floor((low - 1) / step), step * ceil((high + 1) / step)
