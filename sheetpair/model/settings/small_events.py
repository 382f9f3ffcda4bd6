"""The settings of fixed schedules and of Go."""

from sheetpair.model.parsing import read_number
from sheetpair.model.settings.declare import Choice, InForce, Setting, Topic, one_of, whole
from sheetpair.model.settings.systems import System

MOST_STONES = 9
BERGER, CRENSHAW, PLAIN_BERGER = "Berger", "Crenshaw", "Plain Berger"
STRIKE_OUT, FORFEITS = "Strike out", "Forfeits"
FOURTH_ROUND, LOST_TO_WINNER = "Fourth round", "Lost to winner"


def _usual_table(settings: InForce) -> str:
    return CRENSHAW if settings.system == System.QUADS else BERGER


def _usual_second_place(settings: InForce) -> str:
    return LOST_TO_WINNER if settings.rounds == 3 else FOURTH_ROUND


def _komi(text: str) -> float:
    amount = read_number(text)
    if (2 * amount).denominator != 1 or abs(amount) > 100:
        raise ValueError("is not a komi. Type whole or half points, such as 6.5.")
    return float(amount)


class ScheduleSettings(Topic, heading="Round robins and groups"):
    table = Setting(
        "Table",
        Choice(
            {BERGER: BERGER, CRENSHAW: CRENSHAW, PLAIN_BERGER: PLAIN_BERGER, "FIDE": BERGER}
            | dict.fromkeys(("Crenshaw-Berger", "US Chess", "USCF"), CRENSHAW),
            shown=3,
        ),
        _usual_table,
        "Berger is FIDE's, Crenshaw is US Chess's. In a double round robin Plain Berger does not "
        "swap two rounds to break runs of one colour. Default: Crenshaw for Quads, else Berger.",
        locked=True,
        aliases=("Round robin table", "Round robin tables", "Tables", "Pairing table"),
    )
    numbering = Setting(
        "Numbering",
        Choice(
            {"Rating": "Rating", "Lot": "Lot", "By rating": "Rating"}
            | dict.fromkeys(("By lot", "Lots", "Random"), "Lot"),
            shown=2,
        ),
        "Rating",
        "Who gets which number in a round robin, quad or Keizer. To draw by hand, type every SNo.",
        locked=True,
        aliases=("Number by", "Pairing numbers"),
    )
    early_withdrawal = Setting(
        "Early withdrawal",
        Choice(
            {STRIKE_OUT: STRIKE_OUT, FORFEITS: FORFEITS, "Forfeit": FORFEITS}
            | dict.fromkeys(("Remove", "Annul", "FIDE", "US Chess"), STRIKE_OUT),
            shown=2,
        ),
        STRIKE_OUT,
        "Someone leaves a round robin before half the games: their results drop out of the "
        "standings (FIDE, US Chess), or stand, with the rest forfeited.",
        aliases=("Withdrawal rule",),
    )
    group_size = Setting(
        "Group size", whole(4, 10), "4", "For Quads: players in a group, 4 to 10.", locked=True
    )
    quad_colours = Setting(
        "Quad colours",
        one_of("Table", "Toss"),
        "Table",
        "Colours in a quad's third round: as the table has them, or tossed for (30G).",
        locked=True,
    )
    second_place = Setting(
        "Second place",
        Choice(
            {
                FOURTH_ROUND: FOURTH_ROUND,
                LOST_TO_WINNER: LOST_TO_WINNER,
                "Lost to the winner": LOST_TO_WINNER,
            }
            | dict.fromkeys(("4th round", "Round 4"), FOURTH_ROUND),
            shown=2,
        ),
        _usual_second_place,
        "For Groups of eight: a fourth round decides, or it goes to whoever lost to the winner "
        "in round 3. Default: Fourth round, unless Rounds is 3.",
    )


class GoSettings(Topic, heading="Go"):
    handicaps = Setting(
        "Handicaps",
        Choice(
            {"No": False}
            | dict.fromkeys(("Yes", "Y", "On", "True", "Handicap"), True)
            | dict.fromkeys(("N", "Off", "False", "None", "Even", "Even games"), False),
            shown=2,
        ),
        "No",
        "Yes gives the weaker player Black and a stone for each rank between the two; in "
        "McMahon for each point of MMS.",
        aliases=("Handicap", "Handicap games"),
    )
    handicap_reduction = Setting(
        "Handicap reduction",
        whole(0, MOST_STONES),
        lambda settings: "1" if settings.is_mcmahon else "0",
        "Stones taken off every handicap. Default: 0, or 1 in McMahon.",
        aliases=("Reduction",),
    )
    handicap_ceiling = Setting(
        "Handicap ceiling",
        whole(0, MOST_STONES),
        str(MOST_STONES),
        "The most stones in a game.",
        aliases=("Ceiling", "Maximum handicap", "Max handicap"),
    )
    komi = Setting("Komi", _komi, "7.5", "White's points in an even game.")
    handicap_komi = Setting("Handicap komi", _komi, "0.5", "White's points in a handicap game.")
    go_rules = Setting(
        "Go rules", str, "AGA", "For the AGA's file: the rule set, such as AGA, Japanese or Ing."
    )
    egf_class = Setting(
        "EGF class", one_of("A", "B", "C", "D", "By time"), "By time", "For the EGF's table."
    )
    adjusted_time = Setting(
        "Adjusted time",
        whole(1, 999),
        "",
        "For the EGF's table: a player's minutes, with overtime as the EGF counts it. Default: "
        "from a Time control like 45, 30+10 (Fischer), 40+3x30 (byo-yomi) or 30+20/5 (Canadian).",
    )
