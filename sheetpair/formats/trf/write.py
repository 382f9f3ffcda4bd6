"""Writing a TRF: TRF-2026, or TRF-16 with the extensions that pairing engines read."""

from collections.abc import Iterator
from datetime import date

from sheetpair.actions.problems import as_warning
from sheetpair.engine.standings.players import standings
from sheetpair.engine.systems.attendance import checks_in_nightly, requested_bye, round_absence
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.swiss.dutch.editions import edition_of
from sheetpair.engine.timetable import start_of
from sheetpair.formats.federation_section import (
    Export,
    FederationSection,
    bad_ids,
    objection,
    one_line,
    plain,
)
from sheetpair.formats.knock_outs import level_winners
from sheetpair.formats.tie_breaks import fide_codes
from sheetpair.formats.totals import Scoring
from sheetpair.formats.trf.departures import departure_lines
from sheetpair.formats.trf.records import score_text
from sheetpair.formats.trf.restrictions import javafo_restrictions, trf26_restrictions
from sheetpair.formats.trf.team_rules import fide_swiss_code
from sheetpair.formats.trf.write_teams import team_lines
from sheetpair.model.departures import departures_in
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Message, note, refused, warning
from sheetpair.model.records import Colour, GameKind, Player, Reason
from sheetpair.model.results import AWARDED_BYES, is_forfeit
from sheetpair.model.scorecard import ResultKind, RoundResult
from sheetpair.model.settings import Settings
from sheetpair.model.settings.systems import System
from sheetpair.model.text import join_words, pluralise
from sheetpair.version import __version__

_MOST_PLAYERS = 9999
_NAME_WIDTH = 33
_UNPLAYED = {
    ResultKind.FORFEIT_WIN: "+",
    ResultKind.FORFEIT_LOSS: "-",
    ResultKind.BYE: "U",
    ResultKind.FULL_BYE: "F",
    ResultKind.HALF_BYE: "H",
    ResultKind.ZERO_BYE: "Z",
    ResultKind.ADJOURNED: " ",
    ResultKind.PENDING: " ",
}
_ANNOUNCED = dict(zip(AWARDED_BYES, "ZHF", strict=True))


def write_trf26(event: Event, section: Section) -> Export:
    return _TrfWriter(section, trf26=True).export()


def write_trf16(event: Event, section: Section) -> Export:
    return _TrfWriter(section, trf26=False).export()


