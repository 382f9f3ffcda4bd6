"""Reading a tournament table of the European Go Database."""

import re
from collections.abc import Mapping, Sequence

from sheetpair.engine.systems.handicaps import rank_of
from sheetpair.formats.dates import first_and_last
from sheetpair.formats.egf import time_and_class
from sheetpair.formats.go.draft import (
    BLACK_BY_DEFAULT,
    BLACK_WON,
    WHITE_BY_DEFAULT,
    WHITE_WON,
    Draft,
    clean,
    require_few_seats,
    unless_placeholder,
)
from sheetpair.formats.go.egf_lines import EgfLine, Entry, read_lines
from sheetpair.formats.go.egf_scoring import Absences, GoScoring, scoring_of
from sheetpair.formats.go.egf_tie_breaks import tie_breaks_of
from sheetpair.formats.imported import Imported
from sheetpair.formats.scorecards import (
    ListedCard,
    Mark,
    allocate_byes,
    by_number,
    byes_ahead,
    games_of,
    paired_rounds,
)
from sheetpair.formats.source import Source
from sheetpair.model.records import Game, GameKind, Player
from sheetpair.model.results import Result, reversed_result
from sheetpair.model.settings.small_events import MOST_STONES
from sheetpair.model.settings.systems import System
from sheetpair.model.strength import rank_name
from sheetpair.model.text import join_words

_CODES = {"+": "1", "=": "=", "-": "0", "?": ""}
_IN_GO = {
    Result.WHITE_WINS: WHITE_WON,
    Result.BLACK_WINS: BLACK_WON,
    Result.DRAW: Result.JIGO,
    Result.WHITE_BY_FORFEIT: WHITE_BY_DEFAULT,
    Result.BLACK_BY_FORFEIT: BLACK_BY_DEFAULT,
}


def read_egf(source: Source) -> Imported:
    tags, lines, others = read_lines(source.text)
    draft = Draft()
    for address in others:
        draft.remarks.repair_often("Text that is neither a player nor a tag is left out", address)
    if not lines:
        return draft.imported(0)
    rounds = len(lines[0].entries)
    require_few_seats(len(lines), rounds)
    _read_players(draft, lines)
    scoring = scoring_of(lines, [rank_of(player) for player in draft.players])
    _set_scoring(draft, scoring)
    if not scoring.totals and any(score for line in lines for score in line.scores):
        text = "No column of scores follows from the ranks and results, so the wins are the points."
        draft.remarks.repair(text)
    reduction = _read_tags(draft, tags, source.suffix)
    _read_games(draft, lines, scoring.absences, reduction)
    totals = {
        player.id: total for player, total in zip(draft.players, scoring.totals, strict=False)
    }
    imported = draft.imported(rounds, totals=totals)
    section = imported.event.sections[0]
    if not totals or not (codes := tie_breaks_of(section, lines, scoring.column)):
        return imported
    draft.remarks.note(f"By its figures the table breaks ties by {join_words(codes)}.")
    event = imported.event.with_settings({"Tie-breaks": ", ".join(codes)})
    return imported._replace(event=event, messages=draft.remarks.messages)


def _read_players(draft: Draft, lines: Sequence[EgfLine]) -> None:
    """Results name an opponent by the row, which is its number unless places are shared."""
    numbers = {line.place for line in lines}
    is_numbered, place = 0 not in numbers and len(numbers) == len(lines), 1
    for row, line in enumerate(lines, 1):
        place = line.place or (place if numbers != {0} else row)
        player = Player(
            place if is_numbered else row,
            " ".join(line.names),
            rating=line.rank,
            team=unless_placeholder(line.club),
            federation=unless_placeholder(line.country.strip("-?")).upper(),
            national_id=clean(line.pin),
            published_place=place,
        )
        draft.add_player(player, line.names[0], line.address)


