"""The model's hub, on loopback, behind a line that is as slow as a test likes."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from onematch.symbols.subject import model


class _Download(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(200)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", "b" * 64)
        self.send_header("Content-Length", self.server.file.stat().st_size)
        self.end_headers()

    def do_GET(self):
        if not self.path.endswith(model.FILE):
            return self.send_error(404)
        self.do_HEAD()
        self.server.downloads += 1
        self.server.flowing.wait()
        with suppress(OSError), self.server.file.open("rb") as file:
            self.connection.sendfile(file)
        return None


@contextmanager
def slow_hub(folder, monkeypatch):
    """New processes have no model, and get none of its bytes until `flowing` is set."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Download) as hub:
        hub.file, hub.downloads, hub.flowing = model.fetch(None), 0, threading.Event()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "600")
        monkeypatch.setenv("HF_HOME", str(folder / "models"))
        monkeypatch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
        threading.Thread(target=hub.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.flowing.set()
            hub.shutdown()
