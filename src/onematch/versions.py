"""The version of stored JSON, read first: a newer one may have fields that we would misread."""

import msgspec


class Versioned(msgspec.Struct):
    version: int


def is_newer(data: bytes, ours: int) -> bool:
    return msgspec.json.decode(data, type=Versioned).version > ours
