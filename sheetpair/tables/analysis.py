"""The five figures of the analysis, each a table with its chart and how to read it."""

from collections.abc import Callable
from math import sqrt

from sheetpair.engine.analysis.colours import FEWEST_DECISIVE, ColourTest, colour_test
from sheetpair.engine.analysis.predictions import bands
from sheetpair.engine.analysis.spread import draw_rate, share_foretold, spread
from sheetpair.engine.event import Event
from sheetpair.engine.ratings.games import rows_to_rate
from sheetpair.engine.ratings.section_ratings import ratings_of
from sheetpair.engine.section import Section
from sheetpair.engine.systems import Family
from sheetpair.engine.text import counted
from sheetpair.tables.analysis_ratings import history_of, ranges_of
from sheetpair.tables.table import Chart, Column, Look, Series, Table, View, titled

FEWEST_PLAYERS, FEWEST_GAMES = 3, 3

_PAIRING_EFFECTS = {
    Family.SWISS: "A Swiss pulls scores together, since winners meet winners, so skill counts for "
    "more than this shows, often far more.",
    Family.LADDER: "Winners meet winners here, which pulls scores together as a Swiss does, so "
    "skill counts for more than this shows.",
    Family.KNOCK_OUT: "In a knock-out only winners play on, so the line is a rough guide.",
}


def analysis(event: Event, view: View) -> list[Table]:
    return [table for section in view.sections(event) for table in analysis_of(section)]


def analysis_of(section: Section, advance: Callable[[int], None] = lambda _: None) -> list[Table]:
    """All five figures, or one sentence where there is too little to analyse."""
    if too_little := too_little_in(section):
        return [too_little]
    figures = (_score_spread, lambda s: ranges_of(s, advance), _colours, _predictions, history_of)
    return [figure(section) for figure in figures]


def too_little_in(section: Section) -> Table | None:
    rated = ratings_of(section)
    players = sum(player.id in rated.opponents for player in section.entries)
    if players >= FEWEST_PLAYERS and len(rated.games) >= FEWEST_GAMES:
        return None
    found = f"{counted(len(rated.games), 'rated game')} among {counted(players, 'player')}"
    sentence = (
        f"There is too little to analyse: {found if rated.games else 'no rated game yet'}. It "
        f"takes at least {FEWEST_GAMES} games and {FEWEST_PLAYERS} players."
    )
    return Table(titled(section, "analysis"), [], [], section.name, [sentence])


def _for_each_section(figure: Callable[[Section], Table]) -> Callable[[Event, View], list[Table]]:
    return lambda event, view: [too_little_in(s) or figure(s) for s in view.sections(event)]


def _score_spread(section: Section) -> Table:
    rated = ratings_of(section)
    players = [player.id for player in section.entries if player.id in rated.opponents]
    records = {player: (len(rated.opponents[player]), rated.scores[player]) for player in players}
    found = spread([*records.values()], draw_rate(rated.games))
    skill = round(100 * found.skill_share)
    verdict = [
        f"Scores typically lie {sqrt(found.variance):.2f} points from an even score, where chance "
        f"alone gives {sqrt(found.chance_variance):.2f}: that leaves {skill}% of the spread to "
        f"skill and {100 - skill}% to chance."
        if found.variance
        else "Everyone has an even score, so there is no spread to explain."
    ]
    if effect := _PAIRING_EFFECTS.get(section.settings.system.family):
        verdict.append(effect)
        known = {p: rating for p, rating in rated.starts.known.items() if p in records}
        foretold = round(100 * share_foretold([records[p] for p in known], [*known.values()]))
        if foretold > skill:
            verdict.append(f"Among the rated players, their ratings alone explain {foretold}%.")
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
            f"chance would give around the same mean of {found.mean:.2f}.",
            " ".join(verdict),
        ],
        chart=Chart(
            "Score", [Series("Players", "bars"), Series("By chance", "line")], "Score", "Players"
        ),
    )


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
        chart=Chart(
            "Outcome",
            [Series("Games", "bars"), Series("By chance", "dots")],
            y_title="Games",
        ),
    )


def _colour_verdict(test: ColourTest, noun: str) -> list[str]:
    scored = (
        f"White scored {test.white_score:.1%} in {counted(test.games, noun)}; the dots show the "
        "same games if colour did not matter."
    )
    if test.decisive < FEWEST_DECISIVE:
        return [f"{scored} With {counted(test.decisive, 'decisive game')} that is too few to test."]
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


score_spread = _for_each_section(_score_spread)
rating_ranges = _for_each_section(ranges_of)
colours = _for_each_section(_colours)
predictions = _for_each_section(_predictions)
rating_history = _for_each_section(history_of)
