"""Checking games that a person made: a rematch or a third colour is allowed, but noted."""

from collections.abc import Collection
from functools import reduce
from operator import or_

from sheetpair.actions.outcome import Outcome
from sheetpair.engine.systems.swiss.field import MET
from sheetpair.engine.systems.swiss.keep_apart import forbidden_groups
from sheetpair.journal.snapshot import Key, keyed_games
from sheetpair.model.event import Event
from sheetpair.model.messages import warning
from sheetpair.model.records import COLOUR_NAMES, Colour, Game, GameKind, Reason
from sheetpair.model.scorecard import Scorecard


def noted_hand_pairings(event: Event, keys: Collection[Key]) -> Outcome:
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
                remarks = _remarks(game, cards, apart)
                reason = reduce(or_, remarks.values(), Reason.NONE)
                if (judged := game.because(reason, " ".join(remarks), " ")) != game:
                    noted[game] = judged
                if remarks:
                    text = f"Round {number}, {event.matchup(game)}. {' '.join(remarks)}"
                    messages.append(warning(text, game.place("White")))
    return Outcome(event.with_games(noted.values(), noted) if noted else event, messages)


def _remarks(
    game: Game, cards: dict[int, Scorecard], apart: list[frozenset[int]]
) -> dict[str, Reason]:
    remarks = {
        f"Rematch of round {number}.": Reason.REMATCH
        for number, result in enumerate(cards.get(game.white, ()), 1)
        if result.kind in MET and result.opponent == game.black
    }
    for seat, colour in ((game.white, Colour.WHITE), (game.black, Colour.BLACK)):
        played = "".join(result.colour for result in cards.get(seat, ()) if result.kind in MET)
        if played.endswith(2 * colour) and game.kind != GameKind.COLOURS_UNKNOWN:
            remarks[f"Third {COLOUR_NAMES[colour]} in a row."] = Reason.OTHER_BREACH
    if any(game.white in ids and game.black in ids for ids in apart):
        remarks["Kept-apart players meet."] = Reason.OTHER_BREACH
    return remarks
