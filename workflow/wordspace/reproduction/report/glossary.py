"""Find the abbreviations and terms in a text, so that each table and claim can explain its own."""

import re
from pathlib import Path
from typing import NamedTuple

import yaml

from wordspace.reproduction.papers import built_in_papers

GLOSSARY = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
ABBREVIATIONS: dict[str, str] = GLOSSARY["abbreviations"] | {
    name: meaning for paper in built_in_papers() for name, meaning in paper.abbreviations.items()
}


class Term(NamedTuple):
    name: str
    meaning: str


def _whole(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)({pattern})(?!\w)")


# The longest first, so that PAR-RI is not read as RI.
ABBREVIATION = _whole("|".join(map(re.escape, sorted(ABBREVIATIONS, key=len, reverse=True))))
PATTERNS = {
    Term(name, entry["meaning"]): _whole(entry.get("pattern", re.escape(name)))
    for name, entry in GLOSSARY["terms"].items()
}


def terms_in(*texts: str) -> list[Term]:
    """Return the abbreviations and the terms that occur in the `texts`, with their meanings."""
    text = " ".join(texts)
    abbreviations = [Term(name, ABBREVIATIONS[name]) for name in dict.fromkeys(ABBREVIATION.findall(text))]
    return abbreviations + [term for term, pattern in PATTERNS.items() if pattern.search(text)]
