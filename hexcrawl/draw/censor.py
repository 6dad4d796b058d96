"""Take out of a scene whatever the players must not see."""

import re
from dataclasses import replace
from itertools import groupby

import numpy as np

from hexcrawl.draw.scene import Bands, Heat, Scene
from hexcrawl.world.players import players_map


def players_text(text: str, scene: Scene) -> str:
    """Return text with each secret place's name turned into its hex, and an unseen one's into "?"."""
    world, folded = scene.world, text.casefold()
    hidden, public = {}, set()
    for place in world.places:
        name = place.name.casefold()
        if not name or name not in folded:
            continue
        if scene.seen is not None and not scene.seen.flat[place.cell]:
            hidden[place.name] = "?"
        elif place.secret:
            hidden[place.name] = world.grid.label(place.cell)
        else:
            public.add(place.name)
    if not hidden:
        return text
    # Longest first, so that a secret "Tower" leaves a public "Black Tower" alone.
    names = sorted(public | set(hidden), key=lambda name: (-len(name), name))
    either = "|".join(f"({re.escape(name)})" for name in names)

    def hide(match: re.Match[str]) -> str:
        name = names[(match.lastindex or 1) - 1]
        return match[0] if name in public else hidden[name]

    text = re.sub(rf"(?<![A-Za-z0-9])(?:{either})(?![A-Za-z0-9])", hide, text, flags=re.IGNORECASE)
    for label in hidden.values():
        text = text.replace(f"{label} ({label})", label)
    return text


def players_scene(scene: Scene) -> Scene:
    """Return a scene with nothing secret or unseen. A lost party stands where it believes it does."""
    secrets = {place.name for place in scene.world.places if place.secret}
    scene = _as_believed(_only_seen(scene))
    return replace(
        scene,
        world=players_map(scene.world, scene.seen),
        title=players_text(scene.title, scene),
        subtitle=players_text(scene.subtitle, scene),
        tracks=[replace(track, label=players_text(track.label, scene)) for track in scene.tracks],
        markers=[
            replace(marker, label="" if marker.label in secrets else players_text(marker.label, scene))
            for marker in scene.markers
        ],
    )


def _as_believed(scene: Scene) -> Scene:
    if scene.seen is None or all(marker.role != "believed" for marker in scene.markers):
        return scene
    markers = [
        replace(marker, role="party", label="") if marker.role == "believed" else marker
        for marker in scene.markers
        if marker.role != "party"
    ]
    tracks = [track for track in scene.tracks if track.role != "lost"]
    return replace(scene, markers=markers, tracks=tracks, visited=None)


def _only_seen(scene: Scene) -> Scene:
    seen, bands, heat = scene.seen, scene.bands, scene.heat
    if seen is None:
        return scene
    tracks = [
        replace(track, cells=tuple(cells))
        for track in scene.tracks
        for is_seen, cells in groupby(track.cells, key=lambda cell: bool(seen.flat[cell]))
        if is_seen
    ]
    return replace(
        scene,
        tracks=tracks,
        camps=[camp for camp in scene.camps if seen.flat[camp.cell]],
        markers=[marker for marker in scene.markers if marker.role == "believed" or seen.flat[marker.cell]],
        bands=bands and Bands(np.where(seen, bands.index, -1), bands.labels),
        heat=heat and Heat(heat.passing * seen, None if heat.camping is None else heat.camping * seen),
        avoided=None if scene.avoided is None else scene.avoided & seen,
        visited=None if scene.visited is None else scene.visited & seen,
    )
