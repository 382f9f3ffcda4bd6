"""Actions and typing on an event in memory, with the checks and the journal of a workbook."""

from dataclasses import replace

from sheetpair.actions.as_paired import PastPairings
from sheetpair.actions.audit import audit
from sheetpair.actions.inputs import check_inputs
from sheetpair.actions.listed_games import ReportedResult
from sheetpair.actions.pair import pair_action
from sheetpair.actions.results import result_action
from sheetpair.actions.transaction import run_transaction
from sheetpair.actions.update import update_action
from sheetpair.journal.history import History
from sheetpair.model.points import as_number
from sheetpair.tables.catalogue import build
from sheetpair.tables.flat import flatten
from sheetpair.tables.view import View


class Director:
    def __init__(self, event):
        self.event, self.history = event, History()
        self.do(update_action())

    def do(self, action, force=False):
        """What the action said."""
        inputs = check_inputs(self.event, self.history, [], [], force)
        outcome, entry, _ = run_transaction(action, inputs)
        said = "\n".join(message.text for message in outcome.messages)
        assert not any(message.is_problem for message in outcome.messages), said
        self.event = outcome.event
        if entry:
            self.history = History([*self.history.entries, entry])
        return said

    def pair(self, section=None):
        return self.do(pair_action(section))

    def result(self, board, result, **more):
        return self.do(result_action([ReportedResult(board, result, **more)]))

    def type(self, decide):
        """Give each row the result that `decide` returns for it, if any."""
        games = (game._replace(result=decide(game) or game.result) for game in self.event.games)
        self.event = replace(self.event, games=tuple(games))
        return self.do(update_action())

    def play(self, decide, section=None):
        self.pair(section)
        self.type(lambda game: game.pending and decide(game))

    def rows(self, number=None):
        games = [game for game in self.event.games if number in (None, game.round)]
        return sorted(games, key=lambda game: (game.round, not game.board, game.board, game.match))

    def column(self, table, heading, by="ID"):
        flat = flatten(build(table, self.event, View()))
        key, value = flat.headings.index(by), flat.headings.index(heading)
        return {row[key]: row[value] for row in flat.rows}

    def points(self):
        sections = self.event.sections
        return {p.id: as_number(s.scores[p.id]) for s in sections for p in s.entries}

    def findings(self):
        found = audit(self.event, past=PastPairings(self.event, self.history))
        return [message.text for message in found if message.is_problem]
