"""When two spellings are one word."""

import re
import unicodedata
from collections.abc import Iterable

import regex

TATWEEL = "\u0640"  # it stretches an Arabic word
APOSTROPHES = "\u2019\u02bc\u05f3\uff07"
ALSO_APOSTROPHE = re.compile(r"[\u2018\u02bb\u00b4`\u2032](?<=[^\W\d_].)(?=[^\W\d_])")  # but only between letters
DECORATION = regex.compile(
    r"[[\p{Default_Ignorable_Code_Point}--[\u200b-\u200d\U000e0020-\U000e007f]]"  # soft hyphens, direction marks
    r"\p{Me}\u0332-\u0338"  # keycaps, and lines through or under a letter
    rf"{TATWEEL}\u064b-\u0652\u0670\u06d6-\u06ed"  # Arabic's optional vowels
    r"[\p{Hebrew}&&\p{Mn}]]"  # Hebrew's points and accents
    r"|[\u0300\u0301](?<=\p{Cyrillic}.)",  # stress
    regex.V1,
)


def normalise(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def lower(text: str) -> str:
    """Put text in lower case, without the second dot that Python gives to the small letter of Turkish İ."""
    return text.lower().replace("i\u0307", "i")


def fold(text: str) -> str:
    """Return the form in which words are compared: NFKC, lower case."""
    if text.isascii():
        return text.lower()
    return normalise(lower(normalise(text)))  # some accents compose with a small letter only


def one_apostrophe(text: str) -> str:
    for apostrophe in APOSTROPHES:
        text = text.replace(apostrophe, "'")
    return ALSO_APOSTROPHE.sub("'", text).replace("\u05f4", '"')  # Hebrew's gershayim is typed as a quotation mark


def undecorated(text: str) -> str:
    """Give all apostrophes one form, and drop the marks that only decorate a word."""
    if text.isascii() and "`" not in text:
        return text
    return one_apostrophe(DECORATION.sub("", unicodedata.normalize("NFC", text)))


def first_spellings(words: Iterable[str]) -> dict[str, str]:
    """Map each folded word to its letter case where it is first written."""
    return {fold(word): normalise(word) for word in reversed(dict.fromkeys(words))}
