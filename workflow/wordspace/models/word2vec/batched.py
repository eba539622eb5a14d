"""The batched word2vec engine: threads take spans of the corpus in turn, and update shared vectors without locks."""

import math
from threading import Lock

import numpy as np

from wordspace.kernels.compiled import F, Floats, Offsets, spans, threaded
from wordspace.kernels.products import GROUP
from wordspace.kernels.rows import unit
from wordspace.kernels.scattered import STRIP
from wordspace.kernels.simd import LANES
from wordspace.models.common.job import Advance, Job
from wordspace.models.word2vec import NegativeSampling, Word2vec
from wordspace.models.word2vec.cbow import train_cbow
from wordspace.models.word2vec.common import chosen_vectors, kept_by_decay, rate_at
from wordspace.models.word2vec.group import MAX_STEP, Span
from wordspace.models.word2vec.hot_rows import SharedTable
from wordspace.models.word2vec.parts import Parts, input_vectors, parts_of, whole_words
from wordspace.models.word2vec.position_weights import PositionWeights, even_weights, own_weights
from wordspace.models.word2vec.sampling import Noise, Windows, draw_windows, keep_probabilities
from wordspace.models.word2vec.skipgram import train_skipgram

SPAN_WORDS = 50_000
MIN_SPANS = 20  # the rate is constant within a span, so even a tiny corpus needs several
DECAYS = 128  # in a run; each is a pass over both tables

# More sharing is faster and noisier. Over 15 epochs, a weight of 5.5 loses 1.5 points on the analogies.
MAX_SKIPGRAM_WEIGHT = 3.5  # how many of word2vec's draws a shared negative may stand for, at one position
MIN_SHARED, MAX_SHARED = 32, 256
MIN_SHARED_BY_NGRAMS = 64  # the words of a block share n-grams, in which the noise of its negatives adds up
# A word with this share of what subsampling leaves, as in clicks, fills so much of a block that its steps overshoot.
SKEWED_SHARE, SKEWED_STEP = 0.1, 0.25
UNSTEADY_SHARE = 0.02  # from this share on, CBOW's positions must see each other's steps
# So they must in the first words of a run. Two copies of the commonest rows would then part ways too.
EARLY_WORDS = 3_000_000

SAMPLE = 256
OUTPUT_ADVANTAGE = 4  # how much harder the inputs are braked; it keeps the mean, which blurs cosines, out of them
MAX_CURVATURE = 0.5  # a step overshoots above 1, and diverges above 2


def block_shape(settings: NegativeSampling, pairs: float, has_ngrams: bool) -> tuple[int, int]:
    """Choose how many positions share their negatives, and how many of those, given the mean pairs of a position."""
    if settings.architecture == "cbow":
        return GROUP, LANES * math.ceil(settings.negatives / LANES)
    shared = LANES * math.ceil(settings.negatives * pairs / MAX_SKIPGRAM_WEIGHT / LANES)
    return 64 if shared >= 64 else 32, min(max(shared, MIN_SHARED_BY_NGRAMS if has_ngrams else MIN_SHARED), MAX_SHARED)


def brakes(outputs: Floats, inputs: Floats, rate: float, positions_per_negative: float) -> Floats:
    """Shorten the steps of each table along the other's mean, given a sample of each and the rate times the pairs.

    word2vec applies a word's hundreds of negatives in turn, and each sees what the last one did. Applied at once they
    add up along the mean, and overshoot. The brake must not depend on a step's own errors, which would bias the
    gradient, and must keep one ratio between the tables. Otherwise one grows at the other's expense, epoch by epoch.
    """
    means = np.stack([outputs.mean(axis=0), inputs.mean(axis=0)])
    curvatures = rate * np.square(means).sum(axis=1) * [1, positions_per_negative]
    shares = np.array([1 / OUTPUT_ADVANTAGE, 1])
    shares *= MAX_CURVATURE / max(*(shares * curvatures), MAX_CURVATURE)
    return unit(means) * np.sqrt(1 - shares[:, None]).astype(F)


def train(job: Job, settings: Word2vec) -> Floats:
    inputs, outputs = trained_tables(job, settings, whole_words(job.corpus.size))
    return chosen_vectors(settings, inputs[:, : settings.dim], outputs[:, : settings.dim])


