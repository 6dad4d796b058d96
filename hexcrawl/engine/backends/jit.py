"""Compile our plain scalar functions with numba. Import this only where the compiler is needed.

The modules that hold the rules never import numba, so one journey runs at once as ordinary Python.
For a batch, the same functions are registered here and their tables are packed into numpy records.
"""

import hashlib
import inspect
import threading
import typing
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
import numpy as np
from numba.core import event
from numba.extending import overload

_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_}
# Without reference counts or division checks, and with everything inlined, a table lookup is one load.
_INLINED = {"forceinline": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


Function = Callable[..., Any]


def register(
    sources: Iterable[ModuleType | Function], *, stand_ins: Mapping[Function, Function] = {}
) -> None:
    """Let compiled code call some functions, and all those of some modules, or a stand-in given for one."""
    for source in sources:
        for function in _functions_of(source) if isinstance(source, ModuleType) else [source]:
            _register(function, stand_ins.get(function, function))


def _functions_of(module: ModuleType) -> list[Function]:
    return [it for it in vars(module).values() if inspect.isfunction(it) and it.__module__ == module.__name__]


@cache
def _register(function: Function, body: Function) -> None:
    overload(function, jit_options=_INLINED, strict=False)(lambda *args: body)


class Kernel:
    """A function that is compiled on first use, and kept on disk where a folder is writable."""

    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        # numba notices a change to the function's own file alone, so the cache is named after the engine's.
        sources = [*sorted(Path(__file__).parents[1].rglob("*.py")), Path(inspect.getfile(function))]
        text = b"".join(path.read_bytes() for path in sources)
        function.__qualname__ += "_" + hashlib.sha256(text).hexdigest()[:12]
        self._uncached = numba.njit(function, nogil=True, error_model="numpy", **options)
        try:
            self._compiled = numba.njit(function, nogil=True, error_model="numpy", cache=True, **options)
        except RuntimeError:  # no folder is writable
            self._compiled = self._uncached

    def __call__(self, *args: Any) -> Any:
        """Run the function."""
        self.prepare(*args)
        return self._compiled(*args)

    def prepare(self, *args: Any, on_compile: Callable[[], None] | None = None) -> None:
        """Have the machine code ready for such arguments, calling `on_compile` if that will be slow."""
        if self._compiled.signatures:
            return
        done: Future[None] = Future()

        def compile_() -> None:
            try:
                with event.install_listener("numba:compile", _OnStart(on_compile)):
                    self._compile(tuple(map(numba.typeof, args)))
                done.set_result(None)
            except Exception as error:
                done.set_exception(error)

        # The compiler cannot be interrupted, so it works aside while this thread stays awake to Ctrl-C.
        threading.Thread(target=compile_, daemon=True).start()
        done.result()

    def _compile(self, signature: tuple[Any, ...]) -> None:
        try:
            self._compiled.compile(signature)
        except Exception:  # a damaged cache can raise anything, and a fault of ours is raised again below
            if not self._compiled.signatures:
                self._compile_afresh(signature)

    def _compile_afresh(self, signature: tuple[Any, ...]) -> None:
        try:
            self._compiled.recompile()  # which empties the cache
            self._compiled.compile(signature)
        except OSError:  # the cache cannot be written
            if not self._compiled.signatures:
                self._compiled = self._uncached
                self._compiled.compile(signature)


class _OnStart(event.Listener):  # type: ignore[misc]
    def __init__(self, callback: Callable[[], None] | None) -> None:
        self._callback = callback

    def on_start(self, _: object) -> None:
        callback, self._callback = self._callback, None
        if callback:
            callback()

    def on_end(self, _: object) -> None:
        """numba requires this half of a listener too."""


def pack(tables: Any) -> Any:
    """Return a named tuple of tables with its rows as numpy records, and its lists as arrays of them."""
    table_class: type = type(tables)
    hints = _hints(table_class)
    return table_class(*(_packed(value, hints.get(name)) for name, value in tables._asdict().items()))


_hints = cache(typing.get_type_hints)


def _packed(value: Any, hint: Any) -> Any:
    if isinstance(value, np.ndarray):
        # To numba a read-only array is another type, which would need compiling again.
        return value if value.flags.carray else value.copy()
    if isinstance(value, tuple):
        is_row = all(isinstance(it, int | float) for it in value)
        return np.array(value, dtype=record_type(type(value)))[()] if is_row else pack(value)
    while typing.get_origin(hint) is list:
        (hint,) = typing.get_args(hint)
    return np.array(value, dtype=record_type(hint)) if isinstance(value, list) else value


@cache
def record_type(row: type) -> np.dtype[np.void]:
    """Return the numpy record with a class's fields of numbers. `Annotated` gives a field another dtype."""
    hints = typing.get_type_hints(row, include_extras=True).items()
    types = ((name, getattr(hint, "__metadata__", [_SCALARS.get(hint)])[0]) for name, hint in hints)
    return np.dtype([(name, dtype) for name, dtype in types if dtype is not None], align=True)


def pack_state(state: Any) -> np.ndarray[Any, np.dtype[np.void]]:
    """Return a dataclass's numbers as an array of one record."""
    state_class: type = type(state)
    dtype = record_type(state_class)
    return np.array([tuple(getattr(state, name) for name in dtype.names or ())], dtype=dtype)
