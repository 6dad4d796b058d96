"""Options that are given twice, and the commands that hexcrawl prints."""

import shlex
from pathlib import Path

import click
import pytest

from hexcrawl.cli import hexcrawl
from hexcrawl.output.text import commands

TRIP = ("valley", "Thornby", "Larkbridge")


def every_command(group=hexcrawl, words=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield (*words, name), command
        if isinstance(command, click.Group):
            yield from every_command(command, (*words, name))


def test_every_command_warns_of_each_single_option_given_twice(cli):
    for words, command in every_command():
        options = [it for it in command.params if isinstance(it, click.Option)]
        typed = [word for it in options for word in ([it.opts[0]] if it.is_flag else [it.opts[0], "1"])]
        warnings = cli(*words, *typed, *typed, "--help").err.splitlines()
        assert [it.split()[1].split("/")[0] for it in warnings] == [
            it.opts[0] for it in options if not it.multiple
        ], words


def test_the_last_value_counts_and_compare_is_offered_where_it_can_vary_the_option(cli):
    twice = cli("route", *TRIP, "--season", "summer", "--season=winter", "--json")
    once = cli("route", *TRIP, "--season", "winter", "--json")
    assert twice.json == once.json
    assert "twice" not in once.err
    assert '--season is given twice; only the last, "winter", counts' in twice.err
    assert "hexcrawl compare" in twice.err
    assert "compare" not in cli("route", *TRIP, "--units", "mi", "--units", "km").err


@pytest.mark.parametrize(
    ("command", "warning"),
    [
        ("estimate 9mi --roll survival=3 --survival-roll 20", '--roll sets "survival" more than once'),
        (
            "info valley --terrain-as bog=marsh --terrain-as Bog=forest",
            '--terrain-as sets "Bog" more than once',
        ),
        ("play --game a.json status --game b.json", '--game is given twice; only the last, "b.json"'),
    ],
)
def test_a_value_that_is_set_twice_in_other_ways_is_warned_of(cli, command, warning):
    assert warning in cli(*command.split()).err


@pytest.mark.parametrize("in_game", [False, True])
def test_printed_commands_run_though_names_begin_with_a_dash(cli, tmp_path, monkeypatch, in_game):
    monkeypatch.chdir(tmp_path)
    Path("-key.csv").write_text("Hex,Terrain,Name\n0101,plains,-Keep\n0201,forest,-o\n0301,plains,--json\n")
    Path("-1.toml").write_text('format = 1\n[[members]]\nname = "Ann"\n')
    assert cli("play", "start", "--game", "-2.json", "--", "-key.csv", "-Keep").code == 0
    ends = ["--game", "./-2.json", "--", "--json"] if in_game else ["--", "-key.csv", "-Keep", "--json"]
    words = ["--runs", "5", "--party", "-1.toml", "--via", "-o", *ends]
    batch = cli("simulate", "--json", *words).json
    replayed = cli(*shlex.split(batch["replay"]["best"])[1:], "--json").json
    assert replayed["hexes"] == ["0101", "0201", "0301"]
    best = cli("compare", *words).out.splitlines()[-1]
    assert cli(*shlex.split(best)[1:], "--json").json["hexes"] == replayed["hexes"]


def test_a_word_is_quoted_for_the_shells_of_windows():
    words = ["Keep", "Owl Tower", "Salt&Iron", "Widow's", "8,12", " -Keep"]
    line = " ".join(map(commands._windows_word, words))
    assert line == '''Keep "Owl Tower" "Salt&Iron" "Widow's" "8,12" " -Keep"'''
