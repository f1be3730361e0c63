"""onematch cut"""

from pathlib import Path

import click

from onematch.cli.cutting_options import cutting_options, skip_bad_option, treatments
from onematch.cli.terminal import PATH, progress_bar, tell
from onematch.locale import Text


@click.command()
@click.argument("pictures", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", type=PATH, required=True, metavar="DIR", help="The folder to fill.")
@cutting_options
@skip_bad_option
def cut(pictures: tuple[Path, ...], output: Path, cut: tuple[str, ...], skip_bad: bool) -> None:
    """Clear the background of pictures, as make would, and write each as a PNG.

    PICTURES are files, folders or zips.
    """
    from onematch.maker.cutting import cut_out

    with progress_bar() as progress:
        written, notes = cut_out(pictures, output, treatments(cut), skip_bad, progress)
    for note in notes:
        tell(note)
    if len(written) == 1:
        tell(Text("Wrote {file}.", file=written[0]))
    else:
        tell(Text("Wrote {count} files in {folder}.", count=len(written), folder=output))
