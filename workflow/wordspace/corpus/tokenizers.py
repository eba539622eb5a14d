"""Text to UTF-8 words between spaces, with the ends of sentences and paragraphs as two marker words."""

import string
from collections.abc import Callable

import regex

from wordspace.corpus.unicode_words import DOCUMENT_END, PARAGRAPH_END, SENTENCE_END, unicode_words
from wordspace.data.folding import fold, lower, normalise

FUNCTION = "function"  # what a corpus records if a Python function split it
DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def _byte_class(character: str) -> str:
    if character in string.ascii_letters + string.digits + "\n" + DOCUMENT_END:
        return character
    return "." if character in ".!?" else " " if character in string.whitespace else "_"


CASED_CLASSES = "".join(_byte_class(chr(byte)) for byte in range(256)).encode()
BYTE_CLASSES = CASED_CLASSES.lower()
PUNCTUATION_TO_SPACE = bytes.maketrans(b"._", b"  ")


def az(text: str, keep_case: bool = False) -> bytes:
    """Return the papers' tokens: a-z only, with each digit spelled as a word."""
    classes = text.encode(errors="replace").translate(CASED_CLASSES if keep_case else BYTE_CLASSES)
    marked = classes.replace(b". ", f" {SENTENCE_END} ".encode()).replace(b"\n", f" {PARAGRAPH_END} ".encode())
    spelled = marked.translate(PUNCTUATION_TO_SPACE)
    for digit, name in enumerate(DIGIT_NAMES):
        spelled = spelled.replace(b"%d" % digit, f" {name} ".encode())
    return spelled


INVISIBLE = regex.compile("[\u00ad\u2060\ufeff]")  # soft hyphen, word joiner, byte-order mark
SENTENCE_STOP = regex.compile(r"\p{Sentence_Terminal}(?=\s)|。")
# Zero-width joiners belong inside Persian and Indic words.
TOKEN = regex.compile(rf"[\p{{L}}\p{{N}}][\p{{L}}\p{{M}}\p{{N}}\u200c\u200d]*|[{SENTENCE_END}{PARAGRAPH_END}]")


def letter_runs(text: str, keep_case: bool = False) -> bytes:
    """Find runs of letters, marks and digits in any script, in NFKC. Stores that record `unicode` were split so."""
    text = (normalise if keep_case else fold)(INVISIBLE.sub("", text))
    text = text.replace(SENTENCE_END, "_").replace(PARAGRAPH_END, "_")
    return " ".join(TOKEN.findall(SENTENCE_STOP.sub(SENTENCE_END, text).replace("\n", PARAGRAPH_END))).encode()


def whitespace(text: str, keep_case: bool = False) -> bytes:
    """Take whatever stands between white space for a word. A line is one sentence."""
    lines = (text if keep_case else lower(text)).split("\n")
    return f" {PARAGRAPH_END} ".join(" ".join(line.split()) for line in lines).encode(errors="replace")


# The keys are the names that stores record, so the rule behind a name never changes.
TOKENIZERS: dict[str, Callable[[str, bool], bytes]] = {
    "az": az,
    "icu": unicode_words,
    "unicode": letter_runs,
    "whitespace": whitespace,
}


def words_of(text: str, recorded: str, keep_case: bool = False) -> list[str]:
    """Return the words that a store's tokenizer finds. A function is not stored, so white space stands in for it."""
    tokenizer = TOKENIZERS["whitespace" if recorded == FUNCTION else recorded]
    return tokenizer(text.replace(DOCUMENT_END, " "), keep_case).decode().split()
