"""The game file: its models, and reading and writing it whole."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from hexcrawl.campaign.snapshot import Label, Snapshot
from hexcrawl.errors import InputError, located
from hexcrawl.files import decode, read_bytes, write_text
from hexcrawl.limits import MAX_SEED
from hexcrawl.names import plain
from hexcrawl.schema import FORMAT, FormatNumber, Table, Text, validate
from hexcrawl.units import Unit

_LOCK_SECONDS = 30

Way = Literal["land", "water", "air", "lost", "placed"]


class MapRecord(Table):
    """Where the map is, as a file, a bundled map or its own lines, and how to read it."""

    file: str | None = None
    bundled: Text | None = None
    lines: tuple[str, ...] = ()
    hex_size: Text | None = None
    terrain_as: dict[str, str] = Field(default_factory=dict)
    orientation: Text | None = None
    shifted: Text | None = None

    @model_validator(mode="after")
    def _one_map(self) -> "MapRecord":
        if sum(map(bool, (self.file, self.bundled, self.lines))) != 1:
            raise InputError("expected one of the keys file, bundled and lines")
        return self


class Settings(Table):
    """The party, the rules and the fields of `Orders`. Files are relative to the game's folder."""

    party: str | None = None
    party_lines: tuple[str, ...] = ()
    rules: str | None = None
    units: Unit | None = None
    ask: tuple[Text, ...] = ()
    speed: Text | None = None
    pace: Text | None = None
    at_limit: Text | None = None
    hours_per_day: Text | None = None
    depart: Text | None = None
    day_start: Text | None = None
    night_march: bool = False
    mode: Text | None = None
    rolls: dict[Text, int] = Field(default_factory=dict)
    weather: Text | None = None
    weather_on: tuple[Text, ...] = ()
    climate: Text | None = None
    season: Text | None = None
    hazards: tuple[Text, ...] = ()
    encounters: str | None = None
    avoid: tuple[Text, ...] = ()
    prefer: tuple[Text, ...] = ()
    expect_rolls: bool = False


class EventRecord(Table):
    """An event as it was told."""

    day: int
    time: Text
    hex: Label
    text: Text
    kind: Text
    hour: float
    details: dict[str, str | bool | int | float | list[str]] = Field(default_factory=dict)


class Waypoint(Table):
    """A hex that the party came to, and how."""

    hex: Label
    by: Way = "land"
    believed_hex: Label | None = None


class MoveRecord(Table):
    """One move, with all that came of it. `settings` and `checksums` appear only when they change."""

    command: Text
    note: Text = ""
    settings: Settings | None = None
    checksums: dict[str, str] = Field(default_factory=dict)
    changed: tuple[Text, ...] = ()
    events: tuple[EventRecord, ...] = ()
    sightings: tuple[EventRecord, ...] = ()
    stopped: Text | None = None
    track: tuple[Waypoint, ...] = ()
    seen: tuple[Label, ...] = ()
    revealed: tuple[Text, ...] = ()
    state: Snapshot


class Answer(Table):
    """A total called at the table for a check; none if hexcrawl was left to roll it."""

    check: Text
    total: int | None = None


class Waiting(Table):
    """A move that cannot finish until a roll is called."""

    verb: Literal["go", "rest", "camp", "wait", "mode"]
    words: Text = ""
    answers: tuple[Answer, ...] = ()


class _Format(Table):
    format: FormatNumber


class Record(_Format):
    """A whole game. With no seed, hexcrawl rolls nothing."""

    map: MapRecord
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)] | None = None
    moves: Annotated[tuple[MoveRecord, ...], Field(min_length=1)]
    waiting: Waiting | None = None

    @property
    def settings(self) -> Settings:
        """The settings now in force."""
        return next((move.settings for move in reversed(self.moves) if move.settings), Settings())

    @property
    def checksums(self) -> Mapping[str, str]:
        """Those of the map, the party and the rules with which the last move was made."""
        return next((move.checksums for move in reversed(self.moves) if move.checksums), {})

    @property
    def state(self) -> Snapshot:
        """How the party now stands."""
        return self.moves[-1].state

    @property
    def departure(self) -> float:
        """The clock's reading when the game began."""
        return self.moves[0].state.now

    def amended(self, **changes: Any) -> "Record":
        """Return the game as it would be had the last move left another `state` or other `settings`."""
        last = self.moves[-1].model_copy(update=changes)
        return self.model_copy(update={"moves": (*self.moves[:-1], last)})

    def up_to(self, number: int) -> "Record":
        """Return the game as it stood after a move. The start is move 0."""
        return self.model_copy(update={"moves": self.moves[: number + 1], "waiting": None})


def read_file(path: Path) -> bytes:
    """Return a game file's content."""
    with located(plain(str(path))):
        if not path.exists():
            raise InputError("there is no such game; begin one with: hexcrawl play start MAP AT")
        return read_bytes(path)


def parse_record(path: Path, content: bytes) -> Record:
    """Return the game in a file's content, or raise an InputError that names the place of the damage."""
    with located(plain(str(path))):
        try:
            data = json.loads(decode(content))
        except json.JSONDecodeError as error:
            fault = error.msg.removesuffix(" at").removesuffix(" starting")
            raise InputError(
                f"line {error.lineno}, column {error.colno}: not a game, or a damaged one ({fault})"
            ) from None
        except (RecursionError, ValueError):
            raise InputError("not a game, or a damaged one (it cannot be read as JSON)") from None
        if not isinstance(data, dict) or "format" not in data:
            raise InputError('not a game: it does not begin with {"format": 1')
        validate(_Format, {"format": data["format"]})  # first, since a newer format may have other keys
        return validate(Record, data)


def write_record(path: Path, record: Record) -> bytes:
    """Write a game whole, with a line for each event, and return the file's content."""
    data = {"format": FORMAT} | record.model_dump(mode="json", exclude_defaults=True)
    text = _laid_out(data, "") + "\n"
    write_text(path, text)
    return text.encode()


_one_line = json.JSONEncoder(ensure_ascii=False).encode
_SPREAD = ("moves", "events", "sightings", "lines", "party_lines", "map")


def _laid_out(value: Any, margin: str) -> str:
    inner = margin + " "
    if isinstance(value, list):
        items = (
            _laid_out(it, inner) if margin == " " and isinstance(it, dict) else _one_line(it) for it in value
        )
    else:
        items = (
            f'"{key}": {_laid_out(it, inner) if key in _SPREAD else _one_line(it)}'
            for key, it in value.items()
        )
    first, last = "[]" if isinstance(value, list) else "{}"
    return f"{first}\n{inner}" + f",\n{inner}".join(items) + f"\n{margin}{last}"


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep every other process and thread from changing a game. A killed process lets go by itself."""
    from filelock import FileLock, Timeout

    real = path.resolve()
    if not real.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no such folder")
    lock = FileLock(real.with_name(f".{real.name}.lock"), timeout=_LOCK_SECONDS)
    try:
        lock.acquire(poll_interval=0.01)
    except Timeout:
        raise InputError(f"{path}: another hexcrawl has been busy with it for {_LOCK_SECONDS} s") from None
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None
    try:
        yield
    finally:
        lock.release()
