"""What the AGA's and the EGF's files have in common."""

from collections.abc import Iterable, Sequence
from datetime import date

from sheetpair.engine.systems.handicaps import rank_of
from sheetpair.formats.federation_section import is_rated, objection
from sheetpair.model.event import Section
from sheetpair.model.messages import Message, invalid, note
from sheetpair.model.records import Game, GameKind, Player
from sheetpair.model.settings import Settings
from sheetpair.model.settings.small_events import MOST_STONES
from sheetpair.model.strength import WEAKEST_RATED_RANK, rank_name
from sheetpair.model.text import join_words


def require_go(sections: Sequence[Section]) -> list[Section]:
    """The sections that play Go."""
    if playing := [section for section in sections if section.settings.is_go]:
        return playing
    place = Settings.game.place_in(sections[0].settings)
    raise invalid("This format is for Go, and Game is Chess. Choose another format.", place)


def is_rated_go(game: Game) -> bool:
    """Go also needs known colours, and a handicap of nine stones at most."""
    fits = game.kind != GameKind.COLOURS_UNKNOWN and (game.handicap or 0) <= MOST_STONES
    return bool(game.black) and is_rated(game) and fits


def reported_rank(player: Player) -> str:
    rank = rank_of(player)
    return rank_name(WEAKEST_RATED_RANK if rank is None else max(rank, WEAKEST_RATED_RANK)).upper()


def about_ranks(players: Sequence[Player]) -> list[Message]:
    messages = [
        objection(f"{p.name} has no rank. Type one, such as 12k, in Rating.", p.place("Rating"))
        for p in players
        if rank_of(p) is None
    ]
    if beginners := [p for p in players if (rank_of(p) or 0) < WEAKEST_RATED_RANK]:
        names = join_words([player.name for player in beginners])
        messages.append(note(f"Reported as 30k, the lowest rank that is rated: {names}."))
    return messages


def about_the_event(settings: Settings) -> list[Message]:
    return [
        objection(f"The report needs {what}. Fill in {setting.name}.", setting.place_in(settings))
        for setting, what in ((Settings.event, "the event's name"), (Settings.date, "the date"))
        if not setting.text_in(settings)
    ]


def days(sections: Iterable[Section]) -> tuple[str, str]:
    """The first and last day of these sections, or blanks."""
    known: list[date] = [
        day for s in sections for day in (s.settings.date, s.settings.end_date) if day
    ]
    return (min(known).isoformat(), max(known).isoformat()) if known else ("", "")


def as_file(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode("ascii")
