"""Reading within a limit, and writing all or nothing."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

from onematch.errors import InputError
from onematch.locale import Text

MB = 1_000_000


def too_large(name: object, limit: int) -> InputError:
    return InputError(
        "{file} is larger than {limit} MB. Use a smaller file.", file=name, limit=limit // MB
    )


def within(file: BinaryIO | io.BufferedIOBase, limit: int, name: object) -> bytes:
    if len(data := file.read(limit + 1)) > limit:
        raise too_large(name, limit)
    return data


def read(path: Path, limit: int, label: str | None = None) -> bytes:
    """`label` is what to call a file whose path means nothing to its owner, such as an upload."""
    try:
        if path.stat().st_size > limit:
            raise too_large(label or path, limit)
        with path.open("rb") as file:
            return within(file, limit, label or path)
    except OSError as error:
        raise InputError(
            "cannot read {path}: {why}. Check the path.", path=path, why=error.strerror
        ) from error


def _unwritable(path: Path, why: Text) -> InputError:
    return InputError(
        "cannot write {path}: {why}. Name a file in a folder that you can write to.",
        path=path,
        why=why,
    )


def _write_failed(path: Path, error: OSError) -> InputError:
    return InputError(
        "cannot write {path}: {why}. Check the free space, or write somewhere else.",
        path=path,
        why=error.strerror,
    )


def ending(path: Path, *allowed: str) -> str:
    """The ending that says what to write, in small letters."""
    if path.suffix.lower() not in allowed:
        raise InputError(
            "cannot tell what to write to {path}. End it in {names}.",
            path=path,
            names=", ".join(allowed),
        )
    return path.suffix.lower()


def check_writable(path: Path) -> None:
    """Refuse a hopeless output before any long work is spent on it."""
    try:
        path.absolute()
    except FileNotFoundError as error:
        raise _unwritable(path, Text("the current folder has been deleted")) from error
    if path.is_dir():
        raise _unwritable(path, Text("it is a folder"))
    if not path.parent.is_dir():
        raise _unwritable(path, Text("there is no folder {folder}", folder=path.parent))
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise _unwritable(path, Text("permission denied"))
    if sys.platform == "win32" and path.is_file():
        try:
            path.rename(path)  # refused, as replacing it would be, while a viewer shows it
        except PermissionError as error:
            raise InputError(
                "cannot write {path}: another program has it open. Close it there, and try again.",
                path=path,
            ) from error


@contextmanager
def replacing(path: Path, mode: int | None = None) -> Iterator[Path]:
    """Yield a scratch file that takes the place of `path` only if the block succeeds.

    Without a `mode`, it has that of the file that it replaces, so a private file stays private.
    """
    check_writable(path)
    target = path.resolve()
    scratch = target.with_name(f".onematch-{os.urandom(6).hex()}.part")
    try:
        if mode or target.exists():
            scratch.touch(mode or target.stat().st_mode)
        yield scratch
        scratch.replace(target)
    except OSError as error:
        if error.filename not in (None, str(scratch), str(target)):
            raise
        raise _write_failed(path, error) from error
    finally:
        with suppress(OSError):
            scratch.unlink()


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file whose contents reach `path` only if the block succeeds."""
    if path.is_char_device() or path.is_fifo():
        # A pipe or /dev/null must be written to, never replaced.
        yield (buffer := io.BytesIO())
        try:
            path.write_bytes(buffer.getvalue())
        except OSError as error:
            raise _write_failed(path, error) from error
        return
    with replacing(path) as scratch, scratch.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def write(path: Path, data: bytes) -> None:
    with writing(path) as file:
        file.write(data)


def package_folder(package: str) -> Path:
    """Where a dependency keeps its files, found without the cost of importing it."""
    spec = find_spec(package)
    assert spec and spec.origin, f"{package} is a declared dependency"
    return Path(spec.origin).parent
