"""What appears at an output during a run survives it, and a damaged store or machine gives one line."""

import json
import shutil
import threading

import numpy as np
import pytest
from conftest import snapshot
from helpers import kill_at

import wordspace
from wordspace import Vectors
from wordspace.models import random

SPACE = Vectors(["a", "b"], np.eye(2))


def while_training(monkeypatch, action):
    train = random.train
    monkeypatch.setattr(random, "train", lambda *arguments: (action(), train(*arguments))[1])


@pytest.mark.parametrize("before", [lambda path: None, lambda path: path.mkdir(), SPACE.save])
def test_late_files_stay_beside_the_vectors(corpus, tmp_path, cli, monkeypatch, before):
    def put():
        (late / "notes").mkdir(parents=True)
        (late / "notes/a.txt").write_text("mine")
        (late / ".hidden").write_text("also")

    before(late := tmp_path / "late")
    while_training(monkeypatch, put)
    cli("train", "random", corpus.path, "--dim", 5, "-o", late)
    assert [(late / name).read_text() for name in ("notes/a.txt", ".hidden")] == ["mine", "also"]
    assert (wordspace.load(late).dim, list(tmp_path.iterdir())) == (5, [late])


@pytest.mark.parametrize("name", ["late", "late/words.json", "corpus"])
def test_a_taken_output_is_left_alone_and_the_vectors_are_kept(corpus, tmp_path, cli, monkeypatch, name):
    def put():
        if name == "corpus":
            shutil.copytree(corpus.path, tmp_path / "late")
        else:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text("mine")
        mine.update({path: data for path, data in snapshot(tmp_path).items() if path.parts[0] == "late"})

    mine = {}
    while_training(monkeypatch, put)
    assert "late-2" in cli("train", "random", corpus.path, "--dim", 5, "-o", tmp_path / "late", fails=True)
    assert mine and mine.items() <= snapshot(tmp_path).items()
    assert wordspace.load(tmp_path / "late-2").dim == 5


def test_a_late_file_survives_a_kill_in_the_swap(corpus, tmp_path, cli):
    arguments = ["train", "random", corpus.path, "--dim", 5, "-o", tmp_path / "late"]
    cli(*arguments)
    kill_at("os.rename", "scratch", 1, *arguments)
    (tmp_path / ".late.partial/old/notes.txt").write_text("mine")
    cli(*arguments)
    assert (tmp_path / "late/notes.txt").read_text() == "mine"


def test_no_file_of_another_store_is_overwritten(corpus, tmp_path, cli):
    SPACE.save(tmp_path / "one")
    SPACE.save(tmp_path / "other")
    (tmp_path / "link").symlink_to(tmp_path / "other/vectors.npy")
    before = snapshot(tmp_path)
    for source in (corpus.path, tmp_path / "one"):
        for name in ("other/words.json", "other/wordspace.json", "link"):
            assert "choose another output" in cli("export", source, "-o", tmp_path / name, fails=True)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("output", ["loop", "loop/inner"])
def test_a_loop_of_links_is_one_line(corpus, tmp_path, cli, output):
    (tmp_path / "loop").symlink_to("loop")
    text = corpus.path.parent / "text.txt"
    for command in (["prepare", text], ["build", text], ["train", "random", corpus.path], ["export", corpus.path]):
        assert "form a loop" in cli(*command, "-o", tmp_path / output, fails=True)


@pytest.mark.parametrize(
    "damage",
    [None, [], {}, {"vocabulary": "many"}, {"vocabulary": 10**6}, {"vocabulary": -1}, {"tokenizer": None}],
    ids=str,
)
def test_a_damaged_info_is_one_line(corpus, tmp_path, cli, damage):
    manifest = shutil.copytree(corpus.path, tmp_path / "corpus") / "wordspace.json"
    content = json.loads(manifest.read_text())
    manifest.write_text(json.dumps(content | {"info": content["info"] | damage if damage else damage}))
    assert "wordspace.json" in cli("train", "ri", manifest.parent, "-o", tmp_path / "v", fails=True)


def test_any_info_of_vectors_opens_and_only_an_unknown_tokenizer_is_refused(tmp_path):
    Vectors(SPACE.words, SPACE.matrix, {"corpus": "my letters", "parts": 3}).save(tmp_path / "v")
    assert wordspace.SentenceVectorizer(tmp_path / "v", pooling="sum").fit_transform(["A"]).tolist() == [[1, 0]]
    Vectors(SPACE.words, SPACE.matrix, {"corpus": {"tokenizer": ["x"]}}).save(tmp_path / "v")
    with pytest.raises(wordspace.WordspaceError, match="tokenizer"):
        wordspace.SentenceVectorizer(tmp_path / "v").fit(["a"])


def test_no_memory_for_a_thread_is_one_line(corpus, tmp_path, cli):
    usual = threading.stack_size(2**55)
    try:
        assert "out of memory" in cli("train", "ri", corpus.path, "-o", tmp_path / "v", fails=True)
    finally:
        threading.stack_size(usual)
    assert not list(tmp_path.iterdir())
