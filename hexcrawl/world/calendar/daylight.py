"""Dawn and dusk, and the deadlines and periods that people type in terms of them."""

import re
from dataclasses import dataclass

from hexcrawl.common.errors import InputError
from hexcrawl.common.limits import MAX_PLANNED_HOURS
from hexcrawl.common.names import plain, quoted
from hexcrawl.common.units import HOURS_PER_DAY, in_digits, parse_clock, parse_duration
from hexcrawl.world.calendar.almanac import Almanac
from hexcrawl.world.calendar.clock import moment

_MOMENT = re.compile(r"day\s*(\d{1,9})(?:[\s,]+(?:at\s+)?(.+))?")
_PERIOD = re.compile(r"days?\s*(\d{1,9})(?:\s*-\s*(\d{1,9}))?(?:[\s,]+(\S+?)\s*-\s*(\S+))?")
_TIME = r"(?:\d\d?[:.]\d\d(?: ?[ap]m)?|\d\d? ?[ap]m|dawn|sunrise|noon|midday|midnight|dusk|sunset|nightfall)"
_TIME_AT_END = re.compile(rf"[ ,]+(?:at )?({_TIME})$", re.IGNORECASE)
_HOURS_AT_END = re.compile(rf"[ ,]+({_TIME} ?- ?{_TIME})$", re.IGNORECASE)
_LONGEST_TEXT = 400


