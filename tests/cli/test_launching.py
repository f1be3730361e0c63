"""The real `bin/onematch` and pip, on a project that is small enough to install in seconds."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

PROJECT = """
[build-system]
requires = ["flit_core"]
build-backend = "flit_core.buildapi"

[project]
name = "onematch"
version = "1"
description = "Says where it is."
requires-python = ">=3.11"
scripts = { onematch = "onematch:main" }
"""


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "my games"
    shutil.copytree(Path(__file__).parents[2] / "bin", folder / "bin")
    (folder / "pyproject.toml").write_text(PROJECT)
    (folder / "requirements.lock").touch()
    (folder / "onematch.py").write_text("def main(): print(__file__)")
    return folder


def launch(command, **variables):
    env = os.environ | {"PYTHON": sys.executable, "VENV": ""} | variables
    return subprocess.run([command], env=env, capture_output=True, text=True, cwd="/")


def test_a_link_started_twice_runs_its_checkout_and_a_copy_runs_itself(checkout, tmp_path):
    link, copy = tmp_path / "link", tmp_path / "copy"
    link.symlink_to(checkout / "bin/onematch")
    with ThreadPoolExecutor() as twice:
        first = list(twice.map(launch, [link] * 2))
    assert [run.stdout for run in first] == [f"{checkout / 'onematch.py'}\n"] * 2
    assert sum("Installing" in run.stderr for run in first) == 1
    shutil.copytree(checkout, copy, symlinks=True)
    assert launch(copy / "bin/onematch").stdout == f"{copy / 'onematch.py'}\n"
    again = launch(link)
    assert (again.stdout, again.stderr) == (f"{checkout / 'onematch.py'}\n", "")


def test_a_failed_install_gives_a_cure_and_the_next_keeps_what_the_folder_held(checkout, tmp_path):
    named = tmp_path / "elsewhere"
    named.mkdir()
    (named / "notes.txt").write_text("mine")
    failed = launch(checkout / "bin/onematch", VENV=str(named), PIP_NO_INDEX="1", PIP_FIND_LINKS="")
    assert failed.returncode == 1
    assert "If you are offline, connect and try again." in failed.stderr
    assert launch(checkout / "bin/onematch", VENV=str(named)).stdout.endswith("onematch.py\n")
    assert (named / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(("python", "least"), [(sys.executable, "3.99"), ("no-python", "3.11")])
def test_an_old_or_missing_python_is_named_and_leaves_nothing(checkout, python, least):
    (checkout / "pyproject.toml").write_text(PROJECT.replace("3.11", least))
    refused = launch(checkout / "bin/onematch", PYTHON=python)
    assert refused.returncode == 1
    assert f"needs Python {least} or later, and {python} is older or missing" in refused.stderr
    assert "PYTHON=" in refused.stderr
    assert not (checkout / ".venv").exists()
