"""Another package's game, installed for any Python that starts in its folder."""

import re
from pathlib import Path


def declare_game(folder, name, entry):
    (info := folder / "added-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: added\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[onematch.games]\n{name} = {entry}\n")


def add_first_to_three(folder):
    """The game of the how-to, declared as that says."""
    how_to = (Path(__file__).parents[2] / "docs/adding-a-game.md").read_text()
    (folder / "first_to_three.py").write_text(re.search(r"```python\n(.*?)```", how_to, re.S)[1])
    declare_game(folder, "first-to-three", re.search(r'first-to-three = "(.*)"', how_to)[1])
