"""The articles of wiki2015 in the formats that `prepare` reads, for timing it."""

import bz2
import re
from collections.abc import Callable
from html import escape
from itertools import islice
from pathlib import Path

from benchmarks.shared import WORK, source

ARTICLE = re.compile(r"<doc [^\n]*>\n([^\n]*)\n(.*?)</doc>", re.DOTALL)
NAME = re.compile(r"(?<= )[A-Z][a-z]{5,}")


def as_html(title: str, text: str) -> str:
    linked = NAME.sub(r'<a href="/wiki/\g<0>" class="link">\g<0></a>', escape(text))
    body = "".join(f"<p>{line}</p>\n" for line in linked.splitlines() if line)
    return f"<!DOCTYPE html><html><head><title>{escape(title)}</title></head><body><nav>Home</nav>{body}</body></html>"


def as_markdown(title: str, text: str) -> str:
    return f"# {title}\n\n" + NAME.sub(r"[\g<0>](\g<0>.md)", text).replace("\n", "\n\n")


def files(suffix: str, written: Callable[[str, str], str], count: int, folder: Path) -> None:
    with open(source("wiki2015"), encoding="utf-8") as file:
        for number, article in enumerate(islice(ARTICLE.finditer(file.read(30_000 * count)), count)):
            (folder / f"{number}{suffix}").write_text(written(*article.groups()), encoding="utf-8")


def one_text(folder: Path) -> None:
    with open(source("wiki2015"), encoding="utf-8") as file:
        (folder / "text.txt").write_text(ARTICLE.sub(r"\1\n\2", file.read(2 * 10**8)), encoding="utf-8")


def dump(folder: Path) -> None:
    """Repeat gensim's sample, since it is real wikitext."""
    (folder / "dump.xml").write_bytes(bz2.decompress(source("gensim-wikipedia").read_bytes()) * 10)


MAKERS: dict[str, Callable[[Path], None]] = {
    "text": one_text,
    "HTML": lambda folder: files(".html", as_html, 5000, folder),
    "Markdown": lambda folder: files(".md", as_markdown, 2000, folder),
    "a Wikipedia dump": dump,
}


def text_as(format: str) -> Path:
    if not (folder := WORK / "texts" / format).exists():
        folder.mkdir(parents=True)
        MAKERS[format](folder)
    return folder
