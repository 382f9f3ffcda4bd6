"""The players of PGN games, who are known only by what each game's tags say of them."""

import re
from collections import defaultdict
from collections.abc import Sequence

from sheetpair.formats.pgn.tags import PgnGame
from sheetpair.model.limits import MAX_NAME_LENGTH
from sheetpair.model.records import Player
from sheetpair.model.text import fold_name

_SIDES = ("white", "black")
_NOBODY = re.compile(r"\W*(bye|spielfrei|exempt|not paired|)\W*", re.IGNORECASE)


def is_nobody(name: str) -> bool:
    return bool(_NOBODY.fullmatch(name))


class PgnPlayers:
    """One FIDE ID is one player however the name is spelt, and two IDs are two players."""

    def __init__(self, games: Sequence[PgnGame]) -> None:
        seats = [(game, side) for game in games for side in _SIDES if not is_nobody(game.tag(side))]
        self._ids: dict[str, set[str]] = defaultdict(set)
        for game, side in seats:
            self._ids[_spelling(game, side)].update(filter(None, [_fide_id(game, side)]))
        found: dict[str, Player] = {}
        for game, side in seats:
            new = _player(game, side)
            old = found.setdefault(self._key(game, side), new)
            found[self._key(game, side)] = Player._make(
                a or b for a, b in zip(old, new, strict=True)
            )
        order = sorted(found, key=lambda key: (-int(found[key].rating or 0), found[key].name))
        self._numbers = {key: number for number, key in enumerate(order, 1)}
        self.listed = [found[key]._replace(id=n, sno=n) for key, n in self._numbers.items()]

    def _key(self, game: PgnGame, side: str) -> str:
        name = _spelling(game, side)
        known = self._ids[name]
        return _fide_id(game, side) or (min(known) if len(known) == 1 else f"name {name}")

    def number(self, game: PgnGame, side: str) -> int:
        """0 for a bye's missing opponent."""
        return 0 if is_nobody(game.tag(side)) else self._numbers[self._key(game, side)]


def _spelling(game: PgnGame, side: str) -> str:
    return " ".join(sorted(fold_name(re.sub("[,.]", " ", game.tag(side))).split()))


def _fide_id(game: PgnGame, side: str) -> str:
    text = game.tag(f"{side}fideid").lstrip("0")
    return text if text.isdecimal() else ""


def _player(game: PgnGame, side: str) -> Player:
    rating = game.tag(f"{side}elo").lstrip("0")
    return Player(
        0,
        game.tag(side)[:MAX_NAME_LENGTH],
        rating=rating if re.fullmatch("[0-9]{3,4}", rating) else "",
        team=game.tag(f"{side}team"),
        title=game.tag(f"{side}title").upper(),
        federation=game.tag(f"{side}country") or game.tag(f"{side}fed"),
        fide_id=_fide_id(game, side),
    )
