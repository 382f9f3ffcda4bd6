"""What federations ask about an event."""

from datetime import date
from enum import Enum

from sheetpair.model.settings.declare import Choice, InForce, Setting, Topic, one_of, switch
from sheetpair.model.settings.event import optional_date

DUTCH_2026, DUTCH_2017, EARLIER = "2026", "2017", "Earlier"
DUTCH_FROM = {DUTCH_2026: date(2026, 2, 1), DUTCH_2017: date(2017, 7, 1), EARLIER: date.min}


def _dutch_rules_in_force(settings: InForce) -> str:
    day = settings.date or date.max
    return next(edition for edition, start in DUTCH_FROM.items() if day >= start)


class NormEvent(Enum):
    """The events that FIDE's title regulations treat differently (1.4.1, 1.4.3)."""

    ORDINARY = "Ordinary"
    NATIONAL = "National championship"
    ZONAL = "Zonal"
    TEAM_CHAMPIONSHIP = "World or continental teams"
    WORLD_CUP = "World Cup"
    NONE = "No norms"


class ReportingSettings(Topic, heading="For the federation's report"):
    end_date = Setting(
        "End date", optional_date, "", "The last day. Default: the first.", aliases=("Last day",)
    )
    city = Setting("City", str, "", "Where the event is played.", aliases=("Town",))
    federation = Setting(
        "Federation", str, "", "The host's code, such as NOR for FIDE.", aliases=("Country",)
    )
    chief_arbiter = Setting(
        "Chief arbiter",
        str,
        "",
        "The name of the person in charge.",
        aliases=("Arbiter", "Chief TD", "Director"),
    )
    deputy_arbiters = Setting("Deputy arbiters", str, "", "Their names, with semicolons between.")
    time_control = Setting(
        "Time control", str, "", "As your federation writes it, such as G/60;d5 for US Chess."
    )
    dutch_rules = Setting(
        "Dutch rules",
        one_of(*DUTCH_FROM),
        _dutch_rules_in_force,
        "The edition that Pair round and Check follow. Earlier is 2017, unless Date is older "
        "still. Default: the one in force on Date.",
    )
    state = Setting("State", str, "", "For US Chess: two letters, such as WA.", per_section=False)
    zip_code = Setting(
        "ZIP code", str, "", "For US Chess: of the venue.", per_section=False, aliases=("ZIP",)
    )
    affiliate_id = Setting(
        "Affiliate ID",
        str,
        "",
        "For US Chess: the club's, such as A1234567.",
        per_section=False,
        aliases=("Affiliate",),
    )
    chief_td_id = Setting("Chief TD ID", str, "", "For US Chess: the chief TD's member ID.")
    other_td_ids = Setting(
        "Other TD IDs", str, "", "For US Chess: the other TDs' member IDs, the assistant's first."
    )
    scholastic = Setting(
        "Scholastic",
        Choice({"No": "N", "Yes": "S", "Primary": "P", "In school": "J"}),
        "No",
        "For US Chess: whether the section is scholastic, to grade 3 only, or an in-school JTP.",
    )
    fide_rated = Setting(
        "FIDE rated",
        switch,
        "No",
        "Whether FIDE rates it. Like FIDE Dutch, Yes asks before a rule changes in mid-event.",
    )
    norm_event = Setting(
        "Norm event",
        Choice({kind.value: kind for kind in NormEvent}),
        NormEvent.ORDINARY.value,
        "For title norms: championships need fewer games or no foreign opponents. No norms is for "
        "rapid and blitz.",
    )
    check_pairings = Setting(
        "Check pairings",
        switch,
        "Yes",
        "No for games that were not paired by System, such as another program's knock-out: Check "
        "then leaves out rematches, byes and colours.",
    )
