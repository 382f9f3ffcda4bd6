"""Who takes part in a round robin or a group, and the rows of those who do not play."""

from collections.abc import Collection, Iterable, Sequence

from sheetpair.engine.entrants import absence
from sheetpair.engine.systems.attendance import requested_bye
from sheetpair.model.event import Section
from sheetpair.model.messages import Message, warning
from sheetpair.model.records import Game, Player, Reason, Status
from sheetpair.model.results import Result
from sheetpair.model.text import join_words


def is_in_field(section: Section, player: Player) -> bool:
    """A house player is in a schedule only once given a group."""
    is_spare = player.status == Status.HOUSE and not player.group
    return not (is_spare or absence(section.settings, player))


def starters(section: Section, players: Sequence[Player]) -> list[Player]:
    """Those present, in the given order, with a house player if that makes them even."""
    present = {player.id for player in players if is_in_field(section, player)}
    if len(present) % 2:
        house = (p.id for p in players if p.status == Status.HOUSE and p.id not in present)
        present.add(next(house, 0))
    return [player for player in players if player.id in present]


def seated(section: Section) -> set[int]:
    """Those who have been given an opponent or the odd bye."""
    games = (game for game in section.games if game.black or game.result == Result.BYE)
    return {seat for game in games for seat in game.seats}


def members(section: Section) -> list[Player]:
    """Those who are in the schedule or waiting to join it, in starting order."""
    if not section.last_round:
        return starters(section, section.players)
    already = seated(section)
    return [p for p in section.players if p.id in already or is_in_field(section, p)]


def latecomers(section: Section) -> list[Player]:
    already = seated(section)
    return [player for player in members(section) if already and player.id not in already]


def sitting_out(section: Section, number: int, player: int, why: Reason) -> Game:
    return Game(section.name, number, player, result=Result.ZERO_BYE).because(why)


def missed_round(section: Section, number: int, player: int) -> Game:
    row = sitting_out(section, number, player, Reason.LATE_ENTRY)
    if section.settings.missed_rounds == "No points":
        return row
    return row._replace(result=requested_bye(section.settings, number))


def left_out(section: Section, playing: Collection[int]) -> list[Message]:
    """Who is missing from the first pairing and may yet turn up."""
    missing = [p for p in section.players if p.id not in playing]
    missing = [
        player for player in missing if player.status not in (Status.WITHDRAWN, Status.HOUSE)
    ]
    if section.last_round or not missing:
        return []
    names = join_words([section.event.names[player.id] for player in missing], most=40)
    text = f"Absent or not checked in, so left out: {names}. Pair round takes them in later."
    return [warning(text, missing[0].place("Status" if missing[0].status else "Checked in"))]


def absences(
    section: Section, players: Sequence[Player], rounds: Iterable[int], rows: Iterable[Game]
) -> list[Game]:
    """A row for each of these players in each of these rounds in which `rows` has none.

    Someone who has moved here may have that round's row in another section.
    """
    rows = (*rows, *section.event.games_elsewhere(section.event.movers, section.name))
    taken = {(row.round, seat) for row in rows if row.counts for seat in row.seats}
    return [
        sitting_out(section, number, player.id, Reason.NOT_PRESENT)
        for number in rounds
        for player in players
        if (number, player.id) not in taken
    ]


def joined_in(section: Section, ids: Iterable[int], otherwise: int) -> dict[int, int]:
    """The round in which each of these players entered the schedule."""
    joined = dict.fromkeys(ids, otherwise)
    for row in section.games:
        if row.black or row.result == Result.BYE or row.reason == Reason.REST:
            for seat in joined.keys() & row.seats:
                joined[seat] = min(joined[seat], row.round)
    return joined
