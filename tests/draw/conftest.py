import numpy as np
import pytest

from hexcrawl.world import HexMap, Layer
from hexcrawl.world.grid import Grid


@pytest.fixture
def plain_map():
    """Build a map of plains: plain_map(6, 5, terrain={cell: stack}, places=...)."""

    def build(columns=8, rows=6, *, terrain=None, weather=None, path=None, layout=(), **features):
        grid = Grid(columns, rows, *layout)
        return HexMap(
            name="Test",
            grid=grid,
            terrain=Layer.uniform(grid.shape, ("plains",)).painted(terrain or {}),
            path=Layer.uniform(grid.shape, ("uncharted",)).painted(path or {}),
            weather=Layer.uniform(grid.shape, ("calm",)).painted(weather or {}),
            climate=Layer.uniform(grid.shape, ()),
            **features,
        )

    return build


@pytest.fixture
def texts():
    """List what is written on a figure."""
    return lambda figure: [text.get_text() for ax in figure.axes for text in ax.texts]


@pytest.fixture
def pixels():
    """Render a figure, and return a function from points of the map's page to their colours."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    def render(figure):
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
        image = np.asarray(canvas.buffer_rgba())[::-1, :, :3]

        def at(points):
            x, y = figure.axes[-1].transData.transform(points).astype(int).T
            return image[y, x].tolist()

        return at

    return render
