import hashlib
import socket

import pytest
from helpers import pack
from server import serving

from wordspace import WordspaceError
from wordspace.data.download import RETRIES, fetch, why_missing
from wordspace.data.sources import Source

CONTENT = b"some words " * 100_000
CHECKSUM = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with serving(CONTENT) as running:
        yield running


@pytest.mark.parametrize("modes", [["whole"], ["flaky"], ["dribbling"], ["missing", "whole"], ["wrong", "whole"]])
def test_the_file_arrives_whole(server, tmp_path, modes):
    fetch(Source(file="data.txt", urls=list(map(server.url, modes)), sha256=CHECKSUM), tmp_path / "out")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [CONTENT]


def test_the_second_address_serves_when_the_first_is_down(server, tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))  # ours, and not listening
        down = f"http://127.0.0.1:{silent.getsockname()[1]}/data.txt"
        fetch(Source(file="data.txt", urls=[down, server.url("whole")], sha256=CHECKSUM), tmp_path / "out")
    assert (tmp_path / "out").read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("mode", "cause"), [("truncated", "broke off"), ("wrong", "wrong checksum"), ("missing", "404")]
)
def test_a_failure_names_the_file_address_cause_and_mirror(server, tmp_path, mode, cause):
    with pytest.raises(WordspaceError, match=rf"data\.txt from {server.url(mode)} .*{cause}.*WORDSPACE_MIRROR"):
        fetch(Source(file="data.txt", urls=[server.url(mode)], sha256=CHECKSUM), tmp_path / "out")
    kept = mode == "truncated"  # its first attempt gains a half, from which a later run can go on
    assert server.requests[mode] == 1 + RETRIES + kept
    assert [path.name for path in tmp_path.iterdir()] == [".out.download"] * kept


def test_a_broken_transfer_goes_on_where_it_stopped(server, tmp_path):
    fetch(Source(file="data.txt", urls=[server.url("dribbling")], sha256=CHECKSUM), tmp_path / "out")
    assert len(server.starts) > 1 + RETRIES
    assert server.starts == sorted(set(server.starts))


def test_without_a_checksum_no_pieces_are_joined(server, tmp_path):
    with pytest.raises(WordspaceError, match="broke off"):
        fetch(Source(file="data.txt", urls=[server.url("dribbling")]), tmp_path / "out")
    assert set(server.starts) == {0}


def test_a_source_is_missing_only_if_no_address_has_it(server):
    assert not why_missing(Source(file="data.txt", urls=[server.url("missing"), server.url("whole")]), None)
    assert "HTTP 404" in why_missing(Source(file="data.txt", urls=[server.url("missing")]), None)


def test_a_mirror_replaces_the_network_and_is_checked(server, tmp_path):
    source = Source(file="data.txt", urls=[server.url("whole")], sha256=CHECKSUM)
    with pytest.raises(WordspaceError, match=r"the mirror has no data\.txt"):
        fetch(source, tmp_path / "out", tmp_path)
    (tmp_path / "data.txt").write_bytes(CONTENT)
    fetch(source, tmp_path / "out", tmp_path)
    (tmp_path / "data.txt").write_bytes(b"other")
    with pytest.raises(WordspaceError, match="wrong checksum"):
        fetch(source, tmp_path / "out", tmp_path)
    assert (tmp_path / "out").read_bytes() == CONTENT
    assert not server.requests


@pytest.mark.parametrize("name", ["repacked.zip", "repacked.tar.gz"])
def test_members_are_joined_in_name_order_and_checked_unpacked(tmp_path, name):
    archive = pack(
        tmp_path / name, {"top/text/b": CONTENT[70:] + b"tail", "top/README": b"x", "top/text/a": CONTENT[:70]}
    )
    with serving(archive.read_bytes()) as server:
        source = Source(
            file="x",
            urls=[server.url("whole", name)],
            members="*text/?",
            first_bytes=len(CONTENT),
            members_sha256=CHECKSUM,
        )
        fetch(source, tmp_path / "out")
    assert (tmp_path / "out").read_bytes() == CONTENT
