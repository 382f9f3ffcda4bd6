"""The tournament table of the European Go Database: a line a player, in finishing order."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from sheetpair.engine.standings.players import order_of, standings
from sheetpair.engine.tiebreaks.go import sos, sosos
from sheetpair.engine.tiebreaks.rule import Amount, Modifiers
from sheetpair.formats import go_report
from sheetpair.formats.federation_section import Export, FederationSection, is_rated, plain
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Message, note, warning
from sheetpair.model.names import name_of
from sheetpair.model.points import as_number
from sheetpair.model.records import Player
from sheetpair.model.scorecard import ResultKind, RoundResult, Scorecard, total_scores
from sheetpair.model.settings import Settings
from sheetpair.model.text import pluralise

_NAME_WIDTH, _TAG_WIDTH = 30, 120
_PIN = re.compile(r"[0-9]{8}")
_SIGNS = "-=+"
_CLOCK = re.compile(r"(\d{1,3})(?:\+(?:(\d{1,2})x(\d{1,3})|(\d{1,2})/([1-9]\d?)|(\d{1,3})))?")
_CLASSES = {"A": (60, 45, 75), "B": (40, 30, 50), "C": (25, 20, 30)}
"""The least minutes: basic time, basic time with a Fischer clock, adjusted time."""
_CODES = """
    ALB:AL AND:AD ARG:AR ARM:AM AUS:AU AUT:AT AZE:AZ BEL:BE BIH:BA BLR:BY BRA:BR BUL:BG BGR:BG
    CAN:CA CHI:CL CHL:CL CHN:CN COL:CO CRO:HR HRV:HR CUB:CU CYP:CY CZE:CZ DEN:DK DNK:DK ECU:EC
    ESP:ES EST:EE FIN:FI FRA:FR GEO:GE GER:DE DEU:DE GRE:GR GRC:GR HKG:HK HUN:HU INA:ID IDN:ID
    IND:IN IRI:IR IRN:IR IRL:IE ISL:IS ISR:IL ITA:IT JPN:JP KAZ:KZ KGZ:KG KOR:KR LAT:LV LVA:LV
    LIE:LI LTU:LT LUX:LU MAC:MO MAR:MA MAS:MY MYS:MY MDA:MD MEX:MX MGL:MN MNG:MN MKD:MK MLT:MT
    MNE:ME NED:NL NLD:NL NOR:NO NZL:NZ PER:PE PHI:PH PHL:PH POL:PL POR:PT PRT:PT PRK:KP ROU:RO
    RSA:ZA ZAF:ZA RUS:RU SGP:SG SLO:SI SVN:SI SRB:RS SUI:CH CHE:CH SVK:SK SWE:SE THA:TH TPE:TW
    TWN:TW TUR:TR UKR:UA URU:UY USA:US UZB:UZ VEN:VE VIE:VN VNM:VN
    GBR:UK ENG:UK SCO:UK WLS:UK GB:UK
