"""Every individual FIDE tie-break agrees with FIDE's own checker, in value and in rank."""

import random
from fractions import Fraction

import pytest
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from sheetpair.engine.standings.players import order_of
from sheetpair.model.scorecard import ResultKind
from tests.support.tiebreaks import random_round_robin, random_swiss

ANYWHERE = (
    "DE DE/P WIN WON BPG BWG PS PS/C1 PS/C2 REP STD TPN TPN/R SB SB/C1 SB/C2 SB/P SB/C1/P KS "
    "KS/L+1 KS/L-2 ARO ARO/C1 ARO/C2 ARO/M1 ARO/M2 TPR PTP APRO APPO RTNG RTNG/R"
)
IN_A_SWISS = (
    f"{ANYWHERE} BH BH/C1 BH/C2 BH/M1 BH/M2 BH/P BH/C1/P BH/M1/P AOB AOB/F FB FB/C1 FB/C2 FB/M1 "
    "FB/M2 FB/P"
)
DATES = ("2025-05-01", "2026-05-01")
_LETTERS = {
    ResultKind.FORFEIT_WIN: "+",
    ResultKind.FORFEIT_LOSS: "-",
    ResultKind.BYE: "U",
    ResultKind.FULL_BYE: "F",
    ResultKind.HALF_BYE: "H",
    ResultKind.ZERO_BYE: "Z",
}


def as_trf(section):
    """Written here, so that the comparison rests on nothing else of ours."""
    lines = ["012 Test", f"042 {section.settings.date}", f"142 {section.last_round}"]
    for player in section.players:
        score = section.scores[player.id] / 100
        line = f"001 {player.id:4}      {player.name:33} {player.rating:>4}{'':28}{score:4.1f}    1"
        for turn in section.cards[player.id]:
            letter = _LETTERS.get(turn.kind, "0=1"[turn.halves])
            line += f"  {turn.opponent or '0000':>4} {turn.colour.lower() or '-'} {letter}"
        lines.append(line)
    return "\n".join(lines) + "\n"


def compare(event, lists, after=None):
    """Returns how many values were compared."""
    reader = trf2json()
    reader.parse_file(as_trf(event.sections[0]), 0)
    tournament = reader.get_tournament(1)
    fixed = "robin" in event.settings.system.value
    compared = 0
    for codes in lists:
        options = {"tiebreak": ["PTS", *codes], "check": False, "swiss": not fixed}
        options["pre_determined"] = fixed
        theirs = tiebreak(tournament, after or -1, options).compute_tiebreaks(tournament, options)
        section = event.with_settings({"Tie-breaks": ", ".join(codes)}).sections[0]
        order = order_of(section.after_round(after) if after else section)
        places = {row.player.id: row.first for row in order.standings}
        for competitor in theirs["competitors"]:
            who, expected = competitor["cid"], competitor["tiebreakScore"][1:]
            for entry, values, value in zip(order.entries, order.values, expected, strict=True):
                ours = values[who]
                if ours is None or value is None:
                    assert ours == value, (entry.code, who)
                else:
                    # The checker rounds AOB to two or three decimals; the rule does not.
                    slack = Fraction(entry.tie_break.code == "AOB", 200)
                    ours = Fraction(ours, entry.tie_break.scale)
                    assert abs(ours - Fraction(value)) <= slack, (entry.code, who)
                compared += 1
            assert places[who] == competitor["rank"], (codes, who)
    return compared


def lists_of(rng, codes):
    """Each code once, in lists of up to three. The checker lets FB disturb a later BH."""
    fore = [code for code in codes.split() if code.startswith(("FB", "AOB"))]
    rest = [code for code in codes.split() if code not in fore]
    rng.shuffle(rest)
    threes = [rest[start : start + 3] for start in range(0, len(rest), 3)]
    return [*threes, *([code] for code in fore), ["DE", "WIN", "DE"]]


@pytest.mark.parametrize("day", DATES)
@pytest.mark.parametrize("seed", range(12))
def test_swiss(seed, day):
    rng = random.Random(f"{seed} {day}")
    event = random_swiss(rng, rng.randint(6, 24), rng.randint(3, 9), f"Date={day}")
    assert compare(event, lists_of(rng, IN_A_SWISS))


@pytest.mark.parametrize("day", DATES)
@pytest.mark.parametrize("seed", range(3))
def test_swiss_as_of_an_earlier_round(seed, day):
    rng = random.Random(f"earlier {seed} {day}")
    event = random_swiss(rng, rng.randint(8, 20), 7, f"Date={day}")
    assert compare(event, lists_of(rng, IN_A_SWISS), after=rng.randint(2, 6))


@pytest.mark.parametrize("day", DATES)
@pytest.mark.parametrize(("size", "cycles"), [(4, 2), (5, 1), (5, 2), (6, 1), (9, 1), (10, 1)])
def test_round_robin(size, cycles, day):
    rng = random.Random(f"{size} {cycles} {day}")
    event = random_round_robin(rng, size, cycles, f"Date={day}")
    assert compare(event, lists_of(rng, ANYWHERE))
