import hashlib
import io
import socket
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from warmdense.datasets.downloads import Source, download, public_files
from warmdense.errors import WarmdenseError

TABLE = b"1.0 2.0\n" * 1000


def archive():
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w:gz") as tar:
        entry = tarfile.TarInfo("FPEOS/table.txt")
        entry.size = len(TABLE)
        tar.addfile(entry, io.BytesIO(TABLE))
    return stream.getvalue()


REPLIES = {"/table": TABLE, "/cut": TABLE, "/altered": TABLE + b"3", "/archive": archive()}


def sha256(content):
    return hashlib.sha256(content).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = REPLIES.get(self.path, b"")
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:100] if self.path == "/cut" else body)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


def test_a_file_and_a_member_of_an_archive_arrive(server, tmp_path):
    download(Source(f"{server}/table", sha256(TABLE)), tmp_path / "a")
    download(Source(f"{server}/archive", sha256(REPLIES["/archive"]), "table.txt"), tmp_path / "b")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [TABLE, TABLE]
    with pytest.raises(WarmdenseError, match="holds no other"):
        download(Source(f"{server}/archive", sha256(REPLIES["/archive"]), "other"), tmp_path / "c")


@pytest.mark.parametrize(("name", "cause"), [("altered", "checksum"), ("cut", "cut off"), ("gone", "404")])
def test_a_bad_reply_is_one_line_and_no_file(server, tmp_path, name, cause):
    with pytest.raises(WarmdenseError, match=cause) as caught:
        download(Source(f"{server}/{name}", sha256(TABLE)), tmp_path / "a")
    assert "\n" not in str(caught.value)
    assert not list(tmp_path.iterdir())


def test_no_network(server, tmp_path):
    with socket.socket() as deaf, pytest.raises(WarmdenseError, match="is there a network"):
        deaf.bind(("127.0.0.1", 0))
        download(Source(f"http://127.0.0.1:{deaf.getsockname()[1]}/a", sha256(TABLE)), tmp_path / "a")


def test_the_checksums_are_those_of_the_reference_files(data_dir):
    for name, source in public_files().items():
        assert source.member or source.sha256 == sha256((data_dir / name).read_bytes())
