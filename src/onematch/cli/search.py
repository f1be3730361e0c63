"""onematch search"""

from pathlib import Path

import click

from onematch.cli import deck_files
from onematch.cli.terminal import progress_bar, said, show, tell, unused_beside
from onematch.errors import InputError
from onematch.locale import Text

_UNSETTLED = 3


@click.command()
@deck_files.per_card_option
@deck_files.degree_option
@click.option("--no-symmetry", is_flag=True, help="Go straight to the exhaustive search.")
@click.option(
    "--step-by-step", is_flag=True, help="Only add the first card that fits, while one does."
)
@deck_files.time_limit_option(60)
@deck_files.writing_options
def search(
    per_card: int,
    degree: int | None,
    no_symmetry: bool,
    step_by_step: bool,
    time_limit: float,
    output: Path | None,
    form: str | None,
) -> int:
    """Find a deck by search, or show that there is none.

    The exit status is 0 if one is found, 1 if there is none, and 3 if time ran out.
    """
    from onematch.decks import search as searching
    from onematch.decks.budget import Budget
    from onematch.decks.existence import Verdict
    from onematch.decks.transcript import counted_from_one

    deck_files.check_output(output)
    if step_by_step and degree is not None:
        raise InputError("--step-by-step aims at no degree. Leave out --degree.")
    if step_by_step:
        unused_beside("--step-by-step", "no_symmetry")
    with progress_bar() as progress:

        def count(steps: int) -> None:
            progress(said(Text("searching: {steps} {steps:step|steps}", steps=steps)), 0, 0)

        if step_by_step:
            outcome = searching.grow(per_card, Budget(time_limit, count))
        else:
            outcome = searching.search(
                per_card, degree, time_limit=time_limit, symmetry=not no_symmetry, progress=count
            )
    if outcome.deck:
        deck_files.write(counted_from_one(outcome.deck), output, form)
        tell(
            Text(
                "Found {cards} {cards:card|cards}, {how}.",
                cards=len(outcome.deck),
                how=outcome.method,
            )
        )
        return 0
    if outcome.verdict is Verdict.IMPOSSIBLE:
        show(Text("There is no such deck: shown {how}.", how=outcome.method))
        return 1
    tell(Text("Not settled: {how}. Try a longer --time-limit.", how=outcome.method))
    return _UNSETTLED
