"""How results show themselves in a notebook, and go into pandas."""

import io
import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

import hexcrawl

if TYPE_CHECKING:
    import pandas

_WIDTH = 1000  # pixels


class Tabular:
    """A result with a table."""

    @property
    def columns(self) -> Mapping[str, Any]:
        """The table, as a list or an array for each column."""
        raise NotImplementedError

    def to_pandas(self) -> "pandas.DataFrame":
        """Return `columns` as a DataFrame. It needs pandas, which hexcrawl does not install."""
        import pandas

        return pandas.DataFrame(self.columns)


class Pictured:
    """A result that a notebook shows as its picture.

    Attributes:
        page: The public function that draws it. Results lie below figures, so they know only its name.
    """

    page: ClassVar[str] = "map_page"

    def _repr_png_(self) -> bytes:
        figure, file = getattr(hexcrawl, self.page)(self), io.BytesIO()
        figure.savefig(file, format="png", dpi=_WIDTH / figure.get_figwidth())
        # A notebook shows the picture in the result's place, so nothing else would say these.
        for text in (*getattr(self, "warnings", ()), *hexcrawl.figure_warnings(figure)):
            warnings.warn(text, stacklevel=2)
        return file.getvalue()


def by_column(rows: Iterable[Mapping[str, Any]]) -> dict[str, list[Any]]:
    """Return rows as columns, with None where a row lacks one.

    >>> by_column([{"a": 1}, {"a": 2, "b": 3}])
    {'a': [1, 2], 'b': [None, 3]}
    """
    rows = list(rows)
    return {key: [row.get(key) for row in rows] for key in dict.fromkeys(it for row in rows for it in row)}
