"""An event and its sections: everything that people decide, and nothing that can be computed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Protocol

from sheetpair.model.cross_games import CrossGames, cross_games_in, in_place_of, with_cross_games
from sheetpair.model.lots import lot
from sheetpair.model.messages import invalid
from sheetpair.model.names import shown_name
from sheetpair.model.namesakes import told_apart
from sheetpair.model.records import (
    MERGED,
    TITLES,
    Game,
    GameKind,
    ListRow,
    PairedRound,
    Player,
    Status,
)
from sheetpair.model.results import Result, is_forfeit
from sheetpair.model.scorecard import Scorecard, build_scorecards, points_won, total_scores
from sheetpair.model.settings import Settings, TypedSettings
from sheetpair.model.strength import strength_of
from sheetpair.model.text import alphabetical, fold_name, join_words, suggestion

SectionChoice = str | Sequence[str] | None
"""A section's name, the names of several, or None for all."""


class Features(NamedTuple):
    """What a pairing system declares about itself, so that nobody asks which one it is."""

    summary: str
    """How it pairs, for an explanation."""
    pairs_by_score: bool = False
    """Each round is paired from the scores, so rows for later rounds are only drafts."""
    writes_whole_schedule: bool = False
    has_bracket: bool = False
    names_winners: bool = False
    """Someone must go on after a level game, so Rounds needs its Winner column."""
    pairs_teams: bool = False
    games_per_round: int = 1
    """How often the same two meet within one round."""
    score_name: str = ""
    """What the score is called, where it is more than the points won."""
    effect_on_scores: str = ""
    """How the pairing itself bends the spread of scores, for the analysis."""
    is_season: bool = False
    """A club's season: people come and go and meet again, and the system does the ranking."""
    players_choose: bool = False
    """Nothing is paired. A round is a night, on which anyone may play any number of games."""


class Rules(Protocol):
    """All that a section asks of its pairing system."""

    features: Features

    def numbered(self) -> list[Player]: ...

    def divisions(self) -> list[Section]: ...

    def is_complete(self) -> bool: ...

    def starting_scores(self) -> Mapping[int, int]: ...