"""
"""The European Go Database files Britain under UK."""


def write_table(event: Event, section: Section) -> Export:
    go_report.require_go([section])
    numbered = FederationSection(section)
    cards = numbered.cards
    order = [row.player.id for division in section.divisions for row in standings(division)]
    order += [player.id for player in numbered.players]
    ids = [who for who in dict.fromkeys(order) if any(result.opponent for result in cards[who])]
    places = {who: place for place, who in enumerate(ids, 1)}
    players = [event.by_id[who] for who in ids]
    tags, messages = _tags(section)
    lines = [f"; {tag}[{_escaped(text, _TAG_WIDTH)}]" for tag, text in tags.items() if text]
    headings, figures = (_mcmahon_figures if section.settings.is_mcmahon else _figures)(numbered)
    lines += [";", f"; Pl {'Name':{_NAME_WIDTH}}  Rk Co Club   {headings}"]
    lines += [_line(section, p, cards[p.id], places, figures[p.id]) for p in players]
    messages += go_report.about_ranks(players) + go_report.about_the_event(section.settings)
    messages += numbered.missing_results() + _remarks(section, players)
    return Export({"": go_report.as_file(lines)}, messages)


def time_and_class(time_control: str) -> tuple[int, str]:
    """The adjusted minutes and the class. Overtime counts 45 moves of byo-yomi, 60 of Canadian
    and 120 of Fischer."""
    clock = _CLOCK.fullmatch(re.sub(r"\s|min(utes)?|sec(onds)?|[ms]", "", time_control.lower()))
    if not clock:
        return 0, ""
    basic, _periods, period, stones, minutes, fischer = (int(n or 0) for n in clock.groups())
    overtime = 45 * period + 120 * fischer + (3600 * minutes // stones if stones else 0)
    adjusted = basic + overtime // 60
    fitting = (
        name
        for name, (least, with_fischer, least_adjusted) in _CLASSES.items()
        if basic >= (with_fischer if fischer else least) and adjusted >= least_adjusted
    )
    return adjusted, next(fitting, "X")


def _figures(numbered: FederationSection) -> tuple[str, Mapping[int, Sequence[Amount]]]:
    scores = total_scores(numbered.cards, {})
    if numbered.section.settings.round_down:
        scores |= numbered.section.scores
    figures = {}
    for who, card in numbered.cards.items():
        met = [(scores[result.opponent], result.halves) for result in card if result.opponent]
        sodos = sum(score * won for score, won in met) // 2
        figures[who] = scores[who], sum(score for score, _ in met), sodos
    return "Pts   SOS SODOS", figures


def _mcmahon_figures(numbered: FederationSection) -> tuple[str, Mapping[int, Sequence[Amount]]]:
    field = order_of(numbered.section).field
    return "MMS   SOS SOSOS", {
        who: [score, *(measure(field, Modifiers(), who).value or 0 for measure in (sos, sosos))]
        for who, score in field.scores.items()
    }


def _tags(section: Section) -> tuple[dict[str, str], list[Message]]:
    settings = section.settings
    minutes, by_time = time_and_class(settings.time_control)
    tags = {
        "CL": by_time if settings.egf_class == "By time" else settings.egf_class,
        "EV": ", ".join(filter(None, (settings.event, section.name))),
        "PC": f"{two_letters(settings.federation) or 'XX'},{settings.city}",
        "DT": ",".join(filter(None, go_report.days([section]))),
        "HA": f"h{settings.handicap_reduction if settings.handicaps else 9}",
        "KM": f"{settings.komi:g}",
        "TM": str(settings.adjusted_time or minutes or ""),
        "CM": settings.time_control,
    }
    wanted = (
        (settings.city, Settings.city, "town"),
        (two_letters(settings.federation), Settings.federation, "country, such as FR"),
        (tags["CL"] and tags["TM"], Settings.time_control, "clock, such as 30+10 or 40+3x30"),
    )
    return tags, [
        warning(f"The EGF asks for the {what}. Fill in {setting.name}.", setting.place_in(settings))
        for given, setting, what in wanted
        if not given
    ]


def _escaped(text: str, width: int) -> str:
    """Without the marks that open a comment, close a tag or announce a PIN."""
    return plain(text, width).translate(str.maketrans(";[]|", ",()/"))


def _word(text: str, width: int) -> str:
    return _escaped(text, width).replace(" ", "_") or "_"


def _line(
    section: Section,
    player: Player,
    card: Scorecard,
    places: Mapping[int, int],
    amounts: Sequence[Amount],
) -> str:
    surname, given = name_of(player)
    surname = _word(surname, _NAME_WIDTH * 2 // 3)
    name = f"{surname} {_word(given, _NAME_WIDTH - 1 - len(surname))}"
    is_pro = re.fullmatch(r"\dp", player.rating)
    rank = player.rating if is_pro else go_report.reported_rank(player)
    country = two_letters(player.federation or section.settings.federation) or "XX"
    club = re.sub(r"\W", "", plain(player.team, _TAG_WIDTH))[:4] or "xxxx"
    figures = "".join(f" {as_number(amount):5}" for amount in amounts)
    results = "".join(f" {_token(result, places, section.settings):>7}" for result in card)
    pin = f" |{player.national_id}" if _PIN.fullmatch(player.national_id) else ""
    who = f"{places[player.id]:4} {name:{_NAME_WIDTH}} {rank:>3} {country} {club:4}"
    return f"{who}{figures}{results}{pin}"


def _token(result: RoundResult, places: Mapping[int, int], settings: Settings) -> str:
    """One round's entry. An unrated round keeps its score and names no opponent."""
    sign = _SIGNS[result.halves]
    if result.kind is ResultKind.BYE:
        sign = _SIGNS[(settings.bye > 0) + (settings.bye >= settings.win)]
    if result.opponent and not result.colour and is_rated(result.game):
        return f"{places[result.opponent]}{sign}"
    if not result.game or not go_report.is_rated_go(result.game):
        return f"0{sign}"
    return f"{places[result.opponent]}{sign}/{result.colour.lower()}{result.game.handicap or 0}"


def _remarks(section: Section, players: Sequence[Player]) -> list[Message]:
    unknown = [player for player in players if not _PIN.fullmatch(player.national_id)]
    text = "has no EGD PIN of eight digits, so the database goes by the name."
    messages = [warning(f"{player.name} {text}", player.place("National ID")) for player in unknown]
    if unknown and len(unknown) == len(players):
        text = "Nobody has an EGD PIN of eight digits, so the database goes by names."
        messages = [warning(text, min(unknown).place("National ID"))]
    if extra := [row for row in section.rows if not row.counts]:
        text = f"{pluralise(len(extra), 'game is', 'games are')} left out"
        messages.append(note(f"{text}: the table has no place for extra games and play-offs."))
    return messages


@cache
def two_letters(code: str) -> str:
    """Blank for a code that is not known."""
    known = dict(pair.split(":") for pair in _CODES.split())
    code = known.get(code.upper(), code.upper())
    return code if len(code) == 2 and code.isascii() and code.isalpha() else ""
