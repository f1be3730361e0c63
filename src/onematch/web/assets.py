"""The scripts and styles, at an address that changes when they do, so that browsers keep them."""

from pathlib import Path

from starlette.staticfiles import StaticFiles

from onematch.files.art import key_of

FOLDER = Path(__file__).with_name("static")
FILES = StaticFiles(directory=FOLDER)
ADDRESS = "/static/at/" + key_of(b"".join(map(Path.read_bytes, sorted(FOLDER.rglob("*.*")))))[:10]
