"""Reading OpenGotha's XML."""

from xml.etree.ElementTree import Element, ParseError, fromstring

from sheetpair.formats.go import programs
from sheetpair.formats.go.draft import (
    BLACK_BY_DEFAULT,
    BLACK_WON,
    WHITE_BY_DEFAULT,
    WHITE_WON,
    Draft,
    clean,
    unless_placeholder,
)
from sheetpair.formats.go.programs import Fields
from sheetpair.formats.imported import Imported, not_an_event
from sheetpair.formats.source import Source
from sheetpair.model.limits import MAX_PLAYERS, MAX_ROUNDS
from sheetpair.model.messages import invalid
from sheetpair.model.records import Game, GameKind, Player
from sheetpair.model.results import Result

_RESULTS = {
    "UNKNOWN": Result.NONE,
    "WHITEWINS": WHITE_WON,
    "BLACKWINS": BLACK_WON,
    "EQUAL": Result.JIGO,
    "BOTHWIN": Result.BOTH_WIN,
    "BOTHLOSE": Result.BOTH_LOSE,
    "WHITEWINS_BYDEF": WHITE_BY_DEFAULT,
    "BLACKWINS_BYDEF": BLACK_BY_DEFAULT,
    "EQUAL_BYDEF": Result.JIGO,
    "BOTHWIN_BYDEF": Result.BOTH_WIN,
    "BOTHLOSE_BYDEF": Result.DOUBLE_FORFEIT,
}
_MOST_ELEMENTS = 20 * MAX_PLAYERS


def read_opengotha(source: Source) -> Imported:
    root, draft = _parsed(source), Draft()
    general = _parameters(root, "General")
    path = "TournamentParameterSet/PlacementParameterSet//PlacementCriterion"
    criteria = [element.get("name", "") for element in root.iterfind(path)]
    tie_breaks = programs.set_criteria(draft, criteria)
    if "CAT" in criteria and general.whole("numberOfCategories", 0, 99, 1) > 1:
        draft.remarks.repair("The file places its categories one by one; here all are one list.")
    rounds = general.whole("numberOfRounds", 0, MAX_ROUNDS, 0)
    score = "MMS" if programs.is_mcmahon(draft) else "NBW"
    absence = general.whole(f"gen{score}2ValueAbsent", 0, 2, int(score == "MMS"))
    _read_event(draft, general, score)
    _read_pairing(draft, root, absence)
    entries = _all(root, "Players/Player")
    _read_games(draft, root, _read_players(draft, entries))
    away = {
        who: [
            n for n, mark in enumerate(entry.text("participating")[:MAX_ROUNDS], 1) if mark == "0"
        ]
        for who, entry in enumerate(entries, 1)
    }
    programs.add_absences(draft, away, absence, rounds)
    states = enumerate((entry.text("registeringStatus") for entry in entries), 1)
    programs.mark_unregistered(draft, {who for who, state in states if state == "PRE"})
    if root.find("Teams/Team") is not None:
        draft.remarks.note("The file's teams are left out: its players are read as individuals.")
    return draft.imported(rounds, tie_breaks)


def _parsed(source: Source) -> Element:
    if source.text.count("<") > _MOST_ELEMENTS:
        raise invalid(f"The file is over the limit of {_MOST_ELEMENTS:,} XML elements.")
    # Only a document type can declare entities, which could expand without end.
    if "<!DOCTYPE" in source.text:
        raise not_an_event("This XML declares a document type, as OpenGotha's never does.")
    try:
        root = fromstring(source.text.lstrip())
    except ParseError as error:
        text = "The XML is damaged or cut short. Save it again from OpenGotha."
        raise invalid(text, address=f"line {error.position[0]}") from None
    if root.tag != "Tournament" or root.find("TournamentParameterSet") is None:
        raise not_an_event(
            "This XML is not OpenGotha's. From another Go program, export the EGF table."
        )
    return root


def _parameters(root: Element, topic: str) -> Fields:
    found = root.find(f"TournamentParameterSet/{topic}ParameterSet")
    return Fields({} if found is None else found.attrib, f"the {topic}ParameterSet")


def _all(root: Element, path: str) -> list[Fields]:
    return [Fields(e.attrib, f"{e.tag} {n}") for n, e in enumerate(root.iterfind(path), 1)]


def _read_event(draft: Draft, general: Fields, score: str) -> None:
    first, last = general.text("beginDate"), general.text("endDate")
    kind = general.text("complementaryTimeSystem")
    overtime = {"FISCHER": "fischerTime", "CANBYOYOMI": "canByoYomiTime"}.get(
        kind, "stdByoYomiTime"
    )
    minutes, seconds, stones = (
        general.whole(key, 0, 10**9, 0) for key in ("basicTime", overtime, "nbMovesCanTime")
    )
    bye = general.whole(f"gen{score}2ValueBye", 0, 2, 2)
    rounds_down = general.is_on("genRoundDownNBWMMS", default=True)
    draft.set(
        {
            "Event": general.text("name"),
            "Date": first,
            "End date": last if last > first else "",
            "City": general.text("location"),
            "Chief arbiter": general.text("director"),
            "Komi": general.text("komi"),
            "Time control": programs.time_control(
                minutes, kind, seconds, stones if kind == "CANBYOYOMI" else 1
            ),
            "Bye points": ("0", "½", "")[bye],
        }
    )
    has_halves = score == "MMS" or bye == 1 or general.text("genNBW2ValueAbsent") == "1"
    if has_halves:
        draft.set({"Round absences down": "Yes" if rounds_down else "No"})
    if score == "MMS":
        ranks = {"Bar": "genMMBar", "Floor": "genMMFloor", "MMS zero": "genMMZero"}
        draft.set({name: general.text(key).lower() for name, key in ranks.items()})
    if general.is_on("genCountNotPlayedGamesAsHalfPoint", default=False):
        draft.remarks.repair(
            "For SOS the file counts an opponent's unplayed round as ½, which SheetPair does not. "
            "Places may differ from OpenGotha's."
        )


