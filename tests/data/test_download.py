import gzip
import hashlib
import shutil
import socket
import ssl
import subprocess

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


@pytest.mark.parametrize(
    "modes", [["whole"], ["flaky"], ["encoded"], ["dribbling"], ["missing", "whole"], ["wrong", "whole"]]
)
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
    kept = [".out.download"] if mode == "truncated" else []  # its first attempt gains a half, for a later run
    assert server.requests[mode] == 1 + RETRIES + len(kept)
    assert [path.name for path in tmp_path.iterdir()] == kept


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


def causes(url, folder):
    """What the check before a run says, and what the download says."""
    source = Source(file="data.txt", urls=[url], sha256=CHECKSUM)
    with pytest.raises(WordspaceError) as error:
        fetch(source, folder / "out")
    return why_missing(source, None), str(error.value)


@pytest.mark.parametrize("ask", [fetch, lambda source, _: why_missing(source, None)], ids=["fetch", "check"])
def test_requests_name_the_project_and_wait_as_asked(server, tmp_path, monkeypatch, ask):
    monkeypatch.setattr("time.sleep", (waits := []).append)
    assert ask(Source(file="data.txt", urls=[server.url("busy")], sha256=CHECKSUM), tmp_path / "out") is None
    assert (waits, server.requests["busy"]) == ([7], 2)
    assert [agent.partition("/")[0] for agent in server.agents] == ["wordspace"]


def test_a_server_that_asks_for_a_long_wait_is_left_alone(server, tmp_path):
    assert all("HTTP 503: the server is busy" in cause for cause in causes(server.url("closed"), tmp_path))
    assert server.requests["closed"] == 2


@pytest.mark.parametrize("mode", ["whole", "labelled", "encoded"])
@pytest.mark.parametrize("name", ["data.tar.gz", "download"])
def test_a_gzip_file_stays_intact_whatever_its_content_encoding(tmp_path, mode, name):
    with serving(packed := gzip.compress(CONTENT)) as server:
        fetch(Source(file="data.tar.gz", urls=[server.url(mode, name)]), tmp_path / "out")
    assert (tmp_path / "out").read_bytes() == packed


def test_a_proxy_that_is_down_is_named(server, tmp_path, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        monkeypatch.setenv("http_proxy", f"http://me:secret@127.0.0.1:{silent.getsockname()[1]}")
        assert all("proxy" in cause and "secret" not in cause for cause in causes(server.url("whole"), tmp_path / "a"))


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_an_untrusted_certificate_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    command = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext"
    subprocess.run([*command.split(), "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    with serving(CONTENT, tls) as server:
        assert all("certificate is not trusted" in cause for cause in causes(server.url("whole"), tmp_path / "a"))
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "cert"))
        assert why_missing(Source(file="data.txt", urls=[server.url("whole")]), None) is None
