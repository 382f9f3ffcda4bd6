"""The season's tables, each defined once for the workbook, the page and the CSV files."""

from collections.abc import Sequence
from statistics import median_low
from typing import TYPE_CHECKING, Any

import pandas as pd

from sheetpair.engine.standings.players import shown_rank
from sheetpair.model.cells import Value
from sheetpair.model.points import POINT, as_number, as_text
from sheetpair.model.text import join_words, pluralise
from sheetpair.season.frames import Frames
from sheetpair.season.options import Options
from sheetpair.season.rating_types import RatingType
from sheetpair.tables.table import SIGNED, Column, Look, Table

if TYPE_CHECKING:
    Values = pd.Series[Any] | Sequence[Value]

UNDATED, FRAGMENT = "Undated", "Fragment"
_TYPE_ORDER = {kind.value: order for order, kind in enumerate(RatingType)}
_TALLY = ["games", "won", "drawn", "lost", "halves"]
_LOOKS = {
    "Name": Look.BOLD,
    "Winner": Look.BOLD,
    "Team": Look.BOLD,
    "Total": Look.BOLD,
    "Club rating": Look.BOLD,
    "Rank": Look.CENTRE,
    "Place": Look.CENTRE,
    "Result": Look.CENTRE,
}
_NUMBER_FORMATS = {"Change": SIGNED, "Percent": "0", "Total": "0.0#", "Best": "0.0#"}


def events(frames: Frames) -> Table:
    held = frames.events
    notes = (
        "; ".join([UNDATED] * (not day) + [FRAGMENT] * fragment)
        for day, fragment in zip(held["date"], held["fragment"], strict=True)
    )
    return _table(
        "Events and winners",
        {
            "Event no.": held.index.tolist(),
            "Date": held["date"],
            "Event": held["title"],
            "Section": held["section"],
            "Winner": held["winners"].where(held["over"], ""),
            "Score": held["score"],
            "On tie-break": held["on_tie_break"].map({True: "Yes", False: ""}),
            "Players": _counts(frames.entries["event"], held),
            "Rounds": held["rounds"],
            "Games": _counts(frames.games["event"], held),
            "Status": held["progress"],
            "Leader": held["winners"].where(~held["over"], ""),
            "Note": list(notes),
            "File": held["file"],
            "Rating type": held["rating_type"],
            "Teams": _counts(frames.teams["event"], held).astype("Int64").where(lambda n: n > 0),
            "Score in": held["score_name"].where(held["score"] != "", ""),
            "Date inferred": held["inferred"].map({True: "Yes", False: ""}),
        },
        "In date order. Undated events come last, and count last for the club rating. Where a file "
        "names no tie-breaks, SheetPair's usual ones decide. Where most players had "
        "only one game it is a fragment: its games count, but it has no winner.",
    )


def teams(frames: Frames) -> Table:
    placed = frames.teams
    return _table(
        "Teams",
        {
            **_when(placed, frames),
            "Place": _places(placed),
            "Team": placed["team"],
            "Match points": placed["match_points"] / POINT,
            "Game points": placed["game_points"] / POINT,
        },
        "Each event of team matches, in the order of its standings.",
    )


def results(frames: Frames) -> Table:
    """Each player in each event, rated or not."""
    keys = ["player", "event"]
    rows = frames.entries.merge(frames.ratings, how="outer", on=keys).sort_values(keys)
    of_team = rows[["event", "team"]].merge(frames.teams, how="left", on=["event", "team"])
    return _table(
        "Results",
        {
            "Player no.": rows["player"],
            **_when(rows, frames),
            "Rating type": rows["event"].map(frames.events["rating_type"]),
            "Place": _places(rows),
            "Team": rows["team"],
            "Team place": _places(of_team),
            "Points": rows["points"] / POINT,
            "Before": rows["before"],
            "After": rows["after"],
        },
    )


def players(frames: Frames) -> Table:
    people, entered = frames.players, frames.entries.groupby("player")
    tally = frames.sides.groupby("player")[_TALLY].sum().reindex(people.index, fill_value=0)
    placed = frames.entries[frames.entries["place"] > 0].groupby("player")["place"]
    latest = _latest_ratings(frames)
    main = latest.drop_duplicates("player").set_index("player").reindex(people.index)
    by_type = {
        kind.value: latest[latest["rating_type"] == kind].set_index("player")["now"]
        for kind in RatingType
    }
    return _table(
        "Players' records",
        {
            "Player no.": people.index.tolist(),
            "Name": people["name"],
            "FIDE ID": people["fide_id"],
            "National ID": people["national_id"],
            "Events": _counts(frames.entries["player"], people),
            **_record(tally),
            "Percent": (50 * tally["halves"] / tally["games"]).round(1),
            "Events won": entered["winner"].sum().reindex(people.index, fill_value=0),
            "Best place": placed.min().reindex(people.index).astype("Int64"),
            "Club rating": main["now"].astype("Int64"),
            "Other names": people["other_names"],
            "Rating type": main["rating_type"],
            **{kind: own.reindex(people.index).astype("Int64") for kind, own in by_type.items()},
        },
        "Games played at the board: byes and forfeits are left out. Club rating is the first "
        "that the player has of classical, rapid, blitz and Go.",
    )


