"""PAR-RI on sentences of your own, and a plot of its context profiles."""

from pathlib import Path
from typing import Any

import click

from wordspace.cli import options
from wordspace.errors import WordspaceError
from wordspace.tasks.sentiment.settings import CLASSIFIERS


@click.command()
@click.argument("corpus", type=options.PATH)
@click.argument("sentences", type=options.PATH)
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@options.output("FIGURE")
@options.choice("--classifier", list(CLASSIFIERS))
@click.option("--dim", type=int, default=2000, show_default=True, help="Dimensions of each vector.")
@click.option("--window", type=int, default=10, show_default=True, help="Words on each side of the focus word.")
@click.option("--epochs", type=int, help="At most this many; by default the paper's.")
@options.seed
@options.encoding("the sentences")
@options.threads
def profile(
    corpus: Path, sentences: Path, words: tuple[str, ...], output: Path, classifier: str, encoding: str, **given: Any
) -> None:
    """Fit PAR-RI to labelled SENTENCES, and plot each WORD's context profile (.png, .pdf or .svg)."""
    from wordspace.data.sentences import read_classes
    from wordspace.drawing.canvas import FORMATS, save
    from wordspace.drawing.profiles import profile_chart
    from wordspace.progress import note
    from wordspace.storage.outputs import replacing_file
    from wordspace.tasks.sentiment.estimator import SentimentClassifier
    from wordspace.tasks.theta.settings import MAX_FIGURE_WORDS

    if output.suffix.lower() not in FORMATS or len(words) > MAX_FIGURE_WORDS:
        raise WordspaceError(
            f"{output}: a figure ends in {', '.join(FORMATS)}, and holds at most {MAX_FIGURE_WORDS} words"
        )
    data = read_classes(sentences, encoding)
    model = SentimentClassifier(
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
        save(profile_chart(profiles, given["window"]), [new])
    for word, theta in profiles.items():
        shown = "not in the sentences or the corpus" if theta is None else " ".join(f"{x:.3f}" for x in theta[0])
        click.echo(f"{word}\t{shown}")
    note(f"{output}: validation accuracy {model.validation_accuracy_:.3f}; coverage {model.coverage_:.3f}")
