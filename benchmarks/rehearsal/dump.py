"""A made-up Wikipedia dump of the size and shape of the papers' large corpus."""

import hashlib
import re
import zipfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from xml.sax.saxutils import escape

from wordspace.data.archives import first_bytes

DOCUMENT = re.compile(r"<doc [^\n]*\n(.*?)\n(.*?)</doc>", re.DOTALL)
# The articles run out at 70M words and come again. Respelling their long words then brings the vocabulary to size.
LONG_WORD = re.compile(r"[A-Za-z]{9,}")
MARKUP_SHARE = 0.198  # of a paragraph's length; the filter drops it, which gives 8 bytes a word, as in the real dump
PAGE = """  <page>
    <title>{title}</title>
    <id>{number}</id>
    <revision>
      <id>{number}</id>
      <timestamp>2015-01-01T00:00:00Z</timestamp>
      <text xml:space="preserve">'''{title}'''
{text}</text>
    </revision>
  </page>
"""


def pages(real_prefix: Path, articles: Path) -> Iterator[bytes]:
    """Yield the whole pages of the real prefix, and then WikiExtractor's articles as pages, without end."""
    prefix, numbers = real_prefix.read_bytes(), count(10**6)
    yield prefix[: prefix.rindex(b"  <page>")]
    documents = articles.read_text(encoding="utf-8")
    for round_number in count():
        for document in DOCUMENT.finditer(documents):
            title, text = document.groups()
            text = LONG_WORD.sub(r"\g<0>x", text) if round_number else text
            marked = "\n".join(
                f"{line}<ref>{'x' * round(MARKUP_SHARE * len(line))}</ref>" for line in text.split("\n") if line
            )
            yield PAGE.format(title=escape(title), number=next(numbers), text=escape(marked)).encode()


def write_archive(target: Path, size: int, content: Iterator[bytes]) -> str:
    """Zip the first `size` bytes as upstream does, in one member of the archive's name, and return their SHA-256."""
    digest, partial = hashlib.sha256(), target.with_suffix(".partial")
    with (
        zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(target.stem, "w") as member,
    ):
        for chunk in first_bytes(content, size):
            digest.update(chunk)
            member.write(chunk)
    partial.rename(target)
    return digest.hexdigest()
