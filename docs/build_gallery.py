"""Rebuild the manual's pictures by running the commands in pictures.md."""

import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).resolve().parent
WIDEST = 1400


def main() -> None:
    """Run each command in a scratch folder, and keep a small copy of each picture."""
    page = (DOCS / "pictures.md").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(DOCS.parent / "examples", Path(folder) / "examples")
        for command in re.findall(r"^\$ (.*)", page, re.MULTILINE):
            subprocess.run(
                [sys.executable, "-m", *shlex.split(command)],
                cwd=folder,
                check=True,
                stdout=subprocess.DEVNULL,
            )
        for file in (it for it in Path(folder).glob("*.png") if f"(images/{it.name})" in page):
            with Image.open(file) as full:
                picture = full.convert("RGB")
            picture.thumbnail((WIDEST, 2 * WIDEST), Image.Resampling.LANCZOS)
            picture.quantize(256, Image.Quantize.FASTOCTREE).save(DOCS / "images" / file.name, optimize=True)


if __name__ == "__main__":
    main()
