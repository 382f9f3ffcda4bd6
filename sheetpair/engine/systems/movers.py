"""Players whose Section was changed while they have a row in a Swiss round that is being played."""

from sheetpair.model.event import Event, Section
from sheetpair.model.records import Game


def can_patch(section: Section) -> bool:
    features = section.features
    return features.pairs_by_score and not features.pairs_teams and bool(section.pending)


def not_begun(section: Section) -> list[Game]:
    """The games with no result, less those whose players have finished the first of two."""
    if section.features.games_per_round == 1:
        return section.pending
    begun = {(game.round, game.black) for game in section.games if game.result}
    return [game for game in section.pending if (game.round, game.white) not in begun]


def leavers(section: Section) -> dict[int, Game]:
    """By player, the rows of this round that Patch round takes from those who have moved away.

    A game with a result stays. So does a bye, unless the new section still has this round to give.
    """
    event, number = section.event, section.last_round
    if not event.movers or section.name in event.blocked_sections or not can_patch(section):
        return {}

    def has_room(home: Section) -> bool:
        return home.last_round < number or (home.last_round == number and can_patch(home))

    open_games = set(not_begun(section))
    return {
        seat: row
        for row in section.games_by_round[number]
        for seat in row.seats
        if seat not in section.by_id
        if row in open_games
        or (not row.black and has_room(event.section(event.by_id[seat].section)))
    }


def linked_sections(event: Event, names: set[str]) -> set[str]:
    """These sections, and those that must be patched with them so that a move happens whole."""
    moves = [
        {section.name, event.by_id[player].section}
        for section in event.sections
        for player in leavers(section)
    ]
    while more := {name for move in moves if move & names for name in move} - names:
        names = names | more
    return names
