"""File names as this system needs them."""

import re
import shlex
import sys

_WINDOWS = sys.platform == "win32"
_DEVICE = re.compile(r"^(?=(con(in\$|out\$)?|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\.|$))", re.I)


def for_the_shell(name: str) -> str:
    """Quoted if need be. Windows' command prompt knows only double quotes."""
    if not _WINDOWS:
        return shlex.quote(name)
    return name if re.fullmatch(r"[\w.:=/\\-]+", name) else f'"{name}"'


def for_the_disk(name: str) -> str:
    """A name from a zip. On Windows, a colon would name a drive or a stream, and `aux` a device."""
    return _DEVICE.sub("_", re.sub(r'[<>:"|?*]', "-", name)) if _WINDOWS else name
