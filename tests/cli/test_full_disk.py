"""A disk that fills up, for which a limit on the size of files stands in."""

import os
import subprocess
import sys
from contextlib import closing

import pytest

from onematch.store.base import Write
from onematch.store.sqlite import SqliteStore
from tests.rigs.pictures import blobs

pytest.importorskip("resource")
LIMITED = """import resource, sys, onematch.cli
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
exit(onematch.cli.main(sys.argv[2:]))"""


def refusal(room, folder, *arguments):
    (folder / "scratch").mkdir()
    command = [sys.executable, "-B", "-c", LIMITED, str(room), *arguments]
    env = os.environ | {"TMPDIR": str(folder / "scratch")}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert "free space" in done.stderr
    return done.stderr


# The last has room for all but what SQLite writes as it closes, when it reports no failure.
@pytest.mark.parametrize("room", [40_000, 1_000_000, 5_500_000])
def test_a_backup_that_does_not_fit_is_refused_and_the_last_one_stays(tmp_path, room):
    with closing(SqliteStore(tmp_path / "data" / "onematch.sqlite")) as store:
        store.commit([Write(f"deck:{n}", {"art": bytes(100_000)}) for n in range(60)])
    (last := tmp_path / "stick" / "monday").parent.mkdir()
    last.write_text("good")
    assert "stick/monday" in refusal(room, tmp_path, "backup", "stick/monday", "--data=data")
    assert {file: file.read_bytes() for file in last.parent.iterdir()} == {last: b"good"}


@pytest.mark.parametrize("source", ["--theme=animals", "pictures"])
def test_a_full_temporary_folder_is_named_and_no_picture_or_output_is_blamed(tmp_path, source):
    blobs(tmp_path / "pictures", 7)
    assert refusal(300, tmp_path, "make", source).startswith(f"error: {tmp_path / 'scratch'}: ")