class _TrfWriter:
    def __init__(self, section: Section, *, trf26: bool) -> None:
        if len(section.entries) > _MOST_PLAYERS:
            raise refused(f"A TRF holds {_MOST_PLAYERS:,} players at most. Use smaller sections.")
        self.section, self.settings, self.trf26 = section, section.settings, trf26
        self.numbered = FederationSection(section)
        self.announced = self._announced_byes()
        self.has_fide_ratings = any(player.fide_rating for player in self.numbered.players)

    def export(self) -> Export:
        numbered = self.numbered
        ranks = {s.player.id: s.first for d in self.section.divisions for s in standings(d)}
        rated = sum(bool(self._rating(player)) for player in numbered.players)
        lines = [
            *_header_lines(numbered, rated, trf26=self.trf26),
            *(self._player_line(player, ranks.get(player.id, 0)) for player in numbered.players),
        ]
        if numbered.section.features.pairs_teams:
            lines += team_lines(numbered, trf26=self.trf26)
        if self.trf26:
            lines += trf26_restrictions(numbered, self.announced)
        else:
            lines += javafo_restrictions(numbered)
        lines += departure_lines(numbered)
        lines += (f"### {remark}" for remark in level_winners(self.section, numbered.numbers))
        data = "".join(f"{line}\r\n" for line in lines).encode()
        return Export({"": data}, [*self._shortcomings(), *self._for_rating()])

    def _rating(self, player: Player) -> int:
        """The FIDE rating, or the event's own rating if nobody has one."""
        rating = player.fide_rating if self.has_fide_ratings else self.section.rating(player)
        return min(max(rating or 0, 0), 9999)

    def _player_line(self, player: Player, rank: int) -> str:
        numbered, settings = self.numbered, self.settings
        card = numbered.cards[player.id]
        blocks = [self._block(result) for result in card]
        total = sum(result.points for result in card)
        if code := self.announced.get(numbered.rounds + 1, {}).get(player.id):
            blocks.append(f"0000 - {code}")
            total += {"F": settings.win, "H": settings.draw}.get(code, 0)
        born = f"{player.born.replace('-', '/')}/00/00"[:10] if player.born else ""
        sex = {"F": "w", "M": "m"}.get(player.sex, " ")
        return (
            f"001 {numbered.numbers[player.id]:4} {sex}{plain(player.title, 3):>3} "
            f"{plain(player.name, _NAME_WIDTH):{_NAME_WIDTH}} {self._rating(player) or '':>4} "
            f"{plain(player.federation, 3):3} {plain(player.fide_id, 11):>11} {born:10}"
            f"{score_text(total, 4):>5} {rank or '':>4}" + "".join(f"  {b}" for b in blocks)
        )

    def _block(self, result: RoundResult) -> str:
        unrated = result.game and result.game.kind == GameKind.UNRATED
        played = ("LDW" if unrated else "0=1")[result.halves]
        code = played if result.kind is ResultKind.PLAYED else _UNPLAYED[result.kind]
        if not result.opponent:
            return f"0000 - {code}"
        return f"{self.numbered.numbers[result.opponent]:4} {result.colour.lower() or '-'} {code}"

    def _announced_byes(self) -> dict[int, dict[int, str]]:
        """The bye codes of coming rounds, by round and player, for pairing engines."""
        section, settings, numbered = self.section, self.settings, self.numbered
        if not section.features.pairs_by_score or section.features.pairs_teams:
            return {}
        announced = {}
        # Between two club nights nobody is marked, which says nothing of the next.
        is_unknown = checks_in_nightly(section) and not any(p.checked_in for p in section.entries)
        following = numbered.rounds + 1
        for number in range(following, (settings.rounds or following) + 1):
            byes = {}
            for player in numbered.players:
                why = round_absence(settings, player, number, numbered.cards[player.id])
                if why == Reason.ASKED_OFF:
                    byes[player.id] = _ANNOUNCED[requested_bye(settings, number)]
                elif (
                    why == Reason.WITHDRAWN
                    or player.id not in section.by_id
                    or (why and number == following and not is_unknown)
                ):
                    byes[player.id] = "Z"
            for row in section.games_by_round.get(number, ()):
                if row.result in _ANNOUNCED and row.white in numbered.numbers:
                    byes[row.white] = _ANNOUNCED[row.result]
            announced[number] = byes
        return announced

    def _shortcomings(self) -> Iterator[Message]:
        """Messages about what a TRF cannot hold."""
        section, numbered = self.section, self.numbered
        if not section.rounds_known:
            yield objection(
                "A TRF goes round by round, and this event does not say in which round each game "
                "was played. Fill in Round, or force the export to use Berger's order."
            )
        if games := numbered.unfinished:
            text = (
                f"{pluralise(len(games), 'game has', 'games have')} no result, and none in the TRF."
            )
            yield warning(text, games[0].place())
        if games := [
            g
            for g in numbered.games
            if g.kind == GameKind.COLOURS_UNKNOWN and not is_forfeit(g.result)
        ]:
            text = (
                f"The colours of {pluralise(len(games), 'game')} are unknown; FIDE asks for them."
            )
            yield warning(text, games[0].place("Kind"))
        if games := [row for row in section.rows if not row.counts]:
            text = f"Extra games and play-offs have no place in a TRF: {len(games)} left out."
            yield warning(text, games[0].place("Kind"))
        if weak := [
            p
            for p in numbered.players
            if section.rating(p) is not None and not self._rating(p) and section.settings.is_go
        ]:
            text = (
                "A TRF has no rating for ranks of 21k and weaker, so these are written as unrated"
            )
            yield warning(f"{text}: {join_words([p.name for p in weak])}.", weak[0].place("Rating"))
        later = (byes for number, byes in self.announced.items() if number > numbered.rounds + 1)
        if not self.trf26 and any(later):
            yield note("TRF-16 holds the absences of the coming round, not those of later ones.")
        if not self.trf26 and departures_in(section):
            yield warning(
                "TRF-16 cannot say in which rounds a rule held, so the changes on Rule changes are "
                "only comments. Send TRF-2026 where the earlier rounds are to be checked."
            )
        if changed := [p for p in numbered.players if plain(p.name, _NAME_WIDTH) != p.name]:
            yield note(
                f"To fit the columns, {pluralise(len(changed), 'name is', 'names are')} cut or "
                f"spelt in plain letters, like {plain(changed[0].name, _NAME_WIDTH)}.",
                changed[0].place(),
            )

    def _for_rating(self) -> list[Message]:
        """Warn of what FIDE needs for rating. Pairing engines do without it."""
        players = self.numbered.players
        if not any(player.fide_id for player in players):
            text = "Nobody has a FIDE ID, so FIDE cannot rate this file."
            return [warning(text, players[0].place("FIDE ID"))]
        problems = bad_ids(players, "FIDE ID", "FIDE ID", str.isdecimal)
        return [*map(as_warning, problems), *_missing_details(self.numbered)]


