"""Small additions to numba, which between them spare it half of its work.

It passes a named tuple of arrays as hundreds of separate arguments, compiles even an empty function
afresh for each mix of argument types, and optimises a function again inside each of its callers.
"""

from collections.abc import Callable
from graphlib import TopologicalSorter
from typing import Any

from numba.core import cgutils, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.types.containers import BaseNamedTuple
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    models,
    register_model,
    type_callable,
)


class _Reference(types.Type):
    """A pointer to a named tuple, whose fields read as the tuple's own do."""

    def __init__(self, target: Any) -> None:
        self.target = target
        super().__init__(name=f"reference({target.name})")

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return f"ref{self.target.instance_class.__name__}", ()

    def field(self, name: str) -> Any:
        found = self.target[self.target.fields.index(name)]
        return _Reference(found) if isinstance(found, BaseNamedTuple) else found


@register_model(_Reference)
class _ReferenceModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Reference) -> None:
        super().__init__(manager, kind, manager.lookup(kind.target).get_value_type().as_pointer())


@infer_getattr
class _ReferenceFields(AttributeTemplate):  # type: ignore[misc]
    key = _Reference

    def generic_resolve(self, kind: _Reference, name: str) -> Any:
        return kind.field(name) if name in kind.target.fields else None


@lower_getattr_generic(_Reference)  # type: ignore[untyped-decorator]
def _read_field(context: Any, builder: Any, kind: _Reference, pointer: Any, name: str) -> Any:
    field = cgutils.gep_inbounds(builder, pointer, 0, kind.target.fields.index(name))
    return field if isinstance(kind.field(name), _Reference) else builder.load(field)


@intrinsic  # type: ignore[untyped-decorator]
def by_reference(_: Any, value: Any) -> Any:
    """In compiled code, return a pointer to a named tuple, good until the calling function returns."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once_value(builder, arguments[0])

    return _Reference(value)(value), lower


@intrinsic  # type: ignore[untyped-decorator]
def local_copy(_: Any, record: Any) -> Any:
    """In compiled code, return a copy of a record on the stack, where no write to it can touch a table."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        copy = cgutils.alloca_once(builder, arguments[0].type.pointee)
        copy.align = 8
        cgutils.raw_memcpy(builder, copy, arguments[0], context.get_constant(types.intp, record.size), 1)
        return copy

    return record(record), lower


class _Part(JITCodeLibrary):  # type: ignore[misc]
    """One function's code, which leaves it to the kernel to link in the other parts that it calls."""

    callees: tuple["_Part", ...] = ()

    def add_linking_library(self, library: Any) -> None:
        if isinstance(library, _Part):
            self.callees += (library,)
        else:
            super().add_linking_library(library)


class _Whole(JITCodeLibrary):  # type: ignore[misc]
    """A kernel's code, with every part that it leads to."""

    def add_linking_library(self, library: Any) -> None:
        callers: dict[Any, set[Any]] = {library: set()}
        for part in (waiting := [library]):
            for callee in getattr(part, "callees", ()):
                if callee not in callers:
                    waiting.append(callee)
                callers.setdefault(callee, set()).add(part)
        # The linker takes from a library only what is wanted so far, so callers go first.
        for part in TopologicalSorter(callers).static_order():
            super().add_linking_library(part)


def _pipeline(library_class: type) -> type:
    class Pipeline(Compiler):  # type: ignore[misc]
        def __init__(self, typing_context: Any, target_context: Any, _: Any, *rest: Any) -> None:
            library = library_class(target_context.codegen(), library_class.__name__)
            library.enable_object_caching()
            super().__init__(typing_context, target_context, library, *rest)

    return Pipeline


PART, WHOLE = _pipeline(_Part), _pipeline(_Whole)


def compile_to_nothing(function: Callable[[Any, Any], None]) -> None:
    """Have a call of a function of two arguments do nothing in compiled code."""
    type_callable(function)(lambda context: lambda first, second: types.none)
    lower_builtin(function, types.Any, types.Any)(lambda context, *_: context.get_dummy_value())


def compile_to_cast(function: Callable[[int], int]) -> None:
    """Have a call of a function cast its argument to 64 unsigned bits in compiled code."""
    type_callable(function)(lambda context: lambda number: types.uint64)
    lower_builtin(function, types.Any)(
        lambda context, builder, signature, arguments: context.cast(
            builder, arguments[0], signature.args[0], types.uint64
        )
    )