def _rounds(lines: Offsets, count: int) -> list[list[tuple[int, int, float]]]:
    """Cut an epoch into spans of lines, each with the share of the epoch that is done at its middle.

    Each round draws on the whole corpus, or decay would forget its beginning.
    """
    pieces, rounds, done = spans(lines, min(SPAN_WORDS, lines[-1] // MIN_SPANS + 1)), [], 0
    for start in range(min(count, len(pieces))):
        own = []
        for first, last in pieces[start::count]:
            own.append((first, last, (2 * done + lines[last] - lines[first]) / 2 / lines[-1]))
            done += lines[last] - lines[first]
        rounds.append(own)
    return rounds


def _starting_tables(
    settings: NegativeSampling, parts: Parts, uses: Floats, threads: int
) -> tuple[SharedTable, SharedTable]:
    # Rows a power of two apart would evict each other from the cache.
    width = max(settings.dim + (settings.dim % 256 == 0), STRIP)
    cbow = settings.architecture == "cbow"
    inputs = SharedTable(np.bincount(parts.rows, np.repeat(uses, np.diff(parts.offsets))), width, threads, cbow)
    np.random.default_rng(settings.seed).random(dtype=F, out=inputs.rows)
    inputs.rows -= 0.5
    inputs.rows *= 2 / settings.dim
    inputs.rows[:, settings.dim :] = 0
    return inputs, SharedTable(uses, width, threads, cbow)


def trained_tables(job: Job, settings: NegativeSampling, parts: Parts) -> tuple[Floats, Floats]:
    """Train the input rows that `parts` names, and each word's output row. Columns after the first `dim` are zero."""
    corpus, text, cbow = job.corpus, job.corpus.whole_text(), settings.architecture == "cbow"
    counts, lines = corpus.counts[: corpus.size], text.lines(settings.unit)
    keep, noise = keep_probabilities(counts, settings.sample), Noise(counts, settings.smoothing)
    commonest = np.max(counts * keep) / np.sum(counts * keep)
    is_skewed = not cbow and commonest > SKEWED_SHARE
    rounds = _rounds(lines, math.ceil(DECAYS / settings.epochs) if settings.decay else 1)
    inputs, outputs = _starting_tables(settings, parts, counts * keep / sum(map(len, rounds)), job.threads)
    by_position = PositionWeights(even_weights(settings.window, inputs.rows.shape[1]), F(settings.position_rate))
    keep, merging = np.pad(keep, (0, len(corpus.counts) - corpus.size)), Lock()  # a rare word is never kept

    def train_windows(windows: Windows, epochs_done: float, rng: np.random.Generator) -> None:
        rate, is_early = F(rate_at(settings, epochs_done)), epochs_done * lines[-1] < EARLY_WORDS
        pairs = 1.0 if cbow else float(np.mean(windows.ends - windows.starts - 1))
        positions, shared = block_shape(settings, pairs, len(parts.rows) > corpus.size)
        positions = GROUP if is_skewed else positions
        drawn = noise.draw(math.ceil(len(windows.words) / positions), shared, rng)
        braking = brakes(
            outputs.rows[rng.choice(drawn.ravel(), SAMPLE)],
            input_vectors(inputs.rows, parts, rng.choice(windows.words, SAMPLE)),
            float(rate) * pairs,
            positions / shared,
        )
        rows, offsets = parts_of(parts, windows.words)
        with inputs.own_places(not is_early) as input_at, outputs.own_places(not is_early) as output_at:
            span = Span(
                inputs=inputs.with_copies,
                outputs=outputs.with_copies,
                parts=Parts(input_at.take(rows), offsets),
                text=windows._replace(words=output_at.take(windows.words)),
                drawn=output_at.take(drawn),
                weight=F(settings.negatives / shared),
                rate=rate,
                is_unsteady=bool(is_early or commonest > UNSTEADY_SHARE),
                longest_step=F(SKEWED_STEP if is_skewed else MAX_STEP),
            )
            if cbow:
                with own_weights(by_position, merging) as weights:
                    train_cbow(span, braking, weights, rng)
            else:
                train_skipgram(span, braking, positions)

    def train_span(epoch: int, first: int, last: int, done: float) -> float:
        rng = np.random.default_rng([settings.seed, epoch, first])
        windows = draw_windows(text.tokens, lines[first : last + 1], keep, settings.window, rng)
        if len(windows.words):
            train_windows(windows, epoch + done, rng)
        return (lines[last] - lines[first]) / lines[-1]

    def step(epoch: int, advance: Advance) -> None:
        for number, own in enumerate(rounds):
            for share in threaded(lambda span: train_span(epoch, *span), own, job.threads):
                advance(share)
            for table in (inputs, outputs):
                table.merge_all()
                if settings.decay:
                    start, end = (epoch + done / len(rounds) for done in (number, number + 1))
                    table.rows *= F(kept_by_decay(settings, start, end))

    job.run_epochs(settings, settings.epochs, [inputs.rows, outputs.rows, by_position.weights], step)
    return inputs.rows, outputs.rows
