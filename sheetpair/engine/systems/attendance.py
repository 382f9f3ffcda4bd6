"""Who is to be paired in a Swiss round, and a row for everyone who is not."""

from typing import NamedTuple

from sheetpair.model.event import Section
from sheetpair.model.messages import Message, warning
from sheetpair.model.records import ABSENT, HOUSE, WITHDRAWN, Game, Player
from sheetpair.model.results import AWARDED_BYES, ZERO_BYE
from sheetpair.model.scorecard import NO_ROW, ResultKind, Scorecard
from sheetpair.model.settings import Settings
from sheetpair.model.text import join_words

NOT_CHECKED_IN, LEFT_OUT = "Not checked in", "Left out after a forfeit"
ASKED_OFF, SPARE_HOUSE_PLAYER, LATE_ENTRY = "Asked off", "House player, not needed", "Late entry"


class Attendance(NamedTuple):
    playing: list[Player]
    rows: list[Game]
    messages: list[Message]


def attendance(section: Section, number: int, cards: dict[int, Scorecard]) -> Attendance:
    """Players with a row in this round already, typed by hand or in another section, keep it."""
    elsewhere = section.event.games_elsewhere(section.event.movers, section.name)
    rows_now = (*section.games_by_round.get(number, ()), *elsewhere)
    seated = {seat for game in rows_now if game.round == number for seat in game.seats}
    playing, house, rows = [], [], []
    for player in section.players:
        rows += missed_rounds(section, player, cards[player.id])
        if player.id in seated:
            continue
        if reason := absence(section.settings, player, number, cards[player.id]):
            rows.append(absence_row(section, number, player.id, reason))
        elif player.status == HOUSE:
            house.append(player)
        else:
            playing.append(player)
    # 28M1: a house player only evens the field. Several take turns.
    house.sort(key=lambda player: sum(bool(turn.opponent) for turn in cards[player.id]))
    if house and len(playing) % 2:
        playing.append(house.pop(0))
    rows += [absence_row(section, number, p.id, SPARE_HOUSE_PLAYER) for p in house]
    no_shows = [player for player in playing if _forfeited_last(cards[player.id])]
    return Attendance(playing, rows, _roll_call(section, rows, no_shows))


def absence(settings: Settings, player: Player, number: int, card: Scorecard) -> str:
    """Why a player sits this round out, or nothing."""
    if player.status == WITHDRAWN:
        return WITHDRAWN
    if player.byes and number in player.rounds_off:
        return ASKED_OFF
    if player.status == ABSENT:
        return ABSENT
    unseen = settings.check_in and not player.checked_in and player.status != HOUSE
    if unseen and not any(turn.opponent or turn.kind is ResultKind.BYE for turn in card):
        return NOT_CHECKED_IN
    return LEFT_OUT if settings.after_forfeit == "Leave out" and _forfeited_last(card) else ""


def absence_row(section: Section, number: int, player: int, reason: str) -> Game:
    result = requested_bye(section.settings, number) if reason == ASKED_OFF else ZERO_BYE
    return Game(section.name, number, player, result=result, note=reason)


def requested_bye(settings: Settings, number: int) -> str:
    halves = settings.requested_byes
    return AWARDED_BYES[halves[min(number, len(halves)) - 1]]


def missed_rounds(section: Section, player: Player, card: Scorecard) -> list[Game]:
    """Rows for the rounds before a late entry, where they are worth something (28K)."""
    if not card or card.count(NO_ROW) < len(card) or player.status in (HOUSE, WITHDRAWN):
        return []
    settings = section.settings
    return [
        Game(section.name, number, player.id, result=result, note=LATE_ENTRY)
        for number in range(1, len(card) + 1)
        if settings.missed_rounds != "No points" or number in player.rounds_off
        if (result := requested_bye(settings, number)) != ZERO_BYE
    ]


def _forfeited_last(card: Scorecard) -> bool:
    return bool(card) and card[-1].kind is ResultKind.FORFEIT_LOSS


def _roll_call(section: Section, rows: list[Game], no_shows: list[Player]) -> list[Message]:
    names = section.event.names
    messages = []
    for reason in (NOT_CHECKED_IN, LEFT_OUT):
        if missing := [section.by_id[row.white] for row in rows if row.note == reason]:
            who = join_words([names[player.id] for player in missing], most=40)
            join = (
                "Mark them in Checked in when they come, and use Patch round."
                if reason == NOT_CHECKED_IN
                else "They are back in the next round unless you set their Status."
            )
            text = f"{reason}, so not paired: {who}. {join}"
            messages.append(warning(text, missing[0].place("Checked in")))
    if no_shows:
        text = (
            f"Paired again after a forfeit loss: {join_words([names[p.id] for p in no_shows])}. "
            "Set Status to Absent or Withdrawn for anyone who has left, and use Patch round."
        )
        messages.append(warning(text, no_shows[0].place("Status")))
    return messages
