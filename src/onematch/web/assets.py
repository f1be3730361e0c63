"""The scripts and styles, at an address that changes when they do, so that browsers keep them."""

import mimetypes
from pathlib import Path

from starlette.staticfiles import StaticFiles

from onematch.files.art import key_of

# Windows lets any program change these, and a browser runs no script that is called plain text.
for _ending, _kind in {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}.items():
    mimetypes.add_type(_kind, _ending)

FOLDER = Path(__file__).with_name("static")
FILES = StaticFiles(directory=FOLDER)
ADDRESS = "/static/at/" + key_of(b"".join(map(Path.read_bytes, sorted(FOLDER.rglob("*.*")))))[:10]