def _header_lines(numbered: FederationSection, rated: int, *, trf26: bool) -> list[str]:
    section, settings = numbered.section, numbered.section.settings
    teams = {p.team for p in numbered.players if p.team and section.features.pairs_teams}
    last_day = settings.end_date or max(
        filter(None, [settings.date, *_days(numbered)]), default=None
    )
    records = [
        ("012", ", ".join(filter(None, (settings.event, section.title))) or "Tournament"),
        ("022", settings.city),
        ("032", settings.federation),
        ("042", f"{settings.date:%Y/%m/%d}" if settings.date else ""),
        ("052", f"{last_day:%Y/%m/%d}" if last_day else ""),
        ("062", str(len(numbered.players))),
        ("072", str(rated)),
        ("082", str(len(teams) or "")),
        ("092", f"{'Team' if teams else 'Individual'}: {_system_name(section)}"),
        ("102", settings.chief_arbiter),
        *(("112", name) for name in settings.deputy_arbiters.split(";")),
        ("122", settings.time_control),
    ]
    lines = [f"{code} {one_line(value)}" for code, value in records if value.strip()]
    if any(days := _days(numbered)):
        lines.append(f"{'132':89}" + "".join(f"  {d:%y/%m/%d}" if d else " " * 10 for d in days))
    if settings.rounds:
        lines.append(f"{'142' if trf26 else 'XXR'} {max(settings.rounds, numbered.rounds)}")
    return [*lines, *(_trf26_records(numbered) if trf26 else _engine_extensions(numbered))]


def _missing_details(numbered: FederationSection) -> list[Message]:
    """What a rating report needs besides the players."""
    settings = numbered.section.settings
    needed = (Settings.event, Settings.city, Settings.federation, Settings.date)
    blank = [s for s in (*needed, Settings.chief_arbiter) if not s.text_in(settings)]
    wanted = [setting.name for setting in blank]
    wanted += [] if all(_days(numbered)) else ["each round's date on Schedule"]
    place = blank[0].place_in(settings) if blank else None
    return (
        [warning(f"For rating, FIDE also asks for {join_words(wanted)}.", place)] if wanted else []
    )


def _days(numbered: FederationSection) -> list[date | None]:
    settings = numbered.section.settings
    only_day = settings.date if settings.date == settings.end_date else None
    return [start_of(numbered.section, n).day or only_day for n in range(1, numbered.rounds + 1)]


