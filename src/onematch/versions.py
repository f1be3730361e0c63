"""Telling which release made something."""

import hashlib
from functools import cache
from pathlib import Path

import msgspec


class Versioned(msgspec.Struct):
    """Read first from stored JSON, as a newer version may have fields that we would misread."""

    version: int


def is_newer(data: bytes, ours: int) -> bool:
    return msgspec.json.decode(data, type=Versioned).version > ours


@cache
def edition() -> str:
    """For the names of cached things. Unlike the version number, it changes with every release."""
    digest = hashlib.sha256()
    for file in sorted(Path(__file__).parent.rglob("*.*")):
        if file.is_file() and file.parent.name != "__pycache__":
            digest.update(file.read_bytes())
    return digest.hexdigest()[:10]
