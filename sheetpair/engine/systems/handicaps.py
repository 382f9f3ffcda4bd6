"""Go: the colours, stones and komi that two ranks call for.

A handicap of 1 places no stone: the weaker player moves first and gives the smaller komi.
"""

from collections.abc import Mapping, Sequence

from sheetpair.engine.systems.base import PairingChange, system_of
from sheetpair.model.caching import cached_on
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Message, note, warning
from sheetpair.model.points import as_text
from sheetpair.model.records import Game, Player, Status
from sheetpair.model.results import is_forfeit
from sheetpair.model.settings import Settings
from sheetpair.model.strength import strength_of
from sheetpair.model.text import join_words


def rank_of(player: Player) -> int | None:
    return strength_of(player.rating, go=True).rank


@cached_on
def strengths(section: Section, number: int) -> Mapping[int, int]:
    """By player, what a round's handicaps are measured by. Whoever is missing plays even."""
    return system_of(section).handicap_strengths(number) if section.settings.handicaps else {}


def stones_between(settings: Settings, one: int | None, other: int | None) -> int:
    """The handicap that the first strength gives the second: negative where it takes one."""
    if one is None or other is None:
        return 0
    stones = min(abs(one - other) - settings.handicap_reduction, settings.handicap_ceiling)
    return max(stones, 0) * (1 if one > other else -1)


def with_handicaps(section: Section, games: Sequence[Game]) -> list[Game]:
    """These games, in Go with terms for those that are still to be played and have none."""
    if not section.settings.is_go:
        return list(games)
    return [
        _with_terms(section, game) if game.pending and game.handicap is None else game
        for game in games
    ]


def follow_ranks(before: Section | None, section: Section) -> PairingChange:
    """New terms for the games still to be played, after a rank, a player or a setting changed.

    Terms that the director typed stay. With no `before` they cannot be told from stale ones.
    A game of the round under way keeps the stones that are on its board.
    """
    if not section.settings.is_go:
        return PairingChange()
    earlier = (
        {(game.round, game.board): game for game in before.rows if game.black} if before else {}
    )
    changes, kept = {}, []
    under_way = {
        (part.current_round, player.id)
        for part in (before or section).divisions
        if part.pending
        for player in part.entries
    }
    for game in section.rows:
        if not game.pending or not (game.counts or game.handicap is None):
            continue
        due = _with_terms(section, game)
        if due == game or (before and _set_by_hand(before, earlier, game)):
            continue
        is_posted = game.handicap is not None and (game.round, game.white) in under_way
        if is_posted and (not before or _has_begun(before, section, earlier, game)):
            kept.append(game)
        else:
            changes[game] = due
    told = [game for old, game in changes.items() if old.handicap is not None or game.handicap]
    messages = [*(_kept(section, game) for game in kept), *_announced(section, told)]
    messages += _restarted(before, section) if before else []
    return PairingChange(list(changes.values()), list(changes), messages=messages)


def check_ranks(section: Section) -> list[Message]:
    if not section.settings.is_go or not section.settings.handicaps:
        return []
    return [
        warning(
            f"{player.name} has no rank, and so plays even games. Type a rank such as 12k, or for "
            "a beginner the games played so far, such as 15 games.",
            player.place("Rating"),
            Code.NO_RANK,
        )
        for player in section.entries
        if rank_of(player) is None and player.status != Status.WITHDRAWN
    ]


def terms_in_words(game: Game) -> str:
    stones = {0: "even", 1: "no stones"}.get(game.handicap or 0, f"{game.handicap} stones")
    return stones if game.komi is None else f"{stones}, komi {game.komi:g}"


def _with_terms(section: Section, game: Game) -> Game:
    settings = section.settings
    stones = stones_between(settings, *map(strengths(section, game.round).get, game.seats))
    if stones < 0:
        game = game._replace(white=game.black, black=game.white)
    komi = settings.handicap_komi if stones else settings.komi
    return game._replace(handicap=abs(stones), komi=komi)


def _set_by_hand(before: Section, earlier: dict[tuple[int, int], Game], game: Game) -> bool:
    if game.handicap is None:
        return False
    was = earlier.get((game.round, game.board))
    if was is None or (was.handicap, was.komi) != (game.handicap, game.komi):
        return True
    if (was.black, was.white) == game.seats:
        return True
    return was.seats == game.seats and _with_terms(before, was) != was


def _has_begun(
    before: Section, section: Section, earlier: dict[tuple[int, int], Game], game: Game
) -> bool:
    """Whether a posted game is taken to be on the board. With other players it is a new game, and
    a wrong setting can be put right until the round's first result."""
    if earlier[game.round, game.board].seats != game.seats:
        return False
    was, due = (_standing(part, game) for part in (before, section))
    return was != due or any(
        other.black and other.result and not is_forfeit(other.result)
        for other in section.games_by_round[game.round]
    )


def _standing(section: Section, game: Game) -> list[object]:
    """What a game's players bring to it: their ranks, and in McMahon their results."""
    players = [section.event.by_id[seat] for seat in game.seats]
    cards = section.cards if section.settings.is_mcmahon else {}
    return [
        (rank_of(p), p.mms_correction, [r.halves for r in cards.get(p.id, [])[: game.round - 1]])
        for p in players
    ]


def _kept(section: Section, game: Game) -> Message:
    text = (
        f"Round {game.round} is under way, so {section.event.matchup(game)} keeps its terms "
        f"({terms_in_words(game)}). If they have not started, clear its Handicap for new ones."
    )
    return note(text, game.place("Handicap"))


def _restarted(before: Section, section: Section) -> list[Message]:
    """In McMahon a rank gives the starting score, also when it is corrected during the event."""
    if not section.settings.is_mcmahon or not before.last_round:
        return []
    was, now = (system_of(part).starting_scores() for part in (before, section))
    return [
        note(
            f"{player.name} now starts on MMS {as_text(now[player.id])}, not "
            f"{as_text(was[player.id])}. An MMS correction can make up the difference.",
            player.place("Rating"),
        )
        for player in section.entries
        if was.get(player.id, now[player.id]) != now[player.id]
        and rank_of(player) != rank_of(before.event.by_id[player.id])
    ]


def _announced(section: Section, games: Sequence[Game]) -> list[Message]:
    if not games:
        return []
    names = section.event.names
    changes = [
        f"round {game.round}, {names[game.black]} takes Black against {names[game.white]} "
        f"({terms_in_words(game)})"
        for game in sorted(games, key=lambda game: (game.round, game.board))
    ]
    return [note(f"New terms for games still to be played: {join_words(changes, most=6)}.")]
