"""Games that a person changed: breaches in those paired by hand, and what corrections moved."""

from collections.abc import Collection, Iterator, Mapping
from functools import reduce
from operator import or_
from typing import NamedTuple

from sheetpair.actions.action import Outcome
from sheetpair.engine.prizes.awards import winnings
from sheetpair.engine.standings.players import standings
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.re_entries import barred_pairs
from sheetpair.engine.systems.swiss.field import MET
from sheetpair.engine.systems.swiss.keep_apart import forbidden_groups
from sheetpair.journal.snapshot import GAME, Changes, Key, keyed_games
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Code, Message, note, warning
from sheetpair.model.points import as_text
from sheetpair.model.records import COLOUR_NAMES, PRIZE_LIST, Colour, Game, GameKind, Reason
from sheetpair.model.scorecard import Scorecard
from sheetpair.model.two_games import SECOND_GAME

_MOST_TOLD = 15


class _Move(NamedTuple):
    text: str
    same_points: bool
    same_prize: bool


def judged_games(before: Event, after: Event, changed: Changes) -> Outcome:
    """Remarks on games paired by hand, and what corrected results have moved."""
    games = {key: record for key, record in changed.items() if key[0] == GAME and record}
    if not games:
        return Outcome(after)
    if not before.players:
        # An import, or a lost journal: only a row that awaits its board is known to be typed.
        drafts = [k for k, g in keyed_games(after).items() if g.row and g.pending and not g.board]
        return _noted(after, drafts)
    known = keyed_games(before)
    noted = _noted(after, [key for key in games if key not in known])
    return Outcome(noted.event, [*noted.messages, *_corrections(noted.event, known, changed)])


def _noted(event: Event, keys: Collection[Key]) -> Outcome:
    """Warn of these games' breaches and put them in the Notes, beside the director's own words."""
    if not keys:
        return Outcome(event)
    keyed = keyed_games(event)
    games = [game for key in keys if (game := keyed.get(key)) and game.black and game.counts]
    noted, messages = {}, []
    for section in event.sections:
        if not section.features.pairs_by_score or section.name in event.blocked_sections:
            continue
        for number in sorted({game.round for game in games if game.section == section.name} - {0}):
            cards = section.cards_for(min(number - 1, section.last_round))
            apart = forbidden_groups(section, number)
            for game in sorted(game for game in games if game[:2] == (section.name, number)):
                remarks = _remarks(section, game, cards, apart)
                reason = reduce(or_, remarks.values(), Reason.NONE)
                if (judged := game.because(reason, " ".join(remarks), " ")) != game:
                    noted[game] = judged
                if remarks and game.match != SECOND_GAME:
                    text = f"Round {number}, {event.matchup(game)}. {' '.join(remarks)}"
                    told = warning(text, game.place("White"), Code.BREACH, number, *game.seats)
                    messages.append(told._replace(section=section.name))
    return Outcome(event.with_games(noted.values(), noted) if noted else event, messages)


def _remarks(
    section: Section, game: Game, cards: dict[int, Scorecard], apart: list[frozenset[int]]
) -> dict[str, Reason]:
    is_free = section.features.games_per_round > 1 or section.features.is_season
    start = system_of(section).earliest_barred(game.round)
    remarks = {
        f"Rematch of round {number}.": Reason.REMATCH
        for number, result in enumerate(cards.get(game.white, ()), 1)
        if result.kind in MET and result.opponent == game.black and number >= start
    }
    for seat, colour in ((game.white, Colour.WHITE), (game.black, Colour.BLACK)):
        played = "".join(result.colour for result in cards.get(seat, ()) if result.kind in MET)
        if played.endswith(2 * colour) and game.kind != GameKind.COLOURS_UNKNOWN and not is_free:
            remarks[f"Third {COLOUR_NAMES[colour]} in a row."] = Reason.OTHER_BREACH
    if any({entry, other} == {*game.seats} for entry, _, other in barred_pairs(section)):
        remarks["Rematch of an earlier entry's game (28S)."] = Reason.REMATCH
    elif any(game.white in ids and game.black in ids for ids in apart):
        remarks["Kept-apart players meet."] = Reason.OTHER_BREACH
    return remarks


def _corrections(after: Event, known: Mapping[Key, Game], changed: Changes) -> list[Message]:
    """Each corrected result, and the points, places and prizes that the corrections moved."""
    fixed = {
        (old.round, old.white, old.black, old.counts): old.result
        for key, record in changed.items()
        if key[0] == GAME and record and (old := known.get(key)) and old.result
        if old.result != Game(*record).result
    }
    if not fixed:
        return []
    games = {
        game: game._replace(result=fixed[which])
        for game in after.games
        if (which := (game.round, game.white, game.black, game.counts)) in fixed
        and game.section not in after.blocked_sections
    }
    # Not the last state, or results entered since would seem to have moved places too.
    uncorrected = after.with_games(games.values(), games)
    messages = [warning(_correction(after, game, old), game.place()) for game, old in games.items()]
    for name in dict.fromkeys(game.section for game in games):
        pairs = zip(
            uncorrected.section(name).divisions, after.section(name).divisions, strict=False
        )
        moves = [move for then, now in pairs for move in _moves(then, now)]
        moves.sort(key=lambda move: (move.same_points, move.same_prize))
        messages += (note(move.text) for move in moves[:_MOST_TOLD])
        if len(moves) > _MOST_TOLD:
            messages.append(
                note(f"{len(moves) - _MOST_TOLD:,} more changed places: see Standings.")
            )
    return messages


def _correction(event: Event, game: Game, old: Game) -> str:
    players = event.matchup(game)
    section = event.section(game.section)
    by_score = section.features.pairs_by_score
    later = " Later pairings stay." * (by_score and game.round < section.last_round)
    return f"Round {game.round}, {players}: {old.result} is now {game.result or 'blank'}.{later}"


def _moves(then: Section, now: Section) -> Iterator[_Move]:
    earlier = {standing.player.id: standing for standing in standings(then)}
    prizes_then, prizes_now = (
        winnings(s) if s.event.list_rows(PRIZE_LIST) else {} for s in (then, now)
    )
    for standing in standings(now):
        player = standing.player.id
        old = earlier.get(player, standing)
        figures = {
            "points": (as_text(old.points), as_text(standing.points)),
            "place": (old.rank, standing.rank),
            "prize": (prizes_then.get(player, "none"), prizes_now.get(player, "none")),
        }
        moved = {what: f"{what} {a} to {b}" for what, (a, b) in figures.items() if a != b}
        if moved:
            text = f"{now.event.names[player]}: {', '.join(moved.values())}."
            yield _Move(text, "points" not in moved, "prize" not in moved)
