"""Check: what is wrong with an event as it was played."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from sheetpair.actions.action import in_section
from sheetpair.actions.as_paired import PastPairings
from sheetpair.actions.checks import second_seats
from sheetpair.actions.departures import departure_notes
from sheetpair.engine.entrants import teams_of
from sheetpair.engine.matches import matches_of
from sheetpair.engine.systems.base import not_checked, system_of
from sheetpair.engine.systems.boards import shared_boards
from sheetpair.engine.systems.re_entries import barred_pairs
from sheetpair.engine.systems.swiss.acceleration import virtual_points
from sheetpair.engine.systems.swiss.dutch.editions import edition_of
from sheetpair.engine.systems.swiss.dutch.round_2017 import BARS_THE_BYE
from sheetpair.engine.systems.swiss.field import FREE_POINTS
from sheetpair.journal.history import History
from sheetpair.model.departures import as_announced_for
from sheetpair.model.event import Event, Section, SectionChoice
from sheetpair.model.messages import Code, Level, Message, Place, finding, note, warning
from sheetpair.model.points import as_text
from sheetpair.model.records import COLOUR_NAMES, ROUNDS, Colour, Game
from sheetpair.model.results import verdict_of
from sheetpair.model.scorecard import NO_ROW, ResultKind, Scorecard, build_scorecards
from sheetpair.model.settings.reporting import DUTCH_2017, DUTCH_2026
from sheetpair.model.settings.systems import System
from sheetpair.model.text import join_words, pluralise

_MEETINGS = (ResultKind.PLAYED, ResultKind.PENDING, ResultKind.ADJOURNED)
_FREE_WINS = {
    ResultKind.BYE: "the bye",
    ResultKind.FORFEIT_WIN: "a forfeit win",
    ResultKind.FULL_BYE: "a full bye",
}
_WIDEST_COLOUR_GAP = 2
_TWICE = "Opponents meet twice throughout, so a second game is not taken for a rematch."


def audit(
    event: Event,
    section: SectionChoice = None,
    totals: Mapping[int, int] | None = None,
    past: PastPairings | None = None,
) -> list[Message]:
    """A finding has Level.REFUSED. `totals` are the scores that an imported file states.

    A round is judged by what was known when it was paired, where `past` says.
    """
    past = past or PastPairings(event, History())
    names, boards = event.chosen_names(section), shared_boards(event, played=True)
    messages = [m._replace(level=Level.REFUSED) for m in boards if m.section in names]
    for chosen in event.chosen_sections(section):
        messages += in_section(chosen, _audit(chosen, totals or {}, past))
    return messages


def pairings_unchecked(messages: Iterable[Message]) -> bool:
    """Whether some section's rounds could not be held to the rules that it names."""
    return any(message.code is Code.NOT_CHECKED for message in messages)


def verdict(messages: Sequence[Message]) -> Message:
    """The closing line of the Check button."""
    if found := sum(message.is_problem for message in messages):
        return note(f"The check has {pluralise(found, 'finding')}.")
    if pairings_unchecked(messages):
        return note("Pairings not checked. The rest has no fault.")
    return note("The check found no fault.")


def _audit(section: Section, totals: Mapping[int, int], past: PastPairings) -> Iterator[Message]:
    if section.name in section.event.blocked_sections:
        yield note("The rounds can be checked once the faults in the cells are put right.")
        return
    # Every other check reads the scorecards, which hold one match a round.
    if twice := list(second_seats(section.event, sorted(section.rows, key=lambda row: row.round))):
        for game, column, seat, _ in twice:
            text = f"Round {game.round}: {section.event.name_and_id(seat)} is in the round twice."
            yield finding(text, game.place(column), Code.IN_THE_ROUND_TWICE, game.round, seat)
        return
    yield from (m._replace(level=min(m.level, Level.REFUSED)) for m in system_of(section).check())
    yield from _breaches_as_known_then(section, past)
    yield from wrong_totals(section, totals)
    yield from departure_notes(section)
    if section.pending:
        count = pluralise(len(section.pending), "game has", "games have")
        yield note(f"{count} no result yet.", section.pending[0].place())
    if section.rounds_known and section.settings.check_pairings:
        yield from system_of(section).audit(lambda: past.rounds(section))
    elif section.settings.system is System.FIDE_DUTCH:
        why = "Check pairings is No" if section.rounds_known else "the rounds are unknown"
        yield not_checked(why)


