"""The command line. A command's module is imported only when it is needed."""

import copy
import io
import os
import re
import sys
from importlib import import_module

import click

from onematch.cli.terminal import language, said, system_language
from onematch.errors import NO_THREAD, InputError
from onematch.locale import LANGUAGES, Text

_COMMANDS = (
    "make", "cut", "serve", "build", "check", "complete", "repair", "exists", "search", "draw",
    "simulate", "replay", "backup", "restore",
)  # fmt: skip


def _in_language(command: click.Command) -> click.Command:
    """A copy with its help translated."""
    copied = copy.copy(command)
    copied.help = said(Text(help_text(command.help)))
    copied.params = list(map(copy.copy, command.params))
    for option in copied.params:
        if isinstance(option, click.Option) and option.help:
            option.help = said(Text(help_text(option.help)))
    return copied


def help_text(help: str | None) -> str:
    """As the catalogues have it: a line a paragraph."""
    return "\n\n".join(" ".join(part.split()) for part in (help or "").strip().split("\n\n"))


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command = copy.copy(getattr(import_module(f"onematch.cli.{cmd_name}"), cmd_name))
        if all(option.name != "language" for option in command.params):
            command.params = [*command.params, *(p for p in self.params if p.name == "language")]
        return _in_language(command)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--language",
    type=click.Choice(LANGUAGES),
    expose_value=False,
    help="Of messages. [default: the system's]",
)
@click.version_option(package_name="onematch")
def onematch() -> None:
    """Make, play and understand the card game in which any two cards share one symbol."""


def _fail(message: Text, code: int) -> int:
    line = said(Text("error: {message}", message=message))
    click.echo(" ".join(line.split()), err=True)
    return code


def _drop_unwritable_output() -> None:
    """Or Python would try again as it exits, and fail with a message and a status of its own."""
    try:
        click.echo(nl=False)  # flushes
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _asked_language(arguments: list[str]) -> str:
    """Found ahead of parsing, so that help and errors are in it too."""
    asked = re.findall(r"(?:^|\0)--language[=\0](\w+)", "\0".join(arguments))
    return asked[-1] if asked and asked[-1] in LANGUAGES else system_language()


def main(arguments: list[str] | None = None) -> int:
    """0 is success, 1 a plain "no", and 2 input that cannot be used."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has every letter
    before = language.set(_asked_language(sys.argv[1:] if arguments is None else arguments))
    try:
        return _in_language(onematch).main(arguments, "onematch", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "onematch"
        return _fail(
            Text("{why} See: {command} --help", why=error.format_message(), command=command), 2
        )
    except InputError as error:
        return _fail(error.text, 2)
    except click.Abort:
        return _fail(Text("stopped; nothing was written."), 130)
    except MemoryError:
        return _fail(Text("out of memory. Close other programs, or try fewer or smaller files."), 2)
    except RuntimeError as error:
        if str(error) != NO_THREAD:
            raise
        return _fail(Text("no thread can start. Raise the limit on processes or on memory."), 2)
    except ImportError as error:
        return _fail(
            Text("a library cannot be loaded: {why}. See docs/deployment.md#systems", why=error), 2
        )
    except OSError as error:  # even asking whether a file exists can be refused
        why = ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
        return _fail(Text("{why}. Check the path, your rights and the free space.", why=why), 2)
    finally:
        _drop_unwritable_output()
        language.reset(before)