def _set_scoring(draft: Draft, scoring: GoScoring) -> None:
    absences, starts = scoring.absences, scoring.starts
    if absences.round_down != (starts is not None):
        draft.set({"Round absences down": "Yes" if absences.round_down else "No"})
    if starts is None:
        return
    ranks = dict(zip(("MMS zero", "Floor", "Bar"), map(rank_name, starts), strict=True))
    draft.set({"System": System.MCMAHON, "Absence points": "" if absences.marked else 0, **ranks})
    text = f"By its scores this is a McMahon with the bar at {ranks['Bar']} and the floor at "
    draft.remarks.note(f"{text}{ranks['Floor']}.")
    corrected = zip(draft.players, scoring.corrections, strict=True)
    draft.players = [player._replace(mms_correction=amount) for player, amount in corrected]
    if moved := [f"{p.name} ({p.mms_correction:+})" for p in draft.players if p.mms_correction]:
        text = "Rank and results do not give the file's score, so an MMS correction does, for"
        draft.remarks.repair(f"{text} {join_words(moved)}.")


def _read_tags(draft: Draft, tags: Mapping[str, str], suffix: str) -> int:
    """Gives the handicap reduction, which older files have only in their suffix."""
    days = re.split(r" ?, ?", tags.get("DT", ""))
    first, last = first_and_last(days[0], days[-1])
    country, comma, city = tags.get("PC", "").partition(",")
    clock = tags.get("CM", "")
    draft.set(
        {
            "Event": tags.get("EV", ""),
            "Date": first or days[0],
            "End date": last if last and last != first else "",
            "Federation": unless_placeholder(country).upper() if comma else "",
            "City": city if comma else country,
            "Komi": tags.get("KM", ""),
            "Time control": clock if time_and_class(clock)[0] else "",
            "Adjusted time": re.sub(r"^0$|[.,].*", "", tags.get("TM", "")),
            "EGF class": tags.get("CL", "").upper().replace("X", ""),
        }
    )
    stated = re.search(r"(?i)h([0-9])", f"{tags.get('HA', '')} {suffix}")
    reduction = int(stated[1]) if stated else MOST_STONES
    if reduction < MOST_STONES:
        draft.set({"Handicaps": "Yes", "Handicap reduction": reduction})
    return reduction


def _mark(entry: Entry, absences: Absences) -> Mark:
    if not entry.opponent:
        halves = {"=": absences.marked, "-": absences.unmarked}.get(entry.sign)
        return 0, "", "+" if entry.sign == "+" else "H" if halves else ""
    is_forfeit = entry.by_default and entry.sign in "+-"
    return entry.opponent, entry.colour, entry.sign if is_forfeit else _CODES[entry.sign]


def _read_games(draft: Draft, lines: Sequence[EgfLine], absences: Absences, reduction: int) -> None:
    listed = list(zip(draft.players, lines, strict=True))
    entries = {player.id: line.entries for player, line in listed}
    cards = [
        ListedCard(player, [_mark(entry, absences) for entry in line.entries], None, line.address)
        for player, line in listed
    ]
    numbered, won_by_both = by_number(cards), set()
    for who, own in entries.items():
        for index, entry in enumerate(own):
            other = entries[entry.opponent][index] if entry.opponent in entries else Entry()
            if other.opponent == who != entry.opponent and entry.sign == other.sign == "+":
                won_by_both.add((index + 1, who))
                numbered[who].marks[index] = (entry.opponent, entry.colour, "")
    allocate_byes(cards, {"+"})
    paired = paired_rounds(cards)
    for game in games_of(numbered, paired, draft.remarks):
        if (game.round, game.white) in won_by_both:
            game = game._replace(result=Result.BOTH_WIN)
        if game.black:
            stated = [entries[seat][game.round - 1].stones for seat in game.seats]
            game = _with_terms(game, stated, [numbered[s].player for s in game.seats], reduction)
        draft.add_game(game)
    draft.games += byes_ahead(cards, paired, len(lines[0].entries))


def _with_terms(
    game: Game, stated: Sequence[int | None], players: Sequence[Player], reduction: int
) -> Game:
    """Where the table gives no colours, the ranks give the handicap, as in the database."""
    stones = max(number or 0 for number in stated)
    white, black = map(rank_of, players)
    if game.kind == GameKind.COLOURS_UNKNOWN:
        gap = 0 if white is None or black is None else white - black
        stones = stones or min(abs(gap), MOST_STONES) - reduction
        if stones <= 0:
            return game._replace(handicap=0)
        if gap < 0:
            game = game._replace(white=game.black, black=game.white)
            game = game._replace(result=reversed_result(game.result))
        game = game._replace(kind=GameKind.ORDINARY)
    return game._replace(result=_IN_GO.get(game.result, game.result), handicap=stones)
