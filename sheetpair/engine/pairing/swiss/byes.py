"""Who may take the odd bye, in the order in which they are asked."""

from collections.abc import Sequence

from sheetpair.engine.cards import Kind
from sheetpair.engine.pairing.attendance import requested_bye
from sheetpair.engine.pairing.field import FREE_POINTS, Entrant
from sheetpair.engine.results import ZERO_BYE
from sheetpair.engine.section import Section
from sheetpair.engine.systems import US_CHESS


def bye_order(section: Section, field: Sequence[Entrant]) -> tuple[list[int], str]:
    """Indexes into the field, and the rule in words. Nobody has two before all have one (28L3)."""
    by_rulebook = section.settings.system is US_CHESS
    barring = FREE_POINTS if by_rulebook else (Kind.BYE,)
    had = [sum(turn.kind in barring for turn in entrant.card) for entrant in field]
    fewest = min(had)
    eligible = [index for index, count in enumerate(had) if count == fewest]
    if not by_rulebook:
        rule = "it goes to the lowest score, then the last starting rank, that has not had one"
        return sorted(eligible, key=lambda index: (field[index].score, -field[index].sno)), rule

    def turn(index: int) -> tuple[int, bool, bool, int]:
        entrant = field[index]
        booked = any(
            number > len(entrant.card) and requested_bye(section.settings, number) != ZERO_BYE
            for number in section.by_id[entrant.id].rounds_off
        )
        half_bye = booked or any(turn.kind is Kind.HALF_BYE for turn in entrant.card)
        return entrant.score, half_bye, entrant.rating is None, -index

    rule = (
        "it goes to the lowest-rated player on the lowest score, passing over the unrated and "
        "anyone with another bye or a forfeit win (28L)"
    )
    return sorted(eligible, key=turn), rule
