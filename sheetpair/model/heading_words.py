"""The words of which headings about players are made, and what each of them means.

They are those of entry forms, of school offices, and of chess-results.com in its main languages.
"""

import re
from enum import Flag, auto
from functools import cache

from sheetpair.model.names import plain_words


class Sense(Flag):
    FILLER = 0
    UNKNOWN = auto()
    PLAYER = auto()
    SOMEONE_ELSE = auto()
    SOMETHING_ELSE = auto()
    NAME = auto()
    FIRST = auto()
    LAST = auto()
    RATING = auto()
    LEVEL = auto()
    FAST = auto()
    FIDE = auto()
    NATIONAL = auto()
    NWSRS = auto()
    MEMBER = auto()
    NUMBER = auto()
    EXPIRY = auto()
    BIRTH = auto()
    TEAM = auto()
    SCHOOL = auto()
    CLUB = auto()
    PLACE = auto()
    SECTION = auto()
    GRADE = auto()
    SEX = auto()
    TITLE = auto()
    FEDERATION = auto()
    STATE = auto()
    BYE = auto()
    SIBLING = auto()


_WORDS = {
    Sense.FILLER: "a an the of in on at to for and or is are do does what which s your you their "
    "his her my please enter select choose will would like want be play playing attend attends "
    "attending represent representing current currently official latest full legal complete "
    "regular reg standard std classical otb estimated est approx approximate optional required "
    "requested request requests half point round rounds date day year go chess company pre de del "
    "der des du la y e et i und datum fecha data completo complet и da do di van het rok год дата "
    "primer paterno",
    Sense.PLAYER: "player players student students child childs children kid pupil participant "
    "entrant competitor attendee camper scholar spieler teilnehmer schuler joueur eleve jugador "
    "alumno participante jogador giocatore speler zawodnik hrac sporcu игрок участник kindes "
    "spielers schulers enfant lenfant hijo aluno alunno leerling uczen ucznia dziecka zawodnika "
    "ребенка участника athlete learner",
    Sense.SOMEONE_ELSE: "parent parents guardian guardians mother father mom dad coach coaches "
    "teacher captain contact emergency billing buyer payer purchaser submitter chaperone "
    "chaperones volunteers teachers volunteer opponent opp white black eltern trainer padre madre "
    "tutor entrenador director principal manager owner author artist organizer organiser arbiter "
    "adult spouse",
    Sense.SOMETHING_ELSE: "email mail phone telephone tel mobile cell address street zip postal "
    "postcode timestamp time submission submitted order ticket invoice fee fees paid payment "
    "amount price cost qty quantity sku stock shirt tshirt size lunch pizza meal allergy allergies "
    "comment comments note notes signature consent waiver photo user username handle lichess com "
    "chesskid middle nick nickname preferred initial change diff gain performance perf new post "
    "old previous peak highest average avg district room homeroom bib age event tournament file "
    "modified type games floor telefon telefono correo roster description product item balance "
    "enrollment salary zeitstempel horodateur temporal",
    Sense.NAME: "name names naam navn namn nimi nome nev isim meno jmeno ime имя імя име ονομα "
    "ονοματεπωνυμο الاسم اسم 姓名 氏名 名前 이름",
    Sense.FIRST: "first given forename fname christian vorname prenom nombre nombres voornaam imie "
    "fornavn fornamn etunimi keresztnev prenume ad adi",
    Sense.LAST: "last surname family lname nachname familienname nom apellido apellidos cognome "
    "sobrenome apelido achternaam nazwisko prijmeni priezvisko prezime etternavn efternavn "
    "efternamn sukunimi vezeteknev nume soyad soyadi фамилия прізвище επωνυμο",
    Sense.LAST | Sense.FIRST: "фио піб",
    Sense.RATING: "rating ratings rtg rtng rate rat elo twz gor wertung classement ranking rejting "
    "reiting рейт рейтинг эло ело ελο التصنيف تقييم 等级分",
    Sense.RATING | Sense.FIDE: "rtgi eloi",
    Sense.RATING | Sense.NATIONAL: "rtgn elon dwz nwz ukd",
    Sense.LEVEL: "level strength",
    Sense.FAST: "quick rapid blitz online rapide schnell",
    Sense.FIDE: "fide int intl international фиде межд",
    Sense.NATIONAL: "national nat nac local loc uscf us uschess ecf cfc acf icu dsb ffe feda knsb "
    "aicf aga egf egd нац фшр",
    Sense.NWSRS: "nwsrs nw northwest",
    Sense.MEMBER: "member membership mem licence license licencia lizenz",
    Sense.NUMBER: "id ident number num no nr numero nummer code codigo kod код",
    Sense.NUMBER | Sense.NATIONAL: "pin",
    Sense.EXPIRY: "exp expiry expires expire expiration expired",
    Sense.BIRTH: "born birth birthday birthdate dob yob bday byear geburtsdatum geburtsjahr "
    "jahrgang geb naissance nacimiento nascimento nascita geboortedatum urodzenia narozeni "
    "рождения ur nasc fodd fodt geboren 出生",
    Sense.TEAM: "team mannschaft equipe equipo equipa squadra druzyna druzstvo takim команда",
    Sense.SCHOOL: "school schule ecole escuela colegio escola scuola szkola skola skole okul школа "
    "学校",
    Sense.CLUB: "club clb clube klub klubb kulup verein vereniging circolo oddil egyesulet chapter "
    "organisation organization affiliation 所属 клуб συλλογος النادي",
    Sense.PLACE: "city town place ort ville ciudad cidade citta plaats miasto misto mesto grad "
    "sehir varos город місто πολη المدينة",
    Sense.SECTION: "section sections sect sec division div seccion sezione",
    Sense.GRADE: "grade gr grd grado klasse klasa класс curso classe groep 年级 学年",
    Sense.SEX: "sex gender geschlecht sexe sexo sesso geslacht plec pohlavi cinsiyet пол стать "
    "性别 phái",
    Sense.TITLE: "title tit titel titre titulo titolo tytul titul unvan звание",
    Sense.FEDERATION: "federation fed fede feder orsz country nation nationality land pays pais "
    "paese federacion federacao federacja kraj ulke фед федерация страна χωρα ομοσπ الاتحاد "
    "اتحاد 协会 lđ",
    Sense.STATE: "state st province prov",
    Sense.BYE: "bye byes",
    Sense.SIBLING: "sibling siblings geschwister",
}
_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_ASIDE = re.compile(r"(?is)(?<=\S)\s*(?:\?|\b(?:if|leave|e\.g|as it|as on|as shown)\b).*")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


