"""Who is to be paired in a round, and a row for everyone who is not."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sheetpair.engine.entrants import Entrant, absence
from sheetpair.engine.systems.movers import can_patch
from sheetpair.engine.systems.re_entries import with_better_score
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Message, note, warning
from sheetpair.model.records import REMARKS, Game, Player, Reason, Status
from sheetpair.model.results import AWARDED_BYES, Result
from sheetpair.model.scorecard import NO_ROW, ResultKind, Scorecard
from sheetpair.model.settings import Settings
from sheetpair.model.settings.desk import CheckIn
from sheetpair.model.text import join_words

AWAY = (Reason.ABSENT, Reason.WITHDRAWN, Reason.ASKED_OFF)
"""The absences that the director has typed, in Status or Byes."""


class Attendance(NamedTuple):
    playing: list[Entrant]
    rows: list[Game]
    messages: list[Message]


def attendance(
    section: Section, entrants: Sequence[Entrant], number: int, cards: Mapping[int, Scorecard]
) -> Attendance:
    """Entrants with a row in this round already, typed by hand or in another section, keep it."""
    elsewhere = section.event.games_elsewhere(section.event.movers, section.name)
    rows_now = (*section.games_by_round.get(number, ()), *elsewhere)
    seated = {seat for game in rows_now if game.round == number for seat in game.seats}
    playing, house, rows = [], [], []
    for entrant in entrants:
        card, first = cards[entrant.id], entrant.members[0]
        rows += missed_rounds(section, first, card)
        if seated and any(player.id in seated for player in entrant.members):
            continue
        reasons = [round_absence(section.settings, p, number, card) for p in entrant.members]
        if all(reasons):
            if _needs_a_row(section, reasons[0], card):
                rows.append(absence_row(section, number, first.id, reasons[0]))
        elif first.status == Status.HOUSE:
            house.append(entrant)
        else:
            playing.append(entrant)
    # 28M1: a house player only evens the field. Several take turns.
    house.sort(key=lambda entrant: sum(bool(result.opponent) for result in cards[entrant.id]))
    if house and len(playing) % 2:
        playing.append(house.pop(0))
    spare = [e for e in house if _needs_a_row(section, Reason.SPARE_HOUSE_PLAYER, cards[e.id])]
    rows += [absence_row(section, number, e.id, Reason.SPARE_HOUSE_PLAYER) for e in spare]
    no_shows = [entrant for entrant in playing if _forfeited_last(cards[entrant.id])]
    messages = [*_roll_call(section, rows, no_shows), *_tonight(section, number, len(playing))]
    return Attendance(playing, rows, messages)


def checks_in_nightly(section: Section) -> bool:
    """Whether the marks are cleared after each pairing. A team's line-up needs them to stay."""
    features = section.features
    is_asked = section.settings.check_in is CheckIn.EVERY_ROUND
    return is_asked and features.pairs_by_score and not features.pairs_teams


def used_marks(section: Section, players: Iterable[Player]) -> list[Player]:
    """Those of the players whose marks are to be cleared, without them."""
    if not checks_in_nightly(section):
        return []
    return [player._replace(checked_in=False) for player in players if player.checked_in]


def seated_in(section: Section, number: int) -> set[int]:
    """Those who were here for a round: they have a game or the bye."""
    rows = section.games_by_round.get(number, ())
    return {seat for row in rows if row.black or row.result == Result.BYE for seat in row.seats}


def _needs_a_row(section: Section, reason: Reason, card: Scorecard) -> bool:
    """A season would drown in absences, so there only joining, leaving and notice get a row."""
    if not (section.features.is_season or checks_in_nightly(section)):
        return True
    last = next((result.game for result in reversed(card) if result.game), None)
    has_left = last is not None and last.reason == Reason.WITHDRAWN
    if reason == Reason.WITHDRAWN:
        return last is not None and not has_left
    if reason == Reason.NOT_CHECKED_IN:
        return last is None or has_left
    return reason != Reason.SPARE_HOUSE_PLAYER


def _tonight(section: Section, number: int, playing: int) -> list[Message]:
    if not checks_in_nightly(section):
        return []
    messages = [
        warning(
            f"{section.event.names[p.id]} is checked in, but not paired: {REMARKS[why].lower()}. "
            f"To let them play, clear {column}, mark them again and use Patch round.",
            p.place(column),
        )
        for p in section.entries
        if p.checked_in and (why := absence(section.settings, p, number)) in AWAY
        for column in ["Byes" if why == Reason.ASKED_OFF else "Status"]
    ]
    text = "The marks in Checked in are cleared. For a latecomer, add one and use Patch round."
    if playing < 2:
        text = "Mark those who are here in Checked in."
    return [*messages, note(text)]


