"""Checking games that a person made: a rematch or a third colour is allowed, but noted."""

import re
from collections.abc import Collection

from sheetpair.actions.outcome import Outcome
from sheetpair.engine.systems.swiss.field import MET
from sheetpair.engine.systems.swiss.keep_apart import forbidden_groups
from sheetpair.journal.snapshot import Key, keyed_games
from sheetpair.model.event import Event
from sheetpair.model.messages import warning
from sheetpair.model.records import BLACK, COLOUR_NAMES, COLOURS_UNKNOWN, WHITE, Game
from sheetpair.model.scorecard import Scorecard
from sheetpair.model.settings.systems import Family

_OUR_NOTES = re.compile(
    r"(?:Rematch|Third (?:colour|White|Black)|Team-mates|Kept.apart)\b[^.]*\. ?"
    r"|^(?:Asked off|Absent|Not checked in|House player, not needed)$"
)


def noted_hand_pairings(event: Event, keys: Collection[Key]) -> Outcome:
    """The Notes of these games are brought up to date; the director's own words stay."""
    if not keys:
        return Outcome(event)
    keyed = keyed_games(event)
    games = [game for key in keys if (game := keyed.get(key)) and game.black and game.counts]
    noted, messages = {}, []
    for section in event.sections:
        if section.settings.system.family != Family.SWISS or section.name in event.held_up:
            continue
        for number in sorted({game.round for game in games if game.section == section.name} - {0}):
            cards = section.cards_for(min(number - 1, section.last_round))
            apart = forbidden_groups(section, number)
            for game in sorted(game for game in games if game[:2] == (section.name, number)):
                remarks = _remarks(game, cards, apart)
                note = " ".join([_OUR_NOTES.sub("", game.note).strip(), *remarks]).strip()
                if note != game.note:
                    noted[game] = game._replace(note=note)
                if remarks:
                    text = f"Round {number}, {event.matchup(game)}. {' '.join(remarks)}"
                    messages.append(warning(text, game.place("White")))
    return Outcome(event.with_games(noted.values(), noted) if noted else event, messages)


def _remarks(game: Game, cards: dict[int, Scorecard], apart: list[frozenset[int]]) -> list[str]:
    remarks = [
        f"Rematch of round {number}."
        for number, turn in enumerate(cards.get(game.white, ()), 1)
        if turn.kind in MET and turn.opponent == game.black
    ]
    for seat, colour in ((game.white, WHITE), (game.black, BLACK)):
        played = "".join(turn.colour for turn in cards.get(seat, ()) if turn.kind in MET)
        if played.endswith(2 * colour) and game.kind != COLOURS_UNKNOWN:
            remarks.append(f"Third {COLOUR_NAMES[colour]} in a row.")
    if any(game.white in ids and game.black in ids for ids in apart):
        remarks.append("Kept-apart players meet.")
    return remarks