@cache
def _senses() -> dict[str, Sense]:
    return {word: sense for sense, words in _WORDS.items() for word in plain_words(words)}


def without_note(heading: str) -> str:
    """`Status (absent/withdrawn)` is `Status`."""
    return _NOTE.sub("", heading).strip()


def senses_in(heading: str) -> list[Sense]:
    """One for each word. An aside such as `if any` is left out, and so is a note in brackets,
    unless it says whose the column is or which, as in `Name (first)` and `Rating (FIDE)`."""
    senses = _of_words(_ASIDE.sub("", without_note(heading)))
    telling = Sense.FIRST | Sense.LAST | Sense.FIDE | Sense.NATIONAL | Sense.NWSRS | Sense.FAST
    telling |= Sense.SOMEONE_ELSE | Sense.NAME | Sense.PLAYER
    for note in map(_of_words, _NOTE.findall(heading)):
        if all(sense in telling for sense in note):
            senses += note
    return senses


def _of_words(text: str) -> list[Sense]:
    senses: list[Sense] = []
    for typed in re.findall(r"[\w'’]+", re.sub("[#№]", " no ", text).replace("_", " ")):
        whole = [sense for word in plain_words(typed) for sense in _of_word(word)]
        parts = [sense for word in plain_words(_HUMP.sub(" ", typed)) for sense in _of_word(word)]
        senses += parts if Sense.UNKNOWN in whole else whole
    return senses


def _of_word(word: str) -> list[Sense]:
    """Words are often glued together, as in `firstname` and `uscfid`."""
    known = _senses()
    if word in known:
        return [known[word]]
    for cut in range(3, min(len(word) - 1, 20)):
        if known.get(word[:cut]) and known.get(word[cut:]):
            return [known[word[:cut]], known[word[cut:]]]
    return [Sense.UNKNOWN]
