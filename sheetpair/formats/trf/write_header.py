"""The records about the whole event, from its settings."""

from collections.abc import Iterator
from datetime import date

from sheetpair.engine import systems
from sheetpair.engine.messages import Message, warning
from sheetpair.engine.model import COLOURS_UNKNOWN, WHITE
from sheetpair.engine.section import Section
from sheetpair.engine.settings import Settings
from sheetpair.engine.text import listed
from sheetpair.engine.timetable import start_of
from sheetpair.formats.fixed_width import one_line
from sheetpair.formats.ledger import Ledger
from sheetpair.formats.tie_breaks import fide_codes
from sheetpair.formats.totals import Scoring
from sheetpair.formats.trf.records import score_text
from sheetpair.version import __version__


def header(ledger: Ledger, rated: int, *, modern: bool) -> list[str]:
    section, settings = ledger.section, ledger.section.settings
    teams = {player.team for player in ledger.players if player.team and settings.team_boards}
    last_day = settings.end_date or max(filter(None, [settings.date, *_days(ledger)]), default=None)
    records = [
        ("012", ", ".join(filter(None, (settings.event, section.title))) or "Tournament"),
        ("022", settings.city),
        ("032", settings.federation),
        ("042", f"{settings.date:%Y/%m/%d}" if settings.date else ""),
        ("052", f"{last_day:%Y/%m/%d}" if last_day else ""),
        ("062", str(len(ledger.players))),
        ("072", str(rated)),
        ("082", str(len(teams) or "")),
        ("092", f"{'Team' if teams else 'Individual'}: {_system_name(settings)}"),
        ("102", settings.chief_arbiter),
        *(("112", name) for name in settings.deputy_arbiters.split(";")),
        ("122", settings.time_control),
    ]
    lines = [f"{code} {one_line(value)}" for code, value in records if value.strip()]
    if any(days := _days(ledger)):
        lines.append(f"{'132':89}" + "".join(f"  {d:%y/%m/%d}" if d else " " * 10 for d in days))
    if settings.rounds:
        lines.append(f"{'142' if modern else 'XXR'} {max(settings.rounds, ledger.rounds)}")
    return [*lines, *(_modern(ledger) if modern else _extensions(ledger))]


def missing(ledger: Ledger) -> list[Message]:
    """What a rating report needs besides the players."""
    settings = ledger.section.settings
    needed = (Settings.event, Settings.city, Settings.federation, Settings.date)
    blank = [s for s in (*needed, Settings.chief_arbiter) if not s.text_in(settings)]
    wanted = [setting.name for setting in blank]
    wanted += [] if all(_days(ledger)) else ["each round's date on Schedule"]
    place = blank[0].place_in(settings) if blank else None
    return [warning(f"For rating, FIDE also asks for {listed(wanted)}.", place)] if wanted else []


def _days(ledger: Ledger) -> list[date | None]:
    settings = ledger.section.settings
    only_day = settings.date if settings.date == settings.end_date else None
    return [start_of(ledger.section, n).day or only_day for n in range(1, ledger.rounds + 1)]


def _system_name(settings: Settings) -> str:
    """A Swiss TRF is FIDE Dutch unless it says otherwise, so the others do."""
    system = settings.system
    if system is systems.FIDE_DUTCH:
        return "Swiss system (FIDE Dutch)"
    if system.family == systems.Family.SWISS:
        return f"Swiss system ({'US Chess' if system is systems.US_CHESS else 'custom'})"
    usual = system in (systems.ROUND_ROBIN, systems.DOUBLE_ROUND_ROBIN)
    return system.name if usual else f"{system.name} (custom)"


def _system_code(section: Section) -> str:
    settings, system = section.settings, section.settings.system
    team = "TEAM_" if settings.team_boards else ""
    if system is systems.FIDE_DUTCH and not team:
        edition = settings.typed.get("Dutch rules") and settings.dutch_rules
        code = {"2026": "FIDE_DUTCH_2026", "Earlier": "FIDE_DUTCH_2017"}.get(edition or "")
        return (code or "FIDE_DUTCH") + ("_BAKU" if settings.acceleration == "Baku" else "")
    if system.family == systems.Family.KNOCK_OUT:
        return f"CUSTOM_{team}KNOCKOUT"
    if system.family == systems.Family.FIXED and system is not systems.PREARRANGED:
        # The table may be Crenshaw's, or that of another program.
        return f"CUSTOM_{team}ROUNDROBIN"
    score = ("_GP" if settings.by_game_points else "_MP") if team else ""
    return f"CUSTOM_{team}SWISS{score}"


def _scoring(settings: Settings) -> Scoring | None:
    scoring = Scoring(settings.win, settings.draw, settings.loss, settings.bye)
    return None if scoring == Scoring() else scoring


def _first_colour(section: Section) -> str:
    """Blank unless it is known and matters."""
    settings = section.settings
    unseen = any(game.kind == COLOURS_UNKNOWN for game in section.games_by_round.get(1, ()))
    known = settings.first_colour != "Lot" or (settings.seed and not unseen)
    swiss = settings.system.family == systems.Family.SWISS
    return section.scheduler.first_colour() if known and swiss else ""


def _modern(ledger: Ledger) -> Iterator[str]:
    section, settings = ledger.section, ledger.section.settings
    if colour := _first_colour(section):
        yield f"152 {colour}"
    if scoring := _scoring(settings):
        pairs = (f"{c}{score_text(v, 4):>4}" for c, v in zip("WDLP", scoring, strict=True))
        yield f"162  {'    '.join(pairs)}"
    yield f"182 SheetPair {__version__}"
    yield f"192 {_system_code(section)}"
    if codes := fide_codes(settings):
        yield f"202 {','.join(codes)}"


def _extensions(ledger: Ledger) -> Iterator[str]:
    section, settings = ledger.section, ledger.section.settings
    if colour := _first_colour(section):
        yield f"XXC {'white1' if colour == WHITE else 'black1'}"
    if scoring := _scoring(settings):
        # JaVaFo reads the first line and bbpPairings the others.
        win, draw, loss, bye = (score_text(value, 4) for value in scoring)
        yield f"XXS W={win} D={draw} WL={loss} BL={loss} PAB={bye}"
        yield from (f"BB{c} {v:>4}" for c, v in zip("WDLU", (win, draw, loss, bye), strict=True))
