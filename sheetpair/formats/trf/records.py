"""A TRF's lines, by the code that starts each."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sheetpair.formats.imported import require_few_lines
from sheetpair.model.messages import SheetPairError, invalid
from sheetpair.model.parsing import read_number
from sheetpair.model.points import POINT

_LONGEST_LINE = 60_000
"""Room for a record that lists every player."""
_UNSEEN = dict.fromkeys([*range(9), 11, 12, *range(14, 32), 0xA0, 0x202F], " ") | {0xFEFF: ""}


class TrfRecord(NamedTuple):
    line: int
    text: str

    @property
    def address(self) -> str:
        return f"line {self.line}"

    @property
    def value(self) -> str:
        """The free text after the code."""
        return " ".join(self.text[3:].split())

    def field(self, first: int, last: int) -> str:
        """Columns count from 1 and include both ends, as in the standard."""
        return self.text[first - 1 : last].strip()

    def whole(self, first: int, last: int) -> int:
        """A blank is 0."""
        return self._whole(self.field(first, last) or "0")

    def wholes(self, first: int) -> list[int]:
        """All the numbers from this column on."""
        return [self._whole(word) for word in self.text[first - 1 :].replace(",", " ").split()]

    def points(self, text: str) -> int:
        try:
            amount = read_number(text or "0") * POINT
        except ValueError:
            raise self.unreadable(text, "a score") from None
        if amount.denominator != 1 or not 0 <= amount <= 100 * POINT:
            raise self.unreadable(text, "a score from 0 to 100")
        return int(amount)

    def unreadable(self, found: str, wanted: str) -> SheetPairError:
        return invalid(
            f"This {self.text[:3]} record has '{found[:40]}' where {wanted} belongs. Correct it "
            "in a text editor, keeping the columns in line, or export the file again.",
            address=self.address,
        )

    def _whole(self, text: str) -> int:
        if not (text.isdecimal() and len(text) < 6):
            raise self.unreadable(text, "a number")
        return int(text)


class Records:
    def __init__(self, text: str) -> None:
        require_few_lines(text)
        self.by_code: dict[str, list[TrfRecord]] = defaultdict(list)
        # Not splitlines, which also breaks at characters that a name may hold.
        for number, line in enumerate(re.split(r"\r*\n|\r", text), 1):
            line = line[:_LONGEST_LINE]
            if line := (line if line.isprintable() else line.translate(_UNSEEN)).strip():
                if line[:8].isdecimal() and len(line) > 20:
                    continue  # a ruler, which may well start with 012
                self.by_code[line[:3].upper()].append(TrfRecord(number, line))

    def all(self, *codes: str) -> list[TrfRecord]:
        return sorted(record for code in codes for record in self.by_code.get(code, ()))

    def last(self, *codes: str) -> TrfRecord | None:
        """The last of these that has a value."""
        return next((record for record in reversed(self.all(*codes)) if record.value), None)

    def value(self, *codes: str) -> str:
        record = self.last(*codes)
        return record.value if record else ""


def score_text(amount: int, width: int) -> str:
    """With one decimal, or two where needed, as far as the columns allow."""
    text = f"{amount / POINT:.2f}".removesuffix("0")
    if len(text) > width:
        text = text.removesuffix(".0")
    return text if len(text) <= width + 1 else f"{amount / POINT:.1f}"


def columns(numbers: Iterable[int]) -> str:
    return "".join(f" {number:4}" for number in numbers)
