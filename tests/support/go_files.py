"""One small McMahon as other programs write it. Elm has a bye, and Fir misses round 2."""

import json

PEOPLE = [
    ("Alder", "Ana", "3d", 2), ("Birch", "Ben", "1d", 0), ("Cedar", "Cy", "1k", -1),
    ("Dogwood", "Di", "3k", -3), ("Elm", "Eve", "6k", -6), ("Fir", "Flo", "15k", -15),
]  # fmt: skip
GAMES = [
    (1, 1, 2, "w", 0), (1, 3, 4, "b", 1), (1, 5, 6, "w", 3), (2, 3, 1, "b", 0), (2, 2, 4, "w", 1),
    (3, 1, 4, "b", 1), (3, 2, 5, "b", 3), (3, 3, 6, "w", 8),
]  # fmt: skip
"""Round, White, Black, winner and stones."""

EGF = """\
; CL[C]
; EV[Winter Open]
; PC[FR,Lyon]
; DT[2026-03-07,2026-03-07]
; HA[h1]
; KM[7.5]
;
   1 Alder Ana     3D FR Lyon  32  91   272  2+/w0  3+/b0  4-/w1 |10000001
   2 Birch Ben     1D FR Lyon  31  92   256  1-/b0  4+/w1  5-/w3
   3 Cedar Cy      1K FR Nice  30  90   247  4-/w1  1-/w0  6+/w8
   4 Dogwood Di    3K FR Nice  29  90   273  3+/b1  2-/b1  1+/b1
   5 Elm Eve       6K DE xxxx  27  75   230  6+/w3  0+     2+/b3
   6 Fir Flo      15K DE Bonn  20  66   225  5-/b3  0=     3-/b8
"""


def _aga():
    lines = ["TOURNEY Winter Open", " start=3/7/2026", " location='Salem,OR'", "", "PLAYERS (6)"]
    lines += [f"{100 + n} {last}, {first} {rank}" for n, (last, first, rank, _) in _NUMBERED]
    lines += ["", "GAMES (8)"]
    lines += [f"{100 + w} {100 + b} {won} {n} {0 if n else 7}" for _, w, b, won, n in GAMES]
    return "\n".join([*lines, "END", ""])


def _opengotha():
    key = {n: (last + first).upper() for n, (last, first, *_) in _NUMBERED}
    players = "\n".join(
        f'<Player name="{last}" firstName="{first}" rank="{rank}" rating="{2100 + 100 * index}" '
        f'participating="{"101" if n == 6 else "111"}"/>'
        for n, (last, first, rank, index) in _NUMBERED
    )
    games = "\n".join(
        f'<Game roundNumber="{number}" tableNumber="{table}" whitePlayer="{key[w]}" '
        f'blackPlayer="{key[b]}" handicap="{n}" '
        f'result="RESULT_{"WHITE" if won == "w" else "BLACK"}WINS"/>'
        for table, (number, w, b, won, n) in enumerate(GAMES, 1)
    )
    criteria = "".join(f'<PlacementCriterion name="{c}"/>' for c in ("MMS", "SOSM", "SOSOSM"))
    return f"""\
<?xml version="1.0" encoding="UTF-8"?>
<Tournament dataVersion="201">
<Players>{players}</Players>
<Games>{games}</Games>
<ByePlayers><ByePlayer player="ELMEVE" roundNumber="2"/></ByePlayers>
<TournamentParameterSet>
<GeneralParameterSet name="Winter Open" beginDate="2026-03-07" numberOfRounds="3" genMMBar="1D"
 genMMFloor="10K"/>
<PlacementParameterSet><PlacementCriteria>{criteria}</PlacementCriteria></PlacementParameterSet>
</TournamentParameterSet>
</Tournament>
"""


def _pairgoth():
    rounds = [[], [{"t": 0, "w": 5, "b": 0, "r": "w"}], []]
    for table, (number, w, b, won, n) in enumerate(GAMES, 1):
        rounds[number - 1].append({"t": table, "w": w, "b": b, "h": n, "r": won})
    placement = ["MMS", "SOSM", "SOSOSM"]
    event = {
        "name": "Winter Open",
        "startDate": "2026-03-07",
        "rounds": 3,
        "gobanSize": 19,
        "pairing": {"type": "MAC_MAHON", "mmBar": 0, "mmFloor": -10, "placement": placement},
        "players": [
            {"id": n, "name": last, "firstname": first, "rank": index, "rating": 2100 + 100 * index}
            for n, (last, first, _, index) in _NUMBERED
        ],
        "games": rounds,
    }
    return json.dumps(event).replace("}, ", "},\n")


_NUMBERED = list(enumerate(PEOPLE, 1))
AGA, OPENGOTHA, PAIRGOTH = _aga(), _opengotha(), _pairgoth()
SAMPLES = {"EGF": EGF, "AGA": AGA, "OpenGotha": OPENGOTHA, "pairgoth": PAIRGOTH}
