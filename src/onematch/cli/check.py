"""onematch check"""

from pathlib import Path
from typing import Any

import click

from onematch.cli import deck_files
from onematch.cli.terminal import PATH, json_option, print_json, show, tell
from onematch.locale import Text


@click.command()
@click.argument("file", type=PATH)
@json_option
@deck_files.time_limit_option(2)
@deck_files.rule_options
@deck_files.reading_options
def check(file: Path, as_json: bool, time_limit: float, **how: Any) -> int:
    """Judge a deck: its faults, its properties and its missing cards."""
    from onematch.decks import checking

    rule = {name: how[name] for name in ("matches", "among")}
    report = checking.check(deck_files.read(file, **how), time_limit=time_limit, **rule)
    if as_json:
        faults = [fault._asdict() for fault in report.faults]
        print_json(
            vars(report) | {"faults": faults, "bounds": [b._asdict() for b in report.bounds]}
        )
    else:
        show(*checking.in_words(report))
        if not (report.valid or report.doubt or any(rule.values())):
            tell(Text("Try: {command}", command=deck_files.to_type("repair", file)))
    return 0 if report.valid else 1
