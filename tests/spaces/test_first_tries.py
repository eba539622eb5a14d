"""What people pass first either works or names the remedy. A row of zeros is no vector."""

import numpy as np
import pandas as pd
import pytest
from conftest import topical_text
from gensim.models import Word2Vec

import wordspace
from wordspace import Vectors, WordspaceError

TEXTS = [line for line in topical_text(300).splitlines() if line]
TOKENS = [text.lower().replace(".", "").split() for text in TEXTS]
PADDED = Vectors(["pad", "a", "b", "c", "e"], [[0, 0], [1, 0], [-1, 0.1], [-1, 1], [0, -1]])


def test_a_row_of_zeros_is_uncovered_and_neither_has_nor_is_a_neighbour(tmp_path):
    (tmp_path / "pairs.txt").write_text("a b 1\nb c 9\na e 5\npad a 7\n")
    (tmp_path / "questions.txt").write_text("pad a b c\ne b c a\n")
    scores = wordspace.evaluate(PADDED, similarity=tmp_path / "pairs.txt", analogies=tmp_path / "questions.txt")
    assert scores["similarity"] == {"spearman": pytest.approx(1), "coverage": 0.75, "pairs": 4}
    assert scores["analogies"]["coverage"] == 0.5
    assert PADDED.neighbours("pad") == []
    assert [word for word, _ in PADDED.neighbours("a")] == ["e", "c", "b"]
    with pytest.raises(WordspaceError, match="all zeros"):
        PADDED.similarity("pad", "a")


def test_gensims_model_or_vectors_stand_for_vectors():
    model = Word2Vec(TOKENS, vector_size=8, min_count=1, workers=1)
    expected = wordspace.SentenceVectorizer(Vectors.from_gensim(model.wv)).fit_transform(TEXTS[:3])
    for given in (model, model.wv):
        assert np.array_equal(wordspace.SentenceVectorizer(given).fit_transform(TEXTS[:3]), expected)
    assert wordspace.combine([model, model.wv]).dim == 16
    with pytest.raises(WordspaceError, match=r"Vectors\(words, matrix\)"):
        wordspace.combine([{"a": [1]}, model])


def test_texts_in_memory_stand_for_a_corpus(tmp_path):
    for number, half in enumerate((TEXTS[::2], TEXTS[1::2])):
        pd.DataFrame({"text": half}).to_csv(tmp_path / f"{number}.csv")
    expected = wordspace.shift(tmp_path / "0.csv", tmp_path / "1.csv")
    assert wordspace.shift(TEXTS[::2], pd.Series(TEXTS[1::2])) == expected
    assert {row["word"] for row in wordspace.shift(iter(TOKENS[::2]), TOKENS[1::2])} == {
        row["word"] for row in expected
    }
    assert TOKENS[0][0] in wordspace.build(TOKENS, tmp_path / "vectors", dim=8)
    with pytest.raises(WordspaceError, match=r"Corpus\.from_texts"):
        wordspace.train("ppmi", TOKENS)
    with pytest.raises(WordspaceError, match="no such file"):
        wordspace.shift(["my texts/a.txt"], TEXTS)


def test_a_sentence_is_no_word_and_a_missing_sentence_is_empty():
    with pytest.raises(WordspaceError, match="SentenceVectorizer"):
        PADDED["a b c d"]
    rows = wordspace.SentenceVectorizer(PADDED, pooling="mean").fit_transform(
        pd.Series(["a pad", None, np.nan, "e\\na"])
    )
    assert rows.tolist() == [[1, 0], [0, 0], [0, 0], [0.5, -0.5]]


def test_an_error_names_the_text_and_no_scratch_folder(tmp_path):
    (tmp_path / "words.txt").write_text("one\ntwo\n" * 9)
    with pytest.raises(WordspaceError, match=r"words\.txt: there is nothing to learn"):
        wordspace.build(tmp_path / "words.txt", tmp_path / "vectors")


@pytest.mark.parametrize("index", [False, True])
def test_arrays_that_pandas_wrote_into_cells(tmp_path, index):
    matrix = np.random.default_rng(0).normal(size=(4, 40)).astype(np.float32) * [[1], [1e-6], [1], [1]]
    pd.DataFrame({"word": ["a", "b", "7", "d"], "vector": list(matrix)}).to_csv(tmp_path / "v.csv", index=index)
    vectors = wordspace.load(tmp_path / "v.csv")
    assert vectors.words == ["a", "b", "7", "d"]
    assert np.allclose(vectors.matrix, matrix, rtol=1e-4)


def test_another_tools_folder_is_refused_with_what_is_read(tmp_path):
    (tmp_path / "model.safetensors").write_bytes(b"\2" + bytes(7) + b"{}")
    for path in (tmp_path, tmp_path / "model.safetensors"):
        with pytest.raises(WordspaceError, match=r"safetensors.*word2vec"):
            wordspace.load(path)
