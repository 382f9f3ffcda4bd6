"""Which columns and players are posted: the director's choice, or what suits the event."""

from collections.abc import Callable, Sequence

from sheetpair.engine.prizes.awards import withdrew
from sheetpair.model.caching import cached_on
from sheetpair.model.cells import Value
from sheetpair.model.event import Event, Section
from sheetpair.model.namesakes import grade_words
from sheetpair.model.records import Game, Player, Reason, Status
from sheetpair.model.results import Result
from sheetpair.model.settings.posting import Detail
from sheetpair.model.settings.systems import System
from sheetpair.model.strength import rank_name, strength_of
from sheetpair.tables.players import shown_rating
from sheetpair.tables.table import Column, Look
from sheetpair.tables.view import Filled

_ALWAYS_USUAL = {Detail.RATING, Detail.TIE_BREAKS, Detail.REASON, Detail.NOTE}
_RATED_PLAY = {Detail.TITLE, Detail.FEDERATION, Detail.PERFORMANCE, Detail.RATING_CHANGE}
_PRIVATE = Reason.REMATCH | Reason.OTHER_BREACH | Reason.LEVEL
_ABOUT: dict[Detail, Callable[[Player], str]] = {
    Detail.TITLE: lambda player: player.title,
    Detail.FEDERATION: lambda player: player.federation,
    Detail.SCHOOL: lambda player: player.team,
    Detail.GRADE: lambda player: player.grade,
    Detail.NATIONAL_ID: lambda player: player.national_id,
    Detail.FIDE_ID: lambda player: player.fide_id,
}


def shows(section: Section, detail: Detail) -> bool:
    return detail in _chosen(section)


def is_scholastic(section: Section) -> bool:
    return section.settings.scholastic != "N" or Detail.GRADE in _filled_in(section.event)


@cached_on
def _chosen(section: Section) -> set[Detail]:
    usual, added, removed = section.settings.posted_columns
    return ((_usual(section) if usual else set()) | added) - removed


def _usual(section: Section) -> set[Detail]:
    settings = section.settings
    is_fide = settings.system == System.FIDE_DUTCH or settings.fide_rated
    if is_scholastic(section):
        return _ALWAYS_USUAL | {Detail.SCHOOL, Detail.GRADE} | (_RATED_PLAY if is_fide else set())
    has_teams = section.features.pairs_teams or not is_fide
    usual = _ALWAYS_USUAL | _RATED_PLAY | ({Detail.SCHOOL} if has_teams else set())
    # Half of a knock-out's field plays one match, which says little about strength.
    return usual - {Detail.PERFORMANCE} if section.features.has_bracket else usual


@cached_on
def _filled_in(event: Event) -> list[Detail]:
    """In the whole event, so that the sections' columns line up on a sheet."""
    return [detail for detail, read in _ABOUT.items() if any(map(read, event.players))]


def _details(section: Section) -> list[Detail]:
    return [detail for detail in _filled_in(section.event) if shows(section, detail)]


def team_heading(section: Section) -> str:
    if is_scholastic(section) and not section.features.pairs_teams:
        return "School"
    return "Club" if section.settings.is_go and not section.features.pairs_teams else "Team"


def _heading(section: Section, detail: Detail) -> str:
    if detail is Detail.FEDERATION and section.settings.is_go:
        return "Country"
    return team_heading(section) if detail is Detail.SCHOOL else detail.value


def detail_columns(section: Section, players: Sequence[Player]) -> list[Filled]:
    """What follows the names: school and grade, title and federation, or as chosen."""
    return [
        (
            Column(
                _heading(section, detail),
                Look.DETAIL | (Look.CENTRE if detail is Detail.GRADE else Look.PLAIN),
                for_scripts=False,
            ),
            [_ABOUT[detail](player) or None for player in players],
        )
        for detail in _details(section)
    ]


def details_in_one(section: Section, players: Sequence[Player | None]) -> list[Filled]:
    """The same in a single column, for a table with two names in a row."""
    if not (details := _details(section)):
        return []
    readers = [grade_words if detail is Detail.GRADE else _ABOUT[detail] for detail in details]
    cells = [", ".join(filter(None, (read(p) for read in readers))) if p else "" for p in players]
    heading = ", ".join(_heading(section, detail) for detail in details)
    column = Column(heading, Look.DETAIL | Look.MUTED, for_scripts=False)
    return [(column, [cell or None for cell in cells])]


def place_column(section: Section) -> Column:
    """In Go, a rank is a player's strength."""
    return Column("Rank", Look.CENTRE | Look.BOLD, label="Place" if section.settings.is_go else "")


def strength(section: Section, player: Player) -> Value:
    """The rating, but in Go always the rank."""
    if section.settings.is_go and player.rating[-1:].isdigit():
        rank = strength_of(player.rating, go=True).rank
        return player.rating if rank is None else rank_name(rank)
    return shown_rating(section, player)


def rating_column(section: Section, players: Sequence[Player | None]) -> Filled:
    ranks = [p and strength(section, p) for p in players] if section.settings.is_go else None
    cells = [player and shown_rating(section, player) for player in players]
    column = Column(
        "Rating",
        Look.RIGHT | Look.DETAIL,
        posted=shows(section, Detail.RATING) and has_ratings(section.event),
        label="Rank" if section.settings.is_go else "",
        shown_as=ranks,
    )
    return column, cells


@cached_on
def has_ratings(event: Event) -> bool:
    return any(player.rating or player.fide_rating for player in event.players)


def has_left(division: Section, player: Player) -> bool:
    """Whether the posted standings do without this player. Whoever can win a prize stays."""
    settings = division.settings
    stays = settings.post_withdrawn or settings.withdrawn_win_prizes
    return division.features.pairs_by_score and not stays and withdrew(division, player)


def posted_note(game: Game) -> str:
    """Which rule gave way, and what to type, are for the director: Rounds has the whole Note."""
    return game.because(Reason.NONE).note if game.reason & _PRIVATE else game.note


def is_off_the_posting(section: Section, game: Game) -> bool:
    """Whether this row only says that someone who has withdrawn does not play."""
    is_withdrawn = section.event.by_id[game.white].status == Status.WITHDRAWN
    # In McMahon such a round is worth half a point.
    is_written_in = not game.black and Reason.WITHDRAWN in game.reason
    return is_written_in or (is_withdrawn and game.result == Result.ZERO_BYE)
