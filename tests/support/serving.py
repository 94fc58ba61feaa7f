"""Serve a built book under a sub-path, and start Chromium to read it."""

import subprocess
import tarfile
from contextlib import contextmanager
from threading import Thread

from playwright.sync_api import sync_playwright

from kaluki.site.server import Handler, open_server

AXE = "axe-core@4.14.1"


@contextmanager
def served(folder, handler=Handler, tls=None):
    with open_server(folder.parent, "127.0.0.1", 0, handler) as server:
        if tls:
            server.socket = tls.wrap_socket(
                server.socket, server_side=True, do_handshake_on_connect=False
            )
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()


def launch(browser_type, path, *flags):
    return browser_type.launch(
        executable_path=path, args=flags, ignore_default_args=["--disable-back-forward-cache"]
    )


@contextmanager
def chromium(path, *flags):
    with sync_playwright() as playwright, launch(playwright.chromium, path, *flags) as browser:
        yield browser


def axe_source(npm, folder):
    subprocess.run([npm, "pack", "--silent", AXE], cwd=folder, check=True, capture_output=True)
    with tarfile.open(next(folder.glob("axe-core*.tgz"))) as archive:
        return archive.extractfile("package/axe.min.js").read().decode()