def games(frames: Frames) -> Table:
    played, names = frames.games, frames.players["shown"]
    return _table(
        "Games",
        {
            **_when(played, frames),
            "Round": played["round"].astype("Int64").where(played["round"] > 0),
            "White": played["white"].map(names),
            "Result": played["result"],
            "Black": played["black"].map(names),
            "White no.": played["white"],
            "Black no.": played["black"],
            "Rated": played["rated"].map({True: "Yes", False: "No"}),
            "Kind": played["kind"],
        },
    )


def _latest_ratings(frames: Frames) -> pd.DataFrame:
    """A row for each player and rating type: classical first, and in each the highest first."""
    ratings = frames.ratings.groupby(["rating_type", "player"], as_index=False).agg(
        start=("before", "first"),
        now=("after", "last"),
        peak=("after", "max"),
        games=("games", "sum"),
    )
    ratings = ratings.assign(order=ratings["rating_type"].map(_TYPE_ORDER))
    return ratings.sort_values(["order", "now", "player"], ascending=[True, False, True])


def club_ratings(frames: Frames, options: Options) -> Table:
    ratings = _latest_ratings(frames)
    return _table(
        "Club ratings",
        {
            "Rank": [rank for _, own in ratings.groupby("order") for rank in _ranks(own["now"])],
            "Name": ratings["player"].map(frames.players["shown"]),
            "Club rating": ratings["now"],
            "Change": ratings["now"] - ratings["start"],
            "Start": ratings["start"],
            "Peak": ratings[["start", "peak"]].max(axis="columns"),
            "Games": ratings["games"],
            "Player no.": ratings["player"],
            "Rating type": ratings["rating_type"],
        },
        f"Elo after every round, with K = {options.k}, carried from each event to the next. "
        "Classical, rapid, blitz and Go are rated apart. A newcomer starts from the rating in "
        "their first event, or else from that field's average.",
    )


def rating_history(frames: Frames) -> Table:
    keys = ["player", "event"]
    steps = frames.ratings.merge(frames.entries, how="left", on=keys)
    steps = steps.sort_values(keys, kind="stable")
    return _table(
        "Rating history",
        {
            "Name": steps["player"].map(frames.players["shown"]),
            "Before": steps["before"],
            "After": steps["after"],
            "Change": steps["after"] - steps["before"],
            **_when(steps, frames),
            "Place": _places(steps),
            "Points": steps["points"] / POINT,
            "Player no.": steps["player"],
            "Rating type": steps["rating_type"],
        },
        "Each player's events, in the order in which they were rated.",
    )


