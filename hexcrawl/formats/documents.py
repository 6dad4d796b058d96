"""Parse the XML and JSON of other tools, with our errors in place of the parsers' own."""

import json
import math
import re
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree
from pydantic import ConfigDict, model_validator

from hexcrawl.common.errors import InputError
from hexcrawl.common.names import plain, quoted
from hexcrawl.common.schema import Section

# XML 1.1, which Worldographer 2025 writes, allows references to control codes; the parser reads 1.0.
_CONTROL_REFERENCE = re.compile(r"&#(?:x0*1?[0-9a-fA-F]|0*(?:[12]?\d|3[01]));")
_WHITE_SPACE_REFERENCE = re.compile(r"&#(?:x0*[9aAdD]|0*(?:9|10|13));")


class Foreign(Section):
    """A table of another tool's, whose keys are spelt exactly, and of which we read only some."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _respell_keys(cls, data: Any) -> Any:
        # Other tools write null for what is absent.
        return {key: it for key, it in data.items() if it is not None} if isinstance(data, dict) else data


def parse_xml(text: str) -> Element:
    """Return a document's root. Entities are refused, since they can name files or swell without end."""
    legal = _CONTROL_REFERENCE.sub(lambda it: it[0] if _WHITE_SPACE_REFERENCE.match(it[0]) else " ", text)
    try:
        return ElementTree.fromstring(legal.lstrip())
    except DefusedXmlException:
        raise InputError("it declares XML entities, which no map needs, so it is refused") from None
    except (ParseError, ValueError) as error:
        raise InputError(f"not valid XML: {error}") from None


def parse_json(text: str) -> dict[str, Any]:
    """Return a document's outermost object."""
    try:
        document = json.loads(text)
    except RecursionError:
        raise InputError("not valid JSON: it is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"not valid JSON: {error}") from None
    if not isinstance(document, dict):
        raise InputError("expected a JSON object")
    return document


def to_number(text: str, what: str) -> float:
    """Return a finite number, or raise an InputError that says what it was for."""
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"{what}: expected a number, not {quoted(text)}")
    return number


def to_point(text: str, what: str) -> tuple[float, float]:
    """Return the point in "x,y"."""
    x, _, y = text.partition(",")
    return to_number(x, what), to_number(y, what)


def number(element: Element, attribute: str, default: str = "") -> float:
    """Return a numeric attribute."""
    return to_number(element.get(attribute, default), f"<{plain(element.tag)}> {attribute}")
