"""`--force`, for the commands whose output is a file that people go on to edit by hand."""

from pathlib import Path

import click

from hexcrawl.common.errors import InputError
from hexcrawl.common.names import plain

force_option = click.option("--force", is_flag=True, help="Replace the file if it exists.")


def refuse_existing(output: Path, *, force: bool) -> None:
    """Raise an InputError if writing would lose a file, unless the user has said to."""
    if output.exists() and not force:
        raise InputError(f"{plain(str(output))} already exists; add --force to replace it")
