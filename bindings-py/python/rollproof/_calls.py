"""From keyword arguments to a call of the engine."""

from __future__ import annotations

import difflib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from . import _native
from ._documents import content, to_json
from ._errors import InvalidInputError
from ._signatures import ARGUMENTS, DOCUMENTS

Documents = list[tuple[str, str | bytes]]


def call(operation: str, arguments: Mapping[str, object]) -> Any:
    """Runs an operation that needs no cluster."""
    encoded = _encoded(operation, arguments)
    with _errors_in_python_terms(operation, arguments):
        return _native.run(operation, *encoded)


def walk(state: object, **plan_options: object) -> Any:
    """Asks the engine which paths to inspect and to read next, for a plan."""
    options, documents = _encoded("plan", plan_options)
    with _errors_in_python_terms("plan", plan_options):
        return _native.run("_walk", options, [*documents, ("state", to_json(state, "state"))])


def init_needs(state: object, init_options: Mapping[str, object]) -> Any:
    """Asks the engine what to inspect, to read and to run next, to write a spec."""
    options, _ = _encoded("initSpec", {**init_options, "installed": None})
    with _errors_in_python_terms("initSpec", init_options):
        return _native.run("_initNeeds", options, [("state", to_json(state, "state"))])


def is_plan(document: str | bytes, **plan_options: object) -> bool:
    """Whether it is a saved plan rather than a spec. A plan must agree with the options."""
    options, _ = _encoded("plan", plan_options)
    with _errors_in_python_terms("plan", plan_options):
        return bool(_native.run("_isPlan", options, [("input", document)]))


def start(operation: str, arguments: Mapping[str, object]) -> _native.Session:
    """Starts an operation that makes requests of its host."""
    encoded = _encoded(operation, arguments)
    with _errors_in_python_terms(operation, arguments):
        return _native.Session(operation, *encoded)


def _encoded(operation: str, arguments: Mapping[str, object]) -> tuple[str, Documents]:
    """Encodes the options as one JSON object, and the documents as bytes beside it."""
    if operation not in ARGUMENTS:
        raise unknown("operation", operation, ARGUMENTS)
    members: list[str] = []
    documents: Documents = []
    for name, value in arguments.items():
        own_name = ARGUMENTS[operation].get(name)
        if own_name is None:
            raise unknown("option", name, ARGUMENTS[operation])
        if value is None:
            continue
        if own_name == "files" and isinstance(value, Mapping):
            value, files = _split_files(value)
            documents += files
        if own_name in DOCUMENTS[operation]:
            documents.append((own_name, content(value, name)))
        else:
            members.append(f'"{own_name}":{to_json(value, name).decode()}')
    return "{" + ",".join(members) + "}", documents


def _split_files(files: Mapping[object, object]) -> tuple[Mapping[object, object], Documents]:
    """Files of the form `{"base64": ...}` stay in the JSON. The others are passed beside it as bytes."""
    inline = {path: file for path, file in files.items() if isinstance(file, Mapping)}
    # The engine's paths are Unicode, and a file's name on disk need not be.
    return inline, [
        (f"files/{path}".encode(errors="replace").decode(), content(file, "files"))
        for path, file in files.items()
        if path not in inline
    ]


def unknown(what: str, name: object, known: Mapping[str, object]) -> InvalidInputError:
    nearest = difflib.get_close_matches(str(name), known, n=1)
    return InvalidInputError(
        f"unknown {what} {name!r:.50}", help=f"did you mean `{nearest[0]}`?" if nearest else None
    )


@contextmanager
def _errors_in_python_terms(operation: str, arguments: Mapping[str, object]) -> Iterator[None]:
    """Rewrites errors to use an option's Python name."""
    try:
        yield
    except InvalidInputError as error:
        for name in arguments if error.code == InvalidInputError.code else ():
            own_name = ARGUMENTS[operation][name]
            error.message = error.message.replace(f"`{own_name}`", f"`{name}`")
            if error.path and error.path.replace("[", ".").partition(".")[0] == own_name:
                error.path = name + error.path.removeprefix(own_name)
        error.args = (error.message,)
        raise
