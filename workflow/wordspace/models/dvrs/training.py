"""The sums of DVRS (Garten et al. 2015, section 2.1). equations.py has their plain forms."""

import numpy as np

from wordspace.corpus.stored import Corpus, Text
from wordspace.corpus.tokenizers import words_of
from wordspace.data.folding import fold
from wordspace.data.stop_words import stop_list
from wordspace.errors import WordspaceError
from wordspace.kernels.compiled import F, Floats, Ids, Offsets, clear, leaf, prefetch_row, spans, threaded
from wordspace.kernels.simd import LANES, add_row, fma, load, padded_zeros, splat, store, total
from wordspace.models.common.job import Job
from wordspace.models.dvrs import Dvrs
from wordspace.progress import progress

SPAN_WORDS = 2_000_000
LOOK_AHEAD = 8
SUM, CONTEXT, ORDER = range(3)  # rows of the scratch matrix


def random_vectors(size: int, settings: Dvrs) -> tuple[Floats, Floats]:
    """Draw the environmental vector of each word, and the sequence vector of each offset from -window to +window."""
    rng = np.random.default_rng(settings.seed)
    environment, sequence = padded_zeros(size, settings.dim), padded_zeros(2 * settings.window + 1, settings.dim)
    for matrix in (environment, sequence):
        rng.random(dtype=F, out=matrix)
        matrix *= 2
        matrix -= 1
        matrix[:, settings.dim :] = 0
    sequence[settings.window] = 0  # a word is not part of its own order sum
    return environment, sequence


