"""Writing a TRF: TRF-2026, or TRF-16 with the extensions that pairing engines read."""

from collections.abc import Iterator

from sheetpair.engine import results
from sheetpair.engine.cards import Kind, Turn
from sheetpair.engine.event import Event
from sheetpair.engine.messages import Level, Message, note, refused, warning
from sheetpair.engine.model import COLOURS_UNKNOWN, UNRATED, WITHDRAWN, Player
from sheetpair.engine.pairing.attendance import ASKED_OFF, absence, requested_bye
from sheetpair.engine.section import Section
from sheetpair.engine.standings import standings
from sheetpair.engine.systems import Family
from sheetpair.engine.text import counted
from sheetpair.formats.catalogue import Export
from sheetpair.formats.fixed_width import plain
from sheetpair.formats.knock_outs import level_winners
from sheetpair.formats.ledger import Ledger, bad_ids, objection
from sheetpair.formats.trf import write_header, write_restrictions
from sheetpair.formats.trf.records import score_text

_MOST_PLAYERS = 9999
_NAME_WIDTH = 33
_UNPLAYED = {
    Kind.FORFEIT_WIN: "+",
    Kind.FORFEIT_LOSS: "-",
    Kind.BYE: "U",
    Kind.FULL_BYE: "F",
    Kind.HALF_BYE: "H",
    Kind.ZERO_BYE: "Z",
    Kind.ADJOURNED: " ",
    Kind.PENDING: " ",
}
_ANNOUNCED = dict(zip(results.AWARDED_BYES, "ZHF", strict=True))


def write_trf26(event: Event, section: Section) -> Export:
    return _Report(section, modern=True).export()


def write_trf16(event: Event, section: Section) -> Export:
    return _Report(section, modern=False).export()


class _Report:
    def __init__(self, section: Section, *, modern: bool) -> None:
        if len(section.entries) > _MOST_PLAYERS:
            raise refused(f"A TRF holds {_MOST_PLAYERS:,} players at most. Use smaller sections.")
        self.section, self.settings, self.modern = section, section.settings, modern
        self.ledger = Ledger(section)
        self.announced = self._announced_byes()
        self.has_fide_ratings = any(player.fide_rating for player in self.ledger.players)

    def export(self) -> Export:
        ledger = self.ledger
        ranks = {s.player.id: s.first for d in self.section.divisions for s in standings(d)}
        rated = sum(bool(self._rating(player)) for player in ledger.players)
        lines = [
            *write_header.header(ledger, rated, modern=self.modern),
            *(self._player_line(player, ranks.get(player.id, 0)) for player in ledger.players),
        ]
        if self.settings.team_boards:
            from sheetpair.formats.trf.write_teams import team_lines

            lines += team_lines(ledger, modern=self.modern)
        elif self.modern:
            lines += write_restrictions.modern(ledger, self.announced)
        else:
            lines += write_restrictions.javafo(ledger)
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
        blocks = [self._block(turn) for turn in card]
        total = sum(turn.points for turn in card)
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

    def _block(self, turn: Turn) -> str:
        unrated = turn.game and turn.game.kind == UNRATED
        played = ("LDW" if unrated else "0=1")[turn.halves]
        code = played if turn.kind is Kind.PLAYED else _UNPLAYED[turn.kind]
        if not turn.opponent:
            return f"0000 - {code}"
        return f"{self.ledger.numbers[turn.opponent]:4} {turn.colour.lower() or '-'} {code}"

    def _announced_byes(self) -> dict[int, dict[int, str]]:
        """By round and player, so that an engine leaves out whom SheetPair would."""
        section, settings, ledger = self.section, self.settings, self.ledger
        if settings.system.family != Family.SWISS or settings.team_boards:
            return {}
        announced = {}
        following = ledger.rounds + 1
        for number in range(following, (settings.rounds or following) + 1):
            byes = {}
            for player in ledger.players:
                why = absence(settings, player, number, ledger.cards[player.id])
                if why == ASKED_OFF:
                    byes[player.id] = _ANNOUNCED[requested_bye(settings, number)]
                elif (
                    why == WITHDRAWN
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
                f"{counted(len(games), 'game has', 'games have')} no result, and none in the TRF."
            )
            yield warning(text, games[0].place())
        if games := [g for g in ledger.games if g.kind == COLOURS_UNKNOWN and "F" not in g.result]:
            text = f"The colours of {counted(len(games), 'game')} are unknown; FIDE asks for them."
            yield warning(text, games[0].place("Kind"))
        if games := [row for row in section.rows if not row.counts]:
            text = f"Extra games and play-offs have no place in a TRF: {len(games)} left out."
            yield warning(text, games[0].place("Kind"))
        later = (byes for number, byes in self.announced.items() if number > ledger.rounds + 1)
        if not self.modern and any(later):
            yield note("TRF-16 holds the absences of the coming round, not those of later ones.")
        if changed := [p for p in ledger.players if plain(p.name, _NAME_WIDTH) != p.name]:
            yield note(
                f"To fit the columns, {counted(len(changed), 'name is', 'names are')} cut or "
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
        return missing + write_header.missing(self.ledger)
