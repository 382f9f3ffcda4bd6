"""The results in a crosstable: round by round, or as a grid of player against player."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, combinations, zip_longest

from sheetpair.formats.crosstable.blocks import TableBlock, TableRow
from sheetpair.formats.crosstable.notation import Notation, grid_codes, is_diagonal
from sheetpair.formats.crosstable.players import PlayerColumns
from sheetpair.formats.imported import Remarks
from sheetpair.formats.scorecards import HALVES, NO_MARK, ListedCard, ListedRound, Mark, by_number
from sheetpair.formats.two_games import gives_two_games, in_matching_order, two_marks
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.messages import SheetPairError, invalid
from sheetpair.model.parsing import read_number
from sheetpair.model.points import POINT
from sheetpair.model.records import COLOUR_NAMES, OPPOSITE, Game, GameKind
from sheetpair.model.results import AWARDED_BYES

_WALL_CHART_CELL = re.compile(r"([WB]) ?([0-9]{1,5})", re.IGNORECASE)


def numberings(block: TableBlock) -> list[list[int]]:
    """How cells may name an opponent: by starting rank, row or place. IDs follow the first."""
    fields, rows = block.headings.fields, block.rows
    by_row = list(range(1, len(rows) + 1))
    found = []
    for name in ("sno", "no"):
        numbers = [row.number(fields.get(name)) for row in rows]
        if all(numbers):
            found.append(numbers)
        elif any(number not in (0, place) for place, number in enumerate(numbers, 1)):
            text = "This player has no number. Fill it in."
            raise invalid(text, address=rows[numbers.index(0)].address)
    unheaded, ranks = (
        [row.number(column) for row in rows]
        for column in (min(block.headings.unknown, default=None), fields.get("rank"))
    )
    return found + [numbers for numbers in (unheaded, by_row, ranks) if sorted(numbers) == by_row]


def places_in(block: TableBlock) -> list[int]:
    """Each row's published place, or 0. A table in that order leaves a shared place blank."""
    places = [row.number(block.headings.fields.get("rank")) for row in block.rows]
    stated = [place for place in places if place]
    return list(accumulate(places, max)) if stated == sorted(stated) else places


def score_in(text: str) -> int | None:
    with suppress(ValueError):
        return round(read_number(text.replace(" 1/2", "½").partition("/")[0]) * POINT)
    return None


