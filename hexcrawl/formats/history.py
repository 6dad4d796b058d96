"""The earlier and the undone versions of a text file, kept on disk so that Undo outlasts a restart."""

from pathlib import Path
from typing import Literal

from hexcrawl.common.files import decode, read_bytes, write_bytes

Direction = Literal["undo", "redo"]

STEPS_KEPT = 200


def rewrite(path: Path, content: bytes) -> None:
    """Write a file of the store whole. It may well be one that the running command has read."""
    write_bytes(path, content, updating=True)


class History:
    """Two stacks of texts in a folder, as the files undo-000001.toml, redo-000001.toml and so on."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def steps(self, direction: Direction) -> list[Path]:
        """Return a stack, with its top last."""
        return sorted(self.folder.glob(f"{direction}-{'[0-9]' * 6}.toml"))

    def top(self, direction: Direction) -> str | None:
        """Return the text that one step would lead to, if there is one."""
        steps = self.steps(direction)
        return decode(read_bytes(steps[-1])) if steps else None

    def push(self, direction: Direction, text: str) -> None:
        """Put a text on a stack, and forget the oldest past the limit."""
        steps = self.steps(direction)
        number = int(steps[-1].stem[-6:]) + 1 if steps else 1
        rewrite(self.folder / f"{direction}-{number:06}.toml", text.encode())
        for step in steps[: 1 - STEPS_KEPT]:
            step.unlink()

    def pop(self, direction: Direction) -> None:
        """Take the top off a stack."""
        self.steps(direction)[-1].unlink()

    def clear(self, direction: Direction) -> None:
        """Empty a stack."""
        for step in self.steps(direction):
            step.unlink()
