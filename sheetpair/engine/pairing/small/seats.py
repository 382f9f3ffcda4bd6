"""Who takes part in a round robin or a group, and the rows of those who do not play."""

from collections.abc import Iterable, Sequence

from sheetpair.engine.model import ABSENT, HOUSE, WITHDRAWN, Game, Player
from sheetpair.engine.results import AWARDED_BYES, BYE, ZERO_BYE
from sheetpair.engine.section import Section

REST, NOT_PRESENT, JOINED_LATER = "Rest round", "Not present", "Joined later"


def is_present(section: Section, player: Player) -> bool:
    """A house player only counts as present once given a group."""
    if player.status in (ABSENT, WITHDRAWN) or (player.status == HOUSE and not player.group):
        return False
    return player.checked_in or not section.settings.check_in


def starters(section: Section, players: Sequence[Player]) -> list[Player]:
    """Those present, in the given order, with a house player if that makes them even."""
    present = {player.id for player in players if is_present(section, player)}
    if len(present) % 2:
        house = (p.id for p in players if p.status == HOUSE and p.id not in present)
        present.add(next(house, 0))
    return [player for player in players if player.id in present]


def seated(section: Section) -> set[int]:
    """Those who have been given an opponent or the odd bye."""
    games = (game for game in section.games if game.black or game.result == BYE)
    return {seat for game in games for seat in game.seats}


def members(section: Section) -> list[Player]:
    """Those who are in the schedule or waiting to join it, in starting order."""
    if not section.last_round:
        return starters(section, section.players)
    already = seated(section)
    return [p for p in section.players if p.id in already or is_present(section, p)]


def latecomers(section: Section) -> list[Player]:
    already = seated(section)
    return [player for player in members(section) if already and player.id not in already]


def sitting_out(section: Section, number: int, player: int, why: str) -> Game:
    return Game(section.name, number, player, result=ZERO_BYE, note=why)


def requested_bye(section: Section, number: int, player: int, why: str = "") -> Game:
    worth = section.settings.requested_byes
    result = AWARDED_BYES[worth[min(number, len(worth)) - 1]]
    return Game(section.name, number, player, result=result, note=why)


def missed_round(section: Section, number: int, player: int) -> Game:
    if section.settings.missed_rounds == "As requested byes":
        return requested_bye(section, number, player, JOINED_LATER)
    return sitting_out(section, number, player, JOINED_LATER)


def absences(
    section: Section, players: Sequence[Player], rounds: Iterable[int], rows: Iterable[Game]
) -> list[Game]:
    """A row for each of these players in each of these rounds in which `rows` has none."""
    taken = {(row.round, seat) for row in rows if row.counts for seat in row.seats}
    return [
        sitting_out(section, number, player.id, NOT_PRESENT)
        for number in rounds
        for player in players
        if (number, player.id) not in taken
    ]
