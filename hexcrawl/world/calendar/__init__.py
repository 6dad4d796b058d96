"""Time: the clock of a journey, and the calendar that gives its days their dates."""

from hexcrawl.world.calendar.almanac import Almanac
from hexcrawl.world.calendar.clock import Moment, moment
from hexcrawl.world.calendar.daylight import Daylight
from hexcrawl.world.calendar.years import Calendar, Date

__all__ = ["Almanac", "Calendar", "Date", "Daylight", "Moment", "moment"]
