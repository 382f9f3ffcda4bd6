"""The US Chess rating report: three dBASE files, in format 2C."""

import re
import struct
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import count
from typing import NamedTuple

from sheetpair.formats.as_reported import game_by_game, open_totals
from sheetpair.formats.federation_section import (
    Export,
    FederationSection,
    bad_ids,
    is_rated,
    plain,
)
from sheetpair.formats.two_games import SWISS_SYS_CODES
from sheetpair.model.event import Event, Section
from sheetpair.model.member_ids import US_CHESS_ID
from sheetpair.model.messages import Message, note, refused, warning
from sheetpair.model.names import name_of
from sheetpair.model.records import Game, GameKind, Player
from sheetpair.model.results import Result, reversed_result, verdict_of
from sheetpair.model.scorecard import NO_ROW, ResultKind, RoundResult, Scorecard, build_scorecards
from sheetpair.model.settings import Settings
from sheetpair.model.text import join_words, pluralise
from sheetpair.model.time_control import minutes_each
from sheetpair.model.two_games import by_meeting
from sheetpair.version import __version__

_MOST_SECTIONS, _MOST_ROUNDS, _MOST_PLAYERS = 99, 99, 9999
_NEEDED = (
    Settings.event,
    Settings.date,
    Settings.affiliate_id,
    Settings.city,
    Settings.state,
    Settings.zip_code,
    Settings.chief_td_id,
    Settings.time_control,
)
_Row = Mapping[str, tuple[int, object]]
"""By field name, its width and its value."""
_VERSION, _END_OF_HEADER, _END_OF_FILE = 3, b"\r", b"\x1a"


class _Part(NamedTuple):
    """A section of the report."""

    name: str
    section: Section
    players: Sequence[Player]
    cards: Mapping[int, Scorecard]
    rounds: int

    @property
    def has_two_games(self) -> bool:
        return any(result.games for card in self.cards.values() for result in card)


def write_report(event: Event, sections: Sequence[Section]) -> Export:
    totals = [game for section in sections for game in open_totals(section)]
    event = game_by_game(event, [section.name for section in sections if not _needs_codes(section)])
    sections = [event.section(section.name) for section in sections]
    divisions = [
        FederationSection(division) for section in sections for division in section.divisions
    ]
    divisions = [each for each in divisions if each.games] or divisions
    parts = [
        _Part(each.section.title or "Open", each.section, each.players, each.cards, each.rounds)
        for each in divisions
    ]
    parts += _extra_games(event, sections)
    rounds = max(part.rounds for part in parts)
    largest = max(len(part.players) for part in parts)
    if len(parts) > _MOST_SECTIONS or rounds > _MOST_ROUNDS or largest > _MOST_PLAYERS:
        raise refused(
            f"A US Chess report holds {_MOST_SECTIONS} sections of {_MOST_ROUNDS} rounds and "
            f"{_MOST_PLAYERS:,} players at most. Export the sections one by one."
        )
    settings = event.settings if len(sections) > 1 else sections[0].settings
    tables = {
        "THEXPORT.DBF": [_event_row(settings, parts)],
        "TSEXPORT.DBF": [_section_row(number, part) for number, part in enumerate(parts, 1)],
        "TDEXPORT.DBF": [
            row for number, part in enumerate(parts, 1) for row in _rows(number, part, rounds)
        ],
    }
    written = settings.end_date or settings.date or date.today()
    players = list({player.id: player for part in parts for player in part.players}.values())
    messages = [
        *bad_ids(players, "National ID", "eight-digit US Chess ID", US_CHESS_ID.fullmatch),
        *(message for each in divisions for message in each.missing_results()),
        *_remarks(sections, divisions),
        *_about_totals(totals),
    ]
    return Export({name: dbase_file(rows, written) for name, rows in tables.items()}, messages)


def _needs_codes(section: Section) -> bool:
    """Whether only SwissSys's codes for two games can say what is known, and they can say it all.

    Otherwise each game is reported as a round, which keeps its colour.
    """
    if not open_totals(section):
        return False
    for games in by_meeting(section.games):
        rated = [is_rated(game) for game in games]
        if len(games) != 2 or rated[0] != rated[1]:
            return False
        if not rated[0] and games[0].result != reversed_result(games[1].result):
            return False
    return True


