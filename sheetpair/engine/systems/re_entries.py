"""What a re-entry brings from the person's earlier entries (US Chess 28S)."""

from collections.abc import Iterator, Sequence

from sheetpair.model.event import Section
from sheetpair.model.records import Game, Player, Reason
from sheetpair.model.results import AWARDED_BYES, Result, is_forfeit
from sheetpair.model.scorecard import Scorecard, build_scorecards


def barred_pairs(section: Section) -> Iterator[tuple[int, int, int]]:
    """Each re-entry with an earlier entry and an opponent whom that one played.

    An opponent who has re-entered since has a new ID, and so is free to meet them.
    """
    event = section.event
    for entry, chain in event.earlier_entries.items():
        for game in event.games if entry in section.by_id else ():
            is_meeting = game.black and (game.counts or game.match) and not is_forfeit(game.result)
            for own, other in (game.seats, game.seats[::-1]) if is_meeting else ():
                if own in chain and other in section.by_id and other != entry:
                    yield entry, own, other


def with_better_score(
    section: Section, player: Player, byes: list[Game], rounds: int
) -> list[Game]:
    """A new entry's rows for the rounds before it: its own byes, or the earlier entry's points."""
    settings = section.settings
    if settings.re_entry_score != "Better" or player.re_entry_of not in section.by_id:
        return byes
    earlier = section.cards_for(rounds)[player.re_entry_of]
    carried = list(_as_byes(section, player, earlier))
    return carried if _points(section, carried) > _points(section, byes) else byes


def _as_byes(section: Section, player: Player, card: Scorecard) -> Iterator[Game]:
    """Byes that give as much of each running score as byes can."""
    owed, remark = 0, f"Re-entry: the points of ID {player.re_entry_of}"
    for number, result in enumerate(card, 1):
        owed += result.points
        rows = [Game(section.name, number, player.id, result=bye) for bye in AWARDED_BYES]
        row = next(row for row in reversed(rows) if _points(section, [row]) <= owed)
        owed -= _points(section, [row])
        if row.result != Result.ZERO_BYE:
            yield row.because(Reason.LATE_ENTRY, remark)


def _points(section: Section, byes: Sequence[Game]) -> int:
    rounds, games = max((bye.round for bye in byes), default=0), section.features.games_per_round
    cards = build_scorecards((), byes, rounds, section.settings, games)
    return sum(result.points for card in cards.values() for result in card)