def _cards(block: TableBlock, marks: Sequence[list[Mark]], remarks: Remarks) -> list[ListedCard]:
    fields, columns = block.headings.fields, PlayerColumns(block, remarks)
    if (column := fields.get("total")) is not None:
        texts = [row.cell(column) or row.under(column) for row in block.rows]
        totals = [score_in(text) for text in texts]
        for row, text, total in zip(block.rows, texts, totals, strict=True):
            if total is None and any(map(str.isdigit, text)):
                remarks.repair_often("A total that cannot be read is left unchecked", row.address)
    else:
        # chess-results.com leaves Pts. out where the first tie-break is the score.
        scores = [score_in(row.cell(fields.get("first_tie_break"))) for row in block.rows]
        sums = [POINT // 2 * sum(HALVES[mark[2]] for mark in card) for card in marks]
        fits = 4 * sum(a == b for a, b in zip(scores, sums, strict=True)) >= 3 * len(sums)
        totals = scores if fits else [None] * len(sums)
    for row in () if columns.is_go else block.rows:
        if row.cell(fields.get("rank")).strip("-–=.") and not row.number(fields["rank"]):
            remarks.repair_often("A place that cannot be read is taken as blank", row.address)
    cards = [
        ListedCard(
            columns.player(row, number)._replace(published_place=place), card, total, row.address
        )
        for row, number, place, card, total in zip(
            block.rows, numberings(block)[0], places_in(block), marks, totals, strict=True
        )
    ]
    return sorted(cards, key=lambda card: card.player.id)


def _unreadable(row: TableRow, text: str, where: str, example: str) -> SheetPairError:
    return invalid(
        f"'{text[:40]}' {where} is no result. Type it like {example}.", address=row.address
    )


def round_cards(block: TableBlock, remarks: Remarks) -> list[ListedCard]:
    """Each player's results by round. Empty where no cell names an opponent, as in a grid.

    Where a round has two games, each has a mark of its own.
    """
    spans = block.headings.results
    texts = [[row.joined(span) for span in spans] for row in block.rows]
    if _is_wall_chart(block, texts):
        texts = [_from_wall_chart(row, spans) for row in block.rows]
    distinct = {text for row in texts for text in row}
    notation = Notation(distinct)
    meaning = {text: notation.mark(text) for text in distinct}
    if has_two_games := any(map(gives_two_games, distinct)):
        meaning |= {text: pair[0] for text in distinct if (pair := two_marks(text))}
    readable = sum(bool(mark and mark[0]) for mark in meaning.values())
    if readable <= list(meaning.values()).count(None):
        return []
    if len(spans) > MAX_ROUNDS:
        raise invalid(f"The table is over the limit of {MAX_ROUNDS} rounds.")
    if not all(spans):
        raise invalid(f"The table has no column for round {spans.index(range(0)) + 1}. Add it.")
    marks = []
    for row, cells in zip(block.rows, texts, strict=True):
        card = []
        for number, (text, span) in enumerate(zip(cells, spans, strict=True), 1):
            if not (mark := meaning[text]):
                raise _unreadable(row, text, f"in round {number}", "12w1, W12 or 12:W")
            if has_two_games:
                card += two_marks(text) or [mark, (mark[0], OPPOSITE[mark[1]], mark[2])]
                continue
            colour = row.under(span.start).upper()
            card.append((mark[0], colour, mark[2]) if mark[0] and colour in COLOUR_NAMES else mark)
        marks.append(card)
    if len(marks) > 2 and all(m[0] in (0, n) for card in marks for n, m in enumerate(card, 1)):
        return []  # US Chess heads the columns of a grid as rounds.
    cards = _cards(block, _by_starting_rank(block, marks), remarks)
    return in_matching_order(cards) if has_two_games else cards


def _by_starting_rank(block: TableBlock, marks: list[list[Mark]]) -> list[list[Mark]]:
    def agreement(numbers: list[int]) -> int:
        cards = dict(zip(numbers, marks, strict=True))
        return sum(
            mark[0] in cards and cards[mark[0]][index][0] == number
            for number, card in cards.items()
            for index, mark in enumerate(card)
        )

    ranks = dict(zip(max(numberings(block), key=agreement), numberings(block)[0], strict=True))
    ranks[0] = 0
    return [[(ranks.get(mark[0], mark[0]), *mark[1:]) for mark in card] for card in marks]


def _is_wall_chart(block: TableBlock, texts: Sequence[Sequence[str]]) -> bool:
    """There `W 12` is White against 12, and the running score stands under it."""
    letters = {m[1].upper() for row in texts for t in row if (m := _WALL_CHART_CELL.fullmatch(t))}
    first = block.headings.results[0].start
    return len(letters) == 2 and any(re.search("[0-9]", row.under(first)) for row in block.rows)


def _from_wall_chart(row: TableRow, spans: Sequence[range]) -> list[str]:
    cells, before = [], 0
    for span in spans:
        text, under = row.joined(span), row.under(span.start).upper()
        score = score_in(under.strip("XFHBUZ "))
        gain = {0: "0", POINT // 2: "½", POINT: "1"}.get(-1 if score is None else score - before)
        before = before if score is None else score
        if game := _WALL_CHART_CELL.fullmatch(text):
            result = "+" if "X" in under else "-" if "F" in under else gain or ""
            text = f"{game[2]}{game[1]}{result}"
        elif gain:
            text = gain
        cells.append(text)
    return cells


def grid_columns(block: TableBlock) -> list[int] | None:
    """For each row the index of its own column, if the table is a grid."""
    spans, rows = block.headings.results, block.rows
    if not all(spans) or not 1 < len(rows) <= len(spans) or "1.Rd" in block.labels:
        return None
    for numbers in numberings(block):
        if all(0 < number <= len(spans) for number in numbers) and all(
            is_diagonal(row.joined(spans[number - 1]))
            for row, number in zip(rows, numbers, strict=True)
        ):
            return [number - 1 for number in numbers]
    return None


def _usual_scores(cells: set[str]) -> dict[str, str]:
    """A grid may hold the points of a game at 3, 1, 0 or at 2, 1, 0."""
    scores = {cell for cell in cells if not is_diagonal(cell)} - {"+"}
    win = max(scores, default="")
    return {win: "1", "1": "½"} if win in ("2", "3") and scores <= {win, "1", "0"} else {}


def grid_games(block: TableBlock, remarks: Remarks) -> tuple[list[ListedCard], list[Game]] | None:
    """The players and games of a grid, with no rounds or colours. None if it is no grid."""
    columns = grid_columns(block)
    if not columns:
        return None
    if len(columns) > MAX_ROUNDS + 1:
        raise invalid(f"The grid is over the limit of {MAX_ROUNDS} games a player.")
    numbers = numberings(block)[0]
    cells = {row.joined(span) for row in block.rows for span in block.headings.results}
    usual = _usual_scores(cells)
    if not any(grid_codes(usual.get(text, text)) for text in cells):
        return None
    codes: dict[tuple[int, int], list[str]] = {}
    for row, player in zip(block.rows, numbers, strict=True):
        for column, opponent in zip(columns, numbers, strict=True):
            text = row.joined(block.headings.results[column]) if opponent != player else ""
            if (found := grid_codes(usual.get(text, text))) is None or len(found) > 4:
                raise _unreadable(row, text, f"under {column + 1}", "1, ½, 0, + or -, one a game")
            codes[player, opponent] = found
    return _all_games(block, codes, remarks) if any(codes.values()) else None


def unordered_games(
    block: TableBlock, cards: Sequence[ListedCard], remarks: Remarks
) -> tuple[list[ListedCard], list[Game]]:
    """Under `Game 1`, `Game 2` each player's games are in an order of their own."""
    if len(cards) > MAX_ROUNDS + 1:
        raise invalid(f"The table is over the limit of {MAX_ROUNDS} games a player.")
    codes = defaultdict(list)
    for card in cards:
        for opponent, _, code in card.marks:
            codes[card.player.id, opponent].append(code)
    return _all_games(block, codes, remarks)


def _all_games(
    block: TableBlock, codes: Mapping[tuple[int, int], list[str]], remarks: Remarks
) -> tuple[list[ListedCard], list[Game]]:
    numbers = numberings(block)[0]
    marks = [[(o, "", code) for o in numbers for code in codes[player, o]] for player in numbers]
    byes = dict(zip(numbers, _byes_beside_grid(block, marks), strict=True))
    marks = [card + byes[player] for card, player in zip(marks, numbers, strict=True)]
    cards = _cards(block, marks, remarks)
    numbered = by_number(cards)
    games: list[Game] = []
    for one, other in combinations(numbered, 2):
        for own, theirs in zip_longest(codes[one, other] or [""], codes[other, one], fillvalue=""):
            sides = {one: (other, "", own), other: (one, "", theirs)}
            if bool(own) != bool(theirs):
                sides[other if own else one] = NO_MARK
            game = ListedRound(numbered, sides, 0, remarks).games(dict.fromkeys(sides, 0))[0]
            games.append(game._replace(board=len(games) + 1))
    # A workbook takes a row with no round only if it is of this kind.
    games += [
        Game("", 0, player, 0, AWARDED_BYES[HALVES[mark[2]]], kind=GameKind.COLOURS_UNKNOWN)
        for player in numbered
        for mark in byes[player]
    ]
    return cards, games


def _byes_beside_grid(block: TableBlock, marks: Sequence[list[Mark]]) -> list[list[Mark]]:
    """SheetPair's grid has under Other the points that were not made against anyone in it."""
    column = block.labels.index("Other") if "Other" in block.labels else None
    others = [max(score_in(row.cell(column)) or 0, 0) for row in block.rows]
    totals = (score_in(row.cell(block.headings.fields.get("total"))) or 0 for row in block.rows)
    halves = sum(HALVES[mark[2]] for card in marks for mark in card)
    win = max(round(2 * (sum(totals) - sum(others)) / POINT / max(halves, 1)), 1) * POINT
    return [
        [(0, "", "F")] * min(points // win, MAX_ROUNDS) + [(0, "", "H")] * bool(points % win)
        for points in others
    ]
