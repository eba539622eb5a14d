"""From raw text to the best vectors that we know how to make from little of it."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any, NamedTuple

from wordspace.corpus.opening import Source, Texts
from wordspace.corpus.stored import Corpus
from wordspace.corpus.summary import summary_lines, typical_words
from wordspace.errors import WordspaceError
from wordspace.models.word2vec import QUICK_EPOCHS, Word2vec
from wordspace.progress import note
from wordspace.settings import lengthened
from wordspace.spaces.blending import Blend, blend, require_blending_memory
from wordspace.spaces.loading import as_vectors
from wordspace.spaces.pretrained import check_joining, joined
from wordspace.spaces.training import train
from wordspace.spaces.vectors import Vectors, fill_store, load_stored, paths_of
from wordspace.storage.limits import thread_count
from wordspace.storage.outputs import PathLike, beside
from wordspace.storage.store import writing_store


class RecipePart(NamedTuple):
    name: str
    model: str
    settings: dict[str, Any]
    weight: float


# `make tune-recipe` and `make tune-choices` chose it. A test keeps the model `recipe` of config.yaml the same.
QUICK = {"negatives": 10, "epochs": QUICK_EPOCHS, "rate": 0.05, "keep": "both"}
PLACES = {"position_rate": 0.01, "decay": 2, "smoothing": 0.5}
# CBOW keeps more of the frequent words, and skip-gram fewer. Neither is better alone for it, but their blend is.
PARTS = (
    RecipePart("CBOW", "word2vec", {"architecture": "cbow", "sample": 4e-4, **PLACES, **QUICK}, 1.0),
    RecipePart("skip-gram", "word2vec", {"architecture": "skipgram", "sample": 2e-5, **QUICK}, 0.7),
)
FINISH = Blend(
    positions=0.7, paragraphs=0.7, whitening=0.15, affixes=0.12, spelling=0.12, rare_spelling=0.5, inflected=0.7
)
MIN_COUNTS, MOST_WORDS = (2, 5), 150_000  # by default the lowest count in this range that leaves no more words
PART_DIM = 300  # at least; a smaller result is projected from parts of this size
THREAD_SECONDS_PER_MILLION_WORDS = 22  # at PART_DIM, on the machine of docs/performance.md


def build(
    sources: Texts,
    output: PathLike,
    *,
    dim: int = 300,
    spelling: bool = True,
    pretrained: Vectors | PathLike | None = None,
    seed: int = 1,
    threads: int | None = None,
    min_count: int | None = None,
    **reading: Any,
) -> Vectors:
    """Prepare the sources, train the parts of the recipe (docs/recipe.md), and store their blend.

    An interrupted run keeps its finished parts and epochs in a hidden folder beside the output, and resumes from them.

    Args:
        sources: The paths that `prepare` takes, strings or token lists, or one corpus that is prepared already.
        output: The vectors are stored in this folder.
        dim: Each vector has this many dimensions.
        spelling: If this is false, the vectors come from contexts alone, and unseen words have none.
        pretrained: The result is joined to these vectors, or to whatever `load` reads at this path, and has every word
            of both.
        seed: All random choices follow from this number.
        threads: This many threads do the work. By default there is one for each core.
        min_count: A word that occurs less often than this gets no row. By default it is 2, and up to 5 where that would
            leave over 150,000 words.
        **reading: The options of `prepare` that say how to read files, such as `tokenizer`.

    Returns:
        The stored vectors.
    """
    if spelling not in (True, False):  # "off" would count as true
        raise WordspaceError(f"spelling must be True or False, not {spelling!r}")
    shared, threads = Word2vec.of({"seed": seed, "dim": dim}), thread_count(threads)
    source = Source(sources, {**reading, "min_count": min_count})
    source.refuse_options()
    work, part_dim = beside(Path(output), "parts"), max(shared.dim, PART_DIM)
    base = None if pretrained is None else as_vectors(pretrained)
    with writing_store(Path(output), "vectors", source.paths + paths_of([base] if base else [])) as store:
        corpus = source.corpus(store.scratch / ".corpus", MIN_COUNTS[0] if min_count is None else min_count, threads)
        if min_count is None and source.prepared is None and corpus.size > MOST_WORDS:
            corpus = corpus.with_min_count(min(int(corpus.counts[MOST_WORDS]) + 1, MIN_COUNTS[1]))
        if base:
            check_joining(corpus.vocabulary, dim, base)
        require_blending_memory(corpus.size, FINISH.width(len(PARTS) * part_dim), dim, corpus)
        epochs = lengthened(QUICK_EPOCHS, len(corpus.tokens))
        millions = epochs / QUICK_EPOCHS * len(corpus.tokens) / 1e6
        minutes = THREAD_SECONDS_PER_MILLION_WORDS * millions * part_dim / PART_DIM / threads / 60
        note("\n".join(summary_lines(corpus)))
        note(
            f"{len(corpus.tokens):,} words, {corpus.size:,} in the vocabulary. "
            f"Expect about {max(1, round(minutes))} min on {threads} {'threads' if threads > 1 else 'thread'}."
        )
        parts = []
        for number, part in enumerate(PARTS, 1):
            note(f"[{number}/{len(PARTS) + 1}] {part.name}")
            settings = part.settings | {"dim": part_dim, "seed": shared.seed, "epochs": epochs}
            parts.append(_trained(part.model, corpus, settings, work, threads))
        note(f"[{len(PARTS) + 1}/{len(PARTS) + 1}] blending")
        finish = FINISH if spelling else FINISH.changed(affixes=0, spelling=0, rare_spelling=0)
        vectors = blend(parts, [part.weight for part in PARTS], finish.changed(dim=dim), corpus, threads)
        del parts  # their mapped pages would count toward the peak memory
        if base:
            vectors = joined(vectors, corpus.counts, base, threads)
        info = vectors.info | {"typical_words": typical_words(corpus)}
        fill_store(store, vectors.words, vectors.dim, [vectors.matrix], info, vectors.subwords)
        del corpus  # Windows cannot remove its files while they are mapped
    shutil.rmtree(work)
    return load_stored(output)


def _trained(model: str, corpus: Corpus, settings: dict[str, Any], work: Path, threads: int) -> Vectors:
    key = json.dumps([model, settings, corpus.checksums, corpus.info])
    path = work / hashlib.sha256(key.encode()).hexdigest()[:16]
    if not path.exists():
        train(model, corpus, path, threads=threads, **settings)
    return load_stored(path)