def round_absence(settings: Settings, player: Player, number: int, card: Scorecard) -> Reason:
    """Why a player sits a round out, given the rounds before it."""
    if player.status == Status.HOUSE:  # A house player need not check in.
        player = player._replace(checked_in=True)
    is_left_out = settings.after_forfeit == "Leave out" and _forfeited_last(card)
    reason = absence(settings, player, number)
    return Reason.LEFT_OUT if is_left_out and not reason else reason


def absence_row(section: Section, number: int, player: int, reason: Reason) -> Game:
    settings = section.settings
    usual = AWARDED_BYES[settings.absence_halves if settings.is_mcmahon else 0]
    result = requested_bye(settings, number) if reason == Reason.ASKED_OFF else usual
    return Game(section.name, number, player, result=result).because(reason)


def requested_bye(settings: Settings, number: int) -> Result:
    halves = settings.requested_byes
    return AWARDED_BYES[halves[min(number, len(halves)) - 1]]


def missed_rounds(section: Section, player: Player, card: Scorecard) -> list[Game]:
    """Rows for the rounds before a late entry, where they are worth something (28K)."""
    if (
        not card
        or card.count(NO_ROW) < len(card)
        or player.status in (Status.HOUSE, Status.WITHDRAWN)
    ):
        return []
    settings = section.settings
    byes = [
        Game(section.name, number, player.id, result=result).because(Reason.LATE_ENTRY)
        for number in range(1, len(card) + 1)
        if settings.missed_rounds != "No points" or number in player.rounds_off
        if (result := requested_bye(settings, number)) != Result.ZERO_BYE
    ]
    return with_better_score(section, player, byes, len(card)) if player.re_entry_of else byes


def check_attendance(section: Section) -> list[Message]:
    """Games still to be played by someone whom Players puts elsewhere.

    A Swiss leaves absences to the next pairing, and a team's line-up follows them by itself.
    """
    features, event = section.features, section.event
    if features.players_choose:
        return []
    if features.pairs_teams or (features.pairs_by_score and not event.movers):
        return []
    seats = dict.fromkeys(seat for game in section.pending for seat in game.seats)
    players = [event.by_id[seat] for seat in seats]
    way_out = (
        "Patch round makes the move now; otherwise it follows this game's result."
        if can_patch(section)
        else "Enter its result or a forfeit; the move follows that."
    )
    messages = [
        warning(
            f"{event.names[p.id]} is in {p.section} now, but has a game to play here. {way_out}",
            p.place("Section"),
            Code.SECTION_MOVE,
            section.name,
        )
        for p in players
        if p.section != section.name and not features.writes_whole_schedule
    ]
    away = [
        player
        for player in ([] if features.pairs_by_score else players)
        if player.status != Status.HOUSE
        if absence(section.settings, player) in (Reason.ABSENT, Reason.NOT_CHECKED_IN)
    ]
    if away:
        text = (
            "Absent or not checked in, but still down to play: "
            f"{join_words([event.names[player.id] for player in away])}. Enter a forfeit for a "
            "game that is missed, or set Status to Withdrawn."
        )
        place = away[0].place("Status" if away[0].status else "Checked in")
        messages.append(warning(text, place, Code.AWAY_BUT_PAIRED))
    return messages


def check_nightly(section: Section) -> list[Message]:
    settings = section.settings
    is_asked = settings.check_in is CheckIn.EVERY_ROUND and not section.features.players_choose
    if not is_asked or checks_in_nightly(section):
        return []
    text = (
        "Check-in works as Yes here, and the marks stay. Every round is for individuals in a "
        "Swiss or Keizer."
    )
    return [warning(text, Settings.check_in.place_in(settings), Code.NO_EFFECT)]


def _forfeited_last(card: Scorecard) -> bool:
    return bool(card) and card[-1].kind is ResultKind.FORFEIT_LOSS


def _roll_call(section: Section, rows: list[Game], no_shows: list[Entrant]) -> list[Message]:
    names = section.event.names
    messages = []
    for reason in (Reason.NOT_CHECKED_IN, Reason.LEFT_OUT):
        if missing := [section.by_id[row.white] for row in rows if row.reason == reason]:
            who = join_words([names[player.id] for player in missing], most=40)
            join = (
                "Mark them in Checked in when they come, and use Patch round."
                if reason == Reason.NOT_CHECKED_IN
                else "They are back in the next round unless you set their Status."
            )
            text = f"{REMARKS[reason]}, so not paired: {who}. {join}"
            messages.append(warning(text, missing[0].place("Checked in")))
    if no_shows:
        text = (
            f"Paired again after a forfeit loss: {join_words([e.name for e in no_shows])}. "
            "Set Status to Absent or Withdrawn for anyone who has left, and use Patch round."
        )
        messages.append(warning(text, no_shows[0].members[0].place("Status")))
    return messages
