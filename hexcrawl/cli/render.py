"""The render command."""

from pathlib import Path

import click

from hexcrawl.cli.base import PICTURES, Command, json_option, output_option
from hexcrawl.cli.map_options import MapSource, map_options, map_rules_option
from hexcrawl.cli.picture_options import Picture, picture_options
from hexcrawl.cli.terminal import print_json, say, warn
from hexcrawl.common.names import plain
from hexcrawl.common.units import Unit
from hexcrawl.common.wording import with_flags
from hexcrawl.world.players import players_view


@click.command(cls=Command)
@map_options
@output_option("The picture to write", PICTURES, required=True)
@picture_options
@click.option("--units", type=click.Choice(["mi", "km"], case_sensitive=False), help="The scale's unit.")
@map_rules_option
@json_option
def render(
    source: MapSource, output: Path, picture: Picture, units: Unit | None, rules: str | None, as_json: bool
) -> None:
    """Draw a map as a picture.

    \b
    Examples:
      hexcrawl render kingdom -o kingdom.png
      hexcrawl render valley --players --theme print -o valley.pdf
    """
    world = source.load(rules)
    from hexcrawl.output.figures import Scene
    from hexcrawl.output.figures.maps import map_figure
    from hexcrawl.output.figures.saving import save_figure

    shown = players_view(world) if picture.players else world
    warnings = save_figure(map_figure(Scene(shown, units=units), **picture.look), output)
    warn(warnings)
    if as_json:
        print_json({"file": str(output), "warnings": [*map(with_flags, world.warnings), *warnings]})
    else:
        say(f"Wrote {plain(str(output))}")
