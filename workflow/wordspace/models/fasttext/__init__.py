"""word2vec with character n-grams (Bojanowski et al. 2017), through the batched engine, gensim or the authors' code."""

from importlib import import_module

from wordspace.cost import FLOAT_BYTES, Cost, Size
from wordspace.models.common.job import Job, Learned
from wordspace.models.fasttext.settings import Fasttext
from wordspace.models.word2vec import batched_seconds, reference_seconds
from wordspace.models.word2vec.checks import note_random_start, require_pairs

SETTINGS = Fasttext
ENGINES = {"batched": "batched", "gensim": "reference", "authors": "authors"}


def cost(size: Size, settings: Fasttext) -> Cost:
    lengths = settings.longest - settings.shortest + 1
    matrix, row = size.matrix(settings.dim), FLOAT_BYTES * settings.dim
    ngrams = row * min(settings.buckets, 1.5 * lengths * size.vocabulary)
    memory = (7.2 if settings.keep == "both" else 4.2) * matrix + 1.1 * ngrams + 10 * size.words
    if settings.engine == "batched":
        words_read = 1 if settings.architecture == "skipgram" else settings.window / 4  # most stay in the cache
        seconds = batched_seconds(settings) + 0.002 * lengths * words_read
    else:
        seconds, memory = 0.05 + reference_seconds(settings), memory + row * settings.buckets
    return Cost(seconds * size.millions * settings.dim * settings.epochs, memory, matrix + ngrams)


def engine(settings: Fasttext) -> str:
    return f"{__name__}.{ENGINES[settings.engine]}"


def train(job: Job, settings: Fasttext) -> Learned:
    require_pairs(job.corpus, settings)
    learned = import_module(engine(settings)).train(job, settings)
    note_random_start(job.corpus, settings, learned.matrix)
    return learned
