"""The records that steer a pairing, so that another engine pairs as SheetPair does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from sheetpair.engine.pairing.acceleration import virtual_points
from sheetpair.engine.pairing.keep_apart import forbidden_groups
from sheetpair.engine.systems import Family
from sheetpair.formats.ledger import Ledger
from sheetpair.formats.trf.records import score_text
from sheetpair.formats.trf.restrictions import runs


def modern(ledger: Ledger, announced: Mapping[int, Mapping[int, str]]) -> Iterator[str]:
    """The byes of the coming round stand on the players' lines; those of later ones here."""
    for number, byes in announced.items():
        for code in "FHZ" if number > ledger.rounds + 1 else ():
            if ids := sorted(ledger.numbers[player] for player in byes if byes[player] == code):
                yield f"240 {code} {number:03}{columns(ids)}"
    rounds_of: dict[tuple[int, int, int], list[int]] = defaultdict(list)
    for number, bonuses in _bonuses(ledger).items():
        for amount in sorted(set(bonuses.values())):
            for low, high in runs(player for player in bonuses if bonuses[player] == amount):
                rounds_of[amount, low, high].append(number)
    for (amount, low, high), numbers in rounds_of.items():
        for first, last in runs(numbers):
            yield f"250      {score_text(amount, 4):>4} {first:3} {last:3} {low:4} {high:4}"
    for group, numbers in _groups(ledger).items():
        for first, last in runs(numbers):
            yield f"260 {first:3} {last:3}{columns(group)}"


def javafo(ledger: Ledger) -> Iterator[str]:
    """XXP knows no rounds, so it lists those who may not meet in the coming or last one."""
    bonuses = _bonuses(ledger)
    for player in sorted({player for by_player in bonuses.values() for player in by_player}):
        amounts = (score_text(by_player.get(player, 0), 4) for by_player in bonuses.values())
        yield f"XXA {player:4}" + "".join(f" {amount:>4}" for amount in amounts)
    coming = min(ledger.rounds + 1, len(_rounds(ledger)))
    for group, numbers in _groups(ledger).items():
        if coming in numbers:
            yield f"XXP {' '.join(map(str, group))}"


def columns(numbers: Iterable[int]) -> str:
    return "".join(f" {number:4}" for number in numbers)


def _rounds(ledger: Ledger) -> range:
    settings = ledger.section.settings
    if settings.system.family != Family.SWISS:
        return range(0)
    return range(1, (settings.rounds or ledger.rounds + 1) + 1)


def _bonuses(ledger: Ledger) -> dict[int, dict[int, int]]:
    """By round and by number in the file."""
    return {
        number: {
            ledger.numbers[player]: amount
            for player, amount in virtual_points(ledger.section, number).items()
            if amount and player in ledger.numbers
        }
        for number in _rounds(ledger)
    }


def _groups(ledger: Ledger) -> dict[tuple[int, ...], list[int]]:
    """The rounds in which each group is kept apart."""
    groups = defaultdict(list)
    for number in _rounds(ledger):
        found = (
            tuple(sorted(ledger.numbers[player] for player in group if player in ledger.numbers))
            for group in forbidden_groups(ledger.section, number)
        )
        for group in dict.fromkeys(found):
            if len(group) > 1:
                groups[group].append(number)
    return groups
