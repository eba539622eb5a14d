"""All the runs of the TF-IDF baseline on one set of sentences."""

from pathlib import Path

from wordspace.data.sentences import read_sentences
from wordspace.study.steps.files import DataFile, write_result
from wordspace.tasks.sentiment.tfidf import tfidf_runs


def run(output: Path, data: DataFile, runs: int, seed: int, threads: int) -> None:
    write_result(output, {"coverage": 1.0, "runs": tfidf_runs(read_sentences(data.path, data.encoding), runs, seed)})
