"""Turn a picture of a map into a map: find its grid, number its hexes, and tell their terrain."""

from hexcrawl.tracing.result import Trace, TracedHex
from hexcrawl.tracing.tracer import trace_picture

__all__ = ["Trace", "TracedHex", "trace_picture"]
