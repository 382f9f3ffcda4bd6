"""Title norms: who has made one or can in the last round, and each test. All is provisional."""

from collections.abc import Iterator

from sheetpair.engine.norms.candidates import Candidate, NormNeed, Norms, can_have_norms
from sheetpair.engine.norms.rules import TITLED, Check, Finding
from sheetpair.model.caching import cached_on
from sheetpair.model.cells import Value
from sheetpair.model.departures import HALF_BYE, departures_in
from sheetpair.model.event import Event, Section
from sheetpair.model.points import as_number
from sheetpair.model.records import Player
from sheetpair.model.settings.reporting import NormEvent
from sheetpair.model.text import join_words
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import View, titled

_PROVISIONAL = (
    "Provisional: only the arbiter's certificate makes a norm. By FIDE's title regulations of 2024."
)
_TO_CONFIRM = (
    "For the arbiter to confirm: the event was registered 30 days ahead, had an IA or FA as chief "
    "arbiter, kept to two rounds a day and gave each player two hours for 60 moves; the ratings "
    "and titles are those of its first day; no game that counts was adjudicated."
)
_RESULTS = ("any result", "a draw", "a win")
_MADE, _POSSIBLE, _NONE = "Norm", "Possible", "No norm"
_TEST_COLUMNS = (
    Column("ID", for_people=False),
    Column("Name", for_people=False),
    Column("Norm", for_people=False),
    Column("Article", Look.MUTED),
    Column("Test"),
    Column("Needs"),
    Column("Has", Look.RIGHT),
    Column("Passed", Look.CENTRE),
)


def norms(event: Event, view: View) -> list[Table]:
    """For each section with the rounds and the titled players for a norm."""
    return [_summary(section) for section in view.sections(event) if can_have_norms(section)]


def norm_tests(event: Event, view: View) -> list[Table]:
    """Test by test, for each norm that is made."""
    return [
        _tests(section, candidate)
        for section in view.sections(event)
        if can_have_norms(section)
        for candidate in _listed(section)
        if candidate.attempt.is_norm
    ]


def norm_workings(section: Section, player: Player) -> list[Table]:
    """For an explanation: every norm that the player could seek, made or not."""
    if not can_have_norms(section) or section.scored_rounds < section.settings.rounds - 1:
        return []
    return [_tests(section, candidate) for candidate in _norms_of(section).of(player)]


@cached_on
def _norms_of(section: Section) -> Norms:
    return Norms(section)


@cached_on
def _listed(section: Section) -> list[Candidate]:
    """Norms made, then those within reach, then performances that another test spoils."""
    found = [each for player in section.players for each in _norms_of(section).of(player)]
    chosen = [c for c in found if c.attempt.is_norm or c.needs or _is_near_miss(section, c)]
    order = (_MADE, _POSSIBLE, _NONE)
    return sorted(
        chosen, key=lambda c: (order.index(_status(c)), -c.attempt.terms.norm.performance)
    )


def _is_near_miss(section: Section, candidate: Candidate) -> bool:
    games, *_, performance = candidate.attempt.findings
    return section.is_over and performance.passes and games.has >= candidate.attempt.terms.games - 2


def _status(candidate: Candidate) -> str:
    return _MADE if candidate.attempt.is_norm else _POSSIBLE if candidate.needs else _NONE


def _summary(section: Section) -> Table:
    listed = _listed(section)
    leading = [
        Column("ID", for_people=False),
        Column("Name", Look.BOLD),
        Column("Norm"),
        Column("Status"),
        Column("Score", Look.RIGHT, "0.0"),
    ]
    shown = (Check.GAMES, Check.AVERAGE, Check.PERFORMANCE)
    figures = [Column(check.heading, Look.RIGHT, for_people=check in shown) for check in Check]
    rows: list[list[Value]] = [
        [
            each.player.id,
            section.event.names[each.player.id],
            each.attempt.terms.norm.title,
            _status(each),
            as_number(sum(game.halves for game in each.attempt.games), 2),
            *(finding.has for finding in each.attempt.findings),
            "Provisional. " * each.attempt.is_norm + " ".join(_remarks(section, each)),
        ]
        for each in listed
    ]
    nobody = "Nobody has made a norm."
    if not section.is_over:
        nobody = "Nobody has made a norm yet. Before the last round, this lists who still can."
    return Table(
        titled(section, "title norms, provisional"),
        [*leading, *figures, Column("Note", Look.WRAPPED)],
        rows,
        section.name,
        notes=[_PROVISIONAL, *[nobody] * (not listed)],
        director_notes=[*_doubts(section), _TO_CONFIRM],
    )


