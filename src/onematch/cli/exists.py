"""onematch exists"""

import click

from onematch.cli import deck_files
from onematch.cli.terminal import heads, json_option, print_json, said, show, tell
from onematch.locale import Text


@click.command()
@click.option("--per-card", type=int, help="Symbols on a card. [default: print the table]")
@deck_files.degree_option
@json_option
def exists(per_card: int | None, degree: int | None, as_json: bool) -> int:
    """Say whether a full or regular deck exists, and why."""
    from onematch.decks import existence

    if per_card is None:
        rows = [row for row in existence.table() if degree in (None, row.degree)]
        if not rows:
            tell(Text("The table has no deck of that degree. Add --per-card to ask about one."))
        if as_json:
            print_json([row._asdict() | {"answer": row.answer._asdict()} for row in rows])
            return 0
        click.echo(
            " S  A  "
            + heads(
                (Text("cards"), 5), (Text("symbols"), 7), (Text("verdict"), 10), (Text("why"), 0)
            )
        )
        for size, each, cards, symbols, answer in rows:
            verdict, why = said(answer.verdict.in_words), f"{said(answer.reason)} ({answer.source})"
            click.echo(f"{size:2} {each:2} {cards:6} {symbols!s:>8}  {verdict:<11} {why}")
        return 0
    answer = existence.exists(per_card, degree)
    if as_json:
        print_json({"per_card": per_card, "degree": degree or per_card} | answer._asdict())
    else:
        show(
            Text(
                "{verdict}: {why} Source: {source}.",
                verdict=answer.verdict.in_words,
                why=answer.reason,
                source=answer.source,
            )
        )
    return int(answer.verdict is existence.Verdict.IMPOSSIBLE)
