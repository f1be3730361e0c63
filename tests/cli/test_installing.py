"""Installed outside the checkout, with no Node on the path."""

import os
import shutil
import subprocess
import sys
import venv
from contextlib import closing
from pathlib import Path

import pypdf

from tests.rigs.servers import ProcessServer

CHECKOUT = Path(__file__).parents[2]


def python(*arguments):
    subprocess.run([sys.executable, "-m", *arguments], check=True)


def installed_in(folder):
    files = [*folder.glob("onematch/**/*.*"), *folder.glob("onematch-*/entry_points.txt")]
    return {file.relative_to(folder): file.read_bytes() for file in files}


def test_a_wheel_makes_and_serves_with_only_what_it_declares_and_git_installs_the_same(tmp_path):
    copy, home, from_git = tmp_path / "copy", tmp_path / "venv", tmp_path / "from-git"
    shutil.copytree(CHECKOUT / "src", copy / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(CHECKOUT / name, copy)
    for command in (
        "init",
        "add .",
        "-c user.name=test -c user.email=t@example.com commit -m test",
    ):
        subprocess.run(["git", *command.split()], cwd=copy, check=True)
    python("pip", "install", "--no-compile", "--no-deps", "-t", from_git, f"git+{copy.as_uri()}")
    python("build", "--wheel", "--installer=uv", copy)
    venv.create(home)
    # With the newest dependencies that it allows. Pip takes ten times as long over them.
    python("uv", "pip", "install", "--python", home, "--only-binary=:all:", *copy.glob("dist/*"))
    shutil.rmtree(copy)
    files = installed_in(from_git)
    assert Path("onematch/web/static/icon.svg") in files
    assert files == installed_in(next(home.glob("lib/*/site-packages")))

    env, command = (
        {"PATH": str(home / "bin"), "PYTHONDONTWRITEBYTECODE": ""},
        [home / "bin/onematch"],
    )
    making = [*command, "make", "--per-card=3", "-o", "deck.pdf"]
    subprocess.run(making, cwd=tmp_path, env=os.environ | env, check=True)
    assert len(pypdf.PdfReader(tmp_path / "deck.pdf").pages) == 2
    with closing(ProcessServer(tmp_path, command=command, env=env)) as server:
        for path in ("/?lang=fr", "/static/js/room/main.js", "/maths", "/api/themes/mixed/3"):
            assert server.http.get(path).status_code == 200


def test_a_library_that_cannot_be_loaded_is_named_with_no_traceback(tmp_path):
    (tmp_path / "numpy.py").write_text("raise ImportError('DLL load failed')")
    command = [sys.executable, "-m", "onematch", "make", "--per-card=3"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (
        2,
        "error: a library cannot be loaded: DLL load failed. See docs/deployment.md#systems\n",
    )
