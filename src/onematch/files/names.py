"""File names as this system needs them."""

import re
import shlex
import sys

_WINDOWS = sys.platform == "win32"


def for_the_shell(name: str) -> str:
    """Quoted if need be. Windows' command prompt knows only double quotes."""
    if not _WINDOWS:
        return shlex.quote(name)
    return name if re.fullmatch(r"[\w.:=/\\-]+", name) else f'"{name}"'


def for_the_disk(name: str) -> str:
    """A name from a zip. On Windows, what comes before a colon would be a drive or another file."""
    return re.sub(r'[<>:"|?*]', "-", name) if _WINDOWS else name
