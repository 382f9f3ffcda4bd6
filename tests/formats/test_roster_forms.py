"""Lists as forms, school offices, chess-results.com and coaches' messages give them."""

import pytest

from sheetpair import opening
from sheetpair.formats.roster import read_pasted
from sheetpair.model.messages import SheetPairError
from sheetpair.model.names import name_of
from tests.support.outside import shared


def cells(roster, *attributes):
    return [tuple(getattr(player, name) for name in attributes) for player in roster.players]


def warnings(roster):
    return " ".join(message.text for message in roster.messages if message.level)


ANN = "Ann,Lee,3,Oak,31234567,812"
HEADINGS = [
    "Student First Name,Student Last Name,Grade Level,School Name,USCF #,USCF Reg Rating",
    "first_name,last_name,grade_level,school_name,uscf_id,uscf_rating",
    "Name (First),Name (Last),Gr.,Club,US Chess Member ID,Rating (USCF)",
    "Player's Name - First Name,Player's Name - Last Name,Year,Organisation,Member no.,Rtg",
    "Child's first name,Child's last name,What grade is your child in?,"
    "What school does your child attend?,US Chess ID (if any),Current rating (0 if unrated)",
    'First,Last,Grade,School,"If in US Chess, what is the number?",Elo',
    "Vorname des Kindes,Name des Kindes,Klasse,Schule,Lizenz-Nr.,DWZ",
    "Prénom de l'enfant,Nom de l'enfant,Classe,École,N° de licence,Classement",
    "Nombre,Apellidos,Curso,Colegio,Licencia,Elo",
    "Имя,Фамилия,Класс,Школа,ID ФШР,Рейтинг",
    "Player,,,School,US Chess,\nFirst,Last,Grade,,ID,Rating",
    "Name,,Grade,School,USCF ID,Rating",
]


@pytest.mark.parametrize("headings", HEADINGS)
def test_headings_are_read_by_their_words(headings):
    roster = read_pasted(f"{headings}\n{ANN}")
    assert cells(roster, "name", "grade", "team", "national_id", "rating") == [
        ("Ann Lee", "3", "Oak", "31234567", "812")
    ]


@pytest.mark.parametrize(
    "headings",
    [
        "Nr.;;Name;FideID;Land;Elo;Verein/Ort",
        "No.;;Nombre;FIDE-ID;FED;Elo;Club/Ciudad",
        "No.;;Nom;FideID;Féd;Elo;Club/Ville",
        "Ном.;;Имя;код FIDE;ФЕД.;Рейт;Клуб/Город",
        "Nr;;Nazwisko;ID FIDE;Fed;Rg;Klub/miasto",
        "Num.;;Nome;ID FIDE;Fed;Elo;Club/Città",
        "Čís.;;Jméno;FideID;FED;Rtg;Klub/Místo",
        "Sorsz.;;Név;FideID;Orsz.;Élő;Egyesület/Város",
    ],
)
def test_a_starting_list_in_each_language_has_the_surname_first(headings):
    rows = "1;IM;De Luca Anna;812345;ITA;2410;Roma\n2;;Rossi Mario;;ITA;1800;Pisa"
    roster = read_pasted(f"Open 2026\n{headings}\n{rows}")
    assert [name_of(player).surname for player in roster.players] == ["De Luca", "Rossi"]
    assert cells(roster, "title", "fide_id", "federation", "rating", "team")[0] == (
        ("IM", "812345", "ITA", "2410", "Roma")
    )


@pytest.mark.parametrize(
    ("text", "name", "surname"),
    [
        ("Voornaam;Tussenvoegsel;Achternaam\nJan;van der;Berg", "Jan van der Berg", "van der Berg"),
        ("Nombre;Primer apellido;Segundo apellido\nAna;Gil;Paz", "Ana Gil Paz", "Gil Paz"),
        ("First;Last;Suffix\nCy;Young;Jr.", "Cy Young Jr.", "Young"),
        ("ФИО;Рейтинг\nИванов Пётр Ильич;1200", "Иванов Пётр Ильич", "Иванов"),
        ("Name;Rating\nGM Hans Berg;2510", "Hans Berg", "Berg"),
        ("First Name;Last Name;Child's Name\nMary;Fox;Ann Lee", "Ann Lee", "Lee"),
        ("Name;Student first;Student last\nMary Fox;Ann;Lee", "Ann Lee", "Lee"),
        ("First;Last;Email;First;Last;Grade\nMary;Fox;m@example.org;Ann;Lee;3", "Ann Lee", "Lee"),
    ],
)
def test_the_players_name_and_its_surname(text, name, surname):
    (player,) = read_pasted(text).players
    assert (player.name, name_of(player).surname) == (name, surname)