def _about_totals(totals: Sequence[Game]) -> Iterator[Message]:
    if totals:
        pairs = pluralise(len(totals), "pair of games has", "pairs of games have")
        yield note(f"{pairs} only a total, so the report does not say which game was which.")
    if level := [game for game in totals if game.result == Result.TOTAL_LEVEL]:
        text = (
            "The report has no sign for a 1-1 that may be two draws or a win each. Both rate the "
            f"same, so {pluralise(len(level), 'such pair goes', 'such pairs go')} as one or the "
            "other. For exact records, type each game's result."
        )
        yield warning(text, level[0].place())


def _extra_games(event: Event, sections: Sequence[Section]) -> list[_Part]:
    """They are rated and count for no standings (28M4), so they form a section of their own."""
    rounds: dict[int, set[int]] = defaultdict(set)
    games = []
    for game in (
        row for section in sections for row in section.rows if row.kind == GameKind.EXTRA_GAME
    ):
        if game.black and (verdict := verdict_of(game.result)) and verdict.played:
            number = next(n for n in count(1) if rounds[n].isdisjoint(game.seats))
            rounds[number].update(game.seats)
            games.append(game._replace(round=number))
    if not games:
        return []
    cards = build_scorecards((), games, len(rounds), sections[0].settings)
    players = [event.by_id[player] for player in sorted(cards)]
    return [_Part("Extra games", sections[0], players, cards, len(rounds))]


def _days(settings: Settings) -> tuple[str, str]:
    first, last = settings.date, settings.end_date or settings.date
    return f"{first:%Y%m%d}" if first else "", f"{last:%Y%m%d}" if last else ""


def _other_tds(settings: Settings) -> list[str]:
    return re.findall(r"[0-9]{8}", settings.other_td_ids)


def _event_row(settings: Settings, parts: Sequence[_Part]) -> _Row:
    days = sorted(day for part in parts for day in _days(part.section.settings) if day) or [""]
    assistant, *others = _other_tds(settings) or [""]
    return {
        "H_FORMAT": (5, "2C"),
        "H_PROGRAM": (10, f"SheetPair{__version__[0]}"),
        "H_EVENT_ID": (12, ""),
        "H_NAME": (35, settings.event),
        "H_TOT_SECT": (2, len(parts)),
        "H_BEG_DATE": (8, days[0]),
        "H_END_DATE": (8, days[-1]),
        "H_AFF_ID": (8, settings.affiliate_id.upper()),
        "H_CITY": (21, settings.city),
        "H_STATE": (2, settings.state.upper()),
        "H_ZIPCODE": (10, settings.zip_code and settings.zip_code.zfill(5)),
        "H_COUNTRY": (21, "USA"),
        "H_SENDCROS": (1, "N"),
        "H_CTD_ID": (8, settings.chief_td_id or parts[0].section.settings.chief_td_id),
        "H_ATD_ID": (8, assistant),
        "H_OTHER_TD": (255, ",".join(others)),
    }


def rating_system(time_control: str) -> str:
    """By minutes plus seconds of delay: regular, dual from 30 to 65, and quick below (5C)."""
    total = minutes_each(time_control)
    return "R" if total > 65 or not total else "D" if total >= 30 else "Q"


def _section_row(number: int, part: _Part) -> _Row:
    settings = part.section.settings
    first, last = _days(settings)
    return {
        "S_EVENT_ID": (12, ""),
        "S_SEC_NUM": (2, number),
        "S_SEC_NAME": (30, part.name),
        "S_R_SYSTEM": (1, rating_system(settings.time_control)),
        "S_TIMECTL": (40, settings.time_control),
        "S_CTD_ID": (8, settings.chief_td_id),
        "S_ATD_ID": (8, next(iter(_other_tds(settings)), "")),
        # Every system is reported round by round, which rates the same.
        "S_TRN_TYPE": (1, "2" if part.has_two_games else "S"),
        "S_TOT_RNDS": (2, part.rounds),
        "S_LST_PAIR": (4, len(part.players)),
        "S_BEG_DATE": (8, first),
        "S_END_DATE": (8, last),
        "S_SCH_LVL": (1, settings.scholastic),
        "S_GR_PRIX": (1, "N"),
        "S_GP_PTS": (3, 0),
        "S_FIDE": (1, "Y" if settings.fide_rated else "N"),
    }


