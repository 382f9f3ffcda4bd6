"""More: bringing settings, columns or sheets into sight. The event itself stays as it is."""

from sheetpair.actions.action import Action, Corrects, Outcome
from sheetpair.actions.sight import MORE_WORDS, More
from sheetpair.model.messages import note
from sheetpair.model.records import PLAYERS, SETTINGS

_SHEETS = {More.SETTINGS: SETTINGS, More.COLUMNS: PLAYERS, More.LESS: PLAYERS}


def more_action(more: More) -> Action:
    told = [note(f"The workbook now shows {MORE_WORDS[more]}.")]
    return Action(
        "more",
        lambda inputs: Outcome(inputs.event, told, _SHEETS.get(more)),
        corrects=Corrects.CHECKS,
        more=more,
    )
