"""Reading and writing the records that steer a pairing: byes, acceleration, forbidden pairs."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby

from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.swiss.acceleration import virtual_points
from sheetpair.engine.systems.swiss.keep_apart import forbidden_groups
from sheetpair.formats.federation_section import FederationSection
from sheetpair.formats.imported import Remarks
from sheetpair.formats.scorecards import NO_MARK, ListedCard
from sheetpair.formats.trf.records import Records, TrfRecord, columns, score_text
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.points import as_number


def _runs(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """1, 2, 3, 7 is (1, 3), (7, 7)."""
    steps = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    return [(run[0][1], run[-1][1]) for run in (list(pairs) for _, pairs in steps)]


def _span(first: int, last: int) -> str:
    return f"{first}-{last}" if last > first else str(first)


def _in_rounds(first: int, last: int) -> str:
    return f"in round{'s' if last > first else ''} {_span(first, last)}"


def _round_range(record: TrfRecord, first: int, last: int) -> tuple[int, int]:
    if not 1 <= first <= min(last or first, MAX_ROUNDS):
        raise record.unreadable(_span(first, last), "a range of rounds")
    return first, min(last or first, MAX_ROUNDS)


def _known(
    record: TrfRecord, ids: list[int], players: Collection[int], remarks: Remarks
) -> list[int]:
    if any(player and player not in players for player in ids):
        remarks.repair_often("A number that no player has is left out", record.address)
    return [player for player in dict.fromkeys(ids) if player in players]


def mark_announced_byes(
    records: Records, cards: Mapping[int, ListedCard], paired: int, remarks: Remarks
) -> None:
    """Records 240 and XXZ, where the player's own line does not say the same or otherwise."""
    for record in records.all("240", "XXZ"):
        if record.text[0] != "2":
            code, number, ids = "Z", paired + 1, record.wholes(4)
        else:
            code, (number, *ids) = record.field(4, 5).upper() or "Z", record.wholes(6) or [0]
            _round_range(record, number, number)
        if code not in ("F", "H", "Z"):
            raise record.unreadable(code, "F, H or Z")
        for player in _known(record, ids, cards, remarks):
            marks = cards[player].marks
            marks.extend([NO_MARK] * (number - len(marks)))
            if marks[number - 1] == NO_MARK:
                marks[number - 1] = (0, "", code)


def read_virtual_points(
    records: Records, players: Collection[int], remarks: Remarks, score: tuple[int, int] = (9, 13)
) -> str:
    """The text of the Virtual points setting. `score` are the columns of record 250 that count."""
    given: dict[tuple[int, int, int], set[int]] = defaultdict(set)
    for record in records.all("250"):
        first, last = _round_range(record, record.whole(15, 17), record.whole(19, 21))
        low = record.whole(23, 26)
        ids = range(low, (record.whole(28, 31) or low) + 1)
        # The standard's own example for teams has match points where game points belong.
        amount = record.points(record.field(*score) or record.field(9, 13))
        given[first, last, amount].update(filter(players.__contains__, ids))
    for record in () if given else records.all("XXA"):
        starts = range(9, min(len(record.text), 9 + 5 * MAX_ROUNDS), 5)
        amounts = [record.points(record.field(start, start + 4)) for start in starts]
        player = _known(record, [record.whole(4, 8)], players, remarks)
        for amount, pairs in groupby(enumerate(amounts, 1), lambda pair: pair[1]):
            numbers = [number for number, _ in pairs]
            given[numbers[0], numbers[-1], amount].update(player)
    return "; ".join(
        f"{' '.join(_span(*run) for run in _runs(ids))} get {as_number(amount)} "
        f"{_in_rounds(first, last)}"
        for (first, last, amount), ids in sorted(given.items())
        if amount and ids
    )


