import itertools
from pathlib import Path

import pytest

from hexcrawl import Orders
from hexcrawl.campaign import start_game

COMPANY = Path(__file__).parents[1] / "cases" / "company.toml"


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty folder to work in."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def begin(here):
    """Start a game in a new file: begin("valley", "Thornby", seed=1, pace="hurried")."""
    numbers = itertools.count()

    def start(world="valley", at="Thornby", *, seed=None, ask=(), party=None, rules=None, **orders):
        path = here / f"game{next(numbers)}.json"
        options = {"seed": seed, "dice": seed is not None, "ask": ask, "party": party, "rules": rules}
        return start_game(path, world, at, orders=Orders(**orders), **options)

    return start


@pytest.fixture
def company(here):
    """The file of a party of three, with food for four days."""
    path = here / "company.toml"
    path.write_text(COMPANY.read_text().replace("format = 1", "format = 1\nrations = 12"))
    return path


@pytest.fixture
def small_map(here):
    """Write a map of some rows of symbols, with any more tables after them, and return its file."""

    def write(*rows, more="", name="map.toml"):
        legend = '{ "." = "plains", F = "forest", h = "hills", M = "mountains", "~" = "water", J = "jungle" }'
        grid = "\n".join(" ".join(row) for row in rows)
        (here / name).write_text(f"format = 1\n[terrain]\nlegend = {legend}\ngrid = '''\n{grid}\n'''\n{more}")
        return here / name

    return write
