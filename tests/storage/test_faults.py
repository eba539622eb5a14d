"""Kills, full disks and careless paths: one clear error, and nothing lost."""

import hashlib
import json
import shutil
import subprocess
import sys
import time

import pytest
from conftest import snapshot, topical_text
from helpers import kill_at
from server import serving

import wordspace
from wordspace.storage.outputs import replacing

COMMAND = [sys.executable, "-m", "wordspace"]


def test_a_kill_during_a_download(tmp_path, monkeypatch):
    content = b"words " * 50_000
    with serving(content) as server:
        source = {"file": "data.txt", "sha256": hashlib.sha256(content).hexdigest()}
        arguments = json.dumps({"name": "data", "source": source}).encode()
        command = [*COMMAND, "step", "wordspace.reproduction.products.fetching.download", "-o", tmp_path / "out"]
        monkeypatch.delenv("WORDSPACE_MIRROR", raising=False)
        monkeypatch.setenv("WORDSPACE_ADDRESSES", json.dumps({"data": {"urls": [server.url("stalling")]}}))
        with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
            process.stdin.write(arguments)
            process.stdin.close()
            assert server.stalled.wait(60)
            while not any(path.stat().st_size for path in tmp_path.rglob("data.txt")):
                time.sleep(0.01)
            process.kill()
        assert not (tmp_path / "out").exists()
        subprocess.run(command, input=arguments, check=True)
        assert server.starts[1] > 0
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [content]


@pytest.mark.parametrize(("event", "pattern"), [("open", "tokens.npy"), ("os.rename", "scratch")])
def test_a_kill_during_preparation(corpus, tmp_path, cli, event, pattern):
    (tmp_path / "text.txt").write_text(topical_text(120))
    arguments = ["prepare", tmp_path / "text.txt", "-o", tmp_path / "corpus"]
    cli(*arguments, "--min-count", 1)
    old = snapshot(tmp_path / "corpus")
    kill_at(event, pattern, 1, *arguments)
    cli("prepare", tmp_path / "text.txt", "-o", tmp_path / "corpus", "--min-count", 9999, fails=True)
    assert snapshot(tmp_path / "corpus") == old
    cli(*arguments)
    assert snapshot(tmp_path / "corpus") == snapshot(corpus.path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["corpus", "text.txt"]


def test_a_kill_during_training_costs_one_epoch(corpus, tmp_path, cli):
    arguments = [
        "train",
        "word2vec",
        corpus.path,
        "--dim",
        "16",
        "--epochs",
        "5",
        "--sample",
        "0",
        "--threads",
        "1",
        "-o",
    ]
    cli(*arguments, tmp_path / "unbroken")
    kill_at("os.rename", "checkpoint", 3, *arguments, tmp_path / "vectors")
    assert not (tmp_path / "vectors").exists()
    rerun = subprocess.run([*COMMAND, *arguments, tmp_path / "vectors"], capture_output=True, text=True, check=True)
    assert "resuming after epoch 2" in rerun.stderr
    assert (tmp_path / "vectors/vectors.npy").read_bytes() == (tmp_path / "unbroken/vectors.npy").read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["unbroken", "vectors"]


@pytest.mark.parametrize(("remount", "cause"), [("rw", "No space left on device"), ("ro", "Read-only file system")])
def test_a_full_or_read_only_disk(larger_corpus, tmp_path, remount, cause):
    private = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private, "mount", "-t", "tmpfs", "none", tmp_path]).returncode:
        pytest.skip("this system does not let a test mount a small disk of its own")
    script = """disk=$1 corpus=$2 mode=$3; shift 3
        mount -t tmpfs -o size=64k none "$disk"
        "$@" train random "$corpus" --dim 2 -o "$disk/vectors" >/dev/null
        echo old >"$disk/text"
        mount -o "remount,bind,$mode" "$disk"
        "$@" train random "$corpus" -o "$disk/vectors" || "$@" export "$corpus" -o "$disk/text" ||
            "$@" prepare "$corpus/../text.txt" -o "$disk/corpus" || "$@" neighbours "$disk/vectors" the -n 1
        cat "$disk/text"; ls -A "$disk" """
    arguments = [tmp_path, larger_corpus.path, remount, *COMMAND]
    result = subprocess.run(
        [*private, "sh", "-ec", script, "sh", *arguments], capture_output=True, text=True, check=True
    )
    outputs = ("vectors", "text", "corpus")
    assert result.stderr.splitlines() == [f"Error: {tmp_path / name}: cannot write: {cause}" for name in outputs]
    assert result.stdout.splitlines()[1:] == ["old", "text", "vectors"]


def test_an_output_never_replaces_an_input_or_a_strangers_folder(corpus, tmp_path, cli):
    shutil.copytree(corpus.path, own := tmp_path / "corpus")
    (tmp_path / "papers").mkdir()
    (text := tmp_path / "papers/thesis.txt").write_text("x " * 9)
    (tmp_path / "link").symlink_to(own)
    cli("train", "random", own, "--dim", 2, "-o", vectors := tmp_path / "vectors")
    cli("export", vectors, "-o", exported := tmp_path / "v.txt")
    (vectors / "notes.txt").write_text("mine")
    before = snapshot(tmp_path)
    for arguments, output in [
        (["prepare", text], text),
        (["prepare", text], text.parent),
        (["prepare", text.parent], text.parent / "corpus"),
        *(
            (["train", "random", own], output)
            for output in (own, tmp_path / "link", text, text.parent, vectors, tmp_path)
        ),
        (["train", "random", corpus.path], own),
        (["combine", vectors, exported], exported),
        (["export", own], own / "words.json"),
        (["export", own], text.parent),
        (["export", exported], exported),
    ]:
        assert "choose another output" in cli(*arguments, "-o", output, fails=True)
    assert snapshot(tmp_path) == before


def test_two_writers_do_not_share_an_output(corpus, tmp_path, cli):
    with replacing(tmp_path / "out", None, lambda: False) as new:
        new.write_text("first")
        assert "another process" in cli("export", corpus.path, "-o", tmp_path / "out", fails=True)
    assert (tmp_path / "out").read_text() == "first"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dvrs", "--dim", 0], "dim must be greater than or equal to 1, not 0"),
        (["ri", "--window", 101], "window must be"),
        (["ri", "--dim", 5], "nonzeros"),
        (["word2vec", "--sample", "nan"], "sample must be"),
        (["glove", "--threads", 0], "threads must be"),
        (["glove", "--dim", 10_000], "GB of memory"),
    ],
)
def test_limits_are_checked_before_the_work(corpus, tmp_path, cli, monkeypatch, arguments, cause):
    monkeypatch.setattr("psutil.virtual_memory", lambda: type("Memory", (), {"total": 10**6}))
    monkeypatch.delattr(wordspace.Corpus, "text")
    assert cause in cli("train", *arguments, corpus.path, "-o", tmp_path / "vectors", fails=True)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", [["prepare"], ["train", "ri"], ["export"], ["combine", "absent"]])
def test_a_missing_file_is_named(tmp_path, cli, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    assert "absent: no such file" in cli(*command, "absent", "-o", "out", fails=True)
    assert not list(tmp_path.iterdir())