@dataclass(frozen=True)
class Daylight:
    """The hours of dawn and dusk, which give their names to times of day.

    Attributes:
        later: Each day on which they change, in order, with the new hours.
        almanac: Lets a date stand wherever "day 3" may.
    """

    dawn: int
    dusk: int
    later: tuple[tuple[int, "Daylight"], ...] = ()
    almanac: Almanac = Almanac()

    def on(self, day: int) -> "Daylight":
        """Return the daylight of one day."""
        return next((light for first, light in reversed(self.later) if first <= day), self)

    def hour(self, text: str) -> float:
        """Return a time of day such as "18:00" or "dusk"; midnight ends the day."""
        named = {
            "dawn": self.dawn,
            "sunrise": self.dawn,
            "noon": 12,
            "midday": 12,
            "midnight": 24,
            "24:00": 24,
        }
        named |= dict.fromkeys(["dusk", "sunset", "nightfall"], self.dusk)
        return named[text] if text in named else parse_clock(text)

    def deadline(self, text: str, departure: float) -> float:
        """Return the hours from departure to a deadline: "9d", "day 9", "day 3 18:00" or "day 3 dusk"."""
        if named := numbered_day(self.numbered(text, departure)):
            day, time = named
            hours = _midnight(day) + self.on(day).hour(time or "midnight") - departure
        elif re.match(r"\s*[\d.,]+\s*[a-z]", in_digits(text), re.IGNORECASE):
            hours = parse_duration(text)
        else:
            raise InputError(f'expected a time such as "9d", "day 9" or "day 3 dusk", not {quoted(text)}')
        if hours < 0:
            raise InputError(
                f"{quoted(text)} is before the party leaves, on {self.almanac.moment(departure)}"
            )
        if hours > MAX_PLANNED_HOURS:
            raise InputError(f"{quoted(text)} is too far off")
        return hours

    def clock(self, text: str, now: float, *, morning: int, usual_hour: int, after: float = 0) -> float:
        """Return the clock's reading "3 h" from now, or at "dusk", "14:00", "day 5 morning" or a date.

        Args:
            morning: The hour at which a camp ends.
            usual_hour: That of a day that is named with no time, from 0 to 24.
            after: An hour or a date that comes round again is the next after both this and `now`.
        """
        since, typed = max(now, after), re.sub(r"(?i)^(until|till|to|for)\s+", "", text.strip())
        typed = self.numbered(re.sub(r"(?i)\bmorning$", f"{morning}:00", typed), since).casefold()
        if named := numbered_day(typed):
            return self.deadline(f"day {named[0]} {named[1] or f'{usual_hour}:00'}", 0)
        try:
            if re.fullmatch(r"[a-z]+|\d+:\d\d|[\d:.]+\s*[ap]m", typed):
                past = int(since // HOURS_PER_DAY)
                clocks = (it * HOURS_PER_DAY + self.on(it + 1).hour(typed) for it in (past, past + 1))
                return next(it for it in clocks if it > since)
            return now + self.deadline(typed, now)
        except InputError:
            examples = '"2 h", "3 d", "dusk", "14:00" or "day 5"'
            raise InputError(f"expected a time to come, such as {examples}, not {quoted(text)}") from None

    def shifted(self, deadline: str, departure: float, days: int) -> str:
        """Return a deadline some days later, in the same manner. It never falls before the departure.

        >>> light = Daylight(6, 18)
        >>> light.shifted("10d", 8, 1), light.shifted("36h", 8, -1), light.shifted("day 3 dusk", 8, 1)
        ('11d', '12h', 'day 4 dusk')
        """
        hours = self.deadline(deadline, departure) + days * HOURS_PER_DAY
        if hours <= 0:
            return deadline
        if named := numbered_day(self.numbered(deadline, departure)):
            day = named[0] + days
            name = self.almanac.date(day) if self.is_date(deadline) else f"day {day}"
            return f"{name} {named[1]}".strip()
        whole, rest = divmod(hours, HOURS_PER_DAY)
        return " ".join(f"{amount:g}{unit}" for amount, unit in ((whole, "d"), (rest, "h")) if amount)

    def period(self, text: str) -> list[range]:
        """Return the clock's hours in "day 3", "days 3-5" or "day 2 14:00-20:00"."""
        match = _PERIOD.fullmatch(self._in_days(text, _HOURS_AT_END).strip().casefold())
        if not match:
            raise InputError(f'expected "day 3", "days 3-5" or "day 2 14:00-20:00", not {quoted(text)}')
        first, last = _midnight(match[1]), _midnight(match[2] or match[1])
        light = self.on(int(match[1]))
        start, end = (light.hour(match[3]), light.hour(match[4])) if match[3] else (0, HOURS_PER_DAY)
        if last < first or start % 1 or end % 1:
            raise InputError(f"{quoted(text)} must run forwards, and from one whole hour to another")
        length = int((end - start) % HOURS_PER_DAY) or HOURS_PER_DAY
        starts = range(first + int(start) % HOURS_PER_DAY, last + HOURS_PER_DAY, HOURS_PER_DAY)
        return [range(hour, hour + length) for hour in starts]

    def is_date(self, text: str) -> bool:
        """Tell whether text stands for a date, and not for a length of time, a day's number or an hour."""
        return bool(self.almanac.calendar) and not _is_undated(text)

    def numbered(self, text: str, now: float) -> str:
        """Return a date, with any time of day, as "day 3 dusk"; other text stays as it is."""
        return self._in_days(text, _TIME_AT_END, moment(now).day).strip()

    def _in_days(self, text: str, times: re.Pattern[str], today: int = 1) -> str:
        """Return text with its date, or its two dates, as the numbers of days."""
        if not self.is_date(text):
            return text
        time = times.search(text := plain(text)[:_LONGEST_TEXT])
        dates = text[: time.start()] if time else text
        days = self.almanac.days_in(dates) if times is _HOURS_AT_END else [self.almanac.day_of(dates, today)]
        return f"day {'-'.join(map(str, days))} {time[1] if time else ''}"


def numbered_day(text: str) -> tuple[int, str] | None:
    """Return the day and any time of day in "day 3 dusk"; None for other text."""
    match = _MOMENT.fullmatch(text.strip().casefold())
    return (int(match[1]), match[2] or "") if match else None


def _is_undated(text: str) -> bool:
    try:
        parse_duration(text)
    except InputError:
        return bool(re.match(rf"\s*(?:days?\s*\d|{_TIME}\s*$)", text, re.IGNORECASE))
    return True


def _midnight(day: int | str) -> int:
    if not 1 <= int(day) <= MAX_PLANNED_HOURS // HOURS_PER_DAY:
        raise InputError(f"days count from 1 to {MAX_PLANNED_HOURS // HOURS_PER_DAY:,}, not {day}")
    return (int(day) - 1) * HOURS_PER_DAY
