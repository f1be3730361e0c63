"""The version of stored JSON, read first: a newer one may have fields that we would misread."""

import msgspec

from onematch.errors import InputError


class Versioned(msgspec.Struct):
    version: int


def is_newer(data: bytes, ours: int) -> bool:
    return msgspec.json.decode(data, type=Versioned).version > ours


def too_new(file: str) -> InputError:
    return InputError("{file} was saved by a newer onematch. Upgrade to open it.", file=file)
