"""Write a command's files, and say so."""

from pathlib import Path
from typing import TYPE_CHECKING

from hexcrawl.cli.terminal import note, warn
from hexcrawl.common.files import write_text
from hexcrawl.common.names import plain

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def write_page(path: Path, figure: "Figure") -> None:
    """Write a picture."""
    from hexcrawl.output.figures.saving import save_figure

    warn(save_figure(figure, path))
    say_written(path)


def write_words(path: Path, text: str) -> None:
    """Write a text file."""
    write_text(path, text)
    say_written(path)


def say_written(path: Path) -> None:
    """Tell the user of a file, apart from the result."""
    note(f"Wrote {plain(str(path))}")
