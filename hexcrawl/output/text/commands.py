"""The command line that repeats a result."""

import dataclasses
import os
import re
import shlex
import subprocess
from collections.abc import Iterable

from hexcrawl.trip.orders import Orders, listed

# These two rolls have options of their own; any other is given with --roll.
NAMED_ROLLS = ("geography", "survival")


def order_words(orders: Orders) -> list[str]:
    """Return the options that give some orders.

    >>> order_words(Orders(pace="hurried", hours_per_day=[8, 12], night_march=True))
    ['--pace', 'hurried', '--hours-per-day', '8,12', '--night-march']
    """
    words = []
    for field in dataclasses.fields(orders):
        flag, value = "--" + field.name.replace("_", "-"), getattr(orders, field.name)
        if not value:
            continue
        if field.name == "rolls":
            for name, total in value.items():
                words += (
                    [f"--{name}-roll", str(total)] if name in NAMED_ROLLS else ["--roll", f"{name}={total}"]
                )
        elif field.name == "hours_per_day":
            words += [flag, str(value) if isinstance(value, int | str) else ",".join(map(str, value))]
        elif value is True:
            words.append(flag)
        else:
            words += [word for each in listed(value) for word in (flag, each)]
    return words


def place_word(name: str) -> str:
    """Return a place as an argument. A space, which names ignore, keeps a dash from starting an option.

    Unlike "--", that lets options be added at the end of the line.

    >>> place_word("-Keep"), place_word(" -1,3")
    (' -Keep', '-1,3')
    """
    name = name.strip()
    return f" {name}" if re.match(r"-(?!\d)", name) else name


def file_word(path: str) -> str:
    """Return a file's path as an argument that cannot be taken for an option."""
    return f"./{path}" if path.startswith("-") else path


def shell_line(words: Iterable[str]) -> str:
    """Return a hexcrawl command, quoted for this machine's shell."""
    return " ".join(map(_windows_word if os.name == "nt" else shlex.quote, ["hexcrawl", *words]))


def _windows_word(word: str) -> str:
    """Python quotes only for spaces, but Windows' shells also act on signs such as & and the apostrophe."""
    quoted = subprocess.list2cmdline([word])
    return f'"{quoted}"' if not quoted.startswith('"') and re.search(r"[&|<>^()',;{}@#]", word) else quoted
