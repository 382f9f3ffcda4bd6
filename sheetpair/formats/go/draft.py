"""What the readers of Go files share: players, games and settings gathered into an event."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from sheetpair.engine.systems.registry import new_event
from sheetpair.formats.federation_section import one_line
from sheetpair.formats.imported import Imported, Remarks, not_an_event
from sheetpair.formats.tie_breaks import with_tie_breaks
from sheetpair.model.limits import MAX_NAME_LENGTH, MAX_PLAYERS, MAX_ROUNDS
from sheetpair.model.messages import invalid
from sheetpair.model.names import with_surname
from sheetpair.model.records import Game, GameKind, PairedRound, Player
from sheetpair.model.results import Result
from sheetpair.model.settings import Settings, find_setting, stored_text
from sheetpair.model.strength import read_rating, strength_of

WHITE_WON, BLACK_WON = Result("W+"), Result("B+")
WHITE_BY_DEFAULT, BLACK_BY_DEFAULT = Result("W+F"), Result("B+F")
_PLACEHOLDERS = ("", "?", "-", "xx", "xxx", "xxxx", "noclub", "nocb")
_MOST_SEATS = 50 * MAX_PLAYERS
"""Players times rounds. A file need not list absences, so its size is no limit to them."""


def clean(text: str, width: int = MAX_NAME_LENGTH) -> str:
    """On one line, with an underscore as the blank that it stands for."""
    return one_line(text.replace("_", " "))[:width].strip()


def unless_placeholder(text: str) -> str:
    """A club or a country."""
    return "" if clean(text).lower() in _PLACEHOLDERS else clean(text)


class Draft:
    """An event while it is being read."""

    def __init__(self) -> None:
        self.remarks = Remarks()
        self.players: list[Player] = []
        self.games: list[Game] = []
        self.settings = {"Game": "Go"}
        self._seated: set[tuple[int, int]] = set()

    def set(self, texts: Mapping[str, object], address: str = "") -> None:
        """Keep the settings that can be read and differ from the default, and name the unread."""
        for name, value in texts.items():
            setting, text = find_setting(name), clean(str(value), 200)
            assert setting
            try:
                if text and stored_text(setting, text) != setting.default:
                    self.settings[name] = stored_text(setting, text)
            except ValueError:
                self.remarks.repair(f"{name} cannot be '{text[:30]}', and is left blank.", address)

    def add_player(self, player: Player, surname: str = "", address: str = "") -> Player:
        """With its name and rank as they are stored, and the next ID unless it has one."""
        if len(self.players) == MAX_PLAYERS:
            raise invalid(f"The file is over the limit of {MAX_PLAYERS:,} players. Split it up.")
        number, rank = player.id or len(self.players) + 1, ""
        with suppress(ValueError):
            rank = read_rating(player.rating)
        if player.rating and strength_of(rank, go=True).rank is None:
            self.remarks.repair_often("A rank that cannot be read is left blank", address)
            rank = ""
        player = player._replace(id=number, name=clean(player.name) or "?", rating=rank)
        self.players.append(with_surname(player, clean(surname)) if surname else player)
        return self.players[-1]

    def add_game(self, game: Game, address: str = "") -> None:
        """A player's second game in one round is an extra game."""
        if game.round > MAX_ROUNDS:
            raise invalid(f"The file is over the limit of {MAX_ROUNDS} rounds.", address=address)
        if game.white == game.black:
            text = f"Round {game.round}: a game with one player on both sides is left out."
            self.remarks.find(text, address)
        elif not any(self.is_seated(game.round, seat) for seat in game.seats):
            self._seated.update((game.round, seat) for seat in game.seats)
            self.games.append(game)
        elif game.black:
            text = (
                "A player's second game in a round is kept as an extra game, which scores nothing"
            )
            self.remarks.repair_often(text, address)
            self.games.append(game._replace(kind=GameKind.EXTRA_GAME))

    def is_seated(self, number: int, player: int) -> bool:
        return (number, player) in self._seated

    @property
    def last_round(self) -> int:
        last = max((game.round for game in self.games if game.black), default=0)
        require_few_seats(len(self.players), last)
        return last

    def number_by(self, strengths: Sequence[float]) -> None:
        """Give the starting ranks, the strongest first."""
        order = sorted(range(len(self.players)), key=lambda index: -strengths[index])
        for number, index in enumerate(order, 1):
            self.players[index] = self.players[index]._replace(sno=number)

    def imported(
        self, rounds: int, tie_breaks: Iterable[str] = (), totals: Mapping[int, int] = {}
    ) -> Imported:
        if not self.players:
            raise not_an_event("The file lists no players.")
        last = self.last_round
        settings = Settings({("", name): text for name, text in self.settings.items()})
        komi = {False: settings.komi, True: settings.handicap_komi}
        games = [
            game._replace(komi=komi[game.handicap > 0])
            if game.komi is None and game.handicap is not None
            else game
            for game in self.games
        ]
        event = new_event(
            tuple(self.players),
            tuple(sorted(games, key=lambda game: (game.round, not game.black, game.board))),
            paired_rounds=tuple(PairedRound("", number) for number in range(1, last + 1)),
        ).with_settings(self.settings | {"Rounds": str(max(rounds, last) or "")})
        event = with_tie_breaks(event, list(tie_breaks), "", self.remarks)
        return Imported(event, self.remarks.messages, self.remarks.findings, totals)


def require_few_seats(players: int, rounds: int) -> None:
    if players * rounds > _MOST_SEATS:
        raise invalid(f"{players:,} players in {rounds} rounds are over the limit. Split it up.")