@dataclass(frozen=True, eq=False)
class Event:
    """Players have distinct IDs, games name only those, and a section has one spelling."""

    players: tuple[Player, ...] = ()
    games: tuple[Game, ...] = ()
    typed_settings: TypedSettings = field(default_factory=dict)
    lists: tuple[ListRow, ...] = ()
    paired_rounds: tuple[PairedRound, ...] | None = None
    """None where no journal says which rounds are posted."""
    last_id: int = 0
    """The highest ID that the journal has seen, so that none is used twice."""
    blocked_sections: frozenset[str] = frozenset()
    """Sections with a problem in their cells. Actions leave them as they are."""
    rules_for: Callable[[Section], Rules] = field(kw_only=True)
    """Gives each section its pairing system. The engine's `new_event` supplies it."""

    @cached_property
    def settings(self) -> Settings:
        """Those for all sections."""
        return Settings(self.typed_settings)

    @cached_property
    def by_id(self) -> dict[int, Player]:
        return {player.id: player for player in self.players}

    @cached_property
    def plain_names(self) -> dict[int, str]:
        """Each player's name in the event's Name form."""
        form = self.settings.name_form
        return {player.id: shown_name(player, form) for player in self.players}

    @cached_property
    def names(self) -> dict[int, str]:
        """Each player's name as shown, which no other player has."""
        return told_apart(self.plain_names, self.by_id)

    def name_and_id(self, player: int) -> str:
        return f"{self.by_id[player].name} ({player})"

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
        if guests := {player.id for player in self.players if player.status == Status.VISITOR}:
            guests -= {seat for game in self.games if game.counts for seat in game.seats}
            for players in entries.values():
                players[:] = [player for player in players if player.id not in guests]
        for game in self.games:
            rows[game.section].append(game)
        return [
            Section(self, name, self._settings_for(name, players), players, rows[name])
            for name, players in entries.items()
            if players
        ]

    @cached_property
    def visitors(self) -> frozenset[int]:
        """Those who play only extra games, whether or not their Status says so."""
        marked = {player.id for player in self.players if player.status == Status.VISITOR}
        kind = GameKind.EXTRA_GAME
        if not (extra := [game for game in self.games if game.kind == kind]):
            return frozenset(marked)
        rows = [game for game in self.games if game.counts]
        started = {game.section for game in rows if game.black}
        playing = {seat for game in rows if game.result != Result.ZERO_BYE for seat in game.seats}
        guests = {seat for game in extra for seat in game.seats} - playing
        return frozenset(marked | {who for who in guests if self.by_id[who].section in started})

    @cached_property
    def earlier_entries(self) -> dict[int, list[int]]:
        """For each re-entry, the same person's entries before it, the latest first (28S)."""
        links = {p.id: p.re_entry_of for p in self.players if p.re_entry_of}
        chains: dict[int, list[int]] = {}
        for entry, earlier in links.items():
            while earlier in self.by_id and earlier not in (entry, *chains.get(entry, ())):
                chains.setdefault(entry, []).append(earlier)
                earlier = links.get(earlier, 0)
        return chains

    @cached_property
    def latest_entry(self) -> dict[int, int]:
        """For each entry that was given up for a re-entry, the person's last."""
        chains = sorted(self.earlier_entries.items(), key=lambda item: (len(item[1]), item[0]))
        return {earlier: entry for entry, chain in chains for earlier in chain}

    @cached_property
    def cross_games(self) -> CrossGames:
        return cross_games_in(self.games)

    @cached_property
    def sections_or_blank(self) -> list[Section]:
        """With no players yet, an empty section that has the event's settings."""
        return self.sections or [Section(self, "", self.settings, [], [])]

    def _settings_for(self, name: str, players: list[Player]) -> Settings:
        ratings = {player.rating for player in players}
        has_labels = any(strength_of(rating, go=True).label for rating in ratings)
        return Settings(self.typed_settings, name, has_labels)

    def section(self, name: str) -> Section:
        for section in self.sections:
            if fold_name(section.name) == fold_name(name):
                return section
        names = [section.name for section in self.sections if section.name]
        known = f"The sections are {join_words(names)}." if names else "The event has no sections."
        raise invalid(f"There is no section '{name}'. {known}")

    def chosen_sections(self, choice: SectionChoice) -> list[Section]:
        if choice is None:
            return self.sections
        named = {self.section(name) for name in ([choice] if isinstance(choice, str) else choice)}
        return [section for section in self.sections if section in named]

    def chosen_names(self, choice: SectionChoice) -> list[str]:
        return [section.name for section in self.chosen_sections(choice)]

    def find_player(self, who: str | int, section: SectionChoice = None) -> Player:
        """By ID, by name, or by a part of a name that only one player has."""
        chosen = self.chosen_names(section)
        players = [player for player in self.players if player.section in chosen]
        wanted = fold_name(str(who))
        shown = {player: fold_name(self.names[player.id]) for player in players}
        found = (
            [player for player in players if wanted in (str(player.id), f"#{player.id}")]
            or [player for player in players if wanted in (shown[player], fold_name(player.name))]
            or [player for player in players if wanted in shown[player] and not wanted.isdigit()]
        )
        ids = {player.id for player in found}
        found = [p for p in found if self.latest_entry.get(p.id) not in ids] or found
        if len(found) > 1:
            options = join_words([f"{player.name} (ID {player.id})" for player in found], "or")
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
        away = [g for g in self.games if not home[g.white] == g.section == home[g.black or g.white]]
        return frozenset(who for g in away if g.counts for who in g.seats if home[who] != g.section)

    def games_elsewhere(self, players: Collection[int], section: str) -> list[Game]:
        """These players' games in other sections, and those of their opponents there."""
        if not players:
            return []
        others = [game for game in self.games if game.section != section and game.counts]
        met = {seat for g in others if g.white in players or g.black in players for seat in g.seats}
        return [game for game in others if game.white in met or game.black in met]

    def with_players(self, changed: Iterable[Player]) -> Event:
        """Replace the players with these IDs, and add the others."""
        return replace(self, players=tuple((self.by_id | {p.id: p for p in changed}).values()))

    def with_games(self, added: Iterable[Game] = (), removed: Iterable[Game] = ()) -> Event:
        """To change a game, remove it and add its `_replace`, which keeps the row."""
        gone = set(removed)
        kept = [game for game in self.games if game not in gone] if gone else self.games
        return replace(self, games=(*kept, *added))

    def with_settings(self, texts: Mapping[str, str], section: str = "") -> Event:
        """Store settings by name; blank text restores the default."""
        stored = {**self.typed_settings, **{(section, name): text for name, text in texts.items()}}
        return replace(self, typed_settings={key: text for key, text in stored.items() if text})