def _owners(counts: Offsets, threads: int) -> Ids:
    """Give each word to one thread, in even loads. So there are no races, and any thread count gives the same bits."""
    middles = np.cumsum(counts) - counts / 2
    rounds = 8  # several slices for each thread, since rare words cost more
    return (middles * (rounds * threads) // counts.sum() % threads).astype(np.int32)


def context_shares(corpus: Corpus, settings: Dvrs) -> Floats:
    """Give 1 to each word that the context sum holds, and 0 to a stop word. The order sum holds them all."""
    listed = stop_list(settings.stop_words)
    stop_words = set(map(fold, words_of(listed, corpus.info["tokenizer"])))
    shares = np.array([not stop_words or fold(word) not in stop_words for word in corpus.vocabulary], F)
    if not shares.any() or (settings.files() and shares.all()):
        found = "every word" if not shares.any() else "no word"
        raise WordspaceError(f"{settings.stop_words}: {found} of {corpus.path} is in this stop list")
    shares[: min(settings.stop_commonest, corpus.size // 10)] = 0
    return shares


def train(job: Job, settings: Dvrs) -> Floats:
    corpus, shares, text = job.corpus, context_shares(job.corpus, settings), job.corpus.text()
    environment, sequence = random_vectors(corpus.size, settings)
    if settings.sample:  # not in the paper
        environment *= np.minimum(1, np.sqrt(settings.sample * len(text.tokens) / corpus.counts[: corpus.size, None]))
    counts = corpus.counts[: corpus.size]
    return _lexical_vectors(text, counts, environment, sequence, shares, settings, job.threads)[:, : settings.dim]


def context_sums(text: Text, counts: Offsets, environment: Floats, threads: int) -> Floats:
    """Run DVRS without its order sum, over any padded environmental vectors."""
    no_window, shares = padded_zeros(1, environment.shape[1]), np.ones(len(counts), F)
    return _lexical_vectors(text, counts, environment, no_window, shares, Dvrs(order_weight=0), threads)


def _lexical_vectors(
    text: Text, counts: Offsets, environment: Floats, sequence: Floats, shares: Floats, settings: Dvrs, threads: int
) -> Floats:
    lexical, owners = padded_zeros(*environment.shape), _owners(counts, threads)
    lines, weights = text.lines(settings.unit), (F(settings.context_weight), F(settings.order_weight))
    first_sentence = np.searchsorted(text.sentences, lines)

    with progress("DVRS", len(text.tokens), "word") as bar:

        def work(thread: int) -> None:
            scratch, is_own = padded_zeros(3, lexical.shape[1]), owners == thread
            for first, last in spans(lines, SPAN_WORDS):
                bounds = first_sentence[first : last + 1]
                _accumulate(
                    text.tokens,
                    text.sentences,
                    bounds,
                    is_own,
                    shares,
                    environment,
                    sequence,
                    *weights,
                    scratch,
                    lexical,
                )
                bar.update((lines[last] - lines[first]) // threads)

        list(threaded(work, range(threads), threads))
    return lexical


@leaf
def _accumulate(
    tokens: Ids,
    sentences: Offsets,
    bounds: Offsets,
    is_own: Ids,
    shares: Floats,
    environment: Floats,
    sequence: Floats,
    context_weight: np.float32,
    order_weight: np.float32,
    scratch: Floats,
    lexical: Floats,
) -> None:
    """Apply `equations.update`, with `equations.context` and `equations.order`, at this thread's words.

    Paragraph i holds the sentences from `bounds[i]` to `bounds[i + 1]`. Its words are summed once, and c(k) is that sum
    less the word itself.
    """
    window, width = len(sequence) // 2, lexical.shape[1]
    for line in range(len(bounds) - 1):
        clear(scratch[SUM])
        for position in range(sentences[bounds[line]], sentences[bounds[line + 1]]):
            prefetch_row(environment, tokens[min(position + LOOK_AHEAD, len(tokens) - 1)])
            add_row(scratch, SUM, shares[tokens[position]], environment, tokens[position])
        for sentence in range(bounds[line], bounds[line + 1]):
            start, end = sentences[sentence], sentences[sentence + 1]
            for position in range(start, end):
                word = tokens[position]
                if not is_own[word]:
                    continue
                prefetch_row(lexical, word)
                without_itself = splat(-shares[word])
                context_squares = order_squares = splat(0)
                for column in range(0, width, LANES):
                    context = fma(without_itself, load(environment, word, column), load(scratch, SUM, column))
                    store(scratch, CONTEXT, column, context)
                    context_squares = fma(context, context, context_squares)
                clear(scratch[ORDER])
                for distance in range(1, window + 1, 2):
                    _bind_four(scratch, sequence, environment, tokens[start:end], position - start, distance)
                for column in range(0, width, LANES):
                    order_squares = fma(load(scratch, ORDER, column), load(scratch, ORDER, column), order_squares)
                to_context = splat(_to_length(context_weight, total(context_squares)))
                to_order = splat(_to_length(order_weight, total(order_squares)))
                for column in range(0, width, LANES):
                    update = fma(to_context, load(scratch, CONTEXT, column), load(lexical, word, column))
                    store(lexical, word, column, fma(to_order, load(scratch, ORDER, column), update))


@leaf
def _neighbour(sentence: Ids, position: int, offset: int, window: int) -> tuple[int, int]:
    """Find a neighbour's sequence and environmental rows. Where there is none, the sequence vector is zero."""
    inside = abs(offset) <= window and 0 <= position + offset < len(sentence)
    return window + offset * inside, sentence[position + offset * inside]


@leaf
def _bind_four(scratch: Floats, sequence: Floats, environment: Floats, sentence: Ids, at: int, distance: int) -> None:
    """Add four terms of o(k) (`equations.order`) in one pass: those at `distance` and one further, on both sides."""
    window = len(sequence) // 2
    neighbours = (
        _neighbour(sentence, at, -distance - 1, window),
        _neighbour(sentence, at, -distance, window),
        _neighbour(sentence, at, distance, window),
        _neighbour(sentence, at, distance + 1, window),
    )
    for column in range(0, scratch.shape[1], LANES):
        order = load(scratch, ORDER, column)
        for offset, word in neighbours:
            order = fma(load(sequence, offset, column), load(environment, word, column), order)
        store(scratch, ORDER, column, order)


@leaf
def _to_length(length: np.float32, squares: np.float32) -> np.float32:
    """Return the factor that gives `length` to a vector whose squares have this sum, or 0 for a zero vector."""
    return length / np.sqrt(squares) if squares > 0 else F(0)