def _tests(section: Section, candidate: Candidate) -> Table:
    player, title = candidate.player, candidate.attempt.terms.norm.title
    name, findings = section.event.names[player.id], candidate.attempt.findings
    verdict = {_MADE: "made", _POSSIBLE: "possible", _NONE: "not made"}[_status(candidate)]
    rows: list[list[Value]] = [
        [
            *(player.id, name, title),
            *(each.check.article, each.check.words, _limit(each), each.has),
            "yes" if each.passes else "no",
        ]
        for each in findings
    ]
    return Table(
        f"{name}: {title} norm {verdict}, provisional",
        _TEST_COLUMNS,
        rows,
        section.name,
        notes=list(_remarks(section, candidate)),
        looks={
            (i, len(_TEST_COLUMNS) - 1): Look.ALERT for i, f in enumerate(findings) if not f.passes
        },
    )


def _limit(finding: Finding) -> str:
    if finding.limit is None:
        return "waived"
    return f"at {'most' if finding.check.is_ceiling else 'least'} {finding.limit}"


def _remarks(section: Section, candidate: Candidate) -> Iterator[str]:
    attempt, rounds = candidate.attempt, candidate.left_out
    if candidate.needs:
        needs = "; or ".join(_need(section, candidate, need) for need in candidate.needs)
        yield f"Needs in the last round {needs}."
    elif not attempt.is_norm:
        failed = (each for each in attempt.findings if not each.passes)
        yield " ".join(f"{f.check.words}: {f.has}, and needs {_limit(f)}." for f in failed)
    else:
        if rounds:
            yield f"Leaves out round{'s' * (len(rounds) > 1)} {join_words(rounds, most=99)}."
        if candidate.forfeit_as_loss:
            yield "The last round's forfeit win is taken as a loss."
        if (
            len(attempt.games) == 8
            and section.settings.norm_event is not NormEvent.TEAM_CHAMPIONSHIP
        ):
            yield "Eight games, which count as nine."
        if attempt.terms.any_federations:
            yield "The tests of federations are waived."


def _need(section: Section, candidate: Candidate, need: NormNeed) -> str:
    if candidate.opponent:
        return f"{_RESULTS[need.halves]} against {section.event.names[candidate.opponent]}"
    is_any = len(need.titles) == len(TITLED)
    titles = "a title above CM and WCM" if is_any else f"the title {join_words(need.titles, 'or')}"
    terms = [
        f"rated {need.rating} or more" * bool(need.rating),
        f"with {titles}" if need.titles else "",
        f"not from {join_words(need.not_from, 'or', most=99)}" if need.not_from else "",
    ]
    opponent = ", ".join(filter(None, terms))
    return f"{_RESULTS[need.halves]} against {f'someone {opponent}' if opponent else 'anyone'}"


def _doubts(section: Section) -> Iterator[str]:
    """What the workbook lacks, or holds, that could change a verdict."""
    found, settings, names = _norms_of(section), section.settings, section.event.names
    if not any(map(section.rating, section.entries)):
        yield "Nobody has a rating on Players, so no norm can be worked out."
    elif not found.has_fide_ratings:
        yield "The ratings are taken from the Rating column, and must be FIDE's standard ratings."
    if not found.has_federations:
        yield "Nobody has a Federation on Players, so the tests of federations cannot be passed."
    elif outside := [names[p.id] for p in section.players if found.is_outside_fide(p)]:
        yield f"Games against those with no Federation do not count: {join_words(outside)}."
    if not settings.federation:
        yield "Fill in the setting Federation: it decides who is foreign, where tests are waived."
    if not any(player.sex for player in section.entries):
        yield "Sex is not filled in, so WGM and WIM norms are sought only for holders of a W title."
    if any(each.rule != HALF_BYE for each in departures_in(section)):
        yield "The rules were changed after the start, which FIDE must approve for norms (1.1.1)."
