"""The seed that names a set of dice."""

import secrets

from hexcrawl.common.errors import InputError
from hexcrawl.common.limits import MAX_SEED


def choose_seed(seed: int | None) -> int:
    """Return the seed given, once checked, or else a short new one."""
    if seed is None:
        return secrets.randbelow(10_000)
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"a seed must be from 0 to {MAX_SEED}")
    return int(seed)
