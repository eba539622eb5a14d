"""The three corpus formats. Each reader turns decoded chunks into visible text with a paragraph on each line."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from wordspace.corpus.mahoney import visible_text
from wordspace.corpus.pieces import cut_after

DOCUMENT_TAG = re.compile(r"^(?:<doc .*|</doc>.*)", re.MULTILINE)


class Format(NamedTuple):
    read: Callable[[Iterable[str], str], Iterable[str]]
    default_tokenizer: str


def _without_document_tags(chunks: Iterable[str], label: str) -> Iterator[str]:
    return (DOCUMENT_TAG.sub("", piece) for piece in cut_after(chunks, "\n", label))


FORMATS = {
    "wikipedia": Format(visible_text, "az"),
    "wikiextractor": Format(_without_document_tags, "az"),
    "text": Format(lambda chunks, label: chunks, "unicode"),
}


def recognise(head: str) -> str:
    head = head.lstrip()
    if re.match(r"(<\?xml[^>]*>\s*)?<(mediawiki|page)\b", head):
        return "wikipedia"
    return "wikiextractor" if head.startswith("<doc ") else "text"