LAYOUTS = {
    "side by side": "Name,Grade,Rating,,Name,Grade,Rating\nAnn Lee,3,812,,Bob Ray,4,700\n"
    "Cy Young,5,1020",
    "siblings": "Parent,Child 1 name,Child 1 grade,Rating 1,Child 2 name,Child 2 grade,Rating 2\n"
    "Mary,Ann Lee,3,812,Bob Ray,4,700\nJo,Cy Young,5,1020,,,",
    "subheadings": "Name,Rating\nGrade 3\nAnn Lee,812\n4th grade,\nBob Ray,700\n\nGrade 5:\n"
    "Cy Young,1020",
    "two tables": "Name,Grade,Rating\nAnn Lee,3,812\nBob Ray,4,700\nElo,Student,Gr\n"
    "1020,Cy Young,5\nChaperones,Phone\nMary Fox,555-1212",
    "example and totals": "Name,Grade,Rating\nExample: John Doe,1,100\nAnn Lee,3,812\n"
    "Bob Ray,4,700\nCy Young,5,1020\nAverage rating,,844\n3 students\nPaid by check",
    "two in a cell": "Name,Grade/Rating\nAnn Lee,3 / 812\nBob Ray,4/700\nCy Young,5 / 1020",
    "aligned": "Name       Club   Grade  Rating\nAnn Lee    Oak    3      812\n"
    "Bob Ray           4      700\nCy Young   Elm    5      1020",
    "spaces": "1 Ann Lee 3 812\n2 Bob Ray 4 700\n3 Cy Young 5 1020",
    "numbered": "1\tAnn Lee\t812\t3\n2\tBob Ray\t700\t4\n3\tCy Young\t1020\t5",
    "message": "Hi Pat,\n\nHere are our players:\nAnn Lee - 3rd grade - 812\n"
    "Bob Ray - 4th grade - 700\nCy Young - 5th grade - 1020\n\nThanks,\nJane Doe",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_players_however_the_list_is_laid_out(layout):
    assert cells(read_pasted(LAYOUTS[layout]), "name", "grade", "rating") == [
        ("Ann Lee", "3", "812"),
        ("Bob Ray", "4", "700"),
        ("Cy Young", "5", "1020"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Team,Board 1,Board 2\nOak School,Ann Lee,Bob Ray\nElm School,Cy Young,Di Fox",
        "Team,Name\nOak School,Ann Lee\n,Bob Ray\nElm School,Cy Young\n,Di Fox",
        "Oak School\nAnn Lee\nBob Ray\nElm School\nCy Young\nDi Fox",
        "Ann Lee - Oak School\nBob Ray - Oak School\nCy Young - Elm School\nDi Fox - Elm School",
    ],
)
def test_teams_however_they_are_laid_out(text):
    assert cells(read_pasted(text), "name", "team") == [
        ("Ann Lee", "Oak School"),
        ("Bob Ray", "Oak School"),
        ("Cy Young", "Elm School"),
        ("Di Fox", "Elm School"),
    ]


def test_a_blank_team_among_repeated_ones_stays_blank():
    roster = read_pasted("Team,Name\nOak,Ann\n,Bob\nOak,Cy\n,Di")
    assert cells(roster, "team") == [("Oak",), ("",), ("Oak",), ("",)]


@pytest.mark.parametrize(
    "names",
    [
        ["Ann", "Bob", "Christian", "Adi", "Nina", "Di"],
        ["Sunday Okafor", "Hi Young Kim", "Tom Best", "Ann Fee", "Jimmy Page", "The Anh Do"],
        ["Oak School", "Elm School", "Ash Academy", "Fir Middle"],
    ],
)
def test_names_that_are_also_words_are_players(names):
    assert [player.name for player in read_pasted("\n".join(names)).players] == names


@pytest.mark.parametrize(
    ("heading", "typed", "field", "value"),
    [
        ("Section", "K-3 ($20)", "section", "K-3"),
        ("Grade", "Year 5", "grade", "5"),
        ("Grade", "KG", "grade", "K"),
        ("Rating", "1520 N", "rating", "1520"),
        ("DWZ", "812-4", "rating", "812"),
        ("USCF ID", "#31234567", "national_id", "31234567"),
        ("USCF ID", "3.1234567E7", "national_id", "31234567"),
        ("USCF ID", "don't have one", "national_id", ""),
        ("Geschlecht", "weiblich", "sex", "F"),
        ("D.O.B", "3/14/16", "born", "2016-03-14"),
        ("USCF Exp", "1/31/27", "expires", "2027-01-31"),
        ("Bye request", "Rd 2 (11:00am)", "byes", "2"),
        ("Do you need a bye?", "Yes, round 3", "byes", "3"),
        ("Exp1", "01/31/2027", "expires", "2027-01-31"),
        ("Byes [Round 3]", "Yes", "byes", "3"),
    ],
)
def test_answers_as_forms_take_them(heading, typed, field, value):
    roster = read_pasted(f"Name;{heading}\nAnn;{typed}")
    assert (cells(roster, field), warnings(roster)) == ([(value,)], "")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Name,USCF ID\nAnn,3.12E+07", "has lost digits"),
        ("Name,Attendee status\nAnn,Refunded", "Withdraw the player"),
        ("Bob Ray,700\nName,Rating\nAnn,812", "'Bob Ray' stands above the headings"),
        ("Ann Lee,3\nBob Ray,4", "If grades, head it Grade"),
        ("Mchezaji,Alama\nJuma Ali,1500\nAsha Said,1200", "'Alama' was taken for Rating"),
    ],
)
def test_a_doubt_is_told(text, told):
    assert told in warnings(read_pasted(text))


