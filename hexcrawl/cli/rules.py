"""The rules command."""

from pathlib import Path

import click

from hexcrawl.cli.base import Command, json_option, output_option
from hexcrawl.cli.terminal import print_json, print_table, say
from hexcrawl.cli.writing import write_words
from hexcrawl.errors import InputError
from hexcrawl.names import plain
from hexcrawl.rules import Ruleset, bundled_rulesets, load_ruleset, ruleset_text


@click.command(cls=Command)
@click.argument("name", required=False)
@output_option("Write the ruleset to a new file", (".toml",))
@json_option
def rules(name: str | None, output: Path | None, as_json: bool) -> None:
    """List the rulesets, or print one to edit.

    NAME may also be a file of your own, which is checked as it is read.

    \b
    Examples:
      hexcrawl rules
      hexcrawl rules 5e -o house.toml
    """
    if output and (name is None or output.exists()):
        raise InputError(
            f"{output} already exists, and may hold your own rules" if name else "name the ruleset to write"
        )
    if name is None:
        _list([load_ruleset(it) for it in bundled_rulesets()], as_json)
        return
    ruleset, text = load_ruleset(name), ruleset_text(name)
    if output:
        write_words(output, text)
    if as_json:
        print_json(_about(ruleset) | {"text": text})
    elif not output:
        click.echo(
            "\n".join(line if line.isprintable() else plain(line) for line in text.rstrip().split("\n"))
        )


def _about(ruleset: Ruleset) -> dict[str, object]:
    sections = ("paces", "modes", "terrain", "path", "weather", "climates", "seasons")
    names = {section: list(getattr(ruleset, section)) for section in sections}
    return {"name": ruleset.name, "summary": ruleset.summary, **names}


def _list(rulesets: list[Ruleset], as_json: bool) -> None:
    if as_json:
        print_json({"rulesets": [_about(it) for it in rulesets]})
        return
    print_table(
        ["Name", "What it is", "Paces"], [[it.name, it.summary, ", ".join(it.paces)] for it in rulesets]
    )
    say()
    say("Choose one with --rules NAME. `hexcrawl rules NAME` prints its file.")
