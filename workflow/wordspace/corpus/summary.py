"""What `prepare` understood, so that a user sees a misreading before training on it."""

from itertools import islice
from statistics import median

from wordspace.corpus.stored import Corpus

COMMONEST_SHOWN, NAMES_SHOWN, TYPICAL_SHOWN = 15, 3, 5
TOKENIZER_NAMES = {"icu": "unicode", "unicode": "runs of letters and digits", "function": "a Python function"}


def summary_lines(corpus: Corpus) -> list[str]:
    """List the formats, the tokenizer, what was skipped, and the commonest words."""
    formats = ", ".join(f"{name} ({count:,} file{'' if count == 1 else 's'})" for name, count in corpus.formats.items())
    return [
        *([f"read as: {formats}"] if formats else []),
        f"tokenizer: {TOKENIZER_NAMES.get(corpus.info['tokenizer'], corpus.info['tokenizer'])}",
        *skipped_lines(corpus.skipped),
        f"commonest words: {' '.join(map(printable, corpus.vocabulary[:COMMONEST_SHOWN]))}",
    ]


def typical_words(corpus: Corpus) -> list[str]:
    """Choose the commonest of the longer words. In any language, the short ones say little about the subject."""
    least = median(map(len, corpus.vocabulary))
    return list(islice((word for word in corpus.vocabulary if len(word) >= least), TYPICAL_SHOWN))


def skipped_lines(skipped: dict[str, list[str]]) -> list[str]:
    lines = []
    for reason, names in skipped.items():
        more = f" and {len(names) - NAMES_SHOWN:,} more" if len(names) > NAMES_SHOWN else ""
        lines.append(f"skipped ({reason}): {', '.join(map(printable, names[:NAMES_SHOWN]))}{more}")
    return lines


def printable(text: str) -> str:
    """Shorten a text, and replace the characters that a terminal would take for commands."""
    shown = "".join(character if character.isprintable() or character in "\u200c\u200d" else "?" for character in text)
    return shown if len(shown) <= 60 else f"...{shown[-57:]}"
