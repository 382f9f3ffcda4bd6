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
)
"""How people fill in a question that they have no answer to."""
is_yes_or_no = _like(r"(?i)y(es)?|no?|true|false|ja|nein|oui|non|s[ií]|(yes|no)[,.!] .*")
is_go_rank = _like(r"(?i)[1-5]?\d ?-?(k(yu)?|d(an)?|p(ro)?)")
is_rating = _like(r"(?i)([1-9]\d\d|[12][,. ]?\d{3})([.,]0+)? ?([p*e]\d*|/\d+|\(.*\))?")
is_member_id = _like(r"(?i)[a-z]{0,2}\d{4,10}[a-z]?(\.0)?")
is_nwsrs_id = _like(r"[A-Z]{3}[A-N][A-Z0-9]{2}\d[A-Z0-9]")
is_us_chess_id = _like(r"[123]\d{7}(\.0)?")
_is_year = _like(r"19[3-9]\d|20[0-2]\d")
_is_date = _like(r"(?i)\d{1,4}[-/. ]\w{1,9}[-/. ]\d{1,4}\b.*|[a-z]{3,9}\.? \d\d?,? \d{4}|\d{4}")
_is_grade = _like(
    r"(?i)(grade |year |gr\.? ?)?(\d\d?(\.0|st|nd|rd|th)?|[tpj]?k|kg|pre-?k|kinder\w*)( grade)?"
)
_is_sex = _like(r"(?i)[mfw]|(fe)?male|boy|girl")
_is_address = _like(r"\S+@\S+\.\w+|\w+://\S+|www\.\S+|\S.*\.[a-z]{2}[a-z\d]{1,2}")
_MARKUP = re.compile(r'^[\[{<#@/]|[{}]|": | = |\w\(\w*\)|\d\d:\d\d')
_SMALL_WORDS = re.compile(
    r"\b(?:the|and|is|are|was|for|you|your|our|with|will|this|that|have|from|at|of|in|und|ist|"
    r"est|les|que|[Pp]lease|[Tt]hanks?|Dear|Hello|Regards)\b"
)
_LONGEST_NAME_IN_WORDS = 7
_LEAST_SPREAD = 100


def most(values: Sequence[str], test: Test, share: float = 0.6) -> bool:
    """Whether that share of the real answers pass."""
    answers = [value for value in values if not is_no_answer(value) and value != "0"]
    return bool(answers) and sum(bool(test(value)) for value in answers) >= share * len(answers)


def is_prose(text: str) -> bool:
    words = re.sub(r"\(.*\)", "", text).split()
    is_sentence = len(words) > 2 and text[0].isupper() and sum(map(str.islower, words)) > 1
    return (
        len(words) > _LONGEST_NAME_IN_WORDS
        or (is_sentence and text[-1] in ".!?:")
        or (len(words) > 1 and bool(_SMALL_WORDS.search(" ".join(words))))
    )


def is_no_name(text: str) -> bool:
    """Prose, markup, a number, an address or the name of a file."""
    has_letters = any(map(str.isalpha, text))
    return not has_letters or is_prose(text) or bool(_MARKUP.search(text) or _is_address(text))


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
    "Grade": _is_grade,
    "Sex": _is_sex,
    "Title": lambda text: text.upper() in TITLES,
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
    return ""


def _are_ratings(values: Sequence[str]) -> bool:
    """Years, room numbers and running numbers lie close together, and ratings do not."""
    numbers = [int(value) for value in values if is_rating(value) and value.isdecimal()]
    is_spread = bool(numbers) and max(numbers) - min(numbers) >= _LEAST_SPREAD
    return is_spread and most(values, is_rating, 0.8) and not most(values, _is_year, 1)
