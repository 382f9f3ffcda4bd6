"""A scholastic Saturday's 140 children, on five lists as coaches and parents send them."""

import random
from typing import NamedTuple

import openpyxl

SECTIONS = ("K-3", "4-5", "6-8")
SCHOOLS = ("Alder Elementary", "Birch Academy", "Cedar Montessori", "Dogwood School", "Elm Grove")
_GIVEN = [
    "Ava",
    "Ben",
    "Chloé",
    "Dev",
    "Emma",
    "Finn",
    "Gia",
    "Hugo",
    "Ivy",
    "José",
    "Kai",
    "Lena",
    "Milo",
    "Noor",
]
_SURNAMES = [
    "Nguyen",
    "O'Brien",
    "Peña",
    "Müller",
    "Park",
    "Okafor",
    "Smith-Lee",
    "Ivanov",
    "Rao",
    "Tanaka",
]


class Child(NamedTuple):
    given: str
    surname: str
    school: str
    grade: int
    rating: int | None
    us_chess_id: str
    nwsrs_id: str

    name = property(lambda self: f"{self.given} {self.surname}")
    section = property(lambda self: SECTIONS[(self.grade > 3) + (self.grade > 5)])
    grade_text = property(lambda self: str(self.grade or "K"))


def _children():
    lots = random.Random(140)
    names = [(given, surname) for given in _GIVEN for surname in _SURNAMES]
    lots.shuffle(names)
    for number, name in enumerate(names):
        school, grade = SCHOOLS[number % 5], lots.randrange(9)
        rating = lots.randrange(200, 1500) if number % 7 else None
        nwsrs_id = f"{school[:3].upper()}{'ABCDEFGHI'[grade]}{number:03}A"
        yield Child(*name, school, grade, rating, str(30_100_000 + 37 * number), nwsrs_id)


CHILDREN = list(_children())


def pupils(school):
    return [child for child in CHILDREN if child.school == SCHOOLS[school]]


def web_form(folder):
    """Questions for headings, and one child sent in twice."""
    lines = [
        "Timestamp,Parent's email,Player's first name,Player's last name,School name,"
        "What grade is your child in?,Which section are you entering?,"
        "USCF ID (if any),NWSRS ID,Current rating (leave blank if unrated)"
    ]
    for c in (*pupils(0), pupils(0)[3]):
        lines.append(
            f"5/2/2026 9:14:07,home@example.org,{c.given} ,{c.surname},{c.school},{c.grade_text},"
            f"{c.section},{c.us_chess_id},{c.nwsrs_id},{c.rating or ''}"
        )
    (path := folder / "Form responses.csv").write_text("\r\n".join(lines), "utf-8-sig")
    return path


def coachs_sheet(folder):
    """A title, numbers as numbers, a total, and the school only in the title."""
    book = openpyxl.Workbook()
    rows = [
        [f"{SCHOOLS[1]} chess club"],
        [],
        ["#", "Student", "Gr.", "Division", "Rtg", "US Chess #", "NW ID", "Paid?"],
        *(
            [
                n,
                c.name,
                c.grade or "K",
                c.section,
                c.rating or "UNR",
                int(c.us_chess_id),
                c.nwsrs_id,
                "y",
            ]
            for n, c in enumerate(pupils(1), 1)
        ),
        [None, "Total", None, None, None, None, None, 28],
    ]
    for row in rows:
        book.active.append(row)
    book.save(path := folder / "Birch.xlsx")
    return path


def old_export(folder):
    """Semicolons, Windows' code page, the surname first and provisional ratings."""
    lines = ["NAME;SCHOOL;GRADE;SECTION;USCF RATING;USCF ID;NWSRS ID"]
    for c in pupils(2):
        rating = f"{c.rating}/12" if c.rating else "unrated"
        cells = (c.school, c.grade_text, c.section, rating, c.us_chess_id, c.nwsrs_id)
        lines.append(";".join((f"{c.surname}, {c.given}", *cells)))
    (path := folder / "cedar.txt").write_text("\r\n".join(lines), "cp1252")
    return path


def pasted_from_a_mail():
    """Blank lines, and IDs under a heading that says nothing."""
    lines = ["Last\tFirst\tTeam\tGrade\tSection\tRating\tMember no.\tCode", ""]
    for c in pupils(3):
        cells = (c.school, c.grade_text, c.section, str(c.rating or "-"), c.us_chess_id, c.nwsrs_id)
        lines.append("\t".join((c.surname, c.given, *cells)))
    return "\r\n".join([*lines, "", ""])


def list_without_ratings(folder):
    """Excel's Unicode Text."""
    lines = ["Child's name\tSchool\tGrade\tSection\tUSCF\tNWSRS"]
    for c in pupils(4):
        lines.append("\t".join((c.name, c.school, c.grade_text, c.section, *c[-2:])))
    (path := folder / "Elm.txt").write_text("\r\n".join(lines), "utf-16")
    return path


def rating_list(folder):
    lines = ["ID,Name,Rating,State,Expires"]
    lines += (
        f'{c.us_chess_id},"{c.surname}, {c.given}",{c.rating or ""},WA,2099-12-31' for c in CHILDREN
    )
    (path := folder / "ratings.csv").write_text("\n".join(lines), "utf-8")
    return path
