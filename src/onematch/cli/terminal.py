"""Talking to the person at the terminal: results to stdout, everything else to stderr."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import reduce
from pathlib import Path
from typing import Any

import click

from onematch.locale import LANGUAGES, Text


def at_home(typed: str) -> str:
    """No shell expands ~ in --data=~/decks or in a unit file. A folder of that very name wins, as
    an earlier release may have kept decks in it."""
    meant = re.match(r"~($|[/\\])", typed) and not os.path.lexists("~")
    return os.path.expanduser(typed) if meant else typed  # noqa: PTH111 (Path's can raise)


class _Path(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(at_home(str(value)), param, ctx)


PATH = _Path(path_type=Path, readable=False)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


language = ContextVar("language", default="en")  # of this run's messages; JSON is always English
_STAGES = {
    "fetching the model": Text("fetching the model"),
    "reading": Text("reading"),
    "cutting": Text("cutting"),
    "packing": Text("packing"),
}


def together(*options: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Several options as one decorator, in the order in which help lists them."""
    return lambda command: reduce(lambda made, option: option(made), reversed(options), command)


def system_language() -> str:
    """By the variables that gettext reads, in its order. Windows sets none of them."""
    named = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        from ctypes import windll
        from locale import windows_locale

        named.append(windows_locale.get(windll.kernel32.GetUserDefaultUILanguage()))
    wishes = re.findall(r"(?:^|:)([a-z]+)", next(filter(None, named), ""))
    return next((wish for wish in wishes if wish in LANGUAGES), "en")


def said(text: Text) -> str:
    return text.say(language.get(), flags=True)


def tell(message: Text) -> None:
    click.echo(said(message), err=True)


def _typed(names: tuple[str, ...]) -> Iterator[str]:
    """Each flag is given once in a run, though it may be idle for several reasons."""
    context = click.get_current_context()
    options = {option.name: option for option in context.command.params}
    reported = context.meta.setdefault(f"{__name__}.reported", set())
    for name in names:
        typed = context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE
        if typed and name not in reported:
            reported.add(name)
            negated = options[name].secondary_opts if context.params.get(name) is False else []
            yield (negated or options[name].opts)[-1]


def unused_without(missing: str, *names: str) -> None:
    """Report those of the options that were typed. Scripts may have them, so they are no error."""
    for flag in _typed(names):
        tell(Text("{flag} was not used. It needs {other}.", flag=flag, other=missing))


def unused_beside(given: str, *names: str) -> None:
    for flag in _typed(names):
        tell_unused(flag, given)


def tell_unused(typed: object, beside: str) -> None:
    tell(Text("{flag} was not used. It does not go with {other}.", flag=typed, other=beside))


def show(*lines: Text) -> None:
    click.echo("\n".join(map(said, lines)))


def heads(*columns: tuple[Text, int]) -> str:
    """The first line of a table, from each column's title and width."""
    return "  ".join(said(title).ljust(width) for title, width in columns)


def print_json(result: object) -> None:
    """Windows gives a pipe or a file an old code page, which lacks most letters."""
    escaped = getattr(sys.stdout, "encoding", None) not in ("utf-8", "UTF-8")
    click.echo(json.dumps(result, indent=2, ensure_ascii=escaped, default=str))


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yields a function of (stage, done, total). The bar shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)
        yield lambda stage, done, total: bar.update(
            task,
            description=said(_STAGES.get(stage, Text(stage))),
            completed=done,
            total=total or None,
        )
