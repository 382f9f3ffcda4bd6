"""Every tie-break. A new one is an entry here and a function of a Field."""

from sheetpair.engine.points import POINT
from sheetpair.engine.tiebreaks import buchholz, encounter, go, rated, record, us_chess
from sheetpair.engine.tiebreaks.rule import Measure, TieBreak

PLAY_OFF = "Play-off"


def _on_ratings(
    code: str,
    name: str,
    article: str,
    meaning: str,
    measure: Measure,
    modifiers: str,
    *aliases: str,
) -> TieBreak:
    return TieBreak(
        code, name, f"FIDE C.07 {article}", meaning, measure,
        scale=1, modifiers=modifiers, aliases=aliases, lacks=rated.lacks_ratings,
    )  # fmt: skip


# fmt: off
TIE_BREAKS = (
    TieBreak(
        "DE", "Direct encounter", "FIDE C.07 6",
        "The place among the tied players by their games with each other, 0 if those decide "
        "nothing.",
        split=encounter.direct_encounter, scale=1, modifiers="P",
        aliases=("Head-to-head", "H2H", "Direct confrontation", "DC"),
    ),
    TieBreak(
        "WIN", "Wins", "FIDE C.07 7.1", "The number of wins, with full-point byes and forfeits.",
        record.wins, scale=1, aliases=("Number of wins", "Most wins"),
    ),
    TieBreak(
        "WON", "Games won", "FIDE C.07 7.2", "The number of games won at the board.",
        record.games_won, scale=1,
    ),
    TieBreak(
        "BPG", "Games with Black", "FIDE C.07 7.3, US Chess 34E6",
        "The number of games played with Black.",
        record.games_with_black, scale=1, aliases=("Most Blacks", "Blacks", "BLK"),
        lacks=record.lacks_colours,
    ),
    TieBreak(
        "BWG", "Wins with Black", "FIDE C.07 7.4", "The number of games won with Black.",
        record.wins_with_black, scale=1, aliases=("Black wins",), lacks=record.lacks_colours,
    ),
    TieBreak(
        "PS", "Progressive score", "FIDE C.07 7.5",
        "The player's scores after each round added up, which rewards early wins.",
        record.progressive, modifiers="C", aliases=("Progressive", "Progress", "CUSS"),
        lacks=record.lacks_rounds,
    ),
    TieBreak(
        "REP", "Rounds elected to play", "FIDE C.07 7.6",
        "The rounds that the player did not ask off, miss or forfeit.",
        record.rounds_elected, scale=1, aliases=("GE",),
    ),
    TieBreak(
        "STD", "Standard points", "FIDE C.07 7.7",
        "The score counted as 1, ½ and 0, whatever the event's points.",
        record.standard_points, scale=2,
    ),
    TieBreak(
        "TPN", "Pairing number", "FIDE C.07 7.8", "The starting number, lowest first.",
        record.pairing_number, scale=1, modifiers="R", lower_wins=True,
        aliases=("SNo", "Starting rank", "Starting number"),
    ),
    TieBreak(
        "BH", "Buchholz", "FIDE C.07 8.1",
        "The opponents' scores added up, which rewards harder opposition.",
        buchholz.buchholz, modifiers="CMP", aliases=("WP", "Buch", "Weerstandspunten"),
        gloss=buchholz.gloss,
    ),
    TieBreak(
        "AOB", "Average of opponents' Buchholz", "FIDE C.07 8.2",
        "The average Buchholz of the opponents played.",
        buchholz.opponents_buchholz, modifiers="F",
    ),
    TieBreak(
        "FB", "Fore Buchholz", "FIDE C.07 8.3",
        "The opponents' scores added up as if every game of the last round were drawn.",
        buchholz.fore_buchholz, modifiers="CMP", lacks=record.lacks_rounds,
        gloss=buchholz.fore_gloss,
    ),
    TieBreak(
        "SB", "Sonneborn-Berger", "FIDE C.07 9.1",
        "Each opponent's score times the points made against them, added up.",
        buchholz.sonneborn_berger, scale=POINT * POINT, modifiers="CP",
        aliases=("Sonneborn", "Berger", "Neustadtl"), gloss=buchholz.product_gloss,
    ),
    TieBreak(
        "KS", "Koya", "FIDE C.07 9.2", "The points made against players who scored at least 50%.",
        buchholz.koya, modifiers="L", aliases=("Koya system",),
    ),
    _on_ratings(
        "ARO", "Average rating of opponents", "10.1", "The average rating of the opponents played.",
        rated.average_rating, "CM", "Average rating",
    ),
    _on_ratings(
        "TPR", "Performance rating", "10.2",
        "The opponents' average rating, raised or lowered by the share of points won.",
        rated.performance, "", "Performance", "Tournament performance rating",
    ),
    _on_ratings(
        "PTP", "Perfect performance", "10.3",
        "The lowest rating at which this score was to be expected against these opponents.",
        rated.perfect_performance, "", "Perfect tournament performance",
    ),
    _on_ratings(
        "APRO", "Average performance of opponents", "10.4",
        "The average performance rating of the opponents played.",
        rated.opponents_performance, "", "Average TPR of opponents",
    ),
    _on_ratings(
        "APPO", "Average perfect performance of opponents", "10.5",
        "The average perfect performance of the opponents played.",
        rated.opponents_perfect_performance, "", "Average PTP of opponents",
    ),
    _on_ratings(
        "RTNG", "Rating", "10.6", "The player's own rating, highest first.", rated.own_rating, "R",
    ),
    TieBreak(
        "MMED", "Modified Median", "US Chess 34E1",
        "The opponents' scores added up, without the lowest for a player above 50%, the highest "
        "for one below, and both for one on 50% (two of each from nine rounds).",
        us_chess.modified_median, aliases=("Mod. Median", "Mod. Med."), gloss=us_chess.gloss,
    ),
    TieBreak(
        "SOLK", "Solkoff", "US Chess 34E2",
        "The opponents' scores added up, which rewards harder opposition.",
        us_chess.solkoff, gloss=us_chess.gloss,
    ),
    TieBreak(
        "CUM", "Cumulative", "US Chess 34E3",
        "The player's scores after each round added up, less the points won without playing.",
        us_chess.cumulative, aliases=("Cumul",), lacks=record.lacks_rounds,
        gloss=us_chess.cumulative_gloss,
    ),
    TieBreak(
        "MED", "Median", "US Chess 34E4",
        "The opponents' scores added up, without the highest and the lowest (two of each from "
        "nine rounds).",
        us_chess.median, aliases=("Harkness",), gloss=us_chess.gloss,
    ),
    TieBreak(
        "RBT", "Result between tied players", "US Chess 34E5",
        "The place among the tied players by wins minus losses against each other, 0 if those "
        "decide nothing.",
        split=encounter.result_between, scale=1,
    ),
    TieBreak(
        "KASH", "Kashdan", "US Chess 34E7", "4 for each win, 2 for a draw and 1 for a loss played.",
        us_chess.kashdan, scale=1,
    ),
    TieBreak(
        "USSB", "US Sonneborn-Berger", "US Chess 34E8, 34F",
        "The scores of the opponents beaten at the board, and half those of the ones drawn with.",
        us_chess.sonneborn_berger, scale=2 * POINT, aliases=("US Chess Sonneborn-Berger",),
    ),
    TieBreak(
        "OCUM", "Cumulative of opposition", "US Chess 34E9",
        "The Cumulative figures of the opponents played, added up.",
        us_chess.opponents_cumulative, lacks=record.lacks_rounds,
        aliases=("Opponents' cumulative", "Opposition cumulative", "Opp. cum."),
    ),
    TieBreak(
        "OPERF", "Opposition's performance", "US Chess 34E10",
        "The opponents' average performance, without games against the tied players.",
        us_chess.opposition_performance, scale=1,
    ),
    TieBreak(
        "OAVG", "Average rating of opposition", "US Chess 34E11",
        "The average rating of the rated opponents played.",
        us_chess.average_opposition, scale=1, aliases=("Average opposition",),
    ),
    TieBreak(
        "SOS", "Sum of opponents' scores", "Go",
        "The opponents' scores added up, which rewards harder opposition.",
        go.sos, modifiers="C",
    ),
    TieBreak(
        "SODOS", "Sum of defeated opponents' scores", "Go",
        "The scores of the opponents beaten, and half for a jigo.",
        go.sodos, scale=2 * POINT, aliases=("SDS",),
    ),
    TieBreak(
        "SOSOS", "Sum of opponents' SOS", "Go", "The opponents' SOS figures added up.", go.sosos,
    ),
    TieBreak(
        PLAY_OFF, PLAY_OFF, "US Chess 34E12",
        "The place among the tied players in extra games that count for nothing else, 0 if "
        "those decide nothing.",
        split=encounter.play_off, scale=1, aliases=("Blitz", "Blitz play-off", "Speed play-off"),
    ),
    TieBreak(
        "LOT", "Lot", "FIDE C.07 4.2, US Chess 34E13", "A ticket drawn by lot, lowest first.",
        record.ticket, scale=1, lower_wins=True,
        aliases=("Lots", "Drawing of lots", "Coin flip", "Coin toss", "Random"),
    ),
)
# fmt: on

PRESETS = {
    "FIDE": ("BH/C1, BH, SB, DE", "DE, SB, WIN"),
    "US Chess": ("MMED, SOLK, CUM, OCUM", "USSB, RBT"),
    "SCO": ("SOLK, CUM, OCUM",) * 2,
    "Go": ("SOS, SODOS",) * 2,
    "None": ("", ""),
}
"""Each for a Swiss and for a fixed schedule."""

OTHER_NAMES = {"USCF": "US Chess", "Median Buchholz": "BH/M1", "Points": "None", "PTS": "None"}
"""Points always come first, so a list that starts with them says nothing more."""
