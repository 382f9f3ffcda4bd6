"""The kinds of new event. A kind only fills in settings, and says what is in sight at first."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sheetpair.actions.setting_scopes import applies
from sheetpair.engine.systems.registry import new_event
from sheetpair.model.messages import invalid
from sheetpair.model.records import PRIZE_LIST, SCHEDULE
from sheetpair.model.settings import ALL_SETTINGS, read_assignment
from sheetpair.model.settings.event import THROUGH_THE_MIDDLE
from sheetpair.model.text import fold_heading, join_words


class EventKind(NamedTuple):
    name: str
    """As `--kind` takes it."""
    title: str
    """As New event offers it."""
    values: Mapping[str, str] = {}
    settings: tuple[str, ...] = ()
    """In sight though blank, beyond those that every event shows. So are the next two."""
    columns: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()

    def assignments(self, own: Iterable[str] = ()) -> list[str]:
        """Its values and then the director's own, without those that the latter make idle."""
        chosen = dict(map(read_assignment, own))
        event = new_event().with_settings({**self.values, **chosen})
        idle = {setting.name for setting in ALL_SETTINGS if not applies(setting, event)}
        if not event.sections_or_blank[0].features.pairs_by_score:
            idle |= {"Rounds", "Requested byes"}
        kept = {name: text for name, text in self.values.items() if name not in idle}
        return [f"{name}={text}" for name, text in (kept | chosen).items()]


_US_SWISS = {"System": "US Chess", "Rounds": "5", "Requested byes": THROUGH_THE_MIDDLE}
_FOR_US_CHESS = ("City", "State", "ZIP code", "Affiliate ID", "Chief TD ID", "Time control")
_FOR_FIDE = ("End date", "City", "Federation", "Chief arbiter", "Deputy arbiters", "Time control")

GENERAL = EventKind("", "Any other", columns=("Team", "Avoid"), sheets=("Ratings",))
"""Of a workbook that was not made as one of the kinds."""

KINDS = (
    EventKind(
        "scholastic",
        "Scholastic: a US Chess Swiss with school teams",
        _US_SWISS
        | {"Scholastic": "Yes", "Keep team apart": "Below plus 2", "Name form": "Given name first"},
        ("Team best scores", "Keep family apart", *_FOR_US_CHESS),
        ("Team", "Grade", "National ID", "Avoid"),
        (PRIZE_LIST,),
    ),
    EventKind(
        "us-open",
        "US open: a weekend Swiss with cash prizes",
        _US_SWISS,
        ("End date", "Rating limit", *_FOR_US_CHESS),
        ("National ID", "State", "Expires"),
        (PRIZE_LIST, SCHEDULE, "Ratings"),
    ),
    EventKind(
        "fide",
        "FIDE: a Swiss by the Dutch system",
        {"System": "FIDE Dutch"},
        ("First colour", "Acceleration", *_FOR_FIDE),
        ("Title", "Federation", "FIDE ID", "Born", "Sex"),
        (PRIZE_LIST, SCHEDULE, "Ratings"),
    ),
    EventKind(
        "blitz",
        "Blitz: a Swiss with two games a round",
        {"System": "Swiss", "Games per match": "2"},
        ("Time control",),
        sheets=(PRIZE_LIST,),
    ),
    EventKind(
        "quads",
        "Quads: round robins of four, by rating",
        {"System": "Quads"},
        _FOR_US_CHESS,
        ("National ID",),
        (PRIZE_LIST,),
    ),
    EventKind(
        "club-night",
        "Club night: a season, paired from who has come",
        {"System": "Keizer", "Check-in": "Every round"},
        sheets=("Ratings",),
    ),
    EventKind(
        "go",
        "Go: a McMahon tournament",
        {"Game": "Go", "System": "McMahon"},
        ("End date", "City", "Federation", "Time control"),
        ("Team", "Federation", "National ID"),
    ),
    EventKind("knock-out", "Knock-out", {"System": "Knock-out"}, ("Games per match",)),
    EventKind(
        "teams",
        "Teams: a Swiss of matches on four boards",
        {"System": "Swiss", "Team boards": "4"},
        ("Time control",),
    ),
)


def find_kind(name: str) -> EventKind:
    for kind in KINDS:
        if fold_heading(kind.name) == fold_heading(name):
            return kind
    names = join_words([kind.name for kind in KINDS], "or")
    raise invalid(f"There is no kind of event '{name}'. Choose {names}.")
