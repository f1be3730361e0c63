"""The error that users are meant to read."""

from onematch.locale import Text, as_text

BUSY = Text("The server is busy. Try again in a moment.")
FULL = Text("This server has no room for more. Ask whoever runs it to make some.")
NO_THREAD = "can't start new thread"  # Python's words, in a plain `RuntimeError`


class InputError(ValueError):
    """Input that cannot be used. The message gives the place, the cause and the cure."""

    def __init__(self, template: str | Text, /, **values: object) -> None:
        self.text = as_text(template, **values)
        super().__init__(self.text)


class BusyError(InputError):
    """The server cannot take it on now; the same request may succeed later."""


def is_panic(error: BaseException) -> bool:
    """Whether a library in Rust gave up. That is no `Exception`, and has no public class."""
    return type(error).__name__ == "PanicException"


def too_new(file: str) -> InputError:
    return InputError("{file} was saved by a newer onematch. Upgrade to open it.", file=file)
