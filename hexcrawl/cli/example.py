"""The example command."""

from pathlib import Path

import click

from hexcrawl.cli.base import Command
from hexcrawl.cli.terminal import say, say_command
from hexcrawl.common.names import plain
from hexcrawl.formats.example import EXAMPLE, write_example
from hexcrawl.output.text.commands import file_word, shell_line


@click.command(cls=Command)
@click.argument("folder", type=click.Path(path_type=Path), default=EXAMPLE)
def example(folder: Path) -> None:
    """Copy out the example campaign, to try and to change.

    \b
    Example:
      hexcrawl example larkwater
    """
    campaign = write_example(folder)
    name, rival = (file_word(it.as_posix()) for it in (campaign, folder / "toll-takers.toml"))
    say(f"Wrote {plain(str(folder))}. {campaign.name} names the other files there. Try:")
    say_command(shell_line(["route", name, "Thornby", "Owl Tower"]))
    say_command(shell_line(["compare", name, "Thornby", "Owl Tower", "--rival", rival]))
    say_command(shell_line(["serve", name]))
