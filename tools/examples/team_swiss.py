"""A FIDE team Swiss of nine clubs on four boards, with reserves, a line-up and board prizes."""

from dataclasses import replace
from pathlib import Path

from sheetpair import files
from sheetpair.actions.action import Outcome
from sheetpair.model.event import Event
from sheetpair.model.lots import lot
from sheetpair.model.records import PRIZE_LIST, TEAM_LIST, ListRow
from tools.examples.club_desk import report, run, section_of

CLUBS = {
    "Harbour": "Ines Okafor, Daniel Achterberg, Felix Adeyemo, Basil Quartey, Rosa Tellwright",
    "Old Town": "Tomas Reyling, Petra Lindqvale, Sana Whitlow, Emil Dragomir",
    "Northgate": "Mira Halvorsen, Omar Castellane, Luca Ferrandi, Hana Brightwell, Jude Amsel",
    "Riverside": "Yuki Brandao, Greta Novakova, Noor Eskildsen, Anton Pellham",
    "Castle Hill": "Marta Ellingsby, Jonah Pellerano, Leila Marchetto, Caleb Nystrand",
    "University": "Rohan Tavistock, Aiko Wrenfield, Owen Brackwater, Zofia Kettleby, Ravi Dunmore",
    "Mill Lane": "Celia Drummet, Victor Salcombe, Priya Holloran, Hugo Amaranto",
    "Eastfield": "Nadia Thornquist, Eli Vantongen, Maya Oyelaran, Sam Ridgewick",
    "Juniors": "Tess Calloway, Ivan Merrow, Lina Ashgrove, Theo Marlowe",
}
"""The strongest first, each in board order."""
SETTINGS = (
    "Event=County Team Cup",
    "Date=2026-04-18",
    "Seed=county",
    "System=FIDE Dutch",
    "Team boards=4",
    "Rounds=5",
    "First colour=White",
)
LISTS = (
    ListRow(TEAM_LIST, {"Team": "Northgate", "Round": "2", "Line-up": "Mira; Luca; Hana; Jude"}),
    ListRow(PRIZE_LIST, {"Prize": "1st", "Amount": "£200", "Award": "Cup"}),
    ListRow(PRIZE_LIST, {"Prize": "2nd", "Amount": "£100"}),
    *(ListRow(PRIZE_LIST, {"Prize": f"Board {n}", "Award": "Medal"}) for n in range(1, 5)),
)
ROUNDS_OFF = {"Ines Okafor": "3", "Owen Brackwater": "4"}


def build(path: Path) -> None:
    run("new", path, "--force", *(f"--set={s}" for s in SETTINGS), "--players", table=_roster())
    files.edit(path, "update", _with_lists)
    while not section_of(path).is_over:
        run("pair", path)
        section = section_of(path)
        ratings = {player.id: section.rating(player) or 0 for player in section.entries}
        results = {
            g: _result(ratings[g.white] - ratings[g.black], g.seats) for g in section.pending
        }
        report(path, results, results.__getitem__)


def _roster() -> str:
    lines = (
        f"{name},{2230 - 45 * place - 70 * order + lot('county', name) % 50},{club},{order},"
        f"{ROUNDS_OFF.get(name, '')}"
        for place, (club, names) in enumerate(CLUBS.items())
        for order, name in enumerate(names.split(", "), 1)
    )
    return "\n".join(("Name,Rating,Team,Board order,Byes", *lines))


def _with_lists(event: Event) -> Outcome:
    """No command fills these sheets: a director types them."""
    return Outcome(replace(event, lists=LISTS))


def _result(lead: int, seats: tuple[int, ...]) -> str:
    """`lead` is White's in rating."""
    form = lead + lot("county", "result", *seats) % 600 - 300
    return "draw" if abs(form) < 80 else "1-0" if form > 0 else "0-1"
