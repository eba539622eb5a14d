"""A checksum follows content, and a job's record says what the job really read."""

import hashlib
import json
import os
from pathlib import Path

import pytest
from workflows import swap_keeping_size_and_date

from wordspace.errors import WordspaceError
from wordspace.reproduction.jobs.record import recording
from wordspace.reproduction.products import checksums
from wordspace.reproduction.products.checksums import checksum


@pytest.fixture(autouse=True)
def text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("build", "texts"):
        Path(folder).mkdir()
    Path("texts/a.txt").write_text("one")
    return Path("texts/a.txt")


def test_a_folders_checksum_follows_the_files_that_are_read(text):
    first = checksum("texts")
    text.touch()
    Path("texts/.DS_Store").write_text("litter")
    assert checksum("texts") == first
    Path("texts/b.txt").write_text("two")
    added = checksum("texts")
    text.rename("texts/c.txt")  # this changes the order of the corpus
    renamed = checksum("texts")
    Path("texts/c.txt").unlink()
    assert len({first, added, renamed, checksum("texts")}) == 4


def test_a_file_is_read_again_only_if_it_may_have_changed(text, monkeypatch):
    read, file_digest = [], hashlib.file_digest
    monkeypatch.setattr(hashlib, "file_digest", lambda *arguments: read.append(1) or file_digest(*arguments))
    monkeypatch.setattr(checksums, "SETTLING_SECONDS", 3600)
    assert checksum(str(text)) == checksum(str(text)) == hashlib.sha256(b"one").hexdigest()
    assert len(read) == 2  # so new a file could change again under the same date
    monkeypatch.setattr(checksums, "SETTLING_SECONDS", -1)
    assert checksum(str(text)) == checksum(str(text))
    assert len(read) == 3
    changed = text.stat().st_ctime_ns
    swap_keeping_size_and_date(text, "one", "two")
    while text.stat().st_ctime_ns == changed:  # the settling time stands for this
        text.chmod(0o644)
    assert checksum(str(text)) == hashlib.sha256(b"two").hexdigest()


def job(**inputs):
    basis = {"record": "record.json", "fingerprint": "", "functions": ["wordspace.errors"], "runs_users_code": False}
    return recording(basis | {"sha256": {"texts": checksum("texts")}, "inputs": inputs}, 1)


def change_and_change_back(text):
    text.write_text("two")
    text.write_text("one")
    os.utime(text, (1, 1))


@pytest.mark.parametrize(
    "change",
    [
        lambda text: swap_keeping_size_and_date(text, "one", "two"),
        lambda text: text.with_name("b.txt").write_text("two"),
        change_and_change_back,
    ],
)
def test_a_job_whose_file_changes_while_it_runs_fails(text, change):
    with pytest.raises(WordspaceError, match="changed while"), job():
        change(text)
    assert not Path("record.json").exists()
    with job():
        pass
    assert json.loads(Path("record.json").read_bytes())["sha256"] == {"texts": checksum("texts")}


def test_a_job_does_not_start_on_other_content_than_was_planned(text):
    planned = job()
    text.write_text("two")
    with pytest.raises(WordspaceError, match="no longer the file"), planned:
        pytest.fail("the job ran")


def test_a_job_does_not_start_on_the_output_of_another_plan():
    Path("earlier").write_text('{"fingerprint": "other"}')
    with pytest.raises(WordspaceError, match="other code or settings"), job(earlier="planned"):
        pytest.fail("the job ran")
