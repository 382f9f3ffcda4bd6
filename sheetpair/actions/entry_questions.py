"""Slips among players that would spoil a round, and so are asked about before it is paired."""

import re
from collections.abc import Collection, Iterator, Sequence

from sheetpair.actions.action import Outcome
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Code, Level, Message, SheetPairError, warning
from sheetpair.model.records import Player
from sheetpair.model.spellings import alike
from sheetpair.model.text import fold_name, pluralise

_HEADING = re.compile(
    r"(?i).*:|[\W_]*(wait(ing)?[ -]?list(ed)?|reserves?|stand-?by|late( entr(y|ies)|comers)"
    r"|withdrawn|cancell?ed|no-?shows?|(not |un)(paid|confirmed)|maybe|totals?( \w+)?|names?"
    r"|(\w+ )?players|section \w+|\w+ section)[\W\d_]*"
)


def asked_first(before: Event, outcome: Outcome, force: bool) -> Outcome:
    """The outcome, unless it seats a doubtful entry for the first time and nobody has said Yes."""
    waiting = {p.id for s in before.sections for p in s.entries if not (s.last_round and p.sno)}
    if not waiting or not outcome.done:
        return outcome
    seated = waiting & {seat for s in outcome.event.sections for g in s.games for seat in g.seats}
    questions = [message for message in doubtful_entries(before, seated) if message.overridable]
    if questions and not force:
        raise SheetPairError(*(message._replace(level=Level.REFUSED) for message in questions))
    return outcome


def doubtful_entries(event: Event, ids: Collection[int]) -> Iterator[Message]:
    """Warnings that concern these players. Those that would change a pairing are overridable."""
    yield from _headings(event, ids)
    for message in _spellings(event.players, "Section", ids):
        yield message._replace(overridable=True)
    decides_pairs = any(map(_pairs_by_team, event.sections))
    for message in _spellings(event.players, "Team", ids):
        yield message._replace(overridable=decides_pairs)


def _pairs_by_team(section: Section) -> bool:
    features = section.features
    return features.pairs_teams or (
        features.pairs_by_score and section.settings.team_apart.last_round > 0
    )


def _spellings(players: Sequence[Player], column: str, ids: Collection[int]) -> Iterator[Message]:
    """One warning for each rarer spelling, which suggests the commonest that is like it."""
    field = column.lower()
    bearers: dict[str, list[Player]] = {}
    for player in players:
        bearers.setdefault(fold_name(getattr(player, field)), []).append(player)
    commonest_first = sorted(bearers, key=lambda name: -len(bearers[name]))
    told = set()
    for pair in alike(commonest_first):
        usual, rare = (bearers[name] for name in pair)
        is_asked = any(p.id in ids for p in rare) or all(p.id in ids for p in usual)
        if is_asked and pair[1] not in told:
            told.add(pair[1])
            one, other = getattr(rare[0], field), getattr(usual[0], field)
            text = (
                f"{column} '{one}' has {pluralise(len(rare), 'player')}. Did you mean {other}? "
                f"If they are one {field}, spell them alike."
            )
            yield warning(text, rare[0].place(column), Code.TWO_SPELLINGS, *sorted(pair))


def _headings(event: Event, ids: Collection[int]) -> Iterator[Message]:
    """Rows with a name and no details that read like a heading, or stand where one would."""
    bare = [p for p in event.players if not (p.rating or p.fide_rating or p.team or p.national_id)]
    rows = {player.row for player in event.players}
    sections = {fold_name(section.name) for section in event.sections}
    for player in (player for player in bare if player.id in ids):
        heads_a_block = (
            min(rows) < player.row and player.row - 1 not in rows and player.row + 1 in rows
        )
        is_heading = _HEADING.fullmatch(player.name) or fold_name(player.name) in sections
        # Blank rows are allowed anywhere, so a name under one only gets a warning.
        if is_heading or (heads_a_block and len(bare) == 1):
            text = (
                f"Is '{player.name}' a player? If it is a heading, delete the row, and give "
                "those under it who are not to play the Status Absent."
            )
            doubt = warning(text, player.place(), Code.NOT_A_PLAYER, player.id)
            yield doubt._replace(overridable=bool(is_heading))
