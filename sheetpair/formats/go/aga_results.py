"""Reading the AGA's results file. It has games and ranks, but no places and no byes."""

import re
from collections import Counter, defaultdict
from itertools import count, takewhile

from sheetpair.formats.aga import FIRST_TEMPORARY_ID
from sheetpair.formats.dates import month_first
from sheetpair.formats.go.draft import BLACK_WON, WHITE_WON, Draft, clean
from sheetpair.formats.imported import Imported, require_few_lines
from sheetpair.formats.source import Source
from sheetpair.model.messages import invalid
from sheetpair.model.records import Game, Player
from sheetpair.model.results import Result

_PART = re.compile(r"(?i)(TOURNEY|TOURNAMENT|PLAYERS|GAMES|END)\b[ :]*(.*)")
_FIELD = re.compile(r"(?i)(start|finish|rules|location|date) ?= ?(.*)")
_ID = r"(?:USA)?0*([a-z]{0,4}[0-9]{1,9})"
"""Some directors give a newcomer one like TMP1."""
_PLAYER = re.compile(
    rf"(?i){_ID} (.+?)"
    r"(?: ([0-9]{1,2} ?(?:[kdp]|kyu|dan)|[-+]?[0-9]{1,2}(?:\.[0-9]+)?))?"
    r"(?: \w+=.*| #.*)?"
)
_GAME = re.compile(rf"(?i){_ID} {_ID} ([wb?]) ([0-9]{{1,2}}) (-?[0-9]{{1,2}})(\.[05]0*)?")
_ROUND = re.compile(r"(?i)(?:round )?([0-9]{1,4})")
_RESULTS = {"w": WHITE_WON, "b": BLACK_WON, "?": Result.NONE}
_LONGEST_LINE = 300


def read_aga(source: Source) -> Imported:
    require_few_lines(source.text)
    draft, part, number = Draft(), "", 0
    fields: dict[str, str] = {}
    ids: dict[str, int] = {}
    games: list[tuple[int, str, str]] = []
    for index, written in enumerate(source.text.splitlines(), 1):
        line, address = " ".join(written.split())[:_LONGEST_LINE], f"line {index}"
        if not line or line.startswith("#"):
            continue
        if heading := _PART.fullmatch(line):
            if (part := heading[1].upper()).startswith("TOURN"):
                if ids:
                    raise invalid("A second event starts. Give each its own file.", address=address)
                fields["title"] = heading[2]
            number = int(found[1]) if (found := _ROUND.fullmatch(heading[2])) else 0
        elif part == "PLAYERS":
            _read_player(draft, ids, line, address)
        elif part == "GAMES":
            games.append((number, line.partition("#")[0].strip(), address))
        elif field := _FIELD.fullmatch(line):
            fields[field[1].lower()] = field[2].strip("\"'")
        elif fields.get("title") == "":
            fields["title"] = line
    _read_games(draft, ids, games)
    _read_heading(draft, fields)
    temporary = {
        ids[n] for n in takewhile(ids.__contains__, map(str, count(FIRST_TEMPORARY_ID, -1)))
    }
    draft.players = [p._replace(national_id="") if p.id in temporary else p for p in draft.players]
    draft.remarks.note(
        "An AGA file has no places or byes, so the players are ranked by their wins."
    )
    return draft.imported(0)


def _read_heading(draft: Draft, fields: dict[str, str]) -> None:
    place, rules = fields.get("location", ""), fields.get("rules", "")
    city, state = (
        found.groups() if (found := re.fullmatch(r"(.*), ?([A-Z]{2})", place)) else (place, "")
    )
    first, last = (_day(fields.get(key) or fields.get("date", "")) for key in ("start", "finish"))
    draft.set(
        {
            "Event": fields.get("title", "").removesuffix(f", {place}"),
            "Date": first,
            "End date": last if last != first else "",
            "City": city,
            "State": state,
            "Go rules": "" if rules.upper() == "AGA" else rules,
        }
    )


def _day(text: str) -> str:
    """The month comes first even with full stops. What is no date is kept, to be reported."""
    return month_first(text.replace(".", "/")) or text


def _read_player(draft: Draft, ids: dict[str, int], line: str, address: str) -> None:
    if not (found := _PLAYER.fullmatch(line)):
        text = f"'{clean(line, 60)}' is not a player. Write it like 90001 Alder, Ana 3D."
        raise invalid(text, address=address)
    if (member := found[1].upper()) in ids:
        raise invalid(f"The AGA ID {member} is listed twice. Give each their own.", address=address)
    if not found[3]:
        draft.remarks.repair_often("A player has no rank that can be read", address)
    player = Player(0, found[2], rating=found[3] or "", national_id=member * member.isdigit())
    ids[member] = draft.add_player(player, address=address).id


def _read_games(draft: Draft, ids: dict[str, int], lines: list[tuple[int, str, str]]) -> None:
    read = [(_game(ids, number, line, address), address) for number, line, address in lines]
    seats = Counter(seat for game, _ in read for seat in game.seats)
    numbers = {game.round for game, _ in read}
    is_guessed = 0 in numbers or (len(numbers) == 1 and 2 * len(read) > 1.5 * len(seats))
    if is_guessed:
        draft.remarks.repair("The file does not number its rounds: they follow the games' order.")
    latest: dict[int, int] = defaultdict(int)
    boards: Counter[int] = Counter()
    for game, address in read:
        number = max(latest[seat] for seat in game.seats) + 1 if is_guessed else game.round
        latest.update(dict.fromkeys(game.seats, number))
        if not game.result:
            draft.remarks.repair_often("A game with no result is left out", address)
            continue
        boards[number] += 1
        draft.add_game(game._replace(round=number, board=boards[number]), address)


def _game(ids: dict[str, int], number: int, line: str, address: str) -> Game:
    """The file drops komi's half point, and writes a handicap that places no stone as 0."""
    if not (found := _GAME.fullmatch(line)):
        raise invalid(
            f"'{clean(line, 60)}' is not a game. Write White's ID, Black's ID, the winner's "
            "colour, the handicap and the komi, like 90001 90002 W 0 7.",
            address=address,
        )
    members = found[1].upper(), found[2].upper()
    for member in members:
        if member not in ids:
            raise invalid(f"The AGA ID {member} is not under PLAYERS. Add it.", address=address)
    white, black, result = ids[members[0]], ids[members[1]], _RESULTS[found[3].lower()]
    komi = float(found[5] + (found[6] or ".5"))
    stones = int(found[4]) or int(komi == 0.5)
    return Game("", number, white, black, result, handicap=stones, komi=komi)
