"""What the game master asks of a journey, as typed. `Setup` reads it against a map and its rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Orders:
    """How the party travels. Each field is the command-line option of that name.

    None leaves a choice to the ruleset, the party or the map. One string serves for a sequence of one.

    Attributes:
        speed: Every member's speed, such as "30 ft"; a number is feet.
        pace: One of the ruleset's paces.
        at_limit: What to do at the pace's standard duration: "rest", "slow" or "push".
        hours_per_day: The day's limit of effort, or one for each day's march; the last repeats.
        depart: The hour of leaving on day 1, such as "14:00".
        day_start: The hour at which a camp ends.
        night_march: Whether a march that began late goes on past dusk.
        mode: Such as "mount + wagon", or "foot, boat" to let the route change between them.
        rolls: Totals that the players rolled, by trailblazing check: {"survival": 20}.
        weather: One weather for every hex and hour, in place of painted and rolled weather.
        weather_on: Weather for chosen times, such as "day 3=storm" or "day 2 14:00-20:00=heavy fog".
        climate: One climate for the whole map, or "none" to roll no weather.
        season: The season, for rolled weather and daylight.
        hazards: Any of "lost", "encounters" and "fords", or "all".
        encounters: A file with an encounter table to use in place of the ruleset's.
        avoid: Hexes, places and terrains to keep out of; "Keep:2" adds a radius in hexes.
        prefer: "roads", or terrains. A preference changes the choice of route, never its time.
        expect_rolls: Whether to choose the route by the party's average trailblazing.
    """

    speed: str | float | None = None
    pace: str | None = None
    at_limit: str | None = None
    hours_per_day: int | str | Sequence[int] | None = None
    depart: str | None = None
    day_start: str | None = None
    night_march: bool = False
    mode: str | None = None
    rolls: Mapping[str, int] = field(default_factory=dict)
    weather: str | None = None
    weather_on: Sequence[str] = ()
    climate: str | None = None
    season: str | None = None
    hazards: Sequence[str] = ()
    encounters: str | None = None
    avoid: Sequence[str] = ()
    prefer: Sequence[str] = ()
    expect_rolls: bool = False

    def __post_init__(self) -> None:
        for name in ("speed", "depart", "day_start", "encounters"):  # a number or a Path will do
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, str(value))


def listed(value: Sequence[str]) -> list[str]:
    """Return an option's values, taking one string for a list of one."""
    return [value] if isinstance(value, str) else list(value)


def words(value: Sequence[str]) -> list[str]:
    """Return the names in an option's values, each of which may list several with commas."""
    return [word.strip() for text in listed(value) for word in text.split(",") if word.strip()]
