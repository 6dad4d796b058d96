"""The command line that repeats a result."""

import dataclasses
import os
import shlex
import subprocess
from collections.abc import Iterable

from hexcrawl.expedition.orders import Orders, listed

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


def shell_line(words: Iterable[str]) -> str:
    """Return a hexcrawl command, quoted for this machine's shell."""
    command = ["hexcrawl", *(word.strip() for word in words)]
    return subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command)
