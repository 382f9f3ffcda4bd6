"""The refusal of a round that FIDE's rules cannot pair."""

from collections.abc import Callable, Sequence

from sheetpair.engine.systems.swiss.keep_apart import FAMILY, FORBIDDEN, TEAM, KeepApartGroup
from sheetpair.model.messages import SheetPairError, refused
from sheetpair.model.settings import Settings
from sheetpair.model.text import join_words


def no_pairing(
    settings: Settings,
    number: int,
    apart: Sequence[KeepApartGroup],
    can_be_paired: Callable[[Sequence[KeepApartGroup]], bool],
) -> SheetPairError:
    """Article 1.9.3 leaves it to the arbiter. Name the lightest setting that is in the way."""
    text = (
        f"No legal pairing of round {number} exists under the FIDE Dutch rules, and none was "
        "relaxed. The arbiter decides: type some of the round's games into Rounds and pair the "
        "rest, or"
    )
    lifted: list[str] = []
    for kind, setting in (
        (TEAM, Settings.team_apart),
        (FAMILY, Settings.family_apart),
        (FORBIDDEN, Settings.forbidden_pairs),
    ):
        rest = [group for group in apart if group.kind != kind]
        if len(rest) < len(apart):
            apart, lifted = rest, [*lifted, setting.name]
            if can_be_paired(apart):
                return refused(f"{text} lift {join_words(lifted)}.", setting.place_in(settings))
    return refused(f"{text} end the event.")
