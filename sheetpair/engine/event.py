"""An event: everything that people decide, and nothing that can be computed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from sheetpair.engine.messages import invalid
from sheetpair.engine.model import Game, ListRow, Player, Posting
from sheetpair.engine.section import Section
from sheetpair.engine.settings import Settings, TypedSettings
from sheetpair.engine.strength import strength_of
from sheetpair.engine.text import listed, same_text, suggestion


@dataclass(frozen=True, eq=False)
class Event:
    """Players have distinct IDs, games name only those, and a section has one spelling."""

    players: tuple[Player, ...] = ()
    games: tuple[Game, ...] = ()
    typed_settings: TypedSettings = field(default_factory=dict)
    lists: tuple[ListRow, ...] = ()
    postings: tuple[Posting, ...] | None = None
    """None where no journal says which rounds are posted."""
    last_id: int = 0
    """The highest ID that the journal has seen, so that none is used twice."""
    held_up: frozenset[str] = frozenset()
    """Sections with a problem in their cells. Actions leave them as they are."""

    @cached_property
    def settings(self) -> Settings:
        """Those for all sections."""
        return Settings(self.typed_settings)

    @cached_property
    def by_id(self) -> dict[int, Player]:
        return {player.id: player for player in self.players}

    @cached_property
    def names(self) -> dict[int, str]:
        """Each player's name as shown: namesakes carry their ID."""
        bearers = Counter(player.name.casefold() for player in self.players)
        return {
            p.id: p.name if bearers[p.name.casefold()] == 1 else f"{p.name} (ID {p.id})"
            for p in self.players
        }

    def matchup(self, game: Game) -> str:
        """`White - Black` by name, or the one name of a bye."""
        return " - ".join(self.names[seat] for seat in game.seats)

    @cached_property
    def fixed_boards(self) -> frozenset[int]:
        return frozenset(player.fixed_board for player in self.players if player.fixed_board)

    @property
    def next_id(self) -> int:
        return max(self.last_id, max(self.by_id, default=0)) + 1

    @cached_property
    def sections(self) -> list[Section]:
        """In the order of their lowest ID, which sorting the sheet does not change."""
        entries, rows = defaultdict(list), defaultdict(list)
        for player in sorted(self.players):
            entries[player.section].append(player)
        for game in self.games:
            rows[game.section].append(game)
        return [
            Section(self, name, self._settings_for(name, players), players, rows[name])
            for name, players in entries.items()
        ]

    def _settings_for(self, name: str, players: list[Player]) -> Settings:
        ratings = {player.rating for player in players}
        has_labels = any(strength_of(rating, go=True).label for rating in ratings)
        return Settings(self.typed_settings, name, has_labels)

    def section(self, name: str) -> Section:
        for section in self.sections:
            if same_text(section.name) == same_text(name):
                return section
        names = [section.name for section in self.sections if section.name]
        known = f"The sections are {listed(names)}." if names else "The event has no sections."
        raise invalid(f"There is no section '{name}'. {known}")

    def chosen_sections(self, name: str | None) -> list[Section]:
        return self.sections if name is None else [self.section(name)]

    def find_player(self, who: str | int, section: str | None = None) -> Player:
        """By ID, by name, or by a part of a name that only one player has."""
        players = self.players if section is None else self.section(section).entries
        wanted = same_text(str(who))
        shown = {player: same_text(self.names[player.id]) for player in players}
        found = (
            [player for player in players if wanted in (str(player.id), f"#{player.id}")]
            or [player for player in players if wanted in (shown[player], same_text(player.name))]
            or [player for player in players if wanted in shown[player] and not wanted.isdigit()]
        )
        if len(found) > 1:
            options = listed([f"{player.name} (ID {player.id})" for player in found], "or")
            raise invalid(f"'{who}' could be {options}. Give the ID.")
        if not found:
            hint = suggestion(str(who), [player.name for player in players])
            raise invalid(f"There is no player '{who}'.{hint or ' Give a name or an ID.'}")
        return found[0]

    def list_rows(self, sheet: str) -> list[ListRow]:
        return [row for row in self.lists if row.sheet == sheet]

    @cached_property
    def movers(self) -> frozenset[int]:
        """The players with games that count outside their present section."""
        if len(self.sections) < 2:
            return frozenset()
        home = {player.id: player.section for player in self.players}
        seats = ((game, seat) for game in self.games for seat in game.seats)
        return frozenset(seat for game, seat in seats if home[seat] != game.section and game.counts)

    def games_elsewhere(self, players: Collection[int], section: str) -> list[Game]:
        """These players' games in other sections, and those of their opponents there."""
        if not players:
            return []
        others = [game for game in self.games if game.section != section and game.counts]
        met = {seat for g in others if g.white in players or g.black in players for seat in g.seats}
        return [game for game in others if game.white in met or game.black in met]

    def with_players(self, changed: Iterable[Player]) -> "Event":
        """Replace the players with these IDs, and add the others."""
        return replace(self, players=tuple((self.by_id | {p.id: p for p in changed}).values()))

    def with_games(self, added: Iterable[Game] = (), removed: Iterable[Game] = ()) -> "Event":
        """To change a game, remove it and add its `_replace`, which keeps the row."""
        gone = set(removed)
        kept = [game for game in self.games if game not in gone] if gone else self.games
        return replace(self, games=(*kept, *added))

    def with_settings(self, texts: Mapping[str, str], section: str = "") -> "Event":
        """Store settings by name; blank text restores the default."""
        stored = {**self.typed_settings, **{(section, name): text for name, text in texts.items()}}
        return replace(self, typed_settings={key: text for key, text in stored.items() if text})
