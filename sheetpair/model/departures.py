"""Departures from an event's announced rules, and the rules as they stood in an earlier round."""

from dataclasses import replace
from typing import NamedTuple

from sheetpair.model.caching import cached_on
from sheetpair.model.event import Event, Section
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.parsing import read_whole
from sheetpair.model.records import RULE_CHANGES, ListRow
from sheetpair.model.settings import find_setting, stored_text
from sheetpair.model.text import fold_name

FROM_ROUND, HALF_BYE = "From round", "Further half-point bye"
PLAYER_RULES = {"Avoid": "avoid", "Team": "team"}
"""The columns of Players that decide who may meet, and their fields."""


class Departure(NamedTuple):
    """A row of the Rule changes sheet."""

    round: int
    """The first in which it held. For a half-point bye, the bye's own."""
    rule: str
    """A setting's name, one of PLAYER_RULES, or HALF_BYE."""
    section: str = ""
    player: int = 0
    was: str = ""
    now: str = ""
    row: int = 0

    def listed(self, event: Event) -> ListRow:
        cells = {
            FROM_ROUND: str(self.round),
            "Rule": self.rule,
            "Was": self.was,
            "Now": self.now,
            "Player": event.by_id[self.player].name if self.player else "",
            "ID": str(self.player or ""),
            "Section": self.section,
        }
        return ListRow(RULE_CHANGES, {h: text for h, text in cells.items() if text}, self.row)

    def in_words(self, who: str = "") -> str:
        """Without a full stop. `who` names the player, where there is one."""
        rule = f"{self.rule} for {who}" if self.player else self.rule
        if self.rule == HALF_BYE:
            return f"{rule} in round {self.round}"
        return f"{rule} is '{self.now}' instead of '{self.was}' from round {self.round}"


class UnreadableDepartureError(Exception):
    """Its arguments are the column at fault and what to say."""


def read_departure(event: Event, row: ListRow) -> Departure:
    try:
        number = read_whole(row.get(FROM_ROUND), 1, MAX_ROUNDS + 1)
    except ValueError as error:
        raise UnreadableDepartureError(FROM_ROUND, f"'{row.get(FROM_ROUND)}' {error}") from None
    rule, was, now = map(row.get, ("Rule", "Was", "Now"))
    if rule == HALF_BYE or rule in PLAYER_RULES:
        player = event.by_id[_player(event, row)]
        return Departure(number, rule, player.section, player.id, was, now, row.row)
    if (setting := find_setting(rule)) is None:
        raise UnreadableDepartureError("Rule", f"'{rule}' is no setting, and not Avoid or Team.")
    try:
        stored_text(setting, was)
    except ValueError as error:
        raise UnreadableDepartureError("Was", f"'{was}' {error}") from None
    sections = {fold_name(section.name): section.name for section in event.sections}
    if (name := sections.get(fold_name(row.get("Section")))) is None:
        raise UnreadableDepartureError("Section", f"There is no section '{row.get('Section')}'.")
    return Departure(number, setting.name, name, 0, was, now, row.row)


def _player(event: Event, row: ListRow) -> int:
    """By name where that is one player's, since a merge can give a newcomer another ID."""
    named = [p.id for p in event.players if fold_name(p.name) == fold_name(row.get("Player"))]
    numbered = [who for who in event.by_id if str(who) == row.get("ID")]
    if not (found := named if len(named) == 1 else numbered):
        raise UnreadableDepartureError("ID", f"No player has the ID '{row.get('ID')}'.")
    return found[0]


@cached_on
def departures_of(event: Event) -> list[Departure]:
    """The earliest first. A row that cannot be read is left to the checks."""
    found = []
    for row in event.list_rows(RULE_CHANGES):
        try:
            found.append(read_departure(event, row))
        except UnreadableDepartureError:
            continue
    return sorted(found)


def departures_in(section: Section) -> list[Departure]:
    return [each for each in departures_of(section.event) if each.section == section.name]


def as_announced_for(section: Section, number: int) -> Section:
    """The section with the settings, Avoid tags and teams that held for that round."""
    later = [d for d in departures_in(section) if d.round > number and d.rule != HALF_BYE]
    if not later:
        return section
    texts, players = {}, {player.id: player for player in section.entries}
    for departure in reversed(later):
        if not departure.player:
            texts[departure.rule] = departure.was
        elif player := players.get(departure.player):
            field = PLAYER_RULES[departure.rule]
            players[player.id] = player._replace(**{field: departure.was})  # type: ignore[arg-type]
    settings = section.settings.replaced(texts)
    return replace(section, settings=settings, entries=list(players.values()))
