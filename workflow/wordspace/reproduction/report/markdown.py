"""The page as Markdown files, for reading in a repository. Whatever a user typed stays text."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from bs4 import BeautifulSoup
from markdownify import MarkdownConverter

README, CLAIMS, ARTICLE, BEYOND = "README.md", "claims.md", "account.md", "beyond/README.md"
# What each file takes from the page, if the page has the last of these. Each table has a file of its own too.
FILES = {
    README: ("main",),
    ARTICLE: ("h1, .sources, .about", "#article"),
    CLAIMS: ("h1, .sources, .about", ".claim"),
    BEYOND: (".about", "#beyond"),
}


def markdown_text(text: str) -> str:
    escaped = re.sub(r"([\\`*\[\]<>|#~$&]|(?<![^\W_])_|_(?![^\W_])|!$)", r"\\\1", re.sub(r"\s+", " ", text))
    return re.sub(r"^( ?)([-+](?= |$)|\d+[.)](?= |$))", lambda start: f"{start[0][:-1]}\\{start[0][-1]}", escaped)


class _Converter(MarkdownConverter):
    """Writes one file. `homes` says which file holds each anchor that a link leads to."""

    def __init__(self, file: str, homes: Mapping[str, str]) -> None:
        super().__init__(heading_style="ATX", bullets="-", autolinks=False)
        self.file, self.homes, self.root = file, homes, "../" * file.count("/")

    def escape(self, text: str, parent_tags: Collection[str]) -> str:
        return markdown_text(text)

    def process_tag(self, node: Any, parent_tags: Any = None) -> str:
        kinds, is_table_file = node.get("class") or (), self.file not in FILES
        if "page-only" in kinds or (is_table_file and ("picture" in kinds or "links" in kinds)):
            return ""
        if self.file == README and "claim" in kinds:
            summary = (self.process_tag(part, {"_inline"}) for part in node.summary.find_all("span", recursive=False))
            _, statement, source, verdict, tallies = summary
            return f"\n- [{statement}]({CLAIMS}#{node['id']}){source}: **{verdict}**. {tallies}"
        if self.file == README and "exhibit" in kinds and self.homes.get(node["id"]) == BEYOND:
            return f"\n- [{self.process_tag(node.h3, {'_inline'})}]({BEYOND}#{node['id']})"
        text = super().process_tag(node, parent_tags)  # type: ignore[misc]  # the stubs lack it
        if self.homes.get(node.get("id")) != self.file:
            return text
        target = f'<a id="{node["id"]}"></a>'
        return f" {target}{text.lstrip()}" if node.name == "td" else f"\n\n{target}\n\n{text.lstrip()}"

    def convert_a(self, el: Any, text: str, parent_tags: Collection[str]) -> str:
        address = el["href"]
        if address.startswith("#"):
            home = self.homes[address[1:]]
            address = address if home == self.file else f"{self.root}{home}{address}"
        elif "://" not in address:
            address = self.root + address
        return f"[{text}]({address})"

    def convert_figure(self, el: Any, text: str, parent_tags: Collection[str]) -> str:
        if not el.get("data-file"):
            return ""
        file, title = self.root + el["data-file"], markdown_text(el["aria-label"].strip())
        caption = self.process_tag(el.figcaption, {"_inline"}).strip()
        links = f"[PDF]({file}.pdf), [LaTeX]({file}.figure.tex)"
        return f"\n\n![{title}]({file}.png)\n\n**{title}.** {caption} As a file: {links}.\n\n"

    def convert_details(self, el: Any, text: str, parent_tags: Collection[str]) -> str:
        return f"\n\n<details>{text.strip()}\n\n</details>\n\n" if "terms" in el["class"] else f"\n\n{text.strip()}\n\n"

    def convert_summary(self, el: Any, text: str, parent_tags: Collection[str]) -> str:
        kinds = el.parent["class"]
        if "claim" in kinds:
            spans = el.find_all("span", recursive=False)
            number, statement, source, verdict, tallies = (self.process_tag(part, {"_inline"}) for part in spans)
            return f"\n\n## Claim {number.rstrip('.')}. {statement}\n\n**{verdict}**{source}. {tallies}\n\n"
        return f"<summary>{text}</summary>\n\n" if "terms" in kinds else "" if "picture" in kinds else text

    def convert_tr(self, el: Any, text: str, parent_tags: Collection[str]) -> str:
        sides = ("--:" if "number" in cell.get("class", ()) else "---" for cell in el.find_all("th"))
        return f"|{text}\n| {' | '.join(sides)} |\n" if el.parent.name == "thead" else f"|{text}\n"


def markdown_files(page: str) -> dict[str, str]:
    """The text of each file, by its name."""
    main: Any = BeautifulSoup(page, "html.parser").main
    for unseen in main.select("script, style, svg, img"):
        unseen.decompose()
    parts = {
        name: main.parent.select(", ".join(wanted)) for name, wanted in FILES.items() if main.parent.select(wanted[-1])
    }
    linked = {link["href"][1:] for link in main.select('a[href^="#"]')}
    linked |= {one["id"] for one in main.select(".exhibit, .claim")}
    homes = {
        element["id"]: name
        for name in (README, BEYOND, CLAIMS)
        for part in parts.get(name, ())
        for element in ([part] if name == CLAIMS else part.select("[id]"))
        if element.get("id") in linked
    }
    parts |= {f"{table['data-stem']}.md": [table] for table in main.select(".exhibit")}
    files = {}
    for name, elements in parts.items():
        converter = _Converter(name, homes)
        text = "\n\n".join(converter.process_tag(element, set()) for element in elements)
        files[name] = re.sub(r"\n{3,}", "\n\n", re.sub(r"(?m) +$", "", text)).strip() + "\n"
    return files