def grand_prix(frames: Frames, options: Options) -> Table:
    entries, scale = frames.entries[frames.entries["place"] > 0], options.place_points
    # A ladder has a rung even for someone who never came.
    seats = frames.games.melt("event", ["white", "black"], value_name="player")
    came = entries[["event", "player"]].merge(
        seats[["event", "player"]].drop_duplicates(), how="left", indicator=True
    )
    entries = entries[(came["_merge"] == "both").to_numpy() | (entries["points"] > 0)]
    if scale:
        places = entries[["place", "last_place"]].itertuples(index=False)
        shares = [sum(scale[first - 1 : last]) // (last - first + 1) for first, last in places]
        entries = entries.assign(points=shares)
        worth = (
            f"Places earn {join_words([as_text(amount) for amount in scale], most=99)} points; "
            "a shared place shares them."
        )
    else:
        entries, worth = _on_one_scale(entries, frames.events)
    ordered = entries.sort_values("points", ascending=False, kind="stable")
    ordered = ordered.assign(nth=ordered.groupby("player").cumcount() + 1)
    best = ordered[ordered["nth"] <= options.best].pivot(
        index="player", columns="nth", values="points"
    )
    totals = best.sum(axis="columns").astype(int).sort_values(ascending=False, kind="stable")
    totals = totals[totals > 0]
    best = best.reindex(totals.index)
    return _table(
        "Grand prix",
        {
            "Rank": _ranks(totals),
            "Name": frames.players["shown"].reindex(totals.index),
            "Total": [as_number(total) for total in totals],
            "Events": _counts(entries["player"], best),
            **{f"Best {nth}": best[nth] / POINT for nth in best.columns},
        },
        f"The total of each player's best {pluralise(options.best, 'event')}. {worth} Team "
        "events and fragments do not count.",
    )


def _on_one_scale(entries: pd.DataFrame, events: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """The entries with the points that they would have made in an event of the usual length."""
    counted = events.loc[entries["event"].unique()]
    usual = median_low(counted["full_score"].tolist() or [0])
    event = entries["event"]
    by_points = (entries["points"] / event.map(counted["full_score"])).clip(0, 1)
    rivals = (event.map(event.value_counts()) - 1).clip(lower=1)
    by_place = 1 - (entries.groupby("event")["place"].rank() - 1) / rivals
    shares = by_points.where(event.map(counted["by_points"]).astype(bool), by_place)
    worth = f"Whatever its length, an event is worth {usual / POINT:g} points for a perfect score."
    if not counted["by_points"].all():
        worth += " A knock-out, a ladder or Keizer gives that to the first, and evenly less below."
    return entries.assign(points=(shares * usual).round().astype(int)), worth


def head_to_head(frames: Frames) -> Table:
    by_pair = frames.sides.groupby(["player", "opponent"])
    pairs = by_pair[_TALLY].sum().assign(event=by_pair["event"].max())
    against = pairs["halves"].swaplevel().reindex(pairs.index).to_numpy()
    pairs = pairs.assign(lead=pairs["halves"] - against).reset_index()
    ahead = (pairs["lead"] > 0) | ((pairs["lead"] == 0) & (pairs["player"] < pairs["opponent"]))
    pairs = pairs[ahead].sort_values("games", ascending=False, kind="stable")
    return _table(
        "Head to head",
        {
            "Name": pairs["player"].map(frames.players["shown"]),
            "Opponent": pairs["opponent"].map(frames.players["shown"]),
            **_record(pairs),
            "Last met": pairs["event"].map(frames.events["date"]),
        },
        "Each pair once, as the player who is ahead sees it; those who met most often come first.",
    )


def opponents(frames: Frames) -> Table:
    """Head to head from both sides: each player's opponents, those met most often first."""
    pairs = frames.sides.groupby(["player", "opponent"], as_index=False)[_TALLY].sum()
    pairs = pairs.sort_values(["player", "games", "opponent"], ascending=[True, False, True])
    numbers: dict[str, Values] = {"Player no.": pairs["player"], "Opponent no.": pairs["opponent"]}
    return _table("Opponents", numbers | _record(pairs))


def _places(rows: pd.DataFrame) -> list[Value]:
    places = rows[["place", "last_place"]].fillna(0).astype(int).itertuples(index=False)
    return [shown_rank(first, last) if first else None for first, last in places]


def _record(tally: pd.DataFrame) -> "dict[str, Values]":
    counts: dict[str, Values] = {name.capitalize(): tally[name] for name in _TALLY[:-1]}
    return counts | {"Points": tally["halves"] / 2}


def _when(rows: pd.DataFrame, frames: Frames) -> "dict[str, Values]":
    facts = {"Date": "date", "Event": "title", "Section": "section"}
    known = {heading: rows["event"].map(frames.events[fact]) for heading, fact in facts.items()}
    return {"Event no.": rows["event"], **known}


def _counts(numbers: "pd.Series[int]", rows: pd.DataFrame) -> "pd.Series[int]":
    """How often each of these rows' numbers occurs."""
    return numbers.value_counts().reindex(rows.index, fill_value=0)


def _ranks(merit: "pd.Series[int]") -> list[Value]:
    first = merit.rank(method="min", ascending=False).astype(int)
    last = merit.rank(method="max", ascending=False).astype(int)
    return [shown_rank(*places) for places in zip(first, last, strict=True)]


def _table(title: str, columns: "dict[str, Values]", *notes: str) -> Table:
    declared = [
        Column(heading, _LOOKS.get(kind, Look.PLAIN), _NUMBER_FORMATS.get(kind, ""))
        for heading in columns
        for kind in [heading.rstrip(" 0123456789")]
    ]
    return Table(title, declared, list(zip(*map(_plain, columns.values()), strict=True)), "", notes)


def _plain(values: "Values") -> Sequence[Value]:
    """Python's own types, with None for a gap and 3 for 3.0."""
    if not isinstance(values, pd.Series):
        return values
    cells = values.astype(object).where(values.notna(), None).tolist()
    if values.dtype.kind != "f":
        return cells
    return [int(cell) if cell is not None and cell.is_integer() else cell for cell in cells]
