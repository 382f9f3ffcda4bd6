"""Pair round."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from sheetpair.actions.outcome import Outcome, applied, in_section
from sheetpair.engine.event import Event
from sheetpair.engine.messages import Message, Place, SheetPairError, note, refused
from sheetpair.engine.model import PLAYERS, Game, Posting
from sheetpair.engine.pairing.boards import first_boards, with_boards
from sheetpair.engine.pairing.scheduler import Draw
from sheetpair.engine.results import BYE
from sheetpair.engine.section import Section
from sheetpair.engine.text import counted, listed


def pair(event: Event, section: str | None = None) -> Outcome:
    """Pair the next round of each section that is ready."""
    if not event.players:
        raise refused("There is nobody to pair. Add the players first.", Place(PLAYERS, 0, "Name"))
    draws, messages = _draws(event, section)
    if not draws:
        return Outcome(event, messages)
    starts, moved = first_boards(event)
    paired = _with_known_postings(event)
    for drawn, draw in draws.items():
        removed = set(draw.removed)
        rest = replace(drawn, rows=[row for row in drawn.rows if row not in removed])
        games = with_boards(event, rest, starts[drawn.name], draw.games, [s.name for s in draws])
        paired = _posted(paired, drawn, draw._replace(games=for_the_game(drawn, games)))
        messages += in_section(drawn, [*draw.messages, _summary(drawn, games)])
    if not event.settings.date:
        paired = paired.with_settings({"Date": date.today().isoformat()})
    closing = note("Post the Pairings sheet, then enter the results on Rounds.")
    return Outcome(paired, [*moved, *messages, closing], show="Pairings")


def for_the_game(section: Section, games: Sequence[Game]) -> Sequence[Game]:
    """New games as this section's game needs them: in Go, with colours, stones and komi."""
    if not section.settings.is_go:
        return games
    from sheetpair.engine.handicaps import with_handicaps

    return with_handicaps(section, games)


def _draws(event: Event, name: str | None) -> tuple[dict[Section, Draw], list[Message]]:
    draws, messages = {}, []
    chosen = event.chosen_sections(name)
    playing = [section for section in chosen if not section.is_over]
    for section in chosen:
        if section.name in event.held_up:
            continue
        try:
            draws[section] = section.scheduler.draw()
        except SheetPairError as error:
            # A section that has finished is no obstacle while others play on.
            over = playing and section.is_over
            messages += in_section(section, [note("Over.")] if over else error.messages)
    return draws, messages


def _with_known_postings(event: Event) -> Event:
    if event.postings is not None:
        return event
    postings = [
        Posting(section.name, number)
        for section in event.sections
        for number in range(1, section.last_round + 1)
    ]
    return replace(event, postings=tuple(postings))


def _posted(event: Event, section: Section, draw: Draw) -> Event:
    drawn = {player.id: player for player in (*section.players, *draw.players)}
    changed = [player for player in drawn.values() if player != event.by_id[player.id]]
    stored = [
        field
        for field in ("sno", "group")
        if not all(getattr(player, field) for player in section.entries)
        and any(getattr(player, field) for player in changed)
    ]
    if draw.rounds and draw.rounds != section.settings.rounds:
        column = section.name if len(section.event.sections) > 1 else ""
        column = section.name if "Rounds" in section.settings.overridden else column
        stored += [] if section.settings.rounds else ["Rounds"]
        event = event.with_settings({"Rounds": str(draw.rounds)}, column)
    postings = [
        Posting(
            section.name,
            number,
            tuple(seat for game in section.games_by_round.get(number, ()) for seat in game.seats),
            () if section.last_round or number > 1 else tuple(stored),
        )
        for number in sorted({game.round for game in draw.games} - section.postings.keys())
        if number > section.last_round
    ]
    event = applied(event, draw._replace(players=changed))
    return replace(event, postings=(*(event.postings or ()), *postings))


def _summary(section: Section, games: Sequence[Game]) -> Message:
    contests = [game for game in games if game.black]
    if not contests:
        return note("Nobody has to play: the rows for byes and walkovers are written.")
    low, high = min(game.round for game in contests), max(game.round for game in contests)
    rounds = f"Round {low} is" if low == high else f"Rounds {low} to {high} are"
    boards = sorted({game.board for game in contests})
    where = f"boards {boards[0]} to {boards[-1]}" if len(boards) > 1 else f"board {boards[0]}"
    byes = [section.event.names[game.white] for game in games if game.result == BYE]
    bye = f" Bye: {listed(byes)}." if byes else ""
    return note(f"{rounds} paired: {counted(len(contests), 'game')} on {where}.{bye}")
