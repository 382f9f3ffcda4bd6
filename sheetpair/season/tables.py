"""The season's tables, each defined once for the workbook, the page and the CSV files."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from sheetpair.engine.standings.players import shown_rank
from sheetpair.model.cells import Value
from sheetpair.model.points import POINT, as_number, as_text
from sheetpair.model.text import join_words, pluralise
from sheetpair.season.frames import Frames
from sheetpair.season.options import Options
from sheetpair.tables.table import Column, Look, Table

if TYPE_CHECKING:
    Values = pd.Series[Any] | Sequence[Value]

UNDATED = "Undated"
_TALLY = ["games", "won", "drawn", "lost", "halves"]
_LOOKS = {
    "Name": Look.BOLD,
    "Winner": Look.BOLD,
    "Total": Look.BOLD,
    "Club rating": Look.BOLD,
    "Rank": Look.CENTRE,
    "Place": Look.CENTRE,
    "Result": Look.CENTRE,
}
_NUMBER_FORMATS = {"Change": "+0;-0;0", "Percent": "0", "Total": "0.0#", "Best": "0.0#"}


def events(frames: Frames) -> Table:
    held = frames.events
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
            "Note": ["" if day else UNDATED for day in held["date"]],
            "File": held["file"],
        },
        "In date order. Undated events come last, and count last for the club rating. Where a file "
        "names no tie-breaks, SheetPair's usual ones decide.",
    )


def players(frames: Frames) -> Table:
    people, entered = frames.players, frames.entries.groupby("player")
    tally = frames.sides.groupby("player")[_TALLY].sum().reindex(people.index, fill_value=0)
    placed = frames.entries[frames.entries["place"] > 0].groupby("player")["place"]
    rating = frames.ratings.groupby("player")["after"].last()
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
            "Club rating": rating.reindex(people.index).astype("Int64"),
            "Other names": people["other_names"],
        },
        "Games played at the board: byes and forfeits are left out.",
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


def club_ratings(frames: Frames, options: Options) -> Table:
    history = frames.ratings.groupby("player")
    rated = frames.games[frames.games["rated"]]
    ratings = history.agg(start=("before", "first"), now=("after", "last"), peak=("after", "max"))
    ratings = ratings.sort_values("now", ascending=False, kind="stable")
    return _table(
        "Club ratings",
        {
            "Rank": _ranks(ratings["now"]),
            "Name": frames.players["shown"].reindex(ratings.index),
            "Club rating": ratings["now"],
            "Change": ratings["now"] - ratings["start"],
            "Start": ratings["start"],
            "Peak": ratings[["start", "peak"]].max(axis="columns"),
            "Games": _counts(pd.concat([rated["white"], rated["black"]]), ratings),
            "Player no.": ratings.index.tolist(),
        },
        f"Elo after every round, with K = {options.k}, carried from each event to the next. A "
        "newcomer starts from the rating in their first event, or else from that field's average.",
    )


def rating_history(frames: Frames) -> Table:
    keys = ["player", "event"]
    steps = frames.ratings.merge(frames.entries, how="left", on=keys)
    steps = steps.sort_values(keys, kind="stable")
    places = steps[["place", "last_place"]].fillna(0).astype(int).itertuples(index=False)
    return _table(
        "Rating history",
        {
            "Name": steps["player"].map(frames.players["shown"]),
            "Before": steps["before"],
            "After": steps["after"],
            "Change": steps["after"] - steps["before"],
            **_when(steps, frames),
            "Place": [shown_rank(first, last) if first else None for first, last in places],
            "Points": steps["points"] / POINT,
            "Player no.": steps["player"],
        },
        "Each player's events, in the order in which they were rated.",
    )


def grand_prix(frames: Frames, options: Options) -> Table:
    entries, scale = frames.entries[frames.entries["place"] > 0], options.place_points
    if scale:
        places = entries[["place", "last_place"]].itertuples(index=False)
        shares = [sum(scale[first - 1 : last]) // (last - first + 1) for first, last in places]
        entries = entries.assign(points=shares)
    ordered = entries.sort_values("points", ascending=False, kind="stable")
    ordered = ordered.assign(nth=ordered.groupby("player").cumcount() + 1)
    best = ordered[ordered["nth"] <= options.best].pivot(
        index="player", columns="nth", values="points"
    )
    totals = best.sum(axis="columns").astype(int).sort_values(ascending=False, kind="stable")
    totals = totals[totals > 0]
    best = best.reindex(totals.index)
    worth = (
        f"Places earn {join_words([as_text(amount) for amount in scale], most=99)} points; "
        "a shared place shares them."
        if scale
        else "An event is worth the points scored in it."
    )
    return _table(
        "Grand prix",
        {
            "Rank": _ranks(totals),
            "Name": frames.players["shown"].reindex(totals.index),
            "Total": [as_number(total) for total in totals],
            "Events": _counts(entries["player"], best),
            **{f"Best {nth}": best[nth] / POINT for nth in best.columns},
        },
        f"The total of each player's best {pluralise(options.best, 'event')}. {worth}",
    )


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
