import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from tests.rigs.surroundings import set_own_settings_aside

NAMES = (
    "making",
    "stickers",
    "editing",
    "maths",
    "games",
    "bots",
    "seats",
    "fairness",
    "browser",
    "classroom",
    "busy",
    "load",
    "crashes",
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"There is no benchmark {min(unknown)}. Choose from: {', '.join(NAMES)}")
    set_own_settings_aside(keep=("MODEL", "PHOTOS", "PICTURES", "SAGE"))
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
    for name in sys.argv[1:] or NAMES:
        print(f"\n== {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            import_module(f"benchmarks.{name}").run(Path(folder))
