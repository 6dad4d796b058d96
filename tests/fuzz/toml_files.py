"""Fuzz ruleset, party and encounter files, and march on what loads. It needs atheris, which the tests do not:

    pip install atheris
    python tests/fuzz/toml_files.py /tmp/corpus -max_total_time=120

The corpus is started with a file of each kind. Keep each finding as a test in tests/rules.
"""

import random
import re
import sys
import tempfile
from pathlib import Path

MAP = b"""format = 1
hex_size = "2 mi"
[terrain]
legend = { p = "plains", f = "forest + hills", m = "marsh", w = "water" }
grid = '''
p f m p
p p f w
'''
[[roads]]
through = ["0101", "0201"]
[[rivers]]
through = ["0101", "0301", "0401"]
"""
PARTY = """format = 1
name = "The Lantern Company"
moves_at = "slowest"
rations = 3
mode = "mount"
mode_speeds = { mount = "6 mph" }
[[members]]
name = "Scout"
speed = "30 ft"
speed_under = { bx = "120 ft" }
survival = 5
[[members]]
rations = 1
fortitude = -1
"""
ENCOUNTERS = """format = 1
[[encounters]]
name = "a troll"
weight = 2
costs = "2 h"
where = ["forest", "road"]
when = "day"
meets = "rear"
[[encounters]]
name = "owls"
"""
KEY = re.compile(r'(?:"[^"\n]*"|[\w-]+)(?= *=)|(?<=\[)[\w.]+(?=\])')
VALUE = re.compile(r'(?<== )(?:"[^"\n]*"|[\w.+-]+|\[[^\[\]]*\])')
ODD_VALUES = [
    *(
        "0",
        "1",
        "-1",
        "24",
        "1000",
        "2.5",
        "1e308",
        "nan",
        "9" * 30,
        "true",
        "false",
        "[]",
        "{}",
        "1979-05-27",
    ),
    *("08:00:00", '[["a"]]', "{ a = 1 }", '""', '"\\u001b[2J"', '"0 h"', '"1 h"', '"24 h"', '"40 d"', '"x0"'),
    *('"x1000"', '"x1/20"', '"-99%"', '"100%"', '"impassable"', '"limited"', '"none"', '"0 mph"', '"00:00"'),
]


def samples():
    """Return a sound file of each kind, and every bundled ruleset, without their comments."""
    from hexcrawl.rules import bundled_rulesets, ruleset_text

    rulesets = {name: re.sub(r" *#.*", "", ruleset_text(name)) for name in bundled_rulesets()}
    return {"party": PARTY, "encounters": ENCOUNTERS, **rulesets}


def mangle(text, dice):
    """Change one key or value, or drop or repeat a line, so that the syntax mostly survives."""
    pattern = dice.choice([KEY, VALUE, VALUE, VALUE, None])
    found = list(pattern.finditer(text)) if pattern else []
    if not found:
        lines = text.split("\n")
        at = dice.randrange(len(lines))
        return "\n".join([*lines[:at], *lines[at : at + 1] * dice.choice([0, 2]), *lines[at + 1 :]])
    target, others = dice.choice(found), [it[0] for it in found]
    new = dice.choice(ODD_VALUES if pattern is VALUE and dice.random() < 0.7 else others)
    return text[: target.start()] + new + text[target.end() :]


def march(file, dice):
    """Read a file as the kind that it looks like, and plan and roll a journey with it."""
    import hexcrawl
    from hexcrawl.formats import read_map

    data = file.read_bytes()
    party = hexcrawl.load_party(file) if b"[[members]]" in data else hexcrawl.Party(rations=2)
    table = str(file) if b"[[encounters]]" in data else None
    is_ruleset = not table and b"[[members]]" not in data
    rules = hexcrawl.load_ruleset(file if is_ruleset else dice.choice(["standard", "5e", "bx"]))
    orders = hexcrawl.Orders(
        hazards="all",
        encounters=table,
        season=dice.choice([None, "winter"]),
        pace=dice.choice([None, None, *rules.paces]),
        mode=dice.choice([None, None, dice.choice(list(rules.modes))]),
        at_limit=dice.choice([None, "push", "slow"]),
        hours_per_day=dice.choice([None, 14]),
    )
    expedition = hexcrawl.Expedition(read_map(MAP, "map"), party=party, rules=rules, orders=orders)
    route = hexcrawl.plan_route(expedition, "0101", "0401")
    return route.to_dict(explain=True), hexcrawl.travel(route, seed=1).to_dict()


def check(data, folder):
    """Fail unless the data gives a journey or one of our errors. Tell whether it gave a journey."""
    from fuzz.verdict import gives_a_result

    file = folder / "fuzzed.toml"
    file.write_bytes(data)
    return gives_a_result(lambda: march(file, random.Random(data)))


def main():
    import atheris

    sys.path.insert(0, str(Path(__file__).parents[1]))
    corpus = Path(sys.argv[1])
    corpus.mkdir(exist_ok=True)
    folder = Path(tempfile.mkdtemp())
    with atheris.instrument_imports(include=["hexcrawl"]):
        for name, text in samples().items():
            check(text.encode(), folder)  # imports each module while imports are being instrumented
            (corpus / name).write_bytes(text.encode())

    def mutate(data, max_size, seed):
        dice = random.Random(seed)
        if dice.random() < 0.1:
            return atheris.Mutate(data, max_size)
        return mangle(data.decode(errors="replace"), dice).encode()[:max_size]

    atheris.Setup(sys.argv, lambda data: check(data, folder), custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
