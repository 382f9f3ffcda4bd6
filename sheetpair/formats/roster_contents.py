"""What a column of a roster looks like, going by its values alone."""

import re
from collections.abc import Callable, Mapping, Sequence

from sheetpair.model.headings import FIRST_NAME, LAST_NAME, SURNAME_FIRST
from sheetpair.model.records import TITLES

Test = Callable[[str], object]


def _like(pattern: str) -> Test:
    return re.compile(pattern).fullmatch


is_no_answer = _like(
    r"(?i)[-–—?.]+|n/?a|none( yet)?|no|nil|null|nan|new|unr(ated|\.)?|tb[ad]|idk|pending|unknown"
    r"|unsure|(i |he |she |we )?(not|no|don['’]?t|do not|doesn['’]?t|does not|never) .*"
    r"|keine?|ohne|aucune?|ningun[oa]|nessuno|geen|brak|нет"
)
"""How people fill in a question that they have no answer to."""
is_yes_or_no = _like(r"(?i)y(es)?|no?|true|false|ja|nein|oui|non|s[ií]|(yes|no)[,.!] .*")
is_go_rank = _like(r"(?i)[1-5]?\d ?-?(k(yu)?|d(an)?|p(ro)?)")
is_rating = _like(r"(?i)([1-9]\d\d|[12][,. ]?\d{3})([.,]0+)? ?([p*e]\d*|/\d+|\(.*\))?")
is_member_id = _like(r"(?i)[a-z]{0,2}\d{4,10}[a-z]?(\.0)?")
is_nwsrs_id = _like(r"[A-Z]{3}[A-N][A-Z0-9]{2}\d[A-Z0-9]")
is_us_chess_id = _like(r"[123]\d{7}(\.0)?")
is_school = _like(r"(?i).{1,50} (elementary|elem\.?|school|academy|middle|high|[emh]s|club)")
is_section = _like(r"(?i).{1,30} (section|division)\b.{0,15}|(K-\d\d? )?(U|Under )\d{3,4}")
is_asking_off = _like(r"(?i)y(es)?\b.*|r(ou)?n?d?s?\.? ?\d.*")
_is_year = _like(r"19[3-9]\d|20[0-2]\d")
_is_date = _like(r"(?i)\d{1,4}[-/. ]\w{1,9}[-/. ]\d{1,4}\b.*|[a-z]{3,9}\.? \d\d?,? \d{4}|\d{4}")
is_grade = _like(
    r"(?i)(grade |year |gr\.? ?)?(\d\d?(\.0|st|nd|rd|th)?|[tpj]?k|kg|pre-?k|kinder\w*)( grade)?"
)
_is_sex = _like(r"(?i)[mfw]|(fe)?male|boy|girl")
_is_address = _like(r"\S+@\S+\.\w+|\w+://\S+|www\.\S+|\S.*\.[a-z]{2}[a-z\d]{1,2}")
_MARKUP = re.compile(r'^[\[{<#@/]|[{}]|": | = |\w=\w|\w\(["\w]*\)|\d:\d\d| [10½]-[10½]$')
is_closing = _like(
    r"(?i)((many )?thanks?( you)?( so much| again)?|((best|kind|warm) )?regards|best|cheers"
    r"|sincerely|see you .*|sent from .*)[,.!]*"
)
"""What ends a letter, before its signature."""
_REMARK = re.compile(
    r"(?i)^(?:hi|hello|dear|hey|good morning)\b(?: \w+)?(?:,|$)|:$|^notes?:|^(?:sub)?total\b"
    r"|[$€£] ?\d|^rounds? \d|^page \d|^\w+day,? \w+ \d|^(?:coach|contact|teacher)\b.*:"
    r"|\b(?:players|students|entries|section|trophies|prizes|tournament|registration|waitlist)\b"
    r"|(?:^|(?-i:\b(?=[a-z])))(?:kids|rounds|paid|fees?|lunch|updated|place)\b"
)
is_summary = _like(
    r"(?i)((grand |sub)?totals?|average|avg|count|sum|number of|no\.? of|summe|gesamt|итого)"
    r"(:.*| ?(players|students|entries|rating|paid|due|fees?)\b.*)?"
    r"|(example|sample|e\.g\.|ex\.)[: ].*|\((required|example)\).*"
)
"""A line of totals, or the example on a form."""
_SMALL_WORDS = re.compile(
    r"\b(?:the|and|is|are|was|for|you|your|our|with|will|this|that|have|from|at|of|in|und|ist|"
    r"est|les|que|[Pp]lease|[Tt]hanks?|Dear|Hello|Regards)\b"
)
_TITLES_ABROAD = {"MI": "IM", "MF": "FM", "g": "GM", "gf": "WGM", "mf": "WIM", "ff": "WFM"}
_LONGEST_NAME_IN_WORDS = 7
_LEAST_SPREAD = 100


