"""The settings of standings and prizes."""

from datetime import date

from sheetpair.model.money import read_money
from sheetpair.model.settings.declare import Choice, InForce, Setting, Topic, one_of, switch, whole
from sheetpair.model.settings.event import optional_date
from sheetpair.model.settings.systems import USUAL_TIE_BREAKS

RULES_2026, RULES_2024, VIRTUAL_OPPONENT = "2026", "2024", "Virtual opponent"
_IN_FORCE_FROM = {
    RULES_2026: date(2026, 3, 1),
    RULES_2024: date(2023, 9, 1),  # The 2023 edition already treated unplayed rounds this way.
    VIRTUAL_OPPONENT: date.min,
}
_GO_TIE_BREAKS = "SOS, SODOS"


def _usual_tie_breaks(settings: InForce) -> str:
    usual = USUAL_TIE_BREAKS[settings.system]
    has_its_own = settings.is_mcmahon or usual in ("Manual", "None")
    return _GO_TIE_BREAKS if settings.is_go and not has_its_own else usual


def _rules_in_force(settings: InForce) -> str:
    day = settings.date or date.max
    return next(edition for edition, start in _IN_FORCE_FROM.items() if day >= start)


def _cents(text: str) -> int:
    return read_money(text).cents if text else 0


class StandingsSettings(Topic, heading="Standings and prizes"):
    tie_breaks = Setting(
        "Tie-breaks",
        str,
        _usual_tie_breaks,
        "Codes or names in order, such as Play-off, Buchholz cut 1, SB; or SCO, US Chess, FIDE, "
        "Go or None. Default: those that suit the system.",
        aliases=("Tie-break", "Tie-break order"),
    )
    tie_break_rules = Setting(
        "Tie-break rules",
        Choice(
            {edition: edition for edition in _IN_FORCE_FROM}
            | {"FIDE 2026": RULES_2026, "FIDE 2024": RULES_2024, "2023": RULES_2024}
            | {"Virtual": VIRTUAL_OPPONENT},
            shown=3,
        ),
        _rules_in_force,
        "How FIDE's tie-breaks count byes and forfeits. Default: the rules in force on Date.",
    )
    forfeits_unplayed = Setting(
        "Round-robin forfeits",
        Choice({"Games": False, "Unplayed": True}),
        "Games",
        "In a fixed schedule's SB and Buchholz a forfeit is a game (FIDE), or as in Swiss-Manager "
        "an unplayed round against a stand-in on the player's own score.",
    )
    unrated_in_tie_breaks = Setting(
        "Unrated in tie-breaks",
        whole(1, 9999),
        "",
        "The rating that stands in for none in ARO, TPR and the like. Without it one unrated "
        "player takes those off the list.",
    )
    team_best = Setting(
        "Team best scores",
        whole(1, 99),
        "4",
        "How many players score for each Team in school and club standings.",
        aliases=("Team best", "Counting players"),
    )
    team_minimum = Setting(
        "Team minimum",
        whole(1, 99),
        lambda settings: str(min(2, settings.team_best)),
        "The fewest players with which a school or club is placed. Default: 2.",
        aliases=("Minimum team size", "Team minimum size"),
    )
    team_scoring = Setting(
        "Team scoring",
        one_of("Points", "Rollins"),
        "Points",
        "A player brings the team their points, or one for each player who finished behind.",
    )
    team_tie_breaks = Setting(
        "Team tie-breaks",
        str,
        lambda settings: _GO_TIE_BREAKS if settings.is_go else "MMED, SOLK, USSB, CUM",
        "For schools and clubs, added up over the players who count. Default: MMED, SOLK, USSB, "
        "CUM; in Go SOS, SODOS.",
    )
    prize_sharing = Setting(
        "Prize sharing",
        Choice(
            {name: name for name in ("US Chess", "Equally", "Hort", "By tie-breaks")}
            | {
                "USCF": "US Chess",
                "Equal": "Equally",
                "Shared equally": "Equally",
                "Hort system": "Hort",
            },
            shown=4,
        ),
        "US Chess",
        "How players on one score share the cash on the Prize list sheet.",
        aliases=("Prize split",),
    )
    entry_fee = Setting("Entry fee", _cents, "", "For prizes written as a multiple, such as 3x.")
    based_on = Setting(
        "Prizes based on",
        whole(1, 99_999),
        "",
        "With fewer entries than this in the section, cash prizes shrink in proportion (32C4).",
    )
    unrated_prize_limit = Setting(
        "Unrated prize limit",
        _cents,
        "",
        "The most cash that an unrated player may win. The rest passes on (32C6).",
    )
    withdrawn_win_prizes = Setting(
        "Prizes for withdrawn", switch, "No", "Whether a withdrawn player can win a prize (32C1)."
    )
    age_on = Setting(
        "Age on", optional_date, "", "The day on which age counts for prizes. Default: Date."
    )
