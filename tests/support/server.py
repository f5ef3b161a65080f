"""A real HTTP server on loopback, which answers as a test tells it to."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self):
        super().setup()
        self.server.connections += 1

    def do_GET(self):
        self.server.asked.append(self.path)
        answer = self.server.routes.get(self.path, self.server.routes.get("*", (404, {}, "None")))
        with suppress(ConnectionError):  # the client may rightly hang up
            if callable(answer):
                self.close_connection = True
                answer(self)
            else:
                status, headers, body = answer if isinstance(answer, tuple) else (200, {}, answer)
                body = body if isinstance(body, bytes) else body.encode()
                self.close_connection = "Content-Length" in headers  # which may be a lie
                self.answer(status, {"Content-Length": len(body), **headers}, body)

    def do_POST(self):
        """An IndexNow endpoint, which holds each request to the protocol."""
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/hook":  # a host's build hook
            self.server.asked.append(self.path)
            self.answer(200, {"Content-Length": 0})
            return
        status, headers = self.server.replies.pop(0) if self.server.replies else (200, {})
        self.server.posted.append([url.removeprefix(self.server.url) for url in request["urlList"]])
        self.answer(self.refusal(request) or status, {"Content-Length": 0, **headers})

    def refusal(self, request):
        key_file = urlsplit(request.get("keyLocation", f"//{request['host']}/{request['key']}.txt"))
        is_json = self.headers["Content-Type"] == "application/json; charset=utf-8"
        if not is_json or not 0 < len(request["urlList"]) <= 10_000:
            return 400
        if self.server.routes.get(key_file.path) not in (request["key"], request["key"].encode()):
            return 403
        folder = f"http://{request['host']}{key_file.path.rpartition('/')[0]}/"
        return None if all(url.startswith(folder) for url in request["urlList"]) else 422

    def answer(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        if self.close_connection:
            self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else body.encode())

    def version_string(self):
        return self.server.software

    def log_message(self, *args):
        pass


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.routes, server.asked, server.closing = {}, [], threading.Event()
        server.connections, server.posted, server.replies = 0, [], []
        server.software = "Test"
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