def _rows(section_number: int, part: _Part, rounds: int) -> Iterator[_Row]:
    numbers = {player.id: number for number, player in enumerate(part.players, 1)}
    win = part.section.settings.win * part.section.features.games_per_round
    for player in part.players:
        card = part.cards[player.id] + [NO_ROW] * (rounds - part.rounds)
        known = US_CHESS_ID.fullmatch(player.national_id)
        yield {
            "D_EVENT_ID": (12, ""),
            "D_SEC_NUM": (2, section_number),
            "D_PAIR_NUM": (4, numbers[player.id]),
            "D_MEM_ID": (8, player.national_id if known else "0" * 8),
            "D_NAME": (30, ", ".join(filter(None, name_of(player))).upper()),
            "D_STATE": (
                2,
                next((s.upper() for s in (player.state, player.federation) if len(s) == 2), ""),
            ),
            "D_RATING": (4, max(part.section.rating(player) or 0, 0)),
        } | {
            f"D_RND{number:02}": (7, _cell(result, numbers, win))
            for number, result in enumerate(card, 1)
        }


def _cell(result: RoundResult, numbers: Mapping[int, int], win: int) -> str:
    """`win` is what a whole round can bring."""
    if is_rated(result.game) and result.games:
        return f"{_two_game_code(result)}{numbers[result.opponent]}{result.colour}"
    if is_rated(result.game):
        colour = "" if result.is_total else result.colour
        return f"{'LDW'[result.halves]}{numbers[result.opponent]}{colour}"
    if result.kind in (ResultKind.PLAYED, ResultKind.FORFEIT_WIN, ResultKind.FORFEIT_LOSS):
        return "FZX"[result.halves] + "0"
    return "U0" if not result.points else "B0" if result.points >= win else "H0"


def _two_game_code(result: RoundResult) -> str:
    """A 1-1 that was typed for the pair goes as a win each, which is far the commoner."""
    halves = sorted((game.halves for game in result.games), reverse=True)
    games = "10" if result.is_total and halves == [1, 1] else "".join("0=1"[h] for h in halves)
    return next(code for code, meaning in SWISS_SYS_CODES.items() if meaning == games)


def _remarks(
    sections: Sequence[Section], divisions: Sequence[FederationSection]
) -> Iterator[Message]:
    blank = {
        setting.name: setting.place_in(section.settings)
        for setting in _NEEDED
        for section in sections
        if not setting.text_in(section.settings)
    }
    if blank:
        text = (
            f"US Chess also asks for {join_words(list(blank))}. Fill them in here or at the upload."
        )
        yield warning(text, next(iter(blank.values())))
    results = (result for each in divisions for card in each.cards.values() for result in card)
    if games := {r.game for r in results if r.kind is ResultKind.PLAYED and not is_rated(r.game)}:
        yield note(
            f"{pluralise(len(games), 'game is', 'games are')} unrated or scored like 0-0, and "
            "reported as unplayed with the same score."
        )


def dbase_file(rows: Sequence[_Row], written: date) -> bytes:
    widths = {name: width for name, (width, _) in rows[0].items()}
    day = (written.year - 1900) % 256, written.month, written.day
    sizes = len(rows), 33 + 32 * len(widths), 1 + sum(widths.values())
    header = struct.pack("<4BIHH20x", _VERSION, *day, *sizes)
    fields = (struct.pack("<11sc4xB15x", n.encode(), b"C", width) for n, width in widths.items())
    records = (
        " " + "".join(plain(str(value), width).ljust(width) for width, value in row.values())
        for row in rows
    )
    return header + b"".join(fields) + _END_OF_HEADER + "".join(records).encode() + _END_OF_FILE
