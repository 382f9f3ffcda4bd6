"""The five figures of the analysis, each a table with its chart and how to read it."""

from collections.abc import Callable, Sequence
from math import ceil, floor, sqrt

from sheetpair.engine.analysis.figures import (
    FEWEST_DECISIVE,
    ColourTest,
    bands,
    colour_test,
    draw_rate,
    spread,
)
from sheetpair.engine.ratings.games import rows_to_rate
from sheetpair.engine.ratings.section_ratings import ratings_of
from sheetpair.engine.standings.players import standings
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import SheetPairError
from sheetpair.model.text import pluralise
from sheetpair.resources import require_full_installation
from sheetpair.tables.ratings import best_first
from sheetpair.tables.table import Chart, Column, Look, Series, Table
from sheetpair.tables.view import Filled, View, table_of, titled

FEWEST_PLAYERS, FEWEST_GAMES = 3, 3
MOST_NAMES = 40
"""The most that fit along a chart's axis."""
MOST_LINES = 24
_LEAST, _MOST, _SPAN = "Strength low", "Strength high", "Span"
_ROUGH_FROM = 15
"""Skill's share is called rough where its interval is this many percentage points wide."""


def analysis(event: Event, view: View) -> list[Table]:
    return [table for section in view.sections(event) for table in analysis_of(section)]


def analysis_of(section: Section, advance: Callable[[int], None] = lambda _: None) -> list[Table]:
    """All five figures, or one sentence where there is too little to analyse."""
    if too_little := too_little_in(section):
        return [too_little]
    require_full_installation("The analysis")
    figures = (_score_spread, lambda s: _ranges(s, advance), _colours, _predictions, _history)
    return [figure(section) for figure in figures]


def too_little_in(section: Section) -> Table | None:
    rated = ratings_of(section)
    players = sum(player.id in rated.opponents for player in section.entries)
    if players >= FEWEST_PLAYERS and len(rated.games) >= FEWEST_GAMES:
        return None
    found = f"{pluralise(len(rated.games), 'rated game')} among {pluralise(players, 'player')}"
    sentence = (
        f"There is too little to analyse: {found if rated.games else 'no rated game yet'}. It "
        f"takes at least {FEWEST_GAMES} games and {FEWEST_PLAYERS} players."
    )
    return Table(titled(section, "analysis"), [], [], section.name, [sentence])


def _for_each_section(figure: Callable[[Section], Table]) -> Callable[[Event, View], list[Table]]:
    def tables(event: Event, view: View) -> list[Table]:
        require_full_installation("The analysis")
        return [too_little_in(section) or figure(section) for section in view.sections(event)]

    return tables


def _score_spread(section: Section) -> Table:
    rated = ratings_of(section)
    players = [player.id for player in section.entries if player.id in rated.opponents]
    records = {player: (len(rated.opponents[player]), rated.scores[player]) for player in players}
    found = spread([*records.values()], draw_rate(rated.games))
    counts = enumerate(zip(found.players, found.by_chance, strict=True))
    return Table(
        titled(section, "how do the scores spread?"),
        [
            Column("Score", number_format="0.0"),
            Column("Players", Look.RIGHT),
            Column("By chance", Look.RIGHT, "0.0"),
        ],
        [(halves / 2, made, round(odds, 2)) for halves, (made, odds) in counts if made or odds],
        section.name,
        notes=[
            "The bars count the players on each score from rated games. The line is what pure "
            f"chance would give around the same mean of {found.mean:.2f}. "
            f"{section.features.effect_on_scores}".strip(),
            _skill_verdict(section)
            if found.variance
            else "Everyone has an even score, so there is no spread to explain.",
        ],
        footnotes=[
            f"Scores typically lie {sqrt(found.variance):.2f} points from an even score, and coin "
            f"tosses give {sqrt(found.chance_variance):.2f}. Skill's share is the part of the "
            "spread that would come out the same if these players held the event again."
        ],
        chart=Chart(
            "Score", [Series("Players", "bars"), Series("By chance", "line")], "Score", "Players"
        ),
    )


def _skill_verdict(section: Section) -> str:
    from sheetpair.engine.analysis.skill import skill_share  # Loads NumPy.

    skill, least, most = (round(100 * share) for share in skill_share(section))
    verdict = f"About {skill}% of the spread is skill and {100 - skill}% is chance."
    if most - least < _ROUGH_FROM:
        return verdict
    return f"{verdict} That is rough: these games allow anything from {least}% to {most}% skill."


def _colours(section: Section) -> Table:
    title = titled(section, "does White do better?")
    test = colour_test(rows_to_rate(section), go=section.settings.is_go)
    if not test.games:
        why = "had a handicap" if section.settings.is_go else "has unknown colours"
        return Table(title, [], [], section.name, [f"This cannot be told: every game {why}."])
    level = test.decisive / 2
    outcomes = zip(
        ("White won", "Drawn", "Black won"), test, (level, test.draws, level), strict=True
    )
    return Table(
        title,
        [
            Column("Outcome"),
            Column("Games", Look.RIGHT),
            Column("By chance", Look.RIGHT, "0.0"),
            Column("Share %", Look.RIGHT, "0.0"),
        ],
        [(name, count, even, round(100 * count / test.games, 1)) for name, count, even in outcomes],
        section.name,
        notes=_colour_verdict(test, "even game" if section.settings.is_go else "rated game"),
        chart=Chart("Outcome", [Series("Games", "bars"), Series("By chance", "dots")], "", "Games"),
    )


