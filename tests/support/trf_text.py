"""Small TRFs written out for tests."""

from sheetpair.formats.trf.read import read_trf

WORTH = dict.fromkeys("1W+UF", 1) | dict.fromkeys("=DH", 0.5)


def player_line(number, blocks, total=None, name=None):
    """`blocks` is written like `3 w 1, 0000 - H`; an empty one stays blank."""
    cells = [block.strip() for block in blocks.split(",")] if blocks else []
    cells = [cell + "  " if cell[-1:] in ("w", "b") else cell for cell in cells]
    if total is None:
        total = sum(WORTH.get(cell[-1:], 0) for cell in cells)
    name = f"Player {number}" if name is None else name
    head = f"001 {number:4}      {name:33} {2000 - number:4}{'':28}{total:4.1f}     "
    return head + "".join(f"  {cell:>8}" for cell in cells)


def trf(*players, records=()):
    """Each player is its blocks, or a whole line. The first player is on line 1."""
    lines = [
        text if text.startswith("001") else player_line(number, text)
        for number, text in enumerate(players, 1)
    ]
    return "\r\n".join([*lines, *records, ""])


def read(*players, records=()):
    return read_trf(trf(*players, records=records).encode())


def rows(event):
    return sorted((g.round, g.white, g.black, g.result) for g in event.games)


def said(messages):
    return "\n".join(map(str, messages))


FOUR = ("3 w 1, 2 b =", "4 b 1, 1 w =", "1 b 0, 4 w 1", "2 w 0, 3 b 0")
