"""The matrix library's limit, which several threads take and give up in any order."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy  # noqa: F401  (it loads the library)
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from onematch.symbols.subject import blas

WHILE_NUMBA_LOADS = """
import numpy, threading
from onematch.symbols.subject import blas

loading = threading.Thread(target=__import__, args=["numba"])
loading.start()
while loading.is_alive():
    blas._libraries.cache_clear()
    with blas.single_threaded():
        pass
"""


def threads():
    """NumPy's own: OpenCV brings another copy, which may never have more than one."""
    return [each["num_threads"] for each in threadpool_info() if "numpy" in each["filepath"]]


@pytest.mark.parametrize("apart", [False, True], ids=["on one thread", "on a thread each"])
def test_the_matrix_library_gets_its_threads_back_when_the_last_photo_is_cut(apart):
    if not threads():
        pytest.skip("this NumPy has no matrix library of its own")
    with threadpool_limits(3), ThreadPoolExecutor(1) as one, ThreadPoolExecutor(1) as other:
        cuts = [(one, ExitStack()), (other if apart else one, ExitStack())]
        for thread, cut in cuts:
            thread.submit(cut.enter_context, blas.single_threaded()).result()
        for thread, cut in cuts:
            assert threads() == [1]
            thread.submit(cut.close).result()
        assert threads() == [3]
        with threadpool_limits(2):  # and the program that called can still set its own
            assert threads() == [2]


def test_finding_the_matrix_library_while_another_library_loads_does_not_hang():
    assert subprocess.run([sys.executable, "-c", WHILE_NUMBA_LOADS], timeout=300).returncode == 0