def test_a_second_column_of_ratings_serves_those_with_none():
    text = "Name,NWSRS rating,USCF rating\nAnn,1012,812\nBob,900,\nCy,,"
    roster = read_pasted(text)
    assert cells(roster, "rating") == [("812",), ("900",), ("",)]
    assert warnings(roster) == "Rated by 'NWSRS rating', having no other rating: Bob."
    assert cells(read_pasted(text, {"NWSRS rating": "Own"}), "rating")[1] == ("",)


def test_a_tie_break_is_never_taken_for_the_rating():
    assert cells(read_pasted("Name,TB3\nAnn,2324\nBob,1900"), "rating") == [("",), ("",)]


@pytest.mark.parametrize(
    "text",
    [
        "Board,White,Result,Black\n1,Ann Lee,1-0,Bob Ray",
        "Player 1,Player 2,Result\nAnn Lee,Bob Ray,1-0",
        "Ann Lee - Bob Ray 1-0\nCy Young - Di Fox 0-1",
        "Date,Description,Balance\n2026-01-02,Coffee Shop,1200\n2026-01-03,Book Store,1000",
        "Name,Cuisine,Rating\nBlue Door,Thai,4.5",
        "Product Name,Price\nChess Clock,39.99",
        "School Name,Principal,Enrollment\nOak,Jane Doe,412\nElm,Tom Poe,650",
        "Name,Section,Amount\n1st place,Open,100\n2nd place,Open,50",
        "Round 1,9:00 AM\nRound 2,10:30 AM",
        "Setting,Value\nSystem,Swiss\nRounds,5",
        "Spring Chess Open\nSaturday March 7\nEntry fee $20\nTrophies to top five",
        "Dear Parents,\nThe club meets on Tuesdays.\nPlease bring a snack.\nSincerely,\nJane Doe",
        'import os\ndef main():\n    print("x")',
        '[Event "Open"]\n[White "Lee, Ann"]\n\n1. e4 e5 1-0',
        "2026-01-01 10:00:00 INFO started",
    ],
)
def test_what_is_no_table_of_players_gives_none(text):
    with pytest.raises(SheetPairError, match="no list of players"):
        read_pasted(text)


def test_the_director_has_the_last_word_on_the_columns():
    text = "Who,Team,Mark\nAnn Lee,Oak,3"
    roster = read_pasted(text, {"Who": "Name", "Team": "Own", "C": "Grade"})
    assert cells(roster, "name", "team", "grade") == [("Ann Lee", "", "3")]
    with pytest.raises(SheetPairError, match="no column 'Whom'"):
        read_pasted(text, {"Whom": "Name"})


