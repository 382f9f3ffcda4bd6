"""What the writers share: a section with its players numbered from 1, and their IDs and names."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from anyascii import anyascii

from sheetpair.engine.systems.scheduled.berger import berger_rounds
from sheetpair.model.event import Section
from sheetpair.model.member_ids import nwsrs_id
from sheetpair.model.messages import Level, Message, Place
from sheetpair.model.records import Game, GameKind, Player
from sheetpair.model.results import verdict_of
from sheetpair.model.scorecard import NO_ROW, ResultKind, RoundResult, Scorecard, build_scorecards
from sheetpair.model.settings import Settings
from sheetpair.model.text import pluralise

_AWARDED = (ResultKind.ZERO_BYE, ResultKind.HALF_BYE, ResultKind.FULL_BYE)
_ID_IN: dict[str, Callable[[Player], str]] = {
    "FIDE ID": attrgetter("fide_id"),
    "National ID": attrgetter("national_id"),
    "NWSRS ID": nwsrs_id,
}


def objection(text: str, place: Place | None = None) -> Message:
    """A problem that stops the export unless it is forced."""
    return Message(Level.REFUSED, text, place, overridable=True)


class FederationSection:
    def __init__(self, section: Section) -> None:
        self.section = section
        seated = {seat for game in section.games for seat in game.seats}
        departed = sorted(seated - section.by_id.keys())
        self.players = [*section.players, *(section.event.by_id[seat] for seat in departed)]
        self.numbers = {player.id: number for number, player in enumerate(self.players, 1)}
        self.games = section.games if section.rounds_known else list(self._in_berger_order())
        if section.features.players_choose:
            self.games = list(_in_turns(self.games))
        self.rounds = max((game.round for game in self.games), default=0)

    @cached_property
    def cards(self) -> dict[int, Scorecard]:
        """A game played in another section is reported there; here its score is a bye."""
        section = self.section
        # Each file's code for a half bye is worth a half, however the standings round it.
        settings = section.settings.replaced({Settings.round_down.name: "No"})
        each = section.features.games_per_round
        cards = build_scorecards(self.numbers, self.games, self.rounds, settings, each)
        movers = section.event.movers.intersection(section.by_id)
        if movers and not section.features.players_choose:
            whole = section.cards_for(self.rounds)
            for player in movers:
                cards[player] = [
                    RoundResult(_AWARDED[brought.halves], brought.points, brought.halves)
                    if result == NO_ROW
                    else result
                    for result, brought in zip(cards[player], whole[player], strict=True)
                ]
        return cards

    @property
    def unfinished(self) -> list[Game]:
        return [g for g in self.games if g.black and not verdict_of(g.result)]

    def missing_results(self) -> list[Message]:
        if not self.games:
            return [objection("No round is paired, so there is nothing to rate.")]
        if not self.unfinished:
            return []
        text = f"{pluralise(len(self.unfinished), 'game has', 'games have')} no result. Enter"
        return [objection(f"{text} the results first.", self.unfinished[0].place())]

    def _in_berger_order(self) -> Iterator[Game]:
        """The games with rounds from Berger's table, for a grid, which gives no rounds."""
        table = berger_rounds(len(self.players))
        round_of = {frozenset(pair): n for n, pairs in enumerate(table, 1) for pair in pairs}
        met: Counter[frozenset[int]] = Counter()
        for game in self.section.games:
            pair = frozenset(self.numbers[seat] for seat in game.seats)
            if pair in round_of:
                yield game._replace(round=round_of[pair] + met[pair] * len(table))
                met[pair] += 1


def _in_turns(games: Sequence[Game]) -> Iterator[Game]:
    """A ladder's games, each in the first round after its two players' earlier ones."""
    last: Counter[int] = Counter()
    for game in games:
        number = max(last[seat] for seat in game.seats) + 1
        for seat in game.seats:
            last[seat] = number
        yield game._replace(round=number)


def is_rated(game: Game | None) -> bool:
    """Whether it was played, has results that mirror each other, and is not marked unrated."""
    verdict = verdict_of(game.result) if game and game.kind != GameKind.UNRATED else None
    return bool(verdict and verdict.played and verdict.white + verdict.black == 2)


def bad_ids(
    players: Sequence[Player], column: str, what: str, fits: Callable[[str], object]
) -> list[Message]:
    """An objection at each ID that is missing, has the wrong shape or is someone else's too."""
    messages = []
    owners: dict[str, Player] = {}
    for player in players:
        text = _ID_IN[column](player)
        if not text:
            problem = f"{player.name} has no {what}. Type it in {column}."
        elif not fits(text):
            problem = f"{player.name} has '{text}', which is no {what}. Correct it."
        elif len(text) > 4 and (owner := owners.setdefault(text, player)).name != player.name:
            problem = f"{player.name} has the same {what} as {owner.name}. Correct one of them."
        else:
            continue
        messages.append(objection(problem, player.place(column)))
    return messages


class Export(NamedTuple):
    files: Mapping[str, bytes]
    """By file name. The name "" stands for the path that the user gave."""
    messages: Sequence[Message] = ()


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def plain(text: str, width: int) -> str:
    """ASCII, cut to fit. Programs disagree on whether any other letter takes one column or two."""
    return one_line(anyascii(one_line(text)))[:width].rstrip()
