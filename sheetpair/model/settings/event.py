"""The settings that every event has."""

import re
from datetime import date

from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.names import NameForm
from sheetpair.model.parsing import read_date
from sheetpair.model.points import POINT, as_text
from sheetpair.model.settings.declare import Choice, InForce, Setting, Topic, one_of, points, whole
from sheetpair.model.settings.systems import OTHER_NAMES, System
from sheetpair.model.text import fold_heading

FORMAT = 1
USUAL_ROUNDS = 5
THROUGH_THE_MIDDLE = "Through the middle round"


def optional_date(text: str) -> date | None:
    return read_date(text) if text else None


def _halves_by_round(text: str) -> tuple[int, ...]:
    text = _spelt_out(text, 0)
    amounts = [points(part) for part in re.split(r"[;\s]+|,(?!5)", text) if part]
    if not amounts or any(amount not in (0, POINT // 2, POINT) for amount in amounts):
        raise ValueError("does not fit here. Give 1, ½ or 0 for each round, such as ½, ½, 0.")
    return tuple(2 * amount // POINT for amount in amounts)


def _usual_byes(settings: InForce) -> str:
    """Keizer has shares of its own for a round asked off."""
    if settings.is_mcmahon:
        return as_text(settings.absence_halves * POINT // 2)
    halves = 0 if settings.system is System.KEIZER else (settings.rounds or USUAL_ROUNDS) // 2
    return "½, " * halves + "0"


def _spelt_out(requested_byes: str, rounds: int) -> str:
    """US Chess allows half-point byes in the first half and the middle round (22C1)."""
    if fold_heading(requested_byes) != fold_heading(THROUGH_THE_MIDDLE):
        return requested_byes
    return "½, " * (((rounds or USUAL_ROUNDS) + 1) // 2) + "0"


class _RequestedByes(Setting[tuple[int, ...]]):
    def text_in(self, settings: InForce) -> str:
        return _spelt_out(super().text_in(settings), settings.rounds)


class EventSettings(Topic, heading="The event"):
    event = Setting("Event", str, "", "The name at the top of every sheet.", per_section=False)
    date = Setting(
        "Date",
        optional_date,
        "",
        "The first day, like 2026-05-31. It picks the rule editions. The first pairing fills "
        "in today.",
    )
    game = Setting(
        "Game",
        one_of("Chess", "Go"),
        lambda settings: "Go" if settings.is_mcmahon else "Chess",
        "Go brings ranks, handicaps and Go's tie-breaks to any system. Default: Chess, or Go in "
        "McMahon.",
        locked=True,
    )
    system = Setting(
        "System",
        Choice(
            {system.value: system for system in System}
            | {name: system for system, names in OTHER_NAMES.items() for name in names},
            shown=len(System),
        ),
        "Swiss",
        "How players are paired.",
        locked=True,
    )
    rounds = Setting(
        "Rounds",
        whole(1, MAX_ROUNDS),
        "",
        "How many rounds. Systems that fix the number fill it in.",
        aliases=("Number of rounds",),
    )
    first_colour = Setting(
        "First colour",
        one_of("White", "Black", "Lot"),
        "Lot",
        "The top player's colour in round 1.",
        locked=True,
    )
    equal_ratings = Setting(
        "Equal ratings",
        one_of("Name", "Lot"),
        lambda settings: "Lot" if settings.has_labels else "Name",
        "The starting order of equally rated and of unrated players. Default: Name, or Lot "
        "where some ratings are labels.",
        locked=True,
    )
    pair_by = Setting(
        "Pair by",
        one_of("Rating", "FIDE rating"),
        "Rating",
        "The column that seeds the field. The other one fills its gaps.",
        locked=True,
    )
    first_board = Setting(
        "First board",
        whole(1, 99_999),
        "",
        "The section's top board. Default: the sections follow each other, with boards to spare.",
    )
    name_form = Setting(
        "Name form",
        Choice(
            {form.value: form for form in NameForm}
            | dict.fromkeys(("First Last", "First name first"), NameForm.GIVEN_FIRST)
            | dict.fromkeys(("Last, First", "Last name first"), NameForm.SURNAME_FIRST),
            shown=len(NameForm),
        ),
        NameForm.AS_TYPED.value,
        "Shows every name as Ann Lee, or as Lee, Ann. Players keeps what was typed.",
        per_section=False,
        aliases=("Names", "Name order", "Name format"),
    )

    @property
    def is_go(self) -> bool:
        return self.game == "Go"

    @property
    def is_mcmahon(self) -> bool:
        return self.system is System.MCMAHON


class ScoringSettings(Topic, heading="Scoring"):
    win = Setting("Win points", points, "1", "For a win.", locked=True, aliases=("Win",))
    draw = Setting("Draw points", points, "½", "For a draw.", locked=True, aliases=("Draw",))
    loss = Setting("Loss points", points, "0", "For a played loss.", locked=True, aliases=("Loss",))
    bye = Setting(
        "Bye points",
        points,
        lambda settings: as_text(settings.win),
        "For the player left over in an odd field. Default: as a win.",
        locked=True,
        aliases=("Bye", "Bye value"),
    )
    forfeit = Setting("Forfeit points", points, "0", "For a loss by forfeit.", locked=True)
    zero_bye = Setting("Zero bye points", points, "0", "For a zero bye.", locked=True)
    requested_byes = _RequestedByes(
        "Requested byes",
        _halves_by_round,
        _usual_byes,
        "What a round asked off is worth, round by round; the last figure repeats. Through the "
        "middle round gives ½ that far (22C1). Default: ½ in the first half of the event, then 0; "
        "in Keizer 0, in McMahon the Absence points.",
    )
    missed_rounds = Setting(
        "Missed rounds",
        one_of("No points", "As requested byes"),
        lambda settings: "As requested byes" if settings.is_mcmahon else "No points",
        "What a late entry gets for the rounds before it. Default: No points, except in McMahon.",
    )


class WorkbookSettings(Topic, heading="Filled in by SheetPair"):
    seed = Setting(
        "Seed", str, "", "Every lot is drawn from this text.", locked=True, per_section=False
    )
    event_id = Setting(
        "Event ID", str, "", "Tells copies of this event from others.", per_section=False
    )
    rating_list = Setting(
        "Rating list",
        str,
        "",
        "The lists that ratings were looked up in, and their dates.",
        per_section=False,
    )
    format = Setting(
        "Format", whole(1, 999), str(FORMAT), "The workbook's format version.", per_section=False
    )
