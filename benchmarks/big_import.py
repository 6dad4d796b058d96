"""Time opening and saving large maps, each in a fresh process, and report its peak memory.

Run it with: python benchmarks/big_import.py
"""

import gzip
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import numpy as np
from timing import Verdicts, released_tree, run_command

TERRAINS = ["Water Ocean", "Flat Farmland", "Flat Forest Deciduous", "Hills", "Mountains", "Flat Swamp"]


def write_worldographer(path: Path, columns: int, rows: int) -> None:
    """Write a map of random terrain as Worldographer does, with all its resources on every hex."""
    dice = np.random.default_rng(1)
    tiles = [
        "\t".join(
            map(str, [dice.integers(len(TERRAINS)), dice.integers(5000), 0, 0, *dice.integers(99, size=7)])
        )
        for _ in range(4096)
    ]
    names = "\t".join(f"Classic/{name}\t{index}" for index, name in enumerate(TERRAINS))
    with gzip.open(path, "wt", compresslevel=1, encoding="utf-16-be") as file:
        file.write(f'\ufeff<map hexOrientation="COLUMNS"><terrainmap>{names}</terrainmap>')
        file.write(f'<tiles tilesWide="{columns}" tilesHigh="{rows}">')
        for _ in range(columns):
            column = "\n".join(tiles[index] for index in dice.integers(len(tiles), size=rows).tolist())
            file.write(f"<tilerow>\n{column}\n</tilerow>")
        file.write("</tiles></map>")


def measure(source: str, *targets: str) -> None:
    """Open a map, then save it in each target, and print what each step took."""
    from hexcrawl.formats import load_map, save_map

    start = time.perf_counter()
    world = load_map(source)
    seconds = time.perf_counter() - start
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )
    size = f"{world.grid.columns} × {world.grid.rows}"
    print(f"open {size} {Path(source).suffix:5} {seconds:6.2f} s {megabytes:6.0f} MB")
    for target in targets:
        start = time.perf_counter()
        save_map(world, target)
        print(f"save {size} {Path(target).suffix:5} {time.perf_counter() - start:6.2f} s")


def main() -> bool:
    """Print the figures, and tell whether every target was met."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_worldographer(folder / "world.wxx", 1920, 1080)
        write_worldographer(folder / "map.wxx", 1000, 1000)
        copies = ["map.toml", "map.csv", "map.txt"]
        for files in [["world.wxx"], ["map.wxx", *copies], *([copy] for copy in copies)]:
            subprocess.run([sys.executable, __file__, *(str(folder / file) for file in files)], check=True)
        seconds, megabytes = run_command(["info", str(folder / "world.wxx")])
        key = ["info", str(folder / "map.csv")]
        key_seconds, key_megabytes = run_command(key)
        with released_tree() as released, chdir(released):
            old_seconds, old_megabytes = run_command(key)
    print(
        f"a CSV key of a million hexes takes {key_seconds / old_seconds:.2f} of the time of 1.0.0, "
        f"and {key_megabytes / old_megabytes:.2f} of its memory"
    )
    verdicts = Verdicts()
    verdicts.at_most("seconds for the info command on that key", key_seconds, 4)
    verdicts.at_most("MB for the same", key_megabytes, 400)
    verdicts.at_most("seconds for the info command at 1920 × 1080", seconds, 10)
    verdicts.at_most("MB for the same", megabytes, 1000)
    return verdicts.all_met


if __name__ == "__main__":
    measure(*sys.argv[1:]) if sys.argv[1:] else sys.exit(not main())
