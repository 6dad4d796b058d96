"""Encounter tables that are uploaded to the page. They are kept beside its maps, as games refer to them."""

import hashlib
import re
import shutil
from dataclasses import replace
from pathlib import Path

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool

from hexcrawl.common.errors import InputError
from hexcrawl.common.files import replacing
from hexcrawl.formats.kept import writing_in
from hexcrawl.formats.request import gathered_name
from hexcrawl.trip import Orders
from hexcrawl.trip.encounter_list import book_of, read_encounters
from hexcrawl.web.drawing import Json
from hexcrawl.web.shelf import Shelf, as_typed

# What the page gives as the order `encounters`. The names after the folder's are only for showing.
_UPLOAD = re.compile(r"upload:([0-9a-f]{12}):.*", re.DOTALL)


def is_upload(order: str) -> bool:
    """Tell whether an order names uploaded tables, and no file of this machine's."""
    return bool(_UPLOAD.fullmatch(order))


def with_uploads(orders: Orders, shelf: Shelf) -> Orders:
    """Return the orders with the path of any tables that were uploaded."""
    if orders.encounters is None:
        return orders
    return replace(orders, encounters=as_typed(_source(_files(shelf, orders.encounters))))


def _files(shelf: Shelf, order: str) -> list[Path]:
    upload = _UPLOAD.fullmatch(order)
    files = sorted((shelf.store.folder / "tables" / upload[1]).glob("[!.]*")) if upload else []
    if not files:
        raise InputError("those encounter tables are no longer kept; load them again, or take them away")
    return files


def _source(files: list[Path]) -> Path:
    return files[0] if len(files) == 1 else files[0].parent


def _keep(shelf: Shelf, map_id: str, rules: str | None, files: dict[str, bytes]) -> str:
    """Keep some files in a folder named for their content, if they can be read, and return their order."""
    digest = hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:12]
    folder, ruleset = shelf.store.folder / "tables" / digest, shelf.ruleset(shelf.map(map_id).world, rules)
    is_new = not folder.exists()
    with writing_in(folder):
        for name, content in files.items() if is_new else ():
            with replacing(folder / name) as draft:
                draft.write_bytes(content)
    source = _source([folder / name for name in files])
    try:
        book_of(read_encounters(str(source), ruleset), ruleset, (), ())
    except InputError as error:
        if is_new:
            shutil.rmtree(folder)
        raise InputError(str(error).replace(f"{source}: ", f"{', '.join(files)}: ")) from None
    return f"upload:{digest}:{', '.join(sorted(files))}"


def encounter_routes(shelf: Shelf) -> APIRouter:
    """Return the route that takes a file of tables, alone or `beside` those of an earlier upload."""
    router = APIRouter()

    @router.post("/encounters")
    async def upload(
        request: Request, map: str, name: str, rules: str | None = None, beside: str | None = None
    ) -> Json:
        def keep(content: bytes) -> str:
            earlier = {it.name: it.read_bytes() for it in _files(shelf, beside)} if beside else {}
            return _keep(shelf, map, rules, earlier | {gathered_name(name): content})

        return {"encounters": await run_in_threadpool(keep, await request.body())}

    return router