def _breaches_as_known_then(section: Section, past: PastPairings) -> Iterator[Message]:
    """Only a warning, where SheetPair wrote the row and a later correction made a breach of it."""
    games = {game.row: game for game in section.games if game.row}

    @cache
    def found_in(then: Section) -> set[tuple[Code, Place | None]]:
        return {(breach.code, breach.place) for breach in breaches(then) if breach.is_problem}

    def is_excused(breach: Message) -> bool:
        row = breach.place.row if breach.place and breach.place.sheet == ROUNDS else 0
        if not (isinstance(row, int) and (game := games.get(row))):
            return False
        then = past.when_seated(section, game)
        if then is None or (breach.code, breach.place) in found_in(then):
            return False
        # A first meeting that was seated by hand afterwards is no excuse.
        return breach.code is not Code.REMATCH or _meetings(then, game) == _meetings(section, game)

    for breach in breaches(section):
        if breach.is_problem and is_excused(breach):
            text = f"{breach.text} That was no breach by what was known when the round was paired."
            yield breach._replace(level=Level.WARNING, text=text)
        else:
            yield breach


def _meetings(section: Section, game: Game) -> list[int]:
    """The earlier rounds in which this game's players have a row together."""
    together = (other for other in section.games if {*other.seats} == {*game.seats})
    return [other.round for other in together if other.round < game.round]


def wrong_totals(section: Section, totals: Mapping[int, int]) -> Iterator[Message]:
    """The stated totals that the results do not give, with or without the byes of later rounds."""
    if not totals:
        return
    last = max([section.last_round, *section.games_by_round])
    counting = (row for row in section.rows if row.counts)
    cards = build_scorecards(
        section.by_id, counting, last, section.settings, section.features.games_per_round
    )
    for player in section.players:
        points = [result.points for result in cards[player.id]]
        start = section.rules.starting_scores().get(player.id, 0)
        sums = {sum(points[:rounds], start) for rounds in range(section.scored_rounds, last + 1)}
        if player.id in totals and totals[player.id] not in sums:
            yield finding(
                f"The file gives {section.event.name_and_id(player.id)} a total of "
                f"{as_text(totals[player.id])}, but the results add up to "
                f"{as_text(sum(points[: section.last_round], start))}.",
                player.place(),
                Code.WRONG_TOTAL,
                player.id,
            )


def breaches(section: Section) -> Iterator[Message]:
    settings = section.settings
    yield from _uneven_results(section)
    if section.features.has_bracket or section.features.is_season:
        return
    if not settings.check_pairings:
        yield note("Check pairings is No, so rematches, byes and colours are not looked at.")
        return
    if section.features.pairs_teams:
        yield from _team_rematches(section)
        return
    cards = section.cards_for(section.last_round)
    if is_doubled := _has_doubled_rounds(section, cards):
        yield note(_TWICE)
        cards = {player: _one_of_each_two(card) for player, card in cards.items()}
    yield from _rematches(section, cards)
    if section.features.pairs_by_score and section.rounds_known:
        yield from _earlier_opponents(section, cards)
        yield from _second_byes(section, cards)
        if not settings.is_go and section.features.games_per_round == 1 and not is_doubled:
            yield from _swiss_colours(section, cards)
    elif settings.system in (System.ROUND_ROBIN, System.DOUBLE_ROUND_ROBIN) and not settings.is_go:
        yield from _scheduled_colours(section, cards)


def _has_doubled_rounds(section: Section, cards: dict[int, Scorecard]) -> bool:
    """Whether a Swiss of two games a round is listed with a round for each, as in a TRF."""
    if not section.features.pairs_by_score or section.features.games_per_round > 1:
        return False
    # Some files name no opponent for a forfeit.
    repeats = [
        first.opponent == second.opponent
        for card in cards.values()
        for first, second in zip(card[::2], card[1::2], strict=False)
        if first.opponent and second.opponent
    ]
    return len(repeats) > 4 and all(repeats)


def _one_of_each_two(card: Scorecard) -> Scorecard:
    return [NO_ROW if index % 2 else result for index, result in enumerate(card)]


def _uneven_results(section: Section) -> Iterator[Message]:
    for game in section.games:
        verdict = verdict_of(game.result)
        if verdict and verdict.played and verdict.white + verdict.black != 2:
            when = f"Round {game.round}: " if game.round else ""
            players = " - ".join(section.event.name_and_id(seat) for seat in game.seats)
            text = f"{when}{players} is scored {game.result}, which takes an arbiter's ruling."
            yield warning(text, game.place(), Code.UNEVEN_RESULT, game.round, *game.seats)


def _rematches(section: Section, cards: dict[int, Scorecard]) -> Iterator[Message]:
    """In a Swiss, a forfeited game is no meeting (C.04.2 article 3.5)."""
    swiss = section.features.pairs_by_score
    met: dict[tuple[int, int], list[Game]] = defaultdict(list)
    for player in section.players:
        for result in cards[player.id]:
            once = result.opponent > player.id or result.opponent not in section.by_id
            if result.game and result.opponent and once and (result.kind in _MEETINGS or not swiss):
                met[player.id, result.opponent].append(result.game)
    name = section.event.name_and_id
    yield from _repeated(section, {(name(a), name(b)): games for (a, b), games in met.items()})


