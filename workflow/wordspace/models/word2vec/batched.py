"""The batched word2vec engine: threads take spans of the corpus in turn, and update shared vectors without locks."""

import math
from threading import Lock

import numpy as np

from wordspace.kernels.compiled import F, Floats, Offsets, spans, threaded
from wordspace.kernels.products import GROUP
from wordspace.kernels.rows import unit
from wordspace.kernels.simd import LANES, padded_zeros
from wordspace.models.common.job import Advance, Job
from wordspace.models.word2vec import NegativeSampling, Word2vec
from wordspace.models.word2vec.block import run_blocks, scratch
from wordspace.models.word2vec.common import chosen_vectors, kept_by_decay, rate_at
from wordspace.models.word2vec.parts import Parts, input_vectors, parts_of, whole_words
from wordspace.models.word2vec.position_weights import PositionWeights, even_weights, rescaled
from wordspace.models.word2vec.sampling import Noise, Windows, draw_windows, keep_probabilities

SPAN_WORDS = 50_000
MIN_SPANS = 20  # the rate is constant within a span, so even a tiny corpus needs several
DECAYS = 128  # in a run; each is a pass over both tables
MAX_SKIPGRAM_WEIGHT = 3  # how many of word2vec's draws a shared negative may stand for, at one position
MAX_CBOW_DRAWS = 7  # the same over a whole block; at 25, a run of 15 epochs loses 2 points on the analogies

SAMPLE = 256
OUTPUT_ADVANTAGE = 4  # how much harder the inputs are braked; it keeps the mean, which blurs cosines, out of them
MAX_CURVATURE = 0.5  # a step overshoots above 1, and diverges above 2
MIN_SHARED, MAX_SHARED = 32, 256


def block_shape(settings: NegativeSampling, text: Windows) -> tuple[int, int]:
    """Choose how many positions and shared negatives a block holds."""
    context, cbow = float(np.mean(text.ends - text.starts - 1)), settings.architecture == "cbow"
    draws = settings.negatives * (1 if cbow else context / MAX_SKIPGRAM_WEIGHT)
    shared = min(max(LANES * math.ceil(draws / LANES), MIN_SHARED), MAX_SHARED)
    positions: float = min(MAX_CBOW_DRAWS * shared / settings.negatives, 32) if cbow else 64 if shared > 64 else 32
    return GROUP * max(int(positions) // GROUP, 1), shared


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


def trained_tables(job: Job, settings: NegativeSampling, parts: Parts) -> tuple[Floats, Floats]:
    """Train the input rows that `parts` names, and each word's output row. Columns after the first `dim` are zero."""
    corpus, text = job.corpus, job.corpus.text()
    counts, lines = corpus.counts[: corpus.size], text.lines(settings.unit)
    keep, noise = keep_probabilities(counts, settings.sample), Noise(counts, settings.smoothing)
    rounds = _rounds(lines, math.ceil(DECAYS / settings.epochs) if settings.decay else 1)
    width = settings.dim + (settings.dim % 256 == 0)  # rows a power of two apart would evict each other from the cache
    inputs, outputs = padded_zeros(parts.rows.max() + 1, width), padded_zeros(corpus.size, width)
    np.random.default_rng(settings.seed).random(dtype=F, out=inputs)
    inputs -= 0.5
    inputs *= 2 / settings.dim
    inputs[:, settings.dim :] = 0
    cbow = settings.architecture == "cbow"
    by_position, merging = PositionWeights(even_weights(settings.window, width), F(settings.position_rate)), Lock()

    def train_span(epoch: int, first: int, last: int, done: float) -> float:
        rng = np.random.default_rng([settings.seed, epoch, first])
        windows = draw_windows(text.tokens, lines[first : last + 1], keep, settings.window, rng)
        if len(windows.words):
            positions, shared = block_shape(settings, windows)
            drawn = noise.draw(math.ceil(len(windows.words) / positions), shared, rng)
            rate = F(rate_at(settings, epoch + done))
            samples = (
                outputs[rng.choice(drawn.ravel(), SAMPLE)],
                input_vectors(inputs, parts, rng.choice(windows.words, SAMPLE)),
            )
            pairs = 1.0 if cbow else float(np.mean(windows.ends - windows.starts - 1))
            braking = brakes(*samples, float(rate) * pairs, positions / shared)
            work = scratch(positions, shared, settings.window, braking, by_position)
            before = work.by_position.weights.copy()
            run_blocks(
                inputs, outputs, parts_of(parts, windows.words), windows, drawn, settings.negatives, rate, cbow, work
            )
            with merging:  # sharing rows this hot would be slow, so other threads' changes are added afterwards
                by_position.weights[...] = rescaled(work.by_position.weights + (by_position.weights - before))
        return (lines[last] - lines[first]) / lines[-1]

    def step(epoch: int, advance: Advance) -> None:
        for number, own in enumerate(rounds):
            for share in threaded(lambda span: train_span(epoch, *span), own, job.threads):
                advance(share)
            if settings.decay:
                kept = F(kept_by_decay(settings, epoch + number / len(rounds), epoch + (number + 1) / len(rounds)))
                for table in (inputs, outputs):
                    table *= kept

    job.run_epochs(settings, settings.epochs, [inputs, outputs, by_position.weights], step)
    return inputs, outputs
