"""Preparing on several processes."""

import subprocess
import sys
import time

import psutil
import pytest
from conftest import snapshot, topical_text

import wordspace
from wordspace import WordspaceError
from wordspace.corpus import documents, workers

SCRIPT = """
import itertools, sys, wordspace
print("started", flush=True)
wordspace.Corpus.from_texts(itertools.repeat("some words " * 1000), sys.argv[1], threads=2)
"""


@pytest.fixture
def handed_out(monkeypatch, tmp_path):
    """Make small batches, and count those that another process gets. This one waits for the first."""
    taken, real = [], workers._taken

    def slowly(result):
        taken.append(not isinstance(result, tuple))
        time.sleep(0 if any(taken) else 0.2)
        return real(result)

    monkeypatch.setattr(documents, "BATCH_CHARACTERS", 300)
    monkeypatch.setattr(workers, "ALONE_SECONDS", 0)
    monkeypatch.setattr(workers, "_taken", slowly)
    return taken


def test_any_number_of_processes_gives_the_same_corpus_and_notes(tmp_path, handed_out, capsys):
    (texts := tmp_path / "texts").mkdir()
    for seed in range(50):
        text = topical_text(9, seed)
        page = f"<mediawiki><page><title>T{seed}</title><text>[[a|b]] {text}</text></page></mediawiki>"
        for suffix, content in {"txt": text, "md": f"# A\n{text}", "html": f"<p>{text}", "xml": page}.items():
            (texts / f"{seed}.{suffix}").write_text(content)
    (texts / "z.html").write_text("<script>nothing</script>")
    for threads in (1, 3):
        wordspace.prepare(texts, tmp_path / str(threads), threads=threads)
        assert capsys.readouterr().err == f"{texts / 'z.html'}: gave no words, read as html\n"
    assert any(handed_out) and snapshot(tmp_path / "1") == snapshot(tmp_path / "3")
    (texts / "zz.txt").write_bytes(b"caf\xe9 au lait")
    with pytest.raises(WordspaceError, match=r"zz\.txt, line 1"):
        wordspace.prepare(texts, tmp_path / "failed", threads=2)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["1", "3", "texts"]


def test_a_script_needs_no_guard_and_its_workers_end_with_it(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    with psutil.Popen([sys.executable, tmp_path / "script.py", tmp_path / "c"], stdout=subprocess.PIPE) as script:
        try:
            while not list(tmp_path.glob(".c.partial/scratch/[0-9]*.partial")) and script.poll() is None:
                time.sleep(0.001)
            children = script.children(recursive=True)
        finally:
            script.kill()
        assert children and script.stdout.read() == b"started\n"  # which waits until no process holds the pipe
