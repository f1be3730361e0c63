"""Getting the pretrained network: from a folder that the user names, or else from its hub."""

import os
import threading
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from onematch.errors import InputError
from onematch.locale import Text
from onematch.symbols.subject.backbone import Backbone

NAME, FILE = "facebook/dinov2-small", "model.safetensors"
VARIABLE = "ONEMATCH_MODEL"
OFFLINE = Text(
    "Photos became discs, as the model that cuts out stickers could not be fetched or saved. "
    "Check the internet connection and the cache folder (HF_HOME), and try again. Or download "
    "facebook/dinov2-small and name its folder in ONEMATCH_MODEL."
)
_LOADING = threading.Lock()
_RETRY_AFTER = 300  # seconds; or each photo would wait for the same connection to fail
_failures: list[float] = []


class NoModelError(Exception):
    """The network is neither on this machine nor to be had just now."""


class ModelError(InputError):
    """The network's file is at fault, and not the photo in hand."""


instead_of_fetching: type[Exception] | None = None
"""Set by a process whose work has a time limit, which a slow download would use up."""


def fetch(progress: Callable[[str, int, int], None] | None) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_SYMLINKS_WARNING", "1")  # Windows; one file needs none
    from huggingface_hub import hf_hub_download, logging, try_to_load_from_cache
    from huggingface_hub.utils.tqdm import tqdm

    if isinstance(kept := try_to_load_from_cache(NAME, FILE), str):
        return Path(kept)
    if _failures and time.monotonic() < _failures[-1] + _RETRY_AFTER:
        raise NoModelError
    if instead_of_fetching:
        raise instead_of_fetching

    class Reporting(tqdm):
        """Feeds the caller's progress bar, and draws none of its own."""

        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options | {"disable": True})  # type: ignore[no-untyped-call]
            self.update(0)  # the first 10 MB may be long in coming

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            if progress:
                progress("fetching the model", int(self.n), int(self.total or 0))

    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        return Path(hf_hub_download(NAME, FILE, tqdm_class=Reporting if progress else None))
    except Exception as error:  # its HTTP library and its own checks have errors of many kinds
        _failures[:] = [time.monotonic()]
        raise NoModelError from error


@cache
def _read(path: Path) -> Backbone:
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    try:
        return Backbone(load_file(path))
    except (SafetensorError, OSError, KeyError, TypeError, ValueError) as error:
        raise ModelError(
            "{file} is damaged, or is not the model facebook/dinov2-small. "
            "Delete it, and download it again.",
            file=str(path),
        ) from error


def backbone(progress: Callable[[str, int, int], None] | None = None) -> Backbone:
    with _LOADING:
        if not (folder := os.environ.get(VARIABLE)):
            return _read(fetch(progress))
        if not Path(folder, FILE).is_file():
            raise ModelError(
                "There is no model.safetensors in {folder}. Download facebook/dinov2-small there.",
                folder=folder,
            )
        return _read(Path(folder, FILE))
