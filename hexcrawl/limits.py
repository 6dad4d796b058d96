"""The sizes past which input is refused."""

MAX_HEXES = 4_000_000
MAX_FILE_BYTES = 256 * 1024 * 1024
MAX_RUNS = 10_000_000
# Five digits for a column or row keeps every label, and every line between two of them, short.
MAX_HEX_NUMBER = 99_999
MIN_HEX_MILES, MAX_HEX_MILES = 0.001, 10_000.0
# A plan is walked hour by hour, so its length bounds the time that any command takes.
MAX_PLANNED_HOURS = 50 * 365 * 24
