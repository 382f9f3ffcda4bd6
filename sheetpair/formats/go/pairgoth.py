"""Reading pairgoth's `.tour`, which is JSON."""

import re

from sheetpair.formats.go import programs
from sheetpair.formats.go.draft import BLACK_WON, WHITE_WON, Draft, clean, unless_placeholder
from sheetpair.formats.go.programs import Fields
from sheetpair.formats.imported import Imported, not_an_event
from sheetpair.formats.source import Source
from sheetpair.model.limits import MAX_PLAYERS, MAX_ROUNDS
from sheetpair.model.messages import invalid
from sheetpair.model.records import Game, Player
from sheetpair.model.results import Result
from sheetpair.model.strength import WEAKEST_KYU, WEAKEST_RATED_RANK, rank_name
from sheetpair.model.text import join_words

_RESULTS = {
    "?": Result.NONE,
    "w": WHITE_WON,
    "b": BLACK_WON,
    "=": Result.JIGO,
    "X": Result.DOUBLE_FORFEIT,
    "#": Result.BOTH_WIN,
    "0": Result.BOTH_LOSE,
}
_HALVES = {"0": 0, "0.0": 0, "0.5": 1, "1": 2, "1.0": 2}
_STRONGEST_RANK, _ANY = 8, 10**11
_MOST_MINUTES = 240
"""Early versions give the main time in minutes, and later ones in seconds."""
_RANKS_BY_RATING_SINCE = "2026-05-24"
"""From then on pairgoth takes the rank from the rating. A file does not give its version."""


def read_pairgoth(source: Source) -> Imported:
    root, draft = _parsed(source), Draft()
    pairing = _part(root, "pairing")
    criteria = [name for name in _list(pairing, "placement") if isinstance(name, str)]
    usual = ["MMS"] if pairing.text("type") == "MAC_MAHON" else []
    tie_breaks = programs.set_criteria(draft, _on_the_score(criteria or usual))
    rounds = root.whole("rounds", 0, MAX_ROUNDS, 0)
    _read_event(draft, root)
    absence = _read_pairing(draft, pairing)
    entries = _objects(_list(root, "players"), "player")
    _read_games(draft, root, _read_players(draft, entries, root))
    # Any round without a game is an absence, whether or not it was announced.
    paired = range(1, draft.last_round + 1)
    away = {
        who: {*paired, *(number for number in _list(entry, "skip") if type(number) is int)}
        for who, entry in enumerate(entries, 1)
    }
    programs.add_absences(draft, away, absence, rounds)
    final = enumerate((entry.is_on("final", default=True) for entry in entries), 1)
    programs.mark_unregistered(draft, {who for who, is_final in final if not is_final})
    return draft.imported(rounds, tie_breaks)


def _parsed(source: Source) -> Fields:
    values = source.parsed_json("pairgoth")
    if not isinstance(values, dict) or "pairing" not in values:
        raise not_an_event("This is not a tournament of pairgoth's.")
    root = Fields(values, "the tournament")
    if root.text("type", "INDIVIDUAL") != "INDIVIDUAL":
        raise not_an_event(
            "This is a pairgoth tournament of teams or pairs, and only those of individuals are "
            "read. In pairgoth, export the EGF table, and give that."
        )
    return root


def _on_the_score(criteria: list[str]) -> list[str]:
    """pairgoth adds up the event's own score, whether a criterion's name says wins or MMS."""
    score = "M" if "MMS" in criteria[:1] else "W"
    return [re.sub(r"^(SOS|SODOS|SOSOS|CUSS)[MW]", rf"\1{score}", name) for name in criteria]


def _part(fields: Fields, key: str) -> Fields:
    value = fields.values.get(key)
    return Fields(value if isinstance(value, dict) else {}, f"'{key}'")


def _list(fields: Fields, key: str) -> list[object]:
    value = fields.values.get(key) or []
    if not isinstance(value, list):
        raise fields.damaged(key)
    return value


def _objects(values: object, name: str) -> list[Fields]:
    listed = values if isinstance(values, list) else [values]
    return [
        Fields(value if isinstance(value, dict) else {}, f"{name} {number}")
        for number, value in enumerate(listed, 1)
    ]


def _rank(fields: Fields, key: str) -> str:
    if not fields.text(key):
        return ""
    return rank_name(min(fields.whole(key, -WEAKEST_KYU, 20), _STRONGEST_RANK))


def _read_event(draft: Draft, root: Fields) -> None:
    clock, first, last = _part(root, "timeSystem"), root.text("startDate"), root.text("endDate")
    main, increment, byoyomi, stones, periods = (
        max(clock.whole(key, -1, _ANY, 0), 0)
        for key in ("mainTime", "increment", "byoyomi", "stones", "periods")
    )
    minutes, kind = main // 60 if main > _MOST_MINUTES else main, clock.text("type")
    seconds, count = increment if kind == "FISCHER" else byoyomi, periods or 1
    draft.set(
        {
            "Event": root.text("name"),
            "Date": first,
            "End date": last if last > first else "",
            "City": root.text("location"),
            "Federation": root.text("country").upper(),
            "Chief arbiter": root.text("director"),
            "Komi": root.text("komi"),
            "Go rules": root.text("rules").title().replace("Aga", "AGA"),
            "Time control": programs.time_control(
                minutes, kind, seconds, stones if kind == "CANADIAN" else count
            ),
        }
    )


