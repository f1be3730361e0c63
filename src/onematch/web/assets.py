"""The scripts and styles, at a new address for each release, so that browsers may keep them."""

import mimetypes
from pathlib import Path

from starlette.staticfiles import StaticFiles

from onematch.versions import edition

# Windows lets any program change these, and a browser runs no script that is called plain text.
for _ending, _kind in {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}.items():
    mimetypes.add_type(_kind, _ending)

FOLDER = Path(__file__).with_name("static")
FILES = StaticFiles(directory=FOLDER)
ADDRESS = f"/static/at/{edition()}"
