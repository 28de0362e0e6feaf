"""From what callers hold to the text and bytes that the engine reads."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping, Sequence, ValuesView
from datetime import date, datetime, timedelta, timezone
from enum import Enum
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from ._errors import InvalidInputError, LimitExceededError, MissingFileError

# The engine takes no more.
_MOST_BYTES = 512 << 20


class Model(Protocol):
    """An object of a Kubernetes client, such as a `V1Deployment`."""

    def to_dict(self) -> Any: ...


Document: TypeAlias = (
    str | bytes | bytearray | memoryview | os.PathLike[str] | Mapping[str, Any] | Sequence[Any] | Model
)
"""JSON or YAML as text or bytes, the `Path` of a file of it, or the data itself, clients' models included."""


def content(document: object, name: str) -> str | bytes:
    """Text and bytes are passed unchanged, so that a large input is not copied."""
    if isinstance(document, str):
        return _encodable(document, name)
    if isinstance(document, bytes):
        return document
    if isinstance(document, bytearray | memoryview):
        return bytes(document)
    if isinstance(document, os.PathLike):
        return read_file(Path(document))
    return to_json(document, name)


def read_file(path: Path) -> bytes:
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise LimitExceededError(f"past the input size limit of {_MOST_BYTES} bytes", path=str(path))
        return path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from error


def unreadable(path: Path, error: OSError) -> MissingFileError:
    return MissingFileError(f"this could not be read ({error.strerror})", path=str(path))


def _encodable(text: str, name: str) -> str | bytes:
    try:
        return text if text.isascii() else text.encode()
    except UnicodeEncodeError as error:
        raise InvalidInputError(f"character {error.start} is a lone surrogate", path=name) from None


def to_json(value: object, name: str) -> bytes:
    """No error quotes the value, which may be secret."""
    kind = InvalidInputError
    try:
        return json.dumps(value, default=_plain, allow_nan=False, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        reason = "a string holds a lone surrogate"
    except _NotDataError as error:
        reason = f"a value of type `{error}` cannot be written as JSON"
    except TypeError:
        reason = "a key of a dict cannot be written as JSON"
    except ValueError:
        reason = "the data holds itself, or a number that JSON cannot hold"
    except RecursionError:
        kind, reason = LimitExceededError, "past the nesting limit"
    raise kind(reason, path=name)


class _NotDataError(Exception):
    """Holds the name of a type that JSON has no form for."""


def _plain(value: Any) -> object:
    """Converts one value that `json` cannot serialize. `json` then recurses into the result."""
    # Attributes are read from the class, since the dynamic client's objects return a value for any name.
    if hasattr(type(value), "attribute_map"):
        return _model_fields(value)
    match value:
        case datetime():
            # A YAML timestamp with no zone is in UTC.
            in_utc = value.astimezone(timezone.utc) if value.tzinfo else value
            return in_utc.replace(tzinfo=None).isoformat() + "Z"
        case date():
            return value.isoformat()
        case timedelta():
            # A fraction is kept, for the engine to reject.
            return f"{value.total_seconds():f}".rstrip("0").rstrip(".") + "s"
        case Enum():
            return value.value
        case os.PathLike():
            return os.fspath(value)
        case bytes() | bytearray() | memoryview():
            raise _NotDataError(type(value).__name__)
        case Mapping():
            return dict(value)
        case Sequence() | Iterator() | ValuesView():
            return list(value)
    if hasattr(type(value), "to_dict"):
        return value.to_dict()
    raise _NotDataError(type(value).__name__)


def _model_fields(model: Any) -> dict[str, object]:
    """A generated model's fields, by their names on the wire. Its own `to_dict` gives them in snake_case."""
    named = ((wire, getattr(model, attribute)) for attribute, wire in model.attribute_map.items())
    fields = {wire: value for wire, value in named if value is not None}
    if "kind" not in fields and {"kind", "metadata"} <= model.attribute_map.keys():
        # The items of a list have no kind, so the engine infers it from the name of the client's class.
        fields.pop("apiVersion", None)
        fields["kind"] = next(cls.__name__ for cls in type(model).__mro__ if "attribute_map" in vars(cls))
    return fields
