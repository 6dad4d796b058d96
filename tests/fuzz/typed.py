"""Fuzz what is typed as an option's value, and game files. It needs atheris, which the tests do not:

    pip install atheris
    python tests/fuzz/typed.py /tmp/corpus -max_total_time=180

An input is an option's name, a space and its value; or a game file. Keep each finding as a small test.
"""

import json
import random
import re
import sys
import tempfile
from functools import cache
from pathlib import Path

GAME = Path(__file__).parents[1] / "campaign" / "format-1.json"
TYPED = [
    *("distance 30.5 mi", "hex_size 10km", "speed 30 ft", "speed 5 km/h", "depart 14:00", "day_start 6am"),
    *("hours_per_day 8,8,14", "deadline day 3 dusk", "deadline 2d 6h", "weather_on day 2 14:00-20:00=storm"),
    *("weather_on days 1-3=light fog + windy", "via Thornby:2d", "via 04.03:1/2 h", "avoid 0403:1"),
    *("avoid forest", "avoid 0801:6 mi", "goal D3", "goal 4,3", "goal 0403", "mode mount + wagon, boat"),
]
TOKEN = re.compile(r"\d+|[^\W\d]+|.", re.DOTALL)
ODD_TOKENS = [
    "",
    "0",
    "-1",
    "24",
    "9999",
    "9" * 30,
    "9" * 5000,
    "1e308",
    "nan",
    "²",
    "٣",
    "½",
    "/",
    "\x1b",
    "\0",
]
ODD_JSON = [None, True, 0, -1, 0.5, 10**6, 10**30, 1e308, "", "x", "\x1b", "9999", [], {}, [[]]]


@cache
def valley():
    from hexcrawl import load_map

    return load_map("valley")


def plan(option, value):
    """Plan a trip with one value as typed, and return what would be printed."""
    import hexcrawl

    if option == "distance":
        return hexcrawl.estimate(value).to_dict()
    world = hexcrawl.load_map("valley", hex_size=value) if option == "hex_size" else valley()
    ordered = option in ("speed", "depart", "day_start", "hours_per_day", "weather_on", "avoid", "mode")
    expedition = hexcrawl.Expedition(world, orders=hexcrawl.Orders(**{option: value} if ordered else {}))
    goal, via = value if option == "goal" else "0504", [value] * (option == "via")
    route = hexcrawl.plan_route(expedition, "0205", goal, via=via)
    return route.hours_until(value) if option == "deadline" else route.to_dict()


def play(text, folder):
    """Open a game, look at it and make some moves."""
    from hexcrawl import open_game

    (folder / "game.json").write_text(text, encoding="utf-8")
    game = open_game(folder / "game.json")
    status = game.status().to_dict()
    game.view(players=True)
    game.undo()
    game.go("N")
    return status


def check(data, folder):
    """Fail unless the data gives a result or one of our errors. Tell whether it gave a result."""
    from fuzz.verdict import gives_a_result

    text = data.decode(errors="replace")
    option, _, value = text.partition(" ")
    return gives_a_result(lambda: play(text, folder) if text.startswith("{") else plan(option, value))


def _slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _slots(node[key])


def mangle(text, dice):
    """Change one word or number of a typed value, or change or drop one value of the sample game."""
    if not text.startswith("{"):
        option, _, value = text.partition(" ")
        tokens = TOKEN.findall(value) or [""]
        others = dice.choice([ODD_TOKENS, TOKEN.findall(dice.choice(TYPED))])
        tokens[dice.randrange(len(tokens))] = dice.choice(others)
        return f"{option} {''.join(tokens)}"
    game = json.loads(GAME.read_text(encoding="utf-8"))
    # The game goes on from its last moves, so most damage to earlier ones is never met.
    node, key = dice.choice(list(_slots(dice.choice([game, game["moves"][0], *game["moves"][-2:]]))))
    if dice.random() < 0.2:
        del node[key]
    else:
        node[key] = dice.choice(ODD_JSON)
    return json.dumps(game)


def main():
    import atheris

    sys.path.insert(0, str(Path(__file__).parents[1]))
    corpus = Path(sys.argv[1])
    corpus.mkdir(exist_ok=True)
    folder = Path(tempfile.mkdtemp())
    game = GAME.read_text(encoding="utf-8")
    with atheris.instrument_imports(include=["hexcrawl"]):
        for number, text in enumerate([*TYPED, game]):
            check(text.encode(), folder)  # imports each module while imports are being instrumented
            (corpus / str(number)).write_bytes(text.encode())

    def mutate(data, max_size, seed):
        dice = random.Random(seed)
        if dice.random() < 0.3:
            return atheris.Mutate(data, max_size)
        return mangle(data.decode(errors="replace"), dice).encode()[:max_size]

    atheris.Setup([*sys.argv, "-max_len=65536"], lambda data: check(data, folder), custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
