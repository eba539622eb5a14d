"""word2vec with character n-grams (Bojanowski et al. 2017), through gensim."""

import numpy as np
from gensim.models import FastText
from numpy.typing import NDArray

from wordspace.limits import require_memory
from wordspace.models.job import Job
from wordspace.models.word2vec_gensim import run_epochs, untrained
from wordspace.settings import Fasttext


def train(job: Job, settings: Fasttext) -> NDArray[np.float32]:
    rows = settings.buckets + 3 * job.corpus.size
    require_memory(4 * rows * settings.dim, f"fastText with {settings.buckets:,} buckets x {settings.dim:,} dimensions")
    model = untrained(job.corpus, settings, job.threads, FastText, bucket=settings.buckets)
    run_epochs(job, settings, model, [model.wv.vectors_vocab, model.wv.vectors_ngrams, model.syn1neg])
    model.wv.adjust_vectors()
    return model.wv.vectors
