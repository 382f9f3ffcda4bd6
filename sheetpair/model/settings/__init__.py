"""Every setting. Each topic declares its own, in the order of the Settings sheet."""

from collections.abc import Mapping
from typing import Any

from sheetpair.model.messages import invalid
from sheetpair.model.settings.club import KeizerSettings, LadderSettings
from sheetpair.model.settings.declare import Setting, Topic
from sheetpair.model.settings.desk import DeskSettings, UsChessSettings
from sheetpair.model.settings.event import EventSettings, ScoringSettings, WorkbookSettings
from sheetpair.model.settings.knockout import KnockOutSettings
from sheetpair.model.settings.mcmahon import McMahonSettings
from sheetpair.model.settings.posting import PostingSettings
from sheetpair.model.settings.ratings import RatingSettings
from sheetpair.model.settings.reporting import ReportingSettings
from sheetpair.model.settings.small_events import GoSettings, ScheduleSettings
from sheetpair.model.settings.standings import StandingsSettings
from sheetpair.model.text import fold_heading, fold_name, suggestion

TypedSettings = Mapping[tuple[str, str], str]
"""What is filled in on the Settings sheet, by (section, setting). Section "" is for all."""


class Settings(
    EventSettings,
    StandingsSettings,
    PostingSettings,
    ScoringSettings,
    DeskSettings,
    UsChessSettings,
    ScheduleSettings,
    KnockOutSettings,
    KeizerSettings,
    LadderSettings,
    GoSettings,
    McMahonSettings,
    RatingSettings,
    ReportingSettings,
    WorkbookSettings,
):
    """The settings in force for one section."""

    has_labels: bool

    def __init__(self, stored: TypedSettings, section: str = "", has_labels: bool = False) -> None:
        self.section, self.has_labels = section, has_labels
        wanted = fold_name(section)
        own = {name: text for (s, name), text in stored.items() if s and fold_name(s) == wanted}
        self.overridden = frozenset(own)
        self.typed = {name: text for (s, name), text in stored.items() if not s} | own

    def replaced(self, texts: Mapping[str, str]) -> "Settings":
        """A copy with some settings, by name, given other texts."""
        copy = Settings({}, self.section, self.has_labels)
        copy.overridden, copy.typed = self.overridden, self.typed | dict(texts)
        return copy


TOPICS: dict[str, list[Setting[Any]]] = {
    topic.heading: [value for value in vars(topic).values() if isinstance(value, Setting)]
    for topic in Settings.__bases__
    if issubclass(topic, Topic)
}
"""The settings under their headings."""

ALL_SETTINGS = [setting for topic in TOPICS.values() for setting in topic]
_BY_KEY = {fold_heading(name): s for s in ALL_SETTINGS for name in (s.name, *s.aliases)}


def find_setting(name: str) -> Setting[Any] | None:
    return _BY_KEY.get(fold_heading(name))


def unknown_setting(name: str) -> str:
    hint = suggestion(name, [setting.name for setting in ALL_SETTINGS])
    return f"There is no setting '{name}'.{hint or ' The Settings sheet lists them all.'}"


def stored_text(setting: Setting[Any], typed: str) -> str:
    """A typed value as it is stored. Raises ValueError if the setting cannot take it."""
    if not typed:
        return ""
    value = setting.read(typed)
    return next((name for name in setting.choices if setting.read(name) == value), typed)


def read_assignment(assignment: str) -> tuple[str, str]:
    """The setting's name and stored text from `NAME=VALUE`."""
    name, equals, typed = (part.strip() for part in assignment.partition("="))
    if not equals:
        raise invalid(f"'{assignment}' has no value. Write it like \"Rounds=5\".")
    setting = find_setting(name)
    if setting is None:
        raise invalid(unknown_setting(name))
    try:
        return setting.name, stored_text(setting, typed)
    except ValueError as error:
        raise invalid(f"{setting.name}: '{typed}' {error}") from None