_TITLE_ORDER = {title: order for order, title in enumerate(TITLES)}


@dataclass(frozen=True, eq=False)
class Section:
    event: Event
    name: str
    settings: Settings
    entries: Sequence[Player]
    rows: Sequence[Game]
    """Every row of Rounds for this section, extra games and rows typed ahead included."""
    group: str = ""

    @property
    def title(self) -> str:
        return ", ".join(filter(None, (self.name, self.group and f"Group {self.group}")))

    @cached_property
    def rules(self) -> Rules:
        return self.event.rules_for(self)

    @property
    def features(self) -> Features:
        return self.rules.features

    @cached_property
    def divisions(self) -> list[Section]:
        """The parts that have standings of their own: the groups, or else the whole section."""
        return self.rules.divisions()

    def rating(self, player: Player) -> int | None:
        """The number in use, or None for an unrated player and a bare label."""
        own = strength_of(player.rating, go=self.settings.is_go).rating
        if player.fide_rating and (own is None or self.settings.pair_by == "FIDE rating"):
            return player.fide_rating
        return own

    def seeding(self, player: Player) -> tuple[bool, int, int, str | int, int]:
        """The sort key of the starting rank: rating, then title; the unrated last."""
        rating, settings = self.rating(player), self.settings
        by_lot = settings.equal_ratings == "Lot"
        equals = lot(settings.seed, "equal", player.id) if by_lot else alphabetical(player.name)
        title = 0 if rating is None else _TITLE_ORDER.get(player.title, len(TITLES))
        return rating is None, -(rating or 0), title, equals, player.id

    @cached_property
    def players(self) -> list[Player]:
        """In starting order. Those with no stored `sno` have the one that pairing would store."""
        return self.rules.numbered()

    @cached_property
    def by_id(self) -> dict[int, Player]:
        return {player.id: player for player in self.players}

    @cached_property
    def contenders(self) -> list[Player]:
        """The players who can be placed: a house player wins nothing (28M1)."""
        visitors = self.event.visitors
        return [p for p in self.players if p.status != Status.HOUSE and p.id not in visitors]

    @cached_property
    def games_by_round(self) -> dict[int, list[Game]]:
        """The games and byes that count, those typed ahead of their round included."""
        by_round = defaultdict(list)
        for game in self.rows:
            if game.counts:
                by_round[game.round].append(game)
        return dict(by_round)

    @cached_property
    def paired_rounds(self) -> dict[int, PairedRound]:
        return {p.round: p for p in self.event.paired_rounds or () if p.section == self.name}

    @property
    def merged_after(self) -> int:
        """The last round that its players had in separate sections, or 0."""
        return max((p.round for p in self.paired_rounds.values() if MERGED in p.stored), default=0)

    @property
    def rounds_known(self) -> bool:
        return 0 not in self.games_by_round

    @property
    def cards_by_round(self) -> bool:
        """False where a scorecard only lists its player's games."""
        return self.rounds_known and not self.features.players_choose

    @cached_property
    def last_round(self) -> int:
        """The last round that is paired. Rows for later rounds were typed ahead."""
        if not self.rounds_known:
            seats = Counter(seat for game in self.rows if game.counts for seat in game.seats)
            return max(*seats.values(), *self.games_by_round)
        return max(filter(self._is_paired, self.games_by_round), default=0)

    def _is_paired(self, number: int) -> bool:
        games = self.games_by_round[number]
        if number in self.paired_rounds or self.features.players_choose:
            return True
        contests = [game for game in games if game.black]
        if not contests:
            return False
        decided = all(game.result for game in contests)
        if not self.features.pairs_by_score:
            return decided or all(game.board for game in contests)
        # Pairing seats everyone and numbers the boards; a whole round kept by hand has results.
        playing = sum(player.status != Status.WITHDRAWN for player in self.entries)
        most_seated = 2 * sum(len(game.seats) for game in games) > playing
        if self.event.paired_rounds is not None:
            return most_seated and decided
        if all(game.board for game in contests):
            return most_seated or decided
        return most_seated and any(game.result for game in contests)

    @cached_property
    def games(self) -> list[Game]:
        """The games and byes that count, in the rounds that are paired, round by round."""
        numbers = sorted(number for number in self.games_by_round if number <= self.last_round)
        games = [game for number in numbers for game in self.games_by_round[number]]
        if self.features.players_choose:
            games.sort(key=lambda game: (game.round, not game.board, game.board))
        return games

    @cached_property
    def pending(self) -> list[Game]:
        return [game for game in self.games if game.black and not game.result]

    @property
    def current_round(self) -> int:
        """The round being played: a fixed schedule's earliest unfinished one."""
        if self.features.pairs_by_score or self.features.is_season or not self.pending:
            return self.last_round
        return self.pending[0].round

    @cached_property
    def scored_rounds(self) -> int:
        """How many rounds the standings cover. A round counts from its first result."""
        if not self.pending or not self.rounds_known:
            return self.last_round
        begun = max((game.round for game in self.games if game.black and game.result), default=0)
        return max(begun, self.pending[0].round - 1)

    @cached_property
    def rounds_begun(self) -> int:
        """How far play has come. In a fixed schedule, a forfeit entered ahead begins no round."""
        if not (self.pending and self.rounds_known and self.features.writes_whole_schedule):
            return self.scored_rounds
        played = (g.round for g in self.games if g.black and g.result and not is_forfeit(g.result))
        return max(max(played, default=0), self.pending[0].round - 1)

    @cached_property
    def cross_games(self) -> list[Game]:
        """Those that its players score in place of byes, whichever section's rows they are."""
        cross = self.event.cross_games
        byes = self.games if cross else ()
        return list(dict.fromkeys(game for bye in byes for game in in_place_of(bye, cross)))

    @cached_property
    def is_over(self) -> bool:
        unfinished = self.pending or any(game.result == Result.ADJOURNED for game in self.games)
        unfinished = unfinished or any(game.pending for game in self.cross_games)
        return bool(self.last_round) and not unfinished and self.rules.is_complete()

    @cached_property
    def cards(self) -> dict[int, Scorecard]:
        """The scorecards of the scored rounds, by player ID.

        Someone who moved here brings the earlier games; someone who left still has a card.
        """
        return self.cards_for(self.scored_rounds)

    def cards_for(self, rounds: int) -> dict[int, Scorecard]:
        event, games = self.event, self.games
        if event.movers or self.cross_games:
            here = {player.id for player in self.entries}.union(*(game.seats for game in games))
            guests = {seat for game in self.cross_games for seat in game.seats} - here
            games = event.games_elsewhere(here & event.movers | guests, self.name) + games
        if self.features.players_choose:
            games = [game._replace(round=0) for game in games if game.round <= rounds]
            rounds = max(Counter(seat for game in games for seat in game.seats).values(), default=0)
        ids = (player.id for player in self.entries)
        cards = build_scorecards(ids, games, rounds, self.settings, self.features.games_per_round)
        return with_cross_games(cards, event.cross_games, self.settings)

    @cached_property
    def scores(self) -> dict[int, int]:
        return total_scores(self.cards, self.rules.starting_scores())

    def points_made(self, player: int) -> int:
        """What counts outside this ranking. Of a McMahon score that is only the wins."""
        return points_won(self.cards[player]) if self.features.score_name else self.scores[player]

    def list_rows(self, sheet: str) -> list[ListRow]:
        return [row for row in self.event.list_rows(sheet) if row.is_for(self.name)]

    def after_round(self, number: int) -> Section:
        """The section as it stood when that round was over."""
        if number >= self.last_round:
            return self
        return replace(self, rows=[row for row in self.rows if row.round <= number])