@pytest.mark.parametrize(
    ("file", "count", "field", "first"),
    [
        ("faults/roster-student-first-name.csv", 1, "national_id", "30278985"),
        ("faults/roster-rating-dropped.csv", 2, "rating", "1200"),
        ("faults/roster-cp1250.csv", 3, "name", "Jiří Dvořák"),
        ("faults/roster-fide-list.txt", 2, "fide_rating", 2105),
        ("faults/roster-aga-tdlist.txt", 2, "rating", "5k"),
        ("faults/roster-free-text-byes.tsv", 2, "rating", "1900"),
        ("others/chessresults-startlist-jeddah-2026.html", 32, "fide_id", "90628990"),
        ("others/chessresults-startlist-warsaw-2026.html", 6, "federation", "POL"),
        ("others/chessresults-crosstable-jeddah-2026.html", 32, "surname", "Zefica"),
    ],
)
def test_lists_from_elsewhere(file, count, field, first):
    players = opening.open_roster(shared(file)).players
    assert (len(players), getattr(players[0], field)) == (count, first)


def as_table(text):
    rows = ("<td>".join(["<tr>", *line.split(";")]) for line in text.splitlines())
    return f"<table>{''.join(rows)}</table>"


def on_a_page(folder, body, **chosen):
    (path := folder / "list.html").write_text(f"<html><h1>May Open</h1>{body}<p>Call us", "utf-8")
    return opening.open_roster(path, columns=chosen)


@pytest.mark.parametrize(
    "text",
    [
        "Surname;First name;Elo\nŁoś;Ann;1500\nvan der Berg;Cy;",
        "First Name;Last Name;Player name;Grade;Shirt\nMary;Lee;Ann Lee;3;M\nTom;Ray;Bob Ray;K;S",
        "Nr.;;Name;FideID;Land;Elo\n1;MI;Müller Hans Peter;4600011;GER;2410",
        "رقم;;الاسم;رقم دولي;اتحاد;تقييم\n1;FM;Hassan Ali;10600011;EGY;2310",
        "Name\nAnn Lee\nBob Ray",
    ],
)
def test_a_table_on_a_web_page_is_read_as_the_same_list_in_a_file(tmp_path, text):
    menu = as_table("Home;News\nAbout;Contact")
    assert on_a_page(tmp_path, menu + as_table(text))[:2] == read_pasted(text)[:2]


def test_a_page_with_a_table_for_each_section_and_a_corrected_column(tmp_path):
    primary, juniors = "Name;Zahl\nAnn Lee;8", "Name;Zahl\nBob Ray;9"
    body = f"<h2>Primary</h2>{as_table(primary)}<h2>Juniors</h2>{as_table(juniors)}"
    assert cells(on_a_page(tmp_path, body, Zahl="Grade"), "name", "section", "grade") == [
        ("Ann Lee", "Primary", "8"),
        ("Bob Ray", "Juniors", "9"),
    ]


@pytest.mark.parametrize("body", ["", as_table("Date;Amount\n2026-01-01;4.50\n2026-01-02;9")])
def test_a_page_without_players_is_refused(tmp_path, body):
    with pytest.raises(SheetPairError, match=r"no (table|list) of players"):
        on_a_page(tmp_path, body)


def test_a_shops_tickets_may_be_the_sections():
    roster = read_pasted("Name;Ticket Type\nAnn;K-5 Section\nBob;U1200")
    assert cells(roster, "section") == [("K-5 Section",), ("U1200",)]
    assert "'Ticket Type' was taken for Section" in warnings(roster)


def test_a_bye_that_names_no_round_is_not_lost_in_silence():
    roster = read_pasted("Name;Do you need a bye?\nAnn;No\nBob;Yes\nCy;No\nDi;Round 1")
    assert cells(roster, "byes") == [("",), ("",), ("",), ("1",)]
    assert "Bob, Byes: 'Yes' is not a list of rounds" in warnings(roster)


def test_headings_alone_are_refused_whatever_columns_are_chosen():
    with pytest.raises(SheetPairError, match="No players are listed"):
        read_pasted("Team,Name\n", {"Team": "Team"})
