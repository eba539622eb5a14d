"""Lists of stop words: scikit-learn's English one, or a file of words with anything between them."""

import re
from pathlib import Path

from wordspace.data.rows import read_one

BUILT_IN = ("none", "english")
COMMENT = re.compile(r"(^\s*#|\|).*", re.MULTILINE)  # Snowball's lists use the bar


def stop_list(name: str) -> str:
    """As text, which the corpus's tokenizer turns into words."""
    if name == "english":
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        return " ".join(ENGLISH_STOP_WORDS)
    return "" if name == "none" else re.sub('[,;"]', " ", COMMENT.sub("", read_one(Path(name), "utf-8")))
