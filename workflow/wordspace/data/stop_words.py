"""Lists of stop words: scikit-learn's English one, or a file of words with anything between them."""

import re
from pathlib import Path

COMMENT = re.compile(r"(^\s*(#|```)|(?<!\S)\|).*", re.MULTILINE)  # Snowball's lists use a bar after a space
# The tokenizer az spells out each digit and splits "dog's". scikit-learn's list lacks two digits, and "s".
ADDED = {"english": [], "english-az": ["zero", "seven", "s"]}
NAMED = ("none", *ADDED)


def stop_list(name: str) -> str:
    """Return the list as text, which the corpus's tokenizer turns into words."""
    if name in ADDED:
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        return " ".join([*ENGLISH_STOP_WORDS, *ADDED[name]])
    if name == "none":
        return ""
    from wordspace.data.small_files import read_one  # The archive readers are slow to import.

    return re.sub('[,;|"]', " ", COMMENT.sub("", read_one(Path(name), "utf-8")))
