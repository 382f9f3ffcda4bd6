"""The Keizer ranking. Scores can fall, so the season is always scored again from round 1."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from sheetpair.model.event import Section
from sheetpair.model.records import Reason, Status
from sheetpair.model.scorecard import NO_ROW, ResultKind, RoundResult, Scorecard
from sheetpair.model.settings import Settings

_NOTHING, _HALF, _ALL = Fraction(0), Fraction(1, 2), Fraction(1)
_WITHOUT_NOTICE = (Reason.NOT_CHECKED_IN, Reason.LEFT_OUT)


class Term(NamedTuple):
    """What one round is worth to a player: a share of somebody's value."""

    what: str
    share: Fraction = _NOTHING
    whose: int = 0
    is_absence: bool = False


class Ranking(NamedTuple):
    order: Sequence[int]
    """By ID, best first. A player enters it with a first row on Rounds."""
    scores: Mapping[int, Fraction]
    values: Mapping[int, int]
    """Those from which the scores were worked out."""
    terms: Mapping[int, Sequence[Term]]


def values_of(settings: Settings, order: Sequence[int]) -> dict[int, int]:
    top = settings.top_value or (3 * len(order) + 1) // 2
    return {who: max(top - above, 1) for above, who in enumerate(order)}


def ranking(section: Section, cards: Mapping[int, Scorecard], *, to_pair: bool = False) -> Ranking:
    """After the rounds of these cards. For pairing, an unfinished game is a draw."""
    settings, players = section.settings, section.event.by_id
    own = {
        who: [r if r.game and r.game.section == section.name else NO_ROW for r in card]
        for who, card in cards.items()
    }
    joins = {who: at for who, card in own.items() if (at := _first_round(card))}
    terms = {who: _terms(section, who, own[who], to_pair) for who in joins}
    # Whole numbers over one denominator: fractions would take most of the click.
    unit = lcm(*{term.share.denominator for row in terms.values() for term in row})
    parts = {
        who: [(t.share.numerator * unit // t.share.denominator, t.whose) for t in row]
        for who, row in terms.items()
    }
    seeding = {who: section.seeding(players[who]) for who in joins}
    order: list[int] = []
    values: dict[int, int] = {}
    scores: dict[int, int] = {}
    for number in range(1, max(map(len, own.values()), default=0) + 1):
        order = with_newcomers(section, order, [who for who in joins if joins[who] == number])
        for _ in range(settings.revaluations):
            values = values_of(settings, order)
            scores = {
                who: unit * values[who] * settings.own_value
                + sum([part * values[whose] for part, whose in parts[who][:number] if part])
                for who in order
            }
            before, order = order, sorted(order, key=lambda who: (-scores[who], seeding[who]))
            if order == before:
                break
    return Ranking(order, {who: Fraction(n, unit) for who, n in scores.items()}, values, terms)


def with_newcomers(section: Section, order: Sequence[int], newcomers: Sequence[int]) -> list[int]:
    """In starting order at the foot, or each at the place that their rating has in the field."""
    players, starting = section.event.by_id, section.by_id
    arriving = sorted(newcomers, key=lambda who: (starting.get(who, players[who]).sno, who))
    if not (order and arriving and section.settings.newcomers_by_rating):
        return [*order, *arriving]
    by_rating = sorted([*order, *arriving], key=lambda who: section.seeding(players[who]))
    joined = list(order)
    for who in sorted(arriving, key=by_rating.index):
        joined.insert(by_rating.index(who), who)
    return joined


def _first_round(card: Scorecard) -> int:
    return next((number for number, result in enumerate(card, 1) if result.game), 0)


def _terms(section: Section, who: int, card: Scorecard, to_pair: bool) -> list[Term]:
    terms = list(_rounds(section, who, card, to_pair))
    if most := section.settings.most_absences:
        earning = [index for index, term in enumerate(terms) if term.is_absence and term.share]
        for index in earning[most:]:
            terms[index] = Term(f"{terms[index].what}, beyond the {most} that count")
    return terms


def _rounds(section: Section, who: int, card: Scorecard, to_pair: bool) -> Iterator[Term]:
    """A round with no row continues the last row's state: not yet joined, a member, or gone."""
    settings, player = section.settings, section.by_id.get(who)
    unmarked = Term("absent", settings.no_notice_share, who, is_absence=True)
    excused = Term("absent with notice", settings.absence_share, who, is_absence=True)
    is_member = player is not None and player.status != Status.HOUSE
    gap = Term("not yet joined")
    if settings.missed_rounds != "No points" and is_member:
        gap = excused._replace(what=gap.what)
    for result in card:
        if not result.game:
            yield gap
            continue
        gap, reason = unmarked if is_member else Term("not playing"), result.game.reason
        if result.opponent:
            yield _game(settings, result, to_pair)
        elif result.kind in (ResultKind.BYE, ResultKind.FORFEIT_WIN):
            yield Term("bye", settings.bye_share, who)
        elif result.kind is ResultKind.FULL_BYE:
            yield Term("club duty", settings.duty_share, who)
        elif reason == Reason.WITHDRAWN:
            yield (gap := Term("withdrawn"))
        elif reason in _WITHOUT_NOTICE or not is_member:
            yield gap
        elif result.kind in (ResultKind.HALF_BYE, ResultKind.ZERO_BYE):
            yield excused
        else:
            yield Term(result.kind.value)


def _game(settings: Settings, result: RoundResult, to_pair: bool) -> Term:
    if result.kind is ResultKind.PLAYED:
        share = (settings.loss_share, _HALF, _ALL)[result.halves]
        return Term(("loss", "draw", "win")[result.halves], share, result.opponent)
    is_drawn = to_pair and result.kind is ResultKind.ADJOURNED
    share = _ALL if result.kind is ResultKind.FORFEIT_WIN else _HALF if is_drawn else _NOTHING
    return Term(result.kind.value, share, result.opponent)
