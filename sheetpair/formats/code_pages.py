"""Which Windows code page a text is in. Nothing in the file says, and names tell chardet little.

So a code page must first spell each word in the letters of one language: `Núńez` is neither
Spanish nor Polish. chardet ranks those that pass.
"""

import re
from math import inf
from typing import NamedTuple

WESTERN = "cp1252"
_LATIN = "abcdefghijklmnopqrstuvwxyz"


class CodePage(NamedTuple):
    region: str
    alphabets: str
    """For each language, its small letters beyond a to z."""
    is_latin: bool = True


CODE_PAGES = {
    WESTERN: CodePage(
        "Western European",
        "áéíóúüñºª àâæçéèêëîïôœùûüÿ äöüßé àèéìíòóù áàâãçéêíóôõúºª æøåéóü åäöéüšž àçéèíïòóúü "
        "áðéíóúýþæö",
    ),
    "cp1250": CodePage(
        "Central European",
        "áčďéěíňóřšťúůýžöü áäčďéíĺľňóôŕšťúýž ąćęłńóśźż áéíóöőúüű čćđšž ăâîşţ äöüß",
    ),
    "cp1251": CodePage("Cyrillic", "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџѓќѕ", False),
    "cp1253": CodePage("Greek", "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋΐΰ", False),
    "cp1254": CodePage("Turkish", "çğıöşüâîû"),
    "cp1257": CodePage("Baltic", "ąčęėįšųūž āčēģīķļņšūž äöõüšž"),
}
_WORD = re.compile(rb"[A-Za-z\x80-\x9f\xa1-\xff]+")
_PUNCTUATION = "‘’‚“”„–—…•€«»°´½·§©®\u0307"
_MOST_WORDS = 300
_FEWEST_WORDS_TO_OVERRULE = 3
_CLEAR_LEAD = 2


class Decoding(NamedTuple):
    encoding: str
    example: str
    """Words that read otherwise in another code page."""


def decodings(data: bytes) -> list[Decoding]:
    """The ways in which the text may be read, the likeliest first. One, if there is no doubt."""
    import chardet

    words = [word for word in dict.fromkeys(_WORD.findall(data)) if not word.isascii()]
    sample = b" ".join(words[:_MOST_WORDS])
    texts = {name: sample.decode(name, "replace") for name in CODE_PAGES}
    misfits = {name: _misfits(text, CODE_PAGES[name]) for name, text in texts.items()}
    fitting = [name for name in CODE_PAGES if misfits[name] == min(misfits.values())]
    found = chardet.detect_all(sample, include_encodings=[*CODE_PAGES], ignore_threshold=True)
    confidence = {
        (each["encoding"] or "").lower().replace("windows-", "cp"): each["confidence"]
        for each in found
    }
    # A word or two can look like anything to chardet.
    lead = _CLEAR_LEAD if len(words) >= _FEWEST_WORDS_TO_OVERRULE else inf
    western = lead * confidence[WESTERN] if confidence.get(WESTERN) else lead
    fitting.sort(key=lambda name: -(western if name == WESTERN else confidence.get(name, 0)))
    best = fitting[0]
    if not CODE_PAGES[best].is_latin:
        bar = confidence.get(best, 0) / _CLEAR_LEAD
        fitting = [name for name in fitting if confidence.get(name, 0) >= bar]
    distinct = {texts[name]: name for name in reversed(fitting)}
    spellings = {name: texts[name].split(" ") for name in fitting if name in distinct.values()}
    telling = [
        at for at, same in enumerate(zip(*spellings.values(), strict=True)) if len({*same}) > 1
    ]
    return [
        Decoding(name, ", ".join(spelt[at] for at in telling[:2]))
        for name, spelt in spellings.items()
    ]


def _misfits(text: str, page: CodePage) -> int:
    """How many of the words no one language of the code page can spell."""
    alphabets = [{*own, *_PUNCTUATION, *_LATIN * page.is_latin} for own in page.alphabets.split()]
    words = [{*word} for word in text.lower().split(" ")]
    unspelt = sum(not any(word <= alphabet for alphabet in alphabets) for word in words)
    # No Latin script has a long word of accented letters alone.
    return unspelt + page.is_latin * sum(len(word) > 3 and not word & {*_LATIN} for word in words)
