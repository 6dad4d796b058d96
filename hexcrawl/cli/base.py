"""What every command shares: its class, and the options for output."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from hexcrawl.names import quoted

Callback = Callable[..., Any]
F = TypeVar("F", bound=Callback)

PICTURES = (".png", ".svg", ".pdf")


class Command(click.Command):
    """A command whose arguments may be hexes such as -1,3, which look like options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A leading space hides the dash from click, and every reader of hexes and numbers strips it.
        return super().parse_args(ctx, [f" {arg}" if re.match(r"-\d", arg) else arg for arg in args])


json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
seed_option = click.option(
    "--seed", type=int, metavar="S", help="The same seed gives the same dice. By default a new one."
)


def output_option(purpose: str, suffixes: tuple[str, ...], *, required: bool = False) -> Callable[[F], F]:
    """Return `-o FILE`, which refuses an unknown suffix or a missing folder before any work is done."""
    return file_option(["-o", "--output"], purpose, suffixes, required=required)


def file_option(
    flags: list[str], purpose: str, suffixes: tuple[str, ...], *, required: bool = False
) -> Callable[[F], F]:
    """Return an option that names a file to write."""

    def check(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
        if path and path.suffix.lower() not in suffixes:
            raise click.BadParameter(f"{quoted(path.name)} must end in one of: {', '.join(suffixes)}")
        if path and not path.parent.is_dir():
            raise click.BadParameter(f"there is no folder {quoted(path.parent)}")
        return path

    return click.option(
        *flags,
        type=click.Path(dir_okay=False, path_type=Path),
        required=required,
        callback=check,
        help=f"{purpose} ({', '.join(suffixes)}).",
    )
