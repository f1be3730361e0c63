"""A new release keeps the version number, and must still use nothing that the last one cached."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import onematch
from onematch.rooms.tables import table_items
from onematch.store.base import Write
from tests.rigs.pictures import drawing_on_paper

CUT = """from pathlib import Path
from onematch.maker.recipe import ItemFace, Recipe
from onematch.maker.workshop import Workshop
from onematch.symbols.originals import Original

workshop, drawing = Workshop(), Original.open(Path("cat.jpg").read_bytes(), "cat.jpg")
workshop.draw_face(ItemFace(source=workshop.keep_original(drawing)), Recipe(), "cat")"""


def test_a_drawing_is_cut_again_after_an_upgrade_and_only_then(tmp_path):
    def cuts_kept():
        env = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": ""}
        subprocess.run([sys.executable, "-c", CUT], cwd=tmp_path, env=os.environ | env, check=True)
        return len(list(tmp_path.glob("cache/onematch/cuts/cut-*")))

    unbuilt = shutil.ignore_patterns("__pycache__")
    copy = shutil.copytree(Path(onematch.__file__).parent, tmp_path / "onematch", ignore=unbuilt)
    drawing_on_paper().save(tmp_path / "cat.jpg")
    assert [cuts_kept(), cuts_kept()] == [1, 1]
    with (copy / "symbols/paper.py").open("a") as code:
        code.write("# mended\n")
    assert cuts_kept() == 2


def test_a_server_lays_out_its_own_built_in_decks_and_keeps_those_that_rooms_may_play(server):
    old = Write("theme:food:3:0.2.0", table_items(onematch.full_deck(3), b"old art"))
    server.store.commit([old])
    assert len(server.http.get("/api/themes/food/3").json()["symbols"]) == 7
    assert server.store.read(old.bucket) == old.items
