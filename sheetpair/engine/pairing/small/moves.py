"""Players whose Group was changed after the pairing."""

from collections import Counter
from functools import cached_property

from sheetpair.engine.messages import Level, Message, warning
from sheetpair.engine.model import Game
from sheetpair.engine.pairing.small import cutting, fixed
from sheetpair.engine.section import Section


class Moves:
    def __init__(self, section: Section) -> None:
        self._section = section
        self.group_of = {player.id: player.group for player in section.players}

    @cached_property
    def crossing(self) -> list[Game]:
        return cutting.crossing(self.group_of, fixed.counting_rows(self._section))

    @cached_property
    def to_redraw(self) -> list[Game]:
        """The rows of the groups between which a player was moved."""
        groups = self.group_of
        names = {groups[seat] for game in self.crossing for seat in game.seats}
        return [row for row in fixed.counting_rows(self._section) if groups.get(row.white) in names]

    def message(self) -> Message:
        """A problem once one of those groups has a result."""
        section = self._section
        strays = Counter(seat for game in self.crossing for seat in game.seats)
        player = section.by_id[strays.most_common(1)[0][0]]
        text = f"{player.name} is in group {player.group} but paired with a player of another."
        if section.last_round and not any(map(fixed.is_decided, self.to_redraw)):
            return warning(f"{text} Pair round draws these groups again.", player.place("Group"))
        way_out = "Put the Group back, or give that game the Kind extra game."
        return Message(Level.REFUSED, f"{text} {way_out}", player.place("Group"), section.name)
