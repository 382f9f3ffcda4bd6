"""Takes the manual's pictures again: `python -m tools.build_pictures`.

It follows the guide in a real LibreOffice Calc, with made-up children. It needs what
`python run.py platforms` needs, Chromium and ImageMagick.
"""

import subprocess
import time
from pathlib import Path

from tests.platforms.calc.door import CalcButtons
from tests.platforms.calc.office import SCREEN, Office
from tests.support import saturday
from tests.support.pages import chromium

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
_HEIGHT = 600
_SECONDS_TO_PAINT = 2


def _store(source: str, name: str, height: int) -> None:
    small = ("-crop", f"{SCREEN[0]}x{height}+0+0", "+repage", "-strip", "+dither", "-colors", "128")
    subprocess.run(["convert", source, *small, PICTURES / f"{name}.png"], check=True)


class Camera:
    def __init__(self, office: Office) -> None:
        self._office = office

    def take(self, name: str) -> None:
        self._office.xdotool("mousemove", SCREEN[0] - 1, SCREEN[1] - 1)
        time.sleep(_SECONDS_TO_PAINT)
        _store(f"xwd:{self._office.screen_file}", name, _HEIGHT)

    def take_at(self, sheet: str, cell: str) -> None:
        self._office.call("select", sheet, cell)
        self.take(sheet.lower())

    def press(self, label: str, *answers: object) -> None:
        """Press the toolbar and answer these dialogs. The next one stays open."""
        self._office.call("fill_screen", SCREEN[0], _HEIGHT)
        time.sleep(_SECONDS_TO_PAINT)
        self._office.xdotool("mousemove", *self._office.call("find_on_screen", label), "click", 1)
        self.answer(*answers)

    def answer(self, *answers: object) -> None:
        for answer in answers:
            self._office.call("answer_dialog", [str(answer)])


def _make_the_event(office: Office, camera: Camera, folder: Path) -> CalcButtons:
    office.call("open", None)
    camera.press("New event")
    camera.take("new-event")
    camera.answer("Scholastic", folder / "Spring Scholastic.xlsx", "OK")
    door = CalcButtons.at(folder / "Spring Scholastic.xlsx")
    door.office = office
    door.open()
    door.setting("Date", "2026-05-30")
    door.setting("Rounds", "4")
    camera.press("Import players", "A file", saturday.web_form(folder))
    camera.take("import")
    camera.answer("yes", "OK")
    door.do("import_players", answers=["A file", saturday.list_without_ratings(folder), "yes"])
    door.do("import_players", answers=["A file", saturday.old_export(folder), "Peña", "yes"])
    door.do("look_up_ratings", answers=[saturday.rating_list(folder)])
    return door


def main() -> None:
    with Office() as office:
        camera, folder = Camera(office), office.new_folder()
        door = _make_the_event(office, camera, folder)
        camera.take_at("Settings", "B7")
        for number in range(1, 5):
            door.do("pair")
            if number == 3:
                camera.take("pairings")
            door.play(lambda game: "110=10"[int(game["Board"]) % 6])
        door.do("update")
        camera.take_at("Standings", "A1")
        door.do("report")
        page, shot = folder / "Spring Scholastic report" / "index.html", folder / "page.png"
        chromium(folder / "profile", page, f"--screenshot={shot}", "--window-size=1100,900")
        _store(str(shot), "printouts", 800)


if __name__ == "__main__":
    main()
