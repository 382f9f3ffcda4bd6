"""Writing a TRF: TRF-2026, or TRF-16 with the extensions that pairing engines read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date

from sheetpair.engine.entrants import Entrant, average_rating, teams_of
from sheetpair.engine.matches import Match, matches_of
from sheetpair.engine.standings.players import standings
from sheetpair.engine.standings.teams import ranked_teams
from sheetpair.engine.systems.attendance import requested_bye, round_absence
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.swiss.acceleration import virtual_points
from sheetpair.engine.systems.swiss.keep_apart import forbidden_groups
from sheetpair.engine.timetable import start_of
from sheetpair.formats.federation_section import Export, FederationSection, bad_ids, objection
from sheetpair.formats.fixed_width import one_line, plain
from sheetpair.formats.knock_outs import level_winners
from sheetpair.formats.tie_breaks import fide_codes
from sheetpair.formats.totals import Scoring
from sheetpair.formats.trf.records import score_text
from sheetpair.formats.trf.restrictions import runs
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Level, Message, note, refused, warning
from sheetpair.model.records import Colour, GameKind, Player, Reason
from sheetpair.model.results import AWARDED_BYES, Result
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
    return _Report(section, modern=True).export()


def write_trf16(event: Event, section: Section) -> Export:
    return _Report(section, modern=False).export()


class _Report:
    def __init__(self, section: Section, *, modern: bool) -> None:
        if len(section.entries) > _MOST_PLAYERS:
            raise refused(f"A TRF holds {_MOST_PLAYERS:,} players at most. Use smaller sections.")
        self.section, self.settings, self.modern = section, section.settings, modern
        self.ledger = FederationSection(section)
        self.announced = self._announced_byes()
        self.has_fide_ratings = any(player.fide_rating for player in self.ledger.players)

    def export(self) -> Export:
        ledger = self.ledger
        ranks = {s.player.id: s.first for d in self.section.divisions for s in standings(d)}
        rated = sum(bool(self._rating(player)) for player in ledger.players)
        lines = [
            *header_lines(ledger, rated, modern=self.modern),
            *(self._player_line(player, ranks.get(player.id, 0)) for player in ledger.players),
        ]
        if ledger.section.features.pairs_teams:
            lines += team_lines(ledger, modern=self.modern)
        elif self.modern:
            lines += modern_restrictions(ledger, self.announced)
        else:
            lines += javafo_restrictions(ledger)
        lines += (f"### {remark}" for remark in level_winners(self.section, ledger.numbers))
        data = "".join(f"{line}\r\n" for line in lines).encode()
        return Export({"": data}, [*self._shortcomings(), *self._for_rating()])

    def _rating(self, player: Player) -> int:
        """The event's own, only where nobody has a FIDE rating."""
        rating = player.fide_rating if self.has_fide_ratings else self.section.rating(player)
        return min(max(rating or 0, 0), 9999)

    def _player_line(self, player: Player, rank: int) -> str:
        ledger, settings = self.ledger, self.settings
        card = ledger.cards[player.id]
        blocks = [self._block(result) for result in card]
        total = sum(result.points for result in card)
        if code := self.announced.get(ledger.rounds + 1, {}).get(player.id):
            blocks.append(f"0000 - {code}")
            total += {"F": settings.win, "H": settings.draw}.get(code, 0)
        born = f"{player.born.replace('-', '/')}/00/00"[:10] if player.born else ""
        sex = {"F": "w", "M": "m"}.get(player.sex, " ")
        return (
            f"001 {ledger.numbers[player.id]:4} {sex}{plain(player.title, 3):>3} "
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
        return f"{self.ledger.numbers[result.opponent]:4} {result.colour.lower() or '-'} {code}"

    def _announced_byes(self) -> dict[int, dict[int, str]]:
        """By round and player, so that an engine leaves out whom SheetPair would."""
        section, settings, ledger = self.section, self.settings, self.ledger
        if not section.features.pairs_by_score or section.features.pairs_teams:
            return {}
        announced = {}
        following = ledger.rounds + 1
        for number in range(following, (settings.rounds or following) + 1):
            byes = {}
            for player in ledger.players:
                why = round_absence(settings, player, number, ledger.cards[player.id])
                if why == Reason.ASKED_OFF:
                    byes[player.id] = _ANNOUNCED[requested_bye(settings, number)]
                elif (
                    why == Reason.WITHDRAWN
                    or player.id not in section.by_id
                    or (why and number == following)
                ):
                    byes[player.id] = "Z"
            for row in section.games_by_round.get(number, ()):
                if row.result in _ANNOUNCED and row.white in ledger.numbers:
                    byes[row.white] = _ANNOUNCED[row.result]
            announced[number] = byes
        return announced

    def _shortcomings(self) -> Iterator[Message]:
        """What the file cannot hold as it is."""
        section, ledger = self.section, self.ledger
        if not section.rounds_known:
            yield objection(
                "A TRF goes round by round, and this event does not say in which round each game "
                "was played. Fill in Round, or force the export to use Berger's order."
            )
        if games := ledger.unfinished:
            text = (
                f"{pluralise(len(games), 'game has', 'games have')} no result, and none in the TRF."
            )
            yield warning(text, games[0].place())
        if games := [
            g for g in ledger.games if g.kind == GameKind.COLOURS_UNKNOWN and "F" not in g.result
        ]:
            text = (
                f"The colours of {pluralise(len(games), 'game')} are unknown; FIDE asks for them."
            )
            yield warning(text, games[0].place("Kind"))
        if games := [row for row in section.rows if not row.counts]:
            text = f"Extra games and play-offs have no place in a TRF: {len(games)} left out."
            yield warning(text, games[0].place("Kind"))
        later = (byes for number, byes in self.announced.items() if number > ledger.rounds + 1)
        if not self.modern and any(later):
            yield note("TRF-16 holds the absences of the coming round, not those of later ones.")
        if changed := [p for p in ledger.players if plain(p.name, _NAME_WIDTH) != p.name]:
            yield note(
                f"To fit the columns, {pluralise(len(changed), 'name is', 'names are')} cut or "
                f"spelt in plain letters, like {plain(changed[0].name, _NAME_WIDTH)}.",
                changed[0].place(),
            )

    def _for_rating(self) -> list[Message]:
        """Warnings only: a TRF also serves pairing engines, which need none of this."""
        players = self.ledger.players
        if not any(player.fide_id for player in players):
            text = "Nobody has a FIDE ID, so FIDE cannot rate this file."
            return [warning(text, players[0].place("FIDE ID"))]
        problems = bad_ids(players, "FIDE ID", "FIDE ID", str.isdecimal)
        missing = [problem._replace(level=Level.WARNING, overridable=False) for problem in problems]
        return missing + missing_details(self.ledger)


def header_lines(ledger: FederationSection, rated: int, *, modern: bool) -> list[str]:
    section, settings = ledger.section, ledger.section.settings
    teams = {
        player.team
        for player in ledger.players
        if player.team and ledger.section.features.pairs_teams
    }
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
        ("092", f"{'Team' if teams else 'Individual'}: {_system_name(ledger.section)}"),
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


def missing_details(ledger: FederationSection) -> list[Message]:
    """What a rating report needs besides the players."""
    settings = ledger.section.settings
    needed = (Settings.event, Settings.city, Settings.federation, Settings.date)
    blank = [s for s in (*needed, Settings.chief_arbiter) if not s.text_in(settings)]
    wanted = [setting.name for setting in blank]
    wanted += [] if all(_days(ledger)) else ["each round's date on Schedule"]
    place = blank[0].place_in(settings) if blank else None
    return (
        [warning(f"For rating, FIDE also asks for {join_words(wanted)}.", place)] if wanted else []
    )


def _days(ledger: FederationSection) -> list[date | None]:
    settings = ledger.section.settings
    only_day = settings.date if settings.date == settings.end_date else None
    return [start_of(ledger.section, n).day or only_day for n in range(1, ledger.rounds + 1)]


def _system_name(section: Section) -> str:
    """A Swiss TRF is FIDE Dutch unless it says otherwise, so the others do."""
    system = section.settings.system
    if system is System.FIDE_DUTCH:
        return "Swiss system (FIDE Dutch)"
    if section.features.pairs_by_score:
        return f"Swiss system ({'US Chess' if system is System.US_CHESS else 'custom'})"
    usual = system in (System.ROUND_ROBIN, System.DOUBLE_ROUND_ROBIN)
    return system.value if usual else f"{system.value} (custom)"


def _system_code(section: Section) -> str:
    settings, system = section.settings, section.settings.system
    team = "TEAM_" if section.features.pairs_teams else ""
    if system is System.FIDE_DUTCH and not team:
        edition = settings.typed.get("Dutch rules") and settings.dutch_rules
        code = {"2026": "FIDE_DUTCH_2026", "Earlier": "FIDE_DUTCH_2017"}.get(edition or "")
        return (code or "FIDE_DUTCH") + ("_BAKU" if settings.acceleration == "Baku" else "")
    if section.features.has_bracket:
        return f"CUSTOM_{team}KNOCKOUT"
    if section.features.writes_whole_schedule and system is not System.PREARRANGED:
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
    unseen = any(
        game.kind == GameKind.COLOURS_UNKNOWN for game in section.games_by_round.get(1, ())
    )
    known = settings.first_colour != "Lot" or (settings.seed and not unseen)
    swiss = section.features.pairs_by_score
    return system_of(section).first_colour() if known and swiss else ""


def _modern(ledger: FederationSection) -> Iterator[str]:
    section, settings = ledger.section, ledger.section.settings
    if colour := _first_colour(section):
        yield f"152 {colour}"
    if scoring := _scoring(settings):
        pairs = (f"{c}{score_text(v, 4):>4}" for c, v in zip("WDLP", scoring, strict=True))
        yield f"162  {'    '.join(pairs)}"
    yield f"182 SheetPair {__version__}"
    yield f"192 {_system_code(section)}"
    if codes := fide_codes(section):
        yield f"202 {','.join(codes)}"


def _extensions(ledger: FederationSection) -> Iterator[str]:
    section, settings = ledger.section, ledger.section.settings
    if colour := _first_colour(section):
        yield f"XXC {'white1' if colour == Colour.WHITE else 'black1'}"
    if scoring := _scoring(settings):
        # JaVaFo reads the first line and bbpPairings the others.
        win, draw, loss, bye = (score_text(value, 4) for value in scoring)
        yield f"XXS W={win} D={draw} WL={loss} BL={loss} PAB={bye}"
        yield from (f"BB{c} {v:>4}" for c, v in zip("WDLU", (win, draw, loss, bye), strict=True))


def modern_restrictions(
    ledger: FederationSection, announced: Mapping[int, Mapping[int, str]]
) -> Iterator[str]:
    """The byes of the coming round stand on the players' lines; those of later ones here."""
    for number, byes in announced.items():
        for code in "FHZ" if number > ledger.rounds + 1 else ():
            if ids := sorted(ledger.numbers[player] for player in byes if byes[player] == code):
                yield f"240 {code} {number:03}{columns(ids)}"
    rounds_of: dict[tuple[int, int, int], list[int]] = defaultdict(list)
    for number, bonuses in _bonuses(ledger).items():
        for amount in sorted(set(bonuses.values())):
            for low, high in runs(player for player in bonuses if bonuses[player] == amount):
                rounds_of[amount, low, high].append(number)
    for (amount, low, high), numbers in rounds_of.items():
        for first, last in runs(numbers):
            yield f"250      {score_text(amount, 4):>4} {first:3} {last:3} {low:4} {high:4}"
    for group, numbers in _groups(ledger).items():
        for first, last in runs(numbers):
            yield f"260 {first:3} {last:3}{columns(group)}"


def javafo_restrictions(ledger: FederationSection) -> Iterator[str]:
    """XXP knows no rounds, so it lists those who may not meet in the coming or last one."""
    bonuses = _bonuses(ledger)
    for player in sorted({player for by_player in bonuses.values() for player in by_player}):
        amounts = (score_text(by_player.get(player, 0), 4) for by_player in bonuses.values())
        yield f"XXA {player:4}" + "".join(f" {amount:>4}" for amount in amounts)
    coming = min(ledger.rounds + 1, len(_rounds(ledger)))
    for group, numbers in _groups(ledger).items():
        if coming in numbers:
            yield f"XXP {' '.join(map(str, group))}"


def columns(numbers: Iterable[int]) -> str:
    return "".join(f" {number:4}" for number in numbers)


def _rounds(ledger: FederationSection) -> range:
    settings = ledger.section.settings
    if not ledger.section.features.pairs_by_score:
        return range(0)
    return range(1, (settings.rounds or ledger.rounds + 1) + 1)


def _bonuses(ledger: FederationSection) -> dict[int, dict[int, int]]:
    """By round and by number in the file."""
    return {
        number: {
            ledger.numbers[player]: amount
            for player, amount in virtual_points(ledger.section, number).items()
            if amount and player in ledger.numbers
        }
        for number in _rounds(ledger)
    }


def _groups(ledger: FederationSection) -> dict[tuple[int, ...], list[int]]:
    """The rounds in which each group is kept apart."""
    groups = defaultdict(list)
    for number in _rounds(ledger):
        found = (
            tuple(sorted(ledger.numbers[player] for player in group if player in ledger.numbers))
            for group in forbidden_groups(ledger.section, number)
        )
        for group in dict.fromkeys(found):
            if len(group) > 1:
                groups[group].append(number)
    return groups


_TEAM_NAME_WIDTH, _MOST_TEAMS = 32, 999


def team_lines(ledger: FederationSection, *, modern: bool) -> Iterator[str]:
    section = ledger.section
    teams = teams_of(section)
    if len(teams) > _MOST_TEAMS:
        raise refused(f"A TRF holds {_MOST_TEAMS} teams at most. Use smaller sections.")
    if not modern:
        for team in teams:
            yield f"013 {plain(team.name, _TEAM_NAME_WIDTH):{_TEAM_NAME_WIDTH}}{_members(ledger, team)[1:]}"
        return
    numbers = {team.id: number for number, team in enumerate(teams, 1)}
    yield from _team_scoring(section)
    yield from _teams(ledger, teams)
    by_round = matches_of(section, teams).by_round
    rounds = [by_round.get(number, []) for number in range(1, ledger.rounds + 1)]
    if section.features.pairs_by_score:
        yield from _byes(section, rounds, numbers)
    for match in (match for matches in rounds for match in matches):
        yield from _line_ups(ledger, match, numbers)


def _members(ledger: FederationSection, team: Entrant) -> str:
    return columns(ledger.numbers[player.id] for player in team.members)


def _team_scoring(section: Section) -> Iterator[str]:
    settings = section.settings
    yield "352 " + ("WB" * settings.team_boards)[: settings.team_boards]
    worth = zip("WDL", reversed(settings.match_points), strict=True)
    yield "362 " + "   ".join(f"T{code}{score_text(points, 4):>4}" for code, points in worth)


def _teams(ledger: FederationSection, teams: Sequence[Entrant]) -> Iterator[str]:
    section = ledger.section
    standings = {standing.team.id: standing for standing in ranked_teams(section)}
    for number, team in enumerate(teams, 1):
        standing = standings.get(team.id)
        scores = (standing.match_points, standing.game_points) if standing else (0, 0)
        strength = average_rating(section, team.members[: section.settings.team_boards])
        yield (
            f"310 {number:3} {plain(team.name, _TEAM_NAME_WIDTH):{_TEAM_NAME_WIDTH}} {'':5} "
            f"{strength or '':>6} {score_text(scores[0], 6):>6} {score_text(scores[1], 6):>6} "
            f"{standing.first if standing else '':>3} {_members(ledger, team)}"
        )


def _byes(
    section: Section, rounds: Sequence[list[Match]], numbers: dict[int, int]
) -> Iterator[str]:
    """The team left over has no rows in its round, or rows of `bye`."""
    settings = section.settings
    left_over = []
    for number, matches in enumerate(rounds, 1):
        for code, result in (("F", Result.FULL_BYE), ("H", Result.HALF_BYE)):
            alone = (m for m in matches if not m.second and result in {g.result for g in m.games})
            if asking := sorted(numbers[match.first.id] for match in alone):
                yield f"240 {code} {number:03}{columns(asking)}"
        rested = [m for m in matches if not m.second and m.games[0].result == Result.BYE]
        seen = {team.id for m in matches if m not in rested for team in (m.first, m.second) if team}
        left_over.append(next((numbers[team] for team in numbers if team not in seen), 0))
    if any(left_over):
        match_points = settings.match_points[settings.team_bye]
        game_points = (0, settings.draw, settings.win)[settings.team_bye] * settings.team_boards
        worth = f"{score_text(match_points, 4):>4} {score_text(game_points, 4):>4}"
        yield f"320 {worth}" + "".join(f" {number:03}" for number in left_over)


def _line_ups(ledger: FederationSection, match: Match, numbers: dict[int, int]) -> Iterator[str]:
    """Record 300, where a team left a board empty or did not sit in its listed order."""
    if not match.second:
        return
    boards = {board.number: board.seats for board in match.boards}
    for side, (team, other) in enumerate(
        ((match.first, match.second), (match.second, match.first))
    ):
        places = range(1, max(ledger.section.settings.team_boards, *boards) + 1)
        seats = [boards.get(place, (0, 0))[side] for place in places]
        if seats != [player.id for player in team.members if player.id in seats]:
            sitting = columns(ledger.numbers.get(seat, 0) for seat in seats)
            yield f"300 {match.round:3} {numbers[team.id]:3} {numbers[other.id]:3}{sitting}"
