"""Lists of stop words: scikit-learn's English one, or a file of words with anything between them."""

import re
from importlib import import_module
from pathlib import Path

COMMENT = re.compile(r"(^\s*(#|```)|(?<!\S)\|).*", re.MULTILINE)  # Snowball's lists use a bar after a space
# Imported by name, so that a model's code hash leaves out archives and decoding.
READER = "wordspace.data.small_files"


def stop_list(name: str) -> str:
    """Return the list as text, which the corpus's tokenizer turns into words."""
    if name == "english":
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        return " ".join(ENGLISH_STOP_WORDS)
    if name == "none":
        return ""
    return re.sub('[,;|"]', " ", COMMENT.sub("", import_module(READER).read_one(Path(name), "utf-8")))
