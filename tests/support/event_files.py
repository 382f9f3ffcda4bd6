"""The small event of `crosstables`, as web pages, Vega's text, PGN and SwissSys keep it."""

import json

from tests.support.crosstables import CHESS_RESULTS, GAMES, NAMES

RATINGS = [2000, 1900, 1800, 1700, 0]
POINTS = [2, 1.5, 0, 1, 1]
BY_PLACE = [1, 2, 5, 4, 3]
CARDS = ["3w1 5b1", "4b½ 3w+", "1b0 2b-", "2w½ 0-½", "0-1 1w0"]


def table(rows, attributes=""):
    lines = ("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>\n" for row in rows)
    return f"<table{attributes}>\n{''.join(lines)}</table>"


def chess_results_page(rows=None, below=""):
    """Its table stands inside one that is only layout."""
    rows = rows or [line.split(";") for line in CHESS_RESULTS.splitlines()[4:10]]
    legend = "<br>".join(CHESS_RESULTS.splitlines()[10:])
    body = (
        "<h2>Spring Open</h2><p>Last update 01.06.2026 12:00:00, Creator: Club</p>\n"
        f"{table(rows, ' class=CRs1').replace('½', '&frac12;')}<p>{legend}</p>{below}"
    )
    return (
        "<!DOCTYPE html>\n<html><head><script>let rows = '<table>';</script>\n"
        "<title>Chess-Results Server Chess-results.com - Spring Open</title></head>\n"
        f"<body><p>Servertime 09.09.2026 10:00:00</p>{table([[body]])}</body></html>"
    )


def start_list_page(below=""):
    rows = [["No.", "", "Name", "FideID", "FED", "Rtg"]]
    for number, (name, rating) in enumerate(zip(NAMES, RATINGS, strict=True), 1):
        link = f'<a href="tnr1.aspx?art=9&amp;snr={number}">{name}</a>'
        rows.append([number, "", link, 400000 + number, "ENG", rating])
    return chess_results_page(rows, below)


def vega_page(*, by_place, number_class="idn"):
    """Opponents are named by their rows, and the starting rank is packed in with the name."""
    order = BY_PLACE if by_place else sorted(BY_PLACE)

    def result(cell):
        opponent, colour, score = int(cell[0]), cell[1], cell[2]
        seat = colour if opponent and score not in "+-" else "f"
        score = {"+": "1", "-": "0"}.get(score, score)
        who = order.index(opponent) + 1 if opponent else "BYE"
        return f'<div class="res">{score}</div><div class="c{seat}">{who} </div>'

    rows = [["Pos"] * by_place + ["Player", "Rtg", "Fed", "Pts", "1", "2"]]
    for place, n in enumerate(order, 1):
        player = (
            f'<span class="{number_class}"> {n} </span><span class="notitle male"> </span> '
            f'<a href="playercard.php#{n}">{NAMES[n - 1]}  </a>'
        )
        cells = [player, RATINGS[n - 1], '<img src="flag/eng.png" alt="ENG">', POINTS[n - 1]]
        rows.append([place] * by_place + cells + [result(cell) for cell in CARDS[n - 1].split()])
    return (
        "<?php include 'navbar.php'; ?>\n<html><title>Spring Open</title>\n"
        f"<p>30/05/2026 - 31/05/2026</p><h3>Cross Table at round 2</h3>{table(rows)}</html>"
    )


VEGA_TEXT = """\
Spring Open
 Cross Table at round 2 sorted by score

Pos NAME           Rtg   T  Fed  Pts |   1     2
---------------------------------------------------
  1 Ash, Ann       2000  FM ENG  2.0 | +W3   +B5
  2 Birch, Bo      1900     ENG  1.5 | =B4   +F3
  3 Cedar, Cy (W)  1800     ENG  0.0 | -B1   -F2
  4 Date, Di       1700     ENG  1.0 | =W2   =BYE
  5 Elm, Ed           0     ENG  1.0 | +BYE  -W1
"""
TEAMS = """\
Spring League
Final Ranking crosstable after 2 Rounds
Rk.;Team;1.Rd;2.Rd;TB1;TB2
1;North;4w3½;2b2;3;5,5
2;South;3b2½;1w2;3;4,5
3;East;2w1½;4b3;2;4,5
4;West;1b½;3w1;0;1,5
"""
TEAM_GRID = """\
Spring League
Rk.;Team;1;2;3
1;North;*;2;3½
2;South;2;*;2½
3;East;½;1½;*
"""
_PGN_RESULTS = {"½-½": "1/2-1/2", "1F-0F": "1-0", "bye": "1-0", "half bye": "1/2-1/2"}


def pgn(games=GAMES, names=NAMES):
    texts = []
    for number, white, black, result in games:
        tags = {"Event": "Spring Open", "Date": "2026.05.30", "Round": number}
        for side, who in (("White", white), ("Black", black)):
            tags[side] = names[who - 1] if who else "BYE"
            tags[f"{side}Elo"] = dict(enumerate(RATINGS, 1)).get(who) or "-"
        tags["Result"] = _PGN_RESULTS.get(result, result)
        tags["Termination"] = "unplayed" if "F" in result else "normal"
        head = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
        texts.append(f"{head}\n1. e4 {{[%clk 0:59:58] not 0-1}} e5 {tags['Result']}\n")
    return "\n".join(texts)


def sjson():
    def result(cell):
        codes = {"1": "+", "½": "=", "0": "-", "+": "X", "-": "F"}
        code = {"0-1": "B", "0-½": "H"}.get(cell) or codes[cell[2]]
        return f"{code};{cell[0]};{cell[1].upper()};1;0;0;0"

    players = [
        {"Pair number": n, "Name": name, "Rating": rating, "Results": [*map(result, card.split())]}
        for n, (name, rating, card) in enumerate(zip(NAMES, RATINGS, CARDS, strict=True), 1)
    ]
    overview = {"Tournament title": "Spring Open", "Starting date": "5/30/2026"}
    sections = [{"Section name": "Open", "Players": players}]
    return json.dumps({"Overview": overview, "Sections": sections}, indent=1)


EVENT_FILES = {
    "chess-results.html": chess_results_page(),
    "crosstable.php": vega_page(by_place=False),
    "crosstablescore.php": vega_page(by_place=True, number_class="sort-num"),
    "vega.txt": VEGA_TEXT,
    "games.pgn": pgn(),
    "event.sjson": sjson(),
}


def saved(folder, files):
    """The path of the first."""
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    return folder / next(iter(files))