def _system_name(section: Section) -> str:
    """The system for record 092. Readers take a plain Swiss for FIDE Dutch, so it is qualified."""
    system = section.settings.system
    if system is System.FIDE_DUTCH and not section.merged_after:
        return "Swiss system (FIDE Dutch)"
    if section.features.pairs_by_score and not section.features.is_season:
        return f"Swiss system ({'US Chess' if system is System.US_CHESS else 'custom'})"
    usual = system in (System.ROUND_ROBIN, System.DOUBLE_ROUND_ROBIN)
    return system.value if usual else f"{system.value} (custom)"


def _system_code(section: Section) -> str:
    settings, system = section.settings, section.settings.system
    team = "TEAM_" if section.features.pairs_teams else ""
    if system is System.FIDE_DUTCH and team:
        return fide_swiss_code(settings)
    if system is System.FIDE_DUTCH and not section.merged_after:
        edition = settings.typed.get("Dutch rules") and edition_of(section)
        baku = "BAKU" * (settings.acceleration == "Baku")
        return "_".join(filter(None, ("FIDE_DUTCH", edition, baku)))
    if section.features.has_bracket:
        return f"CUSTOM_{team}KNOCKOUT"
    if section.features.writes_whole_schedule and system is not System.PREARRANGED:
        # The table may be Crenshaw's, or that of another program.
        return f"CUSTOM_{team}ROUNDROBIN"
    score = ("_GP" if settings.by_game_points else "_MP") if team else ""
    return f"CUSTOM_{team}SWISS{score}"


def _scoring(settings: Settings) -> Scoring | None:
    scoring = Scoring.of(settings)
    return None if scoring == Scoring() else scoring


def _first_colour(section: Section) -> str:
    """The first colour of a Swiss, or blank if it is not known."""
    settings = section.settings
    unseen = any(
        game.kind == GameKind.COLOURS_UNKNOWN for game in section.games_by_round.get(1, ())
    )
    known = settings.first_colour != "Lot" or (settings.seed and not unseen)
    swiss = section.features.pairs_by_score and not section.features.is_season
    return system_of(section).first_colour() if known and swiss else ""


def _trf26_records(numbered: FederationSection) -> Iterator[str]:
    section, settings = numbered.section, numbered.section.settings
    if colour := _first_colour(section):
        yield f"152 {colour}"
    if scoring := _scoring(settings):
        values = dict(zip("WDLP", scoring[:4], strict=True))
        if unplayed := scoring.forfeit or scoring.zero_bye:
            values["A"] = unplayed
        pairs = (f"{code}{score_text(value, 4):>4}" for code, value in values.items())
        yield f"162  {'    '.join(pairs)}"
    yield f"182 SheetPair {__version__}"
    yield f"192 {_system_code(section)}"
    if codes := fide_codes(section):
        yield f"202 {','.join(codes)}"


def _engine_extensions(numbered: FederationSection) -> Iterator[str]:
    section, settings = numbered.section, numbered.section.settings
    if colour := _first_colour(section):
        yield f"XXC {'white1' if colour == Colour.WHITE else 'black1'}"
    if scoring := _scoring(settings):
        # JaVaFo reads the first line and bbpPairings the others.
        win, draw, loss, bye = (score_text(value, 4) for value in scoring[:4])
        forfeit, zero = (score_text(value, 4) for value in scoring[4:])
        unplayed = f" FL={forfeit} ZPB={zero}" if any(scoring[4:]) else ""
        yield f"XXS W={win} D={draw} WL={loss} BL={loss} PAB={bye}{unplayed}"
        yield from (f"BBF {forfeit:>4}", f"BBZ {zero:>4}") if unplayed else ()
        yield from (f"BB{c} {v:>4}" for c, v in zip("WDLU", (win, draw, loss, bye), strict=True))
