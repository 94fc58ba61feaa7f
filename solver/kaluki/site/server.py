"""Serve a built book."""

import gzip
import os
import socket
from functools import lru_cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from kaluki.errors import InputError

_COMPRESSED = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".wasm": "application/wasm",
}

_BEYOND_THIS_NETWORK = ("192.0.2.1", 9)  # This address is set aside for examples, and is nobody's.
_NEEDS_HTTPS = "Offline use needs HTTPS, so a phone can read this only while it is connected."


@lru_cache(maxsize=256)
def _packed(path: str, changed: int) -> bytes:
    return gzip.compress(Path(path).read_bytes(), 6)


class Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path: Any) -> str:
        return _COMPRESSED.get(os.path.splitext(path)[1]) or super().guess_type(path)

    def do_GET(self) -> None:
        path = self.translate_path(self.path)
        is_compressed = path.endswith(tuple(_COMPRESSED)) and os.path.isfile(path)
        if not is_compressed or "gzip" not in self.headers.get("Accept-Encoding", ""):
            return super().do_GET()
        body = _packed(path, os.stat(path).st_mtime_ns)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
        return None

    def end_headers(self) -> None:
        fixed = "/_live/" in self.path and not self.path.endswith("manifest.json")
        self.send_header("Cache-Control", "max-age=31536000, immutable" if fixed else "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, since a line for each request would bury the address."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Ignore the error, since browsers often hang up before an answer ends."""


def open_server(
    folder: Path, host: str, port: int, handler: type[Handler] = Handler
) -> ThreadingHTTPServer:
    try:
        return _Server((host, port), partial(handler, directory=str(folder)))
    except OSError as error:
        problem = f"cannot serve on {host}, port {port} ({error.strerror})"
        raise InputError(problem, "Choose another with --host or --port.") from None


def where_to_open(bound_to: str, port: int) -> list[str]:
    """Return lines that tell a user which addresses open the server."""
    address = ip_address(bound_to)
    host = "127.0.0.1" if address.is_unspecified else bound_to
    lines = [f"Serving http://{host}:{port}/ until you press Ctrl-C."]
    if address.is_unspecified:
        try:
            lines.append(f"On a phone on the same network, open http://{_own_address()}:{port}/")
        except OSError:
            lines.append(f"For a phone, use port {port} at the address in your network settings.")
    return lines if address.is_loopback else [*lines, _NEEDS_HTTPS]


def _own_address() -> str:
    """Return this computer's address on its network. Connecting by UDP only picks a route."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
        unused.connect(_BEYOND_THIS_NETWORK)
        return str(unused.getsockname()[0])
