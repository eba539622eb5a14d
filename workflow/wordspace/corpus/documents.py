"""Where documents end in the stream of visible text, and the columns that are stored for each."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from wordspace.corpus.unicode_words import DOCUMENT_END
from wordspace.data.records.fields import Record

# A reader yields text, and after each document its columns.
Visible = Iterable[str | Record]
BATCH_CHARACTERS = 2**20


def with_marked_ends(visible: Visible, columns: Path) -> Iterator[str]:
    """Yield the text in chunks of a size that tokenises well, and append each document's columns to a file."""
    batch, length = [], 0
    with open(columns, "a", encoding="ascii") as file:
        for item in visible:
            if isinstance(item, dict):
                file.write(json.dumps(item) + "\n" if item else "{}\n")
                item = f"\n{DOCUMENT_END}\n"
            batch.append(item)
            if (length := length + len(item)) >= BATCH_CHARACTERS:
                text = "".join(batch)
                yield from (text[at : at + BATCH_CHARACTERS] for at in range(0, len(text), BATCH_CHARACTERS))
                batch, length = [], 0
    yield "".join(batch)
