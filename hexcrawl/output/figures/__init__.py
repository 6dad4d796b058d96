"""Pictures of maps, journeys and odds.

Importing this package does not import matplotlib; its modules `maps`, `charts`, `handout` and
`saving` do.
"""

from hexcrawl.output.figures.scene import Arrivals, Bands, Camp, Heat, Marker, Scene, ThemeName, Track

__all__ = ["Arrivals", "Bands", "Camp", "Heat", "Marker", "Scene", "ThemeName", "Track"]