def most(values: Sequence[str], test: Test, share: float = 0.6) -> bool:
    """Whether that share of the real answers pass."""
    answers = [value for value in values if not is_no_answer(value) and value != "0"]
    return bool(answers) and sum(bool(test(value)) for value in answers) >= share * len(answers)


def title_of(text: str) -> str:
    """FIDE's abbreviation, or blank."""
    return text.upper() if text.upper() in TITLES else _TITLES_ABROAD.get(text, "")


def is_prose(text: str) -> bool:
    words = re.sub(r"\(.*\)", "", text).split()
    is_sentence = len(words) > 2 and text[0].isupper() and sum(map(str.islower, words)) > 1
    return (
        len(words) > _LONGEST_NAME_IN_WORDS
        or (is_sentence and text[-1] in ".!?:")
        or (len(words) > 1 and bool(_SMALL_WORDS.search(" ".join(words))))
    )


def is_remark(text: str) -> bool:
    """A greeting, a count, a sentence or the like, where a name would stand."""
    is_known = is_closing(text) or is_summary(text) or _REMARK.search(re.sub(r"\(.*\)", "", text))
    return bool(is_known) or is_prose(text)


def is_no_name(text: str) -> bool:
    """A remark, markup, a number, an address or the name of a file."""
    has_letters = any(map(str.isalpha, text))
    return not has_letters or is_remark(text) or bool(_MARKUP.search(text) or _is_address(text))


def is_full_name(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text)
    is_capitalised = len(words) > 1 and not (words[0].islower() or words[-1].islower())
    return is_capitalised and not re.search(r"\d", text) and not is_no_name(text)


def _is_words(text: str) -> bool:
    return not (is_yes_or_no(text) or _is_address(text) or _is_date(text))


_LOOKS: Mapping[str, Test] = {
    **dict.fromkeys(("Name", SURNAME_FIRST), is_full_name),
    **dict.fromkeys((FIRST_NAME, LAST_NAME), lambda text: _is_words(text) and not is_no_name(text)),
    **dict.fromkeys(("FIDE ID", "National ID"), is_member_id),
    **dict.fromkeys(("Born", "Expires"), _is_date),
    "Rating": lambda text: is_rating(text) or is_go_rank(text),
    "FIDE rating": is_rating,
    "NWSRS ID": _like(r"(?i)[a-z0-9]{4}|[a-z0-9]{8}"),
    "Grade": is_grade,
    "Sex": _is_sex,
    "Title": title_of,
    "Federation": _like(r"[A-Z]{2,3}"),
    "State": _like(r"[A-Za-z]{2,3}"),
    "Byes": _like(r"(?i)(\d\d?\b|r(ou)?n?d?s?|and|[-,;&. ])++"),
}


def looks_like(ours: str, values: Sequence[str]) -> bool:
    """Whether the values bear out a heading that might mean this column of ours."""
    return most(values, _LOOKS.get(ours, _is_words))


def cannot_be(ours: str, values: Sequence[str]) -> bool:
    """Whether the values belie a heading that names this column of ours."""
    if ours == "Title":
        return most(values, _like(r"(?i)(mrs?|ms|miss|mx|dr|prof|herr|frau)\.?"))
    if ours == "Checked in":
        return False
    is_question = bool(values) and all(map(is_yes_or_no, values))
    return is_question or most(values, is_yes_or_no) or most(values, _like(r"\S+@\S+\.\w+"))


def guess(values: Sequence[str]) -> str:
    """The column of ours that nothing else would look like, or blank."""
    if most(values, _LOOKS["Title"], 0.5):
        return "Title"
    if most(values, is_nwsrs_id):
        return "NWSRS ID"
    if most(values, is_go_rank) or _are_ratings(values):
        return "Rating"
    if len(values) > 2 and most(values, _is_sex, 1) and len({*map(str.casefold, values)}) > 1:
        return "Sex"
    return "Team" if most(values, is_school) else ""


def is_numbering(values: Sequence[str]) -> bool:
    numbers = [value.rstrip(".)") for value in values]
    return any(numbers == [str(n + first) for n in range(len(values))] for first in (0, 1))


def _are_ratings(values: Sequence[str]) -> bool:
    """Years, room numbers and running numbers lie close together, and ratings do not."""
    numbers = [int(value) for value in values if is_rating(value) and value.isdecimal()]
    is_spread = bool(numbers) and max(numbers) - min(numbers) >= _LEAST_SPREAD
    return is_spread and most(values, is_rating, 0.8) and not most(values, _is_year, 1)