def read_forbidden_pairs(records: Records, players: Collection[int], remarks: Remarks) -> str:
    """The text of the Forbidden pairs setting."""
    groups = []
    for record in records.all("260", "XXP"):
        when, start = "", 4
        if record.text[0] == "2":
            first, last = record.whole(5, 7), record.whole(9, 11)
            when = (
                f" {_in_rounds(*_round_range(record, first or 1, last))}" if first or last else ""
            )
            start = 12
        ids = _known(record, record.wholes(start), players, remarks)
        if len(ids) > 1:
            groups.append(" ".join(map(str, ids)) + when)
    return "; ".join(groups)


def trf26_restrictions(
    numbered: FederationSection, announced: Mapping[int, Mapping[int, str]]
) -> Iterator[str]:
    """The byes of the coming round stand on the players' lines; those of later ones here."""
    for number, byes in announced.items():
        for code in "FHZ" if number > numbered.rounds + 1 else ():
            if ids := sorted(numbered.numbers[player] for player in byes if byes[player] == code):
                yield f"240 {code} {number:03}{columns(ids)}"
    section = numbered.section
    in_match_points = section.features.pairs_teams and not section.settings.by_game_points
    rounds_of: dict[tuple[int, int, int], list[int]] = defaultdict(list)
    for number, bonuses in _bonuses(numbered).items():
        for amount in sorted(set(bonuses.values())):
            for low, high in _runs(player for player in bonuses if bonuses[player] == amount):
                rounds_of[amount, low, high].append(number)
    for (amount, low, high), numbers in rounds_of.items():
        scores = (
            f"{score_text(amount, 4):>4}".ljust(9) if in_match_points else score_text(amount, 4)
        )
        for first, last in _runs(numbers):
            yield f"250 {scores:>9} {first:3} {last:3} {low:4} {high:4}"
    for group, numbers in _groups(numbered).items():
        for first, last in _runs(numbers):
            yield f"260 {first:3} {last:3}{columns(group)}"


def javafo_restrictions(numbered: FederationSection) -> Iterator[str]:
    """XXP knows no rounds, so it lists those who may not meet in the coming or last one."""
    if numbered.section.features.pairs_teams:
        return
    bonuses = _bonuses(numbered)
    for player in sorted({player for by_player in bonuses.values() for player in by_player}):
        amounts = (score_text(by_player.get(player, 0), 4) for by_player in bonuses.values())
        yield f"XXA {player:4}" + "".join(f" {amount:>4}" for amount in amounts)
    coming = min(numbered.rounds + 1, len(_rounds(numbered)))
    for group, numbers in _groups(numbered).items():
        if coming in numbers:
            yield f"XXP {' '.join(map(str, group))}"


def entrant_numbers(numbered: FederationSection) -> Mapping[int, int]:
    """By entrant, its number in the file."""
    if not numbered.section.features.pairs_teams:
        return numbered.numbers
    return {team.id: n for n, team in enumerate(system_of(numbered.section).entrants, 1)}


def _rounds(numbered: FederationSection) -> range:
    settings = numbered.section.settings
    if not numbered.section.features.pairs_by_score:
        return range(0)
    return range(1, (settings.rounds or numbered.rounds + 1) + 1)


def _bonuses(numbered: FederationSection) -> dict[int, dict[int, int]]:
    """By round and by number in the file."""
    numbers = entrant_numbers(numbered)
    return {
        number: {
            numbers[player]: amount
            for player, amount in virtual_points(numbered.section, number).items()
            if amount and player in numbers
        }
        for number in _rounds(numbered)
    }


def _groups(numbered: FederationSection) -> dict[tuple[int, ...], list[int]]:
    """The rounds in which each group is kept apart."""
    groups, numbers = defaultdict(list), entrant_numbers(numbered)
    for number in _rounds(numbered):
        found = (
            tuple(sorted(numbers[player] for player in group if player in numbers))
            for group in forbidden_groups(numbered.section, number)
        )
        for group in dict.fromkeys(found):
            if len(group) > 1:
                groups[group].append(number)
    return groups