def _read_pairing(draft: Draft, root: Element, absence: int) -> None:
    handicap, pairing = _parameters(root, "Handicap"), _parameters(root, "Pairing")
    threshold = handicap.text("hdNoHdRankThreshold", "30k").lower()
    has_handicaps = threshold != "30k" and handicap.text("hdCeiling") != "0"
    if has_handicaps:
        terms = {"Handicap reduction": "hdCorrection", "Handicap ceiling": "hdCeiling"}
        draft.set({"Handicaps": "Yes"} | {name: handicap.text(key) for name, key in terms.items()})
    if not programs.is_mcmahon(draft):
        draft.set({"Requested byes": absence / 2})
        return
    if has_handicaps:
        by_score = handicap.is_on("hdBasedOnMMS", default=True)
        draft.set({"Handicap bar": threshold, "Handicap by": "MMS" if by_score else "Rank"})
    draft.set(
        {
            "Absence points": ("0", "½", "1")[absence],
            "Seeding": programs.seedings(
                pairing.text("paiMaSeedSystem1", "Random"),
                pairing.whole("paiMaLastRoundForSeedSystem1", 0, 999, 2),
                pairing.text("paiMaSeedSystem2", "Slip"),
            ),
            "Draw-down": programs.drawn_part(pairing.text("paiMaDUDDUpperMode")),
            "Draw-up": programs.drawn_part(pairing.text("paiMaDUDDLowerMode")),
            "Club gap": pairing.text("paiSePreferMMSDiffRatherThanSameClub"),
            "Country gap": pairing.text("paiSePreferMMSDiffRatherThanSameCountry"),
        }
    )


def _key(name: str) -> str:
    """On a Turkish computer, OpenGotha's capital of i has a dot."""
    return "".join(name.split()).upper().replace("İ", "I")


def _read_players(draft: Draft, entries: list[Fields]) -> dict[str, int]:
    """Gives the IDs by the joined names that games go by."""
    ids: dict[str, int] = {}
    for entry in entries:
        surname, given = entry.text("name"), entry.text("firstName")
        correction = entry.whole("smmsCorrection", -40, 40, 0)
        player = Player(
            0,
            f"{surname} {given}",
            rating=entry.text("rank") or entry.text("grade"),
            team=unless_placeholder(entry.text("club")),
            federation=unless_placeholder(entry.text("country")).upper(),
            national_id=clean(entry.text("egfPin") or entry.text("agaId")),
            mms_correction=correction * programs.is_mcmahon(draft),
        )
        player = draft.add_player(player, surname)
        if ids.setdefault(_key(surname + given), player.id) != player.id:
            raise invalid(
                f"Two players are called {player.name}, and the file's games go by name. Rename "
                "one in OpenGotha."
            )
    draft.number_by([entry.whole("rating", -99_999, 99_999, 0) for entry in entries])
    return ids


def _read_games(draft: Draft, root: Element, ids: dict[str, int]) -> None:
    def seats(entry: Fields, number: int, *keys: str) -> list[int]:
        unknown = [entry.text(key) for key in keys if _key(entry.text(key)) not in ids]
        for name in unknown[:1]:
            text = (
                f"Round {number}: '{clean(name)}' is not among the players. The game is left out."
            )
            draft.remarks.find(text, "")
        return [] if unknown else [ids[_key(entry.text(key))] for key in keys]

    for entry in _all(root, "Games/Game"):
        number = entry.whole("roundNumber", 1, MAX_ROUNDS)
        written = entry.text("result", "UNKNOWN").removeprefix("RESULT_")
        if written not in _RESULTS:
            raise entry.damaged("result")
        result, kind = _RESULTS[written], GameKind.ORDINARY
        if not entry.is_on("knownColor", default=True):
            kind = GameKind.COLOURS_UNKNOWN
        if written in ("EQUAL_BYDEF", "BOTHWIN_BYDEF"):
            kind = GameKind.UNRATED
        board, stones = entry.whole("tableNumber", 0, 99_999, 0), entry.whole("handicap", 0, 99, 0)
        if pair := seats(entry, number, "whitePlayer", "blackPlayer"):
            draft.add_game(
                Game("", number, pair[0], pair[1], result, board, "", kind, handicap=stones)
            )
    for entry in _all(root, "ByePlayers/ByePlayer"):
        number = entry.whole("roundNumber", 1, MAX_ROUNDS)
        for who in seats(entry, number, "player"):
            draft.add_game(Game("", number, who, result=Result.BYE))
