"""The plot that opens a report: our effects beside the papers', as each paper's `effects` lists them."""

from collections.abc import Mapping, Sequence

from wordspace.reproduction.papers import Paper
from wordspace.reproduction.report.cards import Card
from wordspace.reproduction.report.charts import Picture, effect_chart
from wordspace.reproduction.verdicts.rule import Comparison

OVERVIEW = "overview"
METHOD = "Bars are 95% intervals, and one that crosses zero leaves the winner unclear."


def overview(papers: Sequence[Paper], cards: Mapping[str, Card], corpora: str) -> Picture | None:
    """Return the plot, whose caption ends with `corpora`. Return None if none of its effects has run."""
    panels: dict[str, dict[str, dict[str, Comparison]]] = {}
    for paper in papers:
        for label, (key, *names) in paper.effects.rows.items() if paper.effects else ():
            if paper.effects and (card := cards.get(f"{paper.key}.{key}")) and (found := _by_reading(card, names)):
                panels.setdefault(paper.effects.title, {})[label] = found
    title = "Our effects beside the papers'"
    return Picture(OVERVIEW, title, effect_chart(panels), f"{METHOD} {corpora}") if panels else None


def _by_reading(card: Card, names: Sequence[str]) -> dict[str, Comparison]:
    """Return a comparison under the claim's first reading, and under its second if that has other cells."""
    first, *others = zip((finding.name for finding in card.judgement.findings), card.comparison(*names), strict=True)
    second = [(name, own) for name, own in others[:1] if own.ours and own.cells != first[1].cells]
    return dict([first, *second]) if first[1].ours else {}