def _read_pairing(draft: Draft, pairing: Fields) -> int:
    """Gives what an absence is worth, in halves."""
    main, origin, handicap = (_part(pairing, key) for key in ("main", "geo", "handicap"))
    threshold = handicap.whole("threshold", -WEAKEST_KYU, 20, WEAKEST_RATED_RANK)
    has_handicaps = threshold > WEAKEST_RATED_RANK and handicap.text("ceiling") != "0"
    if has_handicaps:
        terms = {"Handicap reduction": "correction", "Handicap ceiling": "ceiling"}
        draft.set({"Handicaps": "Yes"} | {name: handicap.text(key) for name, key in terms.items()})
    if not programs.is_mcmahon(draft):
        draft.set({"Requested byes": 0})
        return 0
    if has_handicaps:
        by = "MMS" if handicap.is_on("useMMS", default=True) else "Rank"
        draft.set({"Handicap bar": _rank(handicap, "threshold"), "Handicap by": by})
    if (absence := _HALVES.get(main.text("mmsValueAbsent", "0.5"))) is None:
        raise invalid("An absence is worth neither 0, ½ nor 1 here. Export the EGF table instead.")
    if not main.is_on("sosValueAbsentUseBase", default=True):
        draft.remarks.repair(
            "For SOS, SheetPair counts a missed round as the starting MMS, which the file does "
            "not. Places may differ from pairgoth's."
        )
    draft.set(
        {
            "Bar": _rank(pairing, "mmBar"),
            "Floor": _rank(pairing, "mmFloor"),
            "Absence points": ("0", "½", "1")[absence],
            "Round absences down": "" if main.is_on("roundDownScore", default=True) else "No",
            "Seeding": programs.seedings(
                main.text("firstSeed", "Random"),
                main.whole("firstSeedLastRound", 0, 999, 2),
                main.text("secondSeed", "Fold"),
            ),
            "Draw-down": main.text("upDownUpperMode"),
            "Draw-up": main.text("upDownLowerMode"),
            "Club gap": origin.text("mmsDiffClub"),
            "Country gap": origin.text("mmsDiffCountry"),
        }
    )
    return absence


def _read_players(draft: Draft, entries: list[Fields], root: Fields) -> dict[int, int]:
    """Gives our IDs by the file's. Standings that were frozen are the published places."""
    frozen = _objects(_list(root, "frozen"), "frozen standing")
    places = {row.whole("id", 0, _ANY): row.whole("place", 0, MAX_PLAYERS, 0) for row in frozen}
    ids: dict[int, int] = {}
    if programs.is_mcmahon(draft) and root.text("startDate") >= _RANKS_BY_RATING_SINCE:
        entries = _ranked_by_rating(draft, entries)
    for entry in entries:
        theirs, surname = entry.whole("id", 1, _ANY), entry.text("name")
        player = Player(
            0,
            f"{surname} {entry.text('firstname')}",
            rating=_rank(entry, "rank"),
            team=unless_placeholder(entry.text("club")),
            federation=unless_placeholder(entry.text("country")).upper(),
            national_id=clean(entry.text("egf") or entry.text("aga")),
            published_place=places.get(theirs, 0),
            mms_correction=entry.whole("mmsCorrection", -40, 40, 0) * programs.is_mcmahon(draft),
        )
        if theirs in ids:
            raise entry.damaged("id")
        ids[theirs] = draft.add_player(player, surname).id
    draft.number_by([entry.whole("rating", -99_999, 99_999, 0) for entry in entries])
    return ids


def _ranked_by_rating(draft: Draft, entries: list[Fields]) -> list[Fields]:
    ranked, changed = [], []
    for entry in entries:
        rank = entry.whole("rank", -WEAKEST_KYU, 20, WEAKEST_RATED_RANK)
        due = (entry.whole("rating", -99_999, 99_999, 2050 + 100 * rank) - 2050) // 100
        due = min(max(due, WEAKEST_RATED_RANK), _STRONGEST_RANK)
        ranked.append(
            entry if due == rank else entry._replace(values={**entry.values, "rank": due})
        )
        changed += [clean(entry.text("name"))] * (due != rank)
    if changed:
        draft.remarks.note(f"As in pairgoth, the rating gives the rank of {join_words(changed)}.")
    return ranked


def _read_games(draft: Draft, root: Fields, ids: dict[int, int]) -> None:
    """A bye is a game against player 0."""
    for number, games in enumerate(_list(root, "games"), 1):
        for entry in _objects(games, f"round {number}, game"):
            seats = [seat for key in "wb" if (seat := entry.whole(key, 0, _ANY))]
            if entry.text("r", "?") not in _RESULTS:
                raise entry.damaged("r")
            if not seats or not all(seat in ids for seat in seats):
                text = (
                    f"Round {number}: a game of someone who is not among the players is left out."
                )
                draft.remarks.find(text, "")
            elif len(seats) == 1:
                draft.add_game(Game("", number, ids[seats[0]], result=Result.BYE))
            else:
                white, black = (ids[seat] for seat in seats)
                result, board = _RESULTS[entry.text("r", "?")], entry.whole("t", 0, 99_999, 0)
                stones = entry.whole("h", 0, 99, 0)
                draft.add_game(Game("", number, white, black, result, board, handicap=stones))
