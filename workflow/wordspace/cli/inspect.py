"""Commands that look at vectors: evaluate, neighbours and profile."""

import json
from pathlib import Path
from typing import Any

import click

import wordspace
from wordspace.cli import options
from wordspace.settings import CLASSIFIERS


@click.command()
@click.argument("vectors", type=options.PATH)
@click.option("--analogies", type=options.PATH, metavar="FILE", help="Questions, four words on a line.")
@click.option("--similarity", type=options.PATH, metavar="FILE", help="Two words and a score on a line.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--details", type=options.PATH, metavar="FILE", hidden=True, help="Also write each question's outcome.")
@options.encoding("the evaluation files")
@click.option("--vectors-encoding", default="utf-8", show_default=True, help="Encoding of a vector file.")
@options.threads
def evaluate(
    vectors: Path,
    analogies: Path | None,
    similarity: Path | None,
    as_json: bool,
    details: Path | None,
    encoding: str,
    vectors_encoding: str,
    threads: int | None,
) -> None:
    """Score vectors on analogies and word similarity.

    With no file, it uses the English analogies of Mikolov et al. and SimLex-999, which ship with gensim.
    """
    from wordspace.data.bundled import bundled_file
    from wordspace.outputs import replacing_file
    from wordspace.tasks.evaluate import evaluate_in_detail

    if not (analogies or similarity):
        analogies, similarity = bundled_file("questions-words.txt"), bundled_file("simlex999.txt")
    try:
        space = wordspace.load(vectors, encoding=vectors_encoding)
    except wordspace.WordspaceError as error:
        raise wordspace.WordspaceError(str(error).replace("--encoding", "--vectors-encoding")) from None
    scores, more = evaluate_in_detail(space, analogies, similarity, encoding, threads)
    if details:
        with replacing_file(details, filter(None, [vectors, analogies, similarity])) as new:
            new.write_text(json.dumps({**scores, **more}), encoding="utf-8")
    click.echo(json.dumps(scores) if as_json else "\n".join(score_lines(scores)))


def score_lines(scores: dict[str, Any]) -> list[str]:
    lines = []
    if found := scores.get("analogies"):
        lines.append(
            f"analogies   {found['overall']:.3f} of {found['questions']:,} questions; "
            f"coverage {found['coverage']:.3f}; {found['accuracy_covered']:.3f} of those covered"
        )
        parts = {"semantic": found["semantic"], "syntactic": found["syntactic"], **found["sections"]}
        lines += [f"  {name:<30}{share:.3f}" for name, share in parts.items() if share is not None and len(parts) > 3]
    if found := scores.get("similarity"):
        lines.append(
            f"similarity  {found['spearman']:.3f} (Spearman) on {round(found['coverage'] * found['pairs']):,} "
            f"of {found['pairs']:,} pairs; coverage {found['coverage']:.3f}"
        )
    return lines


@click.command()
@click.argument("vectors", type=options.PATH)
@click.argument("word")
@click.option("-n", "--count", type=click.IntRange(1), default=10, show_default=True, help="How many to list.")
@options.encoding("a vector file")
def neighbours(vectors: Path, word: str, count: int, encoding: str) -> None:
    """List the words nearest to WORD, with their cosines."""
    for other, cosine in wordspace.load(vectors, encoding=encoding).neighbours(word, count):
        click.echo(f"{other}\t{cosine:.3f}")


@click.command()
@click.argument("corpus", type=options.PATH)
@click.argument("sentences", type=options.PATH)
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@options.output("FIGURE")
@click.option("--classifier", type=click.Choice(list(CLASSIFIERS)), default="mlp", show_default=True)
@click.option("--dim", type=int, default=2000, show_default=True, help="Dimensions of each vector.")
@click.option("--window", type=int, default=10, show_default=True, help="Words on each side of the focus word.")
@click.option("--epochs", type=int, help="At most this many; by default the paper's.")
@click.option("--seed", type=int, default=1, show_default=True)
@options.encoding("the sentences")
@options.threads
def profile(
    corpus: Path, sentences: Path, words: tuple[str, ...], output: Path, classifier: str, encoding: str, **given: Any
) -> None:
    """Fit PAR-RI to labelled SENTENCES, and plot each WORD's context profile (.png, .pdf or .svg)."""
    from wordspace.data.sentences import read_sentences
    from wordspace.outputs import replacing_file
    from wordspace.report.profiles import MAX_PANELS, profile_figure
    from wordspace.report.style import FORMATS, save

    if output.suffix.lower() not in FORMATS or len(words) > MAX_PANELS:
        raise wordspace.WordspaceError(
            f"{output}: a figure ends in {', '.join(FORMATS)}, and holds at most {MAX_PANELS} words"
        )
    data = read_sentences(sentences, encoding)
    model = wordspace.SentimentClassifier(
        corpus,
        classifier=classifier,
        update="theta",
        settings={key: given[key] for key in ("seed", "epochs") if given[key] is not None},
        ri={key: given[key] for key in ("seed", "dim", "window")},
        threads=given["threads"],
    )
    with replacing_file(output, [corpus, sentences]) as new:
        model.fit(data.texts, data.labels)
        profiles = {word: None if (theta := model.profile(word)) is None else theta[None] for word in words}
        save(
            profile_figure(profiles, given["window"], f"PAR-RI with the {classifier.upper()} on {sentences.name}"), new
        )
    for word, theta in profiles.items():
        click.echo(
            f"{word}\t"
            + ("not in the sentences or the corpus" if theta is None else " ".join(f"{x:.3f}" for x in theta[0]))
        )
    click.echo(
        f"{output}: validation accuracy {model.validation_accuracy_:.3f}; coverage {model.coverage_:.3f}", err=True
    )
