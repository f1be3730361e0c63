"""The tests leave alone the real server of whoever runs them, and do not go through a proxy."""

import os
import subprocess
import sys
from contextlib import closing

from tests.rigs.servers import ProcessServer, free_port


def test_a_test_s_server_keeps_its_data_in_the_test_s_folder(tmp_path):
    with closing(ProcessServer(tmp_path)):
        assert (tmp_path / "onematch.sqlite").exists()


def test_it_does_so_whatever_is_set_in_the_shell(tmp_path):
    shell = {
        "ONEMATCH_STORE": f"sqlite:///{tmp_path / 'real'}",
        "http_proxy": f"http://127.0.0.1:{free_port()}",
        "no_proxy": "example.org",
    }
    tests = [sys.executable, "-m", "pytest", __file__, "-k", "keeps_its_data"]
    tests.append(f"--basetemp={tmp_path / 'tests'}")
    done = subprocess.run(tests, env=os.environ | shell, capture_output=True, text=True)
    assert (done.returncode, (tmp_path / "real").exists()) == (0, False), done.stdout