def _colour_verdict(test: ColourTest, noun: str) -> list[str]:
    scored = (
        f"White scored {test.white_score:.1%} in {pluralise(test.games, noun)}; the dots show the "
        "same games if colour did not matter."
    )
    if test.decisive < FEWEST_DECISIVE:
        return [
            f"{scored} With {pluralise(test.decisive, 'decisive game')} that is too few to test."
        ]
    margin = 1.96 * test.standard_error
    chance = "p < 0.001" if test.p_value < 0.001 else f"p = {test.p_value:.3f}"
    better = "White" if test.white_score > 0.5 else "Black"
    return [
        f"{scored} With {test.draws / test.games:.0%} drawn, chance alone gives between "
        f"{0.5 - margin:.1%} and {0.5 + margin:.1%} in 95 events of 100.",
        f"{better} did better than chance explains ({chance})."
        if test.finds_an_effect
        else f"So these games do not show that either colour does better ({chance}).",
    ]


def _predictions(section: Section) -> Table:
    rated = ratings_of(section)
    return Table(
        titled(section, "do the ratings predict the results?"),
        [
            Column("Rating gap"),
            Column("Games", Look.RIGHT),
            Column("Expected %", Look.RIGHT, "0.0"),
            Column("Actual %", Look.RIGHT, "0.0"),
        ],
        [
            (band.gaps, band.games, round(100 * band.expected, 1), round(100 * band.actual, 1))
            for band in bands(rated.games, rated.fitted.ratings)
        ],
        section.name,
        notes=[
            "The bars are what the higher-rated player scored, and the line what the fitted "
            "ratings expect. A bar with few games behind it can be far off by chance.",
            "The ratings were fitted on these same games, and each result helped to set its own "
            "gap, so this does not show how well they would predict new ones.",
        ],
        chart=Chart(
            "Rating gap",
            [Series("Actual %", "bars"), Series("Expected %", "line")],
            "Gap in fitted rating",
            "Favourite's score, %",
            (0, 100),
        ),
    )


def _ranges(section: Section, advance: Callable[[int], None] = lambda _: None) -> Table:
    from sheetpair.engine.analysis.intervals import margins  # Loads NumPy.
    from sheetpair.engine.analysis.replays import replayed

    rated, names = ratings_of(section), section.event.names
    fitted, found = rated.fitted, replayed(rated, advance)
    players = [player for player in best_first(section, fitted) if player in rated.opponents]
    numbers = [fitted.number(player) for player in players]
    lows, highs = _around(numbers, [found.widths[player] / 2 for player in players])
    least, most = _around(numbers, [*map(margins(rated).__getitem__, players)])
    strength: list[Filled] = [
        (Column(_LEAST, Look.RIGHT), least),
        (Column(_MOST, Look.RIGHT), most),
        (Column(_SPAN, Look.RIGHT), [high - low for low, high in zip(least, most, strict=True)]),
    ]
    # A live chart needs its columns side by side; scripts get new columns after the released ones.
    filled: list[Filled] = [
        (Column("ID", Look.RIGHT, for_people=False), players),
        (Column("Name"), [names[player] for player in players]),
        (Column("No.", Look.RIGHT | Look.MUTED), range(1, len(players) + 1)),
        (Column("Fitted", Look.RIGHT | Look.BOLD), numbers),
        *((column._replace(for_scripts=False), cells) for column, cells in strength),
        (Column("Low", Look.RIGHT), lows),
        (Column("High", Look.RIGHT), highs),
        (Column("Width", Look.RIGHT), [high - low for low, high in zip(lows, highs, strict=True)]),
    ]
    if fitted.labels:
        offsets = [fitted.shown(player) if player in fitted.labels else None for player in players]
        filled.append((Column("By label", Look.RIGHT), offsets))
    filled += [(column._replace(for_people=False), cells) for column, cells in strength[:2]]
    named = len(players) <= MOST_NAMES
    return table_of(section, "how firm is each rating?", filled)._replace(
        notes=[
            f"A player's true strength lies between {_LEAST} and {_MOST} 95 times in 100, if the "
            "ratings and labels are as reliable as the settings say. Players whose bars overlap "
            "widely have not been told apart.",
            "A short event exaggerates gaps: had these players all been equal, luck alone would "
            f"have put about {found.equal_gap:.0f} points between first and last. Here it is "
            f"{numbers[0] - numbers[-1]}.",
        ],
        footnotes=[
            "Low and High show the luck of these games alone. They were replayed "
            f"{section.settings.replays} times and fitted again; 95 in 100 fits land in a range of "
            "that Width, here centred on the rating.",
            *_about_numbers(section, players),
        ],
        chart=Chart(
            "Name" if named else "No.",
            [Series(_LEAST, "range"), Series(_MOST, "range"), Series("Fitted", "dots")],
            "" if named else "Players, from the highest rating down",
            "Rating",
            _limits([*least, *most]),
            range_widths=_SPAN,
        ),
    )


def _around(ratings: Sequence[int], margins: Sequence[float]) -> tuple[list[int], list[int]]:
    pairs = [*zip(ratings, map(round, margins), strict=True)]
    return [rating - by for rating, by in pairs], [rating + by for rating, by in pairs]


def _history(section: Section) -> Table:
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
        f"R{number}": running.ratings for number, running in rated.history.items()
    }
    lines = {player: [round(then[player]) for then in stages.values()] for player in players}
    rest = (
        "the faint ones are the other players"
        if len(field) <= MOST_LINES
        else f"the faint ones are the {len(others)} nearest in the standings"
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
        notes=[f"The strong line is the running rating of {names[chosen]}; {rest}."],
        footnotes=_about_numbers(section, players),
        director_notes=[choosing],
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


score_spread = _for_each_section(_score_spread)
rating_ranges = _for_each_section(_ranges)
colours = _for_each_section(_colours)
predictions = _for_each_section(_predictions)
rating_history = _for_each_section(_history)