def _earlier_opponents(section: Section, cards: dict[int, Scorecard]) -> Iterator[Message]:
    """US Chess 28S. Before a merge it could not be known which entry would play on."""
    name = section.event.name_and_id
    for entry, earlier, opponent in dict.fromkeys(barred_pairs(section)):
        for result in cards[entry][section.merged_after :]:
            if result.game and result.opponent == opponent and result.kind in _MEETINGS:
                one, other = name(entry), name(opponent)
                text = f"Rematch: {one} meets {other}, as the earlier entry ({earlier}) did."
                yield finding(text, result.game.place("White"), Code.REMATCH, one, other)


def _team_rematches(section: Section) -> Iterator[Message]:
    met: dict[tuple[str, str], list[Game]] = defaultdict(list)
    for matches in matches_of(section, teams_of(section)).by_round.values():
        for match in matches:
            if match.second and (match.played or not match.decided):
                one, other = sorted((match.first.name, match.second.name))
                met[one, other].append(match.games[0])
    yield from _repeated(section, met)


def _repeated(section: Section, met: dict[tuple[str, str], list[Game]]) -> Iterator[Message]:
    allowed = 2 if section.settings.system is System.DOUBLE_ROUND_ROBIN else 1
    doubled = sum(len(games) == 2 for games in met.values())
    if allowed == 1 and doubled > 2 and doubled > 0.9 * len(met):
        yield note(_TWICE)
        allowed = 2
    for (one, other), games in sorted(met.items(), key=lambda item: item[1][-1].round):
        if len(games) > allowed:
            rounds = [game.round for game in games]
            when = f"in rounds {join_words(rounds)}" if all(rounds) else f"{len(games)} times"
            text = f"Rematch: {one} and {other} meet {when}."
            yield finding(text, games[-1].place("White"), Code.REMATCH, one, other)


def _second_byes(section: Section, cards: dict[int, Scorecard]) -> Iterator[Message]:
    """FIDE also denies the bye to whoever has had a win without playing (C.04.1 article 4)."""
    edition = edition_of(section) if section.settings.system is System.FIDE_DUTCH else ""
    barring = {DUTCH_2026: FREE_POINTS, DUTCH_2017: BARS_THE_BYE}.get(edition, (ResultKind.BYE,))
    for player in section.players:
        before = ""
        for number, result in enumerate(cards[player.id], 1):
            if result.kind is ResultKind.BYE and before and result.game:
                who = section.event.name_and_id(player.id)
                text = f"Round {number}: {who} gets a second bye, after {before}."
                yield finding(text, result.game.place(), Code.SECOND_BYE, number, player.id)
            if result.kind in barring:
                before = f"{_FREE_WINS[result.kind]} in round {number}"


def _swiss_colours(section: Section, cards: dict[int, Scorecard]) -> Iterator[Message]:
    """C.04.1 articles 6 and 7. US Chess allows both where a score group needs it (29E5f)."""
    binding = section.settings.never_three or section.settings.system is System.FIDE_DUTCH
    tell = finding if binding else warning
    for player in section.players:
        colours = ""
        for number, result in enumerate(cards[player.id], 1):
            if result.kind not in _MEETINGS or not result.game:
                continue
            if not result.colour:
                break
            colours += result.colour
            lead = 2 * colours.count(result.colour) - len(colours)
            thrice = colours.endswith(result.colour * 3)
            if not thrice and lead <= _WIDEST_COLOUR_GAP:
                continue
            if not _topscorers(section, number, cards).isdisjoint(result.game.seats):
                continue
            name = COLOUR_NAMES[result.colour]
            what = "three times running" if thrice else f"{lead} times more than the other colour"
            text = f"Round {number}: {section.event.name_and_id(player.id)} has {name} {what}"
            yield tell(
                f"{text} ({colours}).", result.game.place(name), Code.COLOURS, number, player.id
            )


def _topscorers(section: Section, number: int, cards: dict[int, Scorecard]) -> set[int]:
    """In the last round they and their opponents are excepted (C.04.3 article 1.8)."""
    settings = as_announced_for(section, number).settings
    if number != settings.rounds:
        return set()
    added, before = virtual_points(section, settings.rounds), settings.rounds - 1
    return {
        player
        for player, card in cards.items()
        if 2 * (sum(result.points for result in card[:before]) + added.get(player, 0))
        > before * settings.win
    }


def _scheduled_colours(section: Section, cards: dict[int, Scorecard]) -> Iterator[Message]:
    """No table leaves anyone's colours far apart once all the rounds are there."""
    for player in section.players:
        colours = [g.colour for r in cards[player.id] if r.opponent for g in r.each_game]
        whites, blacks = colours.count(Colour.WHITE), colours.count(Colour.BLACK)
        whole = len(colours) >= len(section.players) - 1 and all(colours)
        if whole and abs(whites - blacks) > _WIDEST_COLOUR_GAP:
            who = section.event.name_and_id(player.id)
            text = f"{who} has White in {whites} games and Black in {blacks}."
            yield finding(text, player.place(), Code.COLOURS, player.id)
