"""Subwords on the batched engine. Its input table has a row for each word, and then one for each bucket in use."""

import numpy as np

from wordspace.models.common.job import Job, Learned
from wordspace.models.fasttext import Fasttext
from wordspace.models.fasttext.tables import learned, ngrams_of
from wordspace.models.word2vec.batched import trained_tables
from wordspace.models.word2vec.parts import Parts, input_vectors


def train(job: Job, settings: Fasttext) -> Learned:
    vocabulary, size = job.corpus.vocabulary, job.corpus.size
    buckets, offsets = ngrams_of(settings).of(vocabulary)
    used, ngram_rows = np.unique(buckets, return_inverse=True)
    rows = np.insert(size + ngram_rows, offsets[:-1], np.arange(size))
    parts = Parts(rows.astype(np.int32), offsets + np.arange(size + 1))
    inputs, outputs = trained_tables(job, settings, parts)
    words = input_vectors(inputs, parts, np.arange(size, dtype=np.int32))
    columns = slice(settings.dim)
    return learned(vocabulary, settings, words[:, columns], outputs[:, columns], used, inputs[size:, columns])
